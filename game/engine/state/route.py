"""Where one monster will walk, as a forecast finds it. No monster holds one."""

from typing import final

from mypy_extensions import mypyc_attr

from game.boards.flood import Board
from game.core.geometry import Pos
from game.engine.state.world import Actor


@final
@mypyc_attr(acyclic=True)
class Route:
    def __init__(self, actor: Actor) -> None:
        self.actor = actor  # In the copy, so it ends as the route leaves it.
        self.start = actor.at
        self.tiles: list[Pos] = []
        self.turns: list[int] = []  # The turn on which it reaches each of them, from 1.
        self.hurts: dict[Pos, int] = {}  # The health that it loses on the way, by where.
        self.hp = actor.hp  # What it has left at the end.
        self.cause = ""  # What last hurt it.
        self.fate = ""  # "attacks" the hero, "queues" behind one who does, "dies", "leaves"; or empty.
        self.turn = 0  # When it does.
        self.victim = ""  # The hero, or the breed of the helpless follower, that it attacks.
        self.damage = 0  # Of its first attack.
        self.limps = False  # It is too hurt to pounce, so the hero can strike first.
        self.notices = 0  # The turn on which it first senses the hero, if it has yet to.
        self.board: Board | None = None  # The last that it reads.
        self.alarms = False  # It is fetching others.
        self.busy = False  # It is doing more than sleeping or passing the time.

    def end(self) -> Pos:
        return self.tiles[-1] if self.tiles else self.start

    def extend(self, at: Pos, turn: int) -> None:
        if at != self.end():
            self.tiles.append(at)
            self.turns.append(turn)
