"""The cave generator in the lab."""

from collections import Counter
from dataclasses import replace
from math import inf
from typing import Any, Final

from game.core.errors import InputError, printable, quoted
from game.lab import knobs
from game.lab.measures.cave_sample import CaveSample
from game.lab.measures.census import count_group, count_kind
from game.lab.measures.masks import coverage, first_tile
from game.lab.measures.metrics import CHEAP, POPULATION, ROUTE_GATES, SLOW, Metric, Value
from game.lab.measures.vocabulary import Kind, Vocabulary
from game.lab.recipe import Recipe
from game.lab.subject import Broken, Subject, ends_apart
from game.mapgen.cave.assemble import begin_cave
from game.mapgen.cave.basics.pieces import CAP, CORRIDOR, KIND_NAMES, PLANT, ROOM
from game.mapgen.cave.cave import Cave
from game.mapgen.cave.generator import MODES, PARAMETERS, CaveGenerator, cave_generator
from game.mapgen.cave.layout import VERSION
from game.mapgen.layout import Unfinished

# Caveripper reads each of these as the creature that it is a variant of.
_VARIANTS: Final = {"fminihoudai": "minihoudai", "fkabuto": "kabuto"}


class CaveSubject(Subject):
    generator: CaveGenerator
    version = VERSION
    grows = without_tiles = True

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self.generator = cave_generator(
            recipe.kit,
            recipe.data,
            recipe.floor,
            recipe.mode,
            recipe.size,
            dict(recipe.settings),
            recipe.encoding,
        )
        self.plan = self.generator.plan

    @classmethod
    def labelled(cls, recipe: Recipe, label: str) -> dict[str, Recipe]:
        if recipe.data is not None:
            from game.mapgen.cave.pikmin.caveinfo import whole_cave
            from game.mapgen.cave.pikmin.folder import DataFolder

            floors = whole_cave(DataFolder(recipe.data, recipe.encoding), label) or [label]
            return {floor: replace(recipe, floor=floor) for floor in floors}
        from game.mapgen.cave.kits.kit import kit_names

        if label.lower() not in kit_names():  # A query opens no file of its own choosing.
            kits = ", ".join(kit_names())
            raise InputError(f"{quoted(label)} is not a kit ({kits}); Pikmin 2's floors need --data")
        return {label: replace(recipe, kit=label.lower())}

    @classmethod
    def expanded(cls, recipe: Recipe) -> list[Recipe]:
        if recipe.data is None or recipe.floor is None:
            return [recipe]
        return list(cls.labelled(recipe, recipe.floor).values())

    def descent(self) -> list[tuple[int, Recipe]]:
        if not self.plan.imported:
            return super().descent()
        return list(enumerate(self.labelled(self.recipe, self.plan.name.rpartition(":")[0]).values(), 1))

    @property
    def remark(self) -> str:
        return printable(f"{self.recipe.floor}, {self.plan.mode} mode") if self.plan.imported else ""

    @property
    def fields(self) -> dict[str, object]:
        return {"floor_name": self.plan.name, "mode": self.plan.mode} if self.plan.imported else {}

    def source(self) -> str:
        return self.plan.source + self.plan.mode

    def sample(self, seed: int) -> CaveSample:
        return CaveSample(self.generator, seed, begin_cave(self.generator.floor, seed))

    def knobs(self) -> list[knobs.Knob]:
        from game.mapgen.cave.kits.kit import DEFAULT_KIT, kit_names

        floor = self.recipe.floor
        if floor is None:
            source = knobs.choice("kit", self.recipe.kit or DEFAULT_KIT, kit_names())
        else:
            cave = floor.rstrip().rstrip("0123456789")
            number = int(floor[len(cave) :])
            source = knobs.Knob("floor", floor, f"{cave}{max(1, number - 1)}", f"{cave}{number + 1}")
        numbers = [knobs.number(name, getattr(self.plan, name)) for name in PARAMETERS]
        return [source, knobs.choice("mode", self.plan.mode, list(MODES)), *numbers]

    def own_metrics(self) -> dict[str, Metric]:
        plan = self.plan
        return {
            "pieces": Metric("pieces of every kind", lambda sample: len(sample.begun.pieces), CHEAP),
            "rooms": _pieces("pieces that are rooms", ROOM),
            "corridors": _pieces("pieces that are corridors", CORRIDOR),
            "alcoves": _pieces("dead-end pieces that can hold something", CAP, alcove=True),
            "caps": _pieces("dead-end pieces that cannot", CAP),
            "creatures": Metric(
                "creatures and plants", lambda sample: count_group(sample.begun, "creature"), POPULATION
            ),
            "treasures": Metric(
                "treasures that lie loose",
                lambda sample: count_group(sample.begun, "treasure"),
                POPULATION,
                most=plan.max_treasures,
            ),
            "gates": Metric(
                "gates", lambda sample: count_group(sample.begun, "gate"), POPULATION, most=plan.max_gates
            ),
            "route_gates": ROUTE_GATES,
            "facings": Metric(
                "different sets of corridors, 1 to 4, as its rooms face each way", _facings, SLOW, 1, 4
            ),
        }

    def add_words(self, words: Vocabulary) -> None:
        plan = self.plan
        words.add_things("exit", ["hole", "geyser"])
        words.add_things("gate", [entry.name for entry in plan.gates])
        words.add_things("treasure", [entry.name for entry in plan.treasures])
        words.add_things("creature", [entry.name for entry in (*plan.creatures, *plan.dwellers)])
        plants = [entry for entry in plan.creatures if entry.group == PLANT]
        words.late |= {entry.name for entry in (*plants, *plan.dwellers)}
        if plan.imported:
            self._add_hunters_words(words)
        for word in ("piece", "room", "corridor", "alcove", "cap"):
            words.pieces.setdefault(word, set())
        for piece in plan.pieces:
            for word in ("piece", "alcove" if piece.alcove else KIND_NAMES[piece.kind], piece.name.lower()):
                words.pieces[word].add(piece.name)

    def _add_hunters_words(self, words: Vocabulary) -> None:
        from game.mapgen.cave.pikmin.caveinfo import split_name

        words.things["ship"].add(("end", "start"))
        holders = {("creature", name) for name in self.plan.held}
        words.things["held_treasure"] |= holders
        words.things["any_treasure"] |= holders | words.things["treasure"]
        for entry in (*self.plan.creatures, *self.plan.dwellers):
            creature, held = split_name(entry.name.lower())
            family = _VARIANTS.get(creature, creature)
            for word in filter(
                None, (creature, held, f"any_{family}" if family in _VARIANTS.values() else "")
            ):
                words.things[word].add(("creature", entry.name))
            if family != creature:
                words.notes[family] = (
                    f"{family} leaves out its variant {creature}; any_{family} counts both, like Caveripper"
                )

    def most(self, kinds: frozenset[Kind]) -> tuple[float, str]:
        plan = self.plan
        lone = {
            ("end", "start"): 1,
            ("end", "goal"): 1,
            ("exit", "hole"): plan.hole,
            ("exit", "geyser"): plan.geyser,
        }
        total: float = sum(lone.get(kind, 0) for kind in kinds)
        for group, entries, limit in (
            ("creature", [*plan.creatures, *plan.dwellers], inf),
            ("treasure", plan.treasures, plan.max_treasures),
            ("gate", plan.gates, plan.max_gates),
        ):
            wanted = [entry for entry in entries if (group, entry.name) in kinds]
            total += min(limit, sum(inf if entry.weight else float(entry.minimum) for entry in wanted))
        if any(group == "terrain" for group, _ in kinds):
            return inf, ""
        return total, "`hollowstep info` lists what a floor can have"

    def cannot_carry(self) -> str:
        if not self.plan.imported:
            return super().cannot_carry()
        lacking = self.plan.without_routes()
        return (
            f"there are no carry paths, since {quoted(lacking[0])} has no usable route.txt" if lacking else ""
        )

    def terrain(self) -> tuple[str, ...]:
        return ("road", "water", "grass")

    def broken_promises(self, layout: Any) -> Broken:
        yield from ends_apart(layout)
        cave = layout.cave
        cells = [(piece.x, piece.z, piece.shape.width, piece.shape.height) for piece in cave.pieces]
        if (shared := coverage(layout.tiles.shape, cells) > 1).any():
            yield "made of separate pieces", f"two pieces share the cell {first_tile(shared)}"
        for what, most in (("treasures", self.plan.max_treasures), ("gates", self.plan.max_gates)):
            if len(getattr(cave, what)) > most:
                yield "within bounds", f"max_{what} is {most}, and this has {len(getattr(cave, what))}"
        tiles = Counter([layout.start, *(thing.at for thing in layout.things())])
        for at in [at for at, things in tiles.items() if things > 1][:1]:
            yield "all on open ground", f"two things share the tile {at}"


