"""The rooms generator in the lab."""

from typing import Any

from game.core.terrain import FLOOR
from game.lab import knobs
from game.lab.measures.masks import coverage, first_tile
from game.lab.measures.metrics import Metric, from_layout
from game.lab.recipe import Recipe
from game.lab.subject import Broken, Subject, ends_apart
from game.mapgen.rooms.bounds import PARAMETERS
from game.mapgen.rooms.generator import VERSION, RoomsGenerator, rooms_generator


class RoomsSubject(Subject):
    generator: RoomsGenerator
    version = VERSION

    def __init__(self, recipe: Recipe) -> None:
        super().__init__(recipe)
        self.generator = rooms_generator(recipe.size, dict(recipe.settings))

    def knobs(self) -> list[knobs.Knob]:
        bounds = self.generator.bounds
        numbers = [knobs.number(name, getattr(bounds, name)) for name in PARAMETERS if hasattr(bounds, name)]
        return [knobs.size(bounds.width, bounds.height, 8, 4), *numbers]

    def own_metrics(self) -> dict[str, Metric]:
        return from_layout(
            {
                "rooms": "rooms",
                "blocks": "blocks that the map is divided into",
                "crossroads": "blocks without a room",
                "joins": "roads between blocks",
                "largest_room": "tiles in the largest room",
            }
        )

    def terrain(self) -> tuple[str, ...]:
        return ("road",)

    def broken_promises(self, layout: Any) -> Broken:
        yield from ends_apart(layout)
        given = {name.lower().replace("-", "_"): value for name, value in self.recipe.settings}
        blocks = layout.blocks if layout.blocks[1:] else []
        measured = {
            "room_count": [len(layout.rooms)],
            "block_count": [len(layout.blocks)],
            "room_size": [side for room in layout.rooms for side in room[2:]],
            "block_size": [side for block in blocks for side in block[2:]],
        }
        for what, values in measured.items():
            for kind, breaks in (("min", int.__lt__), ("max", int.__gt__), ("force", int.__ne__)):
                name = f"{kind}_{what}"
                settled = getattr(self.generator.bounds, name, None)
                bound = int(given[name]) if given.get(name, "").isdecimal() else settled
                if bound is not None and (wrong := [value for value in values if breaks(value, bound)]):
                    yield "within bounds", f"{name} is {bound}, and this has {wrong[0]}"
        rooms = coverage(layout.tiles.shape, layout.rooms)
        if (spoilt := (rooms > 1) | ((rooms == 1) & (layout.tiles != FLOOR))).any():
            yield "made of whole rooms", f"{first_tile(spoilt)} is in two rooms, or in one and not floor"
