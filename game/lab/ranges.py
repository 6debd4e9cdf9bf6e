"""Ranges of seeds as people write them: `A..B`, a comma list, or `@FILE`."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Final

from game.core.errors import InputError, printable, quoted
from game.core.files import read_text
from game.core.seeds import parse_seed
from game.lab.seed_lists import NUMBER, Unclear, listed_seeds

MAX_FILE_BYTES: Final = 32 << 20
MAX_LISTED_RUNS: Final = 50  # More would make a command too long to paste.


@dataclass(frozen=True)
class Seeds:
    """Seeds in the order given, held as runs, so that all four thousand million take no space."""

    runs: tuple[range, ...]

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self.runs)

    def __len__(self) -> int:
        return sum(map(len, self.runs))

    def after(self, count: int) -> "Seeds":
        """Return all but the first `count`."""
        for index, run in enumerate(self.runs):
            if count < len(run):
                return Seeds((run[count:], *self.runs[index + 1 :]))
            count -= len(run)
        return Seeds(())

    def listed(self) -> str | None:
        """Return them as a comma list, unless that would be too long."""
        if len(self.runs) > MAX_LISTED_RUNS:
            return None
        return ",".join(f"{run[0]}..{run[-1]}" if len(run) > 1 else str(run[0]) for run in self.runs)


def parse_range(text: str) -> Seeds:
    text = text.strip()
    if text.startswith("@"):
        return _read_file(text[1:])
    items = [item for item in unicodedata.normalize("NFKC", text).split(",") if item.strip()]
    if not items:
        raise InputError("the range of seeds is empty; write A..B, a comma list, or @FILE")
    if re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})*,0[0-9]{2}(,[0-9]{3})*", text.rpartition("..")[2]):
        raise InputError(f"seeds {quoted(text)}: a comma separates two seeds; write a number's digits alone")
    return _joined(_parse_run(item) for item in items)


def _parse_run(item: str) -> range:
    first, dots, last = item.partition("..")
    if not dots:
        if slip := re.fullmatch(rf"\s*({NUMBER})\s*[-–:]\s*({NUMBER})\s*", item):
            raise InputError(f"{quoted(item)} is not a range of seeds; write {slip[1][:20]}..{slip[2][:20]}")
        seed = parse_seed(item)
        return range(seed, seed + 1)
    if not all(re.fullmatch(rf"\s*[+-]?{NUMBER}\s*", end) for end in (first, last)):
        raise InputError(f"{quoted(item)} is not a range of seeds; write two numbers, as in 0..999")
    low, high = parse_seed(first), parse_seed(last)
    if low > high:
        raise InputError(f"the range {quoted(item)} runs backwards; write {high}..{low}")
    return range(low, high + 1)


def _read_file(path: str) -> Seeds:
    if not path:
        raise InputError("@ must be followed by the name of a file of seeds, or by - for standard input")
    seeds = _joined(_file_runs(read_text(path, MAX_FILE_BYTES), printable(path)))
    if not seeds.runs:
        raise InputError(f"{printable(path)} holds no seeds; write one on each line")
    return seeds


def _file_runs(text: str, name: str) -> Iterator[range]:
    number = 0
    try:
        for number, written in listed_seeds(text):  # noqa: B007 - the handler names the line
            yield _parse_run(written)
    except Unclear as unclear:
        raise InputError(f"{name}, line {unclear.line}: {unclear}") from None
    except InputError as error:
        raise InputError(f"{name}, line {number}: {error}") from None


def _joined(runs: Iterable[range]) -> Seeds:
    joined: list[range] = []
    for run in runs:
        if joined and joined[-1].stop == run.start:
            joined[-1] = range(joined[-1].start, run.stop)
        else:
            joined.append(run)
    return Seeds(tuple(joined))
