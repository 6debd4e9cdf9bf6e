"""What items do when they are thrown or used."""

from collections.abc import Callable

import numpy as np

from game.content.kinds import Effect, Item
from game.core import terrain as tile
from game.core.geometry import DIRECTIONS, Pos, heading, moved, reach
from game.rules.events import YOU, Refused
from game.rules.harm import after_armour, heal, hurt
from game.rules.land import Land, line
from game.rules.moving import place, tread
from game.rules.placing import cover, drop, reshape
from game.rules.sight import hidden, in_view
from game.rules.world import Lure, Monster, World

BLAST_NOISE = 16


def use(world: World, name: str, target: Pos | None) -> None:
    hero = world.hero
    item = world.catalog.items.get(name)
    if item is None or name not in hero.pack:
        raise Refused("not_held")
    if item.effect is None:
        raise Refused("no_use")
    tiles = footprint(world, item, target)
    at = tiles[-1] if item.effect == "missile" else target if target and item.use == "throw" else hero.at
    spend(world, name)
    world.tell("used", at, YOU, what=name, tiles=tuple(tiles))
    _EFFECTS[item.effect](world, item, at, tiles)
    if item.lands:
        drop(world.floor, name, at)


def spend(world: World, name: str) -> None:
    pack = world.hero.pack
    pack[name] -= 1
    if not pack[name]:
        del pack[name]


def footprint(world: World, item: Item, target: Pos | None) -> list[Pos]:
    """Return the tiles that an item would act on, or refuse the aim. Aiming shows just these."""
    land, here = world.floor.land, world.hero.at
    if item.use != "throw":
        if item.effect == "heal" and world.hero.hp == world.hero.max_hp:
            raise Refused("unhurt")
        return land.around(here, item.radius)
    if target is None or not land.inside(target):
        raise Refused("no_target")
    if reach(here, target) > item.reach:
        raise Refused("too_far")
    if target == here and item.effect not in ("cover", "lure"):
        raise Refused("at_self")
    if item.effect == "dig":
        return _tunnel(land, here, target)
    monster = world.floor.monsters.get(target)
    if monster and not in_view(world, monster):  # Or aiming would find what is hidden.
        monster = None
    if not (monster or world.sees(target)) or (item.effect == "leap" and hidden(land, target, here)):
        raise Refused("unseen")
    if land.kind(target).solid:
        raise Refused("solid")
    if not monster and (item.effect == "swap" or (item.effect == "afflict" and not item.radius)):
        raise Refused("nobody")
    if monster and item.effect == "leap":
        raise Refused("taken")
    if item.effect == "missile":
        return flight(world, here, target)
    if item.effect == "wall":
        return _across(world, target, item.radius)
    return land.around(target, item.radius)


def flight(world: World, start: Pos, target: Pos) -> list[Pos]:
    """Return a missile's way to a target in view, as far as the first body."""
    tiles = line(start, target)
    struck = next((index for index, at in enumerate(tiles) if at in world), len(tiles))
    return tiles[: struck + 1]


def _tunnel(land: Land, start: Pos, end: Pos) -> list[Pos]:
    """Return a line with its corners filled in, since nobody can squeeze down a diagonal one."""
    tiles = []
    for at in line(start, end):
        tiles += [(at[0], start[1]), at]
        start = at
    return list(dict.fromkeys(tiles))


def _across(world: World, target: Pos, radius: int) -> list[Pos]:
    """Return the free tiles of a wall through `target`, square to the line of the throw."""
    land = world.floor.land
    dx, dy = target[0] - world.hero.at[0], target[1] - world.hero.at[1]
    along = (0, 1) if abs(dx) >= abs(dy) else (1, 0)
    tiles = [target]
    for way in (along, (-along[0], -along[1])):
        at = target
        for _ in range(radius):
            at = moved(at, way)
            if land.kind(at).solid:
                break
            tiles.append(at)
    return [at for at in tiles if at not in world]


def _turns(world: World, item: Item) -> int:
    return item.turns * (100 + world.perk("lasting")) // 100


def _caught(world: World, tiles: list[Pos]) -> list[Monster]:
    return [world.floor.monsters[at] for at in tiles if at in world.floor.monsters]


def _lure(world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
    world.floor.lures[at] = Lure(item.id, _turns(world, item))


def _cover(world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
    new = tile.NAMES.index(item.terrain)
    if world.catalog.terrain[new].leaves:  # Nobody scatters caltrops on their own feet.
        tiles = [near for near in tiles if near != world.hero.at]
    cover(world.floor, tiles, new, _turns(world, item))
    for monster in _caught(world, tiles):
        tread(world, monster)


def _wall(world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
    reshape(world.floor, dict.fromkeys(tiles, tile.NAMES.index(item.terrain)), _turns(world, item))


def _dig(world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
    reshape(world.floor, {near: tile.RUBBLE for near in tiles if world.floor.land.kind(near).solid})


def _freeze(world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
    world.floor.frozen = _turns(world, item)


def _afflict(world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
    assert item.status  # The catalog has checked it.
    for monster in _caught(world, tiles):
        monster.status[item.status] = _turns(world, item)
        monster.threat = ()
        if monster.mood == "asleep" and item.status != "musky":
            monster.mood = "idle"
        world.tell("afflicted", monster.at, whom=monster.label, what=item.status)


def _sleep(world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
    for monster in _caught(world, tiles):
        monster.mood, monster.delay, monster.threat = "asleep", _turns(world, item), ()
        world.tell("afflicted", monster.at, whom=monster.label, what="asleep")


def _noise(world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
    world.noises.append((at, item.power))


def _wound(world: World, item: Item, at: Pos) -> None:
    if body := world.body_at(at):
        hurt(world, body, after_armour(world, body, item.power + world.perk("aim")), item.id, world.hero)


def _missile(world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
    _wound(world, item, at)
    world.noises.append((world.hero.at, world.catalog.tuning.fight_noise))


def _blast(world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
    for near in [near for near in tiles if near in world]:
        _wound(world, item, near)
    _dig(world, item, at, [moved(at, direction) for direction in DIRECTIONS])
    world.noises.append((at, BLAST_NOISE))


def _swap(world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
    monster, here = world.floor.monsters[at], world.hero.at
    monster.threat, monster.delay = (), max(monster.delay, 2)
    world.hero.at = at
    place(world, monster, here)
    tread(world, world.hero)


def _leap(world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
    world.hero.heading = heading(world.hero.at, at)
    world.hero.trail += (None,)
    place(world, world.hero, at)


def _heal(world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
    world.tell("healed", at, whom=YOU, amount=heal(world, world.hero, world.hero.max_hp * item.power // 100))


def _reveal(world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
    floor = world.floor
    floor.known = Land(np.array(floor.land.tiles), world.catalog)


_EFFECTS: dict[Effect, Callable[[World, Item, Pos, list[Pos]], None]] = {
    "lure": _lure,
    "cover": _cover,
    "wall": _wall,
    "dig": _dig,
    "freeze": _freeze,
    "afflict": _afflict,
    "sleep": _sleep,
    "noise": _noise,
    "missile": _missile,
    "blast": _blast,
    "swap": _swap,
    "leap": _leap,
    "heal": _heal,
    "reveal": _reveal,
}
