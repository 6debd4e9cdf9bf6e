"""A monster's next-best way, and how much dearer it is: what an edit must outweigh to turn it."""

from dataclasses import dataclass

import numpy as np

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
    ahead, behind = board.values, back.values
    across, down = narrows(~land.mask("solid"))
    # On a way through a narrows, the monster comes in at one end and the goal lies out of the other.
    through = np.zeros_like(across)
    through[:, 1:-1] = across[:, 1:-1] & ((ahead[:, :-2] < ahead[:, 2:]) != (behind[:, :-2] < behind[:, 2:]))
    through[1:-1] |= down[1:-1] & ((ahead[:-2] < ahead[2:]) != (behind[:-2] < behind[2:]))
    margins = {
        at: board.at(at) + back.at(at) - ground.cost(at) - length
        for at in positions(through & (ahead != UNREACHED) & (behind != UNREACHED))
        if at not in best and board.at(at)
    }
    for at in sorted(margins, key=margins.__getitem__)[:_MOST_TRIED]:
        way = [*reversed(descent(back, at)), *descent(board, at)[1:]]
        if len(set(way)) == len(way) and margins[at] <= WIDEST_MARGIN:
            return Detour(margins[at], [tile for tile in way if tile not in best])
    return None
