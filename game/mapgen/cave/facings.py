"""Where the corridors of a cave's four facings differ. Everything is told as the unturned cave lies."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Final

from game.core.geometry import Pos
from game.mapgen.cave.basics.pieces import CORRIDOR, ROOM
from game.mapgen.cave.building.site import Mouth, Placed
from game.mapgen.cave.cave import Cave

_SIDES: Final = ("top", "right", "bottom", "left")  # North is elsewhere in each facing.


@dataclass(frozen=True)
class Passage:
    """All that lies beyond a room's connector, up to the next rooms."""

    cells: frozenset[Pos]  # Of its corridors, without the caps.
    ends: frozenset[tuple[int, int]]  # The room and the connector at each end, its own included.


class Facing:
    """One facing, turned back so that its rooms lie as in the real cave, with the first at (0, 0)."""

    def __init__(self, cave: Cave, turns: int) -> None:
        self.cave = cave
        self.turns = turns
        # A room that only closes a connector comes after the turning, and so counts as passage.
        self.rooms = [piece for piece in cave.pieces if piece.shape.kind == ROOM][: max(1, cave.floor.rooms)]
        self._room_numbers = {room.index: number for number, room in enumerate(self.rooms)}

    def back(self, at: Pos, per_cell: int = 1) -> Pos:
        """Return where a cell lies once turned back, or with `per_cell`, a tile."""
        first = self.rooms[0]
        x, y = at[0] - first.x * per_cell, at[1] - first.z * per_cell
        width, height = first.shape.width * per_cell, first.shape.height * per_cell
        for _ in range(self.turns):
            x, y, width, height = y, width - 1 - x, height, width
        return x, y

    def cells(self, piece: Placed) -> list[Pos]:
        across, down = range(piece.shape.width), range(piece.shape.height)
        return [self.back((piece.x + x, piece.z + z)) for z in down for x in across]

    def side(self, mouth: Mouth) -> int:
        return (mouth.side - self.turns) % 4

    def passage(self, room: int, connector: int) -> Passage:
        cave = self.cave
        cells: set[Pos] = set()
        ends = {(room, connector)}
        seen: set[int] = set()
        waiting = [cave.mouths[self.rooms[room].first + connector]]
        while waiting:
            beyond = cave.across(waiting.pop())
            piece = beyond.piece
            if piece.index in self._room_numbers:
                ends.add((self._room_numbers[piece.index], beyond.number - piece.first))
            elif piece.index not in seen:
                seen.add(piece.index)
                cells.update(self.cells(piece) if piece.shape.kind == CORRIDOR else ())
                waiting += [cave.mouths[piece.first + index] for index in range(piece.shape.degree)]
        return Passage(frozenset(cells), frozenset(ends))


def room_letter(number: int) -> str:
    """Return a to z, then aa, ab and so on."""
    return (room_letter(number // 26 - 1) if number >= 26 else "") + ascii_lowercase[number % 26]


def differences(caves: Sequence[Cave]) -> list[str]:
    """Return a sentence for each passage that is not the same in all four facings."""
    facings = [Facing(cave, turns) for turns, cave in enumerate(caves)]
    sentences = []
    told: set[tuple[Passage, ...]] = set()
    for room in range(min(len(facing.rooms) for facing in facings)):
        for connector, opening in enumerate(facings[0].rooms[room].shape.connectors):
            passages = tuple(facing.passage(room, connector) for facing in facings)
            if len(set(passages)) > 1 and passages not in told:
                told.add(passages)
                subject = f"Room {room_letter(room)}'s {_SIDES[opening.side]} connector"
                sentences.append(f"{subject} {_outcomes(passages, (room, connector))}.")
    return sentences


def _outcomes(passages: Sequence[Passage], own: tuple[int, int]) -> str:
    phrases: list[str] = []
    parts = []
    for passage in dict.fromkeys(passages):
        rooms = [room_letter(room) for room in sorted({end[0] for end in passage.ends - {own}})]
        cells = f"{len(passage.cells)} cell{'' if len(passage.cells) == 1 else 's'}"
        if rooms == [room_letter(own[0])]:
            phrase = f"loops back in {cells}"
        elif rooms:
            phrase = f"joins room{'s' if rooms[1:] else ''} {' and '.join(rooms)} in {cells}"
        else:
            phrase = f"is a dead end after {cells}" if passage.cells else "is capped"
        turns = ", ".join(str(turns) for turns, each in enumerate(passages) if each == passage)
        parts.append(f"{phrase}{' by another way' if phrase in phrases else ''} (turned {turns})")
        phrases.append(phrase)
    return "; ".join(parts)
