"""A floor drawn a tile at a time, and the camera that puts part of it on a console."""

from dataclasses import dataclass
from typing import Final, NamedTuple, final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32, i64
from numpy.typing import NDArray

from game.core.geometry import Pos
from game.core.terrain import Mask, Tiles
from game.ui.canvas import SPACE, WORDS, canvas_of, packed, unpacked
from game.ui.console import Console
from game.ui.style import Rgb, blend
from game.ui.widgets import Box

NUMBER: Final = 1  # In place of a glyph: the tile shows its entry in `numbers`.
# Columns and rows, each near to square. Large ones have an odd width, so that a glyph can be central.
TILE_SIZES: Final = ((1, 1), (2, 1), (3, 1), (3, 2), (5, 2), (5, 3), (7, 3), (7, 4), (9, 4), (9, 5))

_MIN_CONTRAST: Final = 95  # In luma, between an actor and whatever it stands on.
# The camera jumps when its focus comes this near an edge. Creeping would repaint it all.
_MARGIN: Final = (10, 5)

# A picture has a word for each tile in each of these layers.
GLYPHS: Final = 0
FILLERS: Final = 1  # The second column of each tile, when zoomed.
FORE: Final = 2
BACK: Final = 3
_NUMBERS: Final = 4  # Where the glyph is `NUMBER`.
_OUTSIDE: Final = -1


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


