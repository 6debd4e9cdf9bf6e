"""What the hero picks up, wears and grows by."""

from typing import Final

from game.engine.state.commands import Refused
from game.engine.state.events import YOU
from game.engine.state.vocabulary import EQUIPPED, FOUND, LAMP_LOW, LAMP_OUT, TOOK
from game.engine.state.world import Hero, World
from game.engine.turn.placing import pick_up

GEAR: Final = ("weapon", "armour")
LOW_OIL: Final = 100


def gain_perks(hero: Hero, perks: dict[str, int]) -> None:
    for perk, amount in perks.items():
        hero.perks[perk] = hero.perks.get(perk, 0) + amount
    grow(hero, perks.get("health", 0))


def grow(hero: Hero, health: int) -> None:
    """Change the hero's greatest health, and its health with it, but never so as to kill."""
    if health:
        hero.max_hp, hero.hp = max(1, hero.max_hp + health), max(1, hero.hp + health)


def gain_oil(world: World, amount: int) -> None:
    world.hero.oil = min(world.catalog.tuning.oil_most, world.hero.oil + amount)


def burn_oil(world: World, amount: int) -> None:
    hero = world.hero
    before, hero.oil = hero.oil, max(0, hero.oil - amount)
    if before and not hero.oil:
        world.tell(LAMP_OUT, hero.at, YOU)
    elif hero.oil <= LOW_OIL < before:
        world.tell(LAMP_LOW, hero.at, YOU)


def receive(world: World, name: str) -> None:
    hero, item = world.hero, world.catalog.items[name]
    if item.use == "gain":
        gain_perks(hero, item.perks)
        gain_oil(world, item.oil)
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
    if items[gear].use == "weapon":
        hero.weapon = gear
    else:
        hero.armour = gear
    grow(hero, items[gear].perks.get("health", 0) - items[old].perks.get("health", 0))
    return old


def swap_gear(world: World) -> None:
    hero, floor = world.hero, world.floor
    name = floor.items.get(hero.at)
    if name is None:
        raise Refused("There is nothing here to take.")
    if name in (hero.weapon, hero.armour):
        raise Refused("You have one just like it.")
    if world.catalog.items[name].use in GEAR:
        floor.items[hero.at] = equip(world, name)
        world.tell(EQUIPPED, hero.at, YOU, what=name)
    else:
        gather(world)


def has_prize(world: World) -> bool:
    """Does the hero carry what the run is for?"""
    items = world.catalog.items
    return any(items[name].use == "quest" for name in world.hero.inventory)
