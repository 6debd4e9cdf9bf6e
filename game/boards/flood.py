"""The flood: for every tile, the cost of walking from it to the nearest goal."""

from functools import lru_cache
from typing import Final, TypeAlias, final

import numpy as np
from librt.vecs import append, vec
from mypy_extensions import i32, i64, mypyc_attr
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
_FIRST_REACH: Final = 16  # How far a lazy board on a large map is flooded before anyone reads beyond that.


@final
@mypyc_attr(acyclic=True)
class Board:
    """A board, with the ground that says which steps on it are legal.

    It may still be flooding. Each read carries the flood on as far as it needs, so no reader can tell.
    """

    def __init__(self, ground: Ground, flat: vec[i32], front: "_Front | None" = None) -> None:
        self.ground = ground
        self.window: Window | None = None  # Nothing outside it is reached.
        self.terms: tuple[tuple[str, int, Board], ...] = ()  # For a sum, each part's name, weight and board.
        self._flat = flat
        self._front = front
        self._rest: _Rest | None = None

    @property
    def flat(self) -> vec[i32]:
        """The values row by row: of the window if there is one, and otherwise of the whole map."""
        if self._rest is not None:
            self._widen(self._rest, 2 * UNREACHED)
        self._settle(_NONE)
        return self._flat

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
        tile, value = self._tile(pos), UNREACHED
        if tile != _NONE:
            self._settle(tile)
            value = int(self._flat[tile])
        rest = self._rest
        if rest is None or value != UNREACHED or not (self.ground.cost(pos) or pos in rest.goals):
            return value
        self._widen(rest, 2 * rest.reach)
        return self.at(pos)

    def below(self, pos: Pos, settled: int) -> int:
        """Return the lesser of a tile's value and one that `at` has returned. This floods no farther."""
        tile = self._tile(pos)
        return settled if tile == _NONE else min(settled, int(self._flat[tile]))

    def reached(self) -> int:
        """Return how many tiles have a value."""
        return int(np.count_nonzero(np.frombuffer(memoryview(self.flat), dtype=np.int32) != UNREACHED))

    def _widen(self, rest: "_Rest", reach: int) -> None:
        """Begin again in a window that holds every value up to `reach` above the lowest goal."""
        limit = min(rest.limit, min(rest.goals.values()) + reach)
        if limit == rest.limit or _window(self.ground, rest.goals, limit) is None:
            limit, self._rest = rest.limit, None
        wider, rest.reach = _limited(self.ground, rest.goals, limit), reach
        self.window, self._flat, self._front = wider.window, wider._flat, wider._front

    def _tile(self, pos: Pos) -> i64:
        if self.window is None:
            return pos[1] * self.ground.width + pos[0]
        left, top, width, height = self.window
        x, y = pos[0] - left, pos[1] - top
        return y * width + x if 0 <= x < width and 0 <= y < height else _NONE

    def _settle(self, tile: i64) -> None:
        """Flood until a tile's value is final, or with `_NONE` to the end."""
        front = self._front
        if front is None or (tile != _NONE and int(self._flat[tile]) <= front.level):
            return
        if front.advance(self._flat, tile):
            self._front = None

    def finish(self, stop: Pos | None = None) -> "Board":
        """Flood to the end, leaving without a value whatever is above that of `stop`."""
        highest = UNREACHED if stop is None else self.at(stop)
        if self._front is not None:
            self._front.limit = min(int(self._front.limit), highest)
            self._settle(_NONE)
        return self


@final
@mypyc_attr(acyclic=True)
class _Rest:
    """What a board that covers only the ground near its goals needs in order to cover more."""

    def __init__(self, goals: dict[Pos, int], limit: int) -> None:
        self.goals = goals
        self.limit = limit
        self.reach = 0


def board_of(ground: Ground, values: Values) -> Board:
    """Return a board that holds a copy of some values."""
    return Board(ground, vec[i32](values.ravel()))


def between(one: Board, other: Board, longest: int) -> vec[i32]:
    """Return the places in a flat map where the values of two floods come to `longest` or less."""
    ground, values, places = other.ground, other.flat, vec[i32]()
    left, top, width, height = other.window or (0, 0, ground.width, ground.height)
    for y in range(top, top + height):
        for x in range(left, left + width):
            value = int(values[(y - top) * width + x - left])
            if value != UNREACHED and value + one.at((x, y)) <= longest:
                places = append(places, y * ground.width + x)
    return places


def flood(ground: Ground, goals: dict[Pos, int], limit: int | None = None, stop: Pos | None = None) -> Board:
    """Flood from `goals`, each with its starting value.

    A tile's value is its own cost plus its lowest legal neighbour's value. A goal keeps its starting
    value unless walking to another goal is cheaper still. Nothing above `limit` gets a value, and
    nothing above the value of `stop`.
    """
    return _limited(ground, goals, UNREACHED if limit is None else limit).finish(stop)


