"""Maps written as tables: a cell for each tile, with something between the cells."""

import re
import unicodedata
from typing import Any, Final

from game.core.errors import InputError, quoted
from game.mapgen.mapfile.characters import WALLS, narrow

WRAPPING: Final = " \t\u3000\xa0\"'[]{}"  # What may surround a cell's content.
MARKDOWN_RULE: Final = re.compile(r"\s*\|(?: *:?-+:? *\|)+\s*")

_DELIMITERS: Final = ",;\t，、"
# Also as numpy and spreadsheets write a whole number.
_NUMBER: Final = re.compile(r"-?[0-9]{1,18}(?:\.0+)?|-?[0-9](?:\.[0-9]{1,30})?[eE]\+0[0-9]")
FIRST_STAND_IN: Final = 0xF0000  # Unicode's private use area.
MAX_NUMBERS: Final = 60_000
TILE_BITS: Final = (1 << 28) - 1  # In the bits above these, Tiled says how a tile is flipped.


def delimiter_of(body: list[str]) -> str:
    """Return what separates the cells, if anything does.

    Our own roads are commas too, but there walls stand side by side in the first and the last row.
    """
    rims = [body[0].strip(), body[-1].strip()]
    for delimiter in _DELIMITERS:
        if all(delimiter in rim for rim in rims):
            cells = [cell.strip(WRAPPING) for rim in rims for cell in rim.split(delimiter)]
            if not any(len(cell) > 1 and _is_wall(cell) and not cell.isdigit() for cell in cells):
                return delimiter
    filled = [line for line in body if line.strip()]
    markdown = all(re.fullmatch(r"\|(?: +(?:[^\s|_] +)?\|| *[^\s|_] *\|){2,}+", rim) for rim in rims)
    if markdown and len({line.count("|") for line in filled}) == 1:
        return "|"
    words = rims[0].strip(WRAPPING).split()
    if len(words) > 1 and all(map(_NUMBER.fullmatch, words)):
        # Runs of one digit, as in `111 1`, are walls with a gap, unless every row has as many.
        even = all(len(line.strip(WRAPPING).split()) == len(words) for line in filled)
        return " " if even and any(re.search(r"[^01\s]|10|01", rim) for rim in rims) else ""
    return ""


def named_numbers(wall: str) -> list[tuple[int, int]]:
    """Return the lowest and the highest of each number or range in a --wall such as `-1,12,20-22`."""
    wall = unicodedata.normalize("NFKC", wall).replace("−", "-")
    spans = re.findall(r"(-?[0-9]{1,18})(?:(?:[-–]| [-–] | ?\.\. ?)(-?[0-9]{1,18}))?", wall)
    return [(min(ends), max(ends)) for ends in ((int(first), int(last or first)) for first, last in spans)]


def is_among(numbers: Any, spans: list[tuple[int, int]]) -> Any:
    """`numbers` is one number, or an array."""
    return sum((low <= numbers) & (numbers <= high) for low, high in spans) > 0


def _is_wall(cell: str) -> bool:
    return all(narrow(character) in WALLS for character in cell)


def split(line: str, delimiter: str) -> list[str]:
    """Return the cells with their padding, so that joining them gives the line again."""
    return re.split(r"(?<=[^ \[]) ", line) if delimiter == " " else line.split(delimiter)


def content(cell: str) -> str:
    return cell.strip(WRAPPING) or ("\u3000" if "\u3000" in cell else " ")


def read_table(name: str, lines: dict[int, str], delimiter: str) -> tuple[list[str], dict[str, str]]:
    """Return rows of a character a cell, and the number that each stand-in character stands for.

    `lines` are the table's, by their number in the file.
    """
    stand_ins: dict[str, str] = {}
    characters: dict[str, str] = {}
    rows = []
    for number, line in lines.items():
        cells = split(line, delimiter)
        for cell in dict.fromkeys(cells):
            if cell not in characters:
                value = _value(content(cell))
                if value is None or len(stand_ins) == MAX_NUMBERS:
                    place = f"{name}, line {number + 1}, column {line.index(content(cell)) + 1}"
                    fault = "one number too many" if value else "neither one character nor a whole number"
                    raise InputError(f"{place}: the cell {quoted(content(cell))} is {fault}")
                if len(value) > 1:
                    value = stand_ins.setdefault(value, chr(FIRST_STAND_IN + len(stand_ins)))
                characters[cell] = value
        rows.append("".join([characters[cell] for cell in cells]))
    numbers = {character: value for value, character in stand_ins.items()}
    heads = [numbers.get(character, character) for character in rows[0].strip()]
    if len(heads) > 3 and heads in ([str(first + x) for x in range(len(heads))] for first in (0, 1)):
        raise InputError(
            f"{name}, line {next(iter(lines)) + 1}: these look like the numbers of the columns; "
            "save the table without its header and index"
        )
    return rows, numbers


def _value(text: str) -> str | None:
    if len(text) == 1:
        return text
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    if not _NUMBER.fullmatch(text) or float(text) % 1:
        return None
    number = int(text) if text.lstrip("-").isdigit() else int(float(text))
    return str(number & TILE_BITS if TILE_BITS < abs(number) < 1 << 32 else number)
