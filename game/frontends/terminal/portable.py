"""A terminal through blessed, for Windows. It has no signal for a resize, so this looks now and then."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from game.frontends.signals import HANGUP, Stop
from game.frontends.terminal.detect import enable_escapes
from game.frontends.terminal.device import ENTER, LEAVE, Device

if TYPE_CHECKING:
    from blessed import Terminal

_GLANCE = 0.1  # Seconds between looks at the size and at signals.


@contextmanager
def open_device(stop: Stop) -> Iterator[Device]:
    # Read on import. Otherwise blessed waits ten seconds for each answer that does not come.
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0")
    from blessed import Terminal

    enable_escapes()  # blessed leaves them off under NO_COLOR, and when TERM is set.
    terminal = Terminal(force_styling=True)
    device = _PortableDevice(stop, terminal)
    with terminal.cbreak():
        device.write(ENTER)
        try:
            yield device
        finally:
            device.write(LEAVE)


class _PortableDevice(Device):
    def __init__(self, stop: Stop, terminal: "Terminal") -> None:
        super().__init__(stop)
        self._terminal = terminal
        self._size = self.size()

    def read(self, timeout: float | None) -> bytes:
        text = ""
        wait = _GLANCE if timeout is None else min(timeout, _GLANCE)
        try:
            while len(text) < 4096 and self._terminal.kbhit(0 if text else wait):
                text += self._terminal.getch()
        except UnicodeDecodeError:
            pass  # Not a key in the console's encoding.
        except EOFError:
            if not os.isatty(0):  # A console that is still there reads Ctrl-Z as the end of a file.
                self.stop.ask(HANGUP)
        except OSError:
            self.stop.ask(HANGUP)
        if self.size() != self._size:
            self._size, self.disturbed = self.size(), True
        return text.encode(errors="replace")

    def write(self, data: bytes) -> None:
        try:
            sys.stdout.buffer.write(data)  # On Windows, Python takes UTF-8 here whatever the code page.
            sys.stdout.buffer.flush()
        except OSError:
            self.stop.ask(HANGUP)
