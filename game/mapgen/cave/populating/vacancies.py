"""The empty spots that one step of the population chooses among."""

from typing import Final, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from game.mapgen.cave.basics.arithmetic import within
from game.mapgen.cave.basics.pieces import Spot
from game.mapgen.cave.basics.stream import NONE
from game.mapgen.cave.building.site import Placed
from game.mapgen.cave.cave import Cave, Occupant, spot_x, spot_z

_SPOT_BITS: Final = 10  # Room for MAX_SPOTS, and a centre.


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Vacancies:
    """Each vacancy is one number, made of its piece and its place in that piece's `all_spots`.

    No two steps share a group, so a step clears the list, adds its spots once, and takes them in one of
    the two ways.
    """

    def __init__(self, cave: Cave) -> None:
        self.cave: Final = cave
        self.keys = vec[i64]([0] * 56)  # The first `count` of these are listed.
        self.count: i64 = 0
        self._newest: i64 = 0  # Where the spots begin that were added last.
        self._taken: i64 = 0

    def clear(self) -> None:
        self.count = self._taken = 0

    def add(self, piece: Placed, group: i64) -> None:
        """List a piece's spots of one group."""
        self._newest = self.count
        for index in range(piece.shape.first_spots[group], piece.shape.first_spots[group + 1]):
            self._put(self.count, piece.index << _SPOT_BITS | index)
            self.count += 1

    def _put(self, place: i64, value: i64) -> None:
        if place == len(self.keys):
            self.keys = append(self.keys, 0)
        self.keys[place] = value

    def keep_from(self, piece: Placed, other: Occupant | None, limit: float) -> None:
        """Strike out those of the spots just added that are less than `limit` from `other`."""
        reach = piece.shape.spread + 1.01 * limit
        if other is None or max(abs(other.x - piece.centre_x), abs(other.z - piece.centre_z)) >= reach:
            return
        kept = self._newest
        for place in range(kept, self.count):
            self.keys[kept] = key = self.keys[place]
            spot = piece.shape.all_spots[key & ((1 << _SPOT_BITS) - 1)]
            dx, dz = spot_x(piece, spot) - other.x, spot_z(piece, spot) - other.z
            kept += i64(not within(dx, spot.y - other.y, dz, limit))
        self.count = kept

    def piece(self, key: i64) -> Placed:
        return self.cave.pieces[key >> _SPOT_BITS]

    def spot(self, key: i64) -> Spot:
        return self.cave.pieces[key >> _SPOT_BITS].shape.all_spots[key & ((1 << _SPOT_BITS) - 1)]

    def take_any(self) -> i64:
        """Return one at random that this has not returned yet: NONE, at no draw, if none is left.

        Closing the gap each time would cost a mispredicted branch. So the draws are noted after the
        keys, and a new one is moved past each gap in turn, back to its place in the whole list.
        """
        if self._taken == self.count:
            return NONE
        place = self.cave.stream.below(self.count - self._taken)
        self._put(self.count + self._taken, place)
        for earlier in range(self.count + self._taken - 1, self.count - 1, -1):
            place += i64(place >= self.keys[earlier])
        self._taken += 1
        return self.keys[place]

    def take_by_worth(self, worths: vec[i64]) -> i64:
        """Strike out one of the worthiest, or in challenge mode any, as likely as its worth."""
        if not len(worths):
            return NONE
        total: i64 = 0
        highest: i64 = -1
        for worth in worths:
            total, highest = total + worth, max(highest, worth)
        if not self.cave.floor.challenge:
            total = 0
            for index in range(len(worths)):  # The worthiest are equally likely, and the rest have no chance.
                worths[index] = i64(worths[index] == highest)
                total += worths[index]
        place = self.cave.stream.weighted(worths, total)
        self.keys, key = pop(self.keys, self.count - 1 if place == NONE else place)
        self.count -= 1
        return key
