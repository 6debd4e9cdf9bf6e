"""Every metric that the lab knows, with its meaning and a rough idea of what it costs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, TypeAlias

from game.boards.route import shortest_route
from game.core.terrain import GATE
from game.lab.census import count_kind
from game.lab.chokes import count_chokes
from game.mapgen.cave.cave import Cave
from game.mapgen.cave.pieces import CAP, CORRIDOR, ROOM
from game.mapgen.layout import Unfinished
from game.mapgen.metrics import COMMON_METRICS

Value: TypeAlias = float | None  # None where there is nothing to measure.
Measure: TypeAlias = Callable[[Any], Value]  # Given a sample of the generator that it belongs to.

# Clauses are tried cheapest first.
CHEAP: Final = 1
TILES: Final = 10
SLOW: Final = 30


@dataclass(frozen=True)
class Metric:
    meaning: str
    measure: Measure
    cost: int = TILES


def _common(name: str, meaning: str) -> dict[str, Metric]:
    measure = COMMON_METRICS[name]
    return {name: Metric(meaning, lambda sample: measure(sample.layout), 2 * TILES)}


def _own(**meanings: str) -> dict[str, Metric]:
    def reader(name: str) -> Measure:
        return lambda sample: sample.own_metrics[name]

    return {name: Metric(meaning, reader(name)) for name, meaning in meanings.items()}


def _pieces(meaning: str, kind: int, alcove: bool = False) -> Metric:
    return Metric(meaning, lambda sample: count_kind(sample.cave, kind, alcove), CHEAP)


def _route_gates(sample: Any) -> Value:
    layout = sample.layout
    route = shortest_route(sample.ground, layout.start, layout.goal)
    if route is None:
        return None
    on_gate = [layout.tiles[y, x] == GATE for x, y in route.tiles]
    return sum(bool(here and not before) for before, here in zip([False, *on_gate], on_gate, strict=False))


def _posts(side: int) -> Measure:
    def measure(sample: Any) -> Value:
        middle = sample.layout.width // 2
        posts = [count for x, _, count in sample.layout.walls if (x - middle) * side > 0]
        return sum(posts) / len(posts) if posts else None

    return measure


def _facings(sample: Any) -> Value:
    plans: set[frozenset[tuple[int, int]] | None] = {_corridor_cells(sample.cave, 0)}
    for turns in (1, 2, 3):
        try:
            plans.add(_corridor_cells(sample.subject.caves.cave(sample.seed, turns), turns))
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


_EVERY: Final = {
    **_common("route", "four-way steps from the start to the goal"),
    **_common("floor", "walkable tiles"),
    **_common("dead_ends", "walkable tiles with one walkable neighbour"),
    **_common("loops", "islands of wall, each a way round"),
    "choke_points": Metric(
        "tiles that cut the map in two if blocked",
        lambda sample: count_chokes(sample.layout.walkable),
        SLOW,
    ),
    "width": Metric("tiles across", lambda sample: sample.layout.width),
    "height": Metric("tiles down", lambda sample: sample.layout.height),
}
_ROUTE_GATES: Final = Metric("gates on the route that is drawn", _route_gates, SLOW)

METRICS: Final[dict[str, dict[str, Metric]]] = {
    "rooms": _EVERY
    | _own(
        rooms="rooms",
        blocks="blocks that the map is divided into",
        crossroads="blocks without a room",
        joins="roads between blocks",
        largest_room="tiles in the largest room",
    ),
    "maze": _EVERY
    | _own(walls="walls as they were grown", longest_wall="posts in the longest wall")
    | {
        "left_posts": Metric("mean posts in a wall begun in the left half", _posts(-1)),
        "right_posts": Metric("mean posts in a wall begun in the right half", _posts(1)),
    },
    "cave": _EVERY
    | {
        "pieces": Metric("pieces of every kind", lambda sample: len(sample.cave.pieces), CHEAP),
        "rooms": _pieces("pieces that are rooms", ROOM),
        "corridors": _pieces("pieces that are corridors", CORRIDOR),
        "alcoves": _pieces("dead-end pieces that can hold something", CAP, alcove=True),
        "caps": _pieces("dead-end pieces that cannot", CAP),
        "creatures": Metric("creatures and plants", lambda sample: len(sample.cave.creatures), CHEAP),
        "treasures": Metric("treasures that lie loose", lambda sample: len(sample.cave.treasures), CHEAP),
        "gates": Metric("gates", lambda sample: len(sample.cave.gates), CHEAP),
        "route_gates": _ROUTE_GATES,
        "facings": Metric("different sets of corridors, 1 to 4, as its rooms face each way", _facings, SLOW),
    },
    "floor": _EVERY
    | _own(
        monsters="monsters",
        sleepers="monsters that begin asleep",
        archers="monsters that shoot",
        items="items on the ground",
        traps="traps",
    )
    | {"route_gates": _ROUTE_GATES},
}


def tidy(value: Value) -> int | float | None:
    """Return a value as it is reported: whole if it is, else to two places; None if it is no number."""
    if type(value) is int:
        return value
    if value is None or not abs(value) < 1e18:
        return None
    rounded = round(float(value), 2)
    return int(rounded) if rounded.is_integer() else rounded
