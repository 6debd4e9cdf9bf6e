"""A process that runs a user's code. It may hang or crash, and the next seed gets a new one.

It is a plain subprocess, since neither our workers nor Dask's may start `multiprocessing` children.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from typing import IO, Any, Final

from game.core.errors import InputError, printable, quoted
from game.core.files import reason

MAX_ANSWER: Final = 256 << 20
_KEPT: Final = 4  # Two generators that are compared, or one and its twin with other hashes.
_threads: Final = threading.local()


class Lost(Exception):
    """The process gave no answer. The message says why."""

    def __init__(self, how: str, hung: bool = False) -> None:
        super().__init__(printable(how))
        self.hung = hung


class _Watch(threading.Thread):
    """Ends a process that is past its deadline. A timer for each seed would cost as much as a map."""

    def __init__(self, process: Any) -> None:
        super().__init__(daemon=True)
        self.process, self.deadline, self.expired, self.over = process, inf, False, threading.Event()
        self.start()

    def run(self) -> None:
        while not self.expired and not self.over.wait(0.05):
            if time.monotonic() > self.deadline:
                self.expired = True
                _kill(self.process)


class Child:
    def __init__(self) -> None:
        self._process: Any = None
        self.state: Any = None  # What the process has been told so far. A new one has been told nothing.

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def start(self, words: Sequence[str], folder: str | None, environment: Mapping[str, str]) -> None:
        # A file, since a pipe that nobody is reading would fill and hold the process up.
        self._log = tempfile.TemporaryFile("a+b", buffering=0)  # noqa: SIM115 - `_stop` closes it
        try:
            self._process = subprocess.Popen(
                words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                cwd=folder if folder and os.path.isdir(folder) else None,
                env={**os.environ, **environment},
                start_new_session=True,  # So that what it starts in turn can be ended with it.
            )
        except OSError as error:
            self._log.close()
            raise InputError(f"cannot run {quoted(words[0])}: {reason(error)}") from None
        self._watch = _Watch(self._process)
        self._end = weakref.finalize(self, _stop, self._watch, self._log, os.getpid())

    def ask(self, question: bytes, seconds: float, grace: float = 0) -> bytes:
        """Return the line that answers `question`. `grace` lets it keep to `seconds` by itself."""
        with self._watched(seconds + grace):
            with suppress(OSError):  # A process that has ended is found out by reading.
                self._process.stdin.write(question)
                self._process.stdin.flush()
            line: bytes = self._process.stdout.readline(MAX_ANSWER + 1)
            if len(line) <= MAX_ANSWER and not line.endswith(b"\n"):
                self._process.wait()
                raise self._lost(seconds, line)
        return self._checked(line)

    def output(self, seconds: float) -> bytes:
        """Return all that the process prints, once it has ended well."""
        with self._watched(seconds):
            self._process.stdin.close()
            output: bytes = self._process.stdout.read(MAX_ANSWER + 1)
            if len(output) <= MAX_ANSWER and self._process.wait():
                raise self._lost(seconds)
        return self._checked(output)

    def said(self) -> str:
        """Return what it has written to stderr since the last call, or the end of that."""
        if self._process is None or not (size := self._log.seek(0, os.SEEK_END)):
            return ""
        self._log.seek(max(0, size - (1 << 16)))
        text = self._log.read().decode(errors="replace")
        self._log.truncate(0)
        return text

    def close(self) -> None:
        if self._process is not None:
            self._end()
            self._process = self.state = None

    def _checked(self, answer: bytes) -> bytes:
        if len(answer) > MAX_ANSWER:
            self.close()
            raise Lost(f"it printed more than the limit of {MAX_ANSWER >> 20} MB")
        return answer

    @contextmanager
    def _watched(self, seconds: float) -> Iterator[None]:
        self._watch.deadline = time.monotonic() + seconds
        try:
            yield
        except BaseException:
            self.close()
            raise
        finally:
            self._watch.deadline = inf

    def _lost(self, seconds: float, begun: bytes = b"") -> Lost:
        said, status = self.said(), self._process.returncode
        # These are the words of Python's faulthandler.
        dump = re.search(r"\(most recent call first\):.*", said, re.DOTALL)
        frames = re.findall(r'File "(.+)", line (\d+) in ', dump[0] if dump else "")
        theirs = [frame for frame in frames if not frame[0].startswith((sys.prefix, sys.base_prefix, "<"))]
        where = "".join(f" at {Path(file).name}, line {line}" for file, line in theirs[:1])
        if self._watch.expired or (sys.platform != "win32" and status == -signal.SIGALRM):
            return Lost(f"after {seconds:g} s it was still running{where}; --timeout gives more", hung=True)
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        lines = [] if dump else (said or begun.decode(errors="replace")).strip().splitlines()
        # Python says what went wrong last, and most languages say it above a list of calls.
        errors = [line for line in lines if re.match(r"\S*(error|exception)\b.*:|.*panic", line, re.I)]
        last = "".join(f": {line.strip()[:200]}" for line in (errors or lines)[-1:])
        return Lost(f"it ended its process{where} ({cause}){last}")


def child_for(key: Hashable) -> Child:
    """Return this thread's process for `key`, which may have to be started. The longest unused is ended."""
    children = _children()
    children[key] = children.pop(key) if key in children else Child()
    if len(children) > _KEPT:
        children.pop(next(iter(children))).close()
    return children[key]


def close_children() -> None:
    while children := _children():
        children.popitem()[1].close()


def _children() -> dict[Hashable, Child]:
    """A forked worker has a copy of its parent's, which are not its own to talk to."""
    children: dict[Hashable, Child] = vars(_threads).setdefault(str(os.getpid()), {})
    return children


def _kill(process: Any) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)


def _stop(watch: _Watch, log: IO[bytes], owner: int) -> None:
    if os.getpid() == owner:
        process = watch.process
        watch.over.set()
        watch.join()
        _kill(process)
        process.wait()
        for stream in (process.stdin, process.stdout, log):
            with suppress(OSError):
                stream.close()
