"""Drawing one step of a generator: as glyphs where there is room, and as half-cell pixels where not."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from game.content.catalog import load_catalog
from game.core import terrain as tile
from game.core.geometry import Pos
from game.core.terrain import Tiles
from game.ui.map.picture import Camera, Picture
from game.ui.style import Style, blend
from game.ui.watch.takes import ROLES, Shot, Take
from game.ui.widgets import Box

ROLE_COLORS = {"guide": "blue", "new": "green", "target": "pink", "focus": "yellow"}
_MARKED = len(tile.NAMES)  # A tile's paint is its terrain or, from here on, the role of its mark.
_GUIDE = ROLES.index("guide")


def shrinkage(size: Pos, box: Box) -> int:
    """Return how many tiles a pixel must span for a map to fit, or 0 if it fits as glyphs."""
    if size[0] <= box.width and size[1] <= box.height:
        return 0
    return max(-(-size[0] // max(1, box.width)), -(-size[1] // max(1, 2 * box.height)))


def focus_of(take: Take, shot: Shot) -> Pos | None:
    """Return the middle of what a step points out most."""
    roles = shot.marks[:, 2]
    if not (roles > _GUIDE).any():
        return None
    x, y = shot.marks[roles == roles.max(), :2].mean(axis=0).tolist()
    return int(x) - take.corner[0], int(y) - take.corner[1]


def draw_close(console: Console, camera: Camera, take: Take, shot: Shot, maze: bool, style: Style) -> None:
    tiles, paint, letters = _lay_out(take, shot)
    picture = Picture(camera, take.size)
    tiles, paint, letters = tiles[picture.frame], paint[picture.frame], letters[picture.frame]
    plain = style.ascii or style.colors == "none"
    glyphs = [ord(kind.ascii if plain else kind.glyph) for kind in load_catalog().terrain]
    glyphs[tile.WALL] = ord(style.glyph("█", "#") if maze else " ")
    if maze:
        glyphs[tile.FLOOR] = glyphs[tile.ROAD] = ord(" ")
    ground = np.array(glyphs).take(tiles)
    marked = paint >= _MARKED
    if style.colors == "none":
        ground = np.where(marked, ord(style.glyph("▒", "%")), ground)
    picture.glyphs[:] = np.where(letters, letters, ground)
    joined = (letters == ord("-")) | (
        (letters == 0) & ((tiles == tile.WALL) | (marked & (style.colors == "none")))
    )
    picture.fillers[:] = np.where(joined, picture.glyphs, ord(" "))
    inks, dark = _inks(style, maze), np.array((*style["back"], 255))
    picture.fore = inks.take(paint, axis=0)
    picture.back = (dark + (picture.fore - dark) * 0.3).astype(np.uint8)
    guide = paint == _MARKED + _GUIDE
    picture.back[guide] = dark + (inks.take(tiles[guide], axis=0) - dark) * 0.3
    lettered = (letters != 0) & (paint > _MARKED + ROLES.index("new"))
    picture.back[lettered], picture.fore[lettered] = picture.fore[lettered], (0, 0, 0, 255)
    picture.blit(console)


def draw_far(
    console: Console, box: Box, take: Take, shot: Shot, maze: bool, scale: int, style: Style
) -> None:
    """Draw two pixels a cell. A pixel that spans several tiles shows the most striking of them."""
    tiles, paint, letters = _lay_out(take, shot, (scale, 2 * scale))
    paint = np.where(paint == _MARKED + _GUIDE, tiles if maze else paint, paint)
    pixels = paint.reshape(paint.shape[0] // scale, scale, -1, scale).max(axis=(1, 3))
    lit = (pixels == tile.WALL) | (pixels >= _MARKED) if maze else pixels != tile.WALL
    lit[-(-take.size[1] // scale) :] = False
    colors = _inks(style, maze).take(pixels, axis=0)
    height, width = pixels.shape[0] // 2, pixels.shape[1]
    left, top = box.x + (box.width - width) // 2, box.y + (box.height - height) // 2
    cells = console.rgba[top : top + height, left : left + width]
    upper, lower = lit[0::2], lit[1::2]
    cells["ch"] = np.array([ord(glyph) for glyph in style.glyph(" ▀▄█", " '.:")]).take(upper + 2 * lower)
    cells["fg"] = np.where(
        (upper & (~lower | (pixels[0::2] >= pixels[1::2])))[..., None], colors[0::2], colors[1::2]
    )
    if not style.ascii and style.colors in ("true", "256"):
        both = upper & lower & (pixels[0::2] != pixels[1::2])
        cells["ch"][both], cells["fg"][both], cells["bg"][both] = (
            ord("▀"),
            colors[0::2][both],
            colors[1::2][both],
        )
    for y, x in np.argwhere(
        (letters > ord("/")) & (letters != ord("|")) & (paint > _MARKED + _GUIDE)
    ).tolist():
        color = style[ROLE_COLORS[ROLES[paint[y, x] - _MARKED]]]
        console.print(left + x // scale, top + y // (2 * scale), chr(letters[y, x]), fg=(0, 0, 0), bg=color)


def _lay_out(take: Take, shot: Shot, block: Pos = (1, 1)) -> tuple[Tiles, Tiles, NDArray[np.int32]]:
    """Return terrain, paint and marks' glyphs over the take's whole box, rounded up to whole blocks."""
    width, height = (-(-take.size[axis] // block[axis]) * block[axis] for axis in (0, 1))
    left, top = shot.origin[0] - take.corner[0], shot.origin[1] - take.corner[1]
    tiles = np.full((height, width), tile.WALL, dtype=np.uint8)
    tiles[top : top + shot.tiles.shape[0], left : left + shot.tiles.shape[1]] = shot.tiles
    paint, letters = tiles.copy(), np.zeros(tiles.shape, dtype=np.int32)
    xs = np.clip(shot.marks[:, 0] - take.corner[0], 0, width - 1)
    ys = np.clip(shot.marks[:, 1] - take.corner[1], 0, height - 1)
    paint[ys, xs], letters[ys, xs] = _MARKED + shot.marks[:, 2], shot.marks[:, 3]
    return tiles, paint, letters


@lru_cache(maxsize=4)
def _inks(style: Style, maze: bool) -> Tiles:
    """Return a colour for each paint. A maze is drawn by its walls, and other maps by their ground."""
    inks = [style[kind.color] for kind in load_catalog().terrain] + [style[ROLE_COLORS[r]] for r in ROLES]
    inks[tile.WALL] = blend(style["wall"], style["text"], 0.3) if maze else style["back"]
    if maze:
        inks[tile.FLOOR] = inks[tile.ROAD] = style["back"]
    return np.array([(*ink, 255) for ink in inks], dtype=np.uint8)
