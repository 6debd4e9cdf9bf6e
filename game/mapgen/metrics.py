"""The metrics that every layout has. Each stands alone, so that a search pays only for what it asks."""

from collections.abc import Callable
from typing import Final

import numpy as np
from librt.vecs import append, pop, vec
from mypy_extensions import i64, u8

from game.boards.flood import UNREACHED, flood
from game.boards.ground import Ground, ground_of
from game.core.terrain import Tiles, walkable
from game.mapgen.layout import Layout

NO_ROUTE: Final = -1


def walking_ground(tiles: Tiles, moves: int = 4) -> Ground:
    """Return the ground on which every tile but a wall costs 1."""
    return ground_of(walkable(tiles).view(np.uint8), moves=moves)


def route(layout: Layout) -> int:
    """Four-way steps from the start to the goal."""
    steps = flood(walking_ground(layout.tiles), {layout.start: 0}, stop=layout.goal).at(layout.goal)
    return NO_ROUTE if steps == UNREACHED else steps


def floor(layout: Layout) -> int:
    """Walkable tiles."""
    return int(np.count_nonzero(layout.walkable))


def dead_ends(layout: Layout) -> int:
    """Walkable tiles with one walkable four-way neighbour."""
    ways = np.zeros((layout.height + 2, layout.width + 2), dtype=np.uint8)
    ways[1:-1, 1:-1] = layout.walkable
    neighbours = ways[:-2, 1:-1] + ways[2:, 1:-1] + ways[1:-1, :-2] + ways[1:-1, 2:]
    return int(np.count_nonzero(neighbours * ways[1:-1, 1:-1] == 1))


def loops(layout: Layout) -> int:
    """Islands of wall, joined eight ways, that do not touch the border."""
    # A ring of wall makes one island of all that touches the border; a clear ring round it saves edge tests.
    walls = np.zeros((layout.height + 4, layout.width + 4), dtype=np.uint8)
    walls[1:-1, 1:-1] = 1
    walls[2:-2, 2:-2] = ~layout.walkable
    return _islands(vec[u8](walls.tobytes()), layout.width + 4) - 1


def _islands(land: vec[u8], width: i64) -> int:
    """Count the islands by sinking each one that is found."""
    around = vec[i64]([-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1])
    count = 0
    waiting = vec[i64]()
    for first in range(len(land)):
        if land[first]:
            count += 1
            land[first] = 0
            waiting = append(waiting, first)
            while len(waiting):
                waiting, tile = pop(waiting)
                for offset in around:
                    if land[tile + offset]:
                        land[tile + offset] = 0
                        waiting = append(waiting, tile + offset)
    return count


COMMON_METRICS: Final[dict[str, Callable[[Layout], int]]] = {
    "route": route,
    "floor": floor,
    "dead_ends": dead_ends,
    "loops": loops,
}


def all_metrics(layout: Layout) -> dict[str, int]:
    """Return the common metrics, then the generator's own."""
    return {name: metric(layout) for name, metric in COMMON_METRICS.items()} | layout.own_metrics()
