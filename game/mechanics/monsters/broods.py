"""Monsters that make more monsters."""

from typing import ClassVar

from game.engine.state.events import Plan, Urge
from game.engine.state.mechanic import Ability, Positive, Trait
from game.engine.state.vocabulary import BECAME, WAKING, WOKEN, Action, EventKind
from game.engine.state.world import PROVOKED, Actor, World
from game.engine.turn.harm import PROVOKED_TURNS
from game.engine.turn.placing import free_beside, spawn

SPAWN = Action("spawn", "calls up another", planted=True)
SPAWNED = EventKind("spawned", "{Who} brings forth {a_whom}.", "orange")
RISE = Action("rise", "rises", transforms=True)
SPLIT = EventKind("split", "{Who} splits in two.", "orange")


class Spawn(Ability, frozen=True, kw_only=True):
    """While it senses the hero and its pack has fewer than `most`, spends `cost` health on one `brood`."""

    refers: ClassVar[dict[str, str]] = {"brood": "monster"}
    brood: str
    cooldown: Positive
    cost: Positive = 2  # So that the brood runs out, and cannot be farmed for ever.
    most: Positive = 5

    def plan(self, world: World, actor: Actor, urge: Urge) -> Plan | None:
        pack = world.floor.packs[actor.pack]
        if not pack.target or pack.age or actor.hp <= self.cost:
            return None
        if sum(other.pack == actor.pack for other in world.floor.monsters.values()) >= self.most:
            return None
        spot = free_beside(world, actor)
        return Plan(SPAWN, spot, deed=self.perform) if spot else None

    def perform(self, world: World, actor: Actor, plan: Plan) -> None:
        self.start_cooldown(actor)
        actor.hp -= self.cost
        child = spawn(world.floor, world.catalog.breeds[self.brood], plan.to, actor.pack, WAKING)
        world.tell(SPAWNED, child.at, actor.label, child.label)


class Ripen(Ability, frozen=True, kw_only=True):
    """Turns into its `brood`, `cooldown` turns after it came to be."""

    refers: ClassVar[dict[str, str]] = {"brood": "monster"}
    brood: str
    cooldown: Positive

    def on_spawn(self, actor: Actor) -> None:
        self.start_cooldown(actor)

    def plan(self, world: World, actor: Actor, urge: Urge) -> Plan | None:
        return Plan(RISE, actor.at, deed=self.perform)

    def perform(self, world: World, actor: Actor, plan: Plan) -> None:
        risen = spawn(world.floor, world.catalog.breeds[self.brood], actor.at, actor.pack, WOKEN)
        risen.carrying, actor.hp = actor.carrying, 0
        world.tell(BECAME, actor.at, actor.label, risen.label)


class Split(Trait, frozen=True, kw_only=True):
    """Divides when anyone wounds it, for as long as it has `least` health."""

    on_heroes = False
    least: Positive

    def on_hurt(self, world: World, actor: Actor, by: Actor | None) -> None:
        if by and actor.hp >= max(2, self.least) and (spot := free_beside(world, actor)):
            half = spawn(world.floor, actor.breed, spot, actor.pack, WAKING)
            half.hp = actor.hp // 2
            actor.hp -= half.hp
            half.status[PROVOKED] = PROVOKED_TURNS
            world.tell(SPLIT, spot, actor.label)
