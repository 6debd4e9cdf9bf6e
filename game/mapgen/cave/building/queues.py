"""The order in which shapes are tried: a queue each of caps, rooms and corridors.

Shuffling is the largest cost of a layout, and many shuffles are never looked at. So the stream leaps
over a shuffle's draws at once, and the shuffle is done from the state before the leap when the queue
is next read.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from game.mapgen.cave.basics.floor import Floor
from game.mapgen.cave.basics.pieces import CAP, CORRIDOR, ROOM, Shape
from game.mapgen.cave.basics.stream import NONE, Leap, Stream, churn, churn_each, counting

_FOUR_TURNS: Final = Leap(4)


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Queues:
    def __init__(self, floor: Floor, stream: Stream) -> None:
        self.floor: Final = floor
        self.stream: Final = stream
        self._caps: Final = floor.queues[CAP][:]
        self._rooms: Final = floor.queues[ROOM][:]
        self._corridors: Final = floor.queues[CORRIDOR][:]
        # The states from which shuffles are owed. A cap or a room is only placed from a queue that has
        # just been read, so those owe one at most.
        self._cap_churn: i64 = stream.leap(floor.churns[CAP])
        churn(stream.leap(floor.churns[ROOM]), self._rooms, 0, len(self._rooms))
        self._room_churn: i64 = NONE
        self._corridor_churns = vec[i64]([stream.leap(floor.churns[CORRIDOR])], capacity=16)
        self._used = vec[i64](capacity=8)  # The families of the rooms placed, by first placement.
        self._uses: Final = vec[i64]([0] * (len(floor.shapes) >> 2))

    def of(self, kind: i64) -> vec[i64]:
        """Return a queue, with every shuffle that it is owed."""
        if kind == CAP:
            if self._cap_churn != NONE:
                churn(self._cap_churn, self._caps, 0, len(self._caps))
                self._cap_churn = NONE
            return self._caps
        if kind == ROOM:
            if self._room_churn != NONE:
                self._send_used_rooms_back(self._room_churn)
                self._room_churn = NONE
            return self._rooms
        if len(self._corridor_churns):
            churn_each(self._corridor_churns, self._corridors, 0, len(self._corridors))
            self._corridor_churns = vec[i64](capacity=16)
        return self._corridors

    def reorder_after(self, placed: Shape) -> None:
        if placed.kind == CAP:
            self._cap_churn = self.stream.leap(self.floor.churns[CAP])
        elif placed.kind == CORRIDOR:
            state = self.stream.leap(self.floor.churns[CORRIDOR])
            self._corridor_churns = append(self._corridor_churns, state)
        else:
            if self._uses[placed.family] == 0:
                self._used = append(self._used, placed.family)
            self._uses[placed.family] += 1
            self._room_churn = self.stream.state
            for _family in self._used:
                self.stream.leap(_FOUR_TURNS)

    def _send_used_rooms_back(self, state: i64) -> None:
        """The more a room has been used, the further back it goes, so that a cave shows them all."""
        families, uses = self._used[:], self._uses
        for i in range(len(families)):
            for j in range(i + 1, len(families)):
                if uses[families[i]] > uses[families[j]]:
                    families[i], families[j] = families[j], families[i]
        family_of, rooms = self.floor.families, self._rooms
        moved = rooms[:]
        for family in families:
            kept: i64 = 0
            taken: i64 = 0
            for number in rooms:
                # Both get it and one keeps it: the processor cannot guess a branch on a churned queue.
                rooms[kept] = moved[taken] = number
                goes = i64(family_of[number] == family)
                kept, taken = kept + 1 - goes, taken + goes
            for index in range(taken):
                rooms[kept + index] = moved[index]
            state = churn(state, rooms, kept, 4)

    def regroup_corridors(self, open_mouths: i64) -> None:
        """Put forks first while the cave has few ways to grow, and last once it has many."""
        most = self.floor.most_connectors
        order = counting(most)
        if 4 <= open_mouths < 10:
            self.stream.swap(order, most)
        degrees, corridors = self.floor.degrees, self.of(CORRIDOR)
        before = corridors[:]
        filled: i64 = 0
        for rank in order:
            degree = most - rank if open_mouths < 4 else rank + 1
            for number in before:
                if filled < len(corridors):
                    corridors[filled] = number
                    filled += i64(degrees[number] == degree)
