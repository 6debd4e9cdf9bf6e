"""A floor under construction."""

from typing import Final, final

import numpy as np

from game.boards.flood import Board, flood
from game.boards.ground import Ground
from game.core import terrain as tile
from game.core.geometry import Pos
from game.core.rng import Rng
from game.core.step import flat_steps
from game.core.terrain import Mask, Tiles
from game.floors.area import Area, area_of

# Tables for `bytes.translate`.
_IS_WALL: Final = bytes([code == tile.WALL for code in range(256)])
_IS_OPEN: Final = bytes([code != tile.WALL for code in range(256)])
_IS_FLOOR: Final = bytes([code == tile.FLOOR for code in range(256)])
_IS_BARE: Final = bytes([code in (tile.FLOOR, tile.ROAD) for code in range(256)])


@final
class Draft:
    """Its rim is wall, and stays so."""

    def __init__(self, rng: Rng, tiles: Tiles, start: Pos, goal: Pos, shift: Pos = (0, 0)) -> None:
        self.rng = rng
        self.width: int = tiles.shape[1]
        self.height: int = tiles.shape[0]
        self.flat = bytearray(tiles.tobytes())  # A byte a tile, row by row.
        self.start = start
        self.goal = goal
        self.shift = shift  # From a place on the layout to the same place here.
        self.lit: Mask = np.zeros(tiles.shape, np.bool_)
        # Where a set piece stands, and nothing else may be laid.
        self.reserved = Area(0, self.width, self.height)
        self.placed: list[tuple[str, list[Pos], bool]] = []  # A name, where, and if asleep.
        self.dwellers: list[tuple[str, Pos]] = []  # A breed, and the nook that is its lair.
        # Most steps of the work move no wall, and so share these.
        self._open: Area | None = None
        self._ground: Ground | None = None
        self._from_start: Board | None = None

    def tile_at(self, at: Pos) -> int:
        return self.flat[at[1] * self.width + at[0]]

    def lay(self, at: Pos, new: int) -> None:
        if (self.tile_at(at) == tile.WALL) != (new == tile.WALL):
            self._open = self._ground = self._from_start = None
        self.flat[at[1] * self.width + at[0]] = new

    def light(self, left: int, top: int, width: int, height: int) -> None:
        self.lit[top : top + height, left : left + width] = True

    def reserve(self, left: int, top: int, width: int, height: int) -> None:
        self.reserved |= self.reserved.rectangle(left, top, left + width - 1, top + height - 1)

    def through(self, table: bytes) -> bytes:
        """Return each tile's entry in a table of the terrains."""
        return bytes(self.flat).translate(table)

    def open(self) -> Area:
        """Return all that is not wall."""
        if self._open is None:
            self._open = area_of(self.through(_IS_OPEN), self.width)
        return self._open

    def rock(self) -> Area:
        """Return the walls, with those of the rim."""
        return Area((1 << len(self.flat)) - 1, self.width, self.height) - self.open()

    def floor(self) -> Area:
        """Return the floor of the rooms, as against the roads between them."""
        return area_of(self.through(_IS_FLOOR), self.width)

    def plain(self) -> Area:
        """Return the bare ground that anything may be put on."""
        bare = area_of(self.through(_IS_BARE), self.width)
        return (bare - self.reserved).without(self.start).without(self.goal)

    def ground(self) -> Ground:
        """Return the ground between the walls."""
        if self._ground is None:
            costs = self.through(_IS_OPEN)
            steps = flat_steps(costs, self.through(_IS_WALL), self.width)
            self._ground = Ground(self.width, self.height, costs, steps)
        return self._ground

    def from_start(self) -> Board:
        """Return the steps from the start to each tile."""
        if self._from_start is None:
            self._from_start = flood(self.ground(), {self.start: 0})
        return self._from_start

    def pick(self, area: Area) -> Pos | None:
        return area.nth(self.rng.below(area.count())) if area else None
