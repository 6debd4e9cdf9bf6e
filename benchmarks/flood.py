"""`game.flood` and `game.flee` beside `tcod.path.dijkstra2d`. Run `python -m benchmarks.flood`."""

from collections.abc import Callable

import numpy as np
import tcod.path
from numpy.typing import NDArray

import game
from benchmarks.cpu_time import seconds_each
from game.core.compiled import is_compiled

SIZES = ((80, 45), (256, 256), (1024, 1024))


def cost_maps(width: int, height: int) -> dict[str, NDArray[np.uint8]]:
    """Return three kinds of map, each with one tile in five costing from 2 to 9."""
    random = np.random.default_rng(1)
    costs = np.where(random.random((height, width)) < 0.2, random.integers(2, 10, (height, width)), 1)
    shapes = {
        "rooms": game.generate("rooms", 1, size=(width, height)).walkable,
        "scattered": random.random((height, width)) > 0.2,
        "open": np.ones((height, width), dtype=np.bool_),
    }
    return {name: (costs * walkable).astype(np.uint8) for name, walkable in shapes.items()}


def compare(costs: NDArray[np.uint8]) -> tuple[float, float]:
    """Return ns per reached tile, ours and tcod's. Each call starts from the array; tcod's cuts corners."""
    y, x = (int(n) for n in np.argwhere(costs)[np.count_nonzero(costs) // 2])

    def theirs(_: int) -> None:
        distances = tcod.path.maxarray(costs.shape, dtype=np.int32)
        distances[y, x] = 0
        tcod.path.dijkstra2d(distances, costs, 1, 1, out=distances)

    reached = int(np.count_nonzero(game.flood(costs, [(x, y)]).values != game.UNREACHED))
    our_time, their_time = seconds_each(lambda _: game.flood(costs, [(x, y)]), theirs)
    return our_time / reached * 1e9, their_time / reached * 1e9


def compare_fleeing(costs: NDArray[np.uint8]) -> tuple[float, float]:
    """The same for a flee board: steps from the threat, times -1.4, flooded with the costs."""
    y, x = (int(n) for n in np.argwhere(costs)[np.count_nonzero(costs) // 2])

    def theirs(_: int) -> None:
        values = tcod.path.maxarray(costs.shape, dtype=np.int32)
        values[y, x] = 0
        tcod.path.dijkstra2d(values, np.minimum(costs, 1), 1, 1, out=values)
        found = values != game.UNREACHED
        values[found] = costs[found] - 1 - values[found] * 14 // 10
        tcod.path.dijkstra2d(values, costs, 1, 1, out=values)

    reached = int(np.count_nonzero(game.flood(costs, [(x, y)]).values != game.UNREACHED))
    our_time, their_time = seconds_each(lambda _: game.flee(game.flood(costs, [(x, y)])), theirs)
    return our_time / reached * 1e9, their_time / reached * 1e9


def main() -> None:
    table("flood", compare)
    table("flee", compare_fleeing)
    table("flee, without costs", lambda costs: compare_fleeing(np.minimum(costs, 1)))


def table(title: str, measure: Callable[[NDArray[np.uint8]], tuple[float, float]]) -> None:
    print(f"{title}, {'compiled' if is_compiled() else 'interpreted'}, ns per reached tile")
    print(f"{'map':<22}{'ours':>8}{'tcod':>8}{'ratio':>8}")
    for width, height in SIZES:
        for name, costs in cost_maps(width, height).items():
            ours, theirs = measure(costs)
            print(f"{f'{name} {width}x{height}':<22}{ours:>8.1f}{theirs:>8.1f}{theirs / ours:>8.1f}")


if __name__ == "__main__":
    main()
