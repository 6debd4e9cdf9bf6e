"""One seed of a cave. Its things are the cave's occupants, so that most questions need no tiles."""

from functools import cached_property

from game.core.geometry import Pos
from game.lab.measures import census
from game.lab.measures.census import Wanted
from game.lab.measures.sample import Found, Sample
from game.mapgen.cave.assemble import complete
from game.mapgen.cave.basics.pieces import CELL, EXIT
from game.mapgen.cave.carrying.waypoints import Network
from game.mapgen.cave.cave import Cave, Occupant
from game.mapgen.cave.generator import CaveGenerator
from game.mapgen.cave.layout import CaveLayout


class CaveSample(Sample):
    generator: CaveGenerator
    _network: Network | None = None

    def __init__(self, generator: CaveGenerator, seed: int, begun: Cave) -> None:
        """`begun` may lack its population. Whatever in `census` is asked about it adds what it needs."""
        self.generator, self.seed, self.begun = generator, seed, begun

    @property
    def cave(self) -> Cave:
        return complete(self.begun)

    @cached_property
    def layout(self) -> CaveLayout:
        return self.generator.layout(self.cave)

    @property
    def network(self) -> Network:
        if self._network is None:  # Python 3.11's `cached_property` takes a lock, which shows in a search.
            self._network = Network(self.begun)
        return self._network

    def find(self, wanted: Wanted) -> list[Found]:
        found = census.occupants(self.begun, wanted)
        if wanted.goal and self.begun.hole is None and self.begun.geyser is None:
            found.append(self._stand_in(self.layout.goal))  # An arena has no exit: its goal is only a tile.
        if wanted.terrain:
            found += [self._stand_in(thing.at) for thing in self.find_terrain(wanted)]
        return found

    def _stand_in(self, at: Pos) -> Occupant:
        if at not in self._stand_ins:
            x, y = at
            piece = self.begun.pieces[int(self.layout.piece_at[y, x])]
            units = CELL / self.generator.plan.tiles_per_cell
            self._stand_ins[at] = Occupant("tile", EXIT, piece, (x + 0.5) * units, 0.0, (y + 0.5) * units)
            self._seats[self._stand_ins[at]] = at
        return self._stand_ins[at]

    @cached_property
    def _stand_ins(self) -> dict[Pos, Occupant]:
        return {}

    def tile(self, thing: Found) -> Pos:
        layout = self.layout
        if thing is self.begun.start:
            return layout.start
        if thing is self.begun.geyser and layout.geyser:
            return layout.geyser
        return layout.goal if thing is self.begun.hole else self._seats[thing]

    @cached_property
    def _seats(self) -> dict[Occupant, Pos]:
        cave, layout = self.cave, self.layout
        tiles = [each.at for each in (*layout.creatures, *layout.treasures)]
        tiles += [gate.tiles[0] for gate in layout.gates]
        return dict(zip([*cave.creatures, *cave.treasures, *cave.gates], tiles, strict=True))

    def distance(self, these: list[Found], those: list[Found]) -> float | None:
        units = census.least_distance(these, those)
        return units and units * self.generator.plan.tiles_per_cell / CELL

    def count_gated(self, things: list[Found]) -> int:
        return census.count_gated(self.begun, things)
