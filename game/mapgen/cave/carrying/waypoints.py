"""A cave's waypoints, each with the next one on the way to the start, as Caveripper finds them."""

from math import inf
from typing import Final, TypeAlias, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from game.mapgen.cave.basics.arithmetic import ROOT_ERROR, f32, length
from game.mapgen.cave.basics.stream import NONE
from game.mapgen.cave.cave import Cave

Point: TypeAlias = tuple[float, float, float]

_CLEARLY: Final = 1.0 + 5.0 * ROOT_ERROR  # A square so many times another has the greater `root` too.


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Network:
    """A stop is a waypoint of a placed piece, and has a number. `goal` is the one nearest the start.

    Link n leads from stop `tails[n]` to stop `heads[n]`. Each piece's links begin at its `first_links`.
    """

    def __init__(self, cave: Cave) -> None:
        stops: i64 = 0
        links: i64 = 0
        self._first_stops: Final = vec[i64]([0] * len(cave.pieces))
        self.first_links: Final = vec[i64]([0] * (len(cave.pieces) + 1))
        for piece in cave.pieces:
            self._first_stops[piece.index] = stops
            stops, links = stops + len(piece.shape.waypoints), links + len(piece.shape.tails)
            self.first_links[piece.index + 1] = links
        self._start: Final = cave.start
        self.xs: Final = vec[float]([0.0] * stops)
        self.ys: Final = vec[float]([0.0] * stops)
        self.zs: Final = vec[float]([0.0] * stops)
        self.radii: Final = vec[float]([0.0] * stops)
        self.widest = 0.0  # Of the radii.
        self._squares: Final = vec[float]([0.0] * stops)  # Of the straight line from the start.
        self._costs: Final = vec[float]([-1.0] * stops)  # Worked out only for a choice between two ways.
        self._nexts: Final = vec[i64]([NONE] * stops)
        self._finished: Final = vec[i64]([0] * stops)
        self._last_links: Final = vec[i64]([NONE] * stops)  # The last link that leads to each.
        self.tails: Final = vec[i64]([0] * links)
        self.heads: Final = vec[i64]([0] * links)
        self._earlier: Final = vec[i64]([0] * links)  # For each link, the one before it with the same head.
        self._waiting: Final = vec[i64]([0] * stops)  # The first `_waiters` of these, the nearest last.
        self._waiters: i64 = 1
        self.goal: i64 = 0
        self._place(cave)
        self._join(cave)
        self._waiting[0], self._costs[self.goal] = self.goal, 0.0

    def point(self, stop: i64) -> Point:
        return self.xs[stop], self.ys[stop], self.zs[stop]

    def after(self, stop: i64) -> i64:
        """Return the next stop on the way to the goal, or NONE. Ways are found only as far as is asked."""
        while self._waiters and not self._finished[stop]:
            self._finish_nearest()
        return self._nexts[stop]

    def _place(self, cave: Cave) -> None:
        x0, y0, z0 = self._start.x, self._start.y, self._start.z
        stop: i64 = 0
        least = inf
        for piece in cave.pieces:
            for waypoint in piece.shape.waypoints:
                x, y, z = f32(piece.centre_x + waypoint.x), waypoint.y, f32(piece.centre_z + waypoint.z)
                self.xs[stop], self.ys[stop], self.zs[stop], self.radii[stop] = x, y, z, waypoint.radius
                self.widest = max(self.widest, waypoint.radius)
                self._squares[stop] = square = (x - x0) * (x - x0) + (y - y0) * (y - y0) + (z - z0) * (z - z0)
                if square < least * _CLEARLY and (stop == 0 or self._is_nearer(stop, self.goal)):
                    self.goal, least = stop, square
                stop += 1

    def _join(self, cave: Cave) -> None:
        link: i64 = 0
        for piece in cave.pieces:
            shape, first = piece.shape, self._first_stops[piece.index]
            for index in range(len(shape.tails)):
                head = first + shape.heads[index]
                if head < first:
                    other = cave.across(cave.mouths[piece.first - 1 - shape.heads[index]])
                    doorway = other.piece.shape.doorways[other.number - other.piece.first]
                    head = self._first_stops[other.piece.index] + doorway
                self.tails[link], self.heads[link] = first + shape.tails[index], head
                self._earlier[link], self._last_links[head] = self._last_links[head], link
                link += 1

    def _is_nearer(self, stop: i64, other: i64) -> bool:
        """Is it nearer to the start? Only a close call needs the roots."""
        square, others = self._squares[stop], self._squares[other]
        if square * _CLEARLY < others or others * _CLEARLY < square:
            return square < others
        return self._from_start(stop) < self._from_start(other)

    def _from_start(self, stop: i64) -> float:
        start = self._start
        return length(self.xs[stop] - start.x, self.ys[stop] - start.y, self.zs[stop] - start.z)

    def _finish_nearest(self) -> None:
        """This is not Dijkstra's method, and the ways are not always the shortest.

        Stops are finished in order of their straight distance from the start, not of their cost.
        """
        self._waiters -= 1
        stop = self._waiting[self._waiters]
        self._finished[stop] = 1
        link = self._last_links[stop]
        while link != NONE:
            tail = self.tails[link]
            if not self._finished[tail]:
                if self._nexts[tail] == NONE:
                    self._nexts[tail] = stop
                    self._queue(tail)
                elif self._cost_by(tail, stop) < self._cost_by(tail, self._nexts[tail]):
                    self._nexts[tail] = stop
            link = self._earlier[link]

    def _queue(self, stop: i64) -> None:
        place = self._waiters
        while place and self._is_nearer(self._waiting[place - 1], stop):
            self._waiting[place] = self._waiting[place - 1]
            place -= 1
        self._waiting[place] = stop
        self._waiters += 1

    def _cost_by(self, stop: i64, finished: i64) -> float:
        """Return the cost of going from a stop to the goal by way of a finished one."""
        if self._costs[finished] < 0.0:
            self._price(finished)
        xs, ys, zs = self.xs, self.ys, self.zs
        leg = length(xs[stop] - xs[finished], ys[stop] - ys[finished], zs[stop] - zs[finished])
        return f32(self._costs[finished] + leg)

    def _price(self, stop: i64) -> None:
        way = vec[i64](capacity=32)  # A mod's cave can be too long for recursion.
        while self._costs[stop] < 0.0:
            way, stop = append(way, stop), self._nexts[stop]
        for index in range(len(way) - 1, -1, -1):
            self._costs[way[index]] = self._cost_by(way[index], self._nexts[way[index]])
