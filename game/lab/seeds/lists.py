"""Finding the seeds in a file: a list, a table with a `seed` column, or what a command of the lab printed.

Any word is a seed, so a title or a misread row would pass for one. Whatever could be either is refused.
"""

import csv
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise
from typing import Final, TypeAlias

from game.core.errors import quoted
from game.core.seeds import MAX_SEED
from game.lab.seeds.spelling import looks_like_hex

_DELIMITERS: Final = ",;\t|"
_TITLE_LINES: Final = 10  # A table's heading is looked for this far down.
# A remark (but not a spreadsheet's #N/A, or CaveGen's #1234ABCD), a code fence, Excel's own first line, or
# an empty row.
_FILLER: Final = re.compile(r"#(?!N/A|[A-Z/0]+[!?]|[0-9A-F]{8}$).*|```\w*|sep=.|[-,;:|\s\"]*")
_OUR_SUMMARY: Final = re.compile(r"([0-9,]+|none) found(, [0-9,]+ unfinished)? in [0-9,]+ seeds? of .*")
_OUR_FAULT: Final = re.compile(
    r'(0x[0-9A-F]{8}|0|[1-9][0-9]{0,9})  (not .+|differs): |\{"seed": ?[0-9]+, ?"promise"'
)
# A command, a map, or the closing line. The line for failures that a terminal was spared is not one.
_OUR_REMARK: Final = re.compile(r"    (?!\.\.\. and )|[0-9,]+ of [0-9,]+ seeds? ")
_TALLY: Final = re.compile(
    r"\W*(seeds?|found|match(es|ed)?|results?|rows?|lines?|hits?|in all|total)\b", re.I
)
_FOOTERS: Final = frozenset(("total", "totals", "sum", "count", "mean", "average", "median"))
_NULLS: Final = frozenset(("null", "none", "nil", "nan", "na", "n/a", "#n/a", "undefined"))

_Line: TypeAlias = tuple[int, str]
_Found: TypeAlias = tuple[int, int | str]  # A line's number, and its seed, or a seed or range as written.


class Unclear(Exception):
    def __init__(self, line: int, why: str) -> None:
        super().__init__(why)
        self.line = line


def number_pattern(hex: bool) -> str:
    return r"(?:0[xX])?[0-9a-fA-F]+" if hex else r"(?:0[xX][0-9a-fA-F]+|[0-9]+)"


def listed_seeds(text: Iterable[str], hex: bool, tell: Callable[[str], None]) -> Iterator[_Found]:
    """Read the lines of a file only as their seeds are asked for."""
    lines, reader = _with_content(text, tell), _Reader(hex, tell)
    top = list(islice(lines, _TITLE_LINES))
    if any(_OUR_FAULT.match(line) for _, line in top[:1]):
        return _faulty_seeds(chain(top, lines))
    for index, (number, line) in enumerate(top):
        delimiter = max(_DELIMITERS, key=line.count)
        if reader.leading.match(line.strip()) or line.lstrip().startswith("{"):
            break
        names = [_is_heading(cell) for cell in _cells(number, line, delimiter)]
        if sum(names) > 1:
            raise Unclear(number, "two columns are headed `seed`; rename the one that is not to be read")
        if any(names):
            reader.headed = True
            rows = chain(top[index + 1 :], lines)
            return (
                reader.column(rows, delimiter, names.index(True), len(names))
                if names[1:]
                else reader.lines(rows)
            )
    return reader.lines(chain(top, lines))


def _faulty_seeds(lines: Iterable[_Line]) -> Iterator[_Found]:
    """Read what `check` or `diff` printed. A seed that breaks two promises is there twice."""
    seen = set()
    for number, line in lines:
        if line.startswith("{"):
            seed = _json_seed(number, line, hex=False)
        elif _OUR_FAULT.match(line):
            seed = int(line.split()[0], 0)
        elif _OUR_REMARK.match(line):
            continue
        else:
            raise Unclear(number, f"{quoted(line)} is not a seed as `check` or `diff` prints one")
        if seed not in seen:
            seen.add(seed)
            yield number, seed if isinstance(seed, str) or seed <= MAX_SEED else str(seed)


