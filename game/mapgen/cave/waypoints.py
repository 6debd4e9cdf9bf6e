"""A cave's waypoints, each with the next one on the way to the start, as Caveripper finds them."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from game.mapgen.cave.arithmetic import f32, length
from game.mapgen.cave.cave import Cave
from game.mapgen.cave.pieces import Waypoint
from game.mapgen.cave.site import Placed
from game.mapgen.cave.stream import NONE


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
        self.cost = -1.0  # Negative until a way to the goal is known.
        self.finished = False
        self.next: i64 = NONE
        self.last_link: i64 = NONE  # The last link that leads to it.


@final
@mypyc_attr(acyclic=True)
class Network:
    """Link n leads from stop `tails[n]` to stop `heads[n]`. `goal` is the stop nearest the start."""

    def __init__(self, cave: Cave) -> None:
        self.stops = vec[Stop](capacity=128)
        self.tails = vec[i64](capacity=256)
        self.heads = vec[i64](capacity=256)
        self._earlier = vec[i64](capacity=256)  # For each link, the one before it with the same head.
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
        for piece in cave.pieces:
            shape, first = piece.shape, firsts[piece.index]
            for index in range(len(shape.waypoints)):
                for link in shape.waypoints[index].links:
                    self._link(first + index, first + link)
                for connector in range(shape.degree):
                    if shape.doorways[connector] == index:
                        other = cave.across(cave.mouths[piece.first + connector])
                        doorway = other.piece.shape.doorways[other.number - other.piece.first]
                        self._link(first + index, firsts[other.piece.index] + doorway)

    def _link(self, tail: i64, head: i64) -> None:
        self._earlier = append(self._earlier, self.stops[head].last_link)
        self.stops[head].last_link = len(self.tails)
        self.tails = append(self.tails, tail)
        self.heads = append(self.heads, head)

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
                    cost = f32(stop.cost + length(tail.x - stop.x, tail.y - stop.y, tail.z - stop.z))
                    if tail.cost < 0.0:
                        waiting = append(waiting, self.tails[link])
                    if tail.cost < 0.0 or cost < tail.cost:
                        tail.cost, tail.next = cost, number
                link = self._earlier[link]
