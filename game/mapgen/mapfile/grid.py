"""A file's lines as rows of one character a tile, and the way back to the lines."""

import re
from dataclasses import dataclass
from typing import Final

from game.core.errors import InputError, printable, quoted
from game.core.geometry import MAX_SIDE, Pos
from game.mapgen.mapfile.characters import BLOCKS, WALLS, is_safe, plain

_DELIMITERS: Final = ",;\t，、"
_WRAPPING: Final = " \t\u3000\xa0\"'[]"  # What may surround a cell's character.
# As numpy and spreadsheets write 0 and 1.
_DECIMAL: Final = re.compile(r"[01](?:\.0+(?:[eE]\+00)?|[eE]\+00)")


@dataclass(frozen=True)
class Grid:
    name: str
    lines: list[str]  # The whole file, titles too.
    numbers: list[int]  # Which line each row is on, from 0.
    rows: list[str]  # Without indentation or trailing spaces, so they may be uneven.
    indent: int = 0  # In characters, or in cells where there is a delimiter.
    stride: int = 1  # Characters a tile: 2 where they are spaced out.
    delimiter: str = ""

    def where(self, at: Pos) -> str:
        """Return a tile's place in the file, as an editor counts it."""
        number = self.numbers[at[1]]
        if self.delimiter:
            cells = self.lines[number].split(self.delimiter)
            index = min(self.indent + at[0], len(cells) - 1)
            lead = len(cells[index]) - len(cells[index].lstrip(_WRAPPING))
            column = sum(len(cell) + 1 for cell in cells[:index]) + lead
        else:
            column = self.indent + at[0] * self.stride
        return f"line {number + 1}, column {column + 1}"

    def find(self, characters: str) -> Pos:
        """Return the first tile that is one of `characters`. There must be one."""
        pattern = re.compile(f"[{re.escape(characters)}]")
        return next((found.start(), y) for y, row in enumerate(self.rows) if (found := pattern.search(row)))

    def redrawn(self, rows: list[list[str]]) -> str:
        """Return the file with other text for each tile."""
        lines = list(self.lines)
        for number in set(range(len(lines))).difference(self.numbers):
            lines[number] = "".join(c if is_safe(c) else printable(c) for c in lines[number])
        for number, tiles in zip(self.numbers, rows, strict=True):
            if tiles:
                lines[number] = self._redrawn_line(lines[number], tiles)
        return "".join(line + "\n" for line in lines)

    def _redrawn_line(self, line: str, tiles: list[str]) -> str:
        if not self.delimiter:
            end = self.indent + (len(tiles) - 1) * self.stride + 1
            return line[: self.indent].ljust(self.indent) + (" " * (self.stride - 1)).join(tiles) + line[end:]
        cells = line.split(self.delimiter)
        cells += [""] * (self.indent + len(tiles) - len(cells))
        for index, tile in enumerate(tiles, self.indent):
            old = _content(cells[index])
            if tile != old:
                cells[index] = tile.join(cells[index].rsplit(old, 1)) if old in cells[index] else tile
        return self.delimiter.join(cells)


def read_grid(name: str, lines: list[str], span: range) -> Grid:
    numbers = list(span)
    # Line ends that were converted twice leave an empty line after every row.
    if len(numbers) > 3 and not any(lines[number] for number in numbers[1::2]):
        numbers = numbers[::2]
    body = [lines[number] for number in numbers]
    check_extent(name, 0, len(body) // 2)
    if delimiter := _delimiter(body):
        check_extent(name, body[0].strip(delimiter + _WRAPPING).count(delimiter), 0)
        body = [_cells(name, lines[number], number, delimiter) for number in numbers]
    rows, indent = _dedented(body)
    stride = 1 if delimiter else _stride(rows)
    rows = [row[::stride] for row in rows]
    width = max(map(len, rows))
    # A blank line is a row only where spaces are floor; in a framed map, only if it is as wide as a row.
    spaced = any(" " in row.lstrip() for row in rows)
    framed = len(rows[0].replace(" ", "")) * 4 > width * 3
    kept = [y for y, row in enumerate(rows) if row or (spaced and (not framed or len(body[y]) >= width))]
    check_extent(name, width, len(kept))
    if not kept:
        raise InputError(f"{name} holds no map")
    return Grid(name, lines, [numbers[y] for y in kept], [rows[y] for y in kept], indent, stride, delimiter)


def check_extent(name: str, width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        side = "wider" if width > MAX_SIDE else "taller"
        raise InputError(f"{name}: the map is {side} than the limit of {MAX_SIDE} tiles")


def _delimiter(body: list[str]) -> str:
    """Return what separates the cells, if anything does.

    Our own roads are commas too, but there walls stand side by side in the first and the last row.
    """
    rims = [body[0].strip(), body[-1].strip()]
    for delimiter in _DELIMITERS:
        if all(delimiter in rim for rim in rims):
            cells = [cell.strip(_WRAPPING) for rim in rims for cell in rim.split(delimiter)]
            if not any(len(cell) > 1 and all(plain(c) in WALLS + BLOCKS for c in cell) for cell in cells):
                return delimiter
    return " " if all(_DECIMAL.fullmatch(cell) for cell in rims[0].split(" ")) else ""


def _cells(name: str, line: str, number: int, delimiter: str) -> str:
    cells = [_content(cell) for cell in line.split(delimiter)]
    row = "".join(cells)
    if len(row) != len(cells):
        cells = [cell[0] if _DECIMAL.fullmatch(cell) else cell for cell in cells]
        row = "".join(cells)
    if len(row) != len(cells):
        long = next(cell for cell in cells if len(cell) > 1)
        place = f"line {number + 1}, column {line.index(long) + 1}"
        raise InputError(f"{name}, {place}: the cell {quoted(long)} is not one character; write one a cell")
    return row


def _content(cell: str) -> str:
    return cell.strip(_WRAPPING) or ("\u3000" if "\u3000" in cell else " ")


def _dedented(rows: list[str]) -> tuple[list[str], int]:
    rows = [row.rstrip() for row in rows]
    indent = min((len(row) - len(row.lstrip()) for row in rows if row), default=0)
    return [row[indent:] for row in rows], indent


def _stride(rows: list[str]) -> int:
    """Return how far apart the tiles stand, as in `1 0 1`: some row is full, and none is out of step."""
    for stride in (2, 3):
        gaps = (row[offset::stride] for row in rows for offset in range(1, stride))
        if len(rows) > 1 and not any(gap.strip() for gap in gaps):
            width = max(map(len, rows))
            if width > 1 and any(len(row) == width and " " not in row[::stride] for row in rows):
                return stride
    return 1
