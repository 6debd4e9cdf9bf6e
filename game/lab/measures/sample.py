"""One seed of one generator. Each part of it is made only when a question needs it, and only once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from math import dist
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

import numpy as np

from game.boards.flood import UNREACHED, flood
from game.boards.ground import Ground
from game.core.geometry import DIRECTIONS, Pos, moved
from game.core.terrain import GATE, NAMES, WALL
from game.lab.measures.vocabulary import ANY
from game.mapgen.layout import Generator, Layout, Thing
from game.mapgen.metrics import ground_under, walking_ground

if TYPE_CHECKING:
    from game.lab.measures.census import Wanted

Found: TypeAlias = Any  # A thing, in the form that the sample which found it understands.


class Source(Protocol):
    """What samples come from."""

    @property
    def generator(self) -> Generator: ...

    def sample(self, seed: int) -> Sample: ...


class Sample:
    tile_names: Sequence[str] = NAMES

    def __init__(self, generator: Generator, seed: int, tile_names: Sequence[str]) -> None:
        self.generator, self.seed, self.tile_names = generator, seed, tile_names

    def on(self, floor: Source) -> Sample:
        """Return the same seed on another floor."""
        if floor.generator is self.generator:
            return self
        if floor not in self._floors:
            self._floors[floor] = floor.sample(self.seed)
        return self._floors[floor]

    @cached_property
    def _floors(self) -> dict[Source, Sample]:
        return {}

    @cached_property
    def layout(self) -> Layout:
        return self.generator.build(self.seed)

    @cached_property
    def ground(self) -> Ground:
        return ground_under(self.layout)

    @cached_property
    def own_metrics(self) -> dict[str, int]:
        return {name.lower(): value for name, value in self.layout.own_metrics().items()}

    @cached_property
    def _things(self) -> list[Thing]:
        layout = self.layout
        return [Thing("end", "start", layout.start), Thing("end", "goal", layout.goal), *layout.things()]

    def find(self, wanted: Wanted) -> list[Found]:
        kinds, words = wanted.kinds, {name for group, name in wanted.kinds if group == ANY}
        found = [
            thing
            for thing in self._things
            if (thing.group, thing.name) in kinds
            or (
                words
                and thing.group != "end"
                and (thing.name.lower() in words or thing.group.lower() in words)
            )
        ]
        return found + self.find_terrain(wanted) if wanted.terrain else found

    def find_terrain(self, wanted: Wanted) -> list[Thing]:
        """Return each tile of the wanted kinds of ground as a thing: the same one each time."""
        for name in wanted.terrain:
            if name not in self._terrain:
                known = name in self.tile_names  # It may be another edition's.
                tiles = (
                    np.argwhere(self.layout.tiles == self.tile_names.index(name)).tolist() if known else []
                )
                self._terrain[name] = [Thing("terrain", name, (x, y)) for y, x in tiles]
        return [thing for name in wanted.terrain for thing in self._terrain[name]]

    @cached_property
    def _terrain(self) -> dict[str, list[Thing]]:
        return {}

    def labels(self) -> list[str]:
        """Return the names of what it has that a picture of it does not show."""
        return []

    def tile(self, thing: Found) -> Pos:
        at: Pos = thing.at
        return at

    def distance(self, these: list[Found], those: list[Found]) -> float | None:
        """Return the tiles in a straight line between the nearest two that are not the same."""
        return min((dist(a.at, b.at) for a in these for b in those if a is not b), default=None)

    def count_gated(self, things: list[Found]) -> int:
        layout = self.layout
        tiles = np.where(layout.outline == GATE, WALL, layout.outline).astype(np.uint8)
        for thing in self._things:
            if thing.needs or thing.group in ("gate", "lock"):
                tiles[thing.at[::-1]] = WALL
        ground = walking_ground(tiles, diagonal=layout.diagonal)
        board = flood(ground, {layout.start: 0})
        # Coming next to a thing is enough, so that a gate does not count as being behind itself.
        steps = [(0, 0), *DIRECTIONS[: 8 if layout.diagonal else 4]]
        near = ([moved(thing.at, step) for step in steps] for thing in things)
        return sum(all(board.at(at) == UNREACHED for at in each if ground.contains(at)) for each in near)
