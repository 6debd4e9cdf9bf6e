"""Pikmin 2's own order of seeds: the one after a seed is its random stream's state after one draw."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from game.mapgen.cave.basics.stream import Leap, Stream, following

PERIOD: Final = 1 << 31  # The top bit of a seed never affects a cave.

_DOUBLINGS: Final = [Leap(1 << bit) for bit in range(31)]


@dataclass(frozen=True)
class After:
    """The `count` seeds that follow `seed`."""

    seed: int
    count: int

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[int]:
        seed = self.seed
        for _ in range(self.count):
            seed = following(seed)
            yield seed

    def without_first(self, count: int) -> "After":
        stream = Stream(self.seed)
        stream.leap(Leap(count))
        return After(stream.state, self.count - count)


def steps_between(first: int, second: int) -> int:
    """A leap of 2**k steps flips bit k and keeps the bits below it, so the bits are matched in turn."""
    stream, steps = Stream(first), 0
    for bit, leap in enumerate(_DOUBLINGS):
        if (stream.state ^ second) >> bit & 1:
            stream.leap(leap)
            steps += 1 << bit
    return steps
