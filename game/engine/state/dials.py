"""The numbers of boards that a viewer can turn on a running floor. Each is kept as one of its counters."""

from fractions import Fraction
from typing import Final

from game.boards.flee import FLEE_FACTOR
from game.engine.state.world import World

FLEE_TENTHS: Final = "flee tenths"
MOST_WEIGHT: Final = 99
FLEE: Final = "flee_"  # Before the name of a sum's term, it makes the term the flee board from that thing.


def flee_factor(world: World) -> Fraction:
    tenths = world.floor.counters.get(FLEE_TENTHS)
    return FLEE_FACTOR if tenths is None else Fraction(tenths, 10)


def weight_counter(breed: str, term: str) -> str:
    """Return the name of the floor's counter that overrides a weight."""
    return f"weight {breed} {term}"


def is_dial(counter: str) -> bool:
    return counter == FLEE_TENTHS or counter.startswith("weight ")
