"""What every map is held to. Nothing here calls the generators' own code: even the walking is tcod's."""

from typing import Any, Final

import numpy as np
import tcod.path

from game.core.terrain import RAISED_WALL, WALL, Mask
from game.lab.measures.masks import first_tile
from game.lab.subject import Broken, Subject

_FAR: Final = np.iinfo(np.int32).max


def broken_promises(subject: Subject, layout: Any, diagonal: bool = False) -> Broken:
    height, width = layout.tiles.shape
    open_ = ~np.isin(layout.tiles, (WALL, RAISED_WALL))
    places = [("the start", layout.start), ("the goal", layout.goal)]
    places += [(thing.name, thing.at) for thing in layout.things()]
    outside = [
        f"{name} is at {at}" for name, at in places if not (0 <= at[0] < width and 0 <= at[1] < height)
    ]
    if outside or layout.tiles.max() >= len(subject.tile_names):
        yield "within bounds", f"{outside[0]}, off the map" if outside else "a tile is of no known kind"
        return
    if subject.recipe.size not in (None, (width, height)):
        yield "within bounds", f"the map is {width}x{height}"

    rim = open_.copy()
    rim[1:-1, 1:-1] = False
    if subject.closed and rim.any():
        yield "closed at the border", f"{first_tile(rim)} is open"
    reached = _reached(open_, layout.start, diagonal)
    if (cut_off := open_ & ~reached).any():
        corners = not diagonal and not (open_ & ~_reached(open_, layout.start, diagonal=True)).any()
        how = " without a diagonal step; --diagonal allows those" if corners else ""
        yield "connected", f"{first_tile(cut_off)} cannot be reached from the start{how}"
    if not reached[layout.goal[::-1]]:
        yield "open to its exit", f"there is no way from {layout.start} to {layout.goal}"
    for name, at in places[2:]:
        if not reached[at[::-1]]:
            yield "all on open ground", f"{name} at {at} is {'cut off' if open_[at[::-1]] else 'in a wall'}"
    yield from subject.broken_promises(layout)


def _reached(open_: Mask, start: tuple[int, int], diagonal: bool) -> Mask:
    distance = np.full(open_.shape, _FAR, dtype=np.int32)
    distance[start[::-1]] = 0
    tcod.path.dijkstra2d(distance, open_.astype(np.int8), 1, int(diagonal), out=distance)
    reached: Mask = (distance != _FAR) & open_ & open_[start[::-1]]
    return reached
