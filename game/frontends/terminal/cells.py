"""A frame as the terminal will show it: one integer a cell, so that frames compare quickly."""

from typing import Final, final

from librt.strings import read_i32_le
from librt.vecs import vec
from mypy_extensions import i32, i64

from game.frontends.terminal.colors import back_16, back_256, fore_16, fore_256, is_bright
from game.ui.canvas import SPACE, TAIL, WORDS, Canvas
from game.ui.glyphs import ascii_glyph, is_wide, narrow_glyph
from game.ui.style import Colors, Rgb

# A cell is, from the top: the glyph, 24 bits of foreground and 24 of background. A colour is 0xBBGGRR, or
# its number on the terminal, or with no colours a background of 1 for reverse video.
GLYPH_SHIFT: Final = 48
FORE_SHIFT: Final = 24
COLOR_MASK: Final = 0xFFFFFF
UNKNOWN: Final = -1  # A cell of the terminal that could hold anything.

_LAST_GLYPH: Final = 0x3013  # Nearly all from here up are double width, as this one is.
_CELL_BYTES: Final = 4 * WORDS
_MOST_REMEMBERED: Final = 50_000


def rgb_of(code: int) -> Rgb:
    return code & 255, code >> 8 & 255, code >> 16


@final
class Converter:
    """Turns consoles into cells, looking only at what differs from the console before."""

    def __init__(self, colors: Colors, ascii: bool) -> None:
        self._colors = colors
        self._ascii = ascii
        self._words = b""
        self._width = 0
        self._drawn = vec[i64]()
        self._cells = vec[i64]()
        self._known: dict[int, int] = {}
        self.wide: dict[int, str] = {}  # By its first cell, each character that takes two.
        self._glyphs = vec[i32]([0] * (_LAST_GLYPH + 1))  # What is printed for each, or 0 until it is met.

    def convert(self, canvas: Canvas) -> vec[i64]:
        """Return the cells, row by row. The next call writes over them."""
        words, width = canvas.words.tobytes(), canvas.width
        count = width * canvas.height
        if count != len(self._drawn) or width != self._width:
            self._words, self._width, self.wide = b"", width, {}
            self._drawn, self._cells = vec[i64]([UNKNOWN] * count), vec[i64]([UNKNOWN] * count)
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        for first in range(0, count, max(1, width)):
            start, end = first * _CELL_BYTES, (first + width) * _CELL_BYTES
            if words[start:end] != self._words[start:end]:
                self._convert_row(words, first, first + width)
        self._words = words
        return self._cells

    def _convert_row(self, words: bytes, first: i64, end: i64) -> None:
        before, cells = self._drawn, self._cells
        if self.wide:
            self.wide = {at: glyph for at, glyph in self.wide.items() if not first <= at < end}
        for index in range(first, end):
            code: i64 = int(read_i32_le(words, index * _CELL_BYTES))
            fore: i64 = int(read_i32_le(words, index * _CELL_BYTES + 4))
            back: i64 = int(read_i32_le(words, index * _CELL_BYTES + 8))
            if code == TAIL and index > first and not self._ascii:
                left: i64 = int(read_i32_le(words, (index - 1) * _CELL_BYTES))
                head = chr(left if 0 <= left <= 0x10FFFF else SPACE)
                if is_wide(head) and head.isprintable():
                    self.wide[int(index - 1)] = head
            code = code if 0 <= code < _LAST_GLYPH else _LAST_GLYPH
            drawn = code << GLYPH_SHIFT | (fore & COLOR_MASK) << FORE_SHIFT | back & COLOR_MASK
            if drawn != before[index]:
                before[index], cells[index] = drawn, self._cell(code, fore & COLOR_MASK, back & COLOR_MASK)

    def _cell(self, code: i64, fore: i64, back: i64) -> i64:
        # Half blocks draw pictures: one in its background's colour is two pixels alike, not lost text.
        glyph: i64 = SPACE if fore == back and 0x2580 <= code <= 0x259F else self._glyph(code)
        colors = fore << FORE_SHIFT | back if self._colors == "true" else self._fewer_colors(fore, back)
        if glyph == SPACE:
            colors &= COLOR_MASK  # Blanks that look alike must be equal.
        return glyph << GLYPH_SHIFT | colors

    def _fewer_colors(self, fore: i64, back: i64) -> i64:
        drawn: int = fore << FORE_SHIFT | back
        colors = self._known.get(drawn)
        if colors is None:
            if self._colors == "none":
                colors = int(is_bright(rgb_of(back)))
            elif self._colors == "16":
                behind = back_16(rgb_of(back))
                colors = fore_16(rgb_of(fore), behind) << FORE_SHIFT | behind
            else:
                behind = back_256(rgb_of(back))
                colors = fore_256(rgb_of(fore), behind) << FORE_SHIFT | behind
            self._known[drawn] = colors
        return colors

    def _glyph(self, code: i64) -> i64:
        if not self._glyphs[code]:
            glyph = ascii_glyph(chr(code)) if self._ascii else narrow_glyph(chr(code))
            self._glyphs[code] = ord(glyph) if code else SPACE
        return int(self._glyphs[code])
