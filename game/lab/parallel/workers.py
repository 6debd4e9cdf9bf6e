"""Who works on batches of seeds: this process, or several on this machine."""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from math import inf
from typing import TYPE_CHECKING, Any, Final, Protocol, TypeAlias

from game.core.errors import InputError

if TYPE_CHECKING:
    from multiprocessing.process import BaseProcess

Work: TypeAlias = Callable[[list[int]], Any]
Done: TypeAlias = tuple[int, Any, float]  # A batch's number, its result or exception, and its seconds.

MAX_JOBS: Final = 1024


class Workers(Protocol):
    pace: float  # The seconds that a batch should take.

    def capacity(self) -> int:
        """Return how many batches can be under way at once."""

    def start(self, number: int, work: Work, batch: list[int]) -> None: ...

    def finished(self) -> Done:
        """Wait for any batch that is under way."""

    def close(self) -> None: ...


def local_workers(jobs: int | None) -> Workers:
    if jobs is None:
        jobs = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    elif not isinstance(jobs, int) or not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"jobs must be a whole number from 1 to {MAX_JOBS}")
    if sys.platform == "win32":
        jobs = min(jobs, 60)  # It cannot wait on more pipes than that.
    return _ThisProcess() if jobs == 1 else _Processes(jobs)


def perform(number: int, work: Work, batch: list[int]) -> Done:
    began = time.perf_counter()
    try:
        result = work(batch)
    except Exception as error:
        if not isinstance(error, InputError):
            from traceback import format_exc

            error.add_note(format_exc())  # A traceback does not travel between processes.
        result = error
    return number, result, time.perf_counter() - began


class _ThisProcess:
    pace = 0.1

    def capacity(self) -> int:
        return 1

    def start(self, number: int, work: Work, batch: list[int]) -> None:
        self._next = number, work, batch

    def finished(self) -> Done:
        return perform(*self._next)

    def close(self) -> None:
        pass


class _Processes:
    """Worker processes, as many as `--jobs` says, each with a pipe of its own.

    The standard pools do not serve: one cannot be stopped in mid-task, the other hangs if a worker dies.
    """

    pace = 0.1

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._processes: dict[Any, BaseProcess] = {}  # By their pipes.
        self._busy: dict[Any, int] = {}  # The number of each one's batch.

    def capacity(self) -> int:
        return self._jobs

    def start(self, number: int, work: Work, batch: list[int]) -> None:
        pipe = (
            next((pipe for pipe in self._processes if pipe not in self._busy), None) or self._start_process()
        )
        with suppress(ConnectionError):  # A dead worker is reported by `finished`.
            pipe.send((number, work, batch))
        self._busy[pipe] = number

    def finished(self) -> Done:
        from multiprocessing.connection import wait

        pipe: Any = wait(list(self._busy))[0]
        number = self._busy.pop(pipe)
        try:
            done: Done = pipe.recv()
        except (EOFError, ConnectionError):
            # As that batch's result, so that those before it are still waited for and kept.
            return number, InputError("a worker process was killed; if memory ran out, try fewer jobs"), inf
        return done

    def close(self) -> None:
        for process in self._processes.values():
            process.terminate()  # It has a moment to end the user's generator, which may be hanging.
        enough = time.monotonic() + 1
        for pipe, process in self._processes.items():
            process.join(max(0, enough - time.monotonic()))
            process.kill()
            process.join()
            pipe.close()

    def _start_process(self) -> Any:
        from multiprocessing import get_context

        # A fork starts at once with everything imported, but is safe only on Linux and without threads.
        close_children()  # Each has a thread.
        forks = sys.platform == "linux" and threading.active_count() == 1
        context: Any = get_context("fork" if forks else "spawn")
        try:
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, ours), daemon=True)
            with signals_held():
                process.start()
                self._processes[ours] = process
        except OSError as error:
            raise InputError(f"cannot start {self._jobs} jobs ({error.strerror}); try fewer") from None
        theirs.close()
        return ours


@contextmanager
def signals_held() -> Iterator[None]:
    """Hold Ctrl-C and SIGTERM until the block ends. A process started in it holds them until it is ready."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Any, parents_end: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent answers it.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGTERM})
    parents_end.close()  # Or the pipe would stay open, and this process alive, after the parent's death.
    with suppress(EOFError, ConnectionError), ExitStack() as stack:
        stack.callback(close_children)
        while True:
            pipe.send(perform(*pipe.recv()))


def close_children() -> None:
    """End the processes in which a user's generator has run."""
    if child := sys.modules.get("game.lab.parallel.child"):  # Most commands never import it.
        child.close_children()
