"""From a layout's tiles to a draft, which has a wall all round it."""

from game.core.geometry import Pos, moved
from game.core.rng import Rng
from game.floors.draft import Draft
from game.mapgen.canvas import open_box


def framed(rng: Rng, flat: bytes, width: int, start: Pos, goal: Pos, tight: bool) -> Draft:
    """Add a rim if open ground touches the edge. With `tight`, keep no more rock round it than the rim."""
    if not tight and not (flat[:width] + flat[-width:] + flat[::width] + flat[width - 1 :: width]).strip(
        b"\0"
    ):
        return Draft(rng, flat, width, start, goal)
    left, top, right, bottom = open_box(flat, width) if tight else (0, 0, width, len(flat) // width)
    rock = bytes(right - left)
    rows = [rock, *[flat[y * width + left : y * width + right] for y in range(top, bottom)], rock]
    shift = 1 - left, 1 - top
    walled = b"\0" + b"\0\0".join(rows) + b"\0"
    return Draft(rng, walled, right - left + 2, moved(start, shift), moved(goal, shift), shift)
