"""The shape of a run: its beginning, the way from floor to floor, and the way out."""

import numpy as np

from game.content.catalog import Catalog, load_catalog
from game.core.errors import unknown
from game.core.rng import stream
from game.rules.belongings import gain_perks, has_lodestone, receive
from game.rules.events import YOU, Refused
from game.rules.floors.generator import build_floor
from game.rules.sight import look_around
from game.rules.world import Floor, Hero, World

BOONS_OFFERED = 3


def new_run(
    seed: int,
    hero: str | None = None,
    depth: int = 1,
    floor: Floor | None = None,
    catalog: Catalog | None = None,
) -> World:
    """Begin a run. One that starts deeper, or on a given floor, is practice."""
    catalog = catalog or load_catalog()
    name = next(iter(catalog.heroes)) if hero is None else hero.lower()
    if name not in catalog.heroes:
        raise unknown("hero", name, catalog.heroes)
    calling = catalog.heroes[name]
    first = floor or build_floor(catalog, seed, depth)
    world = World(
        catalog=catalog,
        seed=seed,
        rng=stream(seed, "play"),
        floor=first,
        view=np.zeros_like(first.lit),
        practice=first.depth > 1 or floor is not None,
        hero=Hero(
            at=first.start,
            hp=calling.hp,
            max_hp=calling.hp,
            calling=name,
            weapon=calling.weapon,
            armour=calling.armour,
            oil=catalog.tuning.oil_start,
            pack=dict(calling.pack),
            perks=dict(calling.perks),
        ),
    )
    for skipped in range(1, first.depth):  # Practice begins about as strong as a run would be by then.
        _grant(world, _offer(world, skipped)[0])
        for staple in catalog.plan(skipped).staples:
            receive(world, staple)
    _arrive(world, first)
    world.events.clear()
    return world


def descend(world: World) -> None:
    if world.hero.at != world.floor.stairs:
        raise Refused("no_stairs")
    if world.floor.depth < len(world.catalog.floors):
        world.offer = _offer(world, world.floor.depth)
    elif has_lodestone(world):
        world.outcome = "won"
        world.tell("won", world.hero.at, YOU)
    else:
        raise Refused("no_lodestone")


def choose(world: World, boon: str) -> None:
    if boon not in world.offer:
        raise Refused("no_offer")
    world.offer = ()
    _grant(world, boon)
    world.tell("blessed", world.hero.at, YOU, what=boon)
    _arrive(world, build_floor(world.catalog, world.seed, world.floor.depth + 1))


def score(world: World) -> int:
    """Depth counts most. A win adds the oil left, so a quick one beats a slow one; kills earn nothing."""
    hero = world.hero
    won = 2000 + hero.oil if world.outcome == "won" else 0
    return 100 * world.floor.depth + 10 * hero.pack.get("coin", 0) + 2 * hero.max_hp + won


def _offer(world: World, depth: int) -> tuple[str, ...]:
    """Deal from a shuffled deck, so that a boon passed over stays away until the others have come up."""
    boons = list(world.catalog.boons.values())
    shuffles, hands = divmod(depth - 1, max(1, len(boons) // BOONS_OFFERED))
    stream(world.seed, "boons", shuffles).shuffle(boons)
    boons = boons[hands * BOONS_OFFERED :] + boons[: hands * BOONS_OFFERED]
    return tuple(boon.id for boon in boons if world.hero.boons.count(boon.id) < boon.most)[:BOONS_OFFERED]


def _grant(world: World, boon: str) -> None:
    world.hero.boons += (boon,)
    gain_perks(world, world.catalog.boons[boon].perks)


def _arrive(world: World, floor: Floor) -> None:
    hero, catalog = world.hero, world.catalog
    world.floor = floor
    hero.at, hero.trail, hero.heading, hero.last = floor.start, (), (0, 0), ""
    for supplies in (catalog.heroes[hero.calling].supplies, *(catalog.boons[b].supplies for b in hero.boons)):
        for item in supplies:
            receive(world, item)
    look_around(world)
    world.tell("arrived", hero.at, YOU, amount=floor.depth)
