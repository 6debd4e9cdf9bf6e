"""Ending a long command early without losing its results."""

import signal
import sys
from typing import Self

import click

from game.core.errors import InputError


class _Terminated(KeyboardInterrupt):
    pass


class Stop:
    """Ends its block at Ctrl-C, SIGTERM or a fault such as a killed worker, and goes on after the block.

    The command then prints what it has, and calls `exit`.
    """

    cause: BaseException | None = None

    def __enter__(self) -> Self:
        self._before = signal.signal(signal.SIGTERM, self._terminate)
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        if not isinstance(error, KeyboardInterrupt | InputError):
            self._restore()
            return False
        self.cause = error
        click.get_current_context().call_on_close(self._restore)
        return True

    def exit(self) -> None:
        """Leave as the cause demands, if there was one."""
        if isinstance(self.cause, InputError):
            raise self.cause
        if self.cause:
            sys.exit(143 if isinstance(self.cause, _Terminated) else 130)

    def refuse_unless(self, begun: object) -> None:
        """A fault that came before any result is a plain refusal."""
        if not begun and isinstance(self.cause, InputError):
            raise self.cause

    def _terminate(self, *_: object) -> None:
        """Only the first counts: `timeout` signals the process and then its group."""
        if self.cause is None:
            self.cause = _Terminated()
            raise self.cause

    def _restore(self) -> None:
        signal.signal(signal.SIGTERM, self._before)
