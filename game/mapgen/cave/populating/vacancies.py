"""The empty spots that one step of the population chooses among."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from game.mapgen.cave.basics.pieces import Spot
from game.mapgen.cave.basics.stream import NONE
from game.mapgen.cave.building.site import Placed
from game.mapgen.cave.cave import Cave

_SPOT_BITS: Final = 10  # Room for MAX_SPOTS.


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Vacancies:
    """Each vacancy is one number, made of its piece, its group and its place in that group.

    No two steps share a group, so a step lists its spots once and strikes out those that it fills.
    """

    def __init__(self, cave: Cave) -> None:
        self.cave: Final = cave
        self.keys = vec[i64](capacity=48)

    def add(self, piece: Placed, group: i64, index: i64) -> None:
        self.keys = append(self.keys, (piece.index << 4 | group) << _SPOT_BITS | index)

    def piece(self, key: i64) -> Placed:
        return self.cave.pieces[key >> (_SPOT_BITS + 4)]

    def spot(self, key: i64) -> Spot:
        return self.piece(key).shape.spots[key >> _SPOT_BITS & 15][key & ((1 << _SPOT_BITS) - 1)]

    def take_any(self) -> i64:
        """Strike out and return one at random: NONE, at no draw, if none is left."""
        if not len(self.keys):
            return NONE
        return self._take(self.cave.stream.below(len(self.keys)))

    def take_by_worth(self, worths: vec[i64]) -> i64:
        """Take one of the worthiest, or in challenge mode any, as likely as its worth."""
        if not len(worths):
            return NONE
        total: i64 = 0
        highest: i64 = -1
        ties: i64 = 0
        for worth in worths:
            total += worth
            if worth > highest:
                highest, ties = worth, 0
            if worth == highest:
                ties += 1
        if self.cave.floor.challenge:
            return self._take(self.cave.stream.weighted(worths, total))
        index: i64 = -1
        for _tie in range(self.cave.stream.below(ties) + 1):
            index += 1
            while worths[index] != highest:
                index += 1
        return self._take(index)

    def _take(self, index: i64) -> i64:
        self.keys, key = pop(self.keys, index)
        return key
