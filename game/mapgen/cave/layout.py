"""A cave as a map: its tiles, and a tile for everything in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final

import numpy as np
from numpy.typing import NDArray

from game.boards.flood import flood
from game.core.geometry import Pos
from game.core.terrain import GATE, WALL, Tiles
from game.mapgen.cave.basics.pieces import CAP, CORRIDOR, GROUP_NAMES, ROOM
from game.mapgen.cave.basics.stream import NONE
from game.mapgen.cave.carrying.carry import CarryPath, carry_path
from game.mapgen.cave.carrying.waypoints import Network
from game.mapgen.cave.cave import Cave, Occupant
from game.mapgen.cave.tiling.seats import Seats, seam_of
from game.mapgen.cave.tiling.tiles import area_of, draw
from game.mapgen.layout import Layout, Thing
from game.mapgen.metrics import walking_ground

VERSION: Final = 1


@dataclass(frozen=True)
class Resident:
    """A creature or a treasure, on a tile of its own."""

    name: str
    group: str  # "easy", "hard", "special", "seam", "plant", "dweller" or "treasure"
    at: Pos
    piece: int  # An index into `cave.pieces`.
    score: int  # That piece's: the higher, the harder it is to get there.


@dataclass(frozen=True)
class Gate:
    name: str
    tiles: tuple[Pos, ...]  # The middle one first.


@dataclass(frozen=True)
class Cargo:
    """An exit or a treasure, and the path from it to the start if there is one."""

    name: str
    occupant: Occupant  # For a held treasure, its holder.
    path: CarryPath | None


@dataclass(eq=False)
class CaveLayout(Layout):
    """`goal` is the hole, or the geyser where there is no hole."""

    cave: Cave
    hole: Pos | None
    geyser: Pos | None
    gates: list[Gate]

    @property
    def treasures(self) -> list[Resident]:
        return self._residents[: len(self.cave.treasures)]

    @property
    def creatures(self) -> list[Resident]:
        """In the order of `cave.creatures`, so with the plants and the dwellers of alcoves."""
        return self._residents[len(self.cave.treasures) :]

    @cached_property
    def network(self) -> Network | None:
        """The waypoints, where every piece has them."""
        return None if self.cave.floor.plan.without_routes() else Network(self.cave)

    @cached_property
    def cargo(self) -> list[Cargo]:
        """The exits and the treasures, with those that creatures hold."""
        cave, held = self.cave, self.cave.floor.plan.held
        named = [(each.name, each) for each in (cave.hole, cave.geyser, *cave.treasures) if each is not None]
        named += [(held[each.name], each) for each in cave.creatures if each.name in held]
        return [Cargo(name, each, self.network and carry_path(self.network, each)) for name, each in named]

    @cached_property
    def piece_at(self) -> NDArray[np.int32]:
        """For each tile, [y, x], the index in `cave.pieces` of the piece that covers it, or -1."""
        indices = np.full(self.tiles.shape, NONE, dtype=np.int32)
        for piece in self.cave.pieces:
            indices[area_of(piece, self.cave.floor.plan.tiles_per_cell)] = piece.index
        return indices

    @cached_property
    def _residents(self) -> list[Resident]:
        seats = Seats(self.cave, self.tiles)
        for at in filter(None, (self.start, self.goal, self.geyser)):
            seats.take(at)
        groups = [(each, "treasure") for each in self.cave.treasures]
        groups += [(each, GROUP_NAMES[each.group]) for each in self.cave.creatures]
        return [
            Resident(each.name, group, seats.seat(each), each.piece.index, each.piece.score)
            for each, group in groups
        ]

    def things(self) -> list[Thing]:
        exits = {"hole": self.hole, "geyser": self.geyser}
        return [
            *(Thing("exit", name, at) for name, at in exits.items() if at is not None),
            *(Thing("gate", gate.name, gate.tiles[0]) for gate in self.gates),
            *(Thing("treasure", each.name, each.at) for each in self.treasures),
            *(
                Thing("plant" if each.group == "plant" else "creature", each.name, each.at)
                for each in self.creatures
            ),
        ]

    def own_fields(self) -> dict[str, object]:
        plan = self.cave.floor.plan
        fields: dict[str, object] = {"cave": cave_fields(self.cave)}
        if plan.imported:
            carry = None if plan.without_routes() else [carry_fields(self.cave, each) for each in self.cargo]
            fields["carry"] = carry
        return fields

    def own_metrics(self) -> dict[str, int]:
        return cave_metrics(self.cave)


def cave_fields(cave: Cave) -> dict[str, object]:
    """Return a cave as JSON values: pieces in cells, and the rest in units, 170 to a cell."""

    def place(occupant: Occupant) -> list[float]:
        return [round(occupant.x, 2), round(occupant.z, 2)]

    return {
        "pieces": [[piece.shape.name, piece.x, piece.z, piece.shape.turns] for piece in cave.pieces],
        "start": place(cave.start),
        "hole": None if cave.hole is None else place(cave.hole),
        "geyser": None if cave.geyser is None else place(cave.geyser),
        "creatures": [[each.name, *place(each)] for each in cave.creatures],
        "treasures": [[each.name, *place(each)] for each in cave.treasures],
        "gates": [place(gate) for gate in cave.gates],
        "rng_after_layout": cave.rng_after_layout,
        "rng_after": cave.rng_after,
    }


def carry_fields(cave: Cave, cargo: Cargo) -> list[object]:
    at, path = cargo.occupant, cargo.path
    way = [round(path.distance(), 2), path.is_gated(cave.gates)] if path else [None, False]
    return [cargo.name, round(at.x, 2), round(at.z, 2), *way]


def cave_metrics(cave: Cave) -> dict[str, int]:
    """Return the metrics that need no tiles. `caps` counts those that are not alcoves."""
    kinds = [piece.shape.kind for piece in cave.pieces]
    alcoves = sum(piece.shape.alcove for piece in cave.pieces)
    return {
        "pieces": len(kinds),
        "rooms": kinds.count(ROOM),
        "corridors": kinds.count(CORRIDOR),
        "alcoves": alcoves,
        "caps": kinds.count(CAP) - alcoves,
        "creatures": len(cave.creatures),
        "treasures": len(cave.treasures),
        "gates": len(cave.gates),
    }


def layout_of(cave: Cave) -> CaveLayout:
    per_cell = cave.floor.plan.tiles_per_cell
    tiles, _ = draw(cave.pieces, per_cell)
    gates = [Gate(gate.name, tuple(seam_of(cave, gate, tiles))) for gate in cave.gates]
    for x, y in (at for gate in gates for at in gate.tiles):
        tiles[y, x] = GATE
    seats = Seats(cave, tiles)
    start = seats.seat(cave.start)
    hole = None if cave.hole is None else seats.seat(cave.hole)
    geyser = None if cave.geyser is None else seats.seat(cave.geyser)
    goal = hole or geyser or _farthest(tiles, start)
    return CaveLayout("cave", VERSION, cave.seed, tiles, start, goal, cave, hole, geyser, gates)


def _farthest(tiles: Tiles, start: Pos) -> Pos:
    """Some of Pikmin 2's arenas have no exit, and a map needs a goal."""
    free = (tiles != WALL) & (tiles != GATE)
    steps = np.where(free, flood(walking_ground(tiles), {start: 0}).values, -1)
    y, x = divmod(int(steps.argmax()), tiles.shape[1])
    return x, y
