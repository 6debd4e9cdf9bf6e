"""The terminal's parts put together: a device, the decoder for its input and the painter for its output."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from tcod.console import Console

from game.frontends.signals import Stop
from game.frontends.terminal.detect import detect_abilities
from game.frontends.terminal.device import Device
from game.frontends.terminal.keys import REPAINT, Decoder
from game.frontends.terminal.painter import Painter
from game.ui.inputs import Input, Mouse, Paste
from game.ui.style import Style

if sys.platform == "win32":
    from game.frontends.terminal.portable import open_device
else:
    from game.frontends.terminal.posix import open_device


class Terminal:
    def __init__(self, device: Device, style: Style) -> None:
        self._device = device
        self._painter = Painter(style.colors, style.ascii, detect_abilities(os.environ))
        self._decoder = Decoder()
        self._heard = 0.0  # When the last bytes came.
        self._shown_size = (0, 0)

    def size(self) -> tuple[int, int]:
        return self._device.size()

    def present(self, console: Console) -> None:
        if self._device.disturbed:
            self._device.disturbed = False
            self._painter.forget()
        self._shown_size = console.width, console.height
        if frame := self._painter.paint(console):
            self._device.write(frame)

    def wait(self, timeout: float | None) -> list[Input | Paste]:
        until = None if timeout is None else monotonic() + timeout
        while not (self._device.disturbed or self._device.stop.signal):
            events = self._listen(until)
            if REPAINT in events:
                self._device.disturbed = True
            if events or (until is not None and monotonic() >= until):
                return [event for event in events if self._is_for_screens(event)]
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

    def _is_for_screens(self, event: Input | Paste) -> bool:
        if isinstance(event, Mouse):
            return event.at[0] < self._shown_size[0] and event.at[1] < self._shown_size[1]
        return event != REPAINT


@contextmanager
def open_terminal(style: Style, stop: Stop) -> Iterator[Terminal]:
    """Take over the terminal, and give it back as it was on every way out."""
    with open_device(stop) as device:
        yield Terminal(device, style)
