"""The flood: for every tile, the cost of walking from it to the nearest goal."""

from functools import lru_cache
from typing import Final, TypeAlias, final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32, i64
from numpy.typing import NDArray

from game.boards.ground import Ground, directions_in
from game.core.errors import InputError
from game.core.geometry import Pos

Values: TypeAlias = NDArray[np.int32]

UNREACHED: Final = 0x7FFFFFFF  # The same as tcod's.
MAX_VALUE: Final = 2_000_000_000

_RING: Final = 256  # More buckets than the highest cost, so that values in waiting never share one.
_NONE: Final = -1


@final
class Board:
    """A flooded board, with the ground that says which steps on it are legal."""

    def __init__(self, ground: Ground, flat: vec[i32]) -> None:
        self.ground = ground
        self.flat = flat

    @property
    def values(self) -> Values:
        """The board as an int32 array indexed [y, x], with `UNREACHED` where no goal was found."""
        flat: Values = np.frombuffer(memoryview(self.flat), dtype=np.int32)
        return flat.reshape(self.ground.height, self.ground.width)

    def at(self, pos: Pos) -> int:
        return self.flat[pos[1] * self.ground.width + pos[0]]

    def reached(self) -> int:
        """Return how many tiles have a value."""
        return int(np.count_nonzero(self.values != UNREACHED))


def flood(ground: Ground, goals: dict[Pos, int], limit: int | None = None, stop: Pos | None = None) -> Board:
    """Flood from `goals`, each with its starting value.

    A tile's value is its own cost plus its lowest legal neighbour's value. A goal keeps its starting
    value unless walking to another goal is cheaper still. Nothing above `limit` gets a value, and
    nothing above the value of `stop`.
    """
    ordered = sorted([(value, y * ground.width + x) for (x, y), value in goals.items()])
    return spread(
        ground,
        vec[i32]([tile for _, tile in ordered]),
        vec[i32]([value for value, _ in ordered]),
        UNREACHED if limit is None else limit,
        _NONE if stop is None else stop[1] * ground.width + stop[0],
    )


def spread(ground: Ground, goals: vec[i32], starts: vec[i32], limit: i64, stop: i64) -> Board:
    """Flood from flat tile numbers, given in order of starting value.

    This is Dial's algorithm: tiles wait in a bucket for their value, and buckets are emptied in
    order. Because the cost lies on the tile and not on the step, the first neighbour to reach a
    tile is its lowest, so a tile that has a value is never looked at again.
    """
    # Widths are changed with `int`, which is free when compiled. `i64(...)` is slow when interpreted.
    costs, steps = ground.costs, ground.steps
    offsets = _offsets(ground.width).by_steps
    values = vec[i32]([UNREACHED] * len(costs))
    first = vec[i32]([_NONE] * _RING)  # Each bucket is a chain: its first tile, then `behind` each.
    behind = vec[i32]([_NONE] * len(costs))

    next_goal: i64 = 0
    waiting: i64 = 0
    level: i64 = 0
    while waiting or next_goal < len(goals):
        level = level + 1 if waiting else int(starts[next_goal])
        if stop != _NONE and int(values[stop]) < limit:
            limit = int(values[stop])
        if level > limit:
            break
        if level > MAX_VALUE:
            raise InputError(f"the board's values pass the limit of {MAX_VALUE}; use lower costs")
        queued: i64 = int(first[level & (_RING - 1)])
        first[level & (_RING - 1)] = _NONE
        while True:
            if queued != _NONE:
                tile: i64 = queued
                queued = int(behind[tile])
                waiting -= 1
            elif next_goal < len(goals) and int(starts[next_goal]) == level:
                tile = int(goals[next_goal])
                next_goal += 1
                if int(values[tile]) <= level:  # A better goal has undercut it.
                    continue
                values[tile] = int(level)  # If it waits in a later bucket too, it finds nothing new then.
            else:
                break
            for offset in offsets[int(steps[tile])]:
                neighbour: i64 = tile + offset
                if values[neighbour] == UNREACHED:
                    value: i64 = level + int(costs[neighbour])
                    values[neighbour] = int(value)
                    behind[neighbour] = first[value & (_RING - 1)]
                    first[value & (_RING - 1)] = int(neighbour)
                    waiting += 1

    # Values were written ahead, as tiles joined a bucket. Take back those past the limit.
    for head in first:
        tile = int(head)
        while tile != _NONE:
            if int(values[tile]) > limit:
                values[tile] = UNREACHED
            tile = int(behind[tile])
    return Board(ground, values)


@final
class _Offsets:
    """For each byte of legal steps, how far away in a flat array those neighbours lie."""

    def __init__(self, width: int) -> None:
        self.by_steps = vec[vec[i64]](
            [vec[i64]([dy * width + dx for dx, dy in directions_in(steps)]) for steps in range(256)]
        )


@lru_cache(maxsize=64)
def _offsets(width: int) -> _Offsets:
    return _Offsets(width)
