"""The shape of a run: its beginning and its score."""

from game.core.errors import InputError, unknown
from game.core.rng import stream
from game.engine.state.catalog import Catalog
from game.engine.state.world import TIER, Floor, Hero, World
from game.engine.turn.belongings import gain_perks, grow, receive
from game.engine.turn.relics import deal_relics, grant
from game.engine.turn.stairs import arrive


def new_run(
    catalog: Catalog,
    seed: int,
    hero: str | None = None,
    depth: int = 1,
    floor: Floor | None = None,
    tier: int = 0,
) -> World:
    """Begin a run. One that starts deeper, or on a given floor, is practice."""
    name = next(iter(catalog.heroes)) if hero is None else hero.lower()
    if name not in catalog.heroes:
        raise unknown("hero", name, catalog.heroes)
    if not 0 <= tier <= len(catalog.tiers):
        raise InputError(f"there is no tier {tier}; this edition's go from 0 to {len(catalog.tiers)}")
    first = floor or catalog.build_floor(catalog, seed, depth, 0)
    world = World(catalog, seed, stream(seed, "play"), _new_hero(catalog, name, first, tier), first)
    for rule in world.rules.all:
        rule.begin(world)
    world.practice = first.depth > 1 or floor is not None
    for skipped in range(1, first.depth):  # Practice begins about as strong as a run would be by then.
        plan = catalog.ways(seed, skipped)[0]
        for relic in deal_relics(world, skipped)[:1] if plan.offers else ():
            grant(world, relic)
        for staple in (*plan.staples, *plan.reward, *plan.hoard):
            receive(world, staple)
    arrive(world, first)
    world.offer = ()
    world.events.clear()
    return world


def _new_hero(catalog: Catalog, name: str, floor: Floor, tier: int) -> Hero:
    kind = catalog.heroes[name]
    hero = Hero(catalog, kind, floor.start)
    hero.inventory, hero.perks = dict(kind.inventory), dict(kind.perks)
    if tier:
        hero.counters[TIER] = tier
    grow(hero, hero.bonus().health)
    for rule in catalog.tiers[:tier]:
        gain_perks(hero, rule.perks)
    return hero


def score(world: World) -> int:
    """Depth counts most, and kills earn nothing."""
    won = 2000 + 500 * world.tier if world.outcome == "won" else 0
    extra = sum([rule.score(world) for rule in world.rules.all])
    return 100 * world.floor.depth + 2 * world.hero.max_hp + won + extra
