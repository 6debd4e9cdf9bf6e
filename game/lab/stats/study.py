"""The settings that `stats` measures: one, two that are compared, or either at each value of a sweep."""

import re
from array import array
from collections.abc import Generator, Iterable, Sequence, Sized
from contextlib import closing
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import partial
from itertools import groupby, product
from math import prod
from typing import Any, Final

from game.core.errors import InputError, printable, quoted
from game.core.seeds import MAX_SEED
from game.lab.command_lines import title_of
from game.lab.knobs import with_values
from game.lab.parallel.batches import map_batches
from game.lab.parallel.workers import Workers, signals_held
from game.lab.recipe import Recipe
from game.lab.stats.survey import Survey, side_by_side
from game.lab.stats.tally import Spread, Tally, wilson
from game.lab.subject import Subject

MAX_SETTINGS: Final = 400
MATCHING: Final = "% that match"
UNFINISHED: Final = "% unfinished"
_NUMBER: Final = r"\s*(-?[0-9]{1,12}(?:\.[0-9]{1,12})?)\s*"


@dataclass
class Result:
    survey: Survey
    subject: Subject
    swept: dict[str, str]
    side: int  # 1 for what `--versus` or `--against` names.
    label: str  # What tells it from the others.
    unswept: str  # Its title without the sweep's values.
    tally: Tally = field(default_factory=Tally)

    @property
    def title(self) -> str:
        return title_of(self.subject.recipe)

    def spread(self, name: str) -> Spread:
        return self.tally.spreads.get(name) or Spread()

    def estimate(self, name: str) -> tuple[float, float, float] | None:
        """Return one of `Study.figures`, and the ends of its 95% interval."""
        tally, spread = self.tally, self.spread(name)
        shares = {MATCHING: (tally.matches, tally.seeds), UNFINISHED: (tally.unfinished, tally.tried)}
        if name in shares:
            hits, tries = shares[name]
            low, high = wilson(hits, tries or 1)
            return (100 * hits / tries, 100 * low, 100 * high) if tries else None
        reach = spread.margin or 0
        return (spread.mean, spread.mean - reach, spread.mean + reach) if spread.counts else None

    def record(self) -> dict[str, Any]:
        tally, query = self.tally, self.survey.query
        record: dict[str, Any] = {
            "generator": self.subject.recipe.generator,
            "version": self.subject.version,
            **self.subject.fields,
            "setting": self.title,
            **(
                {"sweep": {name: number_or_text(text) for name, text in self.swept.items()}}
                if self.swept
                else {}
            ),
            "seeds": tally.seeds,
            "unfinished": tally.unfinished,
        }
        if query is not None:
            record |= {"query": query, "matches": tally.matches, "share": None, "interval": None}
            if tally.seeds:
                record |= {
                    "share": tally.matches / tally.seeds,
                    "interval": wilson(tally.matches, tally.seeds),
                }
        record["metrics"] = {name: spread.record() for name, spread in tally.spreads.items()}
        for name, gap in tally.gaps.items():
            record["metrics"][name]["difference"] = gap.record()
        if self.survey.heat and tally.heat.maps:
            record["heat"] = {"anchor": tally.heat.anchor, "open": tally.heat.shares().round(4).tolist()}
        return record


