"""How many blocks an area can be divided into, which is what lets the generator keep its promises."""

from functools import lru_cache
from typing import Final

from mypy_extensions import i64

_SHORT: Final = 32


def capacity(columns: i64, rows: i64, depth: i64) -> i64:
    """Return the most blocks that `depth` levels of cuts make of an area, measured in smallest blocks."""
    if depth >= _log2_up(columns) + _log2_up(rows):
        return columns * rows
    if depth <= _log2_down(columns) + _log2_down(rows):
        return 1 << depth
    return _tight_capacity(columns, rows, depth)


@lru_cache(maxsize=1 << 16)
def _tight_capacity(columns: int, rows: int, depth: int) -> int:
    """The depth is one short of dividing in full, so how many blocks there are depends on the cuts."""
    most = 0
    for length, breadth in ((columns, rows), (rows, columns)):
        for cut in cuts_to_try(length):
            most = max(most, capacity(cut, breadth, depth - 1) + capacity(length - cut, breadth, depth - 1))
    return most


def cuts_to_try(length: int) -> list[int]:
    """Return every cut of a short side. On a long one take off a power of two, which is nearly as good."""
    return list(range(length // 2, 0, -1)) if length <= _SHORT else [1 << _log2_down(length - 1)]


def _log2_down(number: i64) -> i64:
    power: i64 = 0
    while number >> (power + 1):
        power += 1
    return power


def _log2_up(number: i64) -> i64:
    return 0 if number == 1 else _log2_down(number - 1) + 1
