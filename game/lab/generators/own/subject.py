"""What the three kinds of a user's own generator share: reading an answer, and learning their names."""

import json
from base64 import b64decode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Final

import numpy as np

from game.core.errors import InputError, printable, quoted
from game.core.files import reading
from game.lab.measures.metrics import Metric, from_layout
from game.lab.measures.vocabulary import Vocabulary
from game.lab.parallel.child import Lost
from game.lab.recipe import Recipe
from game.lab.subject import Broken, Subject, differs
from game.mapgen.foreign.record import ForeignLayout, foreign_layout
from game.mapgen.foreign.tiles import GROUND_NAMES, Reading, WhichWall
from game.mapgen.layout import Hung, Layout, Report, Thing, Unfinished, ends_step

NAMING_SEEDS: Final = 20  # The names of a generator's own things are learnt from so many maps.
HASH_SEEDS: Final = ("1", "2")  # For Python's hashes of strings: in all processes, and in `check`'s second.


@dataclass
class Names:
    """The names that a generator is known to use, in the order in which they were met."""

    things: dict[tuple[str, str], None] = field(default_factory=dict)
    metrics: dict[str, None] = field(default_factory=dict)
    promises: dict[str, None] = field(default_factory=dict)
    are_all: bool = False

    def add(self, things: Iterable[Thing], metrics: Iterable[str]) -> None:
        self.things |= dict.fromkeys((thing.group.lower(), thing.name) for thing in things)
        self.metrics |= dict.fromkeys(metrics)


class OwnSubject(Subject):
    """It is its own generator."""

    closed, is_own = False, True
    gave = "what it printed"

    def __init__(self, recipe: Recipe) -> None:
        self.generator = self
        self.read_by(recipe)

    def read_by(self, recipe: Recipe) -> None:
        if recipe.order not in (None, "yx", "xy"):
            raise InputError(f'the order must be "yx" or "xy", not {quoted(str(recipe.order))}')
        self.recipe, self._reading = recipe, Reading(recipe.wall, recipe.order, recipe.diagonal)

    def answer(self, seed: int, hash_seed: str, quiet: bool) -> bytes | str:
        """Return a seed's map as JSON, or raise `Lost`. Unless `quiet`, pass its remarks on to stderr."""
        raise NotImplementedError

    def build(self, seed: int, report: Report | None = None) -> ForeignLayout:
        layout = self.read(seed, self._answered(seed))
        if report:
            caption = "Your own generator shows no steps, only its result."
            report(ends_step(caption, layout.tiles, layout.start, layout.goal))
        return layout

    def built_once(self, seed: int) -> ForeignLayout:
        return self.read(seed, self._answered(seed, quiet=True))

    def built_twice(self, seed: int) -> tuple[Layout, str]:
        """A second process, with other hashes, shows a map that depends on the order of a set of strings."""
        layout = self.read(seed, first := self._answered(seed, quiet=True))
        for hash_seed, how in self.repeats():
            again = self._answered(seed, hash_seed, quiet=True)
            if again != first and differs(layout, self.read(seed, again)):
                return layout, how
        return layout, ""

    def repeats(self) -> Iterator[tuple[str, str]]:
        """Yield the hashes with which to build a seed again, and what it means if the map then differs."""
        yield HASH_SEEDS[0], "a second build differs from the first"
        yield HASH_SEEDS[1], "another process makes another map; does it loop over a set?"

    def _answered(self, seed: int, hash_seed: str = HASH_SEEDS[0], quiet: bool = False) -> bytes | str:
        try:
            return self.answer(seed, hash_seed, quiet)
        except Lost as lost:
            raise (Hung if lost.hung else Unfinished).of(self.recipe.generator, seed, str(lost)) from None

    def read(self, seed: int, answer: bytes | str) -> ForeignLayout:
        name = self.recipe.generator
        try:
            made = json.loads(answer)
            if not isinstance(made, dict) or "tiles" in made or "error" not in made:
                return foreign_layout(name, seed, _unpacked(made), self._reading)
            reason = str(made["error"])[:400]
        except WhichWall as doubt:
            raise InputError(printable(str(doubt))) from None
        except (ValueError, TypeError, RecursionError) as error:
            reason = f"{self.gave} is no map: {error}"
        raise Unfinished.of(name, seed, printable(reason))

    def examples(self) -> Iterator[ForeignLayout]:
        """Yield the first maps, without waiting long for a generator that always hangs."""
        hangs = 0
        for seed in range(NAMING_SEEDS):
            try:
                yield self.built_once(seed)
            except Unfinished as error:
                if (hangs := hangs + isinstance(error, Hung)) == 2:
                    return

    @cached_property
    def names(self) -> Names:
        names = Names()
        for made in self.examples():
            if made.bare and not names.things:  # It gives tiles alone, so there are none to learn.
                return Names(are_all=True)
            names.add(made.placed, made.metrics)
            names.promises |= dict.fromkeys(made.promises)
        return names

    @property
    def has_rare_names(self) -> bool:
        return not self.names.are_all

    @property
    def version(self) -> int:
        return 1

    @property
    def title(self) -> str:
        return printable(self.recipe.generator)

    def own_metrics(self) -> dict[str, Metric]:
        return from_layout(dict.fromkeys(self.names.metrics, "the generator's own"), signed=True)

    def add_words(self, words: Vocabulary) -> None:
        for group, name in self.names.things:
            words.add_things(group, [name])

    def terrain(self) -> tuple[str, ...]:
        return GROUND_NAMES

    def own_promises(self) -> list[str]:
        return list(self.names.promises)

    def broken_promises(self, layout: Any) -> Broken:
        for promise, kept in layout.own_promises().items():
            if not kept:
                yield promise, "the generator says so"


def guard(source: str) -> None:
    """Another process reads a generator's source. Opening it here too keeps -o from replacing it."""
    with suppress(InputError), reading(source):
        pass


def _unpacked(made: Any) -> object:
    """Undo what `host` does to a function's result."""
    if not isinstance(made, dict):
        return made
    if "$array" in made:
        kind, shape, data = made["$array"]
        return np.frombuffer(b64decode(data), dtype=kind).reshape(shape)
    if "$bare" in made:
        return _unpacked(made["$bare"])
    return made | {"tiles": _unpacked(made["tiles"])} if "tiles" in made else made
