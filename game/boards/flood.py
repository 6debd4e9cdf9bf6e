"""The flood: for every tile, the cost of walking from it to the nearest goal."""

from functools import lru_cache
from typing import Final, TypeAlias, final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32, i64
from numpy.typing import NDArray

from game.boards.ground import Ground, Window, directions_in
from game.core.errors import InputError
from game.core.geometry import Pos

Values: TypeAlias = NDArray[np.int32]

UNREACHED: Final = 0x7FFFFFFF  # The same as tcod's.
MAX_VALUE: Final = 2_000_000_000

_RING: Final = 256  # More buckets than the highest cost, so that values in waiting never share one.
_NONE: Final = -1
_LARGE: Final = 16_384  # Tiles. On a smaller map, cutting out a window costs more than it saves.


@final
class Board:
    """A flooded board, with the ground that says which steps on it are legal."""

    def __init__(self, ground: Ground, flat: vec[i32], window: Window | None = None) -> None:
        self.ground = ground
        self.flat = flat  # Row by row: of the window if there is one, and otherwise of the whole map.
        self.window = window  # Nothing outside it is reached.
        self.terms: tuple[tuple[str, int, Board], ...] = ()  # For a sum, each part's name, weight and board.

    @property
    def values(self) -> Values:
        """The board as an int32 array indexed [y, x], with `UNREACHED` where no goal was found."""
        flat: Values = np.frombuffer(memoryview(self.flat), dtype=np.int32)
        if self.window is None:
            return flat.reshape(self.ground.height, self.ground.width)
        left, top, width, height = self.window
        whole = np.full((self.ground.height, self.ground.width), UNREACHED, dtype=np.int32)
        whole[top : top + height, left : left + width] = flat.reshape(height, width)
        return whole

    def at(self, pos: Pos) -> int:
        if self.window is None:
            return self.flat[pos[1] * self.ground.width + pos[0]]
        left, top, width, height = self.window
        x, y = pos[0] - left, pos[1] - top
        return int(self.flat[y * width + x]) if 0 <= x < width and 0 <= y < height else UNREACHED

    def reached(self) -> int:
        """Return how many tiles have a value."""
        return int(np.count_nonzero(np.frombuffer(memoryview(self.flat), dtype=np.int32) != UNREACHED))


def board_of(ground: Ground, values: Values) -> Board:
    """Return a board that holds a copy of some values."""
    return Board(ground, vec[i32](values.ravel()))


def flood(ground: Ground, goals: dict[Pos, int], limit: int | None = None, stop: Pos | None = None) -> Board:
    """Flood from `goals`, each with its starting value.

    A tile's value is its own cost plus its lowest legal neighbour's value. A goal keeps its starting
    value unless walking to another goal is cheaper still. Nothing above `limit` gets a value, and
    nothing above the value of `stop`.
    """
    if limit is not None and stop is None and goals and len(ground.costs) >= _LARGE:
        window = _within_reach(ground, goals, limit)
        left, top, width, height = window
        if 4 * width * height <= len(ground.costs):
            shifted = {(x - left, y - top): value for (x, y), value in goals.items()}
            return Board(ground, flood(ground.cropped(window), shifted, limit).flat, window)
    ordered = sorted([(value, y * ground.width + x) for (x, y), value in goals.items()])
    return spread(
        ground,
        vec[i32]([tile for _, tile in ordered]),
        vec[i32]([value for value, _ in ordered]),
        UNREACHED if limit is None else limit,
        _NONE if stop is None else stop[1] * ground.width + stop[0],
    )


def _within_reach(ground: Ground, goals: dict[Pos, int], limit: int) -> Window:
    """Return a box round all that a flood can touch. A step costs 1 or more, and it looks one step ahead."""
    margin = max(0, limit - min(goals.values())) + 1
    xs, ys = [x for x, _ in goals], [y for _, y in goals]
    left, top = max(0, min(xs) - margin), max(0, min(ys) - margin)
    right, bottom = min(ground.width, max(xs) + margin + 1), min(ground.height, max(ys) + margin + 1)
    return left, top, right - left, bottom - top


def flood_from(ground: Ground, tiles: NDArray[np.intp], starts: NDArray[np.int64]) -> Board:
    """Flood from many goals at once, given as flat tile numbers and their starting values."""
    lowest, highest = int(starts.min(initial=0)), int(starts.max(initial=0))
    if max(-lowest, highest) > MAX_VALUE:
        raise InputError(f"the board's values pass the limit of ±{MAX_VALUE}")
    # numpy sorts 16-bit keys by radix, in linear time.
    keys = (starts - lowest).astype(np.uint16) if highest - lowest < 1 << 16 else starts
    order = np.argsort(keys, kind="stable")
    goals = vec[i32](tiles.astype(np.int32)[order])
    return spread(ground, goals, vec[i32](starts.astype(np.int32)[order]), UNREACHED, _NONE)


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
