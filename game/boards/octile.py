"""Shortest routes where a diagonal costs the root of 2, as in the MovingAI benchmarks."""

from math import sqrt
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from game.boards.ground import Ground, directions_in
from game.boards.route import Route, ways_in
from game.core.geometry import Pos

# A Pell fraction: so near the root of 2 that whole numbers rank any two routes on a map exactly.
_STRAIGHT: Final = 225_058_681
_DIAGONAL: Final = 318_281_039
_FAR: Final = 1 << 61


def octile_route(ground: Ground, start: Pos, goal: Pos) -> Route | None:
    """Flood until the goal is settled, then walk back. Every tile that can be entered costs the same."""
    return octile_between(ground, [start], [goal])


def octile_between(ground: Ground, starts: list[Pos], goals: list[Pos]) -> Route | None:
    """Return the shortest of the routes from any start to any goal."""
    width = ground.width
    values = _flood(ground, [y * width + x for x, y in starts], goals[0][1] * width + goals[0][0])
    distance, index = min([(int(values[y * width + x]), index) for index, (x, y) in enumerate(goals)])
    if distance == _FAR:
        return None
    tiles = [goals[index]]
    diagonals = 0
    while values[tiles[-1][1] * width + tiles[-1][0]]:
        before = _nearer(ground, values, tiles[-1])
        diagonals += _step_cost(before, tiles[-1]) == _DIAGONAL
        tiles.append(before)
    tiles.reverse()
    touched = 0
    for value in values:
        if value <= distance:
            touched += 1
    return Route(tiles, len(tiles) - 1 - diagonals + diagonals * sqrt(2), touched)


def _flood(ground: Ground, starts: list[int], stop: i64) -> vec[i64]:
    """Dijkstra without a heap: with a queue for each of the two step costs, both stay sorted."""
    offsets = vec[i64]([dy * ground.width + dx for dx, dy in directions_in(0xFF)])
    values = vec[i64]([_FAR] * len(ground.steps))
    for start in starts:
        values[start] = 0
    straight, diagonal = vec[i64](starts), vec[i64]()
    next_straight: i64 = 0
    next_diagonal: i64 = 0
    while next_straight < len(straight) or next_diagonal < len(diagonal):
        by_straight = values[straight[next_straight]] if next_straight < len(straight) else _FAR
        by_diagonal = values[diagonal[next_diagonal]] if next_diagonal < len(diagonal) else _FAR
        if by_straight <= by_diagonal:
            tile = straight[next_straight]
            next_straight += 1
        else:
            tile = diagonal[next_diagonal]
            next_diagonal += 1
        if tile == stop:
            break
        steps: i64 = ground.steps[tile]
        for bit in range(len(offsets)):
            if steps >> bit & 1:
                neighbour = tile + offsets[bit]
                value = values[tile] + (_STRAIGHT if bit < 4 else _DIAGONAL)
                if value < values[neighbour]:
                    values[neighbour] = value
                    if bit < 4:
                        straight = append(straight, neighbour)
                    else:
                        diagonal = append(diagonal, neighbour)
    return values


def _nearer(ground: Ground, values: vec[i64], at: Pos) -> Pos:
    here = values[at[1] * ground.width + at[0]]
    nearer = [
        (x, y)
        for x, y in ways_in(ground, at)
        if values[y * ground.width + x] + _step_cost((x, y), at) == here
    ]
    return nearer[0]


def _step_cost(a: Pos, b: Pos) -> int:
    return _STRAIGHT if a[0] == b[0] or a[1] == b[1] else _DIAGONAL
