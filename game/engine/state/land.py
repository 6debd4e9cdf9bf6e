"""A floor's terrain at one moment, and the boards flooded over it."""

from collections.abc import Callable, Hashable
from typing import Final, TypeAlias, final

import numpy as np

from game.boards.flood import UNREACHED, Board, flood, lazy_flood
from game.boards.ground import Ground
from game.core.geometry import Pos, reach
from game.core.step import flat_steps
from game.core.terrain import Mask, Tiles
from game.engine.state.catalog import Catalog, Terrain
from game.engine.state.costs import (
    AIR,
    HANDS,
    cost_bytes,
    disguises,
    flag_bytes,
    flag_table,
    plain_gait,
    terrain_table,
    ticking_tiles,
)
from game.engine.state.fov import Field, field_of_view
from game.engine.state.mechanic import Tolls
from game.engine.state.sheets import FOLLOWED

Goals: TypeAlias = tuple[tuple[Pos, int], ...]

_AT_MOST_ONE: Final = bytes([0] + [1] * 255)
_STROLL: Final = 9  # Steps.
_KEPT_VIEWS: Final = 64
_KEPT_TILES: Final = 2_000_000  # Boards are kept up to 16 MB, and never fewer than 16 of them.


@final
class Land:
    """Terrain never changes in place. A change makes a new Land, so no board outlives its ground."""

    def __init__(self, flat: bytes, width: int, catalog: Catalog) -> None:
        self.flat = flat  # A byte a tile, row by row.
        self.width = width
        self.height = len(flat) // width
        self.catalog = catalog
        self.floods = 0
        self._terrain = terrain_table(catalog)
        self._tiles: Tiles | None = None
        self._apparent: bytes | None = None
        self._grounds: dict[str, Ground] = {}
        # Shared by all the lands that a floor and its forks change into. For each gait, the latest legal
        # steps that any of them worked out, after the two maps of what is enterable and what is solid.
        self._family: dict[str, tuple[bytes, bytes, bytes]] = {}
        self._reaches: dict[int, Ground] = {}
        self._boards: dict[Hashable, Board] = {}
        self._steps: Board | None = None
        self._steps_from: Pos = (0, 0)
        self._burdened: dict[str, tuple[Tolls, Ground]] = {}  # The latest for each gait.
        self._views: dict[Pos, Field] = {}
        self._outskirts: dict[Pos, list[Pos]] = {}
        self._approaches: dict[int, list[Goals]] = {}
        self._machines: list[tuple[Terrain, list[Pos]]] | None = None

    @property
    def tiles(self) -> Tiles:
        """The terrain as a read-only array, indexed [y, x]."""
        if self._tiles is None:
            self._tiles = np.frombuffer(self.flat, dtype=np.uint8).reshape(self.height, self.width)
        return self._tiles

    def apparent(self) -> bytes:
        """Return `flat` as the hero sees it, where a false wall is a wall."""
        if self._apparent is None:
            self._apparent = self.flat.translate(disguises(self.catalog))
        return self._apparent

    def tile(self, at: Pos) -> int:
        return self.flat[at[1] * self.width + at[0]]

    def kind(self, at: Pos) -> Terrain:
        return self._terrain[self.flat[at[1] * self.width + at[0]]]

    def seems(self, at: Pos) -> Terrain:
        return self._terrain[disguises(self.catalog)[self.tile(at)]]

    def is_buried(self, at: Pos) -> bool:
        """Are the four tiles beside one that is `inside` all solid?"""
        solid, flat, width = flag_bytes(self.catalog, "solid"), self.flat, self.width
        n = at[1] * width + at[0]
        return bool(solid[flat[n - 1]] & solid[flat[n + 1]] & solid[flat[n - width]] & solid[flat[n + width]])

    def inside(self, at: Pos) -> bool:
        """Is `at` within the rim, which nothing digs or enters?"""
        return 0 < at[0] < self.width - 1 and 0 < at[1] < self.height - 1

    def bare(self) -> "Land":
        """Return the same terrain with no boards or views cached."""
        return Land(self.flat, self.width, self.catalog)

    def changed(self, changes: dict[Pos, int]) -> "Land":
        """Return the Land after some changes. It takes over what they cannot have altered."""
        flat = bytearray(self.flat)
        pairs: list[tuple[int, int]] = []
        for (x, y), tile in changes.items():
            pairs.append((self.tile((x, y)), tile))
            flat[y * self.width + x] = tile
        catalog = self.catalog
        land = Land(bytes(flat), self.width, catalog)
        if _alike(flag_bytes(catalog, "opaque"), pairs) and _alike(flag_bytes(catalog, "hides"), pairs):
            land._views = self._views
        if _alike(flag_bytes(catalog, "solid"), pairs):
            land._reaches = self._reaches
        land._family = self._family
        return land

    def mask(self, flag: str) -> Mask:
        """Return where the terrain has a flag, such as "solid" or "dangerous". The unknown has them all."""
        return flag_table(self.catalog, flag).take(self.tiles)

    def costs(self, gait: str) -> Tiles:
        costs = np.frombuffer(self._cost_of_each(gait), dtype=np.uint8)
        return costs.reshape(self.height, self.width)

    def _cost_of_each(self, gait: str) -> bytearray:
        costs, width = bytearray(self.flat.translate(cost_bytes(self.catalog, gait))), self.width
        costs[:width] = costs[-width:] = bytes(width)
        costs[::width] = costs[width - 1 :: width] = bytes(self.height)
        return costs

    def ground(self, gait: str) -> Ground:
        ground = self._grounds.get(gait)
        if ground is None:
            moves: int = self.catalog.gaits[plain_gait(gait)].moves
            ground = self._grounds[gait] = self._ground_of(gait, bytes(self._cost_of_each(gait)), moves)
        return ground

    def _ground_of(self, name: str, costs: bytes, moves: int) -> Ground:
        """Only the rows near a change are worked out again, so that a door costs no more on a huge map."""
        width, enter = self.width, costs.translate(_AT_MOST_ONE)
        solid = self.flat.translate(flag_bytes(self.catalog, "solid"))
        old_enter, old_solid, steps = self._family.get(name, (b"", b"", b""))
        if enter != old_enter or solid != old_solid:
            start, end = 0, len(solid)
            while steps and _same(enter, old_enter, solid, old_solid, start, start + 2 * width):
                start += width
            while steps and _same(enter, old_enter, solid, old_solid, max(0, end - 2 * width), end):
                end -= width
            first, last = max(0, start - width), end + width
            band = flat_steps(enter[first:last], solid[first:last], width, moves)
            steps = steps[:start] + band[start - first : end - first] + steps[end:]
            self._family[name] = enter, solid, steps
        return Ground(width, self.height, costs, steps)

    def in_reach(self, start: Pos, end: Pos, gait: str = HANDS) -> bool:
        """Can a blow pass between two tiles? It is the step rule, whatever the second tile is."""
        if reach(start, end) > 1:
            return False
        moves: int = self.catalog.gaits[gait].moves
        if moves not in self._reaches:
            self._reaches[moves] = self._ground_of(str(moves), b"\1" * len(self.flat), moves)
        return self._reaches[moves].allows(start, end)

    def board(self, gait: str, goals: Goals, limit: int | None = None, tolls: Tolls = ()) -> Board:
        key = gait, goals, limit, tolls
        board = self._boards.get(key)
        if board is None:
            board = self._keep(key, lazy_flood(self.burdened(gait, tolls), dict(goals), limit))
        return board

    def steps_from(self, at: Pos) -> Board:
        """Return the steps from `at` by which monsters and the hero sense each other, up to a limit."""
        if self._steps is None or self._steps_from != at:  # A turn asks many times, about one tile.
            self._steps, self._steps_from = self.board(AIR, ((at, 0),), FOLLOWED), at
        return self._steps

    def kept(self, key: Hashable, make: Callable[[], Board]) -> Board:
        """Return the board cached under `key`, or make it. Only the latest few are kept."""
        board = self._boards.get(key)
        return self._keep(key, make()) if board is None else board

    def _keep(self, key: Hashable, board: Board) -> Board:
        self.floods += 1
        if len(self._boards) >= max(16, min(128, _KEPT_TILES // len(self.flat))):
            del self._boards[next(iter(self._boards))]
        self._boards[key] = board
        return board

    def burdened(self, gait: str, tolls: Tolls) -> Ground:
        """Return a gait's ground with some tolls added."""
        ground = self.ground(gait)
        if not tolls:
            return ground
        latest = self._burdened.get(gait)
        if latest is not None and latest[0] == tolls:  # Or each small board would hold a copy of the map.
            return latest[1]
        ground = ground.with_tolls(tolls)
        self._burdened[gait] = tolls, ground
        return ground

    def around(self, at: Pos, radius: int) -> list[Pos]:
        """Return the tiles that a cloud from `at` fills, nearest first."""
        if not radius:
            return [at]
        board, round_enough = self.board(AIR, ((at, 0),), radius), radius * (radius + 1)
        tiles: list[tuple[int, Pos]] = []
        for y in range(max(0, at[1] - radius), min(self.height, at[1] + radius + 1)):
            for x in range(max(0, at[0] - radius), min(self.width, at[0] + radius + 1)):
                distance = (x - at[0]) * (x - at[0]) + (y - at[1]) * (y - at[1])
                if distance <= round_enough and board.at((x, y)) != UNREACHED:
                    tiles.append((distance, (x, y)))
        return [tile for _, tile in sorted(tiles)]

    def sightlines(self, at: Pos) -> Field:
        """Return the tiles with a clear line to `at`. It is symmetric, so one view serves all."""
        view = self._views.get(at)
        if view is None:
            if len(self._views) >= _KEPT_VIEWS:
                del self._views[next(iter(self._views))]
            clear, hides = flag_bytes(self.catalog, "clear"), flag_bytes(self.catalog, "hides")
            view = self._views[at] = field_of_view(self.flat, self.width, clear, hides, at)
        return view

    def clear_line(self, start: Pos, end: Pos) -> bool:
        return self.sightlines(start).holds(end)

    def machines(self) -> list[tuple[Terrain, list[Pos]]]:
        """Return each terrain here that does something every turn, with its tiles."""
        if self._machines is None:
            self._machines = [
                (self._terrain[tile], self.find(tile))
                for tile in ticking_tiles(self.catalog)
                if tile in self.flat
            ]
        return self._machines

    def approaches(self, tile: int) -> list[Goals]:
        """Return the goals of a visit to each tile of a terrain, and then those of a visit to any of them."""
        found = self._approaches.get(tile)
        if found is None:
            solid: bool = self._terrain[tile].solid
            found = [self.beside(at) if solid else ((at, 0),) for at in self.find(tile)]
            found.append(tuple([goal for goals in found for goal in goals]))
            self._approaches[tile] = found
        return found

    def outskirts(self, at: Pos) -> list[Pos]:
        """Return the plain ground that is a short walk from a tile, or as near to that as there is."""
        found = self._outskirts.get(at)
        if found is None:
            # By cost, a puddle would make the walk shorter than a pack, whose tail would then never move.
            steps = flood(self.ground(HANDS).levelled(), {at: 0}, _STROLL)
            plain = [near for near in positions(steps.values <= _STROLL) if self.kind(near).cost == 1]
            farthest = max([steps.at(near) for near in plain], default=0)
            found = self._outskirts[at] = [near for near in plain if steps.at(near) == farthest]
        return found

    def beside(self, at: Pos) -> Goals:
        """Return the safe ground on and round a tile."""
        tiles = [(at[0] + dx, at[1] + dy) for dy in range(-1, 2) for dx in range(-1, 2)]
        grounds = [(near, self.kind(near)) for near in tiles if self.inside(near)]
        return tuple(
            [(near, 0) for near, kind in grounds if not (kind.solid or kind.dangerous or kind.shunned)]
        )

    def find(self, tile: int) -> list[Pos]:
        found: list[Pos] = []
        place = self.flat.find(tile)
        while place >= 0:
            found.append((place % self.width, place // self.width))
            place = self.flat.find(tile, place + 1)
        return sorted(found)


def _same(one: bytes, old_one: bytes, other: bytes, old_other: bytes, start: int, end: int) -> bool:
    return one[start:end] == old_one[start:end] and other[start:end] == old_other[start:end]


def _alike(table: bytes, pairs: list[tuple[int, int]]) -> bool:
    """Does every changed tile stay zero in the table if it was zero, and above zero if it was not?"""
    return all((table[old] == 0) == (table[new] == 0) for old, new in pairs)


def land_of(tiles: Tiles, catalog: Catalog) -> Land:
    return Land(tiles.tobytes(), tiles.shape[1], catalog)


def positions(mask: Mask) -> list[Pos]:
    """Return where `mask` is true, in reading order."""
    ys, xs = np.divmod(mask.ravel().nonzero()[0], mask.shape[1])
    return list(zip(xs.tolist(), ys.tolist(), strict=True))


def line(start: Pos, end: Pos) -> list[Pos]:
    """Return the tiles that a missile crosses, without its first."""
    across, down = end[0] - start[0], end[1] - start[1]
    steps = reach(start, end)
    return [
        (start[0] + _share(across, step, steps), start[1] + _share(down, step, steps))
        for step in range(1, steps + 1)
    ]


def _share(whole: int, step: int, steps: int) -> int:
    """Return `step / steps` of a distance. A half rounds toward the start, as in Bresenham's line."""
    size = (2 * step * abs(whole) + steps - 1) // (2 * steps)
    return size if whole > 0 else -size
