"""Heavy blows. Most mark their tiles on one turn and land on the next."""

from typing import ClassVar

from game.core.geometry import DIRECTIONS, Pos, heading, moved, reach
from game.engine.state.events import Plan, Urge
from game.engine.state.mechanic import Ability, Count, Range
from game.engine.state.vocabulary import Action, EventKind
from game.engine.state.world import Actor, World
from game.engine.turn.decide import MARKED_BY
from game.engine.turn.harm import strike
from game.engine.turn.moving import can_slide, place
from game.mechanics.monsters.ranged import in_range

STUN_TURNS = 3

WINDUP = Action("windup", "will wind up", planted=True, warns=True)
WOUND_UP = EventKind("windup", "{Who} winds up. Get off the marked tiles!", "bad")
SMASH = Action("smash", "strikes", shape="area", planted=True)
SMASHED = EventKind("smash", color="good", shape="area", for_nothing="{Who} strikes empty ground.")
SWEEP = Action("sweep", "strikes", shape="blow", planted=True)
CHARGE = Action("charge", "charges", shape="area")
CHARGED = EventKind("charge")
STUNNED = EventKind("stunned", "{Who} runs headlong into something, and reels.", "good")


class _Heavy(Ability, frozen=True, kw_only=True):
    marks: ClassVar[bool] = True

    def wind_up(self, world: World, actor: Actor, plan: Plan) -> None:
        actor.threat = plan.tiles
        actor.counters.pop(MARKED_BY, None)
        if place := [ability for ability in actor.breed.abilities if ability.marks].index(self):
            actor.counters[MARKED_BY] = place
        world.tell(WOUND_UP, actor.at, actor.label, what="charge" if isinstance(self, Charge) else "")


class Smash(_Heavy, frozen=True, kw_only=True):
    """Marks its victim's tile, and strikes it next turn. If it `sweeps` an arc, it then rests a turn."""

    sweeps: bool = False

    def blow(self, world: World, actor: Actor, at: Pos) -> Plan | None:
        return Plan(WINDUP, at, _arc(world, actor, at) if self.sweeps else (at,), self.wind_up)

    def release(self, actor: Actor) -> Plan:
        return Plan(SMASH, actor.threat[0], actor.threat, self.perform)

    def perform(self, world: World, actor: Actor, plan: Plan) -> None:
        actor.threat = ()
        self.start_cooldown(actor)
        struck = [at for at in plan.tiles if at in world]
        world.tell(SMASHED, actor.at, actor.label, amount=len(struck), tiles=plan.tiles)
        if self.sweeps:
            actor.delay = 1
        strike(world, actor, struck)


class Sweep(Ability, frozen=True, kw_only=True):
    """Its blow lands at once on an arc of three tiles, on friend and foe alike."""

    def blow(self, world: World, actor: Actor, at: Pos) -> Plan | None:
        return Plan(SWEEP, at, _arc(world, actor, at), self.perform)

    def perform(self, world: World, actor: Actor, plan: Plan) -> None:
        self.start_cooldown(actor)
        strike(world, actor, list(plan.tiles))


def _arc(world: World, actor: Actor, at: Pos) -> tuple[Pos, ...]:
    beside = (moved(at, direction) for direction in DIRECTIONS[:4])
    return at, *(n for n in beside if reach(n, actor.at) == 1 and not world.floor.land.kind(n).solid)


class Charge(_Heavy, frozen=True, kw_only=True):
    """Marks a line to a hero within `range`, and runs down it for double damage. A wall stuns it."""

    range: Range
    cooldown: Count = 3

    def plan(self, world: World, actor: Actor, urge: Urge) -> Plan | None:
        if not in_range(world, actor, urge, self.range):
            return None
        hero, at = world.hero.at, actor.at
        direction, tiles = heading(at, hero), []
        for _ in range(self.range + 2):
            ahead = moved(at, direction)
            tiles.append(ahead)
            if ahead != hero and not can_slide(world, actor, at, ahead):
                break
            at = ahead
        return Plan(WINDUP, hero, tuple(tiles), self.wind_up) if hero in tiles else None

    def release(self, actor: Actor) -> Plan:
        return Plan(CHARGE, actor.threat[0], actor.threat, self.perform)

    def perform(self, world: World, actor: Actor, plan: Plan) -> None:
        actor.threat = ()
        self.start_cooldown(actor)
        world.tell(CHARGED, actor.at, actor.label, tiles=plan.tiles)
        for at in plan.tiles:
            if actor.hp <= 0 or actor.delay:
                return
            if at in world and at != actor.at:
                strike(world, actor, [at], 2)
                return
            if not can_slide(world, actor, actor.at, at):
                actor.delay = STUN_TURNS
                world.tell(STUNNED, actor.at, actor.label)
                return
            place(world, actor, at)
