"""The fewest bytes, near enough, that turn the frame on the terminal into the next one."""

import re
from typing import Final, final

from librt.strings import StringWriter
from librt.vecs import vec
from mypy_extensions import i64
from tcod.console import Console

from game.core.geometry import Pos
from game.frontends.terminal.cells import (
    COLOR_MASK,
    FORE_SHIFT,
    GLYPH_SHIFT,
    UNKNOWN,
    Converter,
    rgb_of,
)
from game.frontends.terminal.detect import Abilities
from game.frontends.terminal.scroll import scroll
from game.ui.canvas import SPACE, canvas_of
from game.ui.style import Colors

_ANY: Final = -1  # The foreground of blanks; and a colour or place that is not known.
_BRIDGE: Final = 3  # Printing this many unchanged cells again is no dearer than jumping them.
_SCROLL_FROM: Final = 60  # With fewer cells changed, looking for a scroll is not worth the time.
_MOST_CODES: Final = 10_000
_LONG_BLANK: Final = re.compile(" {12,}")
_CELL_BYTES: Final = {"true": 8, "256": 5, "16": 4, "none": 2}


@final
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
        self._abilities = abilities
        self._converter = Converter(colors, ascii)
        self._shown = vec[i64]()
        self._size: Pos = (0, 0)
        self._codes: dict[int, str] = {}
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
        out: list[str] = []
        if (canvas.width, canvas.height) != self._size:
            self._size, self._shown = (canvas.width, canvas.height), vec[i64]([UNKNOWN] * len(cells))
            self._cursor = self._fore = self._back = _ANY
            out.append("\x1b[m")
        elif _changed(cells, self._shown) >= _SCROLL_FROM:
            editing, cell_bytes = self._abilities.editing, _CELL_BYTES[self._colors]
            codes, self._shown = scroll(self._shown, cells, width, editing, cell_bytes)
            if codes:
                out.append(codes)
                self._cursor = _ANY
        runs = _runs(cells, self._shown, width)
        for run in _by_color(runs) if self._colors in ("true", "256") else runs:
            self._move(out, run.start, width)
            self._set_colors(out, run.fore, run.back)
            self._print(out, run, cells, width)
        if rest is not None:
            to: i64 = rest[1] * width + rest[0]
            self._move(out, to, width)
            self._cursor = to
        self._shown = cells[:]
        frame = "".join(out)
        if len(frame) > 1000 and self._abilities.editing:
            frame = f"\x1b[?2026h{frame}\x1b[?2026l"  # It may arrive in parts: have them shown as one.
        return frame.encode()

    def _move(self, out: list[str], to: i64, width: i64) -> None:
        if to == self._cursor:
            return
        x, y = to % width, to // width
        if self._cursor != _ANY and self._cursor // width == y:
            distance = to - self._cursor
            out.append(f"\x1b[{distance}C" if distance > 0 else f"\x1b[{-distance}D")
        else:
            out.append(f"\x1b[{y + 1};{x + 1}H" if x else f"\x1b[{y + 1}H")

    def _set_colors(self, out: list[str], fore: i64, back: i64) -> None:
        if self._colors == "none":
            if back != self._back:
                out.append("\x1b[7m" if back else "\x1b[m")
        elif fore != _ANY and fore != self._fore:
            also = ";" + self._code(back, 40) if back != self._back else ""
            # The Linux console shows a bright colour by turning bold on, and only 22 turns that off.
            unbold = "22;" if self._colors == "16" and fore < 8 and not 0 <= self._fore < 8 else ""
            out.append(f"\x1b[{unbold}{self._code(fore, 30)}{also}m")
            self._fore = fore
        elif back != self._back:
            out.append(f"\x1b[{self._code(back, 40)}m")
        self._back = back

    def _code(self, color: int, base: int) -> str:
        """Return the number or numbers that name a colour. `base` is 30 for a foreground, or else 40."""
        key = color << 6 | base
        code = self._codes.get(key)
        if code is None:
            if len(self._codes) >= _MOST_CODES:
                self._codes.clear()
            code = self._codes[key] = self._spell(color, base)
        return code

    def _spell(self, color: int, base: int) -> str:
        if self._colors == "true":
            red, green, blue = rgb_of(color)
            return f"{base + 8};2;{red};{green};{blue}"
        if self._colors == "256":
            return f"{base + 8};5;{color}"
        return str(base + color if color < 8 else base + 52 + color)

    def _print(self, out: list[str], run: _Run, cells: vec[i64], width: i64) -> None:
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
            elif self._abilities.editing and blanks > 2 * _BRIDGE:
                text = f"{kept}\x1b[{blanks}X"
                self._cursor = run.end - blanks
            if self._abilities.editing and len(kept) > 12:
                text = _LONG_BLANK.sub(_erase_and_skip, text)
        out.append(text)

    def _can_erase(self, back: i64) -> bool:
        return back == 0 if self._colors == "none" else self._abilities.erases_in_color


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
