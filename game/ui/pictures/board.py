"""A map with any board laid over it, as the Pillow image that `game.picture` returns."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from game.boards.flood import UNREACHED
from game.core.geometry import Pos
from game.core.terrain import FLOOR, WALL, Tiles
from game.mapgen.layout import Layout
from game.ui.pictures.colors import heat_ramp, terrain_color
from game.ui.style import blend, load_palette

_LONGEST_SIDE: Final = 1400  # Pixels. A larger map gets smaller tiles, down to one pixel.
_LARGEST_TILE: Final = 32
_NUMBERED_TILE: Final = 16  # Smaller tiles have no room for numbers.
_KEY_HEIGHT: Final = 28


def board_image(
    costs: Tiles, layout: Layout | None, values: NDArray[Any] | None, route: Sequence[Pos]
) -> Image.Image:
    palette, (height, width) = load_palette(), costs.shape
    scale = max(1, min(_LARGEST_TILE, _LONGEST_SIDE // max(width, height)))
    tiles = layout.tiles if layout else np.where(costs, FLOOR, WALL)
    colors = np.array([terrain_color(kind, palette) for kind in range(256)], dtype=np.uint8)[tiles]
    colors[costs > 1] = blend(palette["back"], palette["water"], 0.65)
    reached = np.zeros(costs.shape, dtype=np.bool_) if values is None else values != UNREACHED
    ramp, heated = np.array(heat_ramp(palette), dtype=np.uint8), bool(reached.any())
    if values is not None and heated:
        shown = values[reached].astype(np.float64)
        lowest, highest = shown.min(), shown.max()
        colors[reached] = ramp[((shown - lowest) * (len(ramp) - 1) / (highest - lowest or 1)).astype(int)]
        colors[tiles == WALL] = palette["wall"]
    size = max(width * scale, 240 * heated), height * scale + _KEY_HEIGHT * heated
    image = Image.new("RGB", size, palette["back"])
    image.paste(Image.fromarray(colors.repeat(scale, axis=0).repeat(scale, axis=1)))
    pen = ImageDraw.Draw(image)

    def middle(at: Pos) -> tuple[float, float]:
        return (at[0] + 0.5) * scale, (at[1] + 0.5) * scale

    # Over a board the line is dimmer, so that the numbers on it can be read.
    line = palette["safe" if heated and scale >= _NUMBERED_TILE else "route"]
    if route:
        pen.line([middle(at) for at in route], line, max(1, scale // 2 if heated else scale // 3), "curve")
    for at, role in ((layout.start, "start"), (layout.goal, "goal")) if layout else ():
        (x, y), radius = middle(at), max(3, scale / 2 - 1)
        pen.ellipse(
            (x - radius, y - radius, x + radius, y + radius), None, palette[role], max(2, scale // 10)
        )
    if values is None or not heated:
        return image
    font = ImageFont.load_default(max(8, scale * 0.45))
    for y, x in np.argwhere(reached).tolist() if scale >= _NUMBERED_TILE else ():
        if font.getlength(text := _written(values[y, x])) <= scale - 1:
            pen.text(middle((x, y)), text, palette["white"], font, "mm")
    font, y = ImageFont.load_default(14), height * scale + _KEY_HEIGHT // 2
    left = 12 + int(font.getlength(_written(lowest)))
    image.paste(Image.fromarray(ramp[None]).resize((96, 12)), (left, y - 6))
    pen.text((6, y), _written(lowest), palette["text"], font, "lm")
    pen.text((left + 102, y), _written(highest), palette["text"], font, "lm")
    return image


def _written(value: float) -> str:
    return f"{value + 0:.10g}"
