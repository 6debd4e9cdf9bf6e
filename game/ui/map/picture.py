"""A floor drawn a tile at a time, and the camera that puts part of it on a console."""

from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from game.core.geometry import Pos
from game.core.terrain import Mask
from game.ui.style import Rgb, blend
from game.ui.widgets import Box, words

NUMBER: Final = 1  # In place of a glyph: the tile shows its entry in `numbers`.
# Columns and rows, each near to square. Large ones have an odd width, so that a glyph can be central.
TILE_SIZES: Final = ((1, 1), (2, 1), (3, 1), (3, 2), (5, 2), (5, 3), (7, 3), (7, 4), (9, 4), (9, 5))

_MIN_CONTRAST = 95  # In luma, between an actor and whatever it stands on.
_MARGIN = (10, 5)  # The camera jumps when its focus comes this near an edge. Creeping would repaint it all.


@dataclass(frozen=True)
class Camera:
    """Which tiles a box of the console shows."""

    box: Box
    corner: Pos  # The tile at the box's top left; negative where a small map is centred.
    zoom: int = 1  # Columns a tile. Two makes tiles square.
    rows: int = 1  # Rows a tile.

    def span(self) -> Pos:
        """Return how many tiles there is room for, across and down."""
        return self.box.width // self.zoom, self.box.height // self.rows

    def middle(self) -> Pos:
        across, down = self.span()
        return self.corner[0] + across // 2, self.corner[1] + down // 2

    def cell_of(self, at: Pos) -> Pos:
        """Return the cell that holds a tile's glyph, which in a large tile is the middle one."""
        x, y = at[0] - self.corner[0], at[1] - self.corner[1]
        return (
            self.box.x + x * self.zoom + (self.zoom - 1) // 2,
            self.box.y + y * self.rows + (self.rows - 1) // 2,
        )

    def tile_at(self, cell: Pos) -> Pos | None:
        if not self.box.contains(cell):
            return None
        x, y = cell[0] - self.box.x, cell[1] - self.box.y
        return self.corner[0] + x // self.zoom, self.corner[1] + y // self.rows


