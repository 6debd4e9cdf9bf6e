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


def walking_ground(tiles: Tiles, moves: int = 4, diagonal: bool = False) -> Ground:
    """Return the ground on which every tile but a wall costs 1. `diagonal` steps pass any corner."""
    costs = walkable(tiles).view(np.uint8)
    return ground_of(costs, np.zeros(costs.shape, np.bool_)) if diagonal else ground_of(costs, moves=moves)


def ground_under(layout: Layout) -> Ground:
    return walking_ground(layout.outline, 4, layout.diagonal)


def route(layout: Layout) -> int | None:
    """Steps from the start to the goal, if there is a way."""
    ground = ground_under(layout)
    steps = flood(ground, {layout.start: 0}, stop=layout.goal).at(layout.goal)
    return None if steps == UNREACHED or not ground.cost(layout.start) else steps


def unreachable(layout: Layout) -> int:
    """Walkable tiles that the start cannot reach."""
    ground = ground_under(layout)
    return floor(layout) - (flood(ground, {layout.start: 0}).reached() if ground.cost(layout.start) else 0)


def regions(layout: Layout) -> int:
    """Stretches of walkable tiles with no way between them."""
    return _islands(vec[u8](np.pad(layout.walkable, 1).tobytes()), layout.width + 2, layout.diagonal)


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
    return _islands(vec[u8](walls.tobytes()), layout.width + 4, True) - 1


def _islands(land: vec[u8], width: i64, corners: bool) -> int:
    """Count the islands by sinking each one that is found."""
    around = vec[i64](
        [-width, -1, 1, width, -width - 1, -width + 1, width - 1, width + 1][: 8 if corners else 4]
    )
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


COMMON_METRICS: Final[dict[str, Callable[[Layout], int | None]]] = {
    "route": route,
    "floor": floor,
    "dead_ends": dead_ends,
    "loops": loops,
}


def all_metrics(layout: Layout) -> dict[str, int | None]:
    """Return the common metrics, then the generator's own."""
    return {**{name: metric(layout) for name, metric in COMMON_METRICS.items()}, **layout.own_metrics()}
