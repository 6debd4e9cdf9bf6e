"""The shape of a run: its beginning, the way from floor to floor, and the way out."""

from typing import Final

from game.core.errors import unknown
from game.core.rng import stream
from game.engine.belongings import gain_perks, grow, has_prize, receive
from game.engine.commands import Refused
from game.engine.events import YOU
from game.engine.kinds import Catalog
from game.engine.sight import look_around
from game.engine.terms import ARRIVED, BLESSED, NOTHING, WON
from game.engine.world import Floor, Hero, World

BOONS_OFFERED: Final = 3


def new_run(
    catalog: Catalog, seed: int, hero: str | None = None, depth: int = 1, floor: Floor | None = None
) -> World:
    """Begin a run. One that starts deeper, or on a given floor, is practice."""
    name = next(iter(catalog.heroes)) if hero is None else hero.lower()
    if name not in catalog.heroes:
        raise unknown("hero", name, catalog.heroes)
    first = floor or catalog.build_floor(catalog, seed, depth)
    world = World(catalog, seed, stream(seed, "play"), _new_hero(catalog, name, first), first)
    world.practice = first.depth > 1 or floor is not None
    for skipped in range(1, first.depth):  # Practice begins about as strong as a run would be by then.
        for boon in _offer(world, skipped)[:1]:
            grant(world, boon)
        for staple in catalog.plan(skipped).staples:
            receive(world, staple)
    _arrive(world, first)
    world.events.clear()
    return world


def _new_hero(catalog: Catalog, name: str, floor: Floor) -> Hero:
    kind = catalog.heroes[name]
    hero = Hero(catalog, kind, floor.start)
    hero.oil, hero.inventory, hero.perks = catalog.tuning.oil_start, dict(kind.inventory), dict(kind.perks)
    grow(hero, hero.perk("health"))
    return hero


def why_not_leave(world: World) -> str:
    """Return what keeps the hero from taking the stairs, if anything."""
    last = world.floor.depth >= len(world.catalog.floors)
    return "There is no leaving without the Lodestone." if last and not has_prize(world) else ""


def descend(world: World) -> None:
    if world.hero.at != world.floor.stairs:
        raise Refused("There are no stairs here.")
    if why_not_leave(world):
        raise Refused(why_not_leave(world))
    if world.floor.depth >= len(world.catalog.floors):
        world.outcome = "won"
        world.tell(WON, world.hero.at, YOU)
        return
    world.offer = _offer(world, world.floor.depth)
    if not world.offer:
        _go_down(world)


def choose(world: World, boon: str) -> None:
    if boon not in world.offer:
        raise Refused("That is not on offer.")
    world.offer = ()
    grant(world, boon)
    world.tell(BLESSED, world.hero.at, YOU, what=boon)
    _go_down(world)


def score(world: World) -> int:
    """Depth counts most. A win adds the oil left, so a quick one beats a slow one; kills earn nothing."""
    hero = world.hero
    won = 2000 + hero.oil if world.outcome == "won" else 0
    return 100 * world.floor.depth + 10 * hero.inventory.get("coin", 0) + 2 * hero.max_hp + won


def _offer(world: World, depth: int) -> tuple[str, ...]:
    """Deal from a shuffled deck, so that a boon passed over stays away until the others have come up."""
    hero, plans = world.hero, world.catalog.floors[:depth]
    if not plans[-1].offers:
        return ()
    boons = [boon for boon in world.catalog.boons.values() if not boon.heroes or hero.breed.id in boon.heroes]
    shuffles, hands = divmod(sum([plan.offers for plan in plans]) - 1, max(1, len(boons) // BOONS_OFFERED))
    stream(world.seed, "boons", shuffles).shuffle(boons)
    boons = boons[hands * BOONS_OFFERED :] + boons[: hands * BOONS_OFFERED]
    return tuple([boon.id for boon in boons if hero.boons.count(boon.id) < boon.most][:BOONS_OFFERED])


def grant(world: World, boon: str) -> None:
    world.hero.boons = (*world.hero.boons, boon)
    gain_perks(world.hero, world.catalog.boons[boon].perks)


def _go_down(world: World) -> None:
    _arrive(world, world.catalog.build_floor(world.catalog, world.seed, world.floor.depth + 1))


def _arrive(world: World, floor: Floor) -> None:
    hero, catalog = world.hero, world.catalog
    world.floor = floor
    hero.at, hero.trail, hero.heading, hero.last, hero.status = floor.start, [], (0, 0), NOTHING, {}
    for supplies in [hero.hero_class.supplies, *[catalog.boons[boon].supplies for boon in hero.boons]]:
        for item in supplies:
            receive(world, item)
    look_around(world)
    world.tell(ARRIVED, hero.at, YOU, amount=floor.depth)
