"""A tile of its own for each thing in a cave."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, u8

from game.core.geometry import Pos
from game.core.terrain import GATE, WALL, Tiles
from game.mapgen.cave.basics.pieces import CELL
from game.mapgen.cave.basics.stream import NONE
from game.mapgen.cave.cave import Cave, Occupant
from game.mapgen.cave.tiling.tiles import seam_tiles

# What a tile is to one who looks for a seat, from the worst to the best.
_ROCK: Final = 0
_TAKEN: Final = 1
_FREE: Final = 2
_BY_TERRAIN: Final = bytes(
    [_ROCK if code == WALL else _TAKEN if code == GATE else _FREE for code in range(256)]
)


@final
class Seats:
    def __init__(self, cave: Cave, tiles: Tiles) -> None:
        flat: bytes = tiles.tobytes()
        self._cave = cave
        self._tiles = tiles
        self._width: i64 = tiles.shape[1]
        self._states = vec[u8](flat.translate(_BY_TERRAIN))

    def take(self, at: Pos) -> None:
        self._states[at[1] * self._width + at[0]] = _TAKEN

    def seat(self, occupant: Occupant) -> Pos:
        """Take the free tile nearest to an occupant: in its own piece if any is left there."""
        piece, width = occupant.piece, self._width
        per_cell: i64 = self._cave.floor.plan.tiles_per_cell
        if occupant.mouth == NONE:
            x, y = int(occupant.x * float(per_cell) / CELL), int(occupant.z * float(per_cell) / CELL)
        else:
            x, y = seam_of(self._cave, occupant, self._tiles)[0]
        left, top = piece.x * per_cell, piece.z * per_cell
        right, bottom = left + piece.shape.width * per_cell, top + piece.shape.height * per_cell
        inside = left <= x < right and top <= y < bottom
        at = x, y
        if not ((inside or occupant.mouth != NONE) and self._states[y * width + x] == _FREE):
            whole = 0, 0, width, len(self._states) // width
            at = (
                self._nearest(at, (left, top, right, bottom), _FREE)
                or self._nearest(at, whole, _FREE)
                or self._nearest(at, whole, _TAKEN)  # On a full map, they share.
                or at
            )
        self.take(at)
        return at

    def _nearest(self, to: Pos, edges: tuple[i64, i64, i64, i64], state: u8) -> Pos | None:
        """Of several that are as near, return the first in reading order."""
        left, top, right, bottom = edges
        best: Pos | None = None
        least: i64 = 0
        for y in range(top, bottom):
            for x in range(left, right):
                if self._states[y * self._width + x] == state:
                    distance = (x - to[0]) * (x - to[0]) + (y - to[1]) * (y - to[1])
                    if best is None or distance < least:
                        best, least = (x, y), distance
        return best


def seam_of(cave: Cave, occupant: Occupant, tiles: Tiles) -> list[Pos]:
    """Return the tiles of the seam that an occupant stands on, middle first."""
    mouth = cave.mouths[occupant.mouth]
    return seam_tiles(mouth, cave.across(mouth), tiles, cave.floor.plan.tiles_per_cell)
