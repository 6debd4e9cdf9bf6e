"""A start and a goal for a map that does not mark both."""

from typing import Final

import numpy as np

from game.boards.flood import UNREACHED, flood
from game.boards.ground import Ground
from game.boards.route import farthest
from game.core.geometry import Pos

_REGIONS_TRIED: Final = 32


def far_ends(ground: Ground, start: Pos | None, goal: Pos | None) -> tuple[Pos, Pos]:
    """An end that is not given is put as far as can be from the other.

    Both go in the largest region, so that it is a stray pocket that is cut off, and not the rest.
    """
    start = start or farthest(ground, goal or _in_largest_region(ground))
    return start, goal or farthest(ground, start)


def _in_largest_region(ground: Ground) -> Pos:
    """Flood from the middle one of the tiles not yet reached, until no larger region can be left."""
    left = ground.cost_array() != 0
    best, most = (0, 0), 0
    for _ in range(_REGIONS_TRIED):
        unseen = np.flatnonzero(left)
        if len(unseen) <= most:
            break
        y, x = divmod(int(unseen[len(unseen) // 2]), ground.width)
        board = flood(ground, {(x, y): 0})
        left &= board.values == UNREACHED
        if (size := board.reached()) > most:
            best, most = (x, y), size
    return best