class Study:
    def __init__(self, survey: Survey, other: Recipe | None, sweeps: Sequence[tuple[str, list[str]]]) -> None:
        if survey.only_matches and survey.query is None:
            raise InputError("--only-matches needs a query")
        if len(sweeps) > 2 or len(dict(sweeps)) < len(sweeps):
            raise InputError("a sweep is over one parameter, or two different ones")
        if not 0 < (count := prod(len(values) for _, values in sweeps)) <= MAX_SETTINGS:
            raise InputError(f"the sweep has {count:,} settings, and may have from 1 to {MAX_SETTINGS}")
        self.sweeps = dict(sweeps)
        swept = [dict(zip(self.sweeps, values, strict=True)) for values in product(*self.sweeps.values())]
        recipes = [with_values(survey.recipe, each.items()) for each in swept]
        # Kits and floors have different things, and one that a setting lacks is to count 0 there.
        kinds = tuple({(each.kit, each.floor): each for each in recipes}.values())
        self.points: list[list[Result]] = []
        for values, recipe in zip(swept, recipes, strict=True):
            one = replace(survey, recipe=recipe, beside=kinds if kinds[1:] else ())
            # A file's maps are made already, so it is the same baseline at each setting.
            second = other and (other if other.is_file else with_values(other, values.items()))
            surveys = one.versus(second) if second else (one,)
            self.points.append([])
            for side, (each, base) in enumerate(zip(surveys, (survey.recipe, other), strict=False)):
                parts = [*["AB"[side]] * bool(other), *(f"{name}={value}" for name, value in values.items())]
                titles = printable(", ".join(parts)), title_of(base or recipe)
                self.points[-1].append(Result(each, each.ready().subject, values, side, *titles))
        if (
            sweeps
            and (survey.metrics or survey.query)
            and survey.ignores(recipes[0], recipes[-1])
            and count > 1
        ):
            raise InputError("--sweep changes nothing, since labels name the floors; leave them out")
        self.results = [result for point in self.points for result in point]

    @property
    def lister(self) -> Subject:
        """The side whose seeds are the default: a file, if there is one."""
        return max((each.subject for each in self.points[0]), key=lambda each: each.listed_seeds is not None)

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for result in self.results for name in result.tally.spreads))

    @property
    def measured(self) -> list[str]:
        """The metrics that some seed has a value of."""
        return [name for name in self.names if any(each.spread(name).counts for each in self.results)]

    def figures(self, metrics: list[str]) -> list[str]:
        """Return what a sweep shows of each setting: the shares that it has, and these metrics."""
        shares = [MATCHING] * (self.results[0].survey.query is not None)
        return shares + [UNFINISHED] * any(each.tally.unfinished for each in self.results) + metrics

    def notes(self) -> list[str]:
        notes = []
        for result in self.points[0]:
            ready = result.survey.ready()
            notes += ready.notes
            if ready.query and ready.query.never:
                notes.append(f"no seed of {result.title} can match: {ready.query.never}")
        return list(dict.fromkeys(notes))

    def run(self, seeds: Iterable[int], workers: Workers, remote: bool) -> Generator[int, None, None]:
        """Add to the results, and yield the size of each batch.

        One setting is finished before the next begins, so that a worker has few generators open at once.
        """
        sent = [
            [each.survey.for_cluster() if remote else each.survey for each in point] for point in self.points
        ]
        if sent[1:] and not isinstance(seeds, Sized):  # They can be gone through only once.
            seeds = array("L", seeds)
        numbers = (place * (MAX_SEED + 1) + seed for place in range(len(sent)) for seed in seeds)
        with closing(
            map_batches(partial(_measure, sent), numbers if sent[1:] else seeds, workers)
        ) as batches:
            for batch, parts in batches:
                with signals_held():  # Half a batch would give figures that disagree.
                    for place, tallies in parts:
                        for result, tally in zip(self.points[place], tallies, strict=True):
                            result.tally.add(tally)
                yield len(batch)


def _measure(points: list[list[Survey]], numbers: list[int]) -> list[tuple[int, list[Tally]]]:
    return [
        (place, side_by_side(points[place], [number % (MAX_SEED + 1) for number in group]))
        for place, group in groupby(numbers, lambda number: number // (MAX_SEED + 1))
    ]


def sweep_values(text: str) -> list[str]:
    """Read `A..B`, `A..B:STEP` or `A,B,C`. A range of fractions has ten steps unless it says."""
    if ".." not in text:
        values = [value.strip() for value in text.split(",")]
        if not all(values) or not values[1:]:
            raise InputError(f"a sweep takes A..B, A..B:STEP or A,B,C, not {quoted(text)}")
        return list(dict.fromkeys(values))
    span = re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}(?::{_NUMBER})?", text)
    if span is None:
        raise InputError(f"{quoted(text)} is not a range of numbers; write it like 2..9 or 0.1..0.5:0.05")
    low, high = Decimal(span[1]), Decimal(span[2])
    step = Decimal(span[3]) if span[3] else (high - low) / 10 if "." in span[1] + span[2] else Decimal(1)
    if high <= low or step <= 0:
        raise InputError(f"the sweep {quoted(text)} must rise, by a step above 0")
    if (count := int((high - low) / step) + 1) > MAX_SETTINGS:
        raise InputError(f"the sweep has {count:,} settings, and may have from 1 to {MAX_SETTINGS}")
    return [f"{low + step * index:f}" for index in range(count)]


def number_or_text(value: str) -> int | float | str:
    if not re.fullmatch(_NUMBER, value):
        return value
    return float(value) if "." in value else int(value)
