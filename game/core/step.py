"""The one step rule, shared by boards, monsters, the player and the solver."""

from typing import Final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64, u8

from game.core.terrain import Mask, Tiles

# What a tile is to a step, as bits. Beyond the map, it is neither.
_ENTER: Final = 1
_PASS: Final = 2


def flat_steps(enterable: bytes, solid: bytes, width: i64, moves: int = 8) -> bytes:
    """Return a byte for each tile, with bit d set where a step in `DIRECTIONS[d]` is legal.

    A step must end on an enterable tile, and a diagonal one may not pass the corner of a solid
    tile. The tile that it starts from does not matter, so a swimmer's board can have a goal on land.
    Both maps have a byte a tile, row by row, in which anything but 0 is true.
    """
    height: i64 = len(solid) // width if width else 0
    stride = width + 2
    rimmed = vec[u8]([0] * (stride * (height + 2)))
    for y in range(height):
        for x in range(width):
            tile = y * width + x
            rimmed[(y + 1) * stride + x + 1] = int(enterable[tile] != 0) | int(solid[tile] == 0) << 1
    steps = vec[u8]([0] * len(solid))
    allowed: u8 = 0xFF if moves == 8 else 0x0F
    for y in range(height):
        for x in range(width):
            here = (y + 1) * stride + x + 1
            north, east = rimmed[here - stride], rimmed[here + 1]
            south, west = rimmed[here + stride], rimmed[here - 1]
            steps[y * width + x] = allowed & (
                north & _ENTER
                | (east & _ENTER) << 1
                | (south & _ENTER) << 2
                | (west & _ENTER) << 3
                | (rimmed[here - stride + 1] & (north & east & _PASS) >> 1) << 4
                | (rimmed[here + stride + 1] & (south & east & _PASS) >> 1) << 5
                | (rimmed[here + stride - 1] & (south & west & _PASS) >> 1) << 6
                | (rimmed[here - stride - 1] & (north & west & _PASS) >> 1) << 7
            )
    return bytes(steps)


def legal_steps(enterable: Mask, solid: Mask, moves: int = 8) -> Tiles:
    """Return `flat_steps` for arrays indexed [y, x]."""
    steps = flat_steps(enterable.tobytes(), solid.tobytes(), enterable.shape[1], moves)
    return np.frombuffer(steps, dtype=np.uint8).reshape(enterable.shape)
