"""Field of view, by Albert Ford's symmetric shadowcasting. It sees just what tcod 21.2.2 does."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64, mypyc_attr

from game.core.geometry import Pos

SIGHT: Final = 20
_SIDE: Final = 2 * SIGHT + 1


@final
@mypyc_attr(acyclic=True)
class Field:
    """A set of tiles within `SIGHT` of a centre."""

    def __init__(self, centre: Pos, width: i64) -> None:
        self.places = vec[i32]()  # Where each is in a flat map of that width.
        self._width = width
        self._left: i64 = centre[0] - SIGHT
        self._top: i64 = centre[1] - SIGHT
        self._rows = vec[i64]([0] * _SIDE)  # A bit for each tile.

    def add(self, x: i64, y: i64) -> None:
        row, bit = self._rows[y - self._top], 1 << (x - self._left)
        if not row & bit:
            self._rows[y - self._top] = row | bit
            self.places = append(self.places, int(y * self._width + x))

    def holds(self, at: Pos) -> bool:
        column: i64 = at[0] - self._left
        row: i64 = at[1] - self._top
        return 0 <= column < _SIDE and 0 <= row < _SIDE and self._rows[row] >> column & 1 == 1

    def __len__(self) -> int:
        return len(self.places)


def field_of_view(flat: bytes, width: int, clear: bytes, hides: bytes, at: Pos) -> Field:
    """Return the tiles of `flat` that can be seen from `at`. The two tables are by tile."""
    eye = _Eye(flat, width, clear, hides, at)
    eye.field.add(at[0], at[1])
    eye.scan(1, 0, 1, -1, 1, 1, 1)
    eye.scan(-1, 0, 1, -1, 1, 1, 1)
    eye.scan(0, 1, 1, -1, 1, 1, 1)
    eye.scan(0, -1, 1, -1, 1, 1, 1)
    return eye.field


@final
@mypyc_attr(acyclic=True)
class _Eye:
    def __init__(self, flat: bytes, width: i64, clear: bytes, hides: bytes, at: Pos) -> None:
        self.flat = flat
        self.width = width
        self.height: i64 = len(flat) // width
        self.clear = clear
        self.hides = hides
        self.x: i64 = at[0]
        self.y: i64 = at[1]
        self.field = Field(at, width)

    def scan(self, dx: i64, dy: i64, depth: i64, low: i64, low_run: i64, high: i64, high_run: i64) -> None:
        """Light the row that lies `depth` tiles off in a direction, and then those beyond it.

        The light falls between two slopes, `low / low_run` and `high / high_run`.
        """
        middle_x, middle_y = self.x + depth * dx, self.y + depth * dy
        if depth > SIGHT or not self._on_map(middle_x, middle_y):
            return
        first, last = _rounded(depth * low, low_run, 0), _rounded(depth * high, high_run, 1)
        was_wall = False
        for column in range(first, last + 1):
            x, y = middle_x + column * dy, middle_y + column * dx
            if not self._on_map(x, y):
                continue
            tile: i64 = self.flat[y * self.width + x]
            # One can part the nearest blades of tall grass.
            wall = not self.clear[tile] and not (depth == 1 and self.hides[tile])
            # Open ground is seen only if its middle is lit, which is what makes sight mutual.
            if wall or (column * low_run >= depth * low and column * high_run <= depth * high):
                self.field.add(x, y)
            if was_wall and not wall:
                low, low_run = 2 * column - 1, 2 * depth
            elif wall and not was_wall and column != first:
                self.scan(dx, dy, depth + 1, low, low_run, 2 * column - 1, 2 * depth)
            was_wall = wall
        if not was_wall:
            self.scan(dx, dy, depth + 1, low, low_run, high, high_run)

    def _on_map(self, x: i64, y: i64) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height


def _rounded(rise: i64, run: i64, inward: i64) -> i64:
    """Round a fraction. A half goes away from zero, or toward it if `inward` is 1."""
    size = (2 * (rise if rise > 0 else -rise) + run - inward) // (2 * run)
    return size if rise > 0 else -size
