"""What the hero picks up, wears and grows by."""

from typing import Final

from game.engine.state.events import YOU
from game.engine.state.vocabulary import FOUND, TOOK
from game.engine.state.world import Hero, World
from game.engine.turn.placing import pick_up

GEAR: Final = ("weapon", "armour")


def gain_perks(hero: Hero, perks: dict[str, int]) -> None:
    before = hero.bonus().health
    for perk, amount in perks.items():
        hero.perks[perk] = hero.perks.get(perk, 0) + amount
    grow(hero, hero.bonus().health - before)


def grow(hero: Hero, health: int) -> None:
    """Change the hero's greatest health, and its health with it, but never so as to kill."""
    if health:
        hero.max_hp, hero.hp = max(1, hero.max_hp + health), max(1, hero.hp + health)


def receive(world: World, name: str) -> None:
    hero, item = world.hero, world.catalog.items[name]
    if item.use == "gain":
        gain_perks(hero, item.perks)
        for rule in world.rules.all:
            rule.on_receive(world, item)
    else:
        hero.inventory[name] = hero.inventory.get(name, 0) + 1


def spend(hero: Hero, name: str) -> None:
    hero.inventory[name] -= 1
    if not hero.inventory[name]:
        del hero.inventory[name]


def gather(world: World) -> None:
    """Pick up what lies underfoot. Gear stays, since taking it means leaving something else."""
    here = world.hero.at
    name = world.floor.items.get(here)
    if name is None or world.hero.hp <= 0:
        return
    if world.catalog.items[name].use in GEAR:
        world.tell(FOUND, here, YOU, what=name)
        return
    receive(world, pick_up(world.floor, here))
    world.tell(TOOK, here, YOU, what=name)


def replaced_by(world: World, gear: str) -> str:
    """Return what the hero has in the place that `gear` would take."""
    return world.hero.weapon if world.catalog.items[gear].use == "weapon" else world.hero.armour


def equip(world: World, gear: str) -> str:
    """Put on a weapon or armour, and return what it replaces."""
    hero, items, old = world.hero, world.catalog.items, replaced_by(world, gear)
    before = hero.bonus().health
    if items[gear].use == "weapon":
        hero.weapon = gear
    else:
        hero.armour = gear
    grow(hero, hero.bonus().health - before)
    return old


def supply(world: World) -> tuple[str, int, int]:
    """Return the name of what the run measures out to the hero, how much is left, and the most."""
    for name, amount in world.hero.stock.items():
        return name, amount, max([1, *[rule.most(name) for rule in world.rules.all]])
    return "", 0, 1


def has_prize(world: World) -> bool:
    """Does the hero carry what the run is for?"""
    items = world.catalog.items
    return any(items[name].use == "quest" for name in world.hero.inventory)
