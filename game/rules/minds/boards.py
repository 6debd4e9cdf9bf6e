"""The boards of one turn. Each is flooded when first read, and shared by all who want the same thing."""

from collections.abc import Callable, Hashable

import numpy as np

from game.boards.flood import UNREACHED, Board, flood
from game.core.geometry import Pos, moved
from game.rules.land import Goals, positions
from game.rules.sight import disc
from game.rules.world import Monster, World

NOSE = 14  # How far off loot, bait and prey are noticed.
LURED = 8  # The hero's value on the hunt board while a decoy is its zero.
LANE_COST = 3  # For each tile of the way that the pack's leader is taking.
TOO_CLOSE = 2  # An archer would rather be farther away than this.
LEAD = 4  # How far ahead of the hero an ambusher aims.

# A monster that last did one of these is not about to make way, so the others count it as a cost.
_PLANTED = frozenset({"sleep", "strike", "shoot", "windup", "smash", "eat", "heal", "spawn", "rest"})
_AT_BAY = frozenset({"wary", "fleeing", "afraid"})  # Waiting in these moods is not queueing.


def _planted(monster: Monster) -> bool:
    return monster.last in _PLANTED or (monster.last == "wait" and monster.mood in _AT_BAY)


class Boards:
    """Goals are gathered once a turn, so each further reader costs only a look-up."""

    def __init__(self, world: World) -> None:
        self.world = world
        floor = world.floor
        self.monsters = sorted(floor.monsters.values(), key=lambda monster: monster.id)
        self.bodies = tuple(monster.at for monster in self.monsters if _planted(monster))
        self.decoys = self.lures("hunt") + tuple((m.at, 0) for m in self.monsters if "musky" in m.status)
        self.leaders: dict[int, Monster] = {}
        self._land = floor.land
        self._read: dict[Hashable, Board | None] = {}

    def lures(self, draws: str) -> Goals:
        items = self.world.catalog.items
        return tuple(
            (at, 0) for at, lure in sorted(self.world.floor.lures.items()) if items[lure.item].draws == draws
        )

    def to(self, gait: str, goal: Pos) -> Board:
        """Return the board to one tile: the hunt board, or the way home."""
        return self._shared((gait, goal), lambda: self._flood(gait, ((goal, 0),)))

    def decoyed(self, gait: str, target: Pos) -> Board:
        return self._shared(
            ("decoyed", gait, target), lambda: self._flood(gait, ((target, LURED), *self.decoys))
        )

    def patrol(self, gait: str, waypoint: Pos) -> Board:
        """Leave bodies out, so that this board lasts as long as the terrain does."""
        return self.world.floor.land.board(gait, ((waypoint, 0),))

    def flee(self, gait: str, threats: Goals) -> Board:
        return self.world.floor.land.flee_board(gait, threats)

    def near(self, key: Hashable, gait: str, goals: Callable[[], Goals]) -> Board | None:
        """Return a board of short reach, or None where there is nothing to lead to."""
        self._refresh()
        if (key, gait) not in self._read:
            found = goals()
            self._read[key, gait] = self._flood(gait, found, NOSE) if found else None
        return self._read[key, gait]

    def flank(self, gait: str, target: Pos, leader: Pos) -> Board:
        """Return the hunt board with the leader's lane made dear, so that the rest find another."""

        def make() -> Board:
            land = self.world.floor.land
            hunt = land.board(gait, ((target, 0),))
            length = min(hunt.at(leader), UNREACHED - 1)
            back = land.board(gait, ((leader, 0),), length).values
            lane = hunt.values.astype(np.int64) + back <= length
            ground = land.burdened(gait, self.bodies, lane * np.uint8(LANE_COST))
            return land.kept(("flank", gait, target, leader, self.bodies), lambda: flood(ground, {target: 0}))

        return self._shared(("flank", gait, target, leader), make)

    def range(self, gait: str, target: Pos, farthest: int) -> Board:
        """Return the board to tiles at shooting distance with a line of fire."""

        def make() -> Board:
            land = self.world.floor.land
            posts = disc(land, target, farthest) & ~disc(land, target, TOO_CLOSE) & land.sightlines(target)
            goals = tuple((at, 0) for at in positions(posts & (land.costs(gait) == 1)))
            return land.board(gait, goals or ((target, 0),))

        return self._shared(("range", gait, target, farthest), make)

    def ahead_of_hero(self) -> Pos:
        hero, ground = self.world.hero, self.world.floor.land.ground("hands")
        at = hero.at
        for _ in range(LEAD):
            if ground.allows(at, moved(at, hero.heading)):
                at = moved(at, hero.heading)
        return at

    def _flood(self, gait: str, goals: Goals, limit: int | None = None) -> Board:
        return self.world.floor.land.board(gait, goals, limit, self.bodies)

    def _shared(self, key: Hashable, make: Callable[[], Board]) -> Board:
        self._refresh()
        board = self._read.get(key)
        if board is None:
            board = self._read[key] = make()
        return board

    def _refresh(self) -> None:
        if self._land is not self.world.floor.land:  # Someone has opened a door or sprung a trap.
            self._land, self._read = self.world.floor.land, {}
