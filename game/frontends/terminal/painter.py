"""The fewest bytes, near enough, that turn the frame on the terminal into the next one."""

import re
from typing import Final, final

from librt.strings import StringWriter
from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from game.core.geometry import Pos
from game.frontends.terminal.cells import (
    COLOR_MASK,
    FORE_SHIFT,
    GLYPH_SHIFT,
    UNKNOWN,
    Converter,
)
from game.frontends.terminal.detect import Abilities
from game.frontends.terminal.scroll import scroll
from game.ui.canvas import SPACE, canvas_of
from game.ui.console import Console
from game.ui.style import Colors

_ANY: Final = -1  # The foreground of blanks; and a colour or place that is not known.
_BRIDGE: Final = 3  # Printing this many unchanged cells again is no dearer than jumping them.
_SCROLL_FROM: Final = 60  # With fewer cells changed, looking for a scroll is not worth the time.
_LONG_SPACE: Final = " " * 12
_LONG_BLANK: Final = re.compile(f"{_LONG_SPACE}+")
_CELL_BYTES: Final = {"true": 8, "256": 5, "16": 4, "none": 2}


@final
@mypyc_attr(acyclic=True)
class _Run:
    """Neighbouring cells of one row, from `start` up to `end`, that need no change of colour."""

    def __init__(self, start: i64, end: i64, fore: i64, back: i64) -> None:
        self.start = start
        self.end = end
        self.fore = fore
        self.back = back


@final
class Painter:
    """Remembers the terminal's cells, cursor and colours, and writes only what changes them."""

    def __init__(self, colors: Colors, ascii: bool, abilities: Abilities) -> None:
        self._colors = colors
        self._editing: bool = abilities.editing
        self._erases_in_color: bool = abilities.erases_in_color
        self._converter = Converter(colors, ascii)
        self._shown = vec[i64]()
        self._wide: dict[int, str] = {}
        self._size: Pos = (0, 0)
        self._cursor: i64 = _ANY
        self._fore: i64 = _ANY
        self._back: i64 = _ANY

    def forget(self) -> None:
        """Something else has drawn on the terminal: paint all of the next frame."""
        self._size = (0, 0)

    def paint(self, console: Console, rest: Pos | None = None) -> bytes:
        """Return the next frame, which leaves the cursor on the cell `rest`."""
        canvas = canvas_of(console)
        cells = self._converter.convert(canvas)
        width: i64 = canvas.width
        out, wide = StringWriter(), self._converter.wide
        # Wide characters go on top of the rest, and are all painted again when anything changes.
        if (
            self._wide
            and (canvas.width, canvas.height) == self._size
            and (wide != self._wide or _changed(cells, self._shown))
        ):
            for at in self._wide:
                self._shown[at] = self._shown[at + 1] = UNKNOWN
        if (canvas.width, canvas.height) != self._size:
            self._size, self._shown = (canvas.width, canvas.height), vec[i64]([UNKNOWN] * len(cells))
            self._cursor = self._fore = self._back = _ANY
            out.write("\x1b[m")
        elif _changed(cells, self._shown) >= _SCROLL_FROM:
            codes, self._shown = scroll(self._shown, cells, width, self._editing, _CELL_BYTES[self._colors])
            if codes:
                out.write(codes)
                self._cursor = _ANY
        runs = _runs(cells, self._shown, width)
        for run in _by_color(runs) if self._colors in ("true", "256") else runs:
            self._move(out, run.start, width)
            self._set_colors(out, run.fore, run.back)
            self._print(out, run, cells, width)
        if runs or wide != self._wide:
            for at, glyph in wide.items():
                self._move(out, at, width)
                self._set_colors(out, cells[at] >> FORE_SHIFT & COLOR_MASK, cells[at] & COLOR_MASK)
                out.write(glyph)
                self._cursor = _ANY
            self._wide = dict(wide)
        if rest is not None:
            to: i64 = rest[1] * width + rest[0]
            self._move(out, to, width)
            self._cursor = to
        self._shown = cells[:]
        frame = out.getvalue()
        if len(frame) > 1000 and self._editing:
            frame = f"\x1b[?2026h{frame}\x1b[?2026l"  # It may arrive in parts: have them shown as one.
        return frame.encode()

    def _move(self, out: StringWriter, to: i64, width: i64) -> None:
        if to == self._cursor:
            return
        x, y = to % width, to // width
        if self._cursor != _ANY and self._cursor // width == y:
            distance = to - self._cursor
            _write_number(out, "\x1b[", distance if distance > 0 else -distance)
            out.write("C" if distance > 0 else "D")
        else:
            _write_number(out, "\x1b[", y + 1)
            if x:
                _write_number(out, ";", x + 1)
            out.write("H")

    def _set_colors(self, out: StringWriter, fore: i64, back: i64) -> None:
        if self._colors == "none":
            if back != self._back:
                out.write("\x1b[7m" if back else "\x1b[m")
        elif fore != _ANY and fore != self._fore:
            # The Linux console shows a bright colour by turning bold on, and only 22 turns that off.
            unbold = self._colors == "16" and fore < 8 and not 0 <= self._fore < 8
            self._write_color(out, "\x1b[22;" if unbold else "\x1b[", fore, 30)
            if back != self._back:
                self._write_color(out, ";", back, 40)
            out.write("m")
            self._fore = fore
        elif back != self._back:
            self._write_color(out, "\x1b[", back, 40)
            out.write("m")
        self._back = back

    def _write_color(self, out: StringWriter, before: str, color: i64, base: i64) -> None:
        """`base` is 30 for a foreground and 40 for a background."""
        if self._colors == "true":
            _write_number(out, before, base + 8)
            _write_number(out, ";2;", color & 255)
            _write_number(out, ";", color >> 8 & 255)
            _write_number(out, ";", color >> 16)
        elif self._colors == "256":
            _write_number(out, before, base + 8)
            _write_number(out, ";5;", color)
        else:
            _write_number(out, before, base + color if color < 8 else base + 52 + color)

    def _print(self, out: StringWriter, run: _Run, cells: vec[i64], width: i64) -> None:
        glyphs = StringWriter()
        for tile in range(run.start, run.end):
            glyphs.append(cells[tile] >> GLYPH_SHIFT)
        text = glyphs.getvalue()
        ends_row = run.end % width == 0
        self._cursor = _ANY if ends_row else run.end  # Terminals differ on where the last column leaves it.
        if len(text) > _BRIDGE and self._can_erase(run.back):
            kept = text.rstrip(" ")
            blanks = len(text) - len(kept)
            if ends_row and blanks > _BRIDGE:
                text = kept + "\x1b[K"
            elif self._editing and blanks > 2 * _BRIDGE:
                text = f"{kept}\x1b[{blanks}X"
                self._cursor = run.end - blanks
            if self._editing and len(kept) > 12 and _LONG_SPACE in text:
                text = _LONG_BLANK.sub(_erase_and_skip, text)
        out.write(text)

    def _can_erase(self, back: i64) -> bool:
        return back == 0 if self._colors == "none" else self._erases_in_color


