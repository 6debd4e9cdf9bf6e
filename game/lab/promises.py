"""What each generator promises. Nothing here calls the generators' own code: even the walking is tcod's."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Final, TypeAlias

import numpy as np
import tcod.path

from game.core.terrain import FLOOR, GATE, NAMES, RAISED_WALL, STAIRS, WALL, Mask
from game.lab.subject import Subject

Broken: TypeAlias = Iterator[tuple[str, str]]  # Each promise that is not kept, and how.

_FAR: Final = np.iinfo(np.int32).max


def broken_promises(subject: Subject, layout: Any) -> Broken:
    height, width = layout.tiles.shape
    open_ = ~np.isin(layout.tiles, (WALL, RAISED_WALL))
    places = [("the start", layout.start), ("the goal", layout.goal)]
    places += [(thing.name, thing.at) for thing in layout.things()]
    outside = [
        f"{name} is at {at}" for name, at in places if not (0 <= at[0] < width and 0 <= at[1] < height)
    ]
    if outside or layout.tiles.max() >= len(NAMES):
        yield "within bounds", f"{outside[0]}, off the map" if outside else "a tile is of no known kind"
        return
    if subject.recipe.size not in (None, (width, height)):
        yield "within bounds", f"the map is {width}x{height}"

    rim = open_.copy()
    rim[1:-1, 1:-1] = False
    if rim.any():
        yield "closed at the border", f"{_first(rim)} is open"
    reached = _reached(open_, layout.start)
    if (open_ & ~reached).any():
        yield "connected", f"{_first(open_ & ~reached)} cannot be reached from the start"
    if not reached[layout.goal[::-1]]:
        yield "open to its exit", f"there is no way from {layout.start} to {layout.goal}"
    for name, at in places[2:]:
        if not reached[at[::-1]]:
            yield "all on open ground", f"{name} at {at} is {'cut off' if open_[at[::-1]] else 'in a wall'}"
    own = {"rooms": _rooms, "maze": _maze, "cave": _cave, "floor": _floor}[subject.recipe.generator]
    yield from own(subject, layout)


def _reached(open_: Mask, start: tuple[int, int]) -> Mask:
    distance = np.full(open_.shape, _FAR, dtype=np.int32)
    distance[start[::-1]] = 0
    tcod.path.dijkstra2d(distance, open_.astype(np.int8), 1, 0, out=distance)
    reached: Mask = (distance != _FAR) & open_ & open_[start[::-1]]
    return reached


def _first(mask: Mask) -> tuple[int, int]:
    y, x = np.argwhere(mask)[0].tolist()
    return x, y


def _apart(layout: Any) -> Broken:
    if layout.start == layout.goal:
        yield "open to its exit", f"the start and the goal are both at {layout.start}"


def _covered(shape: tuple[int, int], rectangles: list[tuple[int, int, int, int]]) -> Any:
    times = np.zeros(shape, dtype=np.int32)
    for x, y, width, height in rectangles:
        times[y : y + height, x : x + width] += 1
    return times


def _rooms(subject: Subject, layout: Any) -> Broken:
    yield from _apart(layout)
    given = {name.lower().replace("-", "_"): value for name, value in subject.recipe.settings}
    settled: Any = subject.generator
    measured = {
        "room_count": [len(layout.rooms)],
        "block_count": [len(layout.blocks)],
        "room_size": [side for room in layout.rooms for side in room[2:]],
        "block_size": [side for block in layout.blocks for side in block[2:]] if layout.blocks[1:] else [],
    }
    for what, values in measured.items():
        for kind, breaks in (("min", int.__lt__), ("max", int.__gt__), ("force", int.__ne__)):
            name = f"{kind}_{what}"
            bound = (
                int(given[name]) if given.get(name, "").isdecimal() else getattr(settled.bounds, name, None)
            )
            if bound is not None and (wrong := [value for value in values if breaks(value, bound)]):
                yield "within bounds", f"{name} is {bound}, and this has {wrong[0]}"
    rooms = _covered(layout.tiles.shape, layout.rooms)
    if (spoilt := (rooms > 1) | ((rooms == 1) & (layout.tiles != FLOOR))).any():
        yield "made of whole rooms", f"{_first(spoilt)} is in two rooms, or in one and not floor"


def _maze(subject: Subject, layout: Any) -> Broken:
    yield from _apart(layout)
    open_ = layout.tiles != WALL
    if not open_[1::2, 1::2].all() or open_[::2, ::2].any():
        yield "on the grid", "a cell is walled up, or a post is missing"
    joins = np.count_nonzero(open_[1:] & open_[:-1]) + np.count_nonzero(open_[:, 1:] & open_[:, :-1])
    settled: Any = subject.generator
    if settled.perfect and joins >= np.count_nonzero(open_):
        yield "perfect", "it has a loop"


def _cave(subject: Subject, layout: Any) -> Broken:
    yield from _apart(layout)
    cave, plan = layout.cave, subject.caves.plan
    cells = [(piece.x, piece.z, piece.shape.width, piece.shape.height) for piece in cave.pieces]
    if (shared := _covered(layout.tiles.shape, cells) > 1).any():
        yield "made of separate pieces", f"two pieces share the cell {_first(shared)}"
    for what, most in (("treasures", plan.max_treasures), ("gates", plan.max_gates)):
        if len(getattr(cave, what)) > most:
            yield "within bounds", f"max_{what} is {most}, and this has {len(getattr(cave, what))}"
    tiles = Counter([layout.start, *(thing.at for thing in layout.things())])
    for at in [at for at, things in tiles.items() if things > 1][:1]:
        yield "all on open ground", f"two things share the tile {at}"


def _floor(subject: Subject, layout: Any) -> Broken:
    settled: Any = subject.generator
    catalog, things = settled.catalog, layout.things()
    if catalog.plan(settled.depth).last:  # Its way out is the way in, once the keeper has fallen.
        if not any(thing.name == "keeper" for thing in things):
            yield "open to its exit", "the last floor has no keeper"
    else:
        yield from _apart(layout)
    if layout.tiles[layout.goal[::-1]] != STAIRS:
        yield "open to its exit", f"there are no stairs at {layout.goal}"
    for thing in things:
        ground = layout.tiles[thing.at[::-1]]
        if thing.group in ("monster", "item") and (ground == GATE or catalog.terrain[ground].solid):
            yield "all on open ground", f"{thing.name} at {thing.at} is in a {NAMES[ground]}"
        if thing.group == "monster" and thing.at == layout.start:
            yield "all on open ground", f"{thing.name} stands on the start"
