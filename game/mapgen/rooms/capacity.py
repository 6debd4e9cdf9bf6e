"""How many blocks an area can be divided into, which is what lets the generator keep its promises."""

from functools import lru_cache

from mypy_extensions import i64


def capacity(columns: i64, rows: i64, depth: i64) -> i64:
    """Return the most blocks that `depth` levels of cuts make of an area, measured in smallest blocks."""
    if depth >= _log2_up(columns) + _log2_up(rows):
        return columns * rows
    if depth <= _log2_down(columns) + _log2_down(rows):
        return 1 << depth
    return _tight_capacity(columns, rows, depth)


@lru_cache(maxsize=4096)
def _tight_capacity(columns: int, rows: int, depth: int) -> int:
    """Neither side is a power of two. The best cut takes one off, and that part divides in full."""
    rest_by_columns = capacity(columns - power_below(columns), rows, depth - 1)
    rest_by_rows = capacity(columns, rows - power_below(rows), depth - 1)
    return (1 << (depth - 1)) + max(rest_by_columns, rest_by_rows)


def power_below(number: i64) -> i64:
    """Return the largest power of two under `number`."""
    return 1 << _log2_down(number - 1)


def _log2_down(number: i64) -> i64:
    power: i64 = 0
    while number >> (power + 1):
        power += 1
    return power


def _log2_up(number: i64) -> i64:
    return 0 if number == 1 else _log2_down(number - 1) + 1
