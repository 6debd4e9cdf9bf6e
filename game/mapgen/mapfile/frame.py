"""A map's outer wall, and the gaps in it."""

from itertools import groupby

import numpy as np

from game.core.geometry import Pos
from game.core.terrain import Mask


def is_framed(walls: Mask) -> bool:
    """Is two thirds of the rim wall?"""
    if min(walls.shape) < 3:
        return False
    rim = np.concatenate([walls[0], walls[-1], walls[1:-1, 0], walls[1:-1, -1]])
    return int(np.count_nonzero(rim)) * 3 >= len(rim) * 2


def gaps(walls: Mask, skip_corners: bool = False) -> list[list[Pos]]:
    """Return the tiles of each opening in the outer wall, in reading order.

    `skip_corners` is for a lattice, where a corner between two open sides does not part them.
    """
    height, width = walls.shape
    if not is_framed(walls):
        return []
    rim = [(x, 0) for x in range(width - 1)] + [(width - 1, y) for y in range(height - 1)]
    rim += [(width - 1 - x, height - 1 - y) for x, y in rim]
    if skip_corners:
        rim = [(x, y) for x, y in rim if (x + y) % 2 or (x in (0, width - 1) and y in (0, height - 1))]
    first_wall = next(index for index, (x, y) in enumerate(rim) if walls[y, x])
    runs = groupby(rim[first_wall:] + rim[:first_wall], key=lambda at: bool(walls[at[1], at[0]]))
    found = [sorted(run, key=lambda at: at[::-1]) for is_wall, run in runs if not is_wall]
    return sorted(found, key=lambda gap: gap[0][::-1])


def is_closed(walls: Mask) -> bool:
    """Is it framed, with no more than a way in and a way out?"""
    return is_framed(walls) and len(gaps(walls)) <= 2


def bounds(mask: Mask) -> tuple[slice, slice]:
    """Return the rows and the columns of the smallest box that holds all of `mask`."""
    ys, xs = (np.flatnonzero(mask.any(axis=axis)).tolist() or [0] for axis in (1, 0))
    return slice(ys[0], ys[-1] + 1), slice(xs[0], xs[-1] + 1)
