"""Signals that end the program, held back until it is between two inputs."""

import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

HANGUP = 1  # SIGHUP, which Windows lacks.
CLOSED = -1  # No signal, but a closed window.
_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


@dataclass
class Stop:
    """The first signal that asked the program to end, or 0."""

    signal: int = 0

    def ask(self, number: int) -> None:
        self.signal = self.signal or number


@contextmanager
def catching(names: tuple[str, ...], note: Callable[[int], None]) -> Iterator[None]:
    """Pass each of these signals that the platform has to `note`, and do nothing else about it."""
    with ExitStack() as undo:
        for number in [getattr(signal, name) for name in names if hasattr(signal, name)]:
            before = signal.signal(number, lambda caught, _frame: note(caught))
            undo.callback(signal.signal, number, before)
        yield


@contextmanager
def deferred_stop() -> Iterator[Stop]:
    stop = Stop()
    with catching(_ENDINGS, stop.ask):
        yield stop
