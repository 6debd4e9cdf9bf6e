"""Slow, plain versions of the step rule and of distances, which share no code with the product."""

import heapq
from math import sqrt

import numpy as np

FOUR = [(0, -1), (1, 0), (0, 1), (-1, 0)]
EIGHT = [*FOUR, (1, -1), (1, 1), (-1, 1), (-1, -1)]


def costs_of(scene):
    """`#` is a wall, a digit is a cost, and anything else costs 1."""
    return np.array(
        [[0 if c == "#" else int(c) if c.isdigit() else 1 for c in row] for row in scene.split()],
        dtype=np.uint8,
    )


def place(scene, letter):
    return next((row.index(letter), y) for y, row in enumerate(scene.split()) if letter in row)


def open_tiles(costs):
    return {(x, y) for y, x in np.argwhere(costs).tolist()}


def steps_from(at, tiles, moves):
    x, y = at
    for dx, dy in FOUR if moves == 4 else EIGHT:
        if (x + dx, y + dy) in tiles and (not (dx and dy) or {(x + dx, y), (x, y + dy)} <= tiles):
            yield x + dx, y + dy


def distances(costs, goals, moves=4):
    """Dijkstra with a heap. `moves` is 4, 8 or "octile"."""
    tiles, found = open_tiles(costs), {}
    waiting = sorted((value, at) for at, value in goals.items())
    while waiting:
        value, at = heapq.heappop(waiting)
        if at not in found:
            found[at] = value
            for x, y in steps_from(at, tiles, moves):
                slant = moves == "octile" and x != at[0] and y != at[1]
                heapq.heappush(waiting, (value + (sqrt(2) if slant else int(costs[y, x])), (x, y)))
    return found


def is_walk(route, costs, moves=4):
    tiles, route = open_tiles(costs), [tuple(at) for at in route]
    return all(route[n] in steps_from(route[n - 1], tiles, moves) for n in range(1, len(route)))


def regions(tiles, directions):
    left, found = set(tiles), []
    while left:
        region = [left.pop()]
        for x, y in region:
            for near in [(x + dx, y + dy) for dx, dy in directions]:
                if near in left:
                    left.remove(near)
                    region.append(near)
        found.append(region)
    return found


def islands(walkable):
    height, width = walkable.shape
    walls = regions(open_tiles(~walkable), EIGHT)
    return sum(all(0 < x < width - 1 and 0 < y < height - 1 for x, y in wall) for wall in walls)


def random_costs(seed, highest=9, longest=14):
    random = np.random.default_rng(seed)
    shape = random.integers(1, longest, 2)
    costs = random.integers(1, highest + 1, shape) * (random.random(shape) > random.uniform(0, 0.45))
    costs[0, 0] = costs[-1, -1] = 1
    return costs.astype(np.uint8)
