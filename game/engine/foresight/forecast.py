"""Looking one turn ahead: the real rules, run on a copy of the world in which only the known monsters act."""

from typing import final

from game.engine.state.commands import WAIT, Command
from game.engine.state.events import YOU, Decision, Event
from game.engine.state.vocabulary import HURT
from game.engine.state.world import Actor, World
from game.engine.turn.advance import advance
from game.engine.turn.knowledge import known_monsters


def rehearsal(world: World, known: list[Actor] | None = None) -> World:
    """Return a fork in which the monsters that the hero does not know of take no part."""
    twin = world.fork()
    cast = {monster.id for monster in (known_monsters(world) if known is None else known)}
    twin.offstage = frozenset([m.id for m in world.floor.monsters.values() if m.id not in cast])
    return twin


@final
class Forecast:
    """What one command does to a rehearsal. It is true unless something unseen steps in."""

    def __init__(self, after: World, command: Command) -> None:
        self.after = after
        # By monster. A fast one may have two, as may any while the hero is held.
        self.plans: dict[int, list[Decision]] = {}
        self.blows: dict[int, list[Event]] = {}  # The wounds that each monster would deal.
        self._began: list[tuple[int, Decision]] = []
        self.events = advance(after, command, self._note)
        for index, (first, decision) in enumerate(self._began):
            end = self._began[index + 1][0] if index + 1 < len(self._began) else len(self.events)
            for event in self.events[first:end]:
                if event.kind is HURT and event.who == decision.kind:
                    self.blows.setdefault(decision.monster, []).append(event)
        self.damage = damage_taken(self.events)
        self.fatal = after.outcome == "died"

    def _note(self, decision: Decision) -> None:
        self.plans.setdefault(decision.monster, []).append(decision)
        self._began.append((len(self.after.events), decision))


def damage_taken(events: list[Event]) -> int:
    damage = 0
    for event in events:
        if event.kind is HURT and event.whom == YOU:
            damage += event.amount
    return damage


def forecast(world: World, command: Command = WAIT, known: list[Actor] | None = None) -> Forecast:
    """Return how the monsters that the hero knows of would answer `command`. It may raise `Refused`."""
    return Forecast(rehearsal(world, known), command)