def follow(
    camera: Camera | None, box: Box, size: Pos, focus: Pos, zoom: int | None = None, rows: int = 1
) -> Camera:
    """Return a camera on a map of `size` that shows `focus`, moving as seldom as it can."""
    zoom = zoom or (2 if box.width >= min(2 * size[0], 110) else 1)
    steady = camera if camera and (camera.box, camera.zoom, camera.rows) == (box, zoom, rows) else None
    corner = []
    for axis, span in enumerate((box.width // zoom, box.height // rows)):
        margin = min(_MARGIN[axis], span // 3)
        first = steady.corner[axis] if steady else focus[axis] - span // 2
        if not first + margin <= focus[axis] < first + span - margin:
            first = focus[axis] - span // 2
        spare = size[axis] - span
        corner.append(max(0, min(first, spare)) if spare > 0 else spare // 2)
    return Camera(box, (corner[0], corner[1]), zoom, rows)


def largest_tile(size: Pos, box: Box) -> Pos:
    """Return the columns and rows of the largest tile at which a whole map fits a box, or else the least."""
    fitting = [
        tile for tile in TILE_SIZES if tile[0] * size[0] <= box.width and tile[1] * size[1] <= box.height
    ]
    return fitting[-1] if fitting else TILE_SIZES[0]


class Badge(NamedTuple):
    """A body, drawn as a dark glyph on its own colour so that no ground can hide it."""

    color: Rgb
    chosen: bool = False


class Picture:
    """The tiles that a camera shows. Positions are the map's, and those out of frame are ignored."""

    def __init__(self, camera: Camera, size: Pos) -> None:
        self.camera = camera
        self.left, self.top = max(0, camera.corner[0]), max(0, camera.corner[1])
        across, down = camera.span()
        right = max(self.left, min(size[0], camera.corner[0] + across))
        bottom = max(self.top, min(size[1], camera.corner[1] + down))
        self.frame = np.s_[self.top : bottom, self.left : right]  # Crops any array of the whole map.
        self.width, self.height = right - self.left, bottom - self.top
        shape = (self.height, self.width)
        self.glyphs: NDArray[np.int32] = np.full(shape, ord(" "), dtype=np.int32)
        self.fillers = self.glyphs.copy()  # The second column of each tile, when zoomed.
        self.fore: NDArray[np.uint8] = np.zeros((*shape, 4), dtype=np.uint8)
        self.back = self.fore.copy()
        self.numbers: NDArray[np.int32] = np.zeros(shape, dtype=np.int32)  # Where the glyph is `NUMBER`.
        self.badges: dict[tuple[int, int], Badge] = {}  # By index into the arrays.

    def _index(self, at: Pos) -> tuple[int, int] | None:
        x, y = at[0] - self.left, at[1] - self.top
        return (y, x) if 0 <= x < self.width and 0 <= y < self.height else None

    def shows(self, at: Pos) -> bool:
        return self._index(at) is not None

    def write(self, cells: Mask, numbers: NDArray[np.int32]) -> None:
        """Write numbers that fit their tiles. A glyph drawn later takes the place of a whole number."""
        self.glyphs[cells], self.fillers[cells], self.numbers[cells] = NUMBER, ord(" "), numbers

    def has_number(self, at: Pos) -> bool:
        index = self._index(at)
        return index is not None and self.glyphs[index] == NUMBER

    def put(self, at: Pos, glyph: str, color: Rgb, back: Rgb | None = None) -> None:
        """Draw an actor, darkening the ground under it as far as it takes for it to be seen."""
        index = self._index(at)
        if index is None:
            return
        red, green, blue = back or self.back[index].tolist()[:3]
        light, dark = _luma(*color), _luma(red, green, blue)
        if abs(light - dark) < _MIN_CONTRAST:
            if back:
                color = (255, 255, 255)
            else:
                scale = max(0, light - _MIN_CONTRAST) / max(1, dark)
                red, green, blue = int(red * scale), int(green * scale), int(blue * scale)
        self.glyphs[index], self.fillers[index] = ord(glyph[0]), ord(glyph[1:2] or " ")
        self.fore[index], self.back[index] = (*color, 255), (red, green, blue, 255)

    def sign(self, at: Pos, glyph: str) -> None:
        """Draw a glyph beside whatever is on a tile."""
        if index := self._index(at):
            self.fillers[index] = ord(glyph)

    def mark(self, at: Pos, glyph: str, color: Rgb, share: float = 0.45) -> None:
        """Draw a glyph on the ground. Where it would hide a number, give the tile a `share` of its colour."""
        index = self._index(at)
        if index and self.has_number(at):
            red, green, blue = self.back[index].tolist()[:3]
            self.tint(at, blend((red, green, blue), color, share))
        else:
            self.put(at, glyph, color)

    def badge(self, at: Pos, glyph: str, color: Rgb, chosen: bool = False) -> None:
        """Draw a body. A second character of `glyph` is a sign beside it, such as z for sleep."""
        if index := self._index(at):
            self.glyphs[index], self.fillers[index] = ord(glyph[0]), ord(glyph[1:2] or " ")
            self.badges[index] = Badge(color, chosen)

    def tint(self, at: Pos, back: Rgb) -> None:
        """Set a tile's background, and keep its glyph readable."""
        if index := self._index(at):
            red, green, blue, _ = self.fore[index].tolist()
            self.put(at, chr(self.glyphs[index]) + chr(self.fillers[index]), (red, green, blue), back)

    def invert(self, at: Pos) -> None:
        """Show a cursor. It is bright enough to become reverse video where there is no colour."""
        if index := self._index(at):
            self.fore[index], self.back[index] = (0, 0, 0, 255), (235, 235, 235, 255)
            self.badges.pop(index, None)

    def blit(self, console: Console, halves: bool = False) -> None:
        """With `halves`, tiles that are an even number of rows high meet mid-row, so glyphs are central."""
        camera = self.camera
        x = camera.box.x + (self.left - camera.corner[0]) * camera.zoom
        y = camera.box.y + (self.top - camera.corner[1]) * camera.rows
        area = words(console)[y : y + self.height * camera.rows, x : x + self.width * camera.zoom]
        middle = (camera.rows - 1) // 2
        for row in range(camera.rows):
            glyphs = self._middle_row() if row == middle else [self._filled()] * camera.zoom
            for column in range(camera.zoom):
                cells = area[row :: camera.rows, column :: camera.zoom]
                cells[..., 0] = glyphs[column]
                cells[..., 1] = self.fore.view(np.int32)[..., 0]
                cells[..., 2] = self.back.view(np.int32)[..., 0]
        if halves and camera.rows % 2 == 0:
            seams, beneath = area[camera.rows - 1 : -1 : camera.rows], area[camera.rows :: camera.rows]
            seams[..., 0], seams[..., 1], seams[..., 2] = ord("▄"), beneath[..., 2], seams[..., 2]
        for (row, column), badge in self.badges.items():
            cells = area[row * camera.rows + middle, column * camera.zoom : (column + 1) * camera.zoom]
            _draw_badge(cells, chr(self.glyphs[row, column]), chr(self.fillers[row, column]), badge)

    def _middle_row(self) -> list[NDArray[np.int32]]:
        """Return the glyphs of each column of the tiles."""
        zoom, numbered = self.camera.zoom, self.glyphs == NUMBER
        columns = [self.glyphs, self.fillers][:zoom]
        if zoom > 2:  # The glyph is in the middle. Walls and water run on to either side.
            filled = self._filled()
            columns = [*[filled] * ((zoom - 1) // 2), self.glyphs, self.fillers, *[filled] * (zoom // 2 - 1)]
        if numbered.any():
            distinct, which = np.unique(self.numbers[numbered], return_inverse=True)
            texts = [f"{f'{number:>2}' if zoom > 1 else number:^{zoom}}" for number in distinct.tolist()]
            digits = np.array([[*map(ord, text)] for text in texts])[which]
            columns = [glyphs.copy() for glyphs in columns]
            for column, glyphs in enumerate(columns):
                glyphs[numbered] = digits[:, column]
        return columns

    def _filled(self) -> NDArray[np.int32]:
        """Return the glyph of each tile that is all one texture, and a space for the rest."""
        return np.where(self.fillers == self.glyphs, self.glyphs, ord(" "))


def _draw_badge(cells: NDArray[np.int32], glyph: str, sign: str, badge: Badge) -> None:
    """The chosen body is in brackets or, where there is no room for them, pointed at."""
    if len(cells) < 3:
        text = (glyph + ("<" if badge.chosen and sign == " " else sign))[: len(cells)]
    else:
        text = f"[{glyph}{sign.strip() or ']'}" if badge.chosen else f" {glyph}{sign}"
    inks = [(0, 0, 0), (255, 255, 255) if badge.chosen and len(cells) == 1 else badge.color]
    first = (len(cells) - len(text)) // 2
    cells[first : first + len(text), 0] = [*map(ord, text)]
    cells[first : first + len(text), 1:] = np.array([(*ink, 255) for ink in inks], np.uint8).view(np.int32)[
        :, 0
    ]


def _luma(red: int, green: int, blue: int) -> int:
    return (299 * red + 587 * green + 114 * blue) // 1000
