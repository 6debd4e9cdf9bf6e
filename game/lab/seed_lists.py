"""Finding the seeds in a file: a list, a table with a `seed` column, or what `search` printed.

Any word is a seed, so a title or a misread row would pass for one. Whatever could be either is refused.
"""

import csv
import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Final, TypeAlias

from game.core.errors import quoted

NUMBER: Final = r"(?:0[xX][0-9a-fA-F]+|[0-9]+)"

_DELIMITERS: Final = ",;\t|"
_TITLE_LINES: Final = 10  # A table's heading is looked for this far down.
# A remark (but not a spreadsheet's #N/A or #REF!), a code fence, Excel's own first line, or an empty row.
_FILLER: Final = re.compile(r"#(?!N/A|[A-Z/0]+[!?]).*|```\w*|sep=.|[-,;:|\s\"]*")

_Line: TypeAlias = tuple[int, str]


class Unclear(Exception):
    def __init__(self, line: int, why: str) -> None:
        super().__init__(why)
        self.line = line


def listed_seeds(text: str) -> Iterator[_Line]:
    """Yield each seed or range as it is written, with the number of its line."""
    numbered = enumerate(unicodedata.normalize("NFKC", text).split("\n"), 1)
    lines = [(number, line) for number, line in numbered if not _FILLER.fullmatch(line.strip())]
    for index, (_, line) in enumerate(lines[:_TITLE_LINES]):
        if _leading_number(line.strip()) or line.lstrip().startswith("{"):
            break
        delimiter = max(_DELIMITERS, key=line.count)
        if any(names := [_is_heading(cell) for cell in _cells(lines[index], delimiter)]):
            return _column(lines[index + 1 :], delimiter, names.index(True), len(names))
    if len(lines) > 1 and lines[0][1].strip().isalpha() and _leading_number(lines[1][1].strip()):
        word = quoted(lines[0][1].strip())
        raise Unclear(
            lines[0][0], f"{word} could be a title or a seed; put # before a title, or quote a seed"
        )
    return ((number, _seed_of(number, line.strip())) for number, line in lines)


def _is_heading(cell: str) -> bool:
    return cell.lower().strip("*: ") in ("seed", "seeds")


def _cells(line: _Line, delimiter: str) -> list[str]:
    try:
        return [
            cell.strip() for cell in next(csv.reader([line[1]], delimiter=delimiter, skipinitialspace=True))
        ]
    except csv.Error:
        raise Unclear(line[0], "this is not a row of a table") from None


def _column(rows: list[_Line], delimiter: str, column: int, columns: int) -> Iterator[_Line]:
    for number, row in rows:
        if columns == 1:
            yield number, _seed_of(number, row.strip())
            continue
        cells = _cells((number, row), delimiter)
        if column >= len(cells) or any(cells[columns:]):
            raise Unclear(number, f"this row has {len(cells)} cells, and the heading has {columns}")
        if not _is_heading(cells[column]):  # Tables may be joined end to end.
            yield number, _number(number, cells[column])


def _number(number: int, cell: str) -> str:
    if whole := re.fullmatch(rf"'?({NUMBER})(?:[.,]00?)?", cell):  # Spreadsheets add these.
        return whole[1]
    raise Unclear(number, f"{quoted(cell)} is in the seed column, and is not a whole number in digits alone")


def _leading_number(line: str) -> re.Match[str] | None:
    return re.match(rf'"?({NUMBER})"?(?:[,;\t]|\s+[^\s.]|$)', line)


def _seed_of(number: int, line: str) -> str:
    if line.startswith("{"):
        try:
            return str(json.loads(line)["seed"])
        except (ValueError, KeyError, RecursionError):
            raise Unclear(number, 'this is not a JSON object with a "seed"') from None
    if leading := _leading_number(line):
        if re.fullmatch(rf"{NUMBER}([,; ] *{NUMBER})+", line):
            why = "could be one seed or several; write one a line in digits alone, or head a column `seed`"
            raise Unclear(number, f"{quoted(line)} {why}")
        return leading[1]
    if re.fullmatch(r'"[^"]+"', line):
        return line[1:-1]
    if re.fullmatch(rf"[\w.:+–-]+|{NUMBER} *\.\. *{NUMBER}", line) and not line.endswith(":"):
        return line
    raise Unclear(
        number, f"{quoted(line)} is not one seed; put # before a remark, or quote a seed of several words"
    )
