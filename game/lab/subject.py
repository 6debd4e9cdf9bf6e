"""A generator under study, with the names of all that it can make."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Final, cast

from game.lab.generators import prepare
from game.lab.recipe import Recipe
from game.lab.sample import CaveSample, Sample
from game.mapgen.cave.assemble import make_cave
from game.mapgen.cave.pieces import KIND_NAMES

if TYPE_CHECKING:
    from game.floors.generator import FloorGenerator
    from game.mapgen.cave.floor import Plan
    from game.mapgen.cave.generator import CaveGenerator

_VERSIONED: Final = {
    "rooms": "game.mapgen.rooms.generator",
    "maze": "game.mapgen.maze.generator",
    "cave": "game.mapgen.cave.layout",
    "floor": "game.floors.generator",
}


@dataclass
class Vocabulary:
    """What each word, in lower case, stands for: things by group and name, and pieces by name."""

    things: defaultdict[str, set[tuple[str, str]]] = field(default_factory=lambda: defaultdict(set))
    pieces: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def add_things(self, group: str, names: Iterable[str]) -> None:
        """The group's own word is known even where it is empty: no gates is an answer, not a mistake."""
        self.things.setdefault(group, set())
        for name in names:
            for word in (group, name.lower()):
                self.things[word].add((group, name))


class Subject:
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.generator = prepare(recipe)
        self.is_cave = recipe.generator == "cave"
        self.caves = cast("CaveGenerator", self.generator)  # For use where it is one.

    @cached_property
    def version(self) -> int:
        return int(import_module(_VERSIONED[self.recipe.generator]).VERSION)

    @cached_property
    def grows(self) -> bool:
        """Do its maps differ in size from seed to seed?"""
        if self.recipe.generator != "floor":
            return self.is_cave
        floors = cast("FloorGenerator", self.generator)
        return floors.catalog.plan(floors.depth).generator == "cave"

    def sample(self, seed: int) -> Sample:
        """Raises `Unfinished`, now or as the sample is used, for a seed that gives no whole cave."""
        return (
            CaveSample(self, seed, make_cave(self.caves.floor, seed)) if self.is_cave else Sample(self, seed)
        )


def vocabulary(subjects: Iterable[Subject]) -> Vocabulary:
    words = Vocabulary()
    words.things["start"].add(("end", "start"))
    words.things["goal"].add(("end", "goal"))
    for subject in subjects:
        if subject.is_cave:
            _add_cave(words, subject.caves.plan, pikmin=subject.recipe.data is not None)
        elif subject.recipe.generator == "floor":
            _add_floor(words)
    return words


def _add_floor(words: Vocabulary) -> None:
    from game.content.editions import load_catalog

    catalog = load_catalog()
    words.things["stairs"].add(("end", "goal"))
    words.add_things("monster", catalog.breeds)
    words.add_things("item", catalog.items)
    words.add_things("trap", ["trap"])
    words.add_things("gate", ["gate"])


def _add_cave(words: Vocabulary, plan: Plan, pikmin: bool) -> None:
    creatures = [entry.name for entry in (*plan.creatures, *plan.dwellers)]
    words.add_things("exit", ["hole", "geyser"])
    words.add_things("gate", [entry.name for entry in plan.gates])
    words.add_things("treasure", [entry.name for entry in plan.treasures])
    words.add_things("creature", creatures)
    if pikmin:
        words.things["ship"].add(("end", "start"))
        for name in creatures:
            # `$1Chappy_key` is a Chappy that falls from above and carries the key; `Wakame_s` is only small.
            parts = re.fullmatch(r"(?:\$[0-9]?)?(.*?(?:_[sl])?)(?:_(.+))?", name.lower(), re.DOTALL)
            for word in filter(None, parts.groups() if parts else ()):
                words.things[word].add(("creature", name))
    for word in ("piece", "room", "corridor", "alcove", "cap"):
        words.pieces.setdefault(word, set())
    for piece in plan.pieces:
        for word in ("piece", "alcove" if piece.alcove else KIND_NAMES[piece.kind], piece.name.lower()):
            words.pieces[word].add(piece.name)
