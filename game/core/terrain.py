"""What a tile can be. The numbers are stored in saves, so they never change. Content may add more."""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

Tiles: TypeAlias = NDArray[np.uint8]
Mask: TypeAlias = NDArray[np.bool_]

# The generators make these.
WALL: Final = 0
FLOOR: Final = 1
ROAD: Final = 2
DOOR: Final = 3
WATER: Final = 4
GATE: Final = 5
GRASS: Final = 6
# These arise when a layout becomes a floor of the game.
OPEN_DOOR: Final = 7
TRAP: Final = 8
CALTROPS: Final = 9
WEB: Final = 10
FIRE: Final = 11
ASH: Final = 12
RUBBLE: Final = 13
STAIRS: Final = 14
RAISED_WALL: Final = 15
MUD: Final = 16

NAMES: Final = (
    "wall", "floor", "road", "door", "water", "gate", "grass", "open_door",
    "trap", "caltrops", "web", "fire", "ash", "rubble", "stairs", "raised_wall", "mud",
)  # fmt: skip

# Map text knows five characters; the rest is written as the ground under it.
_TEXT: Final = b"#.,+~+.+.......#.".ljust(256, b".")


def walkable(tiles: Tiles) -> Mask:
    mask: Mask = (tiles != WALL) & (tiles != RAISED_WALL)
    return mask


def text_rows(tiles: Tiles) -> list[str]:
    """Return the terrain as map text."""
    letters = np.frombuffer(_TEXT, dtype=np.uint8)[tiles]
    return [row.tobytes().decode() for row in letters]
