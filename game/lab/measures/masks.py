"""Small questions about masks of tiles, which the generators' promises share."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from game.core.geometry import Pos
from game.core.terrain import Mask


def first_tile(mask: Mask) -> Pos:
    y, x = np.argwhere(mask)[0].tolist()
    return x, y


def coverage(shape: tuple[int, int], rectangles: Iterable[tuple[int, int, int, int]]) -> NDArray[np.int32]:
    """Return how many of the rectangles cover each tile."""
    times = np.zeros(shape, dtype=np.int32)
    for x, y, width, height in rectangles:
        times[y : y + height, x : x + width] += 1
    return times
