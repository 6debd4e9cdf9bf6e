"""A file's lines as rows of one character a tile, and the way back to the lines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Final

from game.core.errors import InputError, printable, quoted
from game.core.geometry import MAX_SIDE, Pos
from game.mapgen.mapfile.characters import is_safe
from game.mapgen.mapfile.table import MARKDOWN_RULE, WRAPPING, content, delimiter_of, read_table, split

# A row as a string in a program: `"#S #",`
_STRING: Final = re.compile(r"""([^"']*+(["']))([^"']{2,}+)\2[\s,;+\])}]*+""")


@dataclass(frozen=True)
class Grid:
    name: str
    lines: list[str]  # The whole file, titles too.
    numbers: list[int]  # Which line each row is on, from 0.
    rows: list[str]  # Without indentation or trailing spaces, so they may be uneven.
    indent: int = 0  # In characters, or in cells where there is a delimiter.
    stride: int = 1  # Characters a tile: 2 where they are spaced out.
    delimiter: str = ""
    long_cells: dict[str, str] = field(default_factory=dict)  # By the character that stands in for each.
    stored: bool = False  # A program's file, in which lines and columns say nothing of a tile's place.
    numeric: bool = False  # Its tiles are numbers, even if each has only one digit.

    def where(self, at: Pos) -> str:
        """Return a tile's place in the file, as an editor counts it."""
        if self.stored:
            return "tile {},{}".format(*at)
        number = self.numbers[at[1]]
        if self.delimiter:
            cells = split(self.lines[number], self.delimiter)
            index = min(self.indent + at[0], len(cells) - 1)
            lead = len(cells[index]) - len(cells[index].lstrip(WRAPPING))
            column = sum(len(cell) + 1 for cell in cells[:index]) + lead
        else:
            column = self.indent + at[0] * self.stride
        return f"line {number + 1}, column {column + 1}"

    def find(self, characters: str) -> Pos:
        """Return the first tile that is one of `characters`. There must be one."""
        return next(iter(self.find_all(characters)))

    def find_all(self, characters: str) -> Iterable[Pos]:
        if not characters:
            return []
        pattern = re.compile(f"[{re.escape(characters)}]")
        return ((found.start(), y) for y, row in enumerate(self.rows) for found in pattern.finditer(row))

    def spelled(self, characters: Iterable[str]) -> str:
        """Return these characters as --wall takes them."""
        return ("," if self.long_cells or self.numeric else "").join(
            self.long_cells.get(c, c) for c in characters
        )

    def quoted_at(self, at: Pos) -> str:
        return quoted(self.spelled(self.rows[at[1]][at[0] : at[0] + 1] or " "))

    def rim(self) -> str:
        """Return the first and the last row, and both ends of the others."""
        rows = self.rows
        return rows[0] + "".join(row[:1] + row[1:][-1:] for row in rows[1:-1]) + "".join(rows[1:][-1:])

    def margins(self) -> tuple[tuple[int, int], tuple[int, int]]:
        """Return 1 for each side where spaces were left out: above and below, then left and right."""
        if self.delimiter or self.stride > 1 or self.stored:
            return (0, 0), (0, 0)
        end = self.indent + max(map(len, self.rows))
        body = [self.lines[number] for number in self.numbers]
        above, below = (
            0 <= number < len(self.lines) and self.lines[number].isspace()
            for number in (self.numbers[0] - 1, self.numbers[-1] + 1)
        )
        left = all(line[self.indent - 1 : self.indent] in (" ", "") for line in body) and self.indent > 0
        return (int(above), int(below)), (int(left), int(all(line[end : end + 1] == " " for line in body)))

    def redrawn(self, rows: list[list[str]]) -> str:
        """Return the file with other text for each tile."""
        lines = list(self.lines)
        for number in set(range(len(lines))).difference(self.numbers):
            lines[number] = _safe(lines[number])
        for number, tiles in zip(self.numbers, rows, strict=True):
            lines[number] = self._redrawn_line(lines[number], tiles) if tiles else _safe(lines[number])
        return "".join(line + "\n" for line in lines)

    def _redrawn_line(self, line: str, tiles: list[str]) -> str:
        if not self.delimiter:
            end = self.indent + (len(tiles) - 1) * self.stride + 1
            before = _safe(line[: self.indent]).ljust(self.indent)
            return before + (" " * (self.stride - 1)).join(tiles) + _safe(line[end:])
        cells = split(line, self.delimiter)
        cells += [""] * (self.indent + len(tiles) - len(cells))
        for index, tile in enumerate(tiles, self.indent):
            old = content(cells[index])
            if len(old) > 1:  # A number keeps its spelling, inside any colour codes.
                tile = re.sub(r"(\x1b\[[0-9;]*m)|[^$＄]", lambda part: part[1] or "\0", tile)
                tile = tile.replace("\0", old)
            if self.delimiter == "|" and cells[index] == "   ":
                cells[index] = f" {tile} "
            elif tile != old:
                cells[index] = tile.join(cells[index].rsplit(old, 1)) if old in cells[index] else tile
        return self.delimiter.join(cells)


