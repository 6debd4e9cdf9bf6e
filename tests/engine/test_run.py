import hashlib
import json

import numpy as np
import pytest

from game.boards.flood import UNREACHED
from game.bots.player import Bot
from game.bots.trial import play_out
from game.core.errors import InputError
from game.core.terrain import text_rows
from game.engine.state.commands import WAIT, Command, Refused
from game.engine.turn.advance import advance
from game.engine.turn.knowledge import look_around
from game.mapgen.maze.generator import maze_generator
from tests.first_edition import CATALOG, floor_from_layout, floor_generator, new_run
from tests.scene import Scene

DEPTHS = range(1, 13)


def descend(world):
    world.hero.at = world.floor.stairs
    advance(world, Command("descend"))
    advance(world, Command("choose", what=world.offer[0].name))


def test_a_floor_depends_on_seed_and_depth_alone():
    world = new_run(5, "thief")
    for depth in DEPTHS[1:]:
        advance(world, WAIT)
        world.hero.hp = world.hero.max_hp
        descend(world)
        shown = floor_generator(depth).build(5)
        assert np.array_equal(shown.tiles, world.floor.land.tiles) and shown.start == world.hero.at
        assert shown.own_fields()["monsters"] == [(m.label, *at) for at, m in world.floor.monsters.items()]
        assert shown.floor.items == world.floor.items


def test_rooms_caves_and_mazes_take_turns():
    assert [floor_generator(depth).build(1).floor.generator for depth in DEPTHS] == [
        "rooms",
        "cave",
        "maze",
    ] * 4


@pytest.mark.parametrize("depth", DEPTHS)
def test_a_floor_has_what_its_plan_promises_within_reach(depth):
    catalog = CATALOG
    plan = catalog.plan(depth)
    for seed in range(15):
        floor = floor_generator(depth).build(seed).floor
        board = floor.land.board("hands", ((floor.start, 0),))
        assert all(board.at(at) != UNREACHED for at in (floor.stairs, *floor.items, *floor.monsters))
        assert min(board.at(at) for at in floor.monsters) >= 5
        assert all(
            list(floor.items.values()).count(name) >= plan.staples.count(name) for name in plan.staples
        )
        promised = set(catalog.set_pieces[plan.set_piece].legend.values()) if plan.set_piece else set()
        assert promised & set(catalog.breeds) <= {monster.label for monster in floor.monsters.values()}


@pytest.mark.golden
def test_floors_are_the_same_for_ever():
    layouts = [floor_generator(depth).build(seed) for seed in (1, 90210) for depth in DEPTHS]
    text = json.dumps([[text_rows(each.tiles), each.start, each.goal, each.own_fields()] for each in layouts])
    assert (layouts[0].version, hashlib.sha256(text.encode()).hexdigest()[:16]) == (1, "a33dc6ddcd79422f")


def test_the_careful_bot_gets_through_the_first_two_floors():
    """How far it goes after that is tuning. Whole wins are in test_released.py."""
    for seed in (1, 2, 3):
        world, bot = new_run(seed), Bot("careful")
        while world.floor.depth < 3:
            assert not world.outcome and world.turn < 2000
            advance(world, bot.command(world))


def test_the_reckless_bot_dies():
    assert play_out(new_run(1), Bot("reckless")).outcome == "died"


def test_a_bot_plays_a_seed_the_same_way_twice():
    first, second = (play_out(new_run(4), Bot("reckless")) for _ in range(2))
    assert first == second and first.turns > 20


def test_the_bot_knows_nothing_of_the_unseen():
    world, bot, blind = new_run(3), Bot(), Bot()
    for _ in range(150):
        emptied = world.fork()
        emptied.floor.monsters = {at: m for at, m in emptied.floor.monsters.items() if world.sees(at)}
        command = bot.command(world)
        assert blind.command(emptied) == command
        advance(world, command)


def test_the_way_out_needs_the_lodestone():
    world = new_run(1, depth=12)
    with pytest.raises(Refused, match="without the Lodestone"):
        advance(world, Command("descend"))
    world.hero.inventory["lodestone"] = 1
    advance(world, Command("descend"))
    assert world.outcome == "won"


