"""One seed of one generator. Each part of it is made only when a question needs it, and only once."""

from __future__ import annotations

from functools import cached_property
from math import dist
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from game.boards.flood import UNREACHED, flood
from game.boards.ground import Ground, ground_of
from game.core.geometry import DIRECTIONS, Pos, moved
from game.core.terrain import GATE, walkable
from game.lab import census
from game.lab.census import Wanted
from game.mapgen.cave.cave import Cave, Occupant
from game.mapgen.cave.layout import CaveLayout
from game.mapgen.cave.pieces import CELL, EXIT
from game.mapgen.layout import Layout, Thing
from game.mapgen.metrics import walking_ground

if TYPE_CHECKING:
    from game.lab.subject import Subject

Found: TypeAlias = Any  # A thing, in the form that the sample which found it understands.


class Sample:
    def __init__(self, subject: Subject, seed: int) -> None:
        self.subject, self.seed = subject, seed

    def on(self, subject: Subject) -> Sample:
        """Return the same seed on another floor."""
        if subject is self.subject:
            return self
        if subject not in self._floors:
            self._floors[subject] = subject.sample(self.seed)
        return self._floors[subject]

    @cached_property
    def _floors(self) -> dict[Subject, Sample]:
        return {}

    @cached_property
    def layout(self) -> Layout:
        return self.subject.generator.build(self.seed)

    @cached_property
    def ground(self) -> Ground:
        return walking_ground(self.layout.tiles)

    @cached_property
    def own_metrics(self) -> dict[str, int]:
        return self.layout.own_metrics()

    @cached_property
    def _things(self) -> list[Thing]:
        layout = self.layout
        return [Thing("end", "start", layout.start), Thing("end", "goal", layout.goal), *layout.things()]

    def find(self, wanted: Wanted) -> list[Found]:
        return [thing for thing in self._things if (thing.group, thing.name) in wanted.kinds]

    def tile(self, thing: Found) -> Pos:
        at: Pos = thing.at
        return at

    def distance(self, these: list[Found], those: list[Found]) -> float | None:
        """Return the tiles in a straight line between the nearest two that are not the same."""
        return min((dist(a.at, b.at) for a in these for b in those if a is not b), default=None)

    def count_gated(self, things: list[Found]) -> int:
        tiles = self.layout.tiles
        ground = ground_of((walkable(tiles) & (tiles != GATE)).view(np.uint8), moves=4)
        board = flood(ground, {self.layout.start: 0})
        # Coming next to a thing is enough, so that a gate does not count as being behind itself.
        return sum(
            all(board.at(moved(thing.at, step)) == UNREACHED for step in DIRECTIONS[:4]) for thing in things
        )


class CaveSample(Sample):
    """Its things are the cave's occupants, so that most questions are answered without tiles."""

    def __init__(self, subject: Subject, seed: int, cave: Cave) -> None:
        self.subject, self.seed, self.cave = subject, seed, cave

    @cached_property
    def layout(self) -> CaveLayout:
        return self.subject.caves.layout(self.cave)

    def find(self, wanted: Wanted) -> list[Found]:
        found = census.occupants(self.cave, wanted)
        if wanted.goal and self.cave.hole is None and self.cave.geyser is None:
            found.append(self._stand_in_goal)
        return found

    @cached_property
    def _stand_in_goal(self) -> Occupant:
        """An arena has no exit, and its goal is only a tile."""
        x, y = self.layout.goal
        piece = self.cave.pieces[int(self.layout.piece_at[y, x])]
        units = CELL / self.cave.floor.plan.tiles_per_cell
        return Occupant("goal", EXIT, piece, (x + 0.5) * units, 0.0, (y + 0.5) * units)

    def tile(self, thing: Found) -> Pos:
        if thing is self.cave.start:
            return self.layout.start
        if thing is self.cave.geyser and self.layout.geyser:
            return self.layout.geyser
        return self.layout.goal if thing is self.cave.hole else self._seats.get(thing, self.layout.goal)

    @cached_property
    def _seats(self) -> dict[Occupant, Pos]:
        cave, layout = self.cave, self.layout
        tiles = [each.at for each in (*layout.creatures, *layout.treasures)]
        tiles += [gate.tiles[0] for gate in layout.gates]
        return dict(zip([*cave.creatures, *cave.treasures, *cave.gates], tiles, strict=True))

    def distance(self, these: list[Found], those: list[Found]) -> float | None:
        units = census.least_distance(these, those)
        return units and units * self.cave.floor.plan.tiles_per_cell / CELL

    def count_gated(self, things: list[Found]) -> int:
        return census.count_gated(self.cave, things)
