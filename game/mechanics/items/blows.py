"""Traits that add to a blow, or answer one."""

from typing import ClassVar

from game.core.geometry import DIRECTIONS, Pos, heading, moved, reach
from game.engine.state.events import YOU
from game.engine.state.mechanic import Count, Perk, Positive, Range, Trait
from game.engine.state.vocabulary import EventKind
from game.engine.state.world import Actor, World
from game.engine.turn.belongings import spend
from game.engine.turn.harm import hurt
from game.engine.turn.moving import can_slide, place, push
from game.mechanics.items.effects import afflict
from game.mechanics.rules.lamp import burn_oil, oil_of

KNOCKED = EventKind("knocked", "{Whom} {are|is} driven back.")
COLLIDED = EventKind("collided", "{Who} {slam|slams} into the {thing}.")
TOSSED = EventKind("tossed", "{Who} {throw|throws} {whom} over one shoulder.")
DRANK = EventKind("drank", "It drinks {amount} oil.", "bad")
STOLE = EventKind("stole", "{Who} steals your {thing} and turns for home!", "bad")


class Shove(Trait, frozen=True, kw_only=True):
    """Its blow pushes the victim back `tiles`. Stopped short, it and whoever stopped it take `slam`."""

    tiles: Range = 1
    slam: Count = 0

    def on_hit(self, world: World, actor: Actor, victim: Actor) -> None:
        start, way = victim.at, heading(actor.at, victim.at)
        if push(world, victim, way, self.tiles):
            world.tell(KNOCKED, victim.at, actor.label, victim.label)
        if reach(start, victim.at) < self.tiles:
            collide(world, actor, victim, way, self.slam)


def collide(world: World, by: Actor, victim: Actor, way: Pos, damage: int) -> None:
    """Hurt one who was pushed against a wall or a body, and that body."""
    ahead, land = moved(victim.at, way), world.floor.land
    if not damage or victim.hp <= 0 or can_slide(world, victim, victim.at, ahead):
        return
    other = world.actor_at(ahead) if land.in_reach(victim.at, ahead) else None
    world.tell(
        COLLIDED,
        victim.at,
        victim.label,
        what=other.breed.id if other else land.kind(ahead).id if land.kind(ahead).solid else "wall",
    )
    for each in filter(None, (victim, other)):
        hurt(world, each, damage, "collision", by)


class Toss(Trait, frozen=True, kw_only=True):
    """Its blow throws the victim over its shoulder, if the tile behind it is free."""

    def on_hit(self, world: World, actor: Actor, victim: Actor) -> None:
        behind = moved(actor.at, heading(victim.at, actor.at))
        if victim.breed.pace != "still" and can_slide(world, victim, actor.at, behind):
            victim.threat = ()
            world.tell(TOSSED, behind, actor.label, victim.label)
            place(world, victim, behind)


class Inflict(Trait, frozen=True, kw_only=True):
    """Its blow gives a monster a `status` for `turns`."""

    refers: ClassVar[dict[str, str]] = {"status": "status"}
    status: str
    turns: Positive

    def on_hit(self, world: World, actor: Actor, victim: Actor) -> None:
        if victim is not world.hero:
            afflict(world, victim, self.status, self.turns)


class Stout(Trait, frozen=True, kw_only=True):
    """No one wound takes more than `most` from it."""

    most: Positive

    def soften(self, world: World, actor: Actor, damage: int, by: Actor | None) -> int:
        return min(damage, self.most)


class Drink(Trait, frozen=True, kw_only=True):
    """Its blow takes `oil` from the hero's lamp."""

    on_heroes = False
    oil: Positive

    def on_hit(self, world: World, actor: Actor, victim: Actor) -> None:
        if victim is world.hero and oil_of(world):
            world.tell(DRANK, victim.at, actor.label, YOU, amount=min(oil_of(world), self.oil))
            burn_oil(world, self.oil)


class Steal(Trait, frozen=True, kw_only=True):
    """Its blow takes one of whatever the hero has most of, unless it is carrying something already."""

    on_heroes = False

    def on_hit(self, world: World, actor: Actor, victim: Actor) -> None:
        inventory = world.hero.inventory
        loose = [name for name in sorted(inventory) if world.catalog.items[name].use != "quest"]
        if victim is world.hero and loose and not actor.carrying:
            name = max(loose, key=inventory.__getitem__)
            spend(world.hero, name)
            actor.carrying += (name,)
            world.tell(STOLE, actor.at, actor.label, YOU, name)


class Swarm(Trait, frozen=True, kw_only=True):
    """Deals `amount` more for each other of its breed beside the victim."""

    on_heroes = False
    amount: Positive

    def more_damage(self, world: World, actor: Actor, victim: Actor) -> int:
        beside = (world.floor.monsters.get(moved(victim.at, direction)) for direction in DIRECTIONS)
        return self.amount * sum(
            1 for other in beside if other and other is not actor and other.breed is actor.breed
        )


class Thorns(Perk, frozen=True, kw_only=True):
    """Whoever strikes it at arm's length takes `amount`."""

    def on_struck(self, world: World, actor: Actor, attacker: Actor) -> None:
        hurt(world, attacker, self.amount, "thorns", actor)


class Brace(Perk, frozen=True, kw_only=True):
    """The turn after the hero waits, blows deal `amount` less."""

    on_monsters = False

    def more_armour(self, world: World, actor: Actor) -> int:
        # Were the wait itself braced, every forecast would read low.
        return self.amount if world.hero.waited else 0
