"""Drawing one step of a generator: as glyphs where there is room, and as half-cell pixels where not."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.core import terrain as tile
from game.core.geometry import Pos, moved
from game.core.terrain import Tiles
from game.engine.state.catalog import Catalog
from game.ui.console import Console
from game.ui.map.picture import Camera, Picture, follow, largest_tile
from game.ui.style import Style, blend
from game.ui.watch.generators.recording import ROLES, BuildStep, Recording
from game.ui.widgets import Box

ROLE_COLORS = {"guide": "blue", "new": "green", "target": "pink", "focus": "yellow"}
WHOLE, PIXELS, GLYPHS = range(3)  # How near to look at a map that does not fit.

_TINT = 255  # A tile's paint is its terrain, or this plus its tint, or `_GUIDE` plus the role of its mark.
_GUIDE = _TINT + 9
_NEW = _GUIDE + 1
_RULINGS = [ord(glyph) for glyph in "\0|-+"]  # Marks that are lines, and no use as letters among pixels.
_ENDS = [ord("S"), ord("G")]


def shrinkage(size: Pos, box: Box, square: bool = False) -> int:
    """Return how many tiles a pixel must span for a map to fit, or 0 if it fits as glyphs.

    With `square`, glyphs need two columns each, since one would stretch the map to twice its height.
    """
    if size[0] * (1 + square) <= box.width and size[1] <= box.height:
        return 0
    return max(-(-size[0] // max(1, box.width)), -(-size[1] // max(1, 2 * box.height)))


class Blueprint:
    """A recording in a box of the screen. A maze is drawn by its walls, and other maps by their ground."""

    def __init__(
        self, recording: Recording, maze: bool, style: Style, catalog: Catalog, tints: tuple[str, ...]
    ) -> None:
        self.recording, self.maze, self.style, self.catalog = recording, maze, style, catalog
        self.panned: Pos | None = None
        self._inks = _inks(style, catalog, maze, tints)
        self._camera: Camera | None = None

    def pan(self, by: Pos) -> None:
        if self._camera:
            self.panned = moved(self._camera.middle(), by)

    def draw(self, console: Console, box: Box, index: int, nearness: int, scale: int) -> None:
        """`scale` is at least the map's `shrinkage`."""
        step, size = self.recording.step(index), self.recording.size
        if nearness == GLYPHS or not scale:
            camera = self._aim(box, step, *max(largest_tile(size, box), (1 + (nearness == GLYPHS), 1)))
            self.picture(camera, index).blit(console, halves=self._shades())
        elif nearness == PIXELS:
            frame = Picture(self._aim(box._replace(height=2 * box.height), step, 1, 1), size).frame
            self._draw_pixels(console, box, [layer[frame] for layer in self._lay_out(step)], 1)
        else:
            self._camera = None
            self._draw_pixels(console, box, self._lay_out(step), scale)

    def _aim(self, box: Box, step: BuildStep, zoom: int, rows: int) -> Camera:
        """Follow whatever the step points out most."""
        (left, top), size, roles = self.recording.corner, self.recording.size, step.marks[:, 2]
        focus = self._camera.middle() if self._camera else (size[0] // 2, size[1] // 2)
        if roles.any():
            x, y = step.marks[roles >= min(roles.max(), ROLES.index("target")), :2].mean(axis=0).tolist()
            focus = int(x) - left, int(y) - top
        steady = None if self.panned else self._camera
        self._camera = follow(steady, box, size, self.panned or focus, zoom, rows)
        return self._camera

    def _lay_out(self, step: BuildStep) -> list[NDArray[np.int32]]:
        """Return terrain, paint and the glyphs of marks, over the recording's whole box."""
        (left, top), (width, height), tints = self.recording.corner, self.recording.size, self.recording.tints
        tiles = self.recording.tiles_at(step).astype(np.int32)
        paint, letters = tiles.copy(), np.zeros_like(tiles)
        marked = (
            np.clip(step.marks[:, 1] - top, 0, height - 1),
            np.clip(step.marks[:, 0] - left, 0, width - 1),
        )
        paint[marked], letters[marked] = _GUIDE + step.marks[:, 2], step.marks[:, 3]
        if tints is not None:
            tinted = (tints > 0) & ((tiles == tile.WALL) == self.maze) & (letters == 0) & (paint <= _NEW)
            paint[tinted] = _TINT + tints[tinted].astype(np.int32)
        return [tiles, paint, letters]

    def picture(self, camera: Camera, index: int) -> Picture:
        style, picture = self.style, Picture(camera, self.recording.size)
        tiles, paint, letters = (layer[picture.frame] for layer in self._lay_out(self.recording.step(index)))
        glyphs = [kind.ascii if style.ascii else kind.glyph for kind in self.catalog.terrain]
        glyphs[tile.WALL] = style.glyph("█", "#") if self.maze and not self._shades() else " "
        if self.maze:
            glyphs[tile.FLOOR] = glyphs[tile.ROAD] = " "
        marked = (paint >= _NEW) | ((paint > _TINT) & (paint < _GUIDE) & (not self.maze))
        shaded = marked & (style.colors == "none")
        ground = np.where(shaded, ord(style.glyph("▒", "%")), np.array([*map(ord, glyphs)]).take(tiles))
        picture.glyphs[:] = np.where(letters, letters, ground)
        wide = (letters == ord("-")) | ((letters == 0) & ((tiles == tile.WALL) | shaded))
        picture.fillers[:] = np.where(wide, picture.glyphs, ord(" "))
        dark = np.array((*style["panel"], 255))
        picture.fore[:] = self._inks.take(paint, axis=0)
        wash = self._inks.take(np.where(paint == _GUIDE, tiles, paint), axis=0)
        strength = (
            np.select([marked | self.maze, tiles < tile.OPEN_DOOR], [0.85, 0.65], 0.3)[..., None]
            if self._shades()
            else 0.35
        )
        picture.back[:] = (dark + (wash - dark) * strength).astype(np.uint8)
        for y, x in np.argwhere(~np.isin(letters, _RULINGS)).tolist():
            at, color = (x + picture.left, y + picture.top), style[ROLE_COLORS[ROLES[paint[y, x] - _GUIDE]]]
            if paint[y, x] == _GUIDE:
                picture.put(at, chr(letters[y, x]), color)
            else:
                picture.back[y, x] = self._inks[tiles[y, x]] // 2
                picture.back[y, x, 3] = 255
                picture.badge(at, chr(letters[y, x]), color)
        return picture

    def _draw_pixels(self, console: Console, box: Box, layers: list[NDArray[np.int32]], scale: int) -> None:
        style, (tiles, paint, letters) = self.style, layers
        lettered = ~np.isin(letters, _RULINGS) & ((paint >= _NEW) | (scale == 1) | np.isin(letters, _ENDS))
        # Guides recede: where they can be neither letters nor a dim shade, they are left out.
        faint = np.isin(letters, _RULINGS) & (scale == 1) & (self._shades() or not self.maze)
        shown = np.where((paint == _GUIDE) & ~faint, tiles, paint)
        drawn = (shown == tile.WALL) | (shown > _TINT) if self.maze else shown != tile.WALL
        pixels = _blocks(shown, scale).max(axis=(1, 3))
        lit = (_blocks(drawn.astype(np.int32), scale).mean(axis=(1, 3)) > 0.4) | (pixels >= _NEW)
        colors = self._inks.take(pixels, axis=0)
        height, width = pixels.shape[0] // 2, pixels.shape[1]
        left, top = box.x + (box.width - width) // 2, box.y + (box.height - height) // 2
        cells, upper, lower = console.rgba[top : top + height, left : left + width], lit[0::2], lit[1::2]
        cells["ch"] = np.array([*map(ord, style.glyph(" ▀▄█", " '.:"))]).take(upper + 2 * lower)
        topmost = upper & (~lower | (pixels[0::2] >= pixels[1::2]))
        cells["fg"], cells["bg"] = (
            np.where(topmost[..., None], colors[0::2], colors[1::2]),
            (*style["panel"], 255),
        )
        if self._shades():
            both = upper & lower & (pixels[0::2] != pixels[1::2])
            cells["ch"][both] = ord("▀")
            cells["fg"][both], cells["bg"][both] = colors[0::2][both], colors[1::2][both]
        for y, x in sorted(np.argwhere(lettered).tolist(), key=lambda at: paint[at[0], at[1]]):
            color = style[ROLE_COLORS[ROLES[paint[y, x] - _GUIDE]]]
            fore, back = (color, style["panel"]) if paint[y, x] == _GUIDE else ((0, 0, 0), color)
            console.print(left + x // scale, top + y // (2 * scale), chr(letters[y, x]), fg=fore, bg=back)

    def _shades(self) -> bool:
        return not self.style.ascii and self.style.shades


def _blocks(layer: NDArray[np.int32], scale: int) -> NDArray[np.int32]:
    """Return a layer as [y, row, x, column] in squares of `scale`, with an even number of them down."""
    padded = np.pad(layer, ((0, -layer.shape[0] % (2 * scale)), (0, -layer.shape[1] % scale)))
    return padded.reshape(padded.shape[0] // scale, scale, -1, scale)


@lru_cache(maxsize=4)
def _inks(style: Style, catalog: Catalog, maze: bool, tints: tuple[str, ...]) -> Tiles:
    """Return a colour for each paint. Grass and water are muted, so that only marks are bright."""
    inks = [style["panel"]] * _GUIDE + [style[ROLE_COLORS[role]] for role in ROLES]
    inks[: len(catalog.terrain)] = [style[kind.color] for kind in catalog.terrain]
    inks[_TINT + 1 : _TINT + 1 + len(tints)] = [style[name] for name in tints]
    inks[tile.GRASS] = blend(style["road"], style["grass"], 0.3)
    inks[tile.WATER] = blend(style["pool"], style["water"], 0.4)
    inks[tile.WALL] = blend(style["wall"], style["text"], 0.3) if maze else style["panel"]
    inks[_GUIDE] = style["edge"] if maze else blend(style["edge"], style["blue"], 0.3)
    if maze:
        inks[tile.FLOOR] = inks[tile.ROAD] = style["panel"]
    return np.array([(*ink, 255) for ink in inks], dtype=np.uint8)
