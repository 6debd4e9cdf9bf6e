"""What has been measured so far. Tallies add up, so memory does not grow with the seeds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import fsum, sqrt
from typing import Final

from game.lab.measures.heat import Heat

Z: Final = 1.959964  # Standard deviations that hold 95% of a normal distribution.
KEPT_SEEDS: Final = 1000  # Those whose values are kept together, to be plotted against each other.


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

    @property
    def margin(self) -> float | None:
        return margin(self.deviation, self.total) if self.counts else None

    def record(self) -> dict[str, object]:
        if not self.counts:  # The same fields, so that a script need not look before it reads.
            empty = ("mean", "interval", "deviation", "min", "min_seed", "median", "max", "max_seed")
            return {"count": 0, **dict.fromkeys(empty), "histogram": []}
        least, most = min(self.counts), max(self.counts)
        return {
            **_estimate(self.total, self.mean, self.margin),
            "deviation": round(self.deviation, 4),
            "min": least,
            "min_seed": self.firsts[least],
            "median": self.percentile(50),
            "max": most,
            "max_seed": self.firsts[most],
            "histogram": [[value, count] for value, count, _ in self.rows()],
        }

    def percentile(self, percent: int) -> float:
        """Return the least value that so many of the seeds do not exceed."""
        wanted, seen = self.total * percent, 0
        return next(value for value, count, _ in self.rows() if (seen := seen + count) * 100 >= wanted)


@dataclass
class Gap:
    """How much higher one setting's metric is than another's, seed by seed.

    Pairing the seeds takes out the spread that the two share, so a small change to a generator shows.
    """

    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, later: "Gap") -> None:
        self.count += later.count
        self.total += later.total
        self.squares += later.squares

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def margin(self) -> float | None:
        if not self.count:
            return None
        return margin(
            sqrt(max(0, self.squares - self.total * self.mean) / max(self.count - 1, 1)), self.count
        )

    def record(self) -> dict[str, object] | None:
        return _estimate(self.count, self.mean, self.margin) if self.count else None


@dataclass
class Tally:
    seeds: int = 0  # Those that gave a whole map.
    unfinished: int = 0
    matches: int = 0
    measured: int = 0  # All, or only the matches.
    spreads: dict[str, Spread] = field(default_factory=dict)
    heat: Heat = field(default_factory=Heat)
    gaps: dict[str, Gap] = field(default_factory=dict)  # From the setting that this is compared with.
    rows: list[tuple[int, dict[str, float]]] = field(default_factory=list)
    first_unfinished: tuple[int, str] | None = None

    @property
    def tried(self) -> int:
        return self.seeds + self.unfinished

    def add(self, later: "Tally") -> None:
        self.seeds += later.seeds
        self.unfinished += later.unfinished
        self.matches += later.matches
        self.measured += later.measured
        self.heat.add(later.heat)
        self.rows += later.rows[: KEPT_SEEDS - len(self.rows)]
        self.first_unfinished = self.first_unfinished or later.first_unfinished
        for name, gap in later.gaps.items():
            self.gaps.setdefault(name, Gap()).add(gap)
        for name, spread in later.spreads.items():
            ours = self.spreads.setdefault(name, Spread())
            for value, count, seed in spread.rows():
                ours.add(value, seed, count)


def wilson(hits: int, tries: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share, which stays sound with few hits or none."""
    middle = hits + Z**2 / 2
    reach = Z * sqrt(hits * (tries - hits) / tries + Z**2 / 4)
    low, high = (middle - reach) / (tries + Z**2), (middle + reach) / (tries + Z**2)
    return low if hits else 0.0, high if hits < tries else 1.0


def margin(deviation: float, count: int) -> float | None:
    """Return the 95% margin of a mean, by Student's t: from a table, and then by its series."""
    if count < 2:
        return None
    free = count - 1
    series = Z + (Z**3 + Z) / (4 * free) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * free**2)
    return ((12.706, 4.303, 3.182, 2.776)[free - 1] if free < 5 else series) * deviation / sqrt(count)


def _estimate(count: int, mean: float, reach: float | None) -> dict[str, object]:
    interval = None if reach is None else [round(mean - reach, 4), round(mean + reach, 4)]
    return {"count": count, "mean": round(mean, 4), "interval": interval}
