"""How metrics are spread over many seeds. Tallies add up, so memory does not grow with the seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import fsum, sqrt
from typing import Final

from game.core.errors import InputError
from game.lab.measures.heat import Heat
from game.lab.measures.metrics import Measure, tidy
from game.lab.question import Question
from game.lab.recipe import Recipe
from game.mapgen.layout import Unfinished

Z: Final = 1.959964  # Standard deviations that hold 95% of a normal distribution.


@dataclass
class Spread:
    """For each value of one metric, how many seeds have it, and the first that does."""

    counts: dict[float, int] = field(default_factory=dict)
    firsts: dict[float, int] = field(default_factory=dict)

    def add(self, value: float, seed: int, count: int = 1) -> None:
        self.counts[value] = self.counts.get(value, 0) + count
        self.firsts.setdefault(value, seed)

    def rows(self) -> Iterator[tuple[float, int, int]]:
        """Yield each value, rising, with its count and its first seed."""
        return ((value, self.counts[value], self.firsts[value]) for value in sorted(self.counts))

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    @property
    def mean(self) -> float:
        return fsum(value * count for value, count in self.counts.items()) / self.total

    @property
    def deviation(self) -> float:
        mean = self.mean
        squares = fsum((value - mean) ** 2 * count for value, count in self.counts.items())
        return sqrt(squares / max(self.total - 1, 1))

    def percentile(self, percent: int) -> float:
        """Return the least value that so many of the seeds do not exceed."""
        wanted, seen = self.total * percent, 0
        return next(value for value, count, _ in self.rows() if (seen := seen + count) * 100 >= wanted)


@dataclass
class Tally:
    seeds: int = 0  # Those that gave a whole map.
    unfinished: int = 0
    matches: int = 0
    measured: int = 0  # All, or only the matches.
    spreads: dict[str, Spread] = field(default_factory=dict)
    heat: Heat = field(default_factory=Heat)

    def add(self, later: "Tally") -> None:
        self.seeds += later.seeds
        self.unfinished += later.unfinished
        self.matches += later.matches
        self.measured += later.measured
        self.heat.add(later.heat)
        for name, spread in later.spreads.items():
            ours = self.spreads.setdefault(name, Spread())
            for value, count, seed in spread.rows():
                ours.add(value, seed, count)


@dataclass(frozen=True)
class Survey(Question):
    metrics: tuple[str, ...] = ()
    heat: bool = False
    only_matches: bool = False

    def versus(self, other: Recipe) -> tuple["Survey", "Survey"]:
        """Return this survey and the same of another recipe."""
        first, second = replace(self, beside=other), replace(self, recipe=other, beside=self.recipe)
        query, asked = first.ready().query, first.ready().metrics
        unlabelled = self.heat or (not asked and (query is None or self.only_matches))
        if not unlabelled and all(each.labelled for each in (query, *asked) if each):
            ours = self.recipe
            if replace(other, kit=ours.kit, floor=ours.floor, depth=ours.depth) == ours:
                raise InputError("--versus changes nothing, since labels name the floors; leave them out")
        return first, second

    def measured(self) -> tuple[str, ...]:
        return self.metrics

    def measures(self) -> dict[str, Measure]:
        """The metrics are those asked for; failing that, the query's; failing that, all."""
        ready = self.ready()
        if ready.metrics:
            return {each.name: each.measure for each in ready.metrics}
        if ready.query and not self.only_matches:
            return ready.query.terms
        return {} if self.heat else {name: metric.measure for name, metric in ready.subject.metrics.items()}

    def __call__(self, seeds: list[int]) -> Tally:
        subject, query, measures = self.ready().subject, self.ready().query, self.measures()
        tally = Tally(spreads={name: Spread() for name in measures})
        for seed in seeds:
            try:
                sample = subject.sample(seed)
                matches = query is None or bool(query.measure(sample))
                counted = matches or not self.only_matches
                values = [tidy(measure(sample)) for measure in measures.values()] if counted else []
                if self.heat and counted:
                    # Caves have no frame of their own, so they are laid start upon start.
                    layout = sample.layout
                    tally.heat.count(layout.walkable, layout.start if subject.grows else (0, 0))
            except Unfinished:
                tally.unfinished += 1
                continue
            tally.seeds += 1
            tally.matches += matches
            tally.measured += counted
            for spread, value in zip(tally.spreads.values(), values, strict=False):
                if value is not None:
                    spread.add(value, seed)
        return tally


def side_by_side(surveys: Sequence[Survey], seeds: list[int]) -> list[Tally]:
    """Run the surveys on the same batch, so that one which is stopped early still compares like with like."""
    return [survey(seeds) for survey in surveys]


def wilson(hits: int, tries: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share, which stays sound with few hits or none."""
    middle = hits + Z**2 / 2
    reach = Z * sqrt(hits * (tries - hits) / tries + Z**2 / 4)
    low, high = (middle - reach) / (tries + Z**2), (middle + reach) / (tries + Z**2)
    return low if hits else 0.0, high if hits < tries else 1.0


def difference(first: Spread, second: Spread) -> tuple[float, float]:
    """Return how much higher the second mean is, and the 95% margin of that."""
    variance = first.deviation**2 / first.total + second.deviation**2 / second.total
    return second.mean - first.mean, Z * sqrt(variance)
