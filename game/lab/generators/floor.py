"""The game's own floors in the lab."""

import re
from dataclasses import replace
from functools import cached_property
from math import inf
from typing import Any, Final

from game.content.editions import NEWEST, load_catalog
from game.core.errors import InputError, printable, quoted
from game.core.terrain import GATE, STAIRS
from game.engine.state.catalog import Catalog
from game.floors.generator import VERSION, FloorGenerator, floor_generator
from game.floors.steering import steerable
from game.lab import knobs
from game.lab.generators.floor_roster import roster
from game.lab.generators.floor_works import FloorSample, broken_works
from game.lab.measures.metrics import ROUTE_GATES, TILES, Metric, from_layout
from game.lab.measures.vocabulary import Kind, Vocabulary
from game.lab.recipe import Recipe
from game.lab.subject import Broken, Subject, ends_apart

_MEANINGS: Final = {
    "sleepers": "monsters that begin asleep",
    "archers": "monsters that shoot",
    "items": "items on the ground",
}
_STEERING: Final = {
    "hazards": Metric("hazards at forks", lambda sample: len(sample.layout.hazards())),
    "steerable": Metric(
        "percentage of meetings in which one line of chalk sends a walker into a hazard",
        lambda sample: steerable(sample.layout.floor.land),
        TILES * 20,
        most=100,
    ),
}
# The words for groups of items, each with the uses that it takes in.
_ITEM_GROUPS: Final = {
    "weapon": ("weapon",),
    "armour": ("armour",),
    "gear": ("weapon", "armour"),
    "throwable": ("throw",),
    "consumable": ("throw", "apply"),
}


