"""A set of a floor's tiles, kept as the bits of one integer.

Making a floor is mostly asking which tiles meet several conditions. On a map the size of a screen, an
operation on a whole integer costs a tenth of what numpy charges for a call, and a large map is no slower.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Final, final

import numpy as np
from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from game.core.geometry import Pos
from game.core.terrain import Mask

_DIGITS: Final = b"0" + b"1" * 255
_BIT_COUNTS: Final = bytes([byte.bit_count() for byte in range(256)])
_LOWEST_BITS: Final = bytes([0] + [(byte & -byte).bit_length() - 1 for byte in range(1, 256)])


@final
@mypyc_attr(acyclic=True)
class Area:
    """It never changes in place. A tile's bit is its *place*: its number, counted row by row."""

    def __init__(self, bits: int, width: i64, height: i64) -> None:
        self.bits: Final = bits
        self.width: Final = width
        self.height: Final = height
        self._bytes = b""

    def __and__(self, other: Area) -> Area:
        return self._with(self.bits & other.bits)

    def __or__(self, other: Area) -> Area:
        return self._with(self.bits | other.bits)

    def __sub__(self, other: Area) -> Area:
        return self._with(self.bits ^ (self.bits & other.bits))

    def __bool__(self) -> bool:
        return self.bits != 0

    def place(self, at: Pos) -> i64:
        return at[1] * self.width + at[0]

    def position(self, place: i64) -> Pos:
        return place % self.width, place // self.width

    def has(self, at: Pos) -> bool:
        return self.holds(self.place(at))

    def holds(self, place: i64) -> bool:
        byte: i64 = self._packed()[place >> 3]
        return byte >> (place & 7) & 1 != 0

    def without(self, places: list[int]) -> Area:
        bits = 0
        for place in places:
            bits |= 1 << place
        return self - self._with(bits)

    def rectangle(self, left: i64, top: i64, right: i64, bottom: i64) -> Area:
        """Return all of the map's tiles between some edges, which are included. The rim is left out."""
        left, top = max(1, left), max(1, top)
        columns, rows = min(self.width - 1, right + 1) - left, min(self.height - 1, bottom + 1) - top
        if columns <= 0 or rows <= 0:
            return self._with(0)
        return self._with(_block(columns, rows, self.width) << int(top * self.width + left))

    def inside(self) -> Area:
        """Return all of the map's tiles but its rim."""
        return self.rectangle(0, 0, self.width, self.height)

    def box(self, at: Pos, across: i64, down: i64) -> Area:
        """Return the rectangle within so many columns and rows of `at`."""
        return self.rectangle(at[0] - across, at[1] - down, at[0] + across, at[1] + down)

    def away_from(self, at: Pos, gap: i64) -> Area:
        return self - self.box(at, gap, gap)

    def seen_at(self, dx: i64, dy: i64) -> Area:
        """Return the tiles from which this area lies at an offset.

        A look past the end of a row lands in the next one, so keep only what cannot have looked past the rim.
        """
        offset = int(dy * self.width + dx)
        return self._with(self.bits >> offset if offset >= 0 else self.bits << -offset)

    def surrounded(self) -> Area:
        """Return the tiles whose eight neighbours are all in the area too."""
        rows = self & self.seen_at(0, -1) & self.seen_at(0, 1)
        return rows & rows.seen_at(-1, 0) & rows.seen_at(1, 0) & self.inside()

    def count(self) -> int:
        return self.bits.bit_count()

    def nth(self, index: i64) -> Pos:
        """Return `positions()[index]`, without listing them."""
        packed = self._packed()
        byte: i64 = 0
        while index >= _BIT_COUNTS[packed[byte]]:
            index -= _BIT_COUNTS[packed[byte]]
            byte += 1
        left: i64 = packed[byte]
        for _ in range(index):
            left &= left - 1  # This clears the lowest bit.
        return self.position(8 * byte + _LOWEST_BITS[left])

    def places(self) -> vec[i64]:
        if not self:
            return vec[i64]()
        packed, places = self._packed(), vec[i64](capacity=64)
        for byte in range(len(packed)):
            left: i64 = packed[byte]
            while left:
                places = append(places, 8 * byte + _LOWEST_BITS[left])
                left &= left - 1
        return places

    def places_by_column(self) -> vec[i64]:
        width, height = self.width, self.height
        ranks = [place % width * height + place // width for place in self.places()]
        ranks.sort()
        return vec[i64]([rank % height * width + rank // height for rank in ranks])

    def positions(self) -> list[Pos]:
        """Return the tiles in reading order."""
        return [self.position(place) for place in self.places()]

    def mask(self) -> Mask:
        """Return the area as an array indexed [y, x]."""
        packed = np.frombuffer(self._packed(), np.uint8)
        flat = np.unpackbits(packed, count=self.width * self.height, bitorder="little")
        return flat.view(np.bool_).reshape(self.height, self.width)

    def _with(self, bits: int) -> Area:
        return Area(bits, self.width, self.height)

    def _packed(self) -> bytes:
        """A bit is read from bytes at once, whereas shifting an integer copies the whole of it."""
        if not self._bytes:
            self._bytes = self.bits.to_bytes((self.width * self.height + 7) >> 3, "little")
        return self._bytes


def selector(flags: bytes) -> bytes:
    """Return a table for `area_of`, which selects the byte values whose flag is not 0."""
    return flags.translate(_DIGITS)


def area_of(flat: bytes, width: int, selected: bytes = _DIGITS) -> Area:
    """Return the tiles whose byte is selected: by default, those that are not 0."""
    return Area(int(flat.translate(selected)[::-1], 2), width, len(flat) // width)


@lru_cache(maxsize=1024)
def _block(columns: int, rows: int, width: int) -> int:
    """Return the bits of a rectangle in the top left corner of a map."""
    return int(("1" * columns).zfill(width) * rows, 2)
