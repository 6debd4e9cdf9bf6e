"""A Dask cluster's workers. A batch whose worker dies is run again by the scheduler."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final

from game.core.errors import InputError, quoted
from game.lab.parallel.workers import Done, Work, perform

CONNECT_SECONDS: Final = 5
_RECOUNT_SECONDS: Final = 2


class Cluster:
    pace = 0.5  # Longer than on one machine, since each batch passes through the scheduler.

    def __init__(self, address: str, tell: Callable[[str], None]) -> None:
        self._address, self._tell = quoted(address), tell
        if not re.fullmatch(r"([a-z]+://)?(\[[0-9a-fA-F:.]+\]|[\w.-]+):[0-9]{1,5}", address):
            raise InputError(f"{self._address} is not a scheduler's address; write it like tcp://HOST:8786")
        try:
            import distributed
        except ImportError:
            raise InputError("a scheduler needs Dask; `pip install 'hollowstep[dask]'` adds it") from None
        self._dask: Any = distributed
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError, TypeError, OverflowError):
            raise InputError(f"cannot reach a Dask scheduler at {self._address}; is it running?") from None
        self._running: set[Any] = set()
        self._threads, self._counted_at = -1, -float("inf")

    def capacity(self) -> int:
        """Workers come and go, so they are counted again now and then. Each has a second batch waiting."""
        if time.monotonic() - self._counted_at > _RECOUNT_SECONDS:
            threads = sum(self._ask(self._client.nthreads).values())
            if not threads and self._threads:
                self._tell(f"the scheduler at {self._address} has no workers; waiting for one")
            self._threads, self._counted_at = threads, time.monotonic()
        return 2 * max(self._threads, 1)

    def start(self, number: int, work: Work, batch: list[int]) -> None:
        task = partial(perform, number, work, batch)  # As arguments, Dask would look through every seed.
        self._running.add(self._ask(lambda: self._client.submit(task, pure=False, priority=-number)))

    def finished(self) -> Done:
        while not (ready := self._ask(self._wait)):
            self.capacity()
        future = ready.pop()
        self._running.remove(future)
        done: Done = self._ask(future.result)
        return done

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=CONNECT_SECONDS)

    def _wait(self) -> set[Any]:
        try:
            return set(self._dask.wait(self._running, _RECOUNT_SECONDS, "FIRST_COMPLETED").done)
        except TimeoutError:
            return set()

    def _ask(self, call: Callable[[], Any]) -> Any:
        try:
            with self._client.as_current():
                return call()
        except self._dask.KilledWorker:
            raise InputError(
                f"workers of the cluster at {self._address} keep dying on one batch; did memory run out?"
            ) from None
        except Exception as error:
            cause = quoted(f"{type(error).__name__}: {error}")
            raise InputError(
                f"the cluster at {self._address} failed ({cause}); is it up, and is hollowstep installed "
                "on the scheduler as well as on every worker?"
            ) from None
