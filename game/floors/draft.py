"""A floor under construction."""

from typing import Final, final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i64, u8

from game.boards.flood import Board, flood
from game.boards.ground import Ground
from game.core import terrain as tile
from game.core.geometry import Pos
from game.core.rng import Rng
from game.core.step import flat_steps
from game.core.terrain import Mask
from game.floors.area import Area, area_of, nowhere

_IS_WALL: Final = bytes([code == tile.WALL for code in range(256)])
_IS_OPEN: Final = bytes([code != tile.WALL for code in range(256)])
_IS_FLOOR: Final = bytes([code == tile.FLOOR for code in range(256)])
_IS_BARE: Final = bytes([code in (tile.FLOOR, tile.ROAD) for code in range(256)])


@final
class Draft:
    """Its rim is wall, and stays so."""

    def __init__(self, rng: Rng, flat: bytes, width: int, start: Pos, goal: Pos, shift: Pos = (0, 0)) -> None:
        self.rng = rng
        self.width: i64 = width
        self.height: i64 = len(flat) // width
        self.start = start
        self.goal = goal
        self.shift = shift  # From a place on the layout to the same place here.
        self.reserved = nowhere(width, self.height)  # Where a set piece stands, and nothing may be laid.
        self.placed: list[tuple[str, list[Pos], bool]] = []  # A name, where, and if asleep.
        self.dwellers: list[tuple[str, Pos]] = []  # A breed, and the nook that is its lair.
        self._tiles = vec[u8](flat)
        self._lit = vec[u8]([0] * len(flat))
        # These are kept until a tile changes.
        self._flat = flat  # Empty once it is stale.
        self._bare: Area | None = None
        # Most steps of the work move no wall, and so share these.
        self._open: Area | None = None
        self._from_start: Board | None = None
        self._ground = Ground(width, self.height, b"", b"")
        # The rows in which walls have moved since the ground was made.
        self._first_moved: i64 = 0
        self._last_moved: i64 = self.height - 1

    def place(self, at: Pos) -> i64:
        return at[1] * self.width + at[0]

    def tile_at(self, place: i64) -> int:
        return int(self._tiles[place])

    def lay(self, at: Pos, new: int) -> None:
        place = self.place(at)
        if (self.tile_at(place) == tile.WALL) != (new == tile.WALL):
            row: i64 = at[1]
            self._open = self._from_start = None
            self._first_moved, self._last_moved = min(self._first_moved, row), max(self._last_moved, row)
        self._tiles[place] = new
        self._flat, self._bare = b"", None

    def light(self, left: i64, top: i64, width: i64, height: i64) -> None:
        for y in range(top, min(top + height, self.height)):
            for x in range(left, min(left + width, self.width)):
                self._lit[y * self.width + x] = 1

    def reserve(self, left: int, top: int, width: int, height: int) -> None:
        self.reserved |= self.reserved.rectangle(left, top, left + width - 1, top + height - 1)

    def flat(self) -> bytes:
        """Return the terrain as a byte a tile, row by row."""
        if not self._flat:
            self._flat = bytes(self._tiles)
        return self._flat

    def lit(self) -> Mask:
        return np.ndarray((self.height, self.width), np.bool_, bytearray(bytes(self._lit)))

    def where(self, table: bytes) -> Area:
        """Return the tiles whose entry in a table of the terrains is not 0."""
        return area_of(self.flat().translate(table), self.width)

    def open(self) -> Area:
        """Return all that is not wall."""
        if self._open is None:
            self._open = area_of(self.flat(), self.width)
        return self._open

    def rock(self) -> Area:
        """Return the walls, with those of the rim."""
        return self.where(_IS_WALL)

    def floor(self) -> Area:
        """Return the floor of the rooms, as against the roads between them."""
        return self.where(_IS_FLOOR)

    def plain(self) -> Area:
        """Return the bare ground that anything may be put on."""
        if self._bare is None:
            self._bare = self.where(_IS_BARE)
        return (self._bare - self.reserved).without(self.place(self.start)).without(self.place(self.goal))

    def ground(self) -> Ground:
        """Return the ground between the walls. Only the rows where walls have moved are worked out anew."""
        if self._first_moved <= self._last_moved:
            width, old = self.width, self._ground
            begin, end = max(0, self._first_moved - 1) * width, (self._last_moved + 2) * width
            margin = min(begin, width)  # A step depends on the rows above and below it.
            band = self.flat()[begin - margin : end + width]
            costs = band.translate(_IS_OPEN)
            steps = flat_steps(costs, band.translate(_IS_WALL), width)
            self._ground = Ground(
                width,
                self.height,
                old.costs[:begin] + costs[margin : margin + end - begin] + old.costs[end:],
                old.steps[:begin] + steps[margin : margin + end - begin] + old.steps[end:],
            )
            self._first_moved, self._last_moved = self.height, -1
        return self._ground

    def from_start(self) -> Board:
        """Return the steps from the start to each tile."""
        if self._from_start is None:
            self._from_start = flood(self.ground(), {self.start: 0})
        return self._from_start

    def pick(self, area: Area) -> Pos | None:
        return area.nth(self.rng.below(area.count())) if area else None
