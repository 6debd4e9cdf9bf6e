"""The caves' random stream. Every draw counts, even one whose result is thrown away."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from game.mapgen.cave.basics.arithmetic import f32

NONE: Final = -1

_TIMES: Final = 0x41C64E6D
_PLUS: Final = 0x3039
_MASK: Final = 0xFFFFFFFF


@final
class _Lanes:
    """Small numbers side by side in the low 60 bits of one. The top bit of each lane is kept free."""

    def __init__(self, bits: int) -> None:
        lanes = range(60 // bits)
        self.top: Final[i64] = bits - 1
        self.count: Final[i64] = len(lanes)
        self.ones: Final[i64] = sum([1 << bits * lane for lane in lanes])
        self.rising: Final[i64] = sum([lane << bits * lane for lane in lanes])


_NARROW: Final = _Lanes(6)
_WIDE: Final = _Lanes(12)  # Eleven bits hold a place in a queue of four turns of MAX_PIECES.


@final
@mypyc_attr(acyclic=True)
class Leap:
    """Several draws at once: a line applied again and again is still a line."""

    def __init__(self, draws: int) -> None:
        times, plus = 1, 0
        for digit in bin(draws)[2:]:  # Twice the draws so far, and one more for a 1.
            times, plus = times * times & _MASK, (plus * times + plus) & _MASK
            if digit == "1":
                times, plus = times * _TIMES & _MASK, (plus * _TIMES + _PLUS) & _MASK
        # The same modulo 2**32, and small enough that a product with the state fits 63 bits.
        self.times: Final[i64] = times - (times >> 31 << 32)
        self.plus: Final[i64] = plus


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Stream:
    def __init__(self, seed: i64) -> None:
        self.state = seed

    def draw(self) -> i64:
        """Return 15 random bits."""
        self.state = following(self.state)
        return _bits(self.state)

    def leap(self, leap: Leap) -> i64:
        """Pass over some draws, and return the state from which they can still be made."""
        state = self.state
        self.state = (state * leap.times + leap.plus) & _MASK
        return state

    def below(self, limit: i64) -> i64:
        self.state = following(self.state)
        return _below(self.state, limit)

    def unit(self) -> float:
        return float(self.draw()) / 32768.0

    def weighted(self, weights: vec[i64], total: i64) -> i64:
        """Return an index, each as likely as its weight, or NONE if their `total` is 0. It always draws."""
        left = self.below(total)
        index: i64 = 0
        for weight in weights:  # To the end, since the processor cannot guess where it could stop.
            left -= weight
            index += i64(left >= 0)
        return index if index < len(weights) else i64(NONE)  # mypyc would box a mix of i64 and int.

    def weighted_if_any(self, weights: vec[i64], total: i64) -> i64:
        """The same, but with no draw if there is nothing to choose from."""
        if total == 0:
            return NONE
        return self.weighted(weights, total)

    def swap(self, items: vec[i64], count: i64) -> None:
        """Exchange each of the first `count` items in turn with a random one of them."""
        for index in range(count):
            other = self.below(count)
            items[index], items[other] = items[other], items[index]


def following(state: i64) -> i64:
    """Return the state after one draw."""
    return (state * _TIMES + _PLUS) & _MASK


def churn(state: i64, items: vec[i64], first: i64, times: i64) -> i64:
    """Move a random one of `items[first:]` to the end, so many times. Return the state after that."""
    count = len(items) - first
    if count > _WIDE.count:
        return churn_each(vec[i64]([state]), items, first, times)
    # So few items fit side by side in one number, at 12 bits each, and there one shift closes a gap.
    row: i64 = 0
    for index in range(count):
        row |= items[first + index] << 12 * index
    for _move in range(times):
        state = following(state)
        gap = 12 * _below(state, count)
        before, item, after = row & ((1 << gap) - 1), row >> gap & 0xFFF, row >> (gap + 12)
        row = before | after << gap | item << 12 * (count - 1)
    for index in range(count):
        items[first + index] = row >> 12 * index & 0xFFF
    return state


def churn_each(states: vec[i64], items: vec[i64], first: i64, times: i64) -> i64:
    """Churn from each of some states in turn.

    Shifting items along would cost a mispredicted branch for each move. So the items lie still, and
    their places are followed through all the moves, many at a time in the lanes of two numbers.
    """
    moving = items[first:]
    count, state = len(moving), states[-1]
    lanes = _NARROW if count <= 32 else _WIDE
    top, ones, each = lanes.top, lanes.ones, lanes.count
    begin: i64 = 0
    while begin < count:
        places = begin * ones + lanes.rising
        later = places + each * ones
        for state in states:
            for _move in range(times):
                state = following(state)
                chosen = _below(state, count)
                places = _moved(places, chosen, count, top, ones)
                later = _moved(later, chosen, count, top, ones)
        for index in range(begin, min(begin + 2 * each, count)):
            if index == begin + each:
                places = later
            items[first + (places & ((1 << top) - 1))] = moving[index]
            places >>= top + 1
        begin += 2 * each
    return state


def _moved(places: i64, chosen: i64, count: i64, top: i64, ones: i64) -> i64:
    """Send the place `chosen` to the end, and bring those above it down by one."""
    # A lane's top bit is set by the sum if its place is at least that high.
    ahead = places + ((1 << top) - chosen) * ones
    at_least, above = ahead >> top & ones, (ahead - ones) >> top & ones
    return places + at_least * (count - 1 - chosen) - above * (count - chosen)


def _bits(state: i64) -> i64:
    return (state >> 16) & 0x7FFF


def _below(state: i64, limit: i64) -> i64:
    product = _bits(state) * limit
    if product > 0xFFFFFF:  # Until then, single precision holds it exactly.
        product = _rounded(product)
    return product >> 15


def _rounded(product: i64) -> i64:
    return int(f32(float(product)))


def counting(count: i64) -> vec[i64]:
    """Return 0, 1, ... `count` - 1."""
    return vec[i64]([number for number in range(count)])  # noqa: C416  (mypyc fills this in place)
