"""The hero's blows. Damage is fixed, so that every fight can be worked out in advance."""

from game.core.geometry import DIRECTIONS, Pos, moved
from game.rules.harm import after_armour, hurt, off_guard
from game.rules.moving import push
from game.rules.sight import in_view
from game.rules.world import Monster, World

KNOCK_TILES = 2


def hero_damage(world: World, victim: Monster, times: int = 1) -> int:
    """Return what the hero's next blow would deal."""
    if off_guard(world, victim):
        times += 1 + world.perk("sneak")
    return after_armour(world, victim, times * plain_damage(world))


def plain_damage(world: World) -> int:
    return world.catalog.items[world.hero.weapon].power + world.perk("might")


def blows_to_kill(world: World, victim: Monster) -> int:
    """The first blow puts a monster on its guard, unless it is held."""
    first = hero_damage(world, victim)
    early = min(-(-victim.hp // first), 1 if victim.mood == "asleep" else max(1, victim.delay))
    left = max(0, victim.hp - early * first)
    return early - (-left // after_armour(world, victim, plain_damage(world)))


def reaches(world: World, direction: Pos) -> list[Monster]:
    """Return whom a blow in this direction would strike."""
    here, style = world.hero.at, _style(world)
    near = _beside(world, here, direction)
    if style == "cleave" and near:
        return _all_beside(world, here)
    far = _beyond(world, direction) if style == "reach" else None
    return [monster for monster in (near, far) if monster]


def attack(world: World, direction: Pos) -> bool:
    """Strike in a direction if the weapon reaches anyone there. Return whether it did."""
    hero, victims = world.hero, reaches(world, direction)
    for victim in victims:
        _strike(world, victim)
    if _style(world) == "knock" and victims and victims[0].hp > 0 and hero.last == "wait":
        near = victims[0]
        push(world, near, direction, KNOCK_TILES)
        near.delay = max(near.delay, 1)
        world.tell("knocked", near.at, hero.label, near.label)
    return bool(victims)


def passing_blows(world: World, direction: Pos) -> list[tuple[Monster, int]]:
    """Return whom a step in this direction would strike on the way, and how many times over."""
    here = world.hero.at
    if _style(world) == "lunge" and (far := _beyond(world, direction)):
        return [(far, 2)]
    if _style(world) == "whirl":
        after = _all_beside(world, moved(here, direction))
        return [(monster, 1) for monster in _all_beside(world, here) if monster in after]
    return []


def strike_in_passing(world: World, blows: list[tuple[Monster, int]]) -> None:
    for victim, times in blows:
        _strike(world, victim, times)


def _style(world: World) -> str:
    return world.catalog.items[world.hero.weapon].style


def _strike(world: World, victim: Monster, times: int = 1) -> None:
    unaware = off_guard(world, victim)
    if unaware:
        world.tell("surprised", victim.at, world.hero.label, victim.label)
    hurt(world, victim, hero_damage(world, victim, times), world.hero.weapon, world.hero)
    if victim.hp > 0 or not unaware:  # One who dies unawares dies quietly.
        world.noises.append((world.hero.at, world.catalog.tuning.fight_noise))


def _beside(world: World, at: Pos, direction: Pos) -> Monster | None:
    monster = world.floor.monsters.get(moved(at, direction))
    return monster if monster and world.floor.land.in_reach(at, monster.at) else None


def _all_beside(world: World, at: Pos) -> list[Monster]:
    return [monster for direction in DIRECTIONS if (monster := _beside(world, at, direction))]


def _beyond(world: World, direction: Pos) -> Monster | None:
    """Return the monster in view two tiles off, if the tile between is open."""
    land, here = world.floor.land, world.hero.at
    between = moved(here, direction)
    if land.kind(between).solid or not land.in_reach(here, between):
        return None
    monster = _beside(world, between, direction)
    return monster if monster and in_view(world, monster) else None
