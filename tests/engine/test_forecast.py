import random
from itertools import chain

import pytest

from game.bots.player import Bot
from game.core.geometry import DIRECTIONS, reach
from game.engine.foresight.forecast import forecast
from game.engine.foresight.race import race_line
from game.engine.state.commands import Command, Refused
from game.engine.state.land import positions
from game.engine.turn.advance import advance
from game.engine.turn.knowledge import known_monsters
from tests.first_edition import new_run
from tests.scene import Scene


def outline(decisions):
    return [(each.mood, each.action, each.to, each.tiles) for each in decisions]


def could_meddle(world, stranger, seen):
    """Could an unseen monster's turn bear on those in sight, by being near them or of their pack?"""
    return any(reach(stranger.at, each.at) <= 6 or stranger.pack == each.pack for each in seen)


def goals_among(monsters, decisions):
    return {m.id for each in decisions for m in monsters if each.board and each.board.at(m.at) == 0}


def test_forecasts_are_true_unless_something_unseen_steps_in():
    checked = wrong = 0
    dice = random.Random(1)
    for seed in range(36):
        world, bot = new_run(seed, depth=seed % 12 + 1), Bot("reckless")
        world.hero.hp = world.hero.max_hp = 10_000
        world.hero.inventory = {name: 9 for name, item in world.catalog.items.items() if item.effect}
        for _ in range(220):
            seen, command = known_monsters(world), bot.command(world)
            if seen and dice.random() < 0.5:
                use = Command("use", dice.choice(seen).at, dice.choice(sorted(world.hero.inventory)))
                command = dice.choice([Command("wait"), Command("move", dice.choice(DIRECTIONS)), use])
            try:
                foreseen = forecast(world, command) if seen else None
            except Refused:
                continue
            strangers = [m for m in world.floor.monsters.values() if m not in seen]
            quarry = goals_among(strangers, chain(*foreseen.plans.values())) if seen else set()
            happened = []
            advance(world, command, happened.append)
            if world.offer or world.outcome:
                break
            quarry |= goals_among(
                strangers, [each for each in happened if each.monster in {m.id for m in seen}]
            )
            active = {each.monster for each in happened if each.action.name not in ("sleep", "rest")}
            # A random step is shown as such, and whoever moves after one cannot be foretold.
            flits = [index for index, each in enumerate(happened) if each.action.name == "flit"]
            sure = happened[: flits[0] + 1] if flits else happened
            for monster in seen:
                actual = outline(each for each in sure if each.monster == monster.id)
                checked += 1
                if actual != outline(foreseen.plans.get(monster.id, []))[: len(actual) if flits else None]:
                    wrong += 1
                    meddlers = quarry | {m.id for m in strangers if could_meddle(world, m, seen)}
                    assert active & meddlers, (seed, world.turn)
    assert checked > 3000 and wrong < checked / 100


def test_a_forecast_changes_nothing_and_gives_no_draw_away():
    scene = Scene("####### #.....# #@..A.# #.....# #######", A="bat hunting")
    state = scene.world.rng.state()
    seen = forecast(scene.world)
    assert [plan.action.name for plan in seen.plans[0]] == ["flit"] and list(seen.after.floor.monsters) == [
        (4, 2)
    ]
    assert scene.world.rng.state() == state and scene.world.turn == 0


def test_the_unseen_take_no_part():
    scene = Scene("###### #@.### ##.### ##..A# ######", A="hound hunting")
    assert forecast(scene.world).plans == {}


def test_a_forecast_knows_a_fatal_step():
    scene = Scene("###### #.@.A# ######", hero_hp=1, A="hound hunting")
    assert [forecast(scene.world, Command("move", (dx, 0))).fatal for dx in (-1, 1)] == [False, True]


def test_the_race_line_allows_for_pace():
    def last_safe(kind):
        scene = Scene(f"{'#' * 15} #@{'.' * 11}A# {'#' * 15}", A=kind)
        return max(positions(race_line(scene.world, [scene.one(kind)])))[0]

    assert [last_safe(kind) for kind in ("stoat", "hound", "toad", "queen")] == [4, 6, 8, 13]


@pytest.mark.parametrize("ground", list(".*^~;&-="))
@pytest.mark.parametrize("kind", ["hound", "stoat", "shade", "mole"])
@pytest.mark.parametrize("held", [0, 2])
def test_no_hunter_beats_the_race_line(kind, ground, held):
    scene = Scene(f"{'#' * 14} #A{ground}{'.' * 9}@# {'#' * 14}", A=f"{kind} hunting").sturdy()
    hunter = scene.one(kind)
    scene.floor.known, hunter.delay = scene.floor.land, held
    farthest = min(positions(race_line(scene.world, [hunter])))
    scene.go("w " * (12 - farthest[0]))
    assert scene.hero.at == farthest != (12, 1)


def test_fire_does_not_slow_a_hunter_on_the_race_line():
    scene = Scene(f"{'#' * 15} #A*{'.' * 10}@# {'#' * 15}", A="hound hunting")
    assert min(positions(race_line(scene.world, [scene.one("hound")]))) == (8, 1)
