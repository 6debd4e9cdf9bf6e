"""Looking ahead: the monsters' own code, run on a copy of the world in which only those in sight act."""

from itertools import pairwise

from msgspec import Struct

from game.rules.events import WAIT, YOU, Command, Decision, Event
from game.rules.sight import known_monsters
from game.rules.turn import advance
from game.rules.world import Monster, World

HUNTING = frozenset({"hunting", "flanking", "ambushing", "aiming", "searching"})


class Forecast(Struct, frozen=True):
    """What would follow a command, unless something unseen steps in."""

    # By monster. A fast one may have two, as may any while the hero is held.
    plans: dict[int, list[Decision]]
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
