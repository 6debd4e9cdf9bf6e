"""Where the watch screen gets its turns: a scene that is running, or a replay."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Final, NamedTuple

from game.boards.flood import UNREACHED
from game.core.geometry import DIRECTIONS, Pos, reach
from game.engine.foresight.routes import Outlook
from game.engine.state.commands import WAIT, Command
from game.engine.state.events import Decision, Event
from game.engine.state.route import Route
from game.engine.state.world import World
from game.engine.turn.advance import advance, pass_time

MOST_ROUTES: Final = 40  # The nearest. Each costs the rules run 30 turns ahead.


class Reading(NamedTuple):
    """A monster's decision, with the tiles beside it on which others stood when it was made."""

    turn: int
    decision: Decision
    taken: tuple[Pos, ...]

    def values(self) -> dict[Pos, int]:
        """Return the board's value, where it has one, on the monster's tile and each that it may step to."""
        board, here = self.decision.board, self.decision.start
        if board is None:
            return {}
        return {
            at: board.at(at) for at in (here, *board.ground.neighbours(here)) if board.at(at) != UNREACHED
        }


def nine_tiles(at: Pos) -> list[list[Pos]]:
    return [[(at[0] + dx, at[1] + dy) for dx in (-1, 0, 1)] for dy in (-1, 0, 1)]


@dataclass(frozen=True)
class Frame:
    """One turn, caught after the hero has acted and before any monster has."""

    world: World
    turn: int
    readings: list[Reading]
    events: list[Event]

    @cached_property
    def routes(self) -> list[Route]:
        """Where the monsters that are after something will walk, if the hero waits from here on."""
        world = self.world
        if world.hero.hp <= 0 or world.outcome or world.offer:
            return []
        near = sorted(world.floor.monsters.values(), key=lambda monster: reach(monster.at, world.hero.at))
        return [route for route in Outlook(world, WAIT, near[:MOST_ROUTES]).routes.values() if route.busy]


def record_turn(world: World, command: Command | None) -> Frame:
    """Play a turn of `world`, and return its frame. With no command, only the monsters act."""
    turn, readings, stills = world.turn, list[Reading](), list[World]()

    def note(decision: Decision) -> None:
        if not stills:
            stills.append(world.fork())
        x, y = decision.start
        taken = tuple(at for dx, dy in DIRECTIONS if (at := (x + dx, y + dy)) in world)
        readings.append(Reading(world.turn, decision, taken))

    events = pass_time(world, note) if command is None else advance(world, command, note)
    return Frame(stills[0] if stills else world.fork(), turn, readings, events)


class FrameSource(ABC):
    """Frames numbered from 0, of which one is on show."""

    title: str = ""
    caption: str = ""
    index: int = 0
    length: int | None = None  # Where playing pauses, if anywhere. `seek` decides if it can go farther.

    @abstractmethod
    def frame(self) -> Frame:
        """Return the frame at `index`. It is asked for at every drawing, so keep it."""

    @abstractmethod
    def seek(self, index: int) -> None:
        """Go to that frame, or as near to it as there is one."""

    def status(self) -> str:
        frame = self.frame()
        world, hero = frame.world, frame.world.hero
        health = f"health {max(0, hero.hp)}/{hero.max_hp}  " * (hero.hp > 0 or world.outcome == "died")
        return f"{health}depth {world.floor.depth}  seed {world.seed}  turn {frame.turn}"

    def restart(self) -> None:
        self.seek(0)
