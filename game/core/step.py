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
_NOT_WEST: Final = 0b00110111
_NOT_EAST: Final = 0b11001101


def flat_steps(enterable: bytes, solid: bytes, width: i64, moves: int = 8) -> bytes:
    """Return a byte for each tile, with bit d set where a step in `DIRECTIONS[d]` is legal.

    A step must end on an enterable tile, and a diagonal one may not pass the corner of a solid
    tile. The tile that it starts from does not matter, so a swimmer's board can have a goal on land.
    Both maps have a byte a tile, row by row, in which anything but 0 is true.
    """
    return steps_over(enterable.translate(_IF_SET), solid.translate(_IF_CLEAR), width, moves)


def steps_over(enter: bytes, clear: bytes, width: i64, moves: int) -> bytes:
    """Return `flat_steps` for maps of 0 and 1: what can be entered, and what is not solid."""
    size: i64 = len(enter)
    here = width + 1 + _AT_ONCE
    rim, end, steps = bytes(int(here)), here + size, BytesWriter()
    enter, clear, diagonals = b"".join([rim, enter, rim]), b"".join([rim, clear, rim]), moves == 8
    while here < end:
        above, below = here - width, here + width
        legal = read_i64_le(enter, above) | read_i64_le(enter, here + 1) << 1
        legal |= read_i64_le(enter, below) << 2 | read_i64_le(enter, here - 1) << 3
        if diagonals:
            north, east = read_i64_le(clear, above), read_i64_le(clear, here + 1)
            south, west = read_i64_le(clear, below), read_i64_le(clear, here - 1)
            legal |= (read_i64_le(enter, above + 1) & north & east) << 4
            legal |= (read_i64_le(enter, below + 1) & south & east) << 5
            legal |= (read_i64_le(enter, below - 1) & south & west) << 6
            legal |= (read_i64_le(enter, above - 1) & north & west) << 7
        # In halves, since the top bit is a sign when compiled and is not when interpreted.
        write_u32_le(steps, int(legal & _LOW_HALF))
        write_u32_le(steps, int(legal >> 32 & _LOW_HALF))
        here += _AT_ONCE
    steps.truncate(size)
    # The rows lay end to end, so steps led off each side and onto the other. mypyc is slow at `&=` here.
    first: i64 = 0
    while first < size:
        steps[first] = steps[first] & _NOT_WEST
        steps[first + width - 1] = steps[first + width - 1] & _NOT_EAST
        first += width
    return steps.getvalue()


def legal_steps(enterable: Mask, solid: Mask, moves: int = 8) -> Tiles:
    """Return `flat_steps` for arrays indexed [y, x]."""
    steps = flat_steps(enterable.tobytes(), solid.tobytes(), enterable.shape[1], moves)
    return np.frombuffer(steps, dtype=np.uint8).reshape(enterable.shape)
