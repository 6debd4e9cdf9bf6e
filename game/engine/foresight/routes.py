"""Routes: where each known monster will walk, and what will become of it, if the hero waits.

No monster holds one. They come from playing the real rules ahead on a copy of the world.
"""

from typing import Final, final

from mypy_extensions import mypyc_attr

from game.core.geometry import Pos, reach
from game.engine.foresight.forecast import Forecast, damage_taken, rehearsal
from game.engine.state.commands import WAIT, Command
from game.engine.state.events import YOU, Decision, Event
from game.engine.state.route import Route
from game.engine.state.vocabulary import DEPART, FLIT, HURT, REST, SLEEP, STEP, WAIT_TURN, Mood
from game.engine.state.world import Actor, World
from game.engine.turn.harm import limps
from game.engine.turn.knowledge import known_monsters

HORIZON: Final = 30  # Turns.
_UNHARMED: Final = 1_000_000  # The hero's health after the first turn, so that the routes run on.


@final
@mypyc_attr(acyclic=True)
class Outlook:
    """A command, and then waiting. It knows nothing of what comes after its `turns`.

    A lull proves nothing, since a sleeper wakes and a stalker only pauses. So it stops short of the
    horizon only once the hero is under attack, when waiting on is no longer a plan.
    """

    def __init__(
        self, world: World, command: Command = WAIT, known: list[Actor] | None = None, horizon: int = 0
    ) -> None:
        horizon = horizon or world.catalog.tuning.horizon
        cast = known_monsters(world) if known is None else known
        twin = rehearsal(world, cast)
        self.routes = {monster.id: Route(twin.floor.monsters[monster.at]) for monster in cast}
        self._all = self.routes.copy()
        self._unaware = {m.id for m in cast if world.floor.packs[m.pack].target is None}
        self._next_id = world.floor.next_id
        self.first = Forecast(twin, command)
        self.damage = [self.first.damage]  # To the hero, on each turn.
        self.events = list(self.first.events)
        self.turns = 1
        self.sure = True  # No route has a random step in it.
        self.by_ground = 0  # What hazards do to the hero before any monster strikes.
        self._attacked = False
        self._arrived: list[Pos] = []
        self._arrived_moods: list[Mood] = []  # A pack that is after a follower queues too.
        self._follow(self.first)
        twin = twin.fork()  # `first.after` stays as the one turn left it.
        for route in self._all.values():
            if route.actor.hp > 0 and route.actor.at in twin.floor.monsters:
                route.actor = twin.floor.monsters[route.actor.at]
        if twin.hero.hp <= 0 or twin.offer or twin.outcome or twin.floor.depth != world.floor.depth:
            return
        twin.hero.hp = twin.hero.max_hp = _UNHARMED
        calm = 0
        while self.turns < horizon and calm < 2 and not twin.outcome:
            turn = Forecast(twin, WAIT)
            self.turns += 1
            self.damage.append(turn.damage)
            self.events += turn.events
            calm = 0 if self._follow(turn) or not self._attacked else calm + 1

    def everyone(self) -> list[Route]:
        """Return `routes`, and those of whoever rises, splits off, is born or is called on the way."""
        return list(self._all.values())

    def _follow(self, turn: Forecast) -> bool:
        """Add a turn to every open route. Return whether any busy monster is still under way."""
        moving = False
        if not self._arrived:
            self.by_ground += damage_taken([event for event in turn.events if not event.who])
        movers = list(turn.plans)
        movers += [number for number, each in self._all.items() if not each.fate and number not in turn.plans]
        for number in movers:
            route = self._all.get(number)
            if route is None or route.fate:
                continue
            decisions: list[Decision] = turn.plans.get(number, [])
            if self._queues(route, turn, number):
                route.fate, route.turn = "queues", self.turns
                self._arrived.append(route.end())
                continue
            for decision in decisions:
                action, route.board = decision.action, decision.board
                route.alarms = route.alarms or decision.mood.alarms
                if action is STEP:
                    route.extend(decision.to, self.turns)
                if action is FLIT:  # It may block others, or spring a trap on them.
                    self.sure = False
                if action is not SLEEP and not decision.mood.roams:
                    route.busy = route.busy or action is not REST
                    # One that staggers is under way still, since it will come to its senses.
                    moving = moving or not (action is WAIT_TURN or action is REST)
            actor = route.actor
            if number in self._unaware and turn.after.floor.packs[actor.pack].sense in ("seen", "felt"):
                route.notices = route.notices or self.turns
            route.extend(actor.at, self.turns)  # It may have slid, charged or been pushed.
            if actor.last is DEPART:  # It is off the floor with the health that it had.
                route.fate, route.turn = "leaves", self.turns
                continue
            if actor.hp < route.hp:
                route.hurts[actor.at] = route.hurts.get(actor.at, 0) + route.hp - actor.hp
                route.cause = _cause(turn.events, actor) or route.cause
            route.hp = actor.hp
            for blow in turn.blows.get(number, []):
                victim = turn.after.catalog.breeds.get(blow.whom)
                # A follower that fights back is played out, since who is left afterward is the question.
                ward = victim is not None and victim.side == turn.after.hero.sheet.side and not victim.damage
                if blow.whom == YOU or ward:
                    route.victim, self._attacked = blow.whom, self._attacked or blow.whom == YOU
                    route.fate, route.damage = "attacks", route.damage + blow.amount
            if actor.hp <= 0 and not route.fate:
                route.fate = "dies"
            if route.fate:
                route.turn = self.turns
            if route.fate == "attacks":
                route.limps = self.turns > 1 and limps(turn.after, actor) and actor.hp > 0
                self._arrived.append(route.end())
                self._arrived_moods += [decision.mood for decision in decisions]
        return self._adopt(turn.after) or moving

    def _adopt(self, world: World) -> bool:
        """Begin a route for each monster that has come since the last turn. Return whether there is any."""
        if world.floor.next_id == self._next_id:
            return False
        born = [m for m in world.floor.monsters.values() if m.id >= self._next_id]
        self._next_id = world.floor.next_id
        for monster in born:
            self._all[monster.id] = Route(monster)
        return bool(born)

    def _queues(self, route: Route, turn: Forecast, number: int) -> bool:
        """Is it stuck behind one who has arrived? Where it goes next depends on the hero's blows."""
        here, world = route.end(), turn.after
        if not any(reach(here, at) == 1 for at in self._arrived) or number in turn.blows:
            return False
        steps = world.floor.land.steps_from(world.hero.at)
        return (
            route.actor.hp == route.hp
            and (route.actor.mood.hunts or route.actor.mood in self._arrived_moods)
            and steps.at(route.actor.at) >= steps.at(here)
        )


def _cause(events: list[Event], actor: Actor) -> str:
    for event in reversed(events):
        if event.kind is HURT and event.at == actor.at and event.whom == actor.label:
            return event.what
    return ""
