"""An errand as a round of boards: one for each stop, of which the monster reads one at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from game.boards.flood import UNREACHED, Board
from game.engine.state.costs import WARY
from game.engine.state.works import Stop
from game.engine.state.world import Actor, World
from game.engine.turn.errands import next_stop, whole_round
from game.ui.style import Style
from game.ui.widgets import Line
from game.ui.words.events import name_of


class Leg(NamedTuple):
    name: str  # By which the viewer chooses its board.
    words: str
    board: Board | None  # None while the stop has no goal.
    current: bool


def stop_words(world: World, stop: Stop) -> str:
    return stop.words or f"to the {name_of(world.catalog, stop.to)}"


def legs_of(world: World, monster: Actor) -> list[Leg]:
    if monster.errand not in world.catalog.errands:
        return []
    now, land = next_stop(world, monster, WARY), world.floor.land
    return [
        Leg(
            f"stop {place}",
            stop_words(world, bound.stop),
            land.board(bound.gait, bound.goals) if bound.goals else None,
            now is not None and now.number == bound.number,
        )
        for place, bound in enumerate(whole_round(world, monster, WARY), 1)
    ]


def round_lines(monster: Actor, legs: Sequence[Leg], shown: str, width: int, style: Style) -> list[Line]:
    """Return a line for each stop, with the value of its board where the monster stands."""
    lines: list[Line] = []
    for place, leg in enumerate(legs, 1):
        value = leg.board.at(monster.at) if leg.board else UNREACHED
        mark, room = style.glyph("▸", ">") if leg.current else " ", width - 7
        ink = "accent" if leg.name == shown else "white" if leg.current else "dim"
        lines.append(
            [(f"{mark}{place} {leg.words:<{room}.{room}}{'-' if value == UNREACHED else value:>4}", ink)]
        )
    return lines