def _pieces(meaning: str, kind: int, alcove: bool = False) -> Metric:
    return Metric(meaning, lambda sample: count_kind(sample.begun, kind, alcove), CHEAP)


def _facings(sample: CaveSample) -> Value:
    plans: set[frozenset[tuple[int, int]] | None] = {_corridor_cells(sample.begun, 0)}
    for turns in (1, 2, 3):
        try:
            plans.add(_corridor_cells(begin_cave(sample.begun.floor, sample.seed, turns), turns))
        except Unfinished:
            plans.add(None)
    return len(plans)


def _corridor_cells(cave: Cave, turns: int) -> frozenset[tuple[int, int]]:
    """Return the middles of the corridors' cells from that of the first room, doubled, and turned back."""
    first = cave.pieces[0]
    middle_x, middle_z = 2 * first.x + first.shape.width, 2 * first.z + first.shape.height
    cells = [
        (2 * x + 1 - middle_x, 2 * z + 1 - middle_z)
        for piece in cave.pieces
        if piece.shape.kind == CORRIDOR
        for x in range(piece.x, piece.x + piece.shape.width)
        for z in range(piece.z, piece.z + piece.shape.height)
    ]
    for _ in range(turns):
        cells = [(z, -x) for x, z in cells]
    return frozenset(cells)
