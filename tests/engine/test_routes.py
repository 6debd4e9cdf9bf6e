"""A drawn route is true, unless something that the hero does not know of steps in."""

import gc
import tracemalloc

import pytest

from game.bots.player import Bot
from game.content.editions import NEWEST, load_catalog
from game.engine.foresight.routes import Outlook
from game.engine.state.commands import WAIT
from game.engine.state.vocabulary import FLIT
from game.engine.turn.advance import advance
from game.engine.turn.knowledge import known_monsters
from game.engine.turn.run import new_run

CATALOG = load_catalog(2)
QUIET = ("sleep", "rest")


def unseen_cause(cast, decisions, before):
    """Name what the forecast could not have known, on the turn just played."""
    for decision in decisions:
        if decision.action is FLIT:
            return "a random step"
        if decision.monster not in cast and decision.monster in before and decision.action.name not in QUIET:
            return f"an unknown {decision.kind}"
    return ""


def check(world):
    """Wait out the routes in the real world. Return the turns that were compared, and any excuse."""
    everyone = list(world.floor.monsters.values())  # On a living floor, someone unknown acts on every turn.
    known = everyone if any(monster.errand for monster in everyone) else known_monsters(world)
    cast, outlook = {monster.id for monster in known}, Outlook(world, WAIT, known)
    real = world.fork()
    monsters = {monster.id: monster for monster in real.floor.monsters.values()}
    for turn in range(1, outlook.turns + 1):
        if real.offer:  # The hero was pushed onto a prize, and the game waits for a choice.
            return turn - 1, "a choice"
        decisions = []
        advance(real, WAIT, decisions.append)
        real.hero.hp = real.hero.max_hp = 10**6  # Routes run on past the blows that would kill.
        if cause := unseen_cause(cast, decisions, monsters):
            return turn - 1, cause
        for number, route in outlook.routes.items():
            if not route.fate or turn < route.turn + (route.fate != "queues"):
                walked = [at for at, when in zip(route.tiles, route.turns, strict=True) if when <= turn]
                assert monsters[number].at == [route.start, *walked][-1], (world.seed, world.turn, turn)
            if route.fate == "dies":
                assert (monsters[number].hp <= 0) == (turn >= route.turn)
    return outlook.turns, ""


@pytest.mark.parametrize("hero", CATALOG.heroes)
@pytest.mark.parametrize("edition", [2, NEWEST])
def test_routes_come_true(edition, hero):
    compared, excused, looks = 0, 0, 0
    for seed in range(30):
        world, bot = new_run(load_catalog(edition), seed, hero, 1 + seed % 12), Bot("rote")
        for turn in range(90):
            if world.outcome:
                break
            hunted = not world.offer and any(monster.mood.hunts for monster in known_monsters(world))
            if turn % 3 == 0 and hunted:
                turns, excuse = check(world)
                compared, excused, looks = compared + turns, excused + bool(excuse), looks + 1
            advance(world, bot.command(world))
    assert compared > 600 and excused < looks / 3


def test_looking_ahead_keeps_no_memory():
    """mypyc keeps every `vec` that is passed to it from another group."""

    def play():
        world, bot = new_run(CATALOG, 2, "warden", 5), Bot("careful")
        for _ in range(40):
            advance(world, bot.command(world))

    play()
    gc.collect()
    tracemalloc.start()
    play()
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < 20_000
