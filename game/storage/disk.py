"""Writing files so that a kill or a power cut at any moment leaves either the old or the new."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

from game.core.files import reason as reason
from game.core.files import replace_file, wait_for_disk


def write_whole(path: Path, data: bytes, sync: bool = False) -> None:
    """Replace a file by renaming. Only `sync` waits for the disk, and so also survives a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, path.with_name(path.name + ".tmp"), [data], sync)
    if sync:
        flush(path.parent)


def write_from(path: Path, size: int, data: bytes) -> None:
    """Put `data` after a file's first `size` bytes. If it does not all fit, none of it stays."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with open(path, "ab") as file:
            if file.tell() != size:
                file.truncate(size)
            file.write(data)
    except OSError:
        with suppress(OSError):
            os.truncate(path, size)
        raise


def append_line(path: Path, line: bytes) -> None:
    """Add a line for good. If the last one was torn, this one begins afresh."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "a+b") as file:
        file.seek(max(0, file.tell() - 1))
        torn = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * torn + line)
        file.flush()
        os.fsync(file.fileno())


def flush(path: Path) -> None:
    """Wait until a file or folder is on the disk, where the system has a way to."""
    with suppress(OSError):
        handle = os.open(path, os.O_RDWR if path.is_file() else os.O_RDONLY)
        try:
            wait_for_disk(handle)
        finally:
            os.close(handle)


def set_aside(path: Path) -> Path:
    """Rename a file that failed to load, so that nothing is ever written over it."""
    names = (path.with_name(f"{path.name}.damaged{number or ''}") for number in count())
    return path.rename(next(name for name in names if not name.exists()))


class Busy(Exception):
    """Another process holds the lock."""


def lock(path: Path) -> BinaryIO:
    """Hold `path` until the returned file is closed. The system lets go when a process dies."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = open(path, "ab")  # noqa: SIM115 - being open is the lock
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        raise Busy from None
    except OSError:
        pass  # Some network drives have no locks, and can still hold a save.
    return file


class Later:
    """Does the latest job given on a thread of its own, a moment later, so that play never waits for it."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._jobs: list[Callable[[], None]] = []
        self._given, self._stopped = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)

    def do(self, job: Callable[[], None]) -> None:
        self._jobs[:] = [job]
        self._given.set()
        # Under Emscripten there are no threads, and no disk to wait for.
        if self._thread.ident is None and sys.platform != "emscripten":
            self._thread.start()

    def stop(self) -> None:
        """Cancel the job that is waiting, and wait for the one that is running."""
        self._stopped.set()
        self._given.set()
        if self._thread.ident is not None:
            self._thread.join()

    def _work(self) -> None:
        while self._given.wait() and not self._stopped.wait(self._seconds):
            self._given.clear()
            if self._jobs:
                self._jobs.pop()()
            if self._stopped.is_set():
                return
