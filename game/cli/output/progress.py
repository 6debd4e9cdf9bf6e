"""A progress bar on stderr for commands that go through seeds, and their `--jobs`."""

import os
import sys
import threading
import time
from functools import cache
from typing import Any, Final, Self

import click

from game.core.compiled import how_to_compile, is_compiled

jobs_option = click.option("--jobs", type=int, metavar="N", help="Processes to use. By default, one a core.")

_REDRAW_SECONDS: Final = 0.2
_LONG_SECONDS: Final = 3
_ECHO: Final = 2  # Columns after the bar, where a terminal shows ^C.
_COUNTED: Final = "{n:,}{unit}  {rate_noinv_fmt}"
_BAR: Final = "{percentage:3.0f}%|{bar}| " + _COUNTED + "  {remaining} left  {desc}"


class Progress:
    """Use it in a `with`. It draws only on a terminal, and leaves nothing behind. `total` may be unknown."""

    def __init__(self, total: int | None, unit: str = "seeds") -> None:
        self.total, self.unit, self.done = total, unit, 0
        self._began = time.monotonic()
        self._bar: Any = None
        self._drawn = False
        self._advised = is_compiled()

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            self._bar = _bar_class()(
                total=self.total,
                unit=f" {self.unit}",
                bar_format=_BAR if self.total else _COUNTED + "  {desc}",
                unit_scale=True,
                leave=False,
                ncols=(os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1 - _ECHO,
                delay=_REDRAW_SECONDS,
                mininterval=_REDRAW_SECONDS,
                miniters=1,
            )
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    def advance(self, count: int = 1, note: str = "") -> None:
        self.done += count
        if not self._advised and self.seconds > _LONG_SECONDS and not 0 < (self.total or 0) <= self.done * 2:
            self._advised = True
            self.say(f"this is running interpreted, and could be many times faster: {how_to_compile()}")
        if self._bar is not None:
            self._bar.total = self.total and max(self.total, self.done)
            self._bar.set_description_str(note, refresh=False)
            self._drawn |= bool(self._bar.update(count))

    def say(self, message: str) -> None:
        self.clear()
        print(message, file=sys.stderr, flush=True)

    def clear(self) -> None:
        """Rub the bar out, as is needed before anything is printed. It comes back by itself."""
        if self._drawn:
            self._bar.clear()
            self._drawn = False


@cache
def _bar_class() -> Any:
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its watching thread would stop workers from being forked.
    tqdm.set_lock(threading.RLock())  # Only this process draws.
    return tqdm


def duration(seconds: float) -> str:
    for unit, length in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} s" if seconds >= 10 else f"{seconds:.1f} s"


def seeds_in_words(count: int) -> str:
    return f"{count:,} seed{'' if count == 1 else 's'}"
