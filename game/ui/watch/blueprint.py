"""Drawing one step of a generator: as glyphs where there is room, and as half-cell pixels where not."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from game.content.editions import load_catalog
from game.core import terrain as tile
from game.core.geometry import Pos, moved
from game.core.terrain import Tiles
from game.ui.map.picture import Camera, Picture, follow
from game.ui.style import Style, blend
from game.ui.watch.takes import ROLES, Shot, Take
from game.ui.widgets import Box

ROLE_COLORS = {"guide": "blue", "new": "green", "target": "pink", "focus": "yellow"}
WHOLE, PIXELS, GLYPHS = range(3)  # How near to look at a map that does not fit.

_GUIDE = len(tile.NAMES)  # A tile's paint is its terrain or, from here on, the role of its mark.
_NEW = _GUIDE + 1
_RULINGS = [ord(glyph) for glyph in "\0|-+"]  # Marks that are lines, and no use as letters among pixels.
_ENDS = [ord("S"), ord("G")]


def shrinkage(size: Pos, box: Box) -> int:
    """Return how many tiles a pixel must span for a map to fit, or 0 if it fits as glyphs."""
    if size[0] <= box.width and size[1] <= box.height:
        return 0
    return max(-(-size[0] // max(1, box.width)), -(-size[1] // max(1, 2 * box.height)))


class Blueprint:
    """A take in a box of the screen. A maze is drawn by its walls, and other maps by their ground."""

    def __init__(self, take: Take, maze: bool, style: Style) -> None:
        self.take, self.maze, self.style = take, maze, style
        self.panned: Pos | None = None
        self._camera: Camera | None = None

    def pan(self, by: Pos) -> None:
        if self._camera:
            self.panned = moved(self._camera.middle(), by)

    def draw(self, console: Console, box: Box, shot: Shot, nearness: int, scale: int) -> None:
        """`scale` is at least the map's `shrinkage`."""
        if nearness == GLYPHS or not scale:
            zoom = 2 if nearness == GLYPHS or 2 * self.take.size[0] <= box.width else 1
            self._draw_glyphs(console, self._aim(box, shot, zoom), shot)
        elif nearness == PIXELS:
            camera = self._aim(box._replace(height=2 * box.height), shot, 1)
            frame = Picture(camera, self.take.size).frame
            self._draw_pixels(console, box, [layer[frame] for layer in self._lay_out(shot)], 1)
        else:
            self._camera = None
            self._draw_pixels(console, box, self._lay_out(shot), scale)

    def _aim(self, box: Box, shot: Shot, zoom: int) -> Camera:
        """Follow whatever the step points out most."""
        (left, top), (width, height), roles = self.take.corner, self.take.size, shot.marks[:, 2]
        focus = self._camera.middle() if self._camera else (width // 2, height // 2)
        if roles.any():
            x, y = shot.marks[roles == roles.max(), :2].mean(axis=0).tolist()
            focus = int(x) - left, int(y) - top
        steady = None if self.panned else self._camera
        self._camera = follow(steady, box, self.take.size, self.panned or focus, zoom)
        return self._camera

    def _lay_out(self, shot: Shot) -> list[NDArray[np.int32]]:
        """Return terrain, paint and the glyphs of marks, over the take's whole box."""
        (left, top), (width, height) = self.take.corner, self.take.size
        x, y = shot.origin[0] - left, shot.origin[1] - top
        tiles = np.full((height, width), tile.WALL, dtype=np.int32)
        tiles[y : y + shot.tiles.shape[0], x : x + shot.tiles.shape[1]] = shot.tiles
        paint, letters = tiles.copy(), np.zeros_like(tiles)
        marked = (
            np.clip(shot.marks[:, 1] - top, 0, height - 1),
            np.clip(shot.marks[:, 0] - left, 0, width - 1),
        )
        paint[marked], letters[marked] = _GUIDE + shot.marks[:, 2], shot.marks[:, 3]
        return [tiles, paint, letters]

    def _draw_glyphs(self, console: Console, camera: Camera, shot: Shot) -> None:
        style, picture = self.style, Picture(camera, self.take.size)
        tiles, paint, letters = (layer[picture.frame] for layer in self._lay_out(shot))
        glyphs = [kind.ascii if style.ascii else kind.glyph for kind in load_catalog().terrain]
        glyphs[tile.WALL] = style.glyph("█", "#") if self.maze else " "
        if self.maze:
            glyphs[tile.FLOOR] = glyphs[tile.ROAD] = " "
        shaded = (paint >= _NEW) & (style.colors == "none")
        ground = np.where(shaded, ord(style.glyph("▒", "%")), np.array([*map(ord, glyphs)]).take(tiles))
        picture.glyphs[:] = np.where(letters, letters, ground)
        wide = (letters == ord("-")) | ((letters == 0) & ((tiles == tile.WALL) | shaded))
        picture.fillers[:] = np.where(wide, picture.glyphs, ord(" "))
        inks, dark = _inks(style, self.maze), np.array((*style["panel"], 255))
        picture.fore = inks.take(paint, axis=0)
        wash = inks.take(np.where(paint == _GUIDE, tiles, paint), axis=0)
        picture.back = (dark + (wash - dark) * 0.35).astype(np.uint8)
        picture.fore[(paint == _GUIDE) & ~np.isin(letters, _RULINGS)] = (*style[ROLE_COLORS["guide"]], 255)
        lettered = ~np.isin(letters, _RULINGS) & (paint >= _NEW)
        picture.back[lettered], picture.fore[lettered] = picture.fore[lettered], (0, 0, 0, 255)
        picture.blit(console)

    def _draw_pixels(self, console: Console, box: Box, layers: list[NDArray[np.int32]], scale: int) -> None:
        style, (tiles, paint, letters) = self.style, layers
        lettered = ~np.isin(letters, _RULINGS) & ((paint >= _NEW) | (scale == 1) | np.isin(letters, _ENDS))
        # Guides recede: where they can be neither letters nor a dim shade, they are left out.
        faint = np.isin(letters, _RULINGS) & (scale == 1) & (self._shades() or not self.maze)
        shown = np.where((paint == _GUIDE) & ~faint, tiles, paint)
        drawn = (shown == tile.WALL) | (shown >= _GUIDE) if self.maze else shown != tile.WALL
        pixels = _blocks(shown, scale).max(axis=(1, 3))
        lit = (_blocks(drawn.astype(np.int32), scale).mean(axis=(1, 3)) > 0.4) | (pixels >= _NEW)
        colors = _inks(style, self.maze).take(pixels, axis=0)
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
        return not self.style.ascii and self.style.colors in ("true", "256")


def _blocks(layer: NDArray[np.int32], scale: int) -> NDArray[np.int32]:
    """Return a layer as [y, row, x, column] in squares of `scale`, with an even number of them down."""
    padded = np.pad(layer, ((0, -layer.shape[0] % (2 * scale)), (0, -layer.shape[1] % scale)))
    return padded.reshape(padded.shape[0] // scale, scale, -1, scale)


@lru_cache(maxsize=4)
def _inks(style: Style, maze: bool) -> Tiles:
    """Return a colour for each paint. Grass and water are muted, so that only marks are bright."""
    inks = [style[kind.color] for kind in load_catalog().terrain] + [style[ROLE_COLORS[r]] for r in ROLES]
    inks[tile.GRASS] = blend(style["road"], style["grass"], 0.3)
    inks[tile.WATER] = blend(style["pool"], style["water"], 0.4)
    inks[tile.WALL] = blend(style["wall"], style["text"], 0.3) if maze else style["panel"]
    inks[_GUIDE] = style["edge"] if maze else blend(style["edge"], style["blue"], 0.3)
    if maze:
        inks[tile.FLOOR] = inks[tile.ROAD] = style["panel"]
    return np.array([(*ink, 255) for ink in inks], dtype=np.uint8)
