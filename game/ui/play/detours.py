"""A monster's next-best way, and how much dearer it is: what an edit must outweigh to turn it."""

from dataclasses import dataclass
from functools import lru_cache

from game.boards.flood import UNREACHED, flood
from game.boards.step import descent
from game.core.geometry import Pos
from game.engine.events import Decision
from game.engine.land import Land, positions
from game.floors.forks import narrows

WIDEST_MARGIN = 99
_MOST_TRIED = 12


@dataclass(frozen=True)
class Detour:
    margin: int
    tiles: list[Pos]  # From the fork, and without those that it shares with the best way.


def next_best(land: Land, decision: Decision) -> Detour | None:
    """Return the cheapest way to the board's goal that goes through a narrows which the best way does not."""
    board, start = decision.board, decision.start
    if board is None or decision.mood.flees or board.at(start) == UNREACHED:
        return None
    ground = board.ground
    best, length = set(descent(board, start)), board.at(start) - ground.cost(start)
    back = flood(ground, {start: 0}, length + WIDEST_MARGIN)
    ahead, behind = board.values.ravel().data, back.values.ravel().data
    # On a way through a narrows, the monster comes in at one end and the goal lies out of the other.
    margins = {
        at: ahead[place] + behind[place] - ground.costs[place] - length
        for at, place, one, other in _narrows(land)
        if (ahead[one] < ahead[other]) != (behind[one] < behind[other])
        and behind[place] != UNREACHED
        and ahead[place] not in (0, UNREACHED)
        and at not in best
    }
    for at in sorted(margins, key=margins.__getitem__)[:_MOST_TRIED]:
        way = [*reversed(descent(back, at)), *descent(board, at)[1:]]
        if len(set(way)) == len(way) and margins[at] <= WIDEST_MARGIN:
            return Detour(margins[at], [tile for tile in way if tile not in best])
    return None


@lru_cache(maxsize=1)
def _narrows(land: Land) -> list[tuple[Pos, int, int, int]]:
    """Return each narrows, with its place in a flat map and the places of its two ends."""
    across, down = narrows(~land.mask("solid"))
    found = []
    for x, y in positions(across | down):
        place, along = y * land.width + x, 1 if across[y, x] else land.width
        found.append(((x, y), place, place - along, place + along))
    return found
