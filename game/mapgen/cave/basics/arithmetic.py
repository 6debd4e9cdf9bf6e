"""Single-precision numbers and the table-driven square root, to the last bit."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

# The reciprocal root is a straight line on each sixteenth of 1 to 2, and of 2 to 4.
_BASES: Final = vec[i64]([
    0x3FFA000, 0x3C29000, 0x38AA000, 0x3572000, 0x3279000, 0x2FB7000, 0x2D26000, 0x2AC0000,
    0x2881000, 0x2665000, 0x2468000, 0x2287000, 0x20C1000, 0x1F12000, 0x1D79000, 0x1BF4000,
    0x1A7E800, 0x17CB800, 0x1552800, 0x130C000, 0x10F2000, 0x0EFF000, 0x0D2E000, 0x0B7C000,
    0x09E5000, 0x0867000, 0x06FF000, 0x05AB800, 0x046A000, 0x0339800, 0x0218800, 0x0105800,
])  # fmt: skip
_SLOPES: Final = vec[i64]([
    0x7A4, 0x700, 0x670, 0x5F2, 0x584, 0x524, 0x4CC, 0x47E,
    0x43A, 0x3FA, 0x3C2, 0x38E, 0x35E, 0x332, 0x30A, 0x2E6,
    0x568, 0x4F3, 0x48D, 0x435, 0x3E7, 0x3A2, 0x365, 0x32E,
    0x2FC, 0x2D0, 0x2A8, 0x283, 0x261, 0x243, 0x226, 0x20B,
])  # fmt: skip
_HALVINGS: Final = vec[float]([0.5**times for times in range(31)])

ROOT_ERROR: Final = 0.001  # `root` is never further than this, relatively, from the true root.


def f32(value: float) -> float:
    """Round to single precision.

    Veltkamp's split: adding 2**29 times the value pushes its last 29 bits off the end of a double,
    where the processor rounds them, ties to even. That product is exact, so a compiler that fuses
    it with the sum changes nothing.
    """
    shifted = value * 536870912.0 + value
    return shifted - (shifted - value)


def root(square: float) -> float:
    """Return the square root as the PowerPC's reciprocal estimate gives it: root(1) is just under 1."""
    if square <= 0.0:
        return 0.0
    # Comparisons that are added up, not branched on, bring most squares between 1 and 4.
    fours = 4 * (i64(square >= 256.0) + i64(square >= 65536.0) + i64(square >= 16777216.0))
    rest = square * _HALVINGS[2 * fours]
    fours += i64(rest >= 4.0) + i64(rest >= 16.0) + i64(rest >= 64.0)
    mantissa, scale = square * _HALVINGS[2 * fours], _HALVINGS[fours + 1]
    while mantissa >= 4.0:
        mantissa *= 0.25
        scale *= 0.5
    while mantissa < 1.0:
        mantissa *= 4.0
        scale *= 2.0
    # 2,048 steps to a line; those from 2 to 4 are twice as long.
    step: i64 = int(mantissa * 32768.0) - 32768 if mantissa < 2.0 else int(mantissa * 16384.0)
    line = step >> 11
    estimate = 1.0 + float(_BASES[line] - _SLOPES[line] * (step & 2047)) / 67108864.0
    return f32(square * estimate * scale)


def length(dx: float, dy: float, dz: float) -> float:
    dx, dy, dz = f32(dx), f32(dy), f32(dz)
    return root(f32(f32(f32(dx * dx) + f32(dy * dy)) + f32(dz * dz)))


def within(dx: float, dy: float, dz: float, limit: float) -> bool:
    """Is `length(dx, dy, dz)` under `limit`? Only a close call needs the root."""
    square = dx * dx + dy * dy + dz * dz
    if abs(square - limit * limit) > 3.0 * ROOT_ERROR * limit * limit:
        return square < limit * limit
    return length(dx, dy, dz) < limit
