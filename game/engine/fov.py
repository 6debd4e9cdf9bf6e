"""Field of view, by tcod's symmetric shadowcasting: if one tile sees another, it is seen by it."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, Final

import numpy as np

from game.core.geometry import Pos

SIGHT: Final = 20


@cache
def _shadowcaster() -> Callable[..., Any]:
    """tcod is slow to import, and the lab needs no view."""
    from tcod import constants, map

    return partial(map.compute_fov, algorithm=constants.FOV_SYMMETRIC_SHADOWCAST)


def field_of_view(flat: bytes, width: int, clear: bytes, hides: bytes, at: Pos) -> set[int]:
    """Return the places in `flat` that can be seen from `at`. The two tables are by tile."""
    x, y = at
    top, bottom = max(0, y - SIGHT), min(len(flat) // width, y + SIGHT + 1)
    rows = flat[top * width : bottom * width]
    open_ = bytearray(rows.translate(clear))
    for row in range(max(0, y - top - 1), min(bottom - top, y - top + 2)):
        for column in range(max(0, x - 1), min(width, x + 2)):
            if hides[rows[row * width + column]]:  # One can part the nearest blades of tall grass.
                open_[row * width + column] = 1
    left = max(0, x - SIGHT)
    across = min(width, x + SIGHT + 1) - left
    near = np.ndarray((bottom - top, across), np.bool_, open_, left, (width, 1))
    view: bytes = _shadowcaster()(near, (y - top, x - left)).tobytes()
    places: set[int] = set()
    for row in range(bottom - top):
        first, shift = row * across, (top + row) * width + left - row * across
        for place in range(first, first + across):
            if view[place]:
                places.add(place + shift)
    return places
