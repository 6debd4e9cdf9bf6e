"""Run a program in a pseudo-terminal, and see its screen as pyte does. For tests and benchmarks.

with hollowstep("play", "--seed", "1") as game:
    game.expect("turn 0")
    game.press("left", ".")
    game.expect("turn 2")
"""

import os
import select
import struct
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pyte
import pytest

if sys.platform != "win32":
    import fcntl
    import termios

ROOT = Path(__file__).parents[1]
PATIENCE = 60  # Seconds. Only a failing test waits this long.

KEYS = {
    **{"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"},
    **{"home": "\x1b[H", "end": "\x1b[F", "pgup": "\x1b[5~", "pgdn": "\x1b[6~"},
    **{"enter": "\r", "esc": "\x1b", "tab": "\t", "shift+tab": "\x1b[Z", "backspace": "\x7f"},
    **{"ctrl+c": "\x03", "ctrl+l": "\x0c", "ctrl+z": "\x1a"},
}
_TERMINAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
_INHERITED_QUIRKS = ("NO_COLOR", "LC_ALL", "LC_CTYPE", "TMUX", "STY", "COLUMNS", "LINES")


def hollowstep(*arguments, **options):
    return Session([sys.executable, "-m", "game", *arguments], **options)


class Session:
    """`env` adds to a true-colour UTF-8 xterm's environment, and a value of None takes a name away."""

    def __init__(self, command, size=(80, 24), env=None, cwd=ROOT):
        if sys.platform == "win32":
            pytest.skip("needs a POSIX pseudo-terminal")
        self.screen = pyte.Screen(*size)
        self.output = bytearray()
        self._stream = pyte.ByteStream(self.screen)
        self._fed = 0
        self._master, slave = os.openpty()
        self._name = os.ttyname(slave)
        self.resize(*size)
        self.modes_at_start = self.modes()
        environ = {**os.environ, **dict.fromkeys(_INHERITED_QUIRKS), **_TERMINAL, "PYTHONPATH": ROOT}
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=cwd,
            env={name: str(value) for name, value in (environ | (env or {})).items() if value is not None},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def send(self, data):
        rest = data.encode() if isinstance(data, str) else data
        while rest:
            rest = rest[os.write(self._master, rest) :]

    def press(self, *keys):
        """Send keys: each is a name in KEYS, or text to type."""
        for key in keys:
            self.send(KEYS.get(key, key))
            if key == "esc":
                self.settle(0.1)  # Or the next key could pass for the rest of a sequence.

    def click(self, x, y):
        self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def resize(self, width, height):
        self.lines()
        self.screen.resize(height, width)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def stall(self):
        """Take no more output, as a connection does that has gone quiet without closing."""
        slave = os.open(self._name, os.O_RDWR | os.O_NOCTTY)
        termios.tcflow(slave, termios.TCOOFF)
        os.close(slave)

    def hang_up(self):
        """Do what a dropped connection does."""
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def read(self, timeout):
        """Return what the program writes next: nothing after `timeout`, or None once it has gone."""
        if not select.select([self._master], [], [], timeout)[0]:
            return b""
        with suppress(OSError):
            if data := os.read(self._master, 1 << 16):
                self.output += data
                return data
        return None

    def settle(self, quiet=0.2):
        """Read until the program has been silent for `quiet` seconds. Prefer `expect`: it cannot be early."""
        deadline = time.monotonic() + PATIENCE
        while self.read(quiet):
            assert time.monotonic() < deadline, f"never fell silent:\n{self.text()}"

    def lines(self):
        self._stream.feed(bytes(self.output[self._fed :]))
        self._fed = len(self.output)
        return self.screen.display

    def text(self):
        return "\n".join(self.lines())

    def expect(self, wanted, timeout=PATIENCE):
        """Wait until the screen holds the text `wanted`, or `wanted()` is true. Return the screen's text."""
        deadline = time.monotonic() + timeout
        alive = True
        while not (wanted() if callable(wanted) else wanted in self.text()):
            assert alive and time.monotonic() < deadline, f"never saw {wanted!r}:\n{self.text()}"
            alive = self.read(0.05) is not None
        return self.text()

    def wait(self):
        """Return the exit status, once everything written has been read."""
        deadline = time.monotonic() + PATIENCE
        while self._master is not None and self.read(0.1) is not None:
            assert time.monotonic() < deadline, f"never ended:\n{self.text()}"
        return self.process.wait(PATIENCE)

    def modes(self):
        return termios.tcgetattr(self._master)

    def switched_on(self):
        """Return the private modes that are on: 7 (wrapping) and 25 (the cursor) in a fresh terminal."""
        self.lines()
        return {mode >> 5 for mode in self.screen.mode}

    def is_restored(self):
        return self.modes() == self.modes_at_start and self.switched_on() == {7, 25}
