"""A set of a floor's tiles, kept as one bit a tile.

Making a floor is mostly asking which tiles meet several conditions. A map the size of a screen is 18 words,
so an operation on the whole of it costs a small part of what numpy charges for any call.
"""

from __future__ import annotations

from typing import Final, final

import numpy as np
from librt.strings import read_i64_le
from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from game.core.geometry import Pos
from game.core.terrain import Mask

_WORD: Final = 32  # Bits. They are kept in 64, so that nothing overflows where Python's integers would not.
_ZERO_OR_ONE: Final = bytes([0] + [1] * 255)


@final
@mypyc_attr(acyclic=True)
class Area:
    """It never changes once made. A tile's *place* is its number, counted row by row."""

    def __init__(self, words: vec[i64], width: i64, height: i64) -> None:
        self.words: Final = words
        self.width: Final = width
        self.height: Final = height

    def __and__(self, other: Area) -> Area:
        words = self.words[:]
        for n in range(len(words)):
            words[n] &= other.words[n]
        return self._with(words)

    def __or__(self, other: Area) -> Area:
        words = self.words[:]
        for n in range(len(words)):
            words[n] |= other.words[n]
        return self._with(words)

    def __sub__(self, other: Area) -> Area:
        words = self.words[:]
        for n in range(len(words)):
            words[n] &= ~other.words[n]
        return self._with(words)

    def __bool__(self) -> bool:
        return any(word != 0 for word in self.words)

    def place(self, at: Pos) -> i64:
        return at[1] * self.width + at[0]

    def position(self, place: i64) -> Pos:
        return place % self.width, place // self.width

    def has(self, at: Pos) -> bool:
        return self.holds(self.place(at))

    def holds(self, place: i64) -> bool:
        return self.words[place // _WORD] >> (place % _WORD) & 1 != 0

    def without(self, place: i64) -> Area:
        words = self.words[:]
        words[place // _WORD] &= ~(1 << (place % _WORD))
        return self._with(words)

    def rectangle(self, left: i64, top: i64, right: i64, bottom: i64) -> Area:
        """Return all of the map's tiles between some edges, which are included. The rim is left out."""
        words = vec[i64]([0] * len(self.words))
        for y in range(max(1, top), min(self.height - 1, bottom + 1)):
            place, end = y * self.width + max(1, left), y * self.width + min(self.width - 1, right + 1)
            while place < end:
                run = min(end - place, _WORD - place % _WORD)
                words[place // _WORD] |= _lowest(run) << (place % _WORD)
                place += run
        return self._with(words)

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
        offset = dy * self.width + dx
        skip, shift = offset // _WORD, offset % _WORD
        words = vec[i64]([0] * len(self.words))
        for n in range(len(words)):
            carried = self._word(n + skip + 1) & _lowest(shift)
            words[n] = self._word(n + skip) >> shift | carried << (_WORD - shift)
        return self._with(words)

    def surrounded(self) -> Area:
        """Return the tiles whose eight neighbours are all in the area too."""
        rows = self & self.seen_at(0, -1) & self.seen_at(0, 1)
        return rows & rows.seen_at(-1, 0) & rows.seen_at(1, 0) & self.inside()

    def count(self) -> i64:
        total: i64 = 0
        for word in self.words:
            total += _bits_in(word)
        return total

    def nth(self, index: i64) -> Pos:
        """Return `positions()[index]`, without listing them."""
        n: i64 = 0
        while index >= _bits_in(self.words[n]):
            index -= _bits_in(self.words[n])
            n += 1
        word = self.words[n]
        for _ in range(index):
            word &= word - 1  # This clears the lowest bit.
        return self.position(n * _WORD + _first_bit(word))

    def places(self) -> vec[i64]:
        places = vec[i64](capacity=self.count())
        for n in range(len(self.words)):
            word = self.words[n]
            while word:
                places = append(places, n * _WORD + _first_bit(word))
                word &= word - 1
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
        packed = np.frombuffer(memoryview(self.words), np.int64).astype("<u4").view(np.uint8)
        flat = np.unpackbits(packed, count=self.width * self.height, bitorder="little")
        return flat.view(np.bool_).reshape(self.height, self.width)

    def _with(self, words: vec[i64]) -> Area:
        return Area(words, self.width, self.height)

    def _word(self, n: i64) -> i64:
        if 0 <= n < len(self.words):
            return self.words[n]
        return 0


def nowhere(width: i64, height: i64) -> Area:
    return Area(vec[i64]([0] * ((width * height + _WORD - 1) // _WORD)), width, height)


def area_of(flags: bytes, width: i64) -> Area:
    """Return the tiles whose byte is not 0."""
    area = nowhere(width, len(flags) // width)
    words, ones = area.words, flags.translate(_ZERO_OR_ONE) + bytes(_WORD)
    for n in range(len(words)):
        word: i64 = 0
        for first in range(0, _WORD, 8):
            # Eight bytes are read as one number, and their lowest bits are folded into its lowest byte.
            eight = read_i64_le(ones, n * _WORD + first)
            eight |= eight >> 7
            eight |= eight >> 14
            eight |= eight >> 28
            word |= (eight & 0xFF) << first
        words[n] = word
    return area


def _lowest(bits: i64) -> i64:
    """Return a word with so many of its lowest bits set."""
    return (1 << bits) - 1


def _bits_in(word: i64) -> i64:
    """Count the bits in each pair, then in each four and each byte, and sum the bytes by a product."""
    word -= word >> 1 & 0x55555555
    word = (word & 0x33333333) + (word >> 2 & 0x33333333)
    return (word + (word >> 4) & 0x0F0F0F0F) * 0x01010101 >> 24 & 0xFF


def _first_bit(word: i64) -> i64:
    return _bits_in(~word & (word - 1))