class FloorSubject(Subject):
    generator: FloorGenerator
    version = VERSION

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self.depth = 1 if recipe.depth is None else recipe.depth
        self.catalog = load_catalog(recipe.edition, recipe.mods)
        self.generator = floor_generator(self.catalog, self.depth, recipe.size, dict(recipe.settings))
        self.grows = any(plan.generator == "cave" for plan in self.catalog.plans_at(self.depth))
        self.tile_names = tuple(self.catalog.tiles)

    @classmethod
    def labelled(cls, recipe: Recipe, label: str) -> dict[str, Recipe]:
        if not re.fullmatch(r"[0-9]{1,6}", label):
            raise InputError(f"{quoted(label)} is not a depth; write one like 2: or several like 1..3:")
        return {label: replace(recipe, depth=int(label))}

    @classmethod
    def on_default_floor(cls, recipe: Recipe) -> Recipe:
        return replace(recipe, depth=1) if recipe.depth is None else recipe

    def descent(self) -> list[tuple[int, Recipe]]:
        return [
            (depth, replace(self.recipe, depth=depth, settings=settings))
            for depth in range(1, len(self.catalog.floors) + 1)
            for settings in [(), (("stairs", "2"),)][: len(self.catalog.ways(0, depth))]
        ]

    @property
    def fields(self) -> dict[str, object]:
        """Output that names no edition is of the first, so that it is just what the first release wrote."""
        edition, mods = self.catalog.edition, ", ".join(self.catalog.mods)
        return ({"edition": edition} if edition > 1 else {}) | ({"mods": mods} if mods else {})

    @property
    def remark(self) -> str:
        return printable(", ".join(f"{name} {value}" for name, value in self.fields.items()))

    def source(self) -> str:
        return f"{self.catalog.edition} {self.catalog.digest}"

    def sample(self, seed: int) -> FloorSample:
        return FloorSample(self.generator, seed, self.tile_names)

    def knobs(self) -> list[knobs.Knob]:
        editions = [str(edition) for edition in range(1, NEWEST + 1)]
        edition = knobs.choice("edition", str(self.catalog.edition), editions)
        stairs = knobs.choice("stairs", dict(self.recipe.settings).get("stairs", "1"), ["1", "2"])
        return [knobs.number("depth", self.depth), stairs, edition]

    def own_metrics(self) -> dict[str, Metric]:
        names = self.generator.build(0).own_metrics()
        meanings = {name: _MEANINGS.get(name, name.replace("_", " ")) for name in names}
        return {**from_layout(meanings), "route_gates": ROUTE_GATES, **_STEERING}

    @cached_property
    def _catalogs(self) -> list[Catalog]:
        """A name from another edition stays a name, of which there are none."""
        others = [edition for edition in range(1, NEWEST + 1) if edition != self.catalog.edition]
        return [self.catalog, *map(load_catalog, others)]

    def terrain(self) -> list[str]:
        """Traps, gates and the stairs are things already, and the floor is a metric."""
        names = dict.fromkeys(name for catalog in self._catalogs for name in catalog.tiles)
        return [name for name in names if name not in ("wall", "floor", "trap", "gate", "stairs")]

    def add_words(self, words: Vocabulary) -> None:
        words.things["stairs"].add(("end", "goal"))
        words.add_things("trap", ["trap"])
        words.add_things("gate", ["gate"])
        for catalog in self._catalogs:
            words.add_things("monster", catalog.breeds)
            words.add_things("item", catalog.items)
            words.add_things("works", catalog.works)
            words.add_things("lock", catalog.locks)
        for name in set(words.things).intersection(self.terrain()):
            if name not in {
                *self.catalog.items,
                *self.catalog.breeds,
                *self.catalog.works,
                *self.catalog.locks,
            }:
                words.notes[name] = f"{name} is a thing of another edition; the terrain is {name}_tile"
        for word, uses in _ITEM_GROUPS.items():
            words.add_group(
                word, "item", [item.id for item in self.catalog.items.values() if item.use in uses]
            )
        words.add_group("board_item", "item", [item.id for item in self.catalog.items.values() if item.board])

    def most(self, kinds: frozenset[Kind]) -> tuple[float, str]:
        if any(group not in ("monster", "item") for group, _ in kinds):
            return inf, ""
        names = {name for _, name in kinds}
        ours = names & {*self.catalog.breeds, *self.catalog.items}  # Terrain may have another edition's name.
        depths = [
            depth
            for depth in range(1, len(self.catalog.floors) + 1)
            if any(ours & roster(self.catalog, plan, depth) for plan in self.catalog.plans_at(depth))
        ]
        if self.depth in depths:
            return inf, ""
        what = "it" if len(names) != 1 else min(names)
        if not depths:
            return 0, f"edition {self.catalog.edition} does not place {what} on any floor"
        if depths == list(range(depths[0], len(self.catalog.floors) + 1)):
            return 0, f"{what} starts at depth {depths[0]}"
        return 0, f"{what} is found only at depth {', '.join(map(str, depths))}"

    def broken_promises(self, layout: Any) -> Broken:
        things = layout.things()
        if self.catalog.plan(self.depth).last:  # Its way out is the way in, once the keeper has fallen.
            if not any(thing.name == "keeper" for thing in things):
                yield "open to its exit", "the last floor has no keeper"
        else:
            yield from ends_apart(layout)
        if layout.tiles[layout.goal[::-1]] != STAIRS:
            yield "open to its exit", f"there are no stairs at {layout.goal}"
        plan = self.catalog.plans.get(layout.floor.plan)
        if plan and plan.objective and (obstacle := plan.objective.obstacle(layout.floor)):
            yield "achievable", f"{plan.name}: {obstacle}"
        yield from broken_works(layout)
        for thing in things:
            ground = layout.tiles[thing.at[::-1]]
            if thing.group in ("monster", "item") and (ground == GATE or self.catalog.terrain[ground].solid):
                yield "all on open ground", f"{thing.name} at {thing.at} is in a {self.tile_names[ground]}"
            if thing.group == "monster" and thing.at == layout.start:
                yield "all on open ground", f"{thing.name} stands on the start"
