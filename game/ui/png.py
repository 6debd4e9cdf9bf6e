"""A Console as pixels, and pixels as a PNG file. Neither needs a display."""

from collections.abc import Iterable
from io import BytesIO
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from game.ui.console import Console
from game.ui.font import for_tcod, load_font

Pixels: TypeAlias = NDArray[np.uint8]  # Indexed [y, x, channel]: red, green, blue.


def console_pixels(console: Console) -> Pixels:
    """Return the console as the window would show it."""
    return np.ascontiguousarray(load_font().render(for_tcod(console))[:, :, :3])


def png_bytes(pixels: Pixels, chunks: Iterable[tuple[bytes, bytes]] = ()) -> bytes:
    """Each of `chunks` is a private type and its data, to go straight after the header."""
    extras = PngInfo()
    for kind, data in chunks:
        extras.add(kind, data)
    Image.fromarray(pixels).save(file := BytesIO(), "PNG", pnginfo=extras)
    return file.getvalue()
