"""The functions of things that a query can use."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final

from game.boards.flood import UNREACHED, flood
from game.lab.measures import census
from game.lab.measures.metrics import CHEAP, POPULATION, SLOW, Value
from game.lab.measures.sample import Found, Sample


@dataclass(frozen=True)
class Function:
    use: str
    meaning: str
    apply: Callable[..., Value]  # Given a sample, and the things found for each argument.
    cost: int = CHEAP  # Besides that of finding them.
    counts: bool = False  # It counts some of the things. Otherwise it has no value without them.
    adds: bool = False  # It adds something up over the things, which is 0 without them.


def _walks(sample: Sample, these: list[Found], those: list[Found]) -> list[int]:
    """Return the steps to each of `those` from the nearest of `these` that is not itself."""

    def steps(sources: list[Found], targets: list[Found]) -> list[int]:
        if not sources or not targets:
            return []
        board = flood(sample.ground, {sample.tile(source): 0 for source in sources})
        return [board.at(sample.tile(target)) for target in targets]

    ours = set(map(id, these))
    walks = steps(these, [thing for thing in those if id(thing) not in ours])
    for thing in those:
        if id(thing) in ours:
            walks += steps([other for other in these if other is not thing], [thing])
    return [walk for walk in walks if walk != UNREACHED]


def _carry(sample: Any, things: list[Found]) -> Value:
    return census.carry_distance(sample.network, things, False) if things else None


def _carry_farthest(sample: Any, things: list[Found]) -> Value:
    return census.carry_distance(sample.network, things, True) if things else None


def _carry_total(sample: Any, things: list[Found]) -> Value:
    lengths = [_carry(sample, [thing]) for thing in things]
    return None if None in lengths else sum(filter(None, lengths))


def _carry_gated(sample: Any, things: list[Found]) -> int:
    cave = sample.begun
    gated = things and census.count_group(cave, "gate")
    return census.count_carry_gated(cave, sample.network, things) if gated else 0


FUNCTIONS: Final = {
    "distance": Function(
        "distance(A, B)",
        "tiles in a straight line between the nearest A and B",
        lambda sample, these, those: sample.distance(these, those),
    ),
    "walk": Function(
        "walk(A, B)",
        "four-way steps between the nearest A and B",
        lambda *given: min(_walks(*given), default=None),
        SLOW,
    ),
    "farthest": Function(
        "farthest(A, B)",
        "four-way steps to the B that is farthest from any A",
        lambda *given: max(_walks(*given), default=None),
        SLOW,
    ),
    "gated": Function(
        "gated(A)",
        "how many A cannot be reached from the start without passing a gate",
        lambda sample, things: sample.count_gated(things),
        POPULATION,
        counts=True,
    ),
    "carry": Function(
        "carry(A)",
        "units along the carry path of the nearest A",
        _carry,
        POPULATION,
    ),
    "carry_farthest": Function(
        "carry_farthest(A)",
        "the same, of the farthest A",
        _carry_farthest,
        POPULATION,
    ),
    "carry_total": Function(
        "carry_total(A)", "the same, added up over every A", _carry_total, 2 * POPULATION, adds=True
    ),
    "carry_gated": Function(
        "carry_gated(A)",
        "how many A have a gate on their carry path",
        _carry_gated,
        2 * POPULATION,
        counts=True,
    ),
    # The compiler asks this of each floor in turn.
    "first": Function("first(A)", "the first depth that has A", lambda _, things: len(things), SLOW),
}
