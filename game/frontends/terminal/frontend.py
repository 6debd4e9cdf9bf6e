"""The terminal's parts put together: a device, the decoder for its input and the painter for its output."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from game.core.geometry import Pos
from game.frontends.signals import Stop
from game.frontends.terminal.detect import detect_abilities
from game.frontends.terminal.device import Device
from game.frontends.terminal.keys import REPAINT, Decoder
from game.frontends.terminal.painter import Painter
from game.ui.console import Console
from game.ui.inputs import Input, Key, Mouse, Paste
from game.ui.style import Style

if sys.platform == "win32":
    from game.frontends.terminal.portable import open_device
else:
    from game.frontends.terminal.posix import open_device

_HELD_WITHIN = 0.11  # Seconds. The slowest usual rate of repeating, on macOS, is a key every 0.09.
_HIDE_CURSOR, _SHOW_CURSOR = b"\x1b[?25l", b"\x1b[?25h"


class Terminal:
    def __init__(self, device: Device, style: Style, show_cursor: bool) -> None:
        self._device = device
        self._painter = Painter(style.colors, style.ascii, detect_abilities(os.environ))
        self._decoder = Decoder()
        self._heard = 0.0  # When the last bytes came.
        self._shown_size = (0, 0)
        self._show_cursor = show_cursor
        self._last_key: Key | None = None
        self._waited = (
            0.0  # Seconds spent waiting since then. Time spent busy says nothing about the keyboard.
        )

    def size(self) -> tuple[int, int]:
        return self._device.size()

    def present(self, console: Console, cursor: Pos | None = None) -> None:
        if self._device.disturbed:
            self._device.disturbed = False
            self._painter.forget()
        self._shown_size = console.width, console.height
        if cursor and not (0 <= cursor[0] < console.width and 0 <= cursor[1] < console.height):
            cursor = None
        if frame := self._painter.paint(console, cursor):
            if self._show_cursor:  # Hidden while it paints, or it would flicker across the screen.
                frame = _HIDE_CURSOR + frame + (_SHOW_CURSOR if cursor else b"")
            self._device.write(frame)

    def wait(self, timeout: float | None) -> list[Input | Paste]:
        until = None if timeout is None else monotonic() + timeout
        while not (self._device.disturbed or self._device.stop.signal):
            began = monotonic()
            events = self._listen(until)
            self._waited += monotonic() - began
            if REPAINT in events:
                self._device.disturbed = True
            if events or (until is not None and monotonic() >= until):
                return [self._with_held(event) for event in events if self._is_for_screens(event)]
        return []

    def _listen(self, until: float | None) -> list[Input | Paste]:
        patience = self._decoder.patience()
        give_up = None if patience is None else self._heard + patience
        ends = [end for end in (until, give_up) if end is not None]
        data = self._device.read(max(0.0, min(ends) - monotonic()) if ends else None)
        if data:
            self._heard = monotonic()
            return self._decoder.feed(data)
        if give_up is not None and monotonic() >= give_up and not self._device.disturbed:
            return self._decoder.give_up()
        return []

    def _with_held(self, event: Input | Paste) -> Input | Paste:
        """Terminals report no releases, so a key is held if it comes again faster than fingers tap."""
        if not isinstance(event, Key):
            return event
        held = event == self._last_key and self._waited < _HELD_WITHIN
        self._last_key, self._waited = event, 0.0
        return Key(event.name, held)

    def _is_for_screens(self, event: Input | Paste) -> bool:
        if isinstance(event, Mouse):
            return event.at[0] < self._shown_size[0] and event.at[1] < self._shown_size[1]
        return event != REPAINT


@contextmanager
def open_terminal(style: Style, stop: Stop, show_cursor: bool = False) -> Iterator[Terminal]:
    """Take over the terminal, and give it back as it was on every way out."""
    with open_device(stop) as device:
        yield Terminal(device, style, show_cursor)
