"""A Console as pixels, and pixels as a PNG file. Neither needs a display."""

import struct
import zlib
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from game.ui.font import load_font

Pixels: TypeAlias = NDArray[np.uint8]  # Indexed [y, x, channel]: red, green, blue.

_RGB, _INDEXED = 2, 3


def console_pixels(console: Console) -> Pixels:
    """Return the console as the window would show it."""
    return np.ascontiguousarray(load_font().render(console)[:, :, :3])


def png_bytes(pixels: Pixels) -> bytes:
    """Return a PNG of `pixels`. With 256 colours or fewer it takes a byte a pixel, and is smaller."""
    height, width = pixels.shape[:2]
    codes = pixels[:, :, 0].astype(np.uint32) << 16 | pixels[:, :, 1].astype(np.uint32) << 8 | pixels[:, :, 2]
    used = np.zeros(1 << 24, dtype=np.bool_)
    used[codes] = True
    colors = np.flatnonzero(used)
    if len(colors) <= 256:
        index = np.zeros(1 << 24, dtype=np.uint8)
        index[colors] = np.arange(len(colors))
        kind, rows = _INDEXED, index[codes]
        palette = _chunk(b"PLTE", b"".join(int(color).to_bytes(3) for color in colors))
    else:
        kind, rows, palette = _RGB, pixels[:, :, :3].reshape(height, width * 3), b""
    unfiltered = np.pad(rows, ((0, 0), (1, 0)))  # Each row starts with its filter, and 0 is none.
    return (
        b"\x89PNG\r\n\x1a\n"
        + _chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, kind, 0, 0, 0))
        + palette
        + _chunk(b"IDAT", zlib.compress(unfiltered.tobytes()))
        + _chunk(b"IEND", b"")
    )


def _chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
