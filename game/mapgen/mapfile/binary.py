"""Maps in binary files: numpy's `.npy`, and REXPaint's `.xp`."""

import gzip
import struct
from io import BytesIO

import numpy as np

from game.core.errors import InputError
from game.mapgen.mapfile.doubt import Hints
from game.mapgen.mapfile.grid import check_extent
from game.mapgen.mapfile.stored import MAX_CELLS, Stored, chosen_layers, number_grid, text_grid


def read_npy(name: str, data: bytes) -> Stored:
    if b"|O" in data.partition(b"\n")[0]:
        raise InputError(f"{name} holds pickled objects, which are never loaded; save an array of numbers")
    array = np.load(BytesIO(data), allow_pickle=False)
    if array.ndim != 2 or array.dtype.kind not in "biufU":
        raise InputError(f"{name} is an array of {array.dtype} in {array.ndim} dimensions; save a plain grid")
    check_extent(name, *array.shape[::-1])
    if array.dtype.kind == "U" and (np.strings.str_len(array) == 1).all():
        return Stored(text_grid(name, list(map("".join, array.tolist()))))
    if array.dtype.kind == "U" or (
        array.dtype.kind == "f" and (np.trunc(array.clip(-6e4, 6e4)) != array).any()
    ):
        raise InputError(f"{name} has a cell that is neither one character nor a whole number")
    return Stored(number_grid(name, array.astype(np.int64)))


def read_rexpaint(name: str, data: bytes, hints: Hints) -> Stored:
    """Return the glyphs as REXPaint shows them. Its layers are numbered from 1."""
    from tcod.tileset import CHARMAP_CP437

    file = gzip.GzipFile(fileobj=BytesIO(data))
    version, count, width, height = struct.unpack("<4i", file.read(16).ljust(16))
    if not (version < 0 < count < 100 and min(width, height) > 0 and count * width * height <= MAX_CELLS):
        raise InputError(f"{name} is compressed, and is no REXPaint picture; unpack it")
    check_extent(name, width, height)
    chosen = chosen_layers(name, [str(number + 1) for number in range(count)], hints.layers)
    glyphs = np.zeros((width, height), dtype=np.uint32)
    for number in range(count):
        cells = np.frombuffer(file.read(10 * glyphs.size), "<u4, 3u1, 3u1").reshape(glyphs.shape)
        file.read(8)  # The next layer's size, which is the same.
        if number in chosen:  # A magenta background makes a cell transparent.
            glyphs = np.where((cells["f2"] == (255, 0, 255)).all(axis=2), glyphs, cells["f0"])
    if glyphs.max() > 255:
        raise InputError(f"{name} has the glyph {glyphs.max()} of an extended font; only 0 to 255 are read")
    letters = np.array([" ", *map(chr, CHARMAP_CP437[1:])])[glyphs.T]
    return Stored(text_grid(name, list(map("".join, letters.tolist()))), layered=True)
