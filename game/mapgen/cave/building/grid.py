"""Which cells are taken, and which an open connector looks into: all that decides whether a piece fits."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from game.mapgen.cave.basics.pieces import Shape

# Bits 0 to 3 of a free cell are the sides on which whatever fills it must have a connector.
TAKEN: Final = 16


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Grid:
    """A square of 2**bits cells that wraps around, so that a cave may grow any way from the origin.

    It stands for the endless plane as long as the cave and one more piece span less than its side.
    """

    def __init__(self, bits: i64) -> None:
        self.bits: Final = bits
        self.side: Final = 1 << bits
        self.cells: Final = vec[u8]([0] * (1 << 2 * bits))

    def get(self, x: i64, z: i64) -> i64:
        return i64(self.cells[self._index(x, z)])

    def put(self, x: i64, z: i64, value: i64) -> None:
        self.cells[self._index(x, z)] = u8(value)

    def _index(self, x: i64, z: i64) -> i64:
        return (z & (self.side - 1)) * self.side + (x & (self.side - 1))

    def fill(self, shape: Shape, x: i64, z: i64, value: i64) -> None:
        cells, wrap = self.cells, self.side - 1
        for row in range(z, z + shape.height):
            first = (row & wrap) << self.bits
            for column in range(x, x + shape.width):
                cells[first + (column & wrap)] = u8(value)

    def fits(self, shape: Shape, x: i64, z: i64) -> bool:
        """A piece may not cover another, wall up an open connector, or open onto a wall."""
        cells, wrap, openings, width = self.cells, self.side - 1, shape.openings, shape.width
        for row in range(shape.height):
            first, clashes = ((z + row) & wrap) << self.bits, i64(0)
            for column in range(width):
                clashes |= i64(cells[first + ((x + column) & wrap)]) & ~openings[row * width + column]
            if clashes:
                return False
        for connector in shape.connectors:
            met = self.get(x + connector.cell_x, z + connector.cell_z) >> connector.side & 1
            if not met and self.get(x + connector.front_x, z + connector.front_z) & TAKEN:
                return False
        return True
