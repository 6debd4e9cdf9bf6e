"""The path along which a thing is carried to the start.

It is Caveripper's, quirks included, since hunters' thresholds come from that program. Only its test for
gates is not followed, because that looks behind each leg of the path and not along it.
"""

from math import inf, sqrt
from typing import Final, TypeAlias, final

from librt.vecs import vec
from mypy_extensions import i64

from game.mapgen.cave.basics.stream import NONE
from game.mapgen.cave.carrying.waypoints import Network, Stop
from game.mapgen.cave.cave import Occupant

Point: TypeAlias = tuple[float, float, float]

_GATE_REACH: Final = 80.0


@final
class CarryPath:
    """`points` run from the thing to the waypoint nearest the start."""

    def __init__(self, points: list[Point]) -> None:
        self.points: Final = points

    def distance(self) -> float:
        total = 0.0
        for leg in range(1, len(self.points)):
            total += _between(self.points[leg - 1], self.points[leg])
        return total

    def is_gated(self, gates: vec[Occupant]) -> bool:
        for gate in gates:
            for leg in range(1, len(self.points)):
                if _blocks((gate.x, gate.y, gate.z), self.points[leg - 1], self.points[leg]):
                    return True
        return False


def carry_path(network: Network, thing: Occupant) -> CarryPath | None:
    """Return None if the waypoints near the thing do not lead to the start."""
    at = thing.x, thing.y, thing.z
    points = [at]
    number = _entry(network, at)
    while number != NONE:
        points.append(_point(network.stops[number]))
        if number == network.goal:
            return CarryPath(points)
        number = network.stops[number].next
    return None


def _entry(network: Network, at: Point) -> i64:
    """Return the stop at which a thing joins the routes: an end of the link that is rated nearest."""
    gaps = vec[float]([_between(at, _point(stop)) - stop.radius for stop in network.stops])
    entry, lowest = network.goal, inf
    for link in range(len(network.tails)):
        tail, head = network.tails[link], network.heads[link]
        a, b = _point(network.stops[tail]), _point(network.stops[head])
        if tail == network.goal or _square(a, b) == 0.0:
            continue
        along = _along(at, a, b)
        if along <= 0.0:
            rating, end = gaps[tail], tail
        elif along >= 1.0:
            rating, end = gaps[head], head
        else:
            # The game takes off `along` times b's radius, where Caveripper has 2.
            rating = _aside(at, a, b, along) - (1.0 - along) * network.stops[tail].radius - 2.0 * along
            end = tail if gaps[tail] < gaps[head] else head
        if rating < lowest:
            entry, lowest = end, rating
    return entry


def _blocks(gate: Point, a: Point, b: Point) -> bool:
    """Is the gate within reach of the nearest point of the leg from a to b?"""
    along = 0.0 if _square(a, b) == 0.0 else min(1.0, max(0.0, _along(gate, a, b)))
    return _aside(gate, a, b, along) < _GATE_REACH


def _point(stop: Stop) -> Point:
    return stop.x, stop.y, stop.z


def _square(a: Point, b: Point) -> float:
    dx, dy, dz = b[0] - a[0], b[1] - a[1], b[2] - a[2]
    return dx * dx + dy * dy + dz * dz


def _between(a: Point, b: Point) -> float:
    return sqrt(_square(a, b))


def _along(at: Point, a: Point, b: Point) -> float:
    """Return where a point projects on a line: 0 at a, and 1 at b."""
    dot = (at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1]) + (at[2] - a[2]) * (b[2] - a[2])
    return dot / _square(a, b)


def _aside(at: Point, a: Point, b: Point, along: float) -> float:
    """Return a point's distance from the line on which it projects at `along`."""
    foot = a[0] + (b[0] - a[0]) * along, a[1] + (b[1] - a[1]) * along, a[2] + (b[2] - a[2]) * along
    return _between(at, foot)
