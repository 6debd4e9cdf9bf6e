"""Overlays drawn on the pixels of a map."""

from collections.abc import Sequence
from functools import cache
from typing import Final, TypeAlias

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from game.core.terrain import Mask
from game.ui.pictures.colors import Palette
from game.ui.pictures.picture import Overlay, Picture
from game.ui.png import Pixels

_Box: TypeAlias = tuple[float, float, float, float]

_TEXT_HEIGHT: Final = 16
_LEAST_SCALE_FOR_TEXT: Final = 5  # Pixels a tile. Below it, words would bury the map.


def with_strokes(pixels: Pixels, overlays: Sequence[Overlay], scale: int, palette: Palette) -> Pixels:
    image = Image.fromarray(pixels)
    pen, radius = ImageDraw.Draw(image), max(1.5, scale * 0.35)
    for overlay in overlays:
        color, width = palette[overlay.color], max(1, scale // (10 if overlay.rings else 5))
        for line in overlay.lines:
            pen.line([(x * scale, y * scale) for x, y in line], color, width, "curve")
        for x, y in overlay.rings:
            box = x * scale - radius, y * scale - radius, x * scale + radius, y * scale + radius
            pen.ellipse(box, outline=color, width=width)
    return np.array(image)


@cache
def letter_mask(letter: str, size: int) -> Mask:
    """Return a letter for a square that is too small for the game's font."""
    image = Image.new("L", (size, size))
    ImageDraw.Draw(image).text((size / 2, size / 2), letter, 255, ImageFont.load_default(size), "mm")
    return np.array(image) > 70


def with_words(pixels: Pixels, picture: Picture, scale: int, palette: Palette) -> Pixels:
    if scale < _LEAST_SCALE_FOR_TEXT:
        return pixels
    image = Image.fromarray(pixels)
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(_TEXT_HEIGHT - 2)
    # The words keep off the signs where they can, or they would hide which creature is which.
    taken: list[_Box] = [(x * scale, y * scale, (x + 1) * scale, (y + 1) * scale) for x, y in picture.signs]
    for overlay in picture.overlays:
        words = [(at, text, -_TEXT_HEIGHT / 2) for at, text in overlay.numbers]
        for (x, y), text, drop in words + [(at, text, scale * 0.8) for at, text in overlay.captions]:
            width = pen.textlength(text, font)
            left = max(2, min(x * scale - width / 2, image.width - width - 2))
            top = _free_row(taken, left, left + width, y * scale + drop, image.height)
            taken.append((left, top, left + width, top + _TEXT_HEIGHT))
            pen.text(
                (left, top), text, palette[overlay.color], font, stroke_width=2, stroke_fill=palette["back"]
            )
    return np.array(image)


def _free_row(taken: list[_Box], left: float, right: float, top: float, height: int) -> float:
    """Return the top of the row nearest to `top` in which the words cover least."""
    rows = [top + step * _TEXT_HEIGHT for step in (0, 1, -2, 2, -3, 3, -4)]
    rows = [max(0, min(row, height - _TEXT_HEIGHT - 2)) for row in rows]
    beside = [box for box in taken if box[0] < right and left < box[2]]
    return min(rows, key=lambda row: sum(box[1] < row + _TEXT_HEIGHT and row < box[3] for box in beside))
