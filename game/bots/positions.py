"""When two worlds are the same position, so that a search need play on from only one of them."""

from collections.abc import Hashable

from game.engine.state.mechanic import Trait
from game.engine.state.world import Actor, World


def position(world: World, with_path: bool) -> Hashable:
    """Return all of a world that can bear on later turns. It is the state itself and no hash of it.

    The hero's scent and heading tell apart every way of walking to a tile, which would multiply the work
    for nothing unless `path_matters`. What is left out besides never changes on a floor, is worked out from
    the rest, or is only for the screen.
    """
    hero, floor = world.hero, world.floor
    return (
        world.turn,
        world.rng.state(),
        _actor(hero),
        (_table(hero.stock), hero.slots, hero.waited, hero.weapon, hero.armour, hero.relics),
        (_table(hero.inventory), _table(hero.perks)),
        (hero.heading, tuple(hero.trail)) if with_path else None,
        (floor.land.flat, floor.known.flat, floor.next_id, floor.hoarded, tuple(world.noises)),
        tuple([_actor(monster) for monster in floor.monsters.values()]),
        tuple(
            [
                (pack.lair, pack.waypoint, pack.target, pack.sense, pack.origin, pack.age)
                for pack in floor.packs
            ]
        ),
        frozenset([(at, token.item, token.turns) for at, token in floor.tokens.items()]),
        (frozenset(floor.items.items()), frozenset(floor.timers.items()), frozenset(floor.wear.items())),
        (_table(floor.status), _table(floor.counters)),
    )


def _actor(actor: Actor) -> Hashable:
    return (
        (actor.id, actor.breed.id, actor.at, actor.hp, actor.max_hp, actor.pack, actor.mood, actor.delay),
        (
            actor.last,
            actor.carrying,
            actor.threat,
            actor.grudge,
            actor.errand,
            actor.heading if actor.id >= 0 else None,
            _table(actor.status),
            _table(actor.counters),
        ),
    )


def _table(table: dict[str, int]) -> Hashable:
    return frozenset(table.items()) if table else None


def path_matters(world: World) -> bool:
    """Could a rule read how the hero came to a tile? A relic may, and so may a monster's own sense."""
    if world.hero.relics or any(type(trait).tolls is not Trait.tolls for trait in world.hero.traits()):
        return True
    breeds = world.catalog.breeds
    names = list({monster.breed.id for monster in world.floor.monsters.values()})
    for name in names:  # It grows as it is read, by whatever they may turn into or bring forth.
        breed = breeds[name]
        if any(type(trait).track is not Trait.track for trait in breed.traits):
            return True
        heirs = [getattr(each, field) for each in (*breed.abilities, *breed.traits) for field in each.refers]
        names += {heir for heir in (breed.becomes, *heirs) if heir in breeds and heir not in names}
    return False
