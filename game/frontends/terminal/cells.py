"""A frame as the terminal will show it: one integer a cell, so that frames compare at numpy's speed."""

from typing import Final, TypeAlias, final

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from game.frontends.terminal.colors import back_16, back_256, fore_16, fore_256, is_bright
from game.ui.glyphs import ascii_glyph, narrow_glyph
from game.ui.style import Colors, Rgb

# From the top: the glyph, 24 bits of foreground and 24 of background. A colour is 0xBBGGRR, or its
# number on the terminal, or with no colours a background of 1 for reverse video.
Cells: TypeAlias = NDArray[np.int64]

GLYPH_SHIFT: Final = 48
FORE_SHIFT: Final = 24
COLOR_MASK: Final = 0xFFFFFF
SPACE: Final = 32
UNKNOWN: Final = -1  # A cell of the terminal that could hold anything.

_LAST_GLYPH: Final = 0x3013  # Nearly all from here up are double width, as this one is.
_MOST_REMEMBERED: Final = 50_000


def rgb_of(code: int) -> Rgb:
    return code & 255, code >> 8 & 255, code >> 16


@final
class Converter:
    """Turns consoles into cells, looking only at what differs from the console before."""

    def __init__(self, colors: Colors, ascii: bool) -> None:
        self._colors = colors
        self._ascii = ascii
        self._drawn: Cells = np.zeros(0, dtype=np.int64)
        self._cells: Cells = np.zeros(0, dtype=np.int64)
        self._known: dict[int, int] = {}
        self._glyphs: dict[int, int] = {0: SPACE}

    def convert(self, console: Console) -> Cells:
        """Return the cells, indexed [y, x]. The next call writes over them."""
        words = console.rgba.reshape(-1).view("<u4")  # Three a cell: glyph, foreground, background.
        drawn = np.minimum(words[0::3], _LAST_GLYPH).astype(np.int64) << FORE_SHIFT
        drawn |= words[1::3] & COLOR_MASK
        drawn <<= FORE_SHIFT
        drawn |= words[2::3] & COLOR_MASK
        if len(drawn) != len(self._drawn):
            self._drawn = np.full_like(drawn, UNKNOWN)
            self._cells = np.empty_like(drawn)
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        changed = (drawn != self._drawn).nonzero()[0]
        fresh: list[int] = drawn[changed].tolist()
        known = self._known
        self._cells[changed] = [known[cell] if cell in known else self._learn(cell) for cell in fresh]
        self._drawn = drawn
        return self._cells.reshape(console.height, console.width)

    def _learn(self, drawn: int) -> int:
        code, fore, back = drawn >> GLYPH_SHIFT, drawn >> FORE_SHIFT & COLOR_MASK, drawn & COLOR_MASK
        # Half blocks draw pictures: one in its background's colour is two pixels alike, not lost text.
        glyph = SPACE if fore == back and 0x2580 <= code <= 0x259F else self._glyph(code)
        if self._colors == "256":
            back = back_256(rgb_of(back))
            fore = fore_256(rgb_of(fore), back)
        elif self._colors == "16":
            back = back_16(rgb_of(back))
            fore = fore_16(rgb_of(fore), back)
        elif self._colors == "none":
            fore, back = 0, int(is_bright(rgb_of(back)))
        if glyph == SPACE:
            fore = 0  # Blanks that look alike must be equal.
        cell = glyph << GLYPH_SHIFT | fore << FORE_SHIFT | back
        self._known[drawn] = cell
        return cell

    def _glyph(self, code: int) -> int:
        if code not in self._glyphs:
            self._glyphs[code] = ord(ascii_glyph(chr(code)) if self._ascii else narrow_glyph(chr(code)))
        return self._glyphs[code]
