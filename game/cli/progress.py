"""A progress bar on stderr for commands that go through seeds, and their `--jobs`."""

import os
import sys
import time
from typing import Final, Self

import click

from game.core.compiled import how_to_compile, is_compiled

jobs_option = click.option("--jobs", type=int, metavar="N", help="Processes to use. By default, one a core.")

_REDRAW_SECONDS: Final = 0.2
_LONG_SECONDS: Final = 3
_ECHO: Final = 2  # Columns after the bar, where a terminal shows ^C.


class Progress:
    """Use it in a `with`. It draws only on a terminal, and leaves nothing behind."""

    def __init__(self, total: int, unit: str = "seeds") -> None:
        self.total, self.unit, self.done = total, unit, 0
        self._visible = sys.stderr.isatty()
        self._began = self._drawn_at = time.monotonic()
        self._drawn = 0
        self._advised = is_compiled()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    @property
    def rate(self) -> float:
        return self.done / max(self.seconds, 1e-9)

    def advance(self, count: int = 1, note: str = "") -> None:
        self.done += count
        if not self._advised and self.seconds > _LONG_SECONDS and self.done * 2 < self.total:
            self._advised = True
            self.say(f"this is running interpreted, and could be many times faster: {how_to_compile()}")
        if self._visible and self.done and time.monotonic() - self._drawn_at >= _REDRAW_SECONDS:
            line = self._line(note)
            print("\r" + line.ljust(self._drawn), end="", file=sys.stderr, flush=True)
            self._drawn, self._drawn_at = len(line), time.monotonic()

    def say(self, message: str) -> None:
        self.clear()
        print(message, file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Rub the bar out, as is needed before anything is printed. It comes back by itself."""
        if self._drawn:
            print("\r" + " " * (self._drawn + _ECHO) + "\r", end="", file=sys.stderr, flush=True)
            self._drawn = 0

    def _line(self, note: str) -> str:
        share, rate = self.done / max(self.total, self.done), self.rate
        speed = f"{rate:,.0f}/s" if rate >= 10 else f"{rate:.2g}/s"
        left = duration(max(self.total - self.done, 0) / rate)
        words = f" {share:4.0%}  {self.done:,} {self.unit}  {speed}  {left} left  {note}".rstrip()
        columns = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1 - _ECHO
        width = max(0, min(30, columns - len(words) - 2))
        return f"[{'#' * int(share * width):-<{width}}]{words}"[:columns]


def duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s" if seconds >= 10 else f"{seconds:.1f} s"


def seeds_in_words(count: int) -> str:
    return f"{count:,} seed{'' if count == 1 else 's'}"
