"""A route through a rooms layout by way of its blocks, without flooding it.

All walkable ground is made of open rectangles: rooms, the roads out of them, and stretches of common
edge. Within one, the distance between two tiles is plain arithmetic. So Dijkstra runs over the few
places where rectangles meet, and only the tiles on the way are ever looked at.
"""

from collections import defaultdict
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import pairwise

from game.boards.route import Route
from game.core.geometry import Pos, heading, moved
from game.core.terrain import WALL
from game.mapgen.rooms.block import EAST, WEST, Rect
from game.mapgen.rooms.generator import RoomsLayout


def route_by_blocks(layout: RoomsLayout) -> Route | None:
    """Return a shortest four-way route from the layout's start to its goal."""
    start, goal = layout.start, layout.goal
    beside: defaultdict[Pos, list[Pos]] = defaultdict(list)
    for (x, y, width, height), places in _rectangles(layout):
        places += [end for end in (start, goal) if x <= end[0] < x + width and y <= end[1] < y + height]
        for place in places:
            beside[place] += places

    came_from: dict[Pos, Pos] = {}
    waiting = [(0, start, start)]
    while waiting and goal not in came_from:
        distance, place, before = heappop(waiting)
        if place not in came_from:
            came_from[place] = before
            for other in beside[place]:
                if other not in came_from:
                    steps = abs(other[0] - place[0]) + abs(other[1] - place[1])
                    heappush(waiting, (distance + steps, other, place))
    if goal not in came_from:
        return None

    tiles = [goal]
    while tiles[-1] != start:
        target = came_from[tiles[-1]]
        while tiles[-1] != target:
            dx, dy = heading(tiles[-1], target)
            tiles.append(moved(tiles[-1], (dx, 0) if dx else (0, dy)))
    return Route(tiles[::-1], len(tiles) - 1, len(came_from.keys() | tiles))


def _rectangles(layout: RoomsLayout) -> Iterator[tuple[Rect, list[Pos]]]:
    """Yield each open rectangle, with the places in it where others meet it."""
    on_upright_edges: set[Pos] = set()
    on_level_edges: set[Pos] = set()
    for hub, crossings in zip(layout.hubs, layout.crossings, strict=True):
        x, y, width, height = hub
        doors = []
        for side, crossing in enumerate(crossings):
            if crossing is not None:
                door = min(max(crossing[0], x), x + width - 1), min(max(crossing[1], y), y + height - 1)
                doors.append(door)
                yield _line(door, crossing)
                (on_upright_edges if side in (EAST, WEST) else on_level_edges).add(crossing)
        yield hub, doors

    # A stretch always ends at a crossing, so one that leaves a crossing reaches the next along its edge.
    for a, b in pairwise(sorted(on_upright_edges)):
        if a[0] == b[0] and layout.tiles[a[1] + 1, a[0]] != WALL:
            yield _line(a, b)
    for a, b in pairwise(sorted(on_level_edges, key=lambda at: (at[1], at[0]))):
        if a[1] == b[1] and layout.tiles[a[1], a[0] + 1] != WALL:
            yield _line(a, b)


def _line(a: Pos, b: Pos) -> tuple[Rect, list[Pos]]:
    return (min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]) + 1, abs(a[1] - b[1]) + 1), [a, b]