def lazy_flood(ground: Ground, goals: dict[Pos, int], limit: int | None = None) -> Board:
    """Return the board that `flood` would, at a cost that follows how far it is read, not the map's area."""
    highest = UNREACHED if limit is None else limit
    if len(ground.costs) < _LARGE or not goals:
        return _limited(ground, goals, highest)
    board, rest = Board(ground, vec[i32]()), _Rest(goals, highest)
    board._rest = rest
    board._widen(rest, _FIRST_REACH)
    return board


def _limited(ground: Ground, goals: dict[Pos, int], limit: int) -> Board:
    window = _window(ground, goals, limit)
    if window is not None:
        shifted = {(x - window[0], y - window[1]): value for (x, y), value in goals.items()}
        board = _limited(ground.cropped(window), shifted, limit)
        board.ground, board.window = ground, window
        return board
    size = len(ground.costs)
    ranks = [value * size + y * ground.width + x for (x, y), value in goals.items()]
    if len(ranks) > 1:
        ranks.sort()
    tiles, starts = vec[i32]([rank % size for rank in ranks]), vec[i32]([rank // size for rank in ranks])
    return _begin(ground, tiles, starts, limit)


def _window(ground: Ground, goals: dict[Pos, int], limit: int) -> Window | None:
    """Return a box round all that a flood can touch, if that is a small part of a large map."""
    if len(ground.costs) < _LARGE or limit == UNREACHED or not goals:
        return None
    margin = max(0, limit - min(goals.values())) + 1  # A step costs 1 or more, and it looks one step ahead.
    xs, ys = [x for x, _ in goals], [y for _, y in goals]
    left, top = max(0, min(xs) - margin), max(0, min(ys) - margin)
    right, bottom = min(ground.width, max(xs) + margin + 1), min(ground.height, max(ys) + margin + 1)
    width, height = right - left, bottom - top
    return (left, top, width, height) if 4 * width * height <= len(ground.costs) else None


def flood_from(ground: Ground, tiles: NDArray[np.intp], starts: NDArray[np.int64]) -> Board:
    """Flood from many goals at once, given as flat tile numbers and their starting values."""
    lowest, highest = int(starts.min(initial=0)), int(starts.max(initial=0))
    if max(-lowest, highest) > MAX_VALUE:
        raise InputError(f"the board's values pass the limit of ±{MAX_VALUE}")
    # numpy sorts 16-bit keys by radix, in linear time.
    keys = (starts - lowest).astype(np.uint16) if highest - lowest < 1 << 16 else starts
    order = np.argsort(keys, kind="stable")
    goals = vec[i32](tiles.astype(np.int32)[order])
    return _begin(ground, goals, vec[i32](starts.astype(np.int32)[order]), UNREACHED).finish()


def _begin(ground: Ground, goals: vec[i32], starts: vec[i32], limit: i64) -> Board:
    return Board(ground, vec[i32]([UNREACHED] * len(ground.costs)), _Front(ground, goals, starts, limit))


@final
@mypyc_attr(acyclic=True)
class _Front:
    """A flood under way, from flat tile numbers that are given in order of starting value.

    This is Dial's algorithm: tiles wait in a bucket for their value, and buckets are emptied in
    order. Because the cost lies on the tile and not on the step, the first neighbour to reach a
    tile is its lowest, so a tile that has a value is never looked at again.
    """

    def __init__(self, ground: Ground, goals: vec[i32], starts: vec[i32], limit: i64) -> None:
        self.ground = ground
        self.offsets = _offsets(ground.width)
        self.goals = goals
        self.starts = starts
        self.limit = limit
        self.first = vec[i32]([_NONE] * _RING)  # Each bucket is a chain: its first tile, then `behind` each.
        self.behind = vec[i32]([0] * len(ground.costs))
        self.next_goal: i64 = 0
        self.waiting: i64 = 0
        self.level: i64 = -UNREACHED - 2  # Every value up to this is final.

    def advance(self, values: vec[i32], wanted: i64) -> bool:
        """Empty buckets until the value of the tile `wanted` is final. Return whether the flood is over."""
        # Widths are changed with `int`, which is free when compiled. `i64(...)` is slow when interpreted.
        costs, steps, offsets = self.ground.costs, self.ground.steps, self.offsets.by_steps
        goals, starts, first, behind = self.goals, self.starts, self.first, self.behind
        next_goal, waiting, level, limit = self.next_goal, self.waiting, self.level, self.limit
        while waiting or next_goal < len(goals):
            if wanted != _NONE and int(values[wanted]) <= level:
                self.next_goal, self.waiting, self.level = next_goal, waiting, level
                return False
            level = level + 1 if waiting else int(starts[next_goal])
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
                for offset in offsets[steps[tile]]:
                    neighbour: i64 = tile + offset
                    if values[neighbour] == UNREACHED:
                        value: i64 = level + costs[neighbour]
                        values[neighbour] = int(value)
                        behind[neighbour] = first[value & (_RING - 1)]
                        first[value & (_RING - 1)] = int(neighbour)
                        waiting += 1

        if not waiting:
            return True
        # Values were written ahead, as tiles joined a bucket. Take back those past the limit.
        for head in first:
            tile = int(head)
            while tile != _NONE:
                if int(values[tile]) > limit:
                    values[tile] = UNREACHED
                tile = int(behind[tile])
        return True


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
