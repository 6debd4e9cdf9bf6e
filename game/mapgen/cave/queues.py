"""The order in which shapes are tried: a queue each of caps, rooms and corridors."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from game.mapgen.cave.floor import Floor
from game.mapgen.cave.pieces import CAP, CORRIDOR, ROOM, Shape
from game.mapgen.cave.stream import Stream, counting


@final
@mypyc_attr(acyclic=True)
class Queues:
    def __init__(self, floor: Floor, stream: Stream) -> None:
        self.floor: Final = floor
        self.stream: Final = stream
        self.caps: Final = _churned(floor.queues[CAP], stream)
        self.rooms: Final = _churned(floor.queues[ROOM], stream)
        self.corridors: Final = _churned(floor.queues[CORRIDOR], stream)
        self._used = vec[i64](capacity=8)  # The families of the rooms placed, by first placement.
        self._uses: Final = vec[i64]([0] * (len(floor.shapes) >> 2))

    def of(self, kind: i64) -> vec[i64]:
        return self.caps if kind == CAP else self.rooms if kind == ROOM else self.corridors

    def reorder_after(self, placed: Shape) -> None:
        if placed.kind == ROOM:
            if self._uses[placed.family] == 0:
                self._used = append(self._used, placed.family)
            self._uses[placed.family] += 1
            self._send_used_rooms_back()
        else:
            queue = self.of(placed.kind)
            self.stream.churn(queue, 0, len(queue))

    def _send_used_rooms_back(self) -> None:
        """The more a room has been used, the further back it goes, so that a cave shows them all."""
        families, uses = self._used[:], self._uses
        for i in range(len(families)):
            for j in range(i + 1, len(families)):
                if uses[families[i]] > uses[families[j]]:
                    families[i], families[j] = families[j], families[i]
        shapes, rooms = self.floor.shapes, self.rooms
        for family in families:
            kept: i64 = 0
            moved = vec[i64](capacity=4)
            for number in rooms:
                if shapes[number].family == family:
                    moved = append(moved, number)
                else:
                    rooms[kept] = number
                    kept += 1
            for index in range(len(moved)):
                rooms[kept + index] = moved[index]
            self.stream.churn(rooms, kept, 4)

    def regroup_corridors(self, open_mouths: i64) -> None:
        """Put forks first while the cave has few ways to grow, and last once it has many."""
        most = self.floor.most_connectors
        order = counting(most)
        if 4 <= open_mouths < 10:
            self.stream.swap(order)
        shapes, before = self.floor.shapes, self.corridors[:]
        filled: i64 = 0
        for rank in order:
            degree = most - rank if open_mouths < 4 else rank + 1
            for number in before:
                if shapes[number].degree == degree:
                    self.corridors[filled] = number
                    filled += 1


def _churned(queue: vec[i64], stream: Stream) -> vec[i64]:
    copy = queue[:]
    stream.churn(copy, 0, len(copy))
    return copy
