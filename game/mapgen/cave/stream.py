"""The caves' random stream. Every draw counts, even one whose result is thrown away."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from game.mapgen.cave.arithmetic import f32

NONE: Final = -1

_TIMES: Final = 0x41C64E6D
_PLUS: Final = 0x3039
_MASK: Final = 0xFFFFFFFF


@final
@mypyc_attr(acyclic=True)
class Leap:
    """Several draws at once: a line applied again and again is still a line."""

    def __init__(self, draws: int) -> None:
        times, plus = 1, 0
        for _draw in range(draws):
            times, plus = times * _TIMES & _MASK, (plus * _TIMES + _PLUS) & _MASK
        # The same modulo 2**32, and small enough that a product with the state fits 63 bits.
        self.times: Final[i64] = times - (times >> 31 << 32)
        self.plus: Final[i64] = plus


@final
@mypyc_attr(acyclic=True)
class Stream:
    def __init__(self, seed: i64) -> None:
        self.state = seed

    def draw(self) -> i64:
        """Return 15 random bits."""
        state = (self.state * _TIMES + _PLUS) & _MASK
        self.state = state
        return (state >> 16) & 0x7FFF

    def skip(self, leap: Leap) -> None:
        self.state = (self.state * leap.times + leap.plus) & _MASK

    def below(self, limit: i64) -> i64:
        product = self.draw() * limit
        if product > 0xFFFFFF:  # Until then, single precision holds it exactly.
            product = _rounded(product)
        return product >> 15

    def unit(self) -> float:
        return float(self.draw()) / 32768.0

    def weighted(self, weights: vec[i64], total: i64) -> i64:
        """Return an index, each as likely as its weight, or NONE if their `total` is 0. It always draws."""
        left = self.below(total)
        if total > 0:
            for index in range(len(weights)):
                left -= weights[index]
                if left < 0:
                    return index
        return NONE

    def weighted_if_any(self, weights: vec[i64], total: i64) -> i64:
        """The same, but with no draw if there is nothing to choose from."""
        if total == 0:
            return NONE
        return self.weighted(weights, total)

    def churn(self, items: vec[i64], first: i64, times: i64) -> None:
        """Move a random one of `items[first:]` to the end, so many times."""
        for _move in range(times):
            index = first + self.below(len(items) - first)
            carried = items[index]
            place = len(items) - 1
            while place >= index:
                items[place], carried = carried, items[place]
                place -= 1

    def swap(self, items: vec[i64]) -> None:
        """Exchange each item in turn with a random one."""
        for index in range(len(items)):
            other = self.below(len(items))
            items[index], items[other] = items[other], items[index]


def _rounded(product: i64) -> i64:
    return int(f32(float(product)))


def counting(count: i64) -> vec[i64]:
    """Return 0, 1, ... `count` - 1."""
    return vec[i64]([number for number in range(count)])  # noqa: C416  (mypyc fills this in place)
