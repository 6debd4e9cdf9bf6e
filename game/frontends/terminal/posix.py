"""A terminal on Linux, macOS and the like.

blessed is not used here: no signal wakes its wait for a key, its writes block on a stalled link, and
importing it would add half again to the launch.
"""

import errno
import os
import select
import signal
import termios
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from game.frontends.signals import HANGUP, Stop, catching
from game.frontends.terminal.device import ENTER, LEAVE, Device

_IN, _OUT = 0, 1
_LAST_WAIT = 0.5  # Seconds that a stalled terminal may hold up the way out.


@contextmanager
def open_device(stop: Stop) -> Iterator[Device]:
    with ExitStack() as undo:
        # Python writes a byte to this pipe for each signal, which wakes `select` without a race.
        alarm, bell = os.pipe()
        undo.callback(os.close, alarm)
        undo.callback(os.close, bell)
        os.set_blocking(bell, False)
        undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(bell, warn_on_full_buffer=False))
        device = _PosixDevice(stop, alarm)
        undo.enter_context(catching(("SIGWINCH", "SIGTSTP", "SIGCONT"), device.signals.add))
        undo.callback(device.leave)
        device.enter()
        yield device


class _PosixDevice(Device):
    def __init__(self, stop: Stop, alarm: int) -> None:
        super().__init__(stop)
        self.signals: set[int] = set()
        self._alarm = alarm
        self._shell_modes: list[Any] | None = None  # Kept for as long as the terminal is ours.

    def enter(self) -> None:
        while not self.stop.signal:
            try:
                termios.tcdrain(_OUT)  # In the background, this stops the job until it has the terminal.
                self._shell_modes = self._shell_modes or termios.tcgetattr(_IN)
                termios.tcsetattr(_IN, termios.TCSANOW, _key_by_key(self._shell_modes))
            except termios.error as error:
                if error.args[0] != errno.EINTR:
                    self.stop.ask(HANGUP)
            else:
                self.signals.discard(signal.SIGCONT)
                self.write(ENTER)
                return

    def leave(self) -> None:
        modes, self._shell_modes = self._shell_modes, None
        if modes:
            self.write(LEAVE)
            with suppress(termios.error):
                termios.tcflush(_IN, termios.TCIFLUSH)  # A held key must not spill into the shell.
                termios.tcsetattr(_IN, termios.TCSANOW, modes)

    def read(self, timeout: float | None) -> bytes:
        ready = select.select([_IN, self._alarm], [], [], 0 if self.signals else timeout)[0]
        if self._alarm in ready:
            os.read(self._alarm, 4096)
        if self.signals:
            self._obey_signals()
        elif _IN in ready and not self.stop.signal:
            with suppress(OSError):
                if data := os.read(_IN, 65536):
                    return data
            self.stop.ask(HANGUP)
        return b""

    def write(self, data: bytes) -> None:
        rest = memoryview(data)
        try:
            while rest := rest[_write_what_fits(rest) :]:
                patience = _LAST_WAIT if self.stop.signal or not self._shell_modes else None
                alarms, room, _ = select.select([self._alarm], [_OUT], [], patience)
                if alarms:
                    os.read(self._alarm, 4096)
                elif not room:
                    return
        except OSError:
            self.stop.ask(HANGUP)

    def _obey_signals(self) -> None:
        self.disturbed = True
        self.signals.discard(signal.SIGWINCH)
        if signal.SIGTSTP in self.signals:
            self.signals.discard(signal.SIGTSTP)
            self.leave()
            ours = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGTSTP)  # This returns on `fg`.
            signal.signal(signal.SIGTSTP, ours)
            self.enter()
        elif signal.SIGCONT in self.signals:  # After SIGSTOP, the shell has put its own modes back.
            self.enter()


def _key_by_key(modes: list[Any]) -> list[Any]:
    """No echo, no line editing and no freezing on Ctrl-S. Ctrl-C and Ctrl-Z still send their signals."""
    inputs, outputs, control, local, in_speed, out_speed, special = modes
    inputs &= ~(termios.IXON | termios.ICRNL | termios.INLCR | termios.IGNCR)
    local = local & ~(termios.ECHO | termios.ICANON | termios.IEXTEN) | termios.ISIG | termios.NOFLSH
    special = list(special)
    special[termios.VMIN], special[termios.VTIME] = 1, 0
    return [inputs, outputs, control, local, in_speed, out_speed, special]


def _write_what_fits(data: memoryview) -> int:
    # The shell shares this setting, so it is changed only for the moment.
    blocking = os.get_blocking(_OUT)
    os.set_blocking(_OUT, False)
    try:
        return os.write(_OUT, data)
    except BlockingIOError:
        return 0
    finally:
        os.set_blocking(_OUT, blocking)
