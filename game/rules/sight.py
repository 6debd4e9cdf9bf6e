"""What the hero sees and remembers."""

from functools import cache

import numpy as np

from game.core import terrain as tile
from game.core.geometry import Pos, reach
from game.core.terrain import Mask
from game.rules.land import UNKNOWN, Land
from game.rules.world import Monster, World

GRASS_SIGHT = 2  # Whoever stands in tall grass is seen from no farther than this.


def lamp_radius(world: World) -> int:
    return world.catalog.tuning.lamp + world.perk("lamp") if world.hero.oil else 1


def look_around(world: World) -> None:
    """Work out the hero's view, and commit it to memory."""
    floor = world.floor
    land = floor.land
    light = floor.lit | disc(land, world.hero.at, lamp_radius(world))
    if floor.timers:
        light |= land.tiles == tile.FIRE
    view = world.view = land.sightlines(world.hero.at) & light
    if world.cast is not None:
        return
    # The walls round ground in view are known too, or every corner would need a visit.
    wall = land.tiles == tile.WALL
    remembered = np.where(view | (wall & _grown(view & ~wall)), land.tiles, floor.known.tiles)
    if remembered.tobytes() != floor.known.tiles.tobytes():
        floor.known = Land(remembered, world.catalog)
    note_items(world)


def vantage(world: World) -> object:
    """Return all that the view depends on, so that it need not be worked out while this stays the same."""
    return world.hero.at, world.floor.land, lamp_radius(world)


def note_items(world: World) -> None:
    """Items on known ground are known, even as looters move them, so that no floor is searched twice."""
    floor = world.floor
    floor.noted = {at: item for at, item in floor.items.items() if floor.known.tile(at) != UNKNOWN}


def _grown(mask: Mask) -> Mask:
    tall = mask.copy()
    tall[1:] |= mask[:-1]
    tall[:-1] |= mask[1:]
    grown = tall.copy()
    grown[:, 1:] |= tall[:, :-1]
    grown[:, :-1] |= tall[:, 1:]
    return grown


def hidden(land: Land, at: Pos, looker: Pos) -> bool:
    return land.tile(at) == tile.GRASS and reach(at, looker) > GRASS_SIGHT


def in_view(world: World, monster: Monster) -> bool:
    """Can the hero see it? One that shoots or marks a tile gives itself away."""
    if monster.threat or monster.last == "shoot":
        return bool(world.floor.land.sightlines(world.hero.at)[monster.at[1], monster.at[0]])
    return world.sees(monster.at) and not hidden(world.floor.land, monster.at, world.hero.at)


def known_monsters(world: World) -> list[Monster]:
    """Return the monsters that the hero sees or senses, nearest first."""
    here, sense = world.hero.at, world.perk("sense")
    known = [
        monster
        for monster in world.floor.monsters.values()
        if in_view(world, monster)
        or (sense and reach(monster.at, here) <= sense)
        or bears_lodestone(world, monster)
    ]
    return sorted(known, key=lambda monster: (reach(monster.at, here), monster.id))


def bears_lodestone(world: World, monster: Monster) -> bool:
    """The hero can feel it move, as the floor can, so whoever runs off with it cannot hide."""
    return bool(monster.breed.drops) and world.catalog.items[monster.breed.drops].use == "quest"


def disc(land: Land, centre: Pos, radius: int) -> Mask:
    padded = np.zeros((land.height + 2 * radius, land.width + 2 * radius), dtype=np.bool_)
    padded[centre[1] : centre[1] + 2 * radius + 1, centre[0] : centre[0] + 2 * radius + 1] = _stamp(radius)
    return padded[radius : radius + land.height, radius : radius + land.width]


@cache
def _stamp(radius: int) -> Mask:
    span = np.arange(-radius, radius + 1) ** 2
    stamp: Mask = span[:, None] + span <= radius * (radius + 1)
    return stamp
