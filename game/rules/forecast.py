"""Looking ahead: the monsters' own code, run on a copy of the world in which only those in sight act."""

from itertools import pairwise

import numpy as np
from msgspec import Struct

from game.boards.flood import UNREACHED
from game.core.geometry import Pos
from game.core.terrain import Mask
from game.rules.events import WAIT, YOU, Command, Decision, Event
from game.rules.sight import known_monsters
from game.rules.turn import advance
from game.rules.world import Monster, World

HUNTING = frozenset({"hunting", "flanking", "ambushing", "aiming", "searching"})

_HALF_TURNS_A_STEP = {"fast": 1, "even": 2, "slow": 4}


class Forecast(Struct, frozen=True):
    """What would follow a command, unless something unseen steps in."""

    plans: dict[
        int, list[Decision]
    ]  # By monster. A fast one may have two, as may any while the hero is held.
    blows: dict[int, list[Event]]  # The wounds that each monster would deal.
    after: World
    damage: int

    @property
    def fatal(self) -> bool:
        return self.after.outcome == "died"


def forecast(world: World, command: Command = WAIT, known: list[Monster] | None = None) -> Forecast:
    """Return how the monsters that the hero knows of would answer `command`. It may raise `Refused`."""
    twin = world.fork()
    twin.cast = frozenset(monster.id for monster in (known_monsters(world) if known is None else known))
    plans: dict[int, list[Decision]] = {}
    began: list[tuple[int, Decision]] = []

    def note(decision: Decision) -> None:
        plans.setdefault(decision.monster, []).append(decision)
        began.append((len(twin.events), decision))

    events = advance(twin, command, note)
    blows: dict[int, list[Event]] = {}
    for (first, decision), (end, _) in pairwise([*began, (len(events), None)]):
        if decision:
            dealt = [
                event for event in events[first:end] if event.kind == "hurt" and event.who == decision.kind
            ]
            blows.setdefault(decision.monster, []).extend(dealt)
    damage = sum(event.amount for event in events if event.kind == "hurt" and event.whom == YOU)
    return Forecast(plans, blows, twin, damage)


def race_line(world: World, hunters: list[Monster], start: Pos | None = None) -> Mask:
    """Return the known tiles that the hero reaches before any of `hunters` does."""
    known = world.floor.known
    mine = known.board("hands", ((start or world.hero.at, 0),)).values
    ahead: Mask = mine != UNREACHED
    for gait, pace in {(monster.breed.gait, monster.breed.pace) for monster in hunters}:
        if pace != "still":
            starts = tuple((m.at, 0) for m in hunters if (m.breed.gait, m.breed.pace) == (gait, pace))
            theirs = known.board(gait, starts).values.astype(np.int64)
            ahead &= (theirs == UNREACHED) | (mine.astype(np.int64) * 2 < theirs * _HALF_TURNS_A_STEP[pace])
    return ahead
