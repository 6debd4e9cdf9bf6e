"""Holding seeds to their generator's promises."""

import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache, partial
from hashlib import sha256
from typing import Final, TypeAlias

from game.core.errors import InputError, printable
from game.lab.parallel.batches import map_batches
from game.lab.parallel.guard import Guard, Lost
from game.lab.parallel.workers import Workers
from game.lab.promises import broken_promises
from game.lab.question import Question
from game.lab.subject import Subject
from game.mapgen.layout import Layout, Unfinished

DEFAULT_SEEDS: Final = range(1000)
DEFAULT_TIMEOUT: Final = 5.0
MAX_TIMEOUT: Final = 86_400

# How each broken promise is broken, and a fingerprint of the map if there was one.
_Verdict: TypeAlias = tuple[dict[str, str], str | None]


@dataclass(frozen=True)
class Failure:
    """A promise that a seed breaks: the map is not `promise`."""

    seed: int
    promise: str
    detail: str

    def __str__(self) -> str:
        return printable(f"seed {self.seed} is not {self.promise}: {self.detail}")


@dataclass(frozen=True)
class Audit(Question):
    timeout: float = DEFAULT_TIMEOUT  # The seconds that a user's function has for each build.
    diagonal: bool = False  # Tiles that touch at a corner are connected.

    def __post_init__(self) -> None:
        if not isinstance(self.timeout, int | float) or not 0 < self.timeout <= MAX_TIMEOUT:
            raise InputError(f"the timeout must be a number of seconds above 0, and at most {MAX_TIMEOUT}")

    def __call__(self, seeds: list[int]) -> list[Failure]:
        """Return each promise that each seed breaks, once."""
        subject = self.ready().subject
        judge = self._guarded if subject.foreign else lambda seed: self._verdict(subject, seed)[0]
        return [Failure(seed, *broken) for seed in seeds for broken in judge(seed).items()]

    def run(
        self, seeds: Iterable[int], workers: Workers
    ) -> Generator[tuple[list[int], list[Failure]], None, None]:
        """Yield each batch of seeds with its failures."""
        try:
            with closing(map_batches(self, seeds, workers)) as batches:
                yield from batches
        finally:
            _guards.cache_clear()

    def _guarded(self, seed: int) -> dict[str, str]:
        """A second process, with other hashes, shows a map that depends on the order of a set of strings."""
        first, second = _guards(self, threading.get_ident())
        fingerprint = first.run(seed)
        verdict = fingerprint if isinstance(fingerprint, Lost) else second.run(seed)
        if isinstance(verdict, Lost):
            return {"finished in time" if verdict.hung else "finished": verdict.how}
        broken: dict[str, str] = verdict[0]
        if verdict[1] != fingerprint and "finished" not in broken:
            broken.setdefault("the same twice", "another process makes another map; does it loop over a set?")
        return broken

    def fingerprinter(self) -> Callable[[int], str | None]:
        return partial(_fingerprint_of, self.ready().subject)

    def inspector(self) -> Callable[[int], _Verdict]:
        return partial(self._verdict, self.ready().subject)

    def _verdict(self, subject: Subject, seed: int) -> _Verdict:
        broken: dict[str, str] = {}
        try:
            layout, again = subject.generator.build(seed), subject.generator.build(seed)
            if _whole(layout) != _whole(again):
                broken["the same twice"] = "a second build differs from the first"
            for promise, detail in broken_promises(subject, layout, self.diagonal):
                broken.setdefault(promise, detail)
            return broken, _fingerprint(layout)
        except Unfinished as error:
            return {"finished": error.reason}, None
        except InputError:
            raise
        except Exception as error:  # A crash is one more finding, and the other seeds are still worth trying.
            return {"finished": f"the generator crashed with {error!r}"}, None


@lru_cache(maxsize=4)
def _guards(audit: Audit, _thread: int) -> tuple[Guard, Guard]:
    # The first builds once, and so finds a hang. The second builds twice, and has checks to run.
    return Guard(audit.fingerprinter, audit.timeout, 1), Guard(audit.inspector, 3 * audit.timeout + 1, 2)


def _whole(layout: Layout) -> tuple[object, ...]:
    return _fingerprint(layout), layout.things(), layout.own_fields(), layout.own_metrics()


def _fingerprint(layout: Layout) -> str:
    return sha256(
        repr((layout.tiles.shape, layout.start, layout.goal)).encode() + layout.tiles.tobytes()
    ).hexdigest()


def _fingerprint_of(subject: Subject, seed: int) -> str | None:
    try:
        return _fingerprint(subject.generator.build(seed))
    except Unfinished:
        return None
