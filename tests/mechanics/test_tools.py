"""The heroes' tools and the board items of edition 2."""

import pytest

from game.engine.foresight.routes import Outlook
from game.engine.state.commands import Command, Refused
from game.mechanics.actions.using import RECHARGE
from tests.scene import Second

FORK = """
#############
#A....^.....#
#.#########@#
#...........#
#############
"""


def fork(hero, monster="goblin"):
    return Second(FORK, hero=hero, A=f"{monster} hunting")


def empty(hero):
    scene = Second(FORK, hero=hero, A="coin")
    scene.floor.known = scene.floor.land.bare()
    return scene


def test_left_alone_a_walker_goes_round():
    assert fork("warden").wait(13).told("hurt", whom="you", who="goblin")


@pytest.mark.parametrize(("hero", "aim"), [("warden", (6, 3)), ("thief", (8, 1)), ("tinker", (6, 3))])
def test_each_tool_sends_it_over_the_spikes(hero, aim):
    scene = fork(hero).tool(aim).wait(6)
    assert scene.told("hurt", whom="goblin", what="spikes") and not scene.floor.monsters


def test_posted_ferrets_send_it_over_the_spikes():
    scene = Second(FORK.replace("A....^", "A^...."), hero="piper", A="goblin hunting")
    scene.one("goblin").delay = 3
    assert scene.tool((8, 3)).wait(6).told("hurt", whom="goblin", what="spikes")


def test_with_no_way_round_they_fight_the_ferrets():
    scene = (
        Second("############ #A........@# ############", hero="piper", A="goblin hunting")
        .tool((6, 1))
        .wait(8)
    )
    assert scene.told("hurt", who="goblin", whom="ferret") and scene.told("killed", who="ferret")


def test_a_ferret_fetches():
    scene = Second("########## #@......A# ##########", hero="piper", A="flask").wait(12)
    assert scene.hero.inventory == {"flask": 1}


def test_the_whistle_calls_a_ferret_when_none_is_left():
    scene = Second("###### #@...# ######", hero="piper")
    scene.floor.monsters.clear()
    assert len(scene.tool((3, 1)).all("ferret")) == 1 and scene.taken == 3


def test_a_kill_by_the_ground_pays_oil_and_recharge():
    scene, idle = fork("warden").tool((6, 3)), empty("warden").tool((6, 3))
    scene.wait(6), idle.wait(6)
    assert (
        scene.hero.stock["oil"] > idle.hero.stock["oil"]
        and scene.hero.status[RECHARGE] < idle.hero.status[RECHARGE]
    )


def test_the_tool_must_recharge():
    scene = fork("warden").tool((6, 3))
    with pytest.raises(Refused, match="will be ready in"):
        scene.tool((7, 3))
    scene.until(lambda: RECHARGE not in scene.hero.status)
    assert (7, 3) in scene.tool((7, 3)).floor.tokens


def test_chalk_goes_from_wall_to_wall():
    scene = Second("######### #.......# #@......# #.......# #########").tool((5, 1))
    assert sorted(scene.floor.tokens) == [(5, 1), (5, 2), (5, 3)]


def test_the_tinker_has_one_block_and_can_lift_a_wall():
    scene = empty("tinker").tool((6, 3))
    scene.hero.status.clear()
    assert (scene.tool((7, 3)).ground((6, 3)), scene.ground((7, 3))) == ("floor", "block")
    scene.hero.status.clear()
    assert scene.tool((9, 2)).ground((9, 2)) == "rubble"


def test_a_false_trail_is_no_stun_at_the_heros_feet():
    scene = Second("######## #...A@.# ########", hero="thief", A="goblin hunting").tool((1, 1))
    assert scene.taken == scene.damage("goblin")


def test_stepping_up_and_striking_are_one_turn_so_a_doorway_is_not_free():
    scene = Second("######## #AAA..@# ########", A="rat hunting")
    while scene.floor.monsters:
        scene.give(Command("move", (-1, 0)) if (5, 1) in scene.floor.monsters else Command("wait"))
    assert scene.taken == 3 * scene.damage("rat")


ROOM = "############ #AA.......@# #A.........# ############"


@pytest.mark.parametrize("hero", ["warden", "thief", "tinker"])
@pytest.mark.parametrize(
    ("item", "monster", "aim"),
    [
        ("bait", "jackal", (4, 1)),
        ("coin", "goblin", (4, 1)),
        ("musk", "goblin", (3, 1)),
        ("madcap", "goblin", (3, 1)),
    ],
)
def test_the_hungry_the_greedy_and_the_hostile_can_be_set_on_each_other(hero, item, monster, aim):
    scene = Second(ROOM, hero=hero, A=f"{monster} hunting").sturdy().wait()
    assert scene.use(item, aim).wait(4).told("hurt", who=monster, whom=monster)


def test_a_bolting_monster_tramples_those_behind_it():
    scene = Second("########### #...BB.A.@# ###########", A="goblin hunting", B="rat hunting")
    for rat in scene.all("rat"):
        rat.delay = 9
    scene.one("goblin").status["panicked"] = 6
    assert scene.wait(3).told("killed", who="goblin", whom="rat")


def test_the_hero_pushes_past_what_no_blow_can_hurt():
    scene = Second("###### #@A..# ######", A="stalker hunting").go("e")
    assert (scene.hero.at, scene.one("stalker").at) == ((2, 1), (1, 1))


def test_aiming_foretells_the_result():
    scene = fork("warden")
    (before,), (after,) = (
        Outlook(scene.world, c).routes.values() for c in (Command("wait"), Command("tool", (6, 3)))
    )
    assert (before.fate, before.turn) == ("attacks", 12)
    assert (after.fate, after.turn, after.cause, after.end()) == ("dies", 5, "spikes", (6, 1))
