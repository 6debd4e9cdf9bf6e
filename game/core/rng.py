"""The project's own random stream, so that a seed means the same on every machine and version."""

from typing import Final, TypeVar, final

from mypy_extensions import i64

T = TypeVar("T")

_MASK: Final = 0xFFFFFFFF


def _scramble(word: i64) -> i64:
    """Mix a 32-bit word, one to one. The multiplier is small enough that nothing overflows 63 bits."""
    word = ((word >> 16) ^ word) * 0x45D9F3B & _MASK
    word = ((word >> 16) ^ word) * 0x45D9F3B & _MASK
    return (word >> 16) ^ word


@final
class Rng:
    """Chris Doty-Humphrey's sfc32: four 32-bit words, and only adds, shifts and a rotation."""

    def __init__(self, a: i64, b: i64, c: i64, count: i64) -> None:
        self._a = a
        self._b = b
        self._c = c
        self._count = count

    def state(self) -> tuple[int, int, int, int]:
        """Return the arguments that make a stream which goes on exactly as this one will."""
        return self._a, self._b, self._c, self._count

    def copy(self) -> "Rng":
        return Rng(self._a, self._b, self._c, self._count)

    def word(self) -> i64:
        b, c = self._b, self._c
        result = (self._a + b + self._count) & _MASK
        self._count = (self._count + 1) & _MASK
        self._a = b ^ (b >> 9)
        self._b = (c + (c << 3)) & _MASK
        self._c = (((c << 21) | (c >> 11)) + result) & _MASK
        return result

    def below(self, limit: i64) -> i64:
        """Return 0 to `limit` - 1, for a limit under 2**31."""
        return (self.word() * limit) >> 32

    def between(self, low: i64, high: i64) -> i64:
        """Return `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def chance(self, probability: float) -> bool:
        return float(self.word()) < probability * 4294967296.0

    def pick(self, choices: list[T]) -> T:
        return choices[self.below(len(choices))]

    def weighted(self, weights: list[int]) -> int:
        """Return an index, each as likely as its weight."""
        left: int = self.below(sum(weights))
        for index, weight in enumerate(weights):
            left -= weight
            if left < 0:
                return index
        raise ValueError("no weight is above zero")

    def shuffle(self, items: list[T]) -> None:
        """Fisher-Yates, in place."""
        for last in range(len(items) - 1, 0, -1):
            other: int = self.below(last + 1)
            items[last], items[other] = items[other], items[last]


def stream(seed: int, purpose: str, depth: int = 0) -> Rng:
    """Return the stream for one purpose, so that draws made for one never shift another's."""
    label: i64 = 0
    for letter in purpose.encode():
        label = _scramble(label + letter)
    rng = Rng(_scramble(seed), label, _scramble(depth), 1)
    for _ in range(12):  # Neighbouring seeds have parted ways by then.
        rng.word()
    return rng
