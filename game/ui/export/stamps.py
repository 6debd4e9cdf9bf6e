"""A map's tiles as square pixels: a background colour each, and on it a glyph, a number or a body."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from game.core.geometry import DIRECTIONS
from game.ui.export.slides import DIGIT_PIXELS
from game.ui.font import load_font
from game.ui.glyphs import ascii_glyph
from game.ui.map.picture import NUMBER, Badge, Picture
from game.ui.style import Rgb

_LEAST_GLYPH: Final = 12  # Pixels. On a smaller tile only bodies are drawn, and they overflow it.
_LEAST_BODY: Final = 16
_FINE: Final = 4  # Shapes are drawn this many times too large, and scaled down.
_BLACK: Final = (0, 0, 0)
_WHITE: Final = (255, 255, 255)
_ARROWS: Final = dict(zip("↑→↓←↗↘↙↖", DIRECTIONS, strict=True))


class Stamp(NamedTuple):
    text: str
    color: Rgb
    number: bool = False
    badge: Badge | None = None


def stamps_of(picture: Picture, tile: int) -> Iterator[tuple[int, int, Stamp]]:
    """Yield the column, row and stamp of each tile that has one. Bodies come last, to be on top."""
    if tile >= _LEAST_GLYPH:
        # A second glyph that only continues the first, as water's does, is not needed on a square tile.
        seconds = np.where(picture.fillers == picture.glyphs, ord(" "), picture.fillers)
        inked = picture.glyphs != ord(" ")
        for (y, x), code, second, number, (red, green, blue) in zip(
            np.argwhere(inked).tolist(),
            picture.glyphs[inked].tolist(),
            seconds[inked].tolist(),
            picture.numbers[inked].tolist(),
            picture.fore[inked, :3].tolist(),
            strict=True,
        ):
            if (y, x) not in picture.badges:
                yield (
                    x,
                    y,
                    Stamp(
                        str(number) if code == NUMBER else chr(code) + chr(second).strip(),
                        (red, green, blue),
                        code == NUMBER,
                    ),
                )
    for (y, x), badge in picture.badges.items():
        yield (
            x,
            y,
            Stamp(chr(picture.glyphs[y, x]) + chr(picture.fillers[y, x]).strip(), _BLACK, False, badge),
        )


def stamp_pixels(tile: int) -> int:
    """Return the side of a stamp. It is centred on its tile, with room for a chosen body's ring."""
    return max(tile, _LEAST_BODY) + 8


@lru_cache(maxsize=4096)
def stamp_image(stamp: Stamp, tile: int, scale: int, smooth: bool) -> Image.Image:
    """Without `smooth`, no pixel is a blend, which keeps a GIF's colours few."""
    side, tile = stamp_pixels(tile) * scale, max(tile, _LEAST_BODY if stamp.badge else 0) * scale
    image = Image.new("RGBA", (side, side))

    def ink(color: Rgb, mask: Image.Image, shift: float = 0) -> None:
        layer = Image.new("RGBA", image.size, (*color, 0))
        alpha = Image.new("L", image.size)
        corner = round((side - mask.width) / 2 + shift), round((side - mask.height) / 2 - shift)
        alpha.paste(mask if smooth else mask.point(lambda level: 255 * (level >= 112)), corner)
        layer.putalpha(alpha)
        image.alpha_composite(layer)

    if stamp.badge:
        if stamp.badge.chosen:
            ink(_WHITE, _disc(tile + 8 * scale))
        ink(_BLACK, _disc(tile + 2 * scale))
        ink(stamp.badge.color, _disc(tile - 2 * scale))
        ink(_BLACK, _lettering(stamp.text[0], tile * 0.9, bold=True))
        if sign := stamp.text[1:]:
            ink(_BLACK, _disc(tile // 2), tile * 0.36)
            ink(_WHITE, _lettering(sign, tile * 0.5, bold=True), tile * 0.36)
    elif stamp.number:
        digit = min(DIGIT_PIXELS * scale, max(DIGIT_PIXELS * scale / 2, (tile - 2 * scale) / len(stamp.text)))
        ink(stamp.color, _lettering(stamp.text, 2 * digit))
    elif stamp.text in _ARROWS:
        ink(stamp.color, _arrow(stamp.text, tile))
    else:
        ink(stamp.color, _lettering(stamp.text, tile, bold=True))
    return image


def paint(picture: Picture, tile: int, scale: int, smooth: bool) -> Image.Image:
    step = tile * scale
    image = Image.fromarray(picture.back[..., :3].repeat(step, axis=0).repeat(step, axis=1))
    for x, y, stamp in stamps_of(picture, tile):
        sprite = stamp_image(stamp, tile, scale, smooth)
        inset = (step - sprite.width) // 2
        image.paste(sprite, (x * step + inset, y * step + inset), sprite)
    return image


def _lettering(text: str, height: float, bold: bool = False) -> Image.Image:
    """A single glyph is trimmed to its ink, so that it can be centred."""
    font = load_font()
    ink = np.hstack([font[ord(c if ord(c) in font else ascii_glyph(c))][:, :, 3] for c in text])
    mask, ratio = Image.fromarray(ink), height / font.tile_height
    if bold and (box := mask.getbbox()):
        mask = mask.crop((box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1))
    size = max(1, round(mask.width * ratio)), max(1, round(mask.height * ratio))
    return mask.resize(size, Image.Resampling.BICUBIC if bold or ratio % 1 else Image.Resampling.NEAREST)


def _disc(side: int) -> Image.Image:
    mask = Image.new("L", (side * _FINE, side * _FINE))
    ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.height - 1), 255)
    return mask.reduce(_FINE)


def _arrow(glyph: str, side: int) -> Image.Image:
    way = complex(*_ARROWS[glyph])
    way *= side * _FINE / abs(way)
    upper = [-0.24 + 0.035j, 0.04 + 0.035j, 0.04 + 0.15j]
    outline = [*upper, 0.27 + 0j, *(point.conjugate() for point in reversed(upper))]
    mask, middle = Image.new("L", (side * _FINE, side * _FINE)), side * _FINE / 2
    corners = [(middle + (point * way).real, middle + (point * way).imag) for point in outline]
    ImageDraw.Draw(mask).polygon(corners, 255)
    return mask.reduce(_FINE)