def _with_content(text: Iterable[str], tell: Callable[[str], None]) -> Iterator[_Line]:
    for number, line in enumerate(text, 1):
        if line.isascii() and line.isdigit():  # Nearly every line of a long list.
            yield number, line
        elif _OUR_SUMMARY.fullmatch(line.strip()):
            tell(f"line {number}: skipped the closing line of a search")
        elif not _FILLER.fullmatch((line := unicodedata.normalize("NFKC", line)).strip()):
            yield number, line


def _is_heading(cell: str) -> bool:
    return cell.lower().strip("*: ") in ("seed", "seeds")


def _cells(number: int, line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line + "\n"], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        raise Unclear(number, "this is not a row of a table") from None
    if cells and cells[-1].endswith("\n"):  # The rest of that cell would pass for more rows.
        raise Unclear(number, "a quote is opened here and not closed; keep each row of a table on one line")
    return [cell.strip() for cell in cells]


class _Reader:
    def __init__(self, hex: bool, tell: Callable[[str], None]) -> None:
        self._hex, self._number, self._tell = hex, number_pattern(hex), tell
        self.headed = False  # A line `seed` has said that the rest are seeds.
        self.leading = re.compile(rf'"?({self._number})"?([,;\t].*|\s+[^\s.].*|)$')
        self._first_word: _Line | None = None
        self._has_numbers = self._has_remarks = False
        self._top = 0  # The number of the first line, which is where a title would be.

    def column(self, rows: Iterable[_Line], delimiter: str, column: int, columns: int) -> Iterator[_Found]:
        for number, row in rows:
            cells = _cells(number, row, delimiter)
            if column >= len(cells) or any(cells[columns:]):
                raise Unclear(number, f"this row has {len(cells)} cells, and the heading has {columns}")
            if _is_heading(cells[column]):  # Tables may be joined end to end.
                continue
            # Spreadsheets add the apostrophe and the decimals.
            whole = re.fullmatch(rf"'?({self._number})(?:[.,]00?)?", cells[column])
            if whole is None:
                _refuse_hex(number, cells[column])
                why = "is in the seed column, and is not a whole number in digits alone"
                raise Unclear(number, f"{quoted(cells[column])} {why}")
            if any(cell.lower().strip("*: ") in _FOOTERS for cell in cells[:column]):
                raise Unclear(number, f"{quoted(row)} seems to sum up the table; put # before it")
            yield number, whole[1]

    def lines(self, lines: Iterable[_Line]) -> Iterator[_Found]:
        end = (0, "")
        for (number, line), following in pairwise(chain(lines, [end])):
            self._top = self._top or number
            if (
                not self._hex
                and len(line) <= 10
                and line.isascii()
                and line.isdigit()
                and int(line) <= MAX_SEED
            ):
                self._note_number()
                yield number, int(line)
            else:
                yield number, self._seed_of(number, line.strip(), last=following is end)

    def _seed_of(self, number: int, line: str, last: bool) -> int | str:
        if line.startswith("{"):
            return self._json_line(number, line)
        if line.startswith("["):
            raise Unclear(
                number, "a list in brackets is not read; write one seed, or one JSON object, a line"
            )
        if leading := self.leading.match(line):
            self._check_remark(number, line, leading[2], last)
            self._note_number()
            return leading[1]
        if re.fullmatch(r'"[^"]+"', line) and line[1:-1].lower() not in _NULLS:
            if self._may_be_title(number):  # R and some spreadsheets put quotes round a heading.
                self._first_word = number, line[1:-1]
            return line[1:-1]
        if re.fullmatch(rf"{self._number} *\.\. *{self._number}|after:\S+", line):
            return line
        _refuse_hex(number, re.split(r"[\s,;]", line)[0])
        if not re.fullmatch(r"[\w.:+–-]+", line) or line.endswith(":") or line.lower() in _NULLS:
            cure = "put # before a remark, quote a seed of several words, or head a table's column `seed`"
            raise Unclear(number, f"{quoted(line)} is not one seed; {cure}")
        if not re.fullmatch(r"[0-9.:+–-]+", line) or re.search(r"[0-9][-:.][0-9]+[-:.][0-9]", line):
            self._first_word = self._first_word or (number, line)
            self._refuse_mixture()
        return line

    def _json_line(self, number: int, line: str) -> int | str:
        """JSON quotes every word, so quotes do not show that one among numbers was meant as a seed."""
        seed = _json_seed(number, line, self._hex)
        if isinstance(seed, int) or re.fullmatch(self._number, seed.strip()):
            self._note_number()
        elif not self._first_word:
            self._first_word = number, seed
            self._refuse_mixture()
        return seed

    def _may_be_title(self, number: int) -> bool:
        return number == self._top and not self.headed

    def _check_remark(self, number: int, line: str, rest: str, last: bool) -> None:
        """What follows a seed must not be able to make it a rank, a count, or one of several."""
        if re.fullmatch(r"(  \S[^=]*=(?:[-+.0-9e]+|none))*\s*(#.*)?", rest) and "seed=" not in rest.lower():
            return  # What `search` measured, or a remark that is marked as one.
        remark = re.sub(r"(?i)\b(?!seed=)\w+=[^\s,;]+", "", rest.partition(" #")[0])
        words = re.findall(r"\w+", remark)
        if any(re.fullmatch(number_pattern(hex=False), word) or looks_like_hex(word) for word in words):
            why = "could be one seed or several, or a rank and a seed"
            raise Unclear(number, f"{quoted(line)} {why}; write one a line, or head a column `seed`")
        if words and (_TALLY.match(remark) or (last and self._has_numbers and not self._has_remarks)):
            cure = "put # before the line if it is, or before the remark if it is not"
            raise Unclear(number, f"{quoted(line)} may be a count of the seeds; {cure}")
        if words and not self._has_remarks:
            self._has_remarks = True
            self._tell(
                f"line {number}: in {quoted(line)} and any line like it, the number is taken as a seed"
            )

    def _note_number(self) -> None:
        self._has_numbers = True
        if self._first_word:
            self._refuse_mixture()

    def _refuse_mixture(self) -> None:
        if self._first_word and self._has_numbers:
            number, word = self._first_word
            why = "is a word among numbers, and could be a title or a seed"
            where = "below a line `seed`" if self._may_be_title(number) else "alone on its line"
            cure = f"put # before a title, or write a seed in quotes, {where}"
            raise Unclear(number, f"{quoted(word)} {why}; {cure}")


def _refuse_hex(number: int, word: str) -> None:
    if word.startswith("#") and looks_like_hex(word[1:]):
        raise Unclear(number, f"{quoted(word)} could be a remark or hex; write 0x for #, or a space after it")
    if looks_like_hex(word):
        raise Unclear(
            number, f"{quoted(word)} looks like hex; add --hex, or put a word alone on its line, in quotes"
        )


def _json_seed(number: int, line: str, hex: bool) -> int | str:
    """A JSON number is decimal, whatever the flags say."""
    try:
        seed = json.loads(line)["seed"]
    except (ValueError, KeyError, RecursionError):
        raise Unclear(number, 'this is not a JSON object with a "seed"') from None
    if type(seed) in (int, float) and 0 <= seed <= MAX_SEED and seed == int(seed):  # pandas writes 5.0.
        return int(seed)
    if isinstance(seed, str) and seed.lower() not in _NULLS:
        if not hex:
            _refuse_hex(number, seed)
        return seed
    raise Unclear(number, f"the seed is {quoted(json.dumps(seed))}, not a whole number from 0 to {MAX_SEED}")
