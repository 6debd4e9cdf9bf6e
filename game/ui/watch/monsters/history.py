"""The past turns that stepping back returns to, within a fixed amount of memory."""

import sys
from collections import deque
from dataclasses import dataclass
from typing import Final

from game.bots.pilot import Pilot
from game.engine.state.land import Land
from game.engine.state.world import World

MOST_BYTES: Final = 64 << 20

# Upper bounds on what a copy of each takes.
_TURN_BYTES = 4000
_MONSTER_BYTES = 450
_PACK_BYTES = 160
_SEEN_BYTES = 10
_ENTRY_BYTES = 160  # In any of the floor's tables by tile.


@dataclass
class Moment:
    """The start of a turn. Boards are not kept: playing the turn again floods the same ones."""

    world: World
    pilot: Pilot
    edited: bool = False  # An edit is made to the frame on show, so the hero has acted already.

    def fork(self) -> "Moment":
        return Moment(self.world.fork(), self.pilot.fork(), self.edited)


class History:
    """Moments numbered from `first` to `last`. The oldest make room for the newest."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self.first = self.bytes = 0
        self._most_bytes = most_bytes
        self._moments: deque[tuple[Moment, int]] = deque()

    @property
    def last(self) -> int:
        return self.first + len(self._moments) - 1

    def add(self, moment: Moment) -> None:
        kept = moment.fork()
        floor, before = kept.world.floor, self._moments[-1][0].world.floor if self._moments else None
        size = _size(kept)
        for name in ("land", "known"):
            land: Land = getattr(floor, name)
            if before and getattr(before, name).flat is land.flat:
                setattr(floor, name, getattr(before, name))
            else:
                # A Land keeps its boards, so the past must never share one with the present.
                setattr(floor, name, land.bare())
                size += 2 * land.tiles.size
        self._moments.append((kept, size))
        self.bytes += size
        while self.bytes > self._most_bytes and len(self._moments) > 1:
            self.bytes -= self._moments.popleft()[1]
            self.first += 1

    def recall(self, index: int) -> Moment:
        moment = self._moments[index - self.first][0].fork()
        floor = moment.world.floor
        floor.land, floor.known = floor.land.bare(), floor.known.bare()
        return moment

    def forget_from(self, index: int) -> None:
        while self.last >= index:
            self.bytes -= self._moments.pop()[1]


def _size(moment: Moment) -> int:
    floor = moment.world.floor
    entries = len(floor.items) + len(floor.noted) + len(floor.tokens) + len(floor.timers) + len(floor.wear)
    return (
        _TURN_BYTES
        + _SEEN_BYTES * len(moment.world.seen)
        + _MONSTER_BYTES * len(floor.monsters)
        + _PACK_BYTES * len(floor.packs)
        + _ENTRY_BYTES * entries
        + sum(map(sys.getsizeof, vars(moment.pilot.bot).values()))
    )
