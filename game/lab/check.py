"""Holding seeds to their generator's promises."""

from dataclasses import dataclass
from functools import lru_cache

from game.core.errors import InputError
from game.lab.promises import Broken, broken_promises
from game.lab.search import Job
from game.lab.subject import Subject
from game.mapgen.layout import Layout


@dataclass(frozen=True)
class Failure:
    seed: int
    promise: str
    detail: str


@dataclass(frozen=True)
class Audit(Job):
    query: None = None

    def subject(self) -> Subject:
        return _ready(self)

    def __call__(self, seeds: list[int]) -> list[Failure]:
        """Return each promise that each seed breaks, once."""
        failures = []
        for seed in seeds:
            broken: dict[str, str] = {}
            for promise, detail in _broken(self.subject(), seed):
                broken.setdefault(promise, detail)
            failures += [Failure(seed, promise, detail) for promise, detail in broken.items()]
        return failures


@lru_cache(maxsize=4)
def _ready(audit: Audit) -> Subject:
    return audit.study()[0].subject


def _broken(subject: Subject, seed: int) -> Broken:
    try:
        layout, again = subject.generator.build(seed), subject.generator.build(seed)
        same = _whole(layout) == _whole(again)
    except InputError as error:
        yield "finished", str(error).rpartition("cannot be finished: ")[2]
    except Exception as error:  # A crash is one more finding, and the other seeds are still worth trying.
        yield "finished", f"the generator crashed with {error!r}"
    else:
        if not same:
            yield "the same twice", "a second build differs from the first"
        yield from broken_promises(subject, layout)


def _whole(layout: Layout) -> tuple[object, ...]:
    tiles = layout.tiles.shape, layout.tiles.tobytes()
    return tiles, layout.start, layout.goal, layout.things(), layout.own_fields(), layout.own_metrics()