@final
class Picture:
    """The tiles that a camera shows. Positions are the map's, and those out of frame are ignored.

    Its layers can also be drawn on as arrays indexed [y, x], in which a colour is four bytes.
    """

    def __init__(self, camera: Camera, size: Pos) -> None:
        self.camera = camera
        self.left: int = max(0, camera.corner[0])
        self.top: int = max(0, camera.corner[1])
        across, down = camera.span()
        right = max(self.left, min(size[0], camera.corner[0] + across))
        bottom = max(self.top, min(size[1], camera.corner[1] + down))
        self.frame = slice(self.top, bottom), slice(self.left, right)  # Crops any array of the whole map.
        self.width: int = right - self.left
        self.height: int = bottom - self.top
        self._tiles = self.width * self.height
        spaces = bytes(memoryview(vec[i32]([SPACE]))) * (2 * self._tiles)
        self.words = memoryview(bytearray(spaces + bytes(12 * self._tiles))).cast("i")  # Layer by layer.
        self.badges: dict[tuple[int, int], Badge] = {}  # By index into the arrays.

    def _layer(self, layer: int) -> NDArray[np.int32]:
        words = np.frombuffer(self.words, np.int32)[layer * self._tiles : (layer + 1) * self._tiles]
        return words.reshape(self.height, self.width)

    def _colors(self, layer: int) -> Tiles:
        return self._layer(layer).view(np.uint8).reshape(self.height, self.width, 4)

    @property
    def glyphs(self) -> NDArray[np.int32]:
        return self._layer(GLYPHS)

    @property
    def fillers(self) -> NDArray[np.int32]:
        return self._layer(FILLERS)

    @property
    def numbers(self) -> NDArray[np.int32]:
        return self._layer(_NUMBERS)

    @property
    def fore(self) -> Tiles:
        return self._colors(FORE)

    @property
    def back(self) -> Tiles:
        return self._colors(BACK)

    def _index(self, at: Pos) -> int:
        x, y = at[0] - self.left, at[1] - self.top
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else _OUTSIDE

    def _get(self, layer: int, index: int) -> int:
        return self.words[layer * self._tiles + index]

    def _set(self, layer: int, index: int, word: int) -> None:
        self.words[layer * self._tiles + index] = word

    def _set_glyphs(self, index: int, glyph: str) -> None:
        self._set(GLYPHS, index, ord(glyph[0]))
        self._set(FILLERS, index, ord(glyph[1]) if len(glyph) > 1 else SPACE)

    def shows(self, at: Pos) -> bool:
        return self._index(at) != _OUTSIDE

    def write(self, cells: Mask, numbers: NDArray[np.int32]) -> None:
        """Write numbers that fit their tiles. A glyph drawn later takes the place of a whole number."""
        self.glyphs[cells], self.fillers[cells], self.numbers[cells] = NUMBER, SPACE, numbers

    def has_number(self, at: Pos) -> bool:
        return self.shows(at) and self._get(GLYPHS, self._index(at)) == NUMBER

    def put(self, at: Pos, glyph: str, color: Rgb, back: Rgb | None = None) -> None:
        """Draw an actor, darkening the ground under it as far as it takes for it to be seen."""
        index = self._index(at)
        if index == _OUTSIDE:
            return
        red, green, blue = unpacked(self._get(BACK, index)) if back is None else back
        light, dark = _luma(color[0], color[1], color[2]), _luma(red, green, blue)
        if abs(light - dark) < _MIN_CONTRAST:
            if back is not None:
                color = (255, 255, 255)
            else:
                scale = max(0, light - _MIN_CONTRAST) / max(1, dark)
                red, green, blue = int(red * scale), int(green * scale), int(blue * scale)
        self._set_glyphs(index, glyph)
        self._set(FORE, index, packed(color))
        self._set(BACK, index, packed((red, green, blue)))

    def sign(self, at: Pos, glyph: str) -> None:
        """Draw a glyph beside whatever is on a tile."""
        if self.shows(at):
            self._set(FILLERS, self._index(at), ord(glyph))

    def mark(self, at: Pos, glyph: str, color: Rgb, share: float = 0.45) -> None:
        """Draw a glyph on the ground. Where it would hide a number, give the tile a `share` of its colour."""
        if self.has_number(at):
            self.tint(at, blend(unpacked(self._get(BACK, self._index(at))), color, share))
        else:
            self.put(at, glyph, color)

    def badge(self, at: Pos, glyph: str, color: Rgb, chosen: bool = False) -> None:
        """Draw a body. A second character of `glyph` is a sign beside it, such as z for sleep."""
        if self.shows(at):
            self._set_glyphs(self._index(at), glyph)
            self.badges[at[1] - self.top, at[0] - self.left] = Badge(color, chosen)

    def tint(self, at: Pos, back: Rgb) -> None:
        """Set a tile's background, and keep its glyph readable."""
        if self.shows(at):
            index = self._index(at)
            glyph = chr(self._get(GLYPHS, index)) + chr(self._get(FILLERS, index))
            self.put(at, glyph, unpacked(self._get(FORE, index)), back)

    def wash(self, at: Pos, color: Rgb, share: float) -> None:
        """Mix a colour into a tile's background."""
        index = self._index(at)
        if index != _OUTSIDE:
            self._set(BACK, index, packed(blend(unpacked(self._get(BACK, index)), color, share)))

    def invert(self, at: Pos) -> None:
        """Show a cursor. It is bright enough to become reverse video where there is no colour."""
        if self.shows(at):
            self._set(FORE, self._index(at), packed((0, 0, 0)))
            self._set(BACK, self._index(at), packed((235, 235, 235)))
            self.badges.pop((at[1] - self.top, at[0] - self.left), None)

    def blit(self, console: Console, halves: bool = False) -> None:
        """With `halves`, tiles that are an even number of rows high meet mid-row, so glyphs are central."""
        camera, canvas = self.camera, canvas_of(console)
        zoom, rows, middle = camera.zoom, camera.rows, (camera.rows - 1) // 2
        left = camera.box.x + (self.left - camera.corner[0]) * zoom
        top = camera.box.y + (self.top - camera.corner[1]) * rows
        layers = vec[i32](self.words)
        for y in range(self.height):
            for row in range(rows):
                seam = halves and rows % 2 == 0 and row == rows - 1 and y < self.height - 1
                cells = self._seam(layers, y) if seam else self._row(layers, y, row == middle)
                canvas.paste(left, top + y * rows + row, memoryview(cells))
        for (y, x), badge in self.badges.items():
            index = y * self.width + x
            text = _badge_text(chr(self._get(GLYPHS, index)), chr(self._get(FILLERS, index)), badge, zoom)
            back = (255, 255, 255) if badge.chosen and zoom == 1 else badge.color
            inked = [word for letter in text for word in (ord(letter), packed((0, 0, 0)), packed(back))]
            first = left + x * zoom + (zoom - len(text)) // 2
            canvas.paste(first, top + y * rows + middle, memoryview(vec[i32](inked)))

    def _row(self, layers: vec[i32], y: i64, middle: bool) -> vec[i32]:
        """Return one row of the cells of a row of tiles. Glyphs go in the middle one."""
        zoom: i64 = self.camera.zoom
        tiles: i64 = self._tiles
        width: i64 = self.width
        centre = (zoom - 1) // 2
        cells = vec[i32]([0] * (width * zoom * WORDS))
        for x in range(width):
            index, first = y * width + x, x * zoom * WORDS
            glyph, filler = layers[index], layers[FILLERS * tiles + index]
            for cell in range(first, first + zoom * WORDS, WORDS):
                cells[cell] = glyph if glyph == filler else SPACE  # Walls and water fill the whole tile.
                cells[cell + 1], cells[cell + 2] = layers[FORE * tiles + index], layers[BACK * tiles + index]
            if middle and glyph == NUMBER:
                digits = _digits(int(layers[_NUMBERS * tiles + index]), zoom)
                for column in range(zoom):
                    cells[first + column * WORDS] = ord(digits[column])
            elif middle:
                cells[first + centre * WORDS] = glyph
                if zoom > 1:
                    cells[first + (centre + 1) * WORDS] = filler
        return cells

    def _seam(self, layers: vec[i32], y: i64) -> vec[i32]:
        """Return the cells that are half of one row of tiles and half of the next."""
        cells, beneath = self._row(layers, y, False), self._row(layers, y + 1, False)
        for cell in range(0, len(cells), WORDS):
            cells[cell], cells[cell + 1] = ord("▄"), beneath[cell + 2]
        return cells


def _digits(number: int, columns: int) -> str:
    text = str(number).rjust(min(2, columns))
    return (" " * ((columns - len(text)) // 2) + text).ljust(columns)


def _badge_text(glyph: str, sign: str, badge: Badge, columns: int) -> str:
    """The chosen body is in brackets or, where there is no room for them, pointed at."""
    if columns < 3:
        return (glyph + ("<" if badge.chosen and sign == " " else sign))[:columns]
    return f"[{glyph}{sign.strip() or ']'}" if badge.chosen else f" {glyph}{sign}"


def _luma(red: int, green: int, blue: int) -> int:
    return (299 * red + 587 * green + 114 * blue) // 1000
