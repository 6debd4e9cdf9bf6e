"""On floors as the game makes them, a bot opens each kind of lock by its living key."""

from dataclasses import replace
from functools import cache

import pytest
from msgspec import structs

from game.bots.player import Bot
from game.content.editions import load_catalog
from game.engine.turn.advance import advance
from game.engine.turn.objectives import standing
from game.engine.turn.run import new_run

CATALOG = load_catalog(3)


@cache
def with_only(lock):
    """Return the edition with one lock, and no other works, on its first floor."""
    plan = structs.replace(CATALOG.floors[0], lock=lock, works=())
    plans = {name: each for name, each in CATALOG.plans.items() if 1 not in each.depths}
    return replace(CATALOG, plans={plan.id: plan} | plans, floors=(plan, *CATALOG.floors[1:]))


def heist(catalog, seed):
    """Return the kinds of event by which the careful bot took the prize, or None if it did not."""
    world, bot, told = new_run(catalog, seed, list(catalog.heroes)[seed % 4]), Bot(), []
    while not (world.outcome or standing(world) or world.floor.depth > 1 or world.turn > 300):
        told += advance(world, bot.command(world))
    return told if standing(world) > 0 else None


def by_key(told):
    return told is not None and all(event.kind.name != "forced" for event in told)


@pytest.mark.parametrize("lock", CATALOG.locks)
def test_the_careful_bot_opens_it_by_its_key_on_some_floor(lock):
    assert any(by_key(heist(with_only(lock), seed)) for seed in range(12))


@pytest.mark.parametrize("seed", [14, 21])
def test_the_careful_bot_can_rob_a_floor_with_no_death_on_it(seed):
    assert by_key(told := heist(CATALOG, seed))
    assert "killed" not in {event.kind.name for event in told}
