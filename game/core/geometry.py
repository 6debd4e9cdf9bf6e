"""Positions are (x, y) from the top left. Arrays are indexed [y, x]."""

from typing import Final, TypeAlias

Pos: TypeAlias = tuple[int, int]

MAX_SIDE: Final = 4001

# The four straight directions come first, clockwise from north. Ties are broken in this order.
DIRECTIONS: Final[tuple[Pos, ...]] = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))
DIRECTION_NAMES: Final = (
    "north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west",
)  # fmt: skip


def moved(at: Pos, by: Pos) -> Pos:
    return at[0] + by[0], at[1] + by[1]


def reach(a: Pos, b: Pos) -> int:
    """Return the number of king's moves between two tiles, walls ignored."""
    across, down = a[0] - b[0], a[1] - b[1]
    across, down = across if across > 0 else -across, down if down > 0 else -down
    return across if across > down else down


def heading(start: Pos, end: Pos) -> Pos:
    """Return the sign of the way from `start` to `end` on each axis."""
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


def direction_name(start: Pos, end: Pos) -> str:
    return "here" if start == end else DIRECTION_NAMES[DIRECTIONS.index(heading(start, end))]