def _safe(text: str) -> str:
    return "".join(c if is_safe(c) else printable(c) for c in text)


def raw_grid(name: str, lines: list[str], span: range) -> Grid:
    """Return these lines with a tile for every character or cell, and a row for every blank line."""
    numbers = list(span)
    # Line ends that were converted twice leave an empty line after every row.
    if len(numbers) > 3 and not any(lines[number] for number in numbers[1::2]):
        numbers = numbers[::2]
    check_extent(name, 0, len(numbers) // 2)
    body = [lines[number] for number in numbers]
    long_cells: dict[str, str] = {}
    delimiter = ""
    if strings := _strings(body):
        body = strings
    elif delimiter := delimiter_of([line for line in body if not MARKDOWN_RULE.fullmatch(line)] or body):
        check_extent(name, len(split(body[0].strip(delimiter + WRAPPING), delimiter)), 0)
        numbers = [number for number in numbers if not MARKDOWN_RULE.fullmatch(lines[number])] or numbers
        body, long_cells = read_table(name, {number: lines[number] for number in numbers}, delimiter)
    rows = [row.rstrip() for row in body]
    indent = min((len(row) - len(row.lstrip()) for row in rows if row), default=0)
    return Grid(name, lines, numbers, [row[indent:] for row in rows], indent, 1, delimiter, long_cells)


def _strings(body: list[str]) -> list[str]:
    """Return the rows if each is a quoted string, and all begin in one column."""
    found = [_STRING.fullmatch(line) for line in body]
    strings = [(len(match[1]), match[3]) for match in found if match]
    if len(strings) < len(body) or len({column for column, _ in strings}) > 1:
        return []
    return [" " * column + row for column, row in strings]


def tidied(grid: Grid) -> Grid:
    """Return a raw grid without the spaces between its tiles, and without stray blank lines."""
    stride = 1 if grid.delimiter else _stride(grid.rows)
    rows = [row[::stride] for row in grid.rows]
    width = max(map(len, rows))
    # A blank line is a row only where spaces are floor; in a framed map, only if it is as wide as a row.
    spaced = any(" " in row.lstrip() for row in rows)
    framed = len(rows[0].replace(" ", "")) * 4 > width * 3

    def is_row(y: int) -> bool:
        line = grid.lines[grid.numbers[y]]
        length = len(split(line, grid.delimiter)) if grid.delimiter else len(line)
        return bool(rows[y]) or (spaced and (not framed or length >= width))

    kept = list(filter(is_row, range(len(rows))))
    check_extent(grid.name, width, len(kept))
    if not kept:
        raise InputError(f"{grid.name} holds no map")
    return replace(grid, numbers=[grid.numbers[y] for y in kept], rows=[rows[y] for y in kept], stride=stride)


def check_extent(name: str, width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        side = "wider" if width > MAX_SIDE else "taller"
        raise InputError(f"{name}: the map is {side} than the limit of {MAX_SIDE} tiles")


def _stride(rows: list[str]) -> int:
    """Return how far apart the tiles stand, as in `1 0 1`: some row is full, and none is out of step."""
    for stride in (2, 3):
        gaps = (row[offset::stride] for row in rows for offset in range(1, stride))
        if len(rows) > 1 and not any(gap.strip() for gap in gaps):
            width = max(map(len, rows))
            if width > 1 and any(len(row) == width and " " not in row[::stride] for row in rows):
                return stride
    return 1
