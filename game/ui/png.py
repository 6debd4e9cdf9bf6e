"""A Console as pixels, and pixels as a PNG file. Neither needs a display."""

from io import BytesIO
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from tcod.console import Console

from game.ui.font import load_font

Pixels: TypeAlias = NDArray[np.uint8]  # Indexed [y, x, channel]: red, green, blue.


def console_pixels(console: Console) -> Pixels:
    """Return the console as the window would show it."""
    return np.ascontiguousarray(load_font().render(console)[:, :, :3])


def png_bytes(pixels: Pixels) -> bytes:
    Image.fromarray(pixels).save(file := BytesIO(), "PNG")
    return file.getvalue()
