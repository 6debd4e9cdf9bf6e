"""The one step rule, shared by boards, monsters, the player and the solver."""

from typing import Final

import numpy as np
from librt.strings import BytesWriter, read_i64_le, write_u32_le
from mypy_extensions import i64

from game.core.terrain import Mask, Tiles

_IF_SET: Final = bytes([0] + [1] * 255)
_IF_CLEAR: Final = bytes([1] + [0] * 255)
_AT_ONCE: Final = 8  # Tiles. A word holds a byte for each, so one operation applies the rule to them all.
_LOW_HALF: Final = 0xFFFFFFFF


def flat_steps(enterable: bytes, solid: bytes, width: i64, moves: int = 8) -> bytes:
    """Return a byte for each tile, with bit d set where a step in `DIRECTIONS[d]` is legal.

    A step must end on an enterable tile, and a diagonal one may not pass the corner of a solid
    tile. The tile that it starts from does not matter, so a swimmer's board can have a goal on land.
    Both maps have a byte a tile, row by row, in which anything but 0 is true.
    """
    if not solid:
        return b""
    enter, clear = _rimmed(enterable.translate(_IF_SET), width), _rimmed(solid.translate(_IF_CLEAR), width)
    stride, steps = width + 1, BytesWriter()
    for y in range(len(solid) // width):
        first = (y + 1) * stride + 1
        for here in range(first, first + width, _AT_ONCE):
            above, below = here - stride, here + stride
            legal = read_i64_le(enter, above) | read_i64_le(enter, here + 1) << 1
            legal |= read_i64_le(enter, below) << 2 | read_i64_le(enter, here - 1) << 3
            if moves == 8:
                north, east = read_i64_le(clear, above), read_i64_le(clear, here + 1)
                south, west = read_i64_le(clear, below), read_i64_le(clear, here - 1)
                legal |= (read_i64_le(enter, above + 1) & north & east) << 4
                legal |= (read_i64_le(enter, below + 1) & south & east) << 5
                legal |= (read_i64_le(enter, below - 1) & south & west) << 6
                legal |= (read_i64_le(enter, above - 1) & north & west) << 7
            # In halves, since the top bit is a sign when compiled and is not when interpreted.
            write_u32_le(steps, int(legal & _LOW_HALF))
            write_u32_le(steps, int(legal >> 32 & _LOW_HALF))
        steps.truncate((y + 1) * width)
    return steps.getvalue()


def _rimmed(flat: bytes, width: int) -> bytes:
    """Return a map with a 0 between each row and the next, and enough above and below to read any word."""
    rows = [flat[start : start + width] for start in range(0, len(flat), width)]
    return b"\0".join([bytes(width + 1), *rows, bytes(width + _AT_ONCE)])


def legal_steps(enterable: Mask, solid: Mask, moves: int = 8) -> Tiles:
    """Return `flat_steps` for arrays indexed [y, x]."""
    steps = flat_steps(enterable.tobytes(), solid.tobytes(), enterable.shape[1], moves)
    return np.frombuffer(steps, dtype=np.uint8).reshape(enterable.shape)
