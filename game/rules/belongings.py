"""What the hero picks up, wears and grows by."""

from game.content.kinds import Perk
from game.rules.events import YOU, Refused
from game.rules.placing import pick_up
from game.rules.world import World

GEAR = ("weapon", "armour")


def gain_perks(world: World, perks: dict[Perk, int]) -> None:
    hero = world.hero
    for perk, amount in perks.items():
        hero.perks[perk] = hero.perks.get(perk, 0) + amount
    hero.max_hp += perks.get("health", 0)
    hero.hp += perks.get("health", 0)


def receive(world: World, name: str) -> None:
    hero, item = world.hero, world.catalog.items[name]
    if item.use == "gain":
        gain_perks(world, item.perks)
        hero.oil = min(world.catalog.tuning.oil_most, hero.oil + item.oil)
    else:
        hero.pack[name] = hero.pack.get(name, 0) + 1


def gather(world: World) -> None:
    """Pick up what lies underfoot. Gear stays, since taking it means leaving something else."""
    here = world.hero.at
    name = world.floor.items.get(here)
    if name is None or world.hero.hp <= 0:
        return
    if world.catalog.items[name].use in GEAR:
        world.tell("found", here, YOU, what=name)
        return
    receive(world, pick_up(world.floor, here))
    world.tell("took", here, YOU, what=name)


def replaced_by(world: World, gear: str) -> str:
    """Return what the hero has in the place that `gear` would take."""
    return world.hero.weapon if world.catalog.items[gear].use == "weapon" else world.hero.armour


def swap_gear(world: World) -> None:
    hero, floor = world.hero, world.floor
    name = floor.items.get(hero.at)
    if name is None:
        raise Refused("nothing_here")
    if name in (hero.weapon, hero.armour):
        raise Refused("same_gear")
    use = world.catalog.items[name].use
    if use not in GEAR:
        gather(world)
    elif use == "weapon":
        hero.weapon, floor.items[hero.at] = name, hero.weapon
    else:
        hero.armour, floor.items[hero.at] = name, hero.armour
    if use in GEAR:
        world.tell("equipped", hero.at, YOU, what=name)


def has_lodestone(world: World) -> bool:
    return any(world.catalog.items[name].use == "quest" for name in world.hero.pack)
