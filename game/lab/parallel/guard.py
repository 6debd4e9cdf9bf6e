"""Running a user's code in a process that may hang or crash, and going on with the next seed.

It is a plain subprocess, since neither our workers nor Dask's may start `multiprocessing` children.
The child's own watchdog ends it, which works inside C code and on every platform.
"""

import faulthandler
import os
import pickle
import re
import signal
import subprocess
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.core.errors import InputError, printable


@dataclass(frozen=True)
class Lost:
    """In place of the result for a seed on which the process ended."""

    hung: bool
    how: str


class Guard:
    """`prepare` is called in the child, with no limit on its time, and returns what to do with each seed."""

    def __init__(
        self, prepare: Callable[[], Callable[[int], object]], seconds: float, hash_seed: int
    ) -> None:
        self._prepare, self._seconds, self._hash_seed = prepare, seconds, hash_seed
        self._child: Any = None

    def run(self, seed: int) -> Any:
        """Return the result for a seed, or `Lost`."""
        if self._child is None:
            self._start()
        try:
            return self._ask(seed)
        except (EOFError, OSError, pickle.UnpicklingError):
            return self._lost()

    def close(self) -> None:
        if self._child is not None:
            self._end()
            self._child = None

    def _start(self) -> None:
        question = pickle.dumps((self._prepare, self._seconds))
        paths = os.pathsep.join([str(Path(__file__).parents[3]), *map(os.path.abspath, sys.path)])
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": paths, "PYTHONHASHSEED": str(self._hash_seed)},
        )
        self._end = weakref.finalize(self, _stop, self._child)
        try:
            problem = self._ask(question)
        except (EOFError, OSError):
            problem = self._lost().how
        if problem:
            self.close()
            raise InputError(f"the generator cannot be loaded in another process: {problem}")

    def _ask(self, question: object) -> Any:
        pickle.dump(question, self._child.stdin)
        self._child.stdin.flush()
        return pickle.load(self._child.stdout)

    def _lost(self) -> Lost:
        report, status = self._child.stderr.read().decode(errors="replace"), self._child.wait()
        self.close()
        frames = re.findall(r'File "(.+)", line (\d+) in ', report)
        theirs = [
            frame for frame in frames if not frame[0].startswith((sys.prefix, sys.base_prefix))
        ] or frames
        where = f" at {Path(theirs[0][0]).name}, line {theirs[0][1]}" if theirs else ""
        if report.startswith("Timeout"):
            return Lost(True, printable(f"after {self._seconds:g} s it was still running{where}"))
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return Lost(False, printable(f"it ended its process{where} ({cause})"))


def _stop(child: Any) -> None:
    child.kill()
    child.wait()
    for pipe in (child.stdin, child.stdout, child.stderr):
        with suppress(OSError):
            pipe.close()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent answers it.
    # The generator may print or read, so the pipes move out of its way.
    questions, answers, reports = (os.fdopen(os.dup(n), mode) for n, mode in enumerate(("rb", "wb", "wb")))
    for standard in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    faulthandler.enable(reports)

    def answer(value: object) -> None:
        answers.write(pickle.dumps(value))
        answers.flush()

    try:
        prepare, seconds = pickle.loads(pickle.load(questions))
        work = prepare()
    except Exception as error:
        answer(printable(str(error)) or type(error).__name__)
        return
    answer("")
    with suppress(EOFError, ConnectionError):
        while True:
            seed = pickle.load(questions)
            faulthandler.dump_traceback_later(seconds, file=reports, exit=True)
            result = work(seed)
            faulthandler.cancel_dump_traceback_later()
            answer(result)


if __name__ == "__main__":
    _serve()
