"""A cave under construction: the pieces placed so far, and the connectors that are still open."""

from collections.abc import Callable
from typing import Final, TypeAlias, final

from librt.vecs import append, pop, vec
from mypy_extensions import i64, mypyc_attr

from game.mapgen.cave.basics.floor import Floor
from game.mapgen.cave.basics.pieces import ROOM, Connector, Shape, opposite
from game.mapgen.cave.basics.stream import NONE, Stream, counting
from game.mapgen.cave.building.grid import TAKEN, Grid
from game.mapgen.cave.building.queues import Queues
from game.mapgen.layout import Unfinished

UNREACHED: Final = 0x7FFFFFFF
MAX_SPAN: Final = 790  # Cells. At five tiles to a cell, that is about the largest map there can be.


@final
@mypyc_attr(acyclic=True)
class Placed:
    """A shape with its north-west cell at (x, z). Its mouths are `shape.degree` in a row from `first`."""

    def __init__(self, shape: Shape, x: i64, z: i64, first: i64) -> None:
        self.shape: Final = shape
        self.x = x
        self.z = z
        self.first = first
        # The rest is filled in once the layout is finished.
        self.index: i64 = NONE  # It stays so if the piece was removed.
        self.centre_x = 0.0
        self.centre_z = 0.0
        self.score: i64 = UNREACHED  # How hard it is to get here from the start.
        self.threat: i64 = 0
        self.treasures: i64 = 0
        self.holds: i64 = 0  # What its centre holds, as the flags in cave.py.


@final
@mypyc_attr(acyclic=True)
class Mouth:
    """A connector of a placed piece. Two that meet make a seam, and share its `score`, `toll` and `filled`.

    Mouths know each other by number, not by reference: a cave without cycles is freed at no cost.
    """

    def __init__(self, piece: Placed, connector: Connector, number: i64) -> None:
        self.piece: Final = piece
        self.connector: Final = connector
        self.side: Final = connector.side
        self.x = piece.x + connector.x
        self.z = piece.z + connector.z
        self.number = number
        self.meets: i64 = NONE
        self.score: i64 = UNREACHED
        self.toll: i64 = 0
        self.filled = False
        self.marked = False
        self.searched: i64 = 0  # No mouth with a lower number can be its hallway's target.


