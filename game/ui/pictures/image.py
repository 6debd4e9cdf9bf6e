"""Maps as PNG: square tiles, the route as a line, and a title and legend in the game's font."""

import json
import zlib
from collections.abc import Sequence
from itertools import accumulate
from math import ceil, sqrt
from textwrap import wrap
from typing import Final

import numpy as np

from game.core.geometry import Pos
from game.core.terrain import text_rows
from game.mapgen.mapfile.image import PNG_CHUNK
from game.ui.console import Console
from game.ui.font import load_font
from game.ui.pictures.colors import Palette, ground_pixels, heat_ramp, terrain_legend
from game.ui.pictures.overlay_pixels import letter_mask, with_strokes, with_words
from game.ui.pictures.picture import GOAL, ROUTE, START, Picture, Sign
from game.ui.png import Pixels, console_pixels, png_bytes
from game.ui.style import Rgb

_FULL_SCALE: Final = 20  # Pixels a tile, at which a glyph fits on one.
_LONGEST_SIDE: Final = 2400  # Pixels. A larger map gets smaller tiles, down to one pixel.
_LETTER_SCALE: Final = 14  # The least at which a smaller letter can be read.
_LONGEST_LETTERED: Final = 6000  # Pixels. A sheet may grow to this, to keep the letters on its things.
_MARGIN: Final = 10
_LEAST_COLUMNS: Final = 40


def png_of(pictures: Sequence[Picture], palette: Palette, heat: bool) -> bytes:
    """Return one picture, or a sheet of several in rows."""
    across = ceil(sqrt(len(pictures)))
    longest = max(max(picture.tiles.shape) for picture in pictures)
    scale = max(1, min(_FULL_SCALE, _LONGEST_SIDE // (longest * across)))
    if any(picture.things for picture in pictures) and _LETTER_SCALE * longest * across <= _LONGEST_LETTERED:
        scale = max(scale, _LETTER_SCALE)
    cards = [_card(picture, palette, heat, scale) for picture in pictures]
    rows = [cards[first : first + across] for first in range(0, len(cards), across)]
    width = max(card.shape[1] for card in cards) + _MARGIN
    tops = list(accumulate((max(map(len, row)) + _MARGIN for row in rows), initial=_MARGIN))
    sheet = np.full((tops[-1], across * width + _MARGIN, 3), palette["back"], dtype=np.uint8)
    for number, card in enumerate(cards):
        top, left = tops[number // across], _MARGIN + number % across * width
        sheet[top : top + card.shape[0], left : left + card.shape[1]] = card
    if pictures[1:]:
        return png_bytes(sheet)
    # Signs and captions hide some tiles, so `solve` gets the map itself.
    one = pictures[0]
    record = json.dumps({"tiles": text_rows(one.tiles), "start": one.start, "goal": one.goal}, default=int)
    return png_bytes(sheet, [(PNG_CHUNK, zlib.compress(record.encode(), 1))])


def _card(picture: Picture, palette: Palette, heat: bool, scale: int) -> Pixels:
    body = ground_pixels(picture, palette, heat).repeat(scale, axis=0).repeat(scale, axis=1)
    _draw_route(body, picture.route, scale, palette["route"])
    body = with_strokes(body, picture.overlays, scale, palette) if picture.overlays else body
    for at, sign in picture.signs.items():
        _draw_sign(body, at, sign, scale, palette)
    body = with_words(body, picture, scale, palette) if picture.overlays else body

    columns = max(_LEAST_COLUMNS, body.shape[1] // load_font().tile_width)
    lines = [line.ljust(columns) for line in wrap(picture.title, columns)]
    title = _caption([[("".join(lines), palette["text"], palette["back"])]], columns, palette)
    parts = [title, body, _caption(_legend(picture, palette, heat), columns, palette)]
    width = max(part.shape[1] for part in parts)
    card = np.full((sum(len(part) + 4 for part in parts), width, 3), palette["back"], dtype=np.uint8)
    top = 0
    for part in parts:
        card[top : top + len(part), : part.shape[1]] = part
        top += len(part) + 4
    return card


def _draw_route(pixels: Pixels, route: Sequence[Pos], scale: int, color: Rgb) -> None:
    """Drag a square brush from each tile's middle to the next one's."""
    if len(route) < 2:
        return
    brush = max(1, scale * 3 // 10)
    tiles = np.array(route)
    corners, steps = tiles[:-1] * scale + (scale - brush) // 2, np.diff(tiles, axis=0)
    for along in range(scale + 1):
        xs, ys = (corners + steps * along).T
        for dy in range(brush):
            for dx in range(brush):
                pixels[ys + dy, xs + dx] = color


def _draw_sign(pixels: Pixels, at: Pos, sign: Sign, scale: int, palette: Palette) -> None:
    """Draw a disc with the glyph on it. The ends keep their size on a large map, or they would be lost."""
    size = _FULL_SCALE if sign in (START, GOAL) else max(scale, 3)
    size = min(size, *pixels.shape[:2])
    left, top = (
        min(max(0, tile * scale + (scale - size) // 2), side - size)
        for tile, side in zip(at, pixels.shape[1::-1], strict=True)
    )
    patch = pixels[top : top + size, left : left + size]
    from_middle = (np.arange(size) - (size - 1) / 2) ** 2
    patch[from_middle[:, None] + from_middle <= (size / 2) ** 2] = palette[sign.color]
    if size == _FULL_SCALE:
        glyph = load_font()[ord(sign.glyph)][:, :, 3] > 0
        inset = (size - glyph.shape[1]) // 2
        patch[:, inset : inset + glyph.shape[1]][glyph] = palette["back"]
    elif size >= _LETTER_SCALE:
        patch[letter_mask(sign.glyph, size)] = palette["back"]


def _legend(picture: Picture, palette: Palette, heat: bool) -> list[list[tuple[str, Rgb, Rgb]]]:
    """Return entries, each some stretches of text with their colours."""
    back, dim = palette["back"], palette["dim"]
    entries = []
    for sign in picture.legend():
        label = f"route, {picture.facts['route']:g}" if sign == ROUTE else sign.label
        glyph = "─" if sign == ROUTE else sign.glyph
        entries.append([(glyph, palette[sign.color], back), (f" {label}", dim, back)])
    if heat:
        ramp = [(" ", dim, color) for color in heat_ramp(palette)[::7]]
        return [
            *entries,
            [("0 ", dim, back), *ramp, (f" {picture.farthest} steps from the start", dim, back)],
        ]
    return entries + [
        [("  ", dim, color), (f" {name}", dim, back)] for color, name in terrain_legend(picture, palette)
    ]


def _caption(entries: list[list[tuple[str, Rgb, Rgb]]], columns: int, palette: Palette) -> Pixels:
    """Set entries in lines, breaking between them where one does not fit."""
    cells: list[tuple[int, Rgb, Rgb]] = []
    space = (ord(" "), palette["back"], palette["back"])
    for entry in entries:
        letters = [(ord(letter), fore, back) for text, fore, back in entry for letter in text]
        if used := len(cells) % columns:
            cells += [space] * (2 if used + 2 + len(letters) <= columns else columns - used)
        cells += letters
    cells += [space] * (-len(cells) % columns)
    console = Console(columns, len(cells) // columns)
    console.rgb[...] = np.array(cells, dtype=console.rgb.dtype).reshape(-1, columns)
    return console_pixels(console)
