"""A cave's waypoints, each with the next one on the way to the start, as Caveripper finds them."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from game.mapgen.cave.basics.arithmetic import f32, length
from game.mapgen.cave.basics.pieces import Waypoint
from game.mapgen.cave.basics.stream import NONE
from game.mapgen.cave.building.site import Placed
from game.mapgen.cave.cave import Cave


@final
@mypyc_attr(acyclic=True)
class Stop:
    """A waypoint of a placed piece."""

    def __init__(self, piece: Placed, waypoint: Waypoint) -> None:
        self.x: Final = f32(piece.centre_x + waypoint.x)
        self.y: Final = waypoint.y
        self.z: Final = f32(piece.centre_z + waypoint.z)
        self.radius: Final = waypoint.radius
        self.from_start = 0.0  # In a straight line.
        self.cost = -1.0  # Negative until it is worked out, which only a choice between two ways needs.
        self.finished = False
        self.next: i64 = NONE
        self.last_link: i64 = NONE  # The last link that leads to it.


@final
@mypyc_attr(acyclic=True)
class Network:
    """Link n leads from stop `tails[n]` to stop `heads[n]`. `goal` is the stop nearest the start."""

    def __init__(self, cave: Cave) -> None:
        stops: i64 = 0
        links: i64 = 0
        for piece in cave.pieces:
            stops, links = stops + len(piece.shape.waypoints), links + len(piece.shape.tails)
        self.stops = vec[Stop](capacity=stops)
        self.tails: Final = vec[i64]([0] * links)
        self.heads: Final = vec[i64]([0] * links)
        self._earlier: Final = vec[i64]([0] * links)  # For each link, the one before it with the same head.
        self.goal: i64 = 0
        self._join(cave, self._place(cave))
        self._find_ways()

    def _place(self, cave: Cave) -> vec[i64]:
        """List the stops, and return the number of each piece's first."""
        firsts = vec[i64]([0] * len(cave.pieces))
        start = cave.start
        for piece in cave.pieces:
            firsts[piece.index] = len(self.stops)
            for waypoint in piece.shape.waypoints:
                stop = Stop(piece, waypoint)
                stop.from_start = length(stop.x - start.x, stop.y - start.y, stop.z - start.z)
                self.stops = append(self.stops, stop)
                if stop.from_start < self.stops[self.goal].from_start:
                    self.goal = len(self.stops) - 1
        return firsts

    def _join(self, cave: Cave, firsts: vec[i64]) -> None:
        link: i64 = 0
        for piece in cave.pieces:
            shape, first = piece.shape, firsts[piece.index]
            for index in range(len(shape.tails)):
                head = first + shape.heads[index]
                if head < first:
                    other = cave.across(cave.mouths[piece.first - 1 - shape.heads[index]])
                    head = (
                        firsts[other.piece.index]
                        + other.piece.shape.doorways[other.number - other.piece.first]
                    )
                self.tails[link], self.heads[link] = first + shape.tails[index], head
                stop = self.stops[head]
                self._earlier[link], stop.last_link = stop.last_link, link
                link += 1

    def _find_ways(self) -> None:
        """This is not Dijkstra's method, and the ways are not always the shortest.

        Stops are finished in order of their straight distance from the start, not of their cost.
        """
        stops = self.stops
        stops[self.goal].cost = 0.0
        waiting = vec[i64]([self.goal], capacity=32)
        while len(waiting):
            nearest: i64 = 0
            for index in range(1, len(waiting)):
                if stops[waiting[index]].from_start <= stops[waiting[nearest]].from_start:
                    nearest = index
            waiting, number = pop(waiting, nearest)
            stop = stops[number]
            stop.finished = True
            link = stop.last_link
            while link != NONE:
                tail = stops[self.tails[link]]
                if not tail.finished:
                    if tail.next == NONE:
                        waiting, tail.next = append(waiting, self.tails[link]), number
                    elif self._cost_by(tail, number) < self._cost_by(tail, tail.next):
                        tail.next = number
                link = self._earlier[link]

    def _cost_by(self, stop: Stop, number: i64) -> float:
        """Return the cost of going from a stop to the goal by way of a finished one."""
        return _cost_beyond(stop, self._priced(number))

    def _priced(self, number: i64) -> Stop:
        stop = self.stops[number]
        if stop.cost < 0.0:
            way = vec[Stop](capacity=32)  # A mod's cave can be too long for recursion.
            while stop.cost < 0.0:
                way, stop = append(way, stop), self.stops[stop.next]
            for index in range(len(way) - 1, -1, -1):
                way[index].cost, stop = _cost_beyond(way[index], stop), way[index]
        return stop


def _cost_beyond(stop: Stop, known: Stop) -> float:
    return f32(known.cost + length(stop.x - known.x, stop.y - known.y, stop.z - known.z))
