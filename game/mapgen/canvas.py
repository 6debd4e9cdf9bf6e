"""Terrain while a generator works on it: flat, so that compiled code reaches a tile in one step."""

import numpy as np
from librt.vecs import vec
from mypy_extensions import u8

from game.core.terrain import Tiles


def tiles_of(canvas: vec[u8], width: int) -> Tiles:
    """Return a copy indexed [y, x]."""
    return np.ndarray((len(canvas) // width, width), np.uint8, bytearray(memoryview(canvas)))
