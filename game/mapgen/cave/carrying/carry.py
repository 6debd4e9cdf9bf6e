"""The path along which a thing is carried to the start.

It is Caveripper's, quirks included, since hunters' thresholds come from that program. Only its test for
gates is not followed, because that looks behind each leg of the path and not along it.
"""

from math import inf, sqrt
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from game.mapgen.cave.basics.stream import NONE
from game.mapgen.cave.carrying.waypoints import Network, Point
from game.mapgen.cave.cave import Occupant

_GATE_REACH: Final = 80.0


@final
class CarryPath:
    def __init__(self, network: Network, thing: Point, stops: vec[i64]) -> None:
        self._network: Final = network
        self._thing: Final = thing
        self._stops: Final = stops

    @property
    def points(self) -> list[Point]:
        """From the thing to the waypoint nearest the start."""
        return [self._thing, *[self._network.point(stop) for stop in self._stops]]

    def distance(self) -> float:
        total, last = 0.0, self._thing
        for stop in self._stops:
            point = self._network.point(stop)
            total, last = total + _between(last, point), point
        return total

    def is_gated(self, gates: vec[Occupant]) -> bool:
        last = self._thing
        for stop in self._stops:
            point = self._network.point(stop)
            for gate in gates:
                if _blocks((gate.x, gate.y, gate.z), last, point):
                    return True
            last = point
        return False


def carry_path(network: Network, thing: Occupant) -> CarryPath | None:
    """Return None if the waypoints near the thing do not lead to the start."""
    stops = vec[i64]([_entry(network, thing)], capacity=48)
    while stops[-1] != network.goal:
        stops = append(stops, network.after(stops[-1]))
        if stops[-1] == NONE:
            return None
    return CarryPath(network, (thing.x, thing.y, thing.z), stops)


def _entry(network: Network, thing: Occupant) -> i64:
    """Return the stop at which a thing joins the routes: an end of the link that is rated nearest."""
    at, piece = (thing.x, thing.y, thing.z), thing.piece.index
    reach = inf  # A link that is further away cannot beat those of the thing's own piece.
    for link in range(network.first_links[piece], network.first_links[piece + 1]):
        reach = min(reach, _rated(network, link, at)[0] + network.widest + 3.0)
    west, east, north, south = thing.x - reach, thing.x + reach, thing.z - reach, thing.z + reach
    entry, lowest = network.goal, inf
    xs, zs, tails, heads = network.xs, network.zs, network.tails, network.heads
    for link in range(len(tails)):
        x1, x2, z1, z2 = xs[tails[link]], xs[heads[link]], zs[tails[link]], zs[heads[link]]
        if (
            max(max(west - max(x1, x2), min(x1, x2) - east), max(north - max(z1, z2), min(z1, z2) - south))
            <= 0.0
        ):
            rating, end = _rated(network, link, at)
            if rating < lowest:
                entry, lowest = end, rating
    return entry


def _rated(network: Network, link: i64, at: Point) -> tuple[float, i64]:
    """Return how near a link counts as being, and the end by which it would be joined."""
    tail, head = network.tails[link], network.heads[link]
    a, b = network.point(tail), network.point(head)
    if tail == network.goal or _square(a, b) == 0.0:
        return inf, NONE
    to_tail, to_head = _between(at, a) - network.radii[tail], _between(at, b) - network.radii[head]
    along = _along(at, a, b)
    if along <= 0.0:
        return to_tail, tail
    if along >= 1.0:
        return to_head, head
    # The game takes off `along` times b's radius, where Caveripper has 2.
    rating = _aside(at, a, b, along) - (1.0 - along) * network.radii[tail] - 2.0 * along
    return rating, tail if to_tail < to_head else head


def _blocks(gate: Point, a: Point, b: Point) -> bool:
    """Is the gate within reach of the nearest point of the leg from a to b?"""
    along = 0.0 if _square(a, b) == 0.0 else min(1.0, max(0.0, _along(gate, a, b)))
    return _aside(gate, a, b, along) < _GATE_REACH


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