# Told the site, what has just happened, the mouth that it happened at and the one aimed for.
Watcher: TypeAlias = Callable[["Site", str, Mouth | None, Mouth | None], None]


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Site:
    def __init__(self, floor: Floor, stream: Stream, queues: Queues, watcher: Watcher | None) -> None:
        self.floor: Final = floor
        self.stream: Final = stream
        self.queues: Final = queues
        self.watcher: Final = watcher
        self.pieces = vec[Placed](capacity=32)
        self.mouths = vec[Mouth](capacity=56)  # By number, including those of removed pieces.
        self.open = vec[i64](capacity=32)  # Numbers, rising: by piece, then by connector.
        self.grid = Grid(5)
        self.rooms: i64 = 0
        # The box around all that was ever placed.
        self.west: i64 = 0
        self.north: i64 = 0
        self.east: i64 = 0
        self.south: i64 = 0

    def tell(self, event: str, mouth: Mouth | None = None, target: Mouth | None = None) -> None:
        if self.watcher is not None:
            self.watcher(self, event, mouth, target)

    def span(self) -> i64:
        across, down = self.east - self.west, self.south - self.north
        return across if across > down else down

    def try_at(self, shape: Shape, mouth: Mouth) -> bool:
        """Attach `shape` by the first of its connectors that works, in a shuffled order."""
        if not shape.sides >> opposite(mouth.side) & 1:
            self.stream.leap(shape.shuffle)
            return False
        fitting: Connector | None = None
        for connector in shape.facing[opposite(mouth.side)]:
            if self.fits(shape, connector, mouth):
                if fitting is not None:
                    return self._try_shuffled(shape, mouth)
                fitting = connector
        # With one that fits, or none, any order ends alike: the shuffle's draws are leapt over.
        self.stream.leap(shape.shuffle)
        if fitting is None:
            return False
        self.add(shape, fitting, mouth)
        return True

    def _try_shuffled(self, shape: Shape, mouth: Mouth) -> bool:
        order = counting(shape.degree)
        self.stream.swap(order, shape.degree)
        return any(self.attach(shape, shape.connectors[index], mouth) for index in order)

    def attach(self, shape: Shape, connector: Connector, mouth: Mouth) -> bool:
        if connector.side != opposite(mouth.side) or not self.fits(shape, connector, mouth):
            return False
        self.add(shape, connector, mouth)
        return True

    def add(self, shape: Shape, connector: Connector, mouth: Mouth) -> None:
        self.place(shape, mouth.x - connector.x, mouth.z - connector.z, mouth)
        self.queues.reorder_after(shape)

    def fits(self, shape: Shape, connector: Connector, mouth: Mouth) -> bool:
        return self.grid.fits(shape, mouth.x - connector.x, mouth.z - connector.z)

    def place(self, shape: Shape, x: i64, z: i64, at: Mouth | None = None) -> None:
        """Put down a shape that fits, and join the mouths that meet. `at` is one that it is known to meet."""
        piece = Placed(shape, x, z, len(self.mouths))
        self._make_room_for(piece)
        for connector in shape.connectors:
            mouth = Mouth(piece, connector, len(self.mouths))
            self.mouths = append(self.mouths, mouth)
            if self.grid.get(x + connector.cell_x, z + connector.cell_z) >> connector.side & 1:
                self._join(mouth, mouth if at is None else at)
            else:
                self._open(mouth)
        self.grid.fill(shape, x, z, TAKEN)
        self.pieces = append(self.pieces, piece)
        if shape.kind == ROOM:
            self.rooms += 1

    def remove(self, piece: Placed) -> None:
        """Take a piece away, which opens whatever it met."""
        self._drop(piece)
        self.grid.fill(piece.shape, piece.x, piece.z, 0)
        for number in range(piece.first, piece.first + piece.shape.degree):
            mouth = self.mouths[number]
            if mouth.meets == NONE:
                self._flip_demand(mouth)
                self._unlist(number)
            else:
                self._open(self.mouths[mouth.meets])

    def splice(self, shape: Shape, first: Mouth, last: Mouth) -> None:
        """Put one straight piece on the cells of the two whose outer mouths these are."""
        self._drop(first.piece)
        self._drop(last.piece)
        start = shape.connectors[0]
        piece = Placed(shape, first.x - start.x, first.z - start.z, len(self.mouths))
        for connector in shape.connectors:
            mouth = Mouth(piece, connector, len(self.mouths))
            mouth.meets = first.meets if connector is start else last.meets
            self.mouths[mouth.meets].meets = mouth.number
            self.mouths = append(self.mouths, mouth)
        self.pieces = append(self.pieces, piece)

    def _drop(self, piece: Placed) -> None:
        index: i64 = 0
        while self.pieces[index] is not piece:
            index += 1
        self.pieces = pop(self.pieces, index)[0]

    def _join(self, mouth: Mouth, other: Mouth) -> None:
        """Join a mouth to the open one that it faces, for which `other` is a first guess."""
        index: i64 = 0
        while (other.x ^ mouth.x) | (other.z ^ mouth.z) | (other.side ^ opposite(mouth.side)):  # One branch.
            other = self.mouths[self.open[index]]
            index += 1
        mouth.meets, other.meets = other.number, mouth.number
        self._unlist(other.number)

    def _open(self, mouth: Mouth) -> None:
        mouth.meets, mouth.searched = NONE, 0
        self._flip_demand(mouth)
        self.open = append(self.open, mouth.number)
        index = len(self.open) - 1
        while index and self.open[index - 1] > mouth.number:
            self.open[index] = self.open[index - 1]
            index -= 1
        self.open[index] = mouth.number

    def _unlist(self, number: i64) -> None:
        numbers = self.open
        for index in range(len(numbers) - 1):  # No branch: the processor cannot guess where it is.
            numbers[index] = numbers[index + i64(numbers[index] >= number)]
        self.open = pop(numbers)[0]

    def _flip_demand(self, mouth: Mouth) -> None:
        """Set or clear the bit by which the cell in front of `mouth` asks for a connector."""
        x, z = mouth.piece.x + mouth.connector.front_x, mouth.piece.z + mouth.connector.front_z
        self.grid.put(x, z, self.grid.get(x, z) ^ 1 << opposite(mouth.side))

    def _make_room_for(self, piece: Placed) -> None:
        self.west, self.east = min(self.west, piece.x), max(self.east, piece.x + piece.shape.width)
        self.north, self.south = min(self.north, piece.z), max(self.south, piece.z + piece.shape.height)
        if self.span() > MAX_SPAN:
            raise Unfinished(f"it grows past the limit of {MAX_SPAN} cells across")
        while self.span() + self.floor.longest_side + 2 > self.grid.side:
            self.grid = Grid(self.grid.bits + 1)
            for placed in self.pieces:
                self.grid.fill(placed.shape, placed.x, placed.z, TAKEN)
            for number in self.open:
                self._flip_demand(self.mouths[number])
