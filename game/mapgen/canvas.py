"""Terrain while a generator works on it: flat, so that compiled code reaches a tile in one step."""

import numpy as np
from librt.vecs import vec
from mypy_extensions import u8

from game.core.terrain import Tiles


def tiles_of(canvas: vec[u8], width: int) -> Tiles:
    """Return a copy indexed [y, x]."""
    return np.ndarray((len(canvas) // width, width), np.uint8, bytearray(memoryview(canvas)))


def open_box(flat: bytes, width: int) -> tuple[int, int, int, int]:
    """Return the left, top, right and bottom edges of all that is not wall. The last two lie just past it."""
    top, bottom = (len(flat) - len(flat.lstrip(b"\0"))) // width, -(-len(flat.rstrip(b"\0")) // width)
    left, right = 0, width
    while left < right and not any(flat[left::width]):
        left += 1
    while left < right and not any(flat[right - 1 :: width]):
        right -= 1
    return left, top, right, bottom
