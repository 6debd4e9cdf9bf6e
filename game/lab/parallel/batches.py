"""Cutting seeds into batches for the workers, with the results in order however many there are."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from typing import Any, Final, TypeVar

from game.core.errors import InputError
from game.lab.parallel.workers import Workers, close_children, local_workers

R = TypeVar("R")

MAX_BATCH: Final = 20_000
# Batches that may be done or under way for each worker while an earlier one is awaited. It bounds memory.
LEAD: Final = 8


def workers_for(
    jobs: int | None, scheduler: str | None, tell: Callable[[str], None] = lambda _: None
) -> Workers:
    if scheduler is None:
        return local_workers(jobs)
    from game.lab.parallel.cluster import Cluster

    return Cluster(scheduler, tell)


def map_seeds(
    task: Callable[[int], R], seeds: Iterable[int], jobs: int | None = None
) -> Generator[R, None, None]:
    """Yield `task(seed)` for each seed, on `jobs` processes (by default, one a core).

    The task is a module's function or a `partial` of one. Closing the iterator, or an exception
    inside it such as Ctrl-C, ends the processes at once: use it with `contextlib.closing`.
    """
    with closing(map_batches(partial(_each, task), seeds, local_workers(jobs))) as batches:
        for _, results in batches:
            yield from results


def _each(task: Callable[[int], R], batch: list[int]) -> list[R]:
    return [task(seed) for seed in batch]


def map_batches(
    work: Callable[[list[int]], R], seeds: Iterable[int], workers: Workers
) -> Generator[tuple[list[int], R], None, None]:
    """Yield each batch of seeds with `work(batch)`, in order, and close the workers at the end.

    Batches start at one seed and grow until each takes the workers' `pace`, so that slow work is
    spread evenly and quick work is not swamped by messages.
    """
    sent: dict[int, list[int]] = {}
    done: dict[int, Any] = {}
    size, first = 1, 0
    faults: list[InputError] = []
    waiting = _until_fault(seeds, faults)
    with closing(workers), ExitStack() as stack:
        stack.callback(close_children)
        while True:
            while len(sent) - len(done) < workers.capacity() and len(sent) < LEAD * workers.capacity():
                batch = list(islice(waiting, size))
                if not batch:
                    break
                workers.start(first + len(sent), work, batch)
                sent[first + len(sent)] = batch
            if not sent:
                if faults:
                    raise faults[0]
                return
            if first in done:
                result = done.pop(first)
                if isinstance(result, Exception):  # Raised in its turn, after all that comes before it.
                    raise result
                yield sent.pop(first), result
                first += 1
            else:
                number, done[number], seconds = workers.finished()
                fitting = int(len(sent[number]) * workers.pace / max(seconds, 1e-6))
                size = max(1, min(fitting, 4 * size, MAX_BATCH))


def _until_fault(seeds: Iterable[int], faults: list[InputError]) -> Iterator[int]:
    """A bad line far down a list must not cost the results of the seeds above it."""
    try:
        yield from seeds
    except InputError as error:
        faults.append(error)
