"""When a monster uses its own trick in place of a step or a blow. `acts` carries the tricks out."""

from collections.abc import Callable
from typing import NamedTuple

from game.content.kinds import Knack
from game.core.geometry import DIRECTIONS, Pos, heading, moved, reach
from game.rules.effects import flight
from game.rules.harm import free_beside
from game.rules.minds.senses import sees_hero
from game.rules.minds.wants import Urge, needs_tending
from game.rules.moving import can_slide
from game.rules.world import Monster, World

BROOD_MOST = 5  # A spawner rests while its pack is this large.
BROOD_COST = 2  # In its own health, so that the brood runs out and cannot be farmed for ever.


class Deed(NamedTuple):
    action: str
    to: Pos
    tiles: tuple[Pos, ...] = ()


def trick(world: World, monster: Monster, urge: Urge) -> Deed | None:
    if "reloading" in monster.status or urge.mood in ("confused", "afraid"):
        return None
    for knack, number in monster.breed.knacks.items():
        if knack in _TRICKS and (deed := _TRICKS[knack](world, monster, urge, number)):
            return deed
    return None


def blow(world: World, monster: Monster, at: Pos) -> Deed:
    """Return a monster's attack on a tile: at once, or marked now to land next turn."""
    if "smashes" not in monster.breed.knacks:
        return Deed("strike", at)
    tiles = [at]
    if "sweeps" in monster.breed.knacks:
        land = world.floor.land
        beside = (moved(at, direction) for direction in DIRECTIONS[:4])
        tiles += [near for near in beside if reach(near, monster.at) == 1 and not land.kind(near).solid]
    return Deed("windup", at, tuple(tiles))


def _in_range(world: World, monster: Monster, urge: Urge, farthest: int) -> bool:
    wanted = urge.mood in ("hunting", "aiming")
    return wanted and 1 < reach(monster.at, world.hero.at) <= farthest and sees_hero(world, monster)


def _shoot(world: World, monster: Monster, urge: Urge, farthest: int) -> Deed | None:
    if not _in_range(world, monster, urge, farthest):
        return None
    tiles = flight(world, monster.at, world.hero.at)
    return Deed("shoot", tiles[-1], tuple(tiles))


def _pull(world: World, monster: Monster, urge: Urge, farthest: int) -> Deed | None:
    if not _in_range(world, monster, urge, farthest):
        return None
    tiles = flight(world, monster.at, world.hero.at)
    clear = tiles[-1] == world.hero.at and not any(world.floor.land.kind(at).solid for at in tiles)
    return Deed("pull", tiles[0], tuple(tiles)) if clear else None


def _spit(world: World, monster: Monster, urge: Urge, farthest: int) -> Deed | None:
    if not _in_range(world, monster, urge, farthest):
        return None
    here = world.hero.at
    ways_out = world.floor.land.ground("hands").neighbours(here)
    tiles = tuple(
        at for at in ways_out if reach(at, monster.at) > reach(here, monster.at) and at not in world
    )
    return Deed("spit", here, tiles) if tiles else None


def _charge(world: World, monster: Monster, urge: Urge, farthest: int) -> Deed | None:
    if not _in_range(world, monster, urge, farthest):
        return None
    direction, at = heading(monster.at, world.hero.at), monster.at
    tiles = []
    for _ in range(farthest + 2):
        ahead = moved(at, direction)
        tiles.append(ahead)
        if ahead != world.hero.at and not can_slide(world, monster, at, ahead):
            break
        at = ahead
    return Deed("windup", world.hero.at, tuple(tiles)) if world.hero.at in tiles else None


def _shriek(world: World, monster: Monster, urge: Urge, loudness: int) -> Deed | None:
    return Deed("shriek", world.hero.at) if sees_hero(world, monster) else None


def _heal(world: World, monster: Monster, urge: Urge, amount: int) -> Deed | None:
    for direction in DIRECTIONS:
        other = world.floor.monsters.get(moved(monster.at, direction))
        if other and needs_tending(monster, other):
            return Deed("heal", other.at)
    return None


def _spawn(world: World, monster: Monster, urge: Urge, every: int) -> Deed | None:
    pack = world.floor.packs[monster.pack]
    if "ripening" in monster.status or not pack.target or pack.age or monster.hp <= BROOD_COST:
        return None
    if sum(other.pack == monster.pack for other in world.floor.monsters.values()) >= BROOD_MOST:
        return None
    spot = free_beside(world, monster)
    return Deed("spawn", spot) if spot else None


def _ripen(world: World, monster: Monster, urge: Urge, turns: int) -> Deed | None:
    return None if "ripening" in monster.status else Deed("rise", monster.at)


_TRICKS: dict[Knack, Callable[[World, Monster, Urge, int], Deed | None]] = {
    "shoots": _shoot,
    "pulls": _pull,
    "spits": _spit,
    "charges": _charge,
    "shrieks": _shriek,
    "heals": _heal,
    "spawns": _spawn,
    "ripens": _ripen,
}
