"""Abilities that get at the hero from a distance."""

from game.core.geometry import reach
from game.engine.state.costs import HANDS
from game.engine.state.events import YOU, Plan, Urge
from game.engine.state.mechanic import Ability, Count, Positive, Range
from game.engine.state.vocabulary import Action, EventKind
from game.engine.state.world import Actor, World
from game.engine.turn.harm import wound
from game.engine.turn.items import flight
from game.engine.turn.moving import place
from game.engine.turn.noticing import by_id, hear, sees_hero
from game.engine.turn.placing import cover
from game.mechanics.monsters.hunting import AIMING, HUNTING

SHOOT = Action("shoot", "shoots", shape="line", planted=True, betrays=True)
SHOT = EventKind("shot", shape="line")
PULL = Action("pull", "drags you in", shape="line")
PULLED = EventKind("pulled", "{Who} drags you in!", "bad", shape="line")
SPIT = Action("spit", "spits webs")
SPAT = EventKind("spat", "{Who} spits webs behind you.", "orange", shape="area")
SHRIEK = Action("shriek", "shrieks")
SHRIEKED = EventKind("shrieked", "{Who} shrieks. All in earshot know where you are.", "bad")


def in_range(world: World, actor: Actor, urge: Urge, farthest: int) -> bool:
    """Does it want the hero, see the hero, and stand too far off for a blow but within `farthest`?"""
    wanted = urge.mood is HUNTING or urge.mood is AIMING
    return wanted and 1 < reach(actor.at, world.hero.at) <= farthest and sees_hero(world, actor)


class _Reaching(Ability, frozen=True, kw_only=True):
    range: Range

    def reach(self) -> int:
        return self.range


class Shoot(_Reaching, frozen=True, kw_only=True):
    """Shoots at the hero from up to `range` tiles, and hits whoever is first in line."""

    shoots = True
    cooldown: Count = 2

    def plan(self, world: World, actor: Actor, urge: Urge) -> Plan | None:
        if not in_range(world, actor, urge, self.range):
            return None
        tiles = flight(world, actor.at, world.hero.at)
        return Plan(SHOOT, tiles[-1], tuple(tiles), self.perform)

    def perform(self, world: World, actor: Actor, plan: Plan) -> None:
        self.start_cooldown(actor)
        world.tell(SHOT, plan.to, actor.label, tiles=plan.tiles)
        wound(world, actor, plan.to)


class Pull(_Reaching, frozen=True, kw_only=True):
    """Drags the hero to its side from up to `range` tiles."""

    cooldown: Count = 6

    def plan(self, world: World, actor: Actor, urge: Urge) -> Plan | None:
        if not in_range(world, actor, urge, self.range):
            return None
        tiles = flight(world, actor.at, world.hero.at)
        grounds = [world.floor.land.kind(at) for at in tiles]
        clear = tiles[-1] == world.hero.at and not any(ground.solid or not ground.cost for ground in grounds)
        return Plan(PULL, tiles[0], tuple(tiles), self.perform) if clear else None

    def perform(self, world: World, actor: Actor, plan: Plan) -> None:
        self.start_cooldown(actor)
        world.tell(PULLED, plan.to, actor.label, YOU, tiles=plan.tiles)
        place(world, world.hero, plan.to)


class Spit(Ability, frozen=True, kw_only=True):
    """Lays webs on the hero's ways of retreat, from up to `range` tiles."""

    range: Range
    cooldown: Count = 6

    def plan(self, world: World, actor: Actor, urge: Urge) -> Plan | None:
        if not in_range(world, actor, urge, self.range):
            return None
        here = world.hero.at
        ways = world.floor.land.ground(HANDS).neighbours(here)
        tiles = tuple(at for at in ways if reach(at, actor.at) > reach(here, actor.at) and at not in world)
        return Plan(SPIT, here, tiles, self.perform) if tiles else None

    def perform(self, world: World, actor: Actor, plan: Plan) -> None:
        self.start_cooldown(actor)
        world.tell(SPAT, plan.to, actor.label, tiles=plan.tiles)
        cover(world.floor, list(plan.tiles), "web")


class Shriek(Ability, frozen=True, kw_only=True):
    """On seeing the hero, tells all within `loudness` steps where the hero is."""

    loudness: Positive
    cooldown: Count = 6

    def plan(self, world: World, actor: Actor, urge: Urge) -> Plan | None:
        return Plan(SHRIEK, world.hero.at, deed=self.perform) if sees_hero(world, actor) else None

    def perform(self, world: World, actor: Actor, plan: Plan) -> None:
        self.start_cooldown(actor)
        world.tell(SHRIEKED, actor.at, actor.label, YOU)
        # Heard at once, although the turn's other noises have been dealt with.
        hear(world, by_id(world), plan.to, self.loudness)
