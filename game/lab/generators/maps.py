"""Maps that a program in any language made: a line of JSON each, with `seed` and `tiles`."""

import json
from dataclasses import replace
from typing import Any, Final

import msgspec

from game.core.errors import InputError, printable
from game.core.files import read_bytes, read_text
from game.core.seeds import MAX_SEED
from game.lab.recipe import Recipe
from game.lab.subject import Broken, Subject
from game.mapgen.foreign import GROUND_NAMES, foreign_layout
from game.mapgen.layout import Layout, Report, Unfinished, ends_step

MAX_BYTES: Final = 512 << 20


class _Head(msgspec.Struct):
    """What is read of every line at the start. Its tiles wait until they are asked for."""

    seed: int
    tiles: msgspec.Raw


class ListedMaps:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self._lines = text.split("\n")
        self.places: dict[int, list[int]] = {}  # The numbers of each seed's lines.
        where = "standard input" if name == "-" else printable(name)
        for number, line in enumerate(self._lines, 1):
            if line.strip():
                self.places.setdefault(_seed(line, f"{where}, line {number}"), []).append(number)
        if not self.places:
            raise InputError(f'{where} holds no maps; write a line of JSON for each, with "seed" and "tiles"')

    def build(self, seed: int, report: Report | None = None) -> Layout:
        if seed not in self.places:
            first = next(iter(self.places))
            raise InputError(f"{printable(self.name)} has no map of seed {seed}; its first seed is {first}")
        layout = self.on_line(seed, self.places[seed][0])
        if report:
            report(
                ends_step("A file holds no steps, only the result.", layout.tiles, layout.start, layout.goal)
            )
        return layout

    def on_line(self, seed: int, number: int) -> Layout:
        try:
            record = json.loads(self._lines[number - 1])
            return foreign_layout(self.name, seed, record["tiles"], record.get("start"), record.get("goal"))
        except (ValueError, RecursionError) as error:
            raise Unfinished.of(self.name, seed, f"line {number} is no map: {error}") from None


def _seed(line: str, where: str) -> int:
    try:
        seed = msgspec.json.decode(line, type=_Head, strict=False).seed
    except (msgspec.DecodeError, RecursionError) as error:
        cure = 'write each map on one line, like {"seed": 1, "tiles": ["###", "#.#", "###"]}'
        raise InputError(printable(f"{where}: {str(error)[:100]}; {cure}")) from None
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"{where}: seed {seed} is out of range; seeds go from 0 to {MAX_SEED}")
    return seed


class MapsSubject(Subject):
    generator: ListedMaps
    version = 1
    closed = False

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        if recipe.size or recipe.settings:
            raise InputError("the maps in a file are made already; leave out --size and --set")
        self._text = read_text(recipe.path or recipe.generator, MAX_BYTES, recipe.encoding)
        self.generator = ListedMaps(recipe.generator, self._text)
        self.listed_seeds = list(self.generator.places)

    @property
    def title(self) -> str:
        return "standard input" if self.recipe.generator == "-" else printable(self.recipe.generator)

    def source(self) -> str:
        return self._text

    def terrain(self) -> tuple[str, ...]:
        return GROUND_NAMES

    def broken_promises(self, layout: Any) -> Broken:
        first, *others = self.generator.places[layout.seed]
        for number in others:
            other = self.generator.on_line(layout.seed, number)
            if _parts(other) != _parts(layout):
                yield "the same twice", f"lines {first} and {number} differ"


def _parts(layout: Layout) -> tuple[object, ...]:
    return layout.tiles.tolist(), layout.start, layout.goal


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