def _write_number(out: StringWriter, before: str, number: i64) -> None:
    """Write some text and then a number, a digit at a time. That is quicker than making a string of it."""
    if number < 10:
        out.write(before)
    else:
        _write_number(out, before, number // 10)
    out.append(ord("0") + number % 10)


def _erase_and_skip(blank: re.Match[str]) -> str:
    return f"\x1b[{len(blank[0])}X\x1b[{len(blank[0])}C"


def _changed(cells: vec[i64], shown: vec[i64]) -> i64:
    count: i64 = 0
    for tile in range(len(cells)):
        if cells[tile] != shown[tile]:
            count += 1
    return count


def _runs(cells: vec[i64], shown: vec[i64], width: i64) -> list[_Run]:
    runs: list[_Run] = []
    end: i64 = 0
    for start in range(len(cells)):
        if start < end or cells[start] == shown[start]:
            continue
        row_end = start - start % width + width
        back = cells[start] & COLOR_MASK
        fore: i64 = _ANY
        tile = end = start
        while tile < row_end and tile - end <= _BRIDGE:
            cell = cells[tile]
            if cell & COLOR_MASK != back:
                break
            differs = cell != shown[tile]
            if cell >> GLYPH_SHIFT != SPACE:
                if fore == _ANY and differs:
                    fore = cell >> FORE_SHIFT & COLOR_MASK
                elif fore != cell >> FORE_SHIFT & COLOR_MASK:
                    break
            tile += 1
            if differs:
                end = tile
        runs.append(_Run(start, end, fore, back))
    return runs


def _by_color(runs: list[_Run]) -> list[_Run]:
    """Bring runs of the same colours together, for where naming a colour is dearer than a jump."""
    groups: dict[int, list[_Run]] = {}
    for run in runs:
        colors: int = run.fore << FORE_SHIFT | run.back
        if colors in groups:
            groups[colors].append(run)
        else:
            groups[colors] = [run]
    return [run for group in groups.values() for run in group]