@pytest.mark.parametrize(
    "command",
    [
        Command("move", (0, -1)),
        Command("move", (5, 0)),
        Command("move"),
        Command("rest"),
        Command("take"),
        Command("close"),
        Command("descend"),
        Command("choose", what="vigour"),
        Command("use", what="nonsense"),
        Command("use", (99, 99), "decoy"),
        Command("use", None, "decoy"),
    ],
)
def test_a_refused_command_costs_nothing(command):
    scene = Scene("###### #@..A# ######", A="bat hunting")
    scene.hero.inventory["decoy"] = 1
    before = scene.world.rng.state(), scene.hero.stock["oil"]
    with pytest.raises(Refused):
        scene.give(command)
    assert (scene.world.rng.state(), scene.hero.stock["oil"]) == before
    assert scene.world.turn == 0 and scene.hero.inventory == {"decoy": 1} and not scene.world.events


def test_only_rest_heals_and_it_burns_oil():
    scene = Scene("### #@# ###", hero_hp=100)
    tuning, scene.hero.hp = scene.catalog.rules["resting"], 1
    oil = scene.wait(20).hero.stock["oil"]
    assert scene.hero.hp == 1
    scene.give(Command("rest"))
    assert (scene.hero.hp, scene.hero.stock["oil"]) == (
        1 + tuning.rest_heal,
        oil - 1 - tuning.rest_oil * tuning.rest_heal,
    )


def test_shades_come_when_the_lamp_is_out():
    world = new_run(1)
    world.hero.stock["oil"] = 0
    advance(world, WAIT)
    assert "shade" in [monster.label for monster in world.floor.monsters.values()]


def test_a_lit_room_is_seen_whole_and_a_dark_one_by_the_lamp():
    scene = Scene(f"{'#' * 16} #@{'.' * 13}# {'#' * 16}")
    assert scene.world.sees((14, 1))
    scene.floor.lit = ~scene.floor.lit
    look_around(scene.world)
    lamp = scene.catalog.tuning.lamp
    assert scene.world.sees((1 + lamp, 1)) and not scene.world.sees((2 + lamp, 1))


def test_a_boon_is_not_offered_past_its_limit():
    world = new_run(2)
    for _ in range(11):
        descend(world)
    assert all(world.hero.relics.count(boon.id) <= boon.most for boon in world.catalog.relics.values())


@pytest.mark.parametrize(("arguments", "says"), [({"hero": "theif"}, "'thief'"), ({"depth": 13}, "1 to 12")])
def test_a_wrong_start_is_explained(arguments, says):
    with pytest.raises(InputError, match=says):
        new_run(1, **arguments)


def test_a_wall_that_crumbles_out_of_sight_is_not_remembered():
    scene = Scene("###### #@...# #.#### #....# ######").use("wall_seed", (3, 1)).go("s s e")
    assert scene.floor.known.kind((3, 1)).id == "raised_wall"
    assert scene.wait(25).floor.known.kind((3, 1)).id == "floor"


def test_bracing_softens_the_turn_after_a_wait():
    scene = Scene("#### #@A# ####", A="hound hunting").sturdy()
    scene.hero.perks["brace"] = 2
    bite = scene.damage("hound")
    assert [event.amount for event in scene.wait().go("e e").told("hurt", whom="you")] == [
        bite,
        bite - 2,
        bite,
    ]


@pytest.mark.parametrize("size", [(7, 5), (21, 11), (31, 17)])
def test_the_last_floor_has_its_keeper_on_any_map(size):
    for seed in range(10):
        floor = floor_from_layout(maze_generator(size, {}).build(seed), seed, 12)
        assert "keeper" in [monster.label for monster in floor.monsters.values()]


def test_no_boon_is_offered_twice_in_the_first_five_stairs():
    world, offered = new_run(4), []
    for _ in range(5):
        world.hero.at = world.floor.stairs
        advance(world, Command("descend"))
        offered += [offer.name for offer in world.offer]
        advance(world, Command("choose", what=world.offer[0].name))
    assert len(set(offered)) == 15


def test_nothing_is_dropped_on_a_trap():
    scene = Scene("###### #@.^.# ######").use("javelin", (3, 1))
    assert list(scene.floor.items) in ([(2, 1)], [(4, 1)])


def test_the_first_blow_from_tall_grass_is_double():
    scene = Scene('##### #@"A# #####', A="hound hunting").sturdy().go("e e e")
    assert [event.amount for event in scene.told("hurt", who="you")] == [10, 5]
