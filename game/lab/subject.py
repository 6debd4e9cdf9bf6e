"""A generator as the lab sees it. A subclass registers its parameters, metrics, names and promises."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import inf
from typing import Any, TypeAlias

from game.core.errors import InputError
from game.core.terrain import NAMES
from game.lab.knobs import Knob
from game.lab.measures.metrics import COMMON, Metric
from game.lab.measures.sample import Sample
from game.lab.measures.vocabulary import Kind, Vocabulary
from game.lab.recipe import Recipe
from game.mapgen.layout import Generator, Layout

Broken: TypeAlias = Iterator[tuple[str, str]]  # Each promise that is not kept, and how.


class Subject:
    """Making one checks its recipe, and reads its files."""

    generator: Generator
    listed_seeds: Sequence[int] | None = None  # Those that have a map, unless all do.
    tile_names: Sequence[str] = NAMES  # What each number in its maps stands for.
    grows = False  # Its maps differ in size from seed to seed.
    closed = True  # It promises a wall all round.
    is_own = False  # It is a user's generator.
    without_tiles = False  # Its things can be counted without drawing the map.

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe

    @classmethod
    def labelled(cls, recipe: Recipe, label: str) -> dict[str, Recipe]:
        """Return the floors that a query's label names, each under its own label."""
        raise InputError(f"a seed of {recipe.generator} has one floor; labels are for floor and cave")

    @classmethod
    def expanded(cls, recipe: Recipe) -> list[Recipe]:
        """Return a recipe for each floor, where one names several."""
        return [recipe]

    @classmethod
    def on_default_floor(cls, recipe: Recipe) -> Recipe:
        """Return the recipe with any floor that it leaves open spelled out."""
        return recipe

    def descent(self) -> list[tuple[int, Recipe]]:
        """Return the floors that a seed goes through, from the top, with their depths."""
        raise InputError("first looks down through floors, which only `floor` and Pikmin 2's caves have")

    @property
    def version(self) -> int:
        raise NotImplementedError

    @property
    def title(self) -> str:
        return f"{self.recipe.generator} version {self.version}"

    @property
    def remark(self) -> str:
        """What a summary must say besides the title, since no flag need show it."""
        return ""

    @property
    def heading(self) -> str:
        return f"{self.title} ({self.remark})" if self.remark else self.title

    @property
    def fields(self) -> dict[str, object]:
        """The same as the remark, for JSON and CSV."""
        return {}

    def source(self) -> str:
        """Return all that it read from files, or a hash of that."""
        return ""

    def sample(self, seed: int) -> Sample:
        """Raises `Unfinished`, now or as the sample is used, for a seed that gives no whole map."""
        return Sample(self.generator, seed, self.tile_names)

    def built_once(self, seed: int) -> Layout:
        """Return a seed's map for `check`, which has no use for what the generator prints."""
        return self.generator.build(seed)

    def built_twice(self, seed: int) -> tuple[Layout, str]:
        """Return a seed's map, and how it differs when it is made again, if it does."""
        layout = self.generator.build(seed)
        return layout, "a second build differs from the first" * differs(layout, self.generator.build(seed))

    def lists_things(self, seed: int) -> bool:
        """Does a map with no things mean that there are none? A file may only have left them out."""
        return True

    @property
    def has_rare_names(self) -> bool:
        """May some of its maps have things or metrics whose names are not known beforehand?"""
        return False

    def knobs(self) -> list[Knob]:
        """Return what can be changed, with the values that the generator has settled on."""
        return []

    def own_metrics(self) -> dict[str, Metric]:
        return {}

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        return COMMON | self.own_metrics()

    def terrain(self) -> Sequence[str]:
        """Return the kinds of ground that a query can name."""
        return ()

    def add_words(self, words: Vocabulary) -> None:
        """Add the names of its things and pieces."""

    def most(self, kinds: frozenset[Kind]) -> tuple[float, str]:
        """Return a number that no map has more of these things than, and the reason if there is one."""
        return inf, ""

    def cannot_carry(self) -> str:
        """Return why it has no carry paths, or nothing if it has them."""
        return "carry paths need the route.txt files of Pikmin 2's floors; use walk or gated"

    def own_promises(self) -> list[str]:
        """Return the names of the promises that its maps bring with them."""
        return []

    def broken_promises(self, layout: Any) -> Broken:
        """Yield the broken ones among the promises that are its own."""
        return iter(())


def vocabulary(subjects: Iterable[Subject]) -> Vocabulary:
    words, every = Vocabulary(), list(subjects)
    words.things["start"].add(("end", "start"))
    words.things["goal"].add(("end", "goal"))
    for subject in every:
        subject.add_words(words)
    for subject in every:
        words.add_terrain(subject.terrain())
    return words


def differs(one: Layout, other: Layout) -> bool:
    def whole(layout: Layout) -> tuple[object, ...]:
        tiles = layout.tiles.shape, layout.tiles.tobytes()
        # Things have no order: tcod's tutorial, for one, keeps its entities in a set.
        fields = layout.own_fields() | {"things": Counter(layout.things())}
        return tiles, layout.start, layout.goal, fields, layout.own_metrics()

    return whole(one) != whole(other)


def ends_apart(layout: Any) -> Broken:
    if layout.start == layout.goal:
        yield "open to its exit", f"the start and the goal are both at {layout.start}"
