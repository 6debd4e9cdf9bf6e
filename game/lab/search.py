"""Searching seeds for those that match a query, or that score highest."""

import heapq
import os
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Final, TypeAlias

from game.core.errors import InputError
from game.core.version import VERSION
from game.lab.crews import Crew, local_crew
from game.lab.metrics import tidy
from game.lab.pool import map_batches
from game.lab.query.study import Query, Study
from game.lab.recipe import Recipe
from game.lab.sample import Sample
from game.mapgen.layout import Unfinished
from game.mapgen.metrics import all_metrics

DEFAULT_BEST: Final = 10


@dataclass(frozen=True)
class Match:
    """A seed that `search` found. A metric is None where there was nothing to measure."""

    seed: int
    metrics: dict[str, int | float | None]
    generator: str
    version: int


@dataclass(frozen=True)
class Job:
    """What a worker is asked, as plain data. Each process reads the files and the queries once."""

    recipe: Recipe
    query: str | None
    # So that a process which lives on never answers a new job from files that it read for an old one.
    token: bytes = field(default_factory=lambda: os.urandom(8), kw_only=True)
    program: str = field(default=VERSION, kw_only=True)

    def study(self, *others: str, beside: Recipe | None = None) -> tuple[Study, Query | None]:
        if self.program != VERSION:
            raise InputError(
                f"a worker has hollowstep {VERSION}, not {self.program}; install the same on all"
            )
        study = Study(self.recipe, self.query or "", *others, beside=beside)
        return study, None if self.query is None else study.read(self.query)


# A match's place in its batch, and the match; or under `best`, its score.
Hit: TypeAlias = tuple[int, Match | float]


@dataclass(frozen=True)
class Hunt(Job):
    best: str | None = None
    lowest: bool = False
    limit: int | None = None
    brief: bool = False  # Report only what the query measures, which may need no tiles.

    def __call__(self, seeds: list[int]) -> tuple[list[Hit], int]:
        """Return the hits in a batch, and how many of its seeds gave no whole map."""
        study, query, best = _ready(self)
        make, holds = study.subject.sample, query.measure if query else None
        hits: list[Hit] = []
        unfinished = 0
        for place, seed in enumerate(seeds):
            try:
                sample = make(seed)
                if holds and not holds(sample):
                    continue
                if best is None:
                    hits.append((place, self.match(sample)))
                elif (score := best.measure(sample)) is not None and score == score:
                    hits.append((place, -score if self.lowest else score))
            except Unfinished:
                unfinished += 1
        if best:
            hits = heapq.nlargest(self.limit or DEFAULT_BEST, hits, key=lambda hit: (hit[1], -hit[0]))
        return hits, unfinished

    def match(self, sample: Sample) -> Match:
        study, query, best = _ready(self)
        metrics: dict[str, int | float | None] = {} if self.brief else {**all_metrics(sample.layout)}
        if best:
            metrics[best.name] = tidy(best.measure(sample))
        if query:
            metrics |= query.report(sample)
        return Match(sample.seed, metrics, self.recipe.generator, study.subject.version)


@lru_cache(maxsize=4)
def _ready(hunt: Hunt) -> tuple[Study, Query | None, Query | None]:
    study, query = hunt.study(hunt.best or "")
    return study, query, None if hunt.best is None else study.read(hunt.best, "metric")


def crew_for(jobs: int | None, scheduler: str | None, tell: Callable[[str], None] = lambda _: None) -> Crew:
    if scheduler is None:
        return local_crew(jobs)
    from game.lab.cluster import Cluster

    return Cluster(scheduler, tell)


def _with_whole_paths(recipe: Recipe) -> Recipe:
    """A cluster's workers were started in folders of their own."""
    kit = os.path.abspath(recipe.kit) if recipe.kit and os.path.isfile(recipe.kit) else recipe.kit
    return replace(recipe, kit=kit, data=recipe.data and os.path.abspath(recipe.data))


class Search:
    """A search under way. Whenever it is stopped, `tried` says where to take it up again."""

    def __init__(self, hunt: Hunt, remote: bool = False) -> None:
        if hunt.limit is not None and (not isinstance(hunt.limit, int) or hunt.limit < 1):
            raise InputError("the limit must be a whole number, 1 or more")
        if hunt.lowest and hunt.best is None:
            raise InputError("lowest needs a metric to rank by; give one as best")
        self.hunt = replace(hunt, recipe=_with_whole_paths(hunt.recipe)) if remote else hunt
        self.subject = _ready(self.hunt)[0].subject
        self.tried = self.found = self.unfinished = 0
        self._best: list[tuple[Match | float, int, int]] = []  # A heap of score, place (negated) and seed.

    def run(self, seeds: Iterable[int], crew: Crew) -> Generator[Match | None, None, None]:
        """Yield the matches in order, and None after each batch. Under `best` they are kept for `ranked`."""
        hunt = self.hunt
        with closing(map_batches(hunt, seeds, crew)) as batches:
            for batch, (hits, unfinished) in batches:
                before = self.tried
                for place, hit in hits:
                    if not isinstance(hit, Match):
                        full = len(self._best) == (hunt.limit or DEFAULT_BEST)
                        keep = heapq.heappushpop if full else heapq.heappush
                        keep(self._best, (hit, -before - place, batch[place]))
                        continue
                    self.tried, self.found = before + place + 1, self.found + 1
                    yield hit
                    if self.found == hunt.limit:
                        return
                self.tried = before + len(batch)
                self.unfinished += unfinished
                yield None

    def likely_end(self, seeds: int) -> int:
        """Return how many of so many seeds will be tried, if matches keep coming as they have."""
        limit = self.hunt.limit
        return min(seeds, self.tried * limit // self.found) if limit and self.found else seeds

    def leaders(self, among: int) -> list[int]:
        """Return those of the best so far that were among the first so many tried, in that order."""
        return [seed for _, place, seed in sorted(self._best, key=lambda each: -each[1]) if -place < among]

    def ranked(self) -> Generator[Match, None, None]:
        """Yield the best so far, best first; of equals, the one tried first."""
        for _, _, seed in sorted(self._best, reverse=True):
            try:
                match = self.hunt.match(self.subject.sample(seed))
            except Unfinished:  # It was scored without tiles, and is too large for them.
                self.unfinished += 1
                continue
            self.found += 1
            yield match
