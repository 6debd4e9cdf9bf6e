"""After a death: the latest moment from which the hero could have lived."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from game.bots.goals import Goal
from game.bots.solver import Search
from game.engine.state.commands import Command
from game.engine.state.world import World

LONGER: Final = 20  # To have lived is to be alive this many turns after the death, or to have left the floor.
MOST_POSITIONS: Final = 4000  # For each moment.


@dataclass(frozen=True)
class Chance:
    world: World
    goal: Goal
    line: tuple[Command, ...]


def safety(world: World) -> float:
    """Rank a position for staying alive: later, healthier and with weaker foes is lower."""
    side = world.hero.breed.side
    foes = sum([monster.hp for monster in world.floor.monsters.values() if monster.breed.side != side])
    return 0.1 * foes - 0.5 * world.hero.hp - world.turn


class Hindsight:
    """It goes back a command at a time, and a little at each call, until a search finds a way to live."""

    def __init__(self, moments: Sequence[World], died_on: int) -> None:
        self._moments, self._died_on = [world for world in moments if not world.offer], died_on
        self._search: Search | None = None
        self.chance: Chance | None = None
        self.turns_back = 0  # How far it has got.
        self.proved = True  # Every later moment was searched to the end, and is certainly lost.

    @property
    def done(self) -> bool:
        return self.chance is not None or not self._moments

    def work(self, seconds: float) -> None:
        if self.done:
            return
        world = self._moments[-1]
        if self._search is None:
            goal = Goal("survive", self._died_on + LONGER, depth=world.floor.depth)
            self._search = Search(world, goal, most=MOST_POSITIONS, rank=safety)
            self.turns_back = self._died_on - world.turn
        if (answer := self._search.work(seconds)) is None:
            return
        if answer.line:
            self.chance = Chance(world, self._search.goal, answer.line)
        else:
            self.proved &= answer.result == "none"
            self._moments.pop()
        self._search = None
