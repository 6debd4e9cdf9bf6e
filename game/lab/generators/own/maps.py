"""Maps that were made beforehand: a line of JSON each, with `seed` and `tiles`."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Final

import msgspec

from game.core.errors import InputError, printable
from game.core.files import read_bytes, read_text
from game.core.seeds import MAX_SEED
from game.lab.generators.own.subject import Names, OwnSubject
from game.lab.recipe import Recipe
from game.lab.subject import differs
from game.mapgen.foreign.record import ForeignLayout, metrics_of, things_of
from game.mapgen.layout import Layout, Report

MAX_BYTES: Final = 512 << 20


class _Head(msgspec.Struct):
    """What is read of every line at the start. Its tiles wait until they are asked for."""

    seed: int
    tiles: msgspec.Raw


class _Named(msgspec.Struct):
    """What it takes to learn a line's names."""

    things: object = None
    metrics: object = None
    generator: object = None
    version: object = None
    width: object = None


class MapsSubject(OwnSubject):
    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        if recipe.size or recipe.settings:
            raise InputError("the maps in a file are made already; leave out --size and --set")
        self._lines = read_text(recipe.path or recipe.generator, MAX_BYTES, recipe.encoding).split("\n")
        self._places: dict[int, list[int]] = {}  # The numbers of each seed's lines.
        for number, line in enumerate(self._lines, 1):
            if line.strip():
                self._places.setdefault(_seed(line, f"{self.title}, line {number}"), []).append(number)
        if not self._places:
            cure = 'write a line of JSON for each, with "seed" and "tiles"'
            raise InputError(f"{self.title} holds no maps; {cure}")
        self.listed_seeds = list(self._places)

    def answer(self, seed: int, hash_seed: str = "", quiet: bool = False) -> str:
        if seed not in self._places:
            first = next(iter(self._places))
            raise InputError(f"{self.title} has no map of seed {seed}; its first seed is {first}")
        self.gave = f"line {self._places[seed][0]}"
        return self._lines[self._places[seed][0] - 1]

    def build(self, seed: int, report: Report | None = None) -> ForeignLayout:
        if self._places.get(seed, [])[1:] and (how := self.built_twice(seed)[1]):
            raise InputError(f"{self.title} has two maps of seed {seed} ({how}); keep one")
        return super().build(seed, report)

    def built_twice(self, seed: int) -> tuple[Layout, str]:
        layout = self.read(seed, self.answer(seed))
        first, *others = self._places[seed]
        for number in others:
            self.gave = f"line {number}"
            if differs(layout, self.read(seed, self._lines[number - 1])):
                return layout, f"lines {first} and {number} differ"
        return layout, ""

    def lists_things(self, seed: int) -> bool:
        return msgspec.json.decode(self.answer(seed), type=_Named).things is not None

    @cached_property
    def names(self) -> Names:
        names = Names(are_all=True)
        for line in filter(str.strip, self._lines):
            with suppress(InputError, msgspec.DecodeError):  # That seed is unfinished, and will say why.
                record = msgspec.structs.asdict(msgspec.json.decode(line, type=_Named))
                names.add(things_of(record["things"]), metrics_of(record))
        return names

    @property
    def title(self) -> str:
        return "standard input" if self.recipe.generator == "-" else printable(self.recipe.generator)

    def source(self) -> str:
        return "\n".join(self._lines)


def _seed(line: str, where: str) -> int:
    try:
        seed = msgspec.json.decode(line, type=_Head, strict=False).seed
    except (msgspec.DecodeError, RecursionError) as error:
        cure = 'write each map on one line, like {"seed": 1, "tiles": ["###", "#.#", "###"]}'
        raise InputError(printable(f"{where}: {str(error)[:100]}; {cure}")) from None
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"{where}: seed {seed} is out of range; seeds go from 0 to {MAX_SEED}")
    return seed


def spooled(recipe: Recipe) -> Recipe:
    """Copy standard input to a file that lasts as long as this process, so that workers can read it."""
    import atexit
    import os
    import tempfile

    data = read_bytes("-", MAX_BYTES)
    with tempfile.NamedTemporaryFile(suffix=".jsonl", delete=False) as file:
        atexit.register(os.remove, file.name)
        file.write(data)
    return replace(recipe, path=file.name)
