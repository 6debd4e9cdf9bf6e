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


def dungeon(seed: int) -> NDArray[np.int8]:
    """Return an ordinary 80x43 dungeon: up to 30 rooms of 5 to 9 tiles a side, each joined to the last."""
    random, costs, last = np.random.default_rng(seed), np.zeros((43, 80), dtype=np.int8), None
    rooms = np.zeros_like(costs)
    for _ in range(30):
        width, height = random.integers(5, 10, 2)
        left, top = random.integers(1, 79 - width), random.integers(1, 42 - height)
        if not rooms[top - 2 : top + height + 2, left - 2 : left + width + 2].any():
            rooms[top : top + height, left : left + width] = 1
            x, y = left + width // 2, top + height // 2
            other_x, other_y = last or (x, y)
            costs[y, min(x, other_x) : max(x, other_x) + 1] = 1
            costs[min(y, other_y) : max(y, other_y) + 1, other_x] = 1
            last = x, y
    return costs | rooms


def compare(*maps: NDArray[np.integer]) -> tuple[float, float]:
    """Return our ns per reached tile and tcod's, for whole calls on each map in turn. tcod cuts corners."""
    goals = [tuple(np.argwhere(costs)[np.count_nonzero(costs) // 2][::-1].tolist()) for costs in maps]

    def ours(number: int) -> game.Board:
        return game.flood(maps[number % len(maps)], [goals[number % len(maps)]])

    def theirs(number: int) -> None:
        costs, (x, y) = maps[number % len(maps)], goals[number % len(maps)]
        distances = tcod.path.maxarray(costs.shape, dtype=np.int32)
        distances[y, x] = 0
        tcod.path.dijkstra2d(distances, costs, 1, 1, out=distances)

    reached = np.mean([np.count_nonzero(ours(n).values != game.UNREACHED) for n in range(len(maps))])
    our_time, their_time = seconds_each(ours, theirs)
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
    dungeons = [dungeon(seed) for seed in range(5)]
    again = np.mean([compare(costs) for costs in dungeons], axis=0)
    for name, (ours, theirs) in (("one map again", again), ("another map each call", compare(*dungeons))):
        print(f"80x43 dungeons, {name}: {ours:.1f} ns a tile, tcod {theirs:.1f}, ratio {theirs / ours:.1f}")
    table("flood, of a map and its mirror image in turn", lambda costs: compare(costs, costs[::-1].copy()))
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
