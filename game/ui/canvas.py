"""A console's cells as plain numbers. A frame is many small writes, and numpy is slow at those."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Final, final

import numpy as np
from librt.vecs import vec
from mypy_extensions import i32, i64

from game.ui.glyphs import FIRST_WIDE, is_wide
from game.ui.style import Rgb

if TYPE_CHECKING:
    from game.ui.console import Console

SPACE: Final = 32
WORDS: Final = 3  # To a cell: its glyph, its foreground and its background.
TAIL: Final = 0  # The glyph of the second cell of a wide character.
_OPAQUE: Final = -0x1000000  # An alpha of 255, in a signed word.


def packed(color: Rgb) -> int:
    """Return a colour as a console's word."""
    return color[0] | color[1] << 8 | color[2] << 16 | _OPAQUE


def unpacked(word: int) -> Rgb:
    return word & 255, word >> 8 & 255, word >> 16 & 255


@final
class Canvas:
    """Whatever falls outside the console is cut off."""

    def __init__(self, console: Console) -> None:
        self.width: int = console.width
        self.height: int = console.height
        # On Windows and in wasm, int32's buffer has the format `l`, and could not take the `i` of a vec.
        self.words: memoryview = console.rgba.view(np.intc).reshape(-1).data

    def clear(self) -> None:
        self.fill(0, 0, self.width, self.height, (255, 255, 255), (0, 0, 0))

    def fill(self, x: int, y: int, width: int, height: int, fore: Rgb, back: Rgb) -> None:
        left, right = max(0, x), min(self.width, x + width)
        top, bottom = max(0, y), min(self.height, y + height)
        if left >= right or top >= bottom:
            return
        if right - left == self.width:  # Whole rows lie end to end, and are filled as one.
            right, bottom = right * (bottom - top), top + 1
        cell = bytes(memoryview(vec[i32]([SPACE, packed(fore), packed(back)])))
        blanks = memoryview(cell * (right - left)).cast("i")
        for row in range(top, bottom):
            self.words[self._place(left, row) : self._place(right, row)] = blanks

    def write(
        self, x: int, y: int, width: int, line: Iterable[tuple[str, str]], inks: dict[str, Rgb]
    ) -> None:
        """Write spans of text, each with the name of its colour, over the background that is there."""
        left, right = max(0, x), min(self.width, x + width)
        if left >= right or not 0 <= y < self.height:
            return
        start, end = self._place(left, y), self._place(right, y)
        row = vec[i32](self.words[start:end])
        place: i64 = (x - left) * WORDS
        for text, ink in line:
            fore: i32 = packed(inks[ink])
            for index in range(len(text)):
                code: i32 = ord(text[index])
                if 0 <= place < len(row):
                    row[place], row[place + 1] = code, fore
                place += WORDS
                if code >= FIRST_WIDE and is_wide(text[index]):
                    if WORDS <= place <= len(row):
                        row[min(place, len(row) - WORDS)] = TAIL  # Half of one is cut off whole.
                    place += WORDS
        self.words[start:end] = memoryview(row)

    def paste(self, x: int, y: int, cells: memoryview) -> None:
        """Copy the words of some cells into a row."""
        left, right = max(0, x), min(self.width, x + len(cells) // WORDS)
        if left < right and 0 <= y < self.height:
            shown = cells[(left - x) * WORDS : (right - x) * WORDS]
            self.words[self._place(left, y) : self._place(right, y)] = shown

    def _place(self, x: int, y: int) -> int:
        return (y * self.width + x) * WORDS


@lru_cache(maxsize=2)
def canvas_of(console: Console) -> Canvas:
    return Canvas(console)
