"""A floor drawn a tile at a time, and the camera that puts part of it on a console."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from game.core.geometry import Pos
from game.ui.style import Rgb
from game.ui.widgets import Box, words

_MIN_CONTRAST = 95  # In luma, between an actor and whatever it stands on.
_MARGIN = (10, 5)  # The camera jumps when its focus comes this near an edge. Creeping would repaint it all.


@dataclass(frozen=True)
class Camera:
    """Which tiles a box of the console shows."""

    box: Box
    corner: Pos  # The tile at the box's top left; negative where a small map is centred.
    zoom: int = 1  # Columns a tile. Two makes tiles square.

    def middle(self) -> Pos:
        return self.corner[0] + self.box.width // self.zoom // 2, self.corner[1] + self.box.height // 2

    def cell_of(self, at: Pos) -> Pos:
        return self.box.x + (at[0] - self.corner[0]) * self.zoom, self.box.y + at[1] - self.corner[1]

    def tile_at(self, cell: Pos) -> Pos | None:
        if not self.box.contains(cell):
            return None
        return self.corner[0] + (cell[0] - self.box.x) // self.zoom, self.corner[1] + cell[1] - self.box.y


def follow(camera: Camera | None, box: Box, size: Pos, focus: Pos, zoom: int | None = None) -> Camera:
    """Return a camera on a map of `size` that shows `focus`, moving as seldom as it can."""
    zoom = zoom or (2 if box.width >= min(2 * size[0], 110) else 1)
    steady = camera if camera and (camera.box, camera.zoom) == (box, zoom) else None
    corner = []
    for axis, span in enumerate((box.width // zoom, box.height)):
        margin = min(_MARGIN[axis], span // 3)
        first = steady.corner[axis] if steady else focus[axis] - span // 2
        if not first + margin <= focus[axis] < first + span - margin:
            first = focus[axis] - span // 2
        spare = size[axis] - span
        corner.append(max(0, min(first, spare)) if spare > 0 else spare // 2)
    return Camera(box, (corner[0], corner[1]), zoom)


class Picture:
    """The tiles that a camera shows. Positions are the map's, and those out of frame are ignored."""

    def __init__(self, camera: Camera, size: Pos) -> None:
        self.camera = camera
        self.left, self.top = max(0, camera.corner[0]), max(0, camera.corner[1])
        right = max(self.left, min(size[0], camera.corner[0] + camera.box.width // camera.zoom))
        bottom = max(self.top, min(size[1], camera.corner[1] + camera.box.height))
        self.frame = np.s_[self.top : bottom, self.left : right]  # Crops any array of the whole map.
        self.width, self.height = right - self.left, bottom - self.top
        shape = (self.height, self.width)
        self.glyphs: NDArray[np.int32] = np.full(shape, ord(" "), dtype=np.int32)
        self.fillers = self.glyphs.copy()  # The second column of each tile, when zoomed.
        self.fore: NDArray[np.uint8] = np.zeros((*shape, 4), dtype=np.uint8)
        self.back = self.fore.copy()

    def _index(self, at: Pos) -> tuple[int, int] | None:
        x, y = at[0] - self.left, at[1] - self.top
        return (y, x) if 0 <= x < self.width and 0 <= y < self.height else None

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

    def tint(self, at: Pos, back: Rgb) -> None:
        """Set a tile's background, and keep its glyph readable."""
        if index := self._index(at):
            red, green, blue, _ = self.fore[index].tolist()
            self.put(at, chr(self.glyphs[index]) + chr(self.fillers[index]), (red, green, blue), back)

    def invert(self, at: Pos) -> None:
        """Show a cursor. It is bright enough to become reverse video where there is no colour."""
        if index := self._index(at):
            self.fore[index], self.back[index] = (0, 0, 0, 255), (235, 235, 235, 255)

    def blit(self, console: Console) -> None:
        camera = self.camera
        x = camera.box.x + (self.left - camera.corner[0]) * camera.zoom
        y = camera.box.y + self.top - camera.corner[1]
        area = words(console)[y : y + self.height, x : x + self.width * camera.zoom]
        columns = [self.glyphs, self.fillers]
        if camera.zoom > 2:  # Walls and water run on through any more columns. After a number is a gap.
            runs_on = (self.fillers < ord("0")) | (self.fillers > ord("9")) & (self.fillers != ord("z"))
            columns += [np.where(runs_on, self.fillers, ord(" "))] * (camera.zoom - 2)
        for column, glyphs in enumerate(columns[: camera.zoom]):
            area[:, column :: camera.zoom, 0] = glyphs
            area[:, column :: camera.zoom, 1] = self.fore.view(np.int32)[..., 0]
            area[:, column :: camera.zoom, 2] = self.back.view(np.int32)[..., 0]


def _luma(red: int, green: int, blue: int) -> int:
    return (299 * red + 587 * green + 114 * blue) // 1000
