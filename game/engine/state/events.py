"""What comes out of the rules: the monsters' decisions, and events."""

from collections.abc import Callable
from typing import Final, TypeAlias, final

from mypy_extensions import mypyc_attr

from game.boards.flood import Board
from game.core.geometry import Pos
from game.engine.state.mechanic import Deed
from game.engine.state.vocabulary import Action, EventKind, Mood

YOU: Final = "you"  # Stands for the hero where an event names a breed.


@final
@mypyc_attr(acyclic=True)
class Event:
    """Something that happened, for a screen to word and draw."""

    def __init__(
        self,
        kind: EventKind,
        at: Pos,
        seen: bool,
        who: str = "",
        whom: str = "",
        what: str = "",
        amount: int = 0,
        tiles: tuple[Pos, ...] = (),
    ) -> None:
        self.kind = kind
        self.at = at
        self.seen = seen
        self.who = who
        self.whom = whom
        self.what = what
        self.amount = amount
        self.tiles = tiles

    def _details(self) -> tuple[object, ...]:
        return self.kind.name, self.at, self.seen, self.who, self.whom, self.what, self.amount, self.tiles

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and self._details() == other._details()

    def __hash__(self) -> int:
        return hash(self._details())

    def __repr__(self) -> str:
        return f"Event{self._details()}"


@final
@mypyc_attr(acyclic=True)
class Urge:
    """A mood, and the board that goes with it."""

    def __init__(self, mood: Mood, board: Board | None = None) -> None:
        self.mood = mood
        self.board = board


@final
@mypyc_attr(acyclic=True)
class Plan:
    """An action and its aim. `deed` carries it out, unless it is one of the engine's own."""

    def __init__(
        self, action: Action, to: Pos, tiles: tuple[Pos, ...] = (), deed: Deed | None = None
    ) -> None:
        self.action = action
        self.to = to
        self.tiles = tiles
        self.deed = deed


@final
@mypyc_attr(acyclic=True)
class Decision:
    """What one monster is about to do, and the board that it read."""

    def __init__(self, monster: int, kind: str, start: Pos, urge: Urge, plan: Plan) -> None:
        self.monster = monster
        self.kind = kind
        self.start = start
        self.mood = urge.mood
        self.board = urge.board
        self.plan = plan
        self.action = plan.action
        self.to = plan.to  # Where it steps, or what it acts on.
        self.tiles = plan.tiles  # Those that it marks or strikes.

    @property
    def board_name(self) -> str:
        return "" if self.board is None else self.mood.board


# Told of each decision just before it is carried out, while the world is as the monster saw it.
Watcher: TypeAlias = Callable[[Decision], None]
