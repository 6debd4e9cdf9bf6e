"""A floor: the pieces, numbers and inhabitants from which each seed makes a cave."""

from dataclasses import dataclass, field
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from game.mapgen.cave.basics.arithmetic import f32
from game.mapgen.cave.basics.pieces import Piece, Shape, has_detours
from game.mapgen.cave.basics.stream import Leap, Stream

MAX_ROOMS: Final = 500
MAX_COUNT: Final = 10_000  # Of creatures, treasures or gates, and for any minimum or weight.


@final
class Entry:
    """A kind of creature, treasure or gate. `pair`, `falling` and `flower` matter only in alcoves."""

    def __init__(
        self,
        name: str,
        minimum: i64,
        weight: i64,
        group: i64 = 0,
        pair: bool = False,
        falling: bool = False,
        flower: bool = False,
    ) -> None:
        self.name: Final = name
        self.minimum: Final = minimum
        self.weight: Final = weight
        self.group: Final = group
        self.pair: Final = pair
        self.falling: Final = falling
        self.flower: Final = flower


@dataclass(frozen=True, eq=False)
class Plan:
    """A floor as a kit or a cave file states it."""

    name: str
    tiles_per_cell: int
    pieces: list[Piece]
    rooms: int
    corridor_chance: float
    cap_chance: float
    max_creatures: int
    max_treasures: int
    max_gates: int
    creatures: list[Entry]
    treasures: list[Entry]
    gates: list[Entry]
    dwellers: list[Entry]
    hole: bool = True
    geyser: bool = False
    challenge: bool = False
    needs_exit: bool = False  # Whether a cave without a hole or a geyser counts as unfinished.
    held: dict[str, str] = field(default_factory=dict)  # The treasure that each kind of creature holds.
    imported: bool = False  # It is a floor of Pikmin 2, and not a kit.
    source: str = ""  # What it was read from, by which two machines can tell that they have the same.

    @property
    def mode(self) -> str:
        return "challenge" if self.challenge else "story"

    def without_routes(self) -> list[str]:
        """Return the pieces that have no waypoints. Nothing can be carried unless there are none."""
        return [piece.name for piece in self.pieces if not piece.waypoints]


@final
class Roster:
    """Entries to choose from: first each one's minimum, in order, and after that by weight."""

    def __init__(self, entries: list[Entry]) -> None:
        running = vec[i64]([0] * len(entries))
        minimum: i64 = 0
        for index, entry in enumerate(entries):
            minimum += entry.minimum
            running[index] = minimum
        self.entries: Final = vec[Entry](entries)
        self.running: Final = running  # The minimums up to and including each entry.
        self.minimum: Final = minimum
        self.weights: Final = vec[i64]([entry.weight for entry in entries])
        self.weight: Final[i64] = sum([int(entry.weight) for entry in entries])

    def choose(self, stream: Stream, placed: i64) -> i64:
        """Return the index of the entry that comes after `placed` others, or NONE."""
        if placed < self.minimum:
            index: i64 = 0
            for minimum in self.running:
                index += i64(minimum <= placed)
            return index
        return stream.weighted_if_any(self.weights, self.weight)


@final
class Floor:
    """A plan with everything that is the same for all seeds worked out."""

    def __init__(self, plan: Plan) -> None:
        pieces = _smallest_first(plan.pieces)
        names = [piece.name for piece in pieces]
        detours = [has_detours(piece) for piece in pieces]
        shapes = [
            Shape(piece, 4 * index + turns, names.index(piece.name), detours[index])
            for index, piece in enumerate(pieces)
            for turns in range(4)
        ]
        self.plan: Final = plan
        self.shapes: Final = vec[Shape](shapes)  # Queues hold indices into this.
        self.queues: Final = vec[vec[i64]](
            [vec[i64]([shape.number for shape in shapes if shape.kind == kind]) for kind in range(3)]
        )
        # For each shape that is a hallway cell, a bit for each of its two sides; for the others, 0.
        self.hallway_sides: Final = vec[i64]([shape.openings[0] if shape.hallway else 0 for shape in shapes])
        # The other way round: for each such pair of bits, the cells that have it.
        self.hallways: Final = vec[vec[i64]](
            [
                vec[i64]([shape.number for shape in shapes if shape.hallway and shape.openings[0] == sides])
                for sides in range(16)
            ]
        )
        # For each length up to 2, the families of the straight corridors.
        self.straights: Final = vec[vec[i64]](
            [vec[i64]([shape.family for shape in shapes if shape.straight == long]) for long in range(3)]
        )
        # The draws that shuffling takes: of the hallway cells, and of each queue.
        self.hallway_swap: Final = Leap(len([shape for shape in shapes if shape.hallway]))
        self.churns: Final = vec[Leap]([Leap(len(queue)) for queue in self.queues])
        self.families: Final = vec[i64]([shape.family for shape in shapes])
        self.degrees: Final = vec[i64]([shape.degree for shape in shapes])
        self.most_connectors: Final[i64] = max([len(piece.connectors) for piece in pieces])
        self.longest_side: Final[i64] = max([max(piece.width, piece.height) for piece in pieces])
        self.rooms: Final[i64] = plan.rooms
        self.corridor_chance: Final = f32(plan.corridor_chance)
        self.cap_chance: Final = f32(plan.cap_chance)
        self.max_creatures: Final[i64] = plan.max_creatures
        self.max_treasures: Final[i64] = plan.max_treasures
        self.max_gates: Final[i64] = plan.max_gates
        self.hole: Final = plan.hole
        self.geyser: Final = plan.geyser
        self.challenge: Final = plan.challenge
        self.needs_exit: Final = plan.needs_exit
        self.creatures: Final = vec[Roster](
            [Roster([entry for entry in plan.creatures if entry.group == group]) for group in range(10)]
        )
        self.treasures: Final = Roster(plan.treasures)
        self.gates: Final = Roster(plan.gates)
        self.grounded: Final = Roster([each for each in plan.dwellers if each.flower or not each.falling])
        self.falling: Final = Roster([each for each in plan.dwellers if each.falling and not each.flower])

    def turned(self, shape: Shape, turns: i64) -> Shape:
        return self.shapes[shape.number - shape.turns + ((shape.turns + turns) & 3)]


def _smallest_first(pieces: list[Piece]) -> list[Piece]:
    """Sort by area and connectors. The method is unstable, and its order among equals shapes every cave."""
    waiting = [(piece.width * piece.height * 1000 + len(piece.connectors), piece) for piece in pieces]
    ordered: list[Piece] = []
    for least in sorted([size for size, _ in waiting]):
        while waiting[0][0] > least:
            waiting.append(waiting.pop(0))
        ordered.append(waiting.pop(0)[1])
    return ordered
