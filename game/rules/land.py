"""A floor's terrain at one moment, and the boards flooded over it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cache
from typing import Final, TypeAlias

import numpy as np

from game.boards.flee import flee_board
from game.boards.flood import UNREACHED, Board, flood
from game.boards.ground import MAX_COST, Ground, ground_of
from game.content.catalog import Catalog
from game.content.kinds import Terrain
from game.core.geometry import Pos
from game.core.terrain import GRASS, Mask, Tiles

Goals: TypeAlias = tuple[tuple[Pos, int], ...]

UNKNOWN: Final = 255  # The tile, in the player's memory, of what has not been seen.
BODY_COST: Final = 12  # A crowd will go this far out of its way round one who is standing firm.
SIGHT: Final = 20
_KEPT_TILES: Final = 4_000_000  # Boards are kept up to 16 MB, and never fewer than 16 of them.


class Land:
    """Terrain never changes in place. A change makes a new Land, so no board outlives its ground."""

    def __init__(self, tiles: Tiles, catalog: Catalog) -> None:
        tiles.flags.writeable = False
        self.tiles = tiles
        self.catalog = catalog
        self.height: int = tiles.shape[0]
        self.width: int = tiles.shape[1]
        self.floods = 0
        self._flat = tiles.tobytes()
        self._grounds: dict[Hashable, Ground] = {}
        self._boards: dict[Hashable, Board] = {}
        self._views: dict[Pos, Mask] = {}

    def tile(self, at: Pos) -> int:
        return self._flat[at[1] * self.width + at[0]]

    def kind(self, at: Pos) -> Terrain:
        return self.catalog.terrain[self._flat[at[1] * self.width + at[0]]]

    def inside(self, at: Pos) -> bool:
        """Is `at` within the rim, which nothing digs or enters?"""
        return 0 < at[0] < self.width - 1 and 0 < at[1] < self.height - 1

    def changed(self, changes: dict[Pos, int]) -> Land:
        tiles = self.tiles.copy()
        for (x, y), tile in changes.items():
            tiles[y, x] = tile
        return Land(tiles, self.catalog)

    def mask(self, trait: str) -> Mask:
        """Return where the terrain is "solid", is "opaque" or does "damage". The unknown is all three."""
        return _trait_table(self.catalog, trait).take(self.tiles)

    def costs(self, gait: str) -> Tiles:
        costs = _cost_table(self.catalog, gait).take(self.tiles)
        costs[0] = costs[-1] = costs[:, 0] = costs[:, -1] = 0
        return costs

    def ground(self, gait: str) -> Ground:
        if gait not in self._grounds:
            moves = self.catalog.gaits[gait].moves
            self._grounds[gait] = ground_of(self.costs(gait), self.mask("solid"), moves)
        return self._grounds[gait]

    def in_reach(self, start: Pos, end: Pos, gait: str = "hands") -> bool:
        """Can a blow pass between two tiles? It is the step rule, whatever the second tile is."""
        if abs(start[0] - end[0]) > 1 or abs(start[1] - end[1]) > 1:
            return False
        moves = self.catalog.gaits[gait].moves
        if moves not in self._grounds:
            self._grounds[moves] = ground_of(np.ones_like(self.tiles), self.mask("solid"), moves)
        return self._grounds[moves].allows(start, end)

    def board(self, gait: str, goals: Goals, limit: int | None = None, bodies: tuple[Pos, ...] = ()) -> Board:
        def make() -> Board:
            return flood(self.burdened(gait, bodies), dict(goals), limit)

        return self.kept((gait, goals, limit, bodies), make)

    def flee_board(self, gait: str, threats: Goals) -> Board:
        # Running past a threat is dear, so that the way round is taken where there is one.
        bodies = tuple(at for at, _ in threats)
        return self.kept(("flee", gait, threats), lambda: flee_board(self.board(gait, threats, None, bodies)))

    def burdened(self, gait: str, bodies: tuple[Pos, ...], extra: Tiles | None = None) -> Ground:
        """Return a gait's ground with the cost of some bodies, and of anything else, added."""
        if not bodies and extra is None:
            return self.ground(gait)
        costs = self.costs(gait)
        if extra is not None:
            costs += extra
        for x, y in bodies:
            costs[y, x] = min(MAX_COST, int(costs[y, x]) + BODY_COST)
        return self.ground(gait).recosted(costs)

    def kept(self, key: Hashable, make: Callable[[], Board]) -> Board:
        """Return the board known as `key`, flooding it only if nobody has read it lately."""
        board = self._boards.pop(key, None)
        if board is None:
            board = make()
            self.floods += 1
            if len(self._boards) >= max(16, min(128, _KEPT_TILES // self.tiles.size)):
                del self._boards[next(iter(self._boards))]
        self._boards[key] = board
        return board

    def around(self, at: Pos, radius: int) -> list[Pos]:
        """Return the tiles that a cloud from `at` fills, nearest first."""
        values = self.board("air", ((at, 0),), radius).values
        round_enough = radius * (radius + 1)
        tiles = [((x - at[0]) ** 2 + (y - at[1]) ** 2, (x, y)) for x, y in positions(values != UNREACHED)]
        return [tile for distance, tile in sorted(tiles) if distance <= round_enough]

    def sightlines(self, at: Pos) -> Mask:
        """Return the tiles with a clear line to `at`. It is symmetric, so one view serves all who look."""
        if at not in self._views:
            from tcod.constants import FOV_SYMMETRIC_SHADOWCAST
            from tcod.map import compute_fov

            if len(self._views) > 16:
                self._views.clear()
            left, top = max(0, at[0] - SIGHT), max(0, at[1] - SIGHT)
            near = np.s_[top : at[1] + SIGHT + 1, left : at[0] + SIGHT + 1]
            clear = ~_trait_table(self.catalog, "opaque").take(self.tiles[near])
            x, y = at[0] - left, at[1] - top
            close = np.s_[max(0, y - 1) : y + 2, max(0, x - 1) : x + 2]
            clear[close] |= self.tiles[near][close] == GRASS  # One can part the nearest blades.
            view = np.zeros(self.tiles.shape, dtype=np.bool_)
            view[near] = compute_fov(clear, (y, x), algorithm=FOV_SYMMETRIC_SHADOWCAST)
            self._views[at] = view
        return self._views[at]


def positions(mask: Mask) -> list[Pos]:
    """Return where `mask` is true, in reading order."""
    ys, xs = np.divmod(mask.ravel().nonzero()[0], mask.shape[1])
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def line(start: Pos, end: Pos) -> list[Pos]:
    """Return the tiles that a missile crosses, without its first."""
    from tcod.los import bresenham

    return [(x, y) for x, y in bresenham(start, end).tolist()[1:]]


@cache
def _trait_table(catalog: Catalog, trait: str) -> Mask:
    table = np.ones(UNKNOWN + 1, dtype=np.bool_)
    table[: len(catalog.terrain)] = [getattr(kind, trait) for kind in catalog.terrain]
    return table


@cache
def _cost_table(catalog: Catalog, name: str) -> Tiles:
    gait = catalog.gaits[name]
    table = np.zeros(UNKNOWN + 1, dtype=np.uint8)
    for tile, kind in enumerate(catalog.terrain):
        if kind.id in gait.only or not gait.only:
            table[tile] = 1 if kind.id in gait.ignores else gait.costs.get(kind.id, kind.cost)
    return table
