"""Ranges of seeds as people write them: `A..B`, `after:S:N`, a comma list, or `@FILE`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import TYPE_CHECKING, Final, TypeAlias

from game.core.errors import InputError, printable, quoted
from game.lab.seeds.lists import Unclear, listed_seeds, number_pattern
from game.lab.seeds.spelling import hex_warning, read_seed, seed_text
from game.lab.seeds.text_lines import text_lines

if TYPE_CHECKING:
    from game.lab.seeds.order import After

Run: TypeAlias = "range | After"
Tell: TypeAlias = Callable[[str], None]

READ_AHEAD: Final = 20_000  # A file with no more seeds than this is checked whole before any is used.
MAX_LISTED_RUNS: Final = 50  # More would make a command too long to paste.


@dataclass(frozen=True)
class Seeds:
    """Seeds in the order given, held as runs, so that all four thousand million take no space."""

    runs: tuple[Run, ...]

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable(self.runs)

    def __len__(self) -> int:
        return sum(map(len, self.runs))

    @property
    def total(self) -> int:
        return len(self)

    @property
    def origin(self) -> int | None:
        """The S of `after:S:N`, if that is all there is."""
        return None if len(self.runs) != 1 or isinstance(self.runs[0], range) else self.runs[0].seed

    def after(self, count: int) -> Seeds:
        """Return all but the first `count`."""
        for index, run in enumerate(self.runs):
            if count < len(run):
                rest = run[count:] if isinstance(run, range) else run.without_first(count)
                return Seeds((rest, *self.runs[index + 1 :]))
            count -= len(run)
        return Seeds(())

    def listed(self, hex: bool = False) -> str | None:
        """Return them as a comma list, unless that would be too long."""
        return None if len(self.runs) > MAX_LISTED_RUNS else ",".join(_written(run, hex) for run in self.runs)


@dataclass(frozen=True)
class LongList:
    """A file that is read as its seeds are used, so they cannot be counted, and can be gone through once."""

    runs: Iterator[Run]
    skipped: int = 0
    total = origin = None

    def __iter__(self) -> Iterator[int]:
        return islice(chain.from_iterable(self.runs), self.skipped, None)

    def after(self, count: int) -> LongList:
        return replace(self, skipped=self.skipped + count)

    def listed(self, hex: bool = False) -> None:
        return None


def open_range(
    text: str,
    hex: bool = False,
    encoding: str | None = None,
    tell: Tell = lambda _: None,
    pikmin: bool = False,
) -> Seeds | LongList:
    """`tell` is given a note on each word that looks like hex, and each line that is passed over."""
    text = text.strip()
    if text.startswith("@"):
        return _open_file(text[1:], hex, encoding, tell)
    items = [item for item in unicodedata.normalize("NFKC", text).split(",") if item.strip()]
    if not items:
        raise InputError("the range of seeds is empty; write A..B, a comma list, or @FILE")
    if re.fullmatch(r"[0-9]{1,3}(,[0-9]{3})*,0[0-9]{2}(,[0-9]{3})*", text.rpartition("..")[2]):
        raise InputError(f"seeds {quoted(text)}: a comma separates two seeds; write a number's digits alone")
    seeds = joined(_parse_run(item, hex) for item in items)
    for item in () if hex else items:
        if warning := hex_warning(re.sub(r"(?i)^\s*after:|:[^:]*$", "", item) if pikmin else item, pikmin):
            tell(warning)
    return seeds


def parse_range(
    text: str, hex: bool = False, encoding: str | None = None, tell: Tell = lambda _: None
) -> Seeds:
    """The same, for a caller that must count the seeds first."""
    seeds = open_range(text, hex, encoding, tell)
    return seeds if isinstance(seeds, Seeds) else joined(seeds.runs)


def joined(runs: Iterable[Run]) -> Seeds:
    found: list[Run] = []
    for run in runs:
        last = found[-1] if found else None
        if isinstance(last, range) and isinstance(run, range) and last.stop == run.start:
            found[-1] = range(last.start, run.stop)
        else:
            found.append(run)
    return Seeds(tuple(found))


def _written(run: Run, hex: bool) -> str:
    if not isinstance(run, range):
        return f"after:{seed_text(run.seed, hex)}:{run.count}"
    return seed_text(run[0], hex) + (f"..{seed_text(run[-1], hex)}" if len(run) > 1 else "")


def _parse_run(item: str, hex: bool) -> Run:
    if item.strip().lower().startswith("after:"):
        return _parse_after(item, hex)
    number = number_pattern(hex)
    first, dots, last = item.partition("..")
    if not dots:
        if slip := re.fullmatch(rf"\s*({number})\s*[-–:]\s*({number})\s*", item):
            raise InputError(f"{quoted(item)} is not a range of seeds; write {slip[1][:20]}..{slip[2][:20]}")
        seed = read_seed(item, hex)
        return range(seed, seed + 1)
    _need_numbers(item, [first, last], hex, "two numbers, as in 0..999")
    low, high = read_seed(first, hex), read_seed(last, hex)
    if low > high:
        cure = f"{seed_text(high, hex)}..{seed_text(low, hex)}"
        raise InputError(f"the range {quoted(item)} runs backwards; write {cure}")
    return range(low, high + 1)


def _parse_after(item: str, hex: bool) -> After:
    from game.lab.seeds.order import PERIOD, After

    seed, _, count = item.partition(":")[2].partition(":")
    form = f"a seed and a count from 1 to {PERIOD}, as in after:0x1234ABCD:10000"
    if not re.fullmatch(r"\s*[0-9]{1,10}\s*", count) or not 1 <= int(count) <= PERIOD:
        raise InputError(f"{quoted(item)} is not a range of seeds; write {form}")
    _need_numbers(item, [seed], hex, form)
    return After(read_seed(seed, hex), int(count))


def _need_numbers(item: str, ends: list[str], hex: bool, form: str) -> None:
    def are_numbers(hex: bool) -> bool:
        return all(re.fullmatch(rf"\s*[+-]?{number_pattern(hex)}\s*", end) for end in ends)

    if not are_numbers(hex):
        hint = ", or add --hex" if are_numbers(hex=True) else ""
        raise InputError(f"{quoted(item)} is not a range of seeds; write {form}{hint}")


def _open_file(path: str, hex: bool, encoding: str | None, tell: Tell) -> Seeds | LongList:
    if not path:
        raise InputError("@ must be followed by the name of a file of seeds, or by - for standard input")
    name = "standard input" if path == "-" else printable(path)
    runs = _file_runs(text_lines(path, encoding), name, hex, tell)
    first = list(islice(runs, READ_AHEAD + 1))
    if not first:
        raise InputError(f"{name} holds no seeds; write one on each line")
    return joined(first) if len(first) <= READ_AHEAD else LongList(chain(first, runs))


def _file_runs(lines: Iterable[str], name: str, hex: bool, tell: Tell) -> Iterator[Run]:
    try:
        for number, written in listed_seeds(lines, hex, lambda note: tell(f"{name}, {note}")):
            try:
                yield range(written, written + 1) if isinstance(written, int) else _parse_run(written, hex)
            except InputError as error:
                raise Unclear(number, str(error)) from None
    except Unclear as unclear:
        raise InputError(f"{name}, line {unclear.line}: {unclear}") from None
