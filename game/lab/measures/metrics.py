"""What a metric is, and those that every generator has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import inf
from typing import Any, Final, TypeAlias

from game.boards.route import shortest_route
from game.core.terrain import GATE
from game.lab.measures.chokes import count_chokes
from game.mapgen import metrics
from game.mapgen.layout import Layout

Value: TypeAlias = float | None  # None where there is nothing to measure.
Measure: TypeAlias = Callable[[Any], Value]  # Given a sample of the generator that it belongs to.

# Clauses are tried cheapest first.
CHEAP: Final = 1
POPULATION: Final = 4  # A cave's, which is made after its pieces and its exits.
TILES: Final = 10
SLOW: Final = 30


@dataclass(frozen=True)
class Metric:
    meaning: str
    measure: Measure
    cost: int = TILES
    least: float = 0
    most: float = inf


def _common(measure: Callable[[Layout], int | None], meaning: str) -> Metric:
    return Metric(meaning, lambda sample: measure(sample.layout), 2 * TILES)


def from_layout(meanings: Mapping[str, str], signed: bool = False) -> dict[str, Metric]:
    """Return metrics that are read from a layout's `own_metrics`."""

    def reader(name: str) -> Measure:
        return lambda sample: sample.own_metrics.get(name)

    least = -inf if signed else 0
    return {
        name.lower(): Metric(meaning, reader(name.lower()), least=least) for name, meaning in meanings.items()
    }


def _route_gates(sample: Any) -> Value:
    layout = sample.layout
    route = shortest_route(sample.ground, layout.start, layout.goal)
    if route is None:
        return None
    on_gate = [layout.tiles[y, x] == GATE for x, y in route.tiles]
    return sum(bool(here and not before) for before, here in zip([False, *on_gate], on_gate, strict=False))


COMMON: Final = {
    "route": _common(metrics.route, "steps from the start to the goal"),
    "floor": _common(metrics.floor, "walkable tiles"),
    "dead_ends": _common(metrics.dead_ends, "walkable tiles with one walkable neighbour"),
    "loops": _common(metrics.loops, "islands of wall, each a way round"),
    "regions": _common(metrics.regions, "stretches of walkable tiles with no way between them"),
    "unreachable": _common(metrics.unreachable, "walkable tiles that the start cannot reach"),
    "choke_points": Metric(
        "tiles that cut the map in two if blocked",
        lambda sample: count_chokes(sample.layout.walkable),
        SLOW,
    ),
    "width": Metric("tiles across", lambda sample: sample.layout.width),
    "height": Metric("tiles down", lambda sample: sample.layout.height),
}
ROUTE_GATES: Final = Metric("gates on the route that is drawn", _route_gates, SLOW)


def tidy(value: Value) -> int | float | None:
    """Return a value as it is reported: whole if it is, else to two places; None if it is no number."""
    if type(value) is int:
        return value
    if value is None or not abs(value) < 1e18:
        return None
    rounded = round(float(value), 2)
    return int(rounded) if rounded.is_integer() else rounded
