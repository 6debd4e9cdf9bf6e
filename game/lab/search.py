"""Searching seeds for those that match a query, or that score highest."""

import heapq
from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from typing import Final, TypeAlias

from game.core.errors import InputError
from game.lab.diagnosis import diagnosis
from game.lab.measures.metrics import tidy
from game.lab.measures.sample import Sample
from game.lab.parallel.batches import map_batches
from game.lab.parallel.workers import Workers
from game.lab.question import Question
from game.mapgen.layout import Unfinished
from game.mapgen.metrics import all_metrics

DEFAULT_BEST: Final = 10

_RETRIED: Final = 2000  # The most seeds on which clauses are tried one by one.


@dataclass(frozen=True)
class Match:
    """A seed that `search` found. A metric is None where there was nothing to measure."""

    seed: int
    metrics: dict[str, int | float | None]
    generator: str
    version: int


# A match's place in its batch, and the match; or under `best`, its score.
Hit: TypeAlias = tuple[int, Match | float]


@dataclass(frozen=True)
class Hunt(Question):
    best: str | None = None
    lowest: bool = False
    limit: int | None = None
    brief: bool = False  # Report only what the query measures, which may need no tiles.

    def measured(self) -> tuple[str, ...]:
        return () if self.best is None else (self.best,)

    def __call__(self, seeds: list[int]) -> tuple[list[Hit], list[int]]:
        """Return the hits in a batch, and those of its seeds that gave no whole map."""
        ready = self.ready()
        make, holds = ready.subject.sample, ready.query.measure if ready.query else None
        best = ready.metrics[0] if ready.metrics else None
        hits: list[Hit] = []
        unfinished = []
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
                unfinished.append(seed)
        if best:
            hits = heapq.nlargest(self.limit or DEFAULT_BEST, hits, key=lambda hit: (hit[1], -hit[0]))
        return hits, unfinished

    def match(self, sample: Sample) -> Match:
        ready = self.ready()
        metrics: dict[str, int | float | None] = {} if self.brief else {**all_metrics(sample.layout)}
        for best in ready.metrics:
            metrics[best.name] = tidy(best.measure(sample))
        if ready.query:
            metrics |= ready.query.report(sample)
        return Match(sample.seed, metrics, self.recipe.generator, ready.subject.version)


class Search:
    """A search under way. Whenever it is stopped, `tried` says where to take it up again."""

    def __init__(self, hunt: Hunt, remote: bool = False) -> None:
        if hunt.limit is not None and (not isinstance(hunt.limit, int) or hunt.limit < 1):
            raise InputError("the limit must be a whole number, 1 or more")
        if hunt.lowest and hunt.best is None:
            raise InputError("lowest needs a metric to rank by; give one as best")
        self.hunt, self.ready = hunt, hunt.ready()
        self._sent = hunt.for_cluster() if remote else hunt
        self.subject = self.ready.subject
        self.never = self.ready.query.never if self.ready.query else ""
        self.tried = self.found = self.unfinished = 0
        self.first_unfinished: int | None = None
        self._first_tried: list[int] = []
        self._best: list[tuple[Match | float, int, int]] = []  # A heap of score, place (negated) and seed.

    def run(self, seeds: Iterable[int], workers: Workers) -> Generator[Match | None, None, None]:
        """Yield the matches in order, and None after each batch. Under `best` they are kept for `ranked`."""
        hunt = self.hunt
        with closing(map_batches(self._sent, seeds, workers)) as batches:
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
                self.unfinished += len(unfinished)
                if unfinished and self.first_unfinished is None:
                    self.first_unfinished = unfinished[0]
                self._first_tried += batch[: _RETRIED - len(self._first_tried)]
                yield None

    @property
    def is_barren(self) -> bool:
        """Has it a query that no seed has matched yet?"""
        return self.ready.query is not None and not self.found and not self._best

    def diagnosis(self, seconds: float) -> str:
        clauses = self.ready.query.clauses if self.ready.query else []
        return diagnosis(self.subject, clauses, self._first_tried, seconds)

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
