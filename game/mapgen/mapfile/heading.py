"""Telling a map's rows from the titles, size lines and notes around them."""

import re
import unicodedata
from typing import Final

from game.mapgen.mapfile.characters import GOALS, STARTS, WALLS

_MAX_NOTES: Final = 1000  # Lines above the map, and below it.
_FILLER: Final = (
    " \t,;[]{}()`\"'"  # All that is left of an empty spreadsheet row, a list's ends or a code fence.
)


def map_lines(lines: list[str], wall: str) -> range:
    """Return which lines hold the map. `wall` is any wall characters that the user has named."""
    # No word has one letter four times running, but a wall of letters does.
    wall += "".join(set(re.findall(r"([^\W\d_])\1{3}", _folded("".join(line[:200] for line in lines[:50])))))
    first, last = 0, len(lines) - 1
    while last >= max(0, len(lines) - _MAX_NOTES) and _is_note(lines[last], lines[last - 1], wall):
        last -= 1
    while first < min(last, _MAX_NOTES) and (
        _is_note(lines[first], lines[first + 1], wall)
        or _is_size(lines[first], lines[last])
        or (first > 0 and _is_underline(lines[first], lines[first - 1], wall))
    ):
        first += 1
    return range(first, last + 1)


def _is_note(line: str, neighbour: str, wall: str) -> bool:
    """Is it empty or does it hold words? A row with a stray word in its wall is still a row."""
    text = _folded(line)
    if not text:
        return True
    if not _has_word(text, wall):
        return False
    for mark in ",;\t":  # Cells that are mostly one or two letters are a table's row, and no title.
        short = [len(cell) <= 2 and cell.isascii() for cell in map(_folded, line.split(mark)) if cell]
        if 0 < line.count(mark) == neighbour.count(mark) and sum(short) * 2 > len(short):
            return False
    row = _folded(neighbour)
    tiles = sum(text.count(character) for character in set(row) if character in WALLS + ".0" + wall.upper())
    fits = len(text) == len(row) or any(0 < text.count(mark) == row.count(mark) for mark in ",;\t")
    return tiles < 2 or not fits


def _has_word(text: str, wall: str) -> bool:
    """Marks that stand side by side, like `SG`, are no word."""
    runs = (set(run).difference(WALLS + wall.upper()) for run in re.findall(r"[^\W\d_]{2,}", text))
    return any(len(letters) > 2 or not letters.issubset(STARTS + GOALS + "O") for letters in runs)


def _is_size(line: str, last_row: str) -> bool:
    text, row = _folded(line), _folded(last_row)
    if not re.fullmatch(r"(?:[WHNM] ?[=:] ?)?[0-9]+(?:[ \t,;X×*]+(?:[WHNM] ?[=:] ?)?[0-9]+)*", text):
        return False
    numbers = re.findall(r"[0-9]+", text)
    if len(numbers) > 2 and len(numbers) == len(
        re.findall(r"[0-9]+|[SG$]", row)
    ):  # A row of a table of numbers.
        return False
    if not re.search(r"[01]", row):
        return bool(re.search(r"[2-9]", text)) or (len(numbers) <= 2 and len(text) != len(row))
    # Above a grid of digits, only what could not be one of its rows.
    if len(numbers) == 1:
        return len(text) <= 4 and len(text) < len(row)
    return len(numbers) == 2 and all(number not in ("0", "1") for number in numbers)


def _is_underline(line: str, above: str, wall: str) -> bool:
    text, title = _folded(line), _folded(above)
    return set(text) == {"="} or (set(text) == {"-"} and len(text) == len(title) and _has_word(title, wall))


def _folded(line: str) -> str:
    return unicodedata.normalize("NFKC", line).upper().strip(_FILLER)
