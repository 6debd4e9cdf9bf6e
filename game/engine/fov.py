"""Field of view, by tcod's symmetric shadowcasting: if one tile sees another, it is seen by it."""

from typing import Final

import numpy as np

from game.core.geometry import Pos

SIGHT: Final = 20


def field_of_view(flat: bytes, width: int, clear: bytes, hides: bytes, at: Pos) -> set[int]:
    """Return the places in `flat` that can be seen from `at`. The two tables are by tile."""
    from tcod import constants, map

    x, y = at
    top, bottom = max(0, y - SIGHT), min(len(flat) // width, y + SIGHT + 1)
    rows = flat[top * width : bottom * width]
    open_ = bytearray(rows.translate(clear))
    for row in range(max(0, y - top - 1), min(bottom - top, y - top + 2)):
        for column in range(max(0, x - 1), min(width, x + 2)):
            if hides[rows[row * width + column]]:  # One can part the nearest blades of tall grass.
                open_[row * width + column] = 1
    grid = np.frombuffer(open_, dtype=np.bool_).reshape(bottom - top, width)
    left = max(0, x - SIGHT)
    near = grid[:, left : x + SIGHT + 1]
    view = map.compute_fov(near, (y - top, x - left), algorithm=constants.FOV_SYMMETRIC_SHADOWCAST)
    across: int = near.shape[1]
    places: list[int] = view.ravel().nonzero()[0].tolist()
    return {(top + place // across) * width + left + place % across for place in places}
