"""Traits that add to a blow, or answer one."""

from game.core.geometry import DIRECTIONS, heading, moved
from game.engine.belongings import burn_oil, spend
from game.engine.events import YOU
from game.engine.harm import hurt
from game.engine.mechanic import Perk, Positive, Range, Trait
from game.engine.moving import push
from game.engine.terms import EventKind
from game.engine.world import Actor, World

KNOCKED = EventKind("knocked", "{Whom} {are|is} driven back.")
DRANK = EventKind("drank", "It drinks {amount} oil.", "bad")
STOLE = EventKind("stole", "{Who} steals your {thing} and turns for home!", "bad")


class Shove(Trait, frozen=True, kw_only=True):
    """Its blow pushes the victim back `tiles`, into whatever is there."""

    tiles: Range = 1

    def on_hit(self, world: World, actor: Actor, victim: Actor) -> None:
        if push(world, victim, heading(actor.at, victim.at), self.tiles):
            world.tell(KNOCKED, victim.at, actor.label, victim.label)


class Drink(Trait, frozen=True, kw_only=True):
    """Its blow takes `oil` from the hero's lamp."""

    on_heroes = False
    oil: Positive

    def on_hit(self, world: World, actor: Actor, victim: Actor) -> None:
        if victim is world.hero and world.hero.oil:
            world.tell(DRANK, victim.at, actor.label, YOU, amount=min(world.hero.oil, self.oil))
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
