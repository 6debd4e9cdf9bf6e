"""The line to a terminal, as each platform provides it."""

import os
from abc import ABC, abstractmethod

from game.frontends.signals import Stop
from game.ui.screen import MIN_HEIGHT, MIN_WIDTH

# The other screen, no cursor, no wrapping; then every mouse event in the long form, and marked pastes.
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h\x1b[?2004h"
# The reverse, after cancelling whatever a frame that was cut short left open. Clearing is for
# terminals that have only one screen.
LEAVE = (
    b"\x1b[?2026l\x1b[r\x1b[m\x1b[H\x1b[J"
    b"\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l"
)

_MAX_WIDTH, _MAX_HEIGHT = 1000, 500


class Device(ABC):
    def __init__(self, stop: Stop) -> None:
        self.stop = stop
        self.disturbed = False  # Set when a resize or a suspension may have spoiled what is shown.

    @abstractmethod
    def read(self, timeout: float | None) -> bytes:
        """Return the bytes that have come. It may return none early, as it does to stop or repaint."""

    @abstractmethod
    def write(self, data: bytes) -> None:
        """Send `data`. If the terminal is gone, ask to stop."""

    def size(self) -> tuple[int, int]:
        try:
            width, height = os.get_terminal_size(1)
        except OSError:
            width = height = 0
        # A serial line reports no size.
        return min(width or MIN_WIDTH, _MAX_WIDTH), min(height or MIN_HEIGHT, _MAX_HEIGHT)
