"""A set of a floor's tiles, kept as the bits of one integer.

Making a floor is mostly asking which tiles meet several conditions. On a map the size of a screen, an
operation on the whole integer costs a small part of what numpy charges for any call.
"""

from __future__ import annotations

from typing import Final, final

import numpy as np
from mypy_extensions import mypyc_attr

from game.core.geometry import Pos
from game.core.terrain import Mask

_DIGITS: Final = b"0" + b"1" * 255


@final
@mypyc_attr(acyclic=True)
class Area:
    """It never changes once made. A tile's *place* is its number, counted row by row, and so its bit."""

    def __init__(self, bits: int, width: int, height: int) -> None:
        self.bits: Final = bits
        self.width: Final = width
        self.height: Final = height

    def __and__(self, other: Area) -> Area:
        return self._with(self.bits & other.bits)

    def __or__(self, other: Area) -> Area:
        return self._with(self.bits | other.bits)

    def __sub__(self, other: Area) -> Area:
        return self._with(self.bits ^ (self.bits & other.bits))

    def __bool__(self) -> bool:
        return self.bits != 0

    def place(self, at: Pos) -> int:
        return at[1] * self.width + at[0]

    def position(self, place: int) -> Pos:
        return place % self.width, place // self.width

    def has(self, at: Pos) -> bool:
        return self.holds(self.place(at))

    def holds(self, place: int) -> bool:
        return self.bits & (1 << place) != 0

    def without(self, place: int) -> Area:
        return self._with(self.bits ^ (self.bits & (1 << place)))

    def rectangle(self, left: int, top: int, right: int, bottom: int) -> Area:
        """Return all of the map's tiles between some edges, which are included. The rim is left out."""
        left, top, width = max(1, left), max(1, top), self.width
        across, down = min(width - 2, right) + 1 - left, min(self.height - 2, bottom) + 1 - top
        if across <= 0 or down <= 0:
            return self._with(0)
        bits, rows = (1 << across) - 1, 1
        while rows < down:
            more = min(rows, down - rows)
            bits, rows = bits | bits << more * width, rows + more
        return self._with(bits << top * width + left)

    def inside(self) -> Area:
        """Return all of the map's tiles but its rim."""
        return self.rectangle(0, 0, self.width, self.height)

    def box(self, at: Pos, across: int, down: int) -> Area:
        """Return the rectangle within so many columns and rows of `at`."""
        return self.rectangle(at[0] - across, at[1] - down, at[0] + across, at[1] + down)

    def away_from(self, at: Pos, gap: int) -> Area:
        return self - self.box(at, gap, gap)

    def seen_at(self, dx: int, dy: int) -> Area:
        """Return the tiles from which this area lies at an offset.

        A look past the end of a row lands in the next one, so keep only what cannot have looked past the rim.
        """
        offset = dy * self.width + dx
        return self._with(self.bits >> offset if offset > 0 else self.bits << -offset)

    def surrounded(self) -> Area:
        """Return the tiles whose eight neighbours are all in the area too."""
        rows = self & self.seen_at(0, -1) & self.seen_at(0, 1)
        return rows & rows.seen_at(-1, 0) & rows.seen_at(1, 0) & self.inside()

    def count(self) -> int:
        return self.bits.bit_count()

    def nth(self, index: int) -> Pos:
        """Return `positions()[index]`, without listing them."""
        return self.position(self.digits().replace("1", "0", index).index("1"))

    def digits(self) -> str:
        """Return "0" or "1" for each place. To ask about many, this is quicker than `holds`."""
        return bin(self.bits)[:1:-1].ljust(self.width * self.height, "0")

    def places(self) -> list[int]:
        eights, places = self.bits.to_bytes(self.bits.bit_length() // 8 + 1, "little"), list[int]()
        for index in range(len(eights)):
            eight, place = eights[index], 8 * index
            while eight:
                if eight & 1:
                    places.append(place)
                eight, place = eight >> 1, place + 1
        return places

    def places_by_column(self) -> list[int]:
        width, height = self.width, self.height
        ranks = [place % width * height + place // width for place in self.places()]
        ranks.sort()
        return [rank % height * width + rank // height for rank in ranks]

    def positions(self) -> list[Pos]:
        """Return the tiles in reading order."""
        return [self.position(place) for place in self.places()]

    def mask(self) -> Mask:
        """Return the area as an array indexed [y, x]."""
        digits = np.frombuffer(self.digits().encode(), np.uint8, self.width * self.height)
        return np.equal(digits, ord("1")).reshape(self.height, self.width)

    def _with(self, bits: int) -> Area:
        return Area(bits, self.width, self.height)


def nowhere(width: int, height: int) -> Area:
    return Area(0, width, height)


def area_of(flags: bytes, width: int) -> Area:
    """Return the tiles whose byte is not 0."""
    return Area(int(flags.translate(_DIGITS)[::-1], 2), width, len(flags) // width)
