"""Judging gear and relics by what they do: a bout in a bare room against what lives at this depth."""

from functools import lru_cache

from game.bots.travel import close_with
from game.engine.foresight.forecast import damage_taken
from game.engine.state.catalog import Catalog
from game.engine.state.commands import WAIT
from game.engine.state.world import World
from game.engine.turn.advance import advance
from game.engine.turn.belongings import GEAR, equip
from game.engine.turn.relics import grant
from game.floors.staging import introduce, stage

_RING = ["#########", "#.......#", "#...@...#", "#.......#", "#########"]
_CORNERS = ((7, 2), (1, 1), (7, 1), (1, 3))
_TURNS = 24
_SPARE_HEALTH = 500


def is_upgrade(world: World, gear: str) -> bool:
    return world.catalog.items[gear].use in GEAR and worth(world, gear=gear) > worth(world)


def worth(world: World, gear: str = "", relic: str = "") -> float:
    """Rate the hero with some gear or a relic: the damage dealt for each share of its health lost."""
    hero, catalog = world.hero, world.catalog
    outfit = hero.breed.id, hero.weapon, hero.armour, tuple(hero.perks.items()), hero.relics, hero.max_hp
    return _bout(catalog, catalog.plan(world.floor.depth).act, outfit, gear, relic)


@lru_cache(maxsize=512)
def _bout(
    catalog: Catalog,
    act: str,
    outfit: tuple[str, str, str, tuple[tuple[str, int], ...], tuple[str, ...], int],
    gear: str,
    relic: str,
) -> float:
    world = stage(catalog, _RING, hero=outfit[0])
    hero = world.hero
    hero.weapon, hero.armour, hero.perks, hero.relics, hero.max_hp = (
        *outfit[1:3],
        dict(outfit[3]),
        *outfit[4:],
    )
    if gear:
        equip(world, gear)
    if relic:
        grant(world, relic)
    health, hero.hp, hero.max_hp = hero.max_hp, _SPARE_HEALTH, _SPARE_HEALTH
    names = [*catalog.acts[act].easy, *catalog.acts[act].hard]
    breeds = [next(iter(catalog.groups[name].members)) if name in catalog.groups else name for name in names]
    for at, breed in zip(_CORNERS, breeds, strict=False):
        introduce(world, at, breed, ["hunting"])
    monsters = list(world.floor.monsters.values())
    taken = 0
    for _ in range(_TURNS):
        if world.floor.monsters and not world.outcome:
            taken += damage_taken(
                advance(world, close_with(world, list(world.floor.monsters.values())) or WAIT)
            )
    return sum(monster.max_hp - monster.hp for monster in monsters) * health / (taken + 5)
