"""What every map is held to. It looks only at the finished map, and not at how a generator reasons."""

from collections.abc import Iterator
from typing import Any, Final, NamedTuple

import numpy as np

from game.boards.flood import UNREACHED, flood
from game.core.geometry import Pos
from game.core.terrain import Mask
from game.lab.measures.masks import first_tile
from game.lab.subject import Subject
from game.mapgen.layout import Layout, Thing
from game.mapgen.metrics import walking_ground

# The worst first. A generator's own promises, and a user's requirements, come at the `None`.
PROMISES: Final = (
    *("finished", "finished in time", "within bounds", "open to its exit", "solvable", "achievable"),
    *("the same twice", "all on open ground", None, "on the grid", "perfect"),
    *("made of whole rooms", "made of separate pieces", "closed at the border", "connected"),
)


class Fault(NamedTuple):
    promise: str
    detail: str
    tiles: Mask | None = None  # The ground that is at fault, for a picture.
    at: Pos | None = None


def rank(promise: str) -> int:
    return PROMISES.index(promise if promise in PROMISES else None)


def broken_promises(subject: Subject, layout: Any, diagonal: bool = False) -> Iterator[Fault]:
    height, width = layout.tiles.shape
    open_, things = layout.walkable, layout.things()
    places = [("the start", layout.start), ("the goal", layout.goal)]
    places += [(thing.name, thing.at) for thing in things]
    outside = [
        f"{name} is at {at}" for name, at in places if not (0 <= at[0] < width and 0 <= at[1] < height)
    ]
    if outside or layout.tiles.max() >= len(subject.tile_names):
        detail = f"{outside[0]}, off the map" if outside else "a tile is of no known kind"
        yield Fault("within bounds", detail)
        return
    if subject.recipe.size not in (None, (width, height)):
        turned = subject.is_own and subject.recipe.size == (height, width) and not subject.recipe.order
        yield Fault("within bounds", f"the map is {width}x{height}" + "; does it need --order xy?" * turned)

    if subject.closed:
        rim = open_.copy()
        rim[1:-1, 1:-1] = False
        if rim.any():
            yield Fault("closed at the border", f"{first_tile(rim)} is open", rim)
    reached = _reached(open_, layout.start, diagonal)
    cut_off = open_ & ~reached
    if count := int(np.count_nonzero(cut_off)):
        corners = not diagonal and not (open_ & ~_reached(open_, layout.start, diagonal=True)).any()
        how = " without a diagonal step; --diagonal allows those" if corners else ""
        more = f" and {count - 1:,} more tile{'s' * (count > 2)}" * (count > 1)
        at = first_tile(cut_off)
        yield Fault("connected", f"{at}{more} cannot be reached from the start{how}", cut_off, at)
    if not reached[layout.goal[::-1]]:
        walled = [f"; {name} is in a wall" for name, at in places[:2] if not open_[at[::-1]]]
        detail = f"there is no way from {layout.start} to {layout.goal}{''.join(walled[:1])}"
        yield Fault("open to its exit", detail, cut_off, layout.goal)
    for name, at in places[2:]:
        if not reached[at[::-1]]:
            detail = f"{name} at {at} is {'cut off' if open_[at[::-1]] else 'in a wall'}"
            yield Fault("all on open ground", detail, cut_off, at)
    if any(thing.needs or thing.group == "key" for thing in things):
        yield from _unsolvable(layout, things, reached, diagonal)
    yield from (Fault(*broken) for broken in subject.broken_promises(layout))


def _unsolvable(layout: Layout, things: list[Thing], unlocked: Mask, diagonal: bool) -> Iterator[Fault]:
    """Take every key in reach, open its locks, and go on. No key is used up, so no order is worse."""
    shut = [thing for thing in things if thing.needs and thing.at != layout.start]
    wanted = {thing.needs for thing in things}
    keys = [thing for thing in things if thing.name in wanted or thing.group == "key"]

    def reach(locks: list[Thing]) -> Mask:
        ground = unlocked.copy()
        for lock in locks:
            ground[lock.at[::-1]] = False
        return _reached(ground, layout.start, diagonal)

    while True:
        reached = reach(shut)
        held = {key.name for key in keys if reached[key.at[::-1]]}
        if all(lock.needs not in held for lock in shut):
            break
        shut = [lock for lock in shut if lock.needs not in held]
    # A key that nothing can be done without explains more than the goal does.
    lost = [key for key in keys if not reached[key.at[::-1]]]
    lost.sort(
        key=lambda key: key.name not in {lock.needs for lock in shut if _beside(reached, lock.at, diagonal)}
    )
    lost += [Thing("end", "the goal", layout.goal)] * (not reached[layout.goal[::-1]])
    if not lost:
        return
    story, target, told = [], lost[0], set()
    while target not in told:
        told.add(target)
        if not unlocked[target.at[::-1]]:
            story.append(f"{target.name} at {target.at} is walled off")
            break
        behind = _reached(unlocked & ~reached, target.at, diagonal)
        first = [each for each in shut if behind[each.at[::-1]] and _beside(reached, each.at, diagonal)]
        lock = min(first, key=lambda each: each.needs != target.name)
        story.append(
            f"{target.name} at {target.at} is behind {lock.name} at {lock.at}, which needs {lock.needs}"
        )
        if not (openers := [key for key in keys if key.name == lock.needs]):
            story.append(f"there is no {lock.needs}")
            break
        target = target if target in openers else openers[0]
    yield Fault("solvable", "; ".join(story[:4]), layout.walkable & ~reached, lost[0].at)


def _beside(reached: Mask, at: Pos, diagonal: bool) -> bool:
    x, y = at
    rows, columns = slice(max(y - 1, 0), y + 2), slice(max(x - 1, 0), x + 2)
    return bool(
        reached[rows, columns].any() if diagonal else reached[rows, x].any() or reached[y, columns].any()
    )


def _reached(open_: Mask, start: Pos, diagonal: bool) -> Mask:
    if not open_[start[::-1]]:
        return np.zeros_like(open_)
    # tcod's dijkstra2d would be a second opinion, but it leaks 4 KB a call.
    board = flood(walking_ground(open_.view(np.uint8), diagonal=diagonal), {start: 0})
    reached: Mask = board.values != UNREACHED
    return reached
