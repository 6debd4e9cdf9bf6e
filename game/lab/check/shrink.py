"""Looking for the smallest size and settings at which a promise still breaks.

A change of setting makes another map of every seed, so each candidate is tried on many.
"""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from math import inf
from typing import Final

from game.core.errors import InputError
from game.lab.check.audit import Audit, Failure
from game.lab.check.promises import rank
from game.lab.knobs import with_value
from game.lab.recipe import Recipe

SECONDS: Final = 30  # For each cause.
_FEWEST_SEEDS: Final = 100
_MOST_SEEDS: Final = 2000
_LEAST_SIDE: Final = 3
_SIDE: Final = re.compile(r"size|(map_)?(width|height)|w|h")
_HOPELESS: Final = 10  # A candidate whose first so many seeds give no map is too small for the generator.
_NOT_AMOUNTS: Final = ("depth", "edition", "stairs")


@dataclass(frozen=True)
class Shrunk:
    recipe: Recipe
    failure: Failure
    cut_short: bool


@dataclass(frozen=True)
class Shrinking:
    """Work for `map_batches`, whose numbers are places in `causes`."""

    audit: Audit
    causes: list[
        tuple[list[Failure], float]
    ]  # The first failures of each, and the share of seeds that have it.

    def __call__(self, places: list[int]) -> list[Shrunk]:
        return [_Shrinker(self.audit, *self.causes[place]).run() for place in places]


class _Shrinker:
    def __init__(self, audit: Audit, failures: list[Failure], share: float) -> None:
        self._audit, self._recipe = audit, audit.recipe
        # Five times the usual wait for a failure misses one that is as common in under 1% of candidates.
        self._seeds = range(max(_FEWEST_SEEDS, min(_MOST_SEEDS, round(5 / share))))
        self._enough = time.monotonic() + SECONDS
        self._failure = failures[0]
        self._twice = self._failure.promise == "the same twice"
        self._timeout = audit.recipe.seconds
        self._tried: set[Recipe] = set()
        self._tiles, self._worst = inf, 0
        if not self._failure.promise.startswith("finished"):
            began = time.monotonic()
            self._failure = min(failures, key=self._standing)
            mildness, self._tiles = self._standing(self._failure)
            self._worst = -mildness
            # Many generators loop for ever on a map too small for their rooms.
            self._timeout = min(self._timeout, 1 + 10 * (time.monotonic() - began) / len(failures))

    def run(self) -> Shrunk:
        before = None
        while before != self._recipe:
            before = self._recipe
            for name in self._amounts():
                self._lower(name)
        return Shrunk(self._recipe, self._failure, time.monotonic() > self._enough)

    def _standing(self, failure: Failure) -> tuple[int, float]:
        """The best example of a fault has nothing worse wrong with it, and then is the smallest."""
        layout, faults = self._audit.inspect(failure.seed, self._twice)
        worst = rank(faults[0].promise if faults else failure.promise)
        return -worst, inf if layout is None else layout.tiles.size

    def _values(self) -> dict[str, str]:
        knobs = replace(self._audit, recipe=self._recipe).ready().subject.knobs()
        own = self._audit.ready().subject.is_own
        return {knob.name: knob.value for knob in knobs if own or knob.name not in _NOT_AMOUNTS}

    def _amounts(self) -> list[str]:
        """The size comes first, since it makes all the other tries quicker."""
        return sorted(self._values(), key=lambda name: not _SIDE.fullmatch(name))

    def _lower(self, name: str) -> None:
        least = _LEAST_SIDE if _SIDE.fullmatch(name) else 0
        while any(self._breaks(name, value) for value in _smaller(self._values().get(name, ""), least)):
            pass

    def _breaks(self, name: str, value: str) -> bool:
        """Keep the change if some seed then breaks the same promise, or has the same crash."""
        try:
            recipe = with_value(self._recipe, name, value)
            if recipe in self._tried:
                return False
            self._tried.add(recipe)
            allow = tuple(name for name in self._audit.allow if name != "finished in time")
            audit = replace(self._audit, recipe=replace(recipe, timeout=self._timeout), allow=allow)
            unfinished = 0
            for tried, seed in enumerate(chain([self._failure.seed], self._seeds), 1):
                if time.monotonic() > self._enough:
                    break
                layout, faults = audit.inspect(seed, self._twice)
                # A seed with a worse fault is another bug, though it may break this promise on the way.
                if layout and faults and rank(faults[0].promise) < self._worst:
                    continue
                for found in (Failure(seed, *fault[:2]) for fault in faults):
                    # Less of a thing may make more of a map, as a smaller cell does.
                    area = layout.tiles.size if layout else self._tiles
                    if _kind(found) == _kind(self._failure) and area <= self._tiles:
                        self._recipe, self._failure, self._tiles = recipe, found, area
                        return True
                unfinished += layout is None
                if unfinished == tried == _HOPELESS or (faults and faults[0].promise == "finished in time"):
                    break
        except InputError:  # The generator does not take this value.
            pass
        return False


def _kind(failure: Failure) -> tuple[str, str]:
    return failure.promise, failure.detail.partition(":")[0] if failure.promise == "finished" else ""


def _smaller(value: str, least: int) -> Iterator[str]:
    """Yield lesser values, the least first. All but the last keep an odd number odd, as mazes need."""
    if value == "true":
        yield "false"
    elif sides := re.fullmatch(r"(\d+)x(\d+)", value):
        yield from (f"{width}x{sides[2]}" for width in _smaller(sides[1], least))
        yield from (f"{sides[1]}x{height}" for height in _smaller(sides[2], least))
    elif value.isdecimal():
        steps = (1 << power for power in reversed(range(int(value).bit_length())))
        yield from (str(int(value) - step) for step in steps if int(value) - step >= least)
    elif re.fullmatch(r"\d*\.\d+", value) and float(value) > 0:
        lesser = (0.0, round(float(value) / 2, 2), round(float(value) * 0.8, 2))
        yield from (str(each) for each in lesser if each < float(value))
