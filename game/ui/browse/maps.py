"""A whole map in a box of the screen: tile for tile where it fits, and shrunk where it does not."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.core.geometry import Pos
from game.core.terrain import WALL, text_rows
from game.engine.state.land import line
from game.ui.console import Console
from game.ui.map import picture as framed
from game.ui.pictures.colors import ground_pixels, terrain_role
from game.ui.pictures.picture import GOAL, ROUTE, START, Picture, Point
from game.ui.style import Style, blend
from game.ui.widgets import Box

_OPEN_SHARE: Final = 0.45  # Without shades, a pixel is lit if this much is open, or more than usual.


def fits(picture: Picture, box: Box) -> bool:
    height, width = picture.tiles.shape
    return bool(height <= box.height and width <= box.width)


def draw_tiles(console: Console, box: Box, picture: Picture, style: Style, heat: bool, focus: Pos) -> None:
    height, width = picture.tiles.shape
    zoom = 2 if 2 * width <= box.width else 1
    view = framed.Picture(framed.follow(None, box, (width, height), focus, zoom), (width, height))
    tiles, backs = picture.tiles[view.frame], ground_pixels(picture, style.palette, heat)[view.frame]
    letters = np.array([list(row.encode()) for row in text_rows(tiles)])
    view.glyphs[:] = np.where((backs == style["back"]).all(axis=2) & (tiles == WALL), ord(" "), letters)
    view.fillers[:] = np.where(tiles == WALL, view.glyphs, ord(" "))
    inks = [style["edge" if kind == WALL else terrain_role(kind)] for kind in range(len(picture.terrain))]
    view.fore[..., :3], view.back[..., :3] = np.array(inks)[tiles], backs
    view.fore[..., 3] = view.back[..., 3] = 255
    if not heat:
        view.back[..., :3] = backs // 2 + np.array(style["back"]) // 2
        view.fore[tiles == WALL] = (*style["dim"], 255)
    if not _has_shades(style):
        view.back[..., :3] = style["back"]
    for at, glyph, color in _overlay_tiles(picture, style):
        view.put(at, glyph, style[color])
    for at in picture.route:
        view.put(at, style.glyph("•", ROUTE.glyph), style[ROUTE.color])
    for (x, y), text, color in _overlay_numbers(picture):
        for index, digit in enumerate(text):
            view.put((x + index - len(text) // 2, y), digit, style[color])
    for at, sign in picture.signs.items():
        if sign in (START, GOAL):
            view.put(at, sign.glyph, style["back"], style[sign.color])
        else:
            view.put(at, sign.glyph, style[sign.color])
    view.blit(console)


def draw_shrunk(console: Console, box: Box, picture: Picture, style: Style, heat: bool, things: bool) -> None:
    """Draw two pixels to a cell, each the mean of the tiles that it covers."""
    height, width = picture.tiles.shape
    scale = max(1, width / box.width, height / (2 * box.height))
    across, down = max(1, round(width / scale)), max(1, round(height / scale))
    columns, rows = np.arange(width) * across // width, np.arange(height) * down // height

    def shrunk(layer: NDArray[np.generic]) -> NDArray[np.float64]:
        for axis, pixels in enumerate((rows, columns)):
            starts = np.flatnonzero(np.diff(pixels, prepend=-1))
            sizes = np.bincount(pixels).reshape(-1, *[1] * (2 - axis))
            layer = np.add.reduceat(layer, starts, axis=axis, dtype=np.float32) / sizes
        return np.pad(layer, ((0, down % 2), (0, 0), (0, 0))).astype(np.float64)

    left, top = box.x + (box.width - across) // 2, box.y + (box.height - (down + 1) // 2) // 2
    cells = console.rgb[top : top + (down + 1) // 2, left : left + across]
    open_ = (picture.tiles != WALL)[..., None]
    on_route = tuple(np.array([(rows[y], columns[x]) for x, y in picture.route], dtype=int).reshape(-1, 2).T)
    marks = list(_overlay_tiles(picture, style))
    if _has_shades(style) and not style.ascii:
        inks = [blend(style["back"], style[terrain_role(kind)], 0.75) for kind in range(len(picture.terrain))]
        inks[WALL] = style["back"]
        ground = np.array(inks, dtype=np.uint8)[picture.tiles]
        colors = shrunk(
            np.where(open_, ground_pixels(picture, style.palette, heat), ground) if heat else ground
        )
        for (x, y), _, color in marks:
            colors[rows[y], columns[x]] = style[color]
        colors[down:], colors[on_route] = style["back"], style[ROUTE.color]
        cells["ch"], cells["fg"], cells["bg"] = ord("▀"), colors[0::2], colors[1::2]
    else:
        lit = shrunk(open_)[..., 0] > min(_OPEN_SHARE, float(open_.mean()))
        cells["ch"] = np.array([*map(ord, style.glyph(" ▀▄█", " '.:"))])[lit[0::2] + 2 * lit[1::2]]
        cells["fg"] = style["dim"]
        for (x, y), glyph, color in marks:
            cells[rows[y] // 2, columns[x]] = ord(glyph), style[color], style["back"]
        cells[on_route[0] // 2, on_route[1]] = ord(ROUTE.glyph), style[ROUTE.color], style["back"]
    signs = [(at, sign) for at, sign in picture.signs.items() if things and sign not in (START, GOAL)]
    for (x, y), sign in signs:
        cells[rows[y] // 2, columns[x]] = ord(sign.glyph), style[sign.color], style["back"]
    for (x, y), text, color in _overlay_numbers(picture) if things else ():
        first = max(0, min(columns[x] - len(text) // 2, across - len(text)))
        console.print(left + first, top + rows[y] // 2, text, fg=style[color], bg=style["back"])
    for (x, y), sign in ((picture.start, START), (picture.goal, GOAL)):
        cells[rows[y] // 2, columns[x]] = ord(sign.glyph), style["back"], style[sign.color]


def _tile(picture: Picture, point: Point) -> Pos:
    height, width = picture.tiles.shape
    return min(max(0, int(point[0])), width - 1), min(max(0, int(point[1])), height - 1)


def _overlay_tiles(picture: Picture, style: Style) -> Iterator[tuple[Pos, str, str]]:
    """Yield each tile that an overlay's lines and rings cover, with a glyph and a colour for it."""
    for overlay in picture.overlays:
        for ends in (pair for points in overlay.lines for pair in pairwise(points)):
            first, last = (_tile(picture, end) for end in ends)
            for at in (first, *line(first, last)):
                yield at, style.glyph("•", "-"), overlay.color
        for point in overlay.rings:
            yield _tile(picture, point), overlay.glyph, overlay.color


def _overlay_numbers(picture: Picture) -> list[tuple[Pos, str, str]]:
    return [(_tile(picture, at), text, each.color) for each in picture.overlays for at, text in each.numbers]


def _has_shades(style: Style) -> bool:
    return style.colors in ("true", "256")
