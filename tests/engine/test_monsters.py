"""Each monster's own rule. A test is named for its monster, and the last one sees that none is missed."""

import pytest

from game.core.geometry import reach
from game.engine.state.commands import Command
from game.engine.turn.weapons import blows_to_kill
from tests.first_edition import CATALOG
from tests.scene import Scene

HALL = """
    ###############
    #.............#
    #.............#
    #.@....{}......#
    #.............#
    #.............#
    ###############
"""


def hall(kind, **more):
    return Scene(HALL.format("A"), A=f"{kind} hunting", **more)


def beside(kind):
    return Scene("######## #......# #..@A..# #......# ########", A=f"{kind} hunting")


def test_rat_runs_when_hurt():
    scene = beside("rat")
    rat = scene.one("rat")
    rat.hp = rat.max_hp // 2
    scene.wait(2)
    assert rat.mood.name == "fleeing" and reach(rat.at, scene.hero.at) == 3 and scene.taken == 0


def test_jackal_pack_comes_from_two_sides():
    scene = Scene(
        """
        ###########
        #.........#
        #.#######.#
        #.#######.#
        #AA......@#
        ###########
        """,
        A="jackal hunting",
    )
    scene.until(lambda: {jackal.at for jackal in scene.all("jackal")} == {(8, 4), (9, 3)}, 20)
    assert (5, 1) in scene.track(scene.all("jackal")[0])


def test_magpie_takes_loot_home_and_leaves_it_there():
    scene = Scene("########### #m.~~~~~.F# ###########", F="flask").wait(25)
    assert scene.floor.items == {(1, 1): "flask"}
    assert scene.moods(scene.one("magpie")) == ["looting", "hoarding", "guarding"]


def test_bat_flits_every_other_turn():
    scene = hall("bat").wait(4)
    assert [each.action.name == "flit" for each in scene.decisions] == [True, False, True, False]


def test_hound_follows_scent_until_water_breaks_it():
    def found(ford):
        scene = Scene(
            f"""
            ##############
            #h#.......{ford}.@#
            #.#.##########
            #...##########
            ##############
            """
        )
        way = [(1, 2), (1, 3), (2, 3), (3, 3), (3, 2), *((x, 1) for x in range(3, 13))]
        scene.hero.trail = [None if scene.ground(at) == "water" else at for at in way]
        scene.wait(4)
        hound = scene.one("hound")
        assert scene.floor.packs[hound.pack].sense == "smelled"
        return scene

    assert found(".").wait(14).taken > 0
    scene = Scene("######### #h.~...## ######.## ######@## #########")
    scene.hero.trail = [(1, 1), (2, 1), None, (4, 1), (5, 1), (6, 1), (6, 2)]
    assert scene.wait(10).one("hound").at == (1, 1)


def test_slinger_keeps_its_range_and_shoots():
    scene = Scene("############ #@.g.......# ############").wait(8)
    assert reach(scene.one("slinger").at, scene.hero.at) >= 3
    assert scene.taken == 4 * scene.damage("slinger")


def test_slinger_hits_whoever_is_in_the_way():
    scene = Scene("####### #@.A.g# #######", A="rat asleep").wait()
    assert scene.told("hurt", who="slinger", whom="rat") and scene.taken == 0


def test_slinger_can_be_caught():
    scene = Scene(f"{'#' * 40} #@...g{'.' * 33}# {'#' * 40}")
    while not scene.told("hurt", whom="slinger"):
        scene.go("e")
    assert scene.world.turn < 12


def test_stoat_is_fast_and_prefers_vermin():
    scene = Scene("############ #@.s......A# ############", A="rat asleep").wait()
    assert scene.one("stoat").at == (5, 1)
    scene.until(lambda: not scene.all("rat"))
    assert scene.taken == 0


def test_sentry_marks_a_tile_and_can_be_dodged():
    assert beside("sentry").wait().go("ne").taken == 0
    scene = beside("sentry").wait()
    assert scene.taken == 0 and scene.wait().taken == scene.damage("sentry")


def test_sentry_keeps_to_its_post():
    scene = Scene("########### #@......A.# ###########", A="sentry hunting").wait(10)
    assert scene.one("sentry").at == (8, 1)


def test_eel_never_leaves_the_water_but_bites_the_shore():
    scene = Scene("########## #@.~~~~~A# ##########", A="eel hunting on water").wait(8)
    assert scene.taken == 0
    assert scene.go("e").until(lambda: scene.taken) == 3 and scene.one("eel").at == (3, 1)


def test_toad_drags_you_in():
    scene = Scene("######## #@...t.# ########").wait()
    assert scene.hero.at == (4, 1)


def test_crab_cannot_use_diagonals():
    scene = Scene("##### #@..# #.A.# #...# #####", A="crab hunting").wait()
    assert scene.taken == 0 and scene.one("crab").at == (2, 1)
    scene.hit(scene.one("crab"))
    assert scene.told("hurt", whom="crab")[0].amount == scene.catalog.items["sword"].power - 2


def test_jelly_splits_and_shares_its_health():
    scene = beside("jelly").go("e")
    halves = scene.all("jelly")
    assert len(halves) == 2
    assert sum(half.hp for half in halves) == halves[0].max_hp - scene.told("hurt", whom="jelly")[0].amount


def test_jelly_blunders_into_traps():
    scene = Scene("####### #.....# #@.^.A# #.....# #######", A="jelly hunting").wait(2)
    assert scene.told("hurt", whom="jelly", what="trap")


def test_crier_calls_sleepers_to_you():
    picture = "############## #..{}..@.....## ###########.## #######A....## ##############"
    assert Scene(picture.format("."), A="rat asleep").wait(16).taken == 0
    assert Scene(picture.format("f"), A="rat asleep").wait(16).told("hurt", who="rat")


def test_otter_steals_and_runs_home():
    scene = hall("otter")
    scene.hero.inventory = {"flask": 1, "lodestone": 1}
    scene.until(lambda: scene.floor.items)
    assert scene.hero.inventory == {"lodestone": 1} and scene.floor.items == {(7, 3): "flask"}


def test_mole_digs_toward_sound():
    scene = Scene("######### #@.###.M# #########").wait(5)
    assert scene.one("mole").at == (7, 1)
    scene.go("e").until(lambda: scene.taken)
    assert [scene.ground((x, 1)) for x in (3, 4, 5)] == ["rubble"] * 3


def test_newt_is_not_slowed_by_water():
    def turns(kind):
        scene = Scene("######## #@.~~~A# ########", A=f"{kind} hunting")
        return scene.until(lambda: scene.taken)

    assert (turns("newt"), turns("hound")) == (5, 8)


def test_newt_dies_in_a_puddle_that_dries():
    scene = Scene("###### #@A..# ######", A="newt hunting")
    scene.one("newt").hp = 1
    assert [scene.go("e").ground((3, 1)), scene.ground((4, 1))] == ["water", "floor"]
    assert scene.wait(scene.catalog.breeds["newt"].traits[0].turns).ground((3, 1)) == "floor"


def test_a_brood_runs_out():
    scene = Scene("###### #@..A# ######", A="queen hunting")
    for _ in range(300):
        scene.wait().floor.monsters = {(4, 1): scene.one("queen")}
    assert len(scene.told("spawned")) == 24 and scene.one("queen").hp == 2


def test_a_shriek_is_heard_within_its_turn():
    scene = Scene("########## #@.A#...B# #.#####.## #.......## ##########", A="crier", B="hound asleep")
    scene.until(lambda: scene.told("shrieked"))
    assert scene.one("hound").mood.name != "asleep" and not scene.world.noises


def test_a_guard_leaves_a_burning_post_and_comes_back():
    scene = Scene("############## #@.....A.....# ##############", A="sentry")
    sentry = scene.one("sentry")
    scene.use("firepot", sentry.at).wait(6)
    assert sentry.max_hp - sentry.hp == 4 and abs(sentry.at[0] - 7) == 2
    assert abs(scene.wait(6).one("sentry").at[0] - 7) <= 1


@pytest.mark.parametrize("kind", ["hound", "sentry", "ogre", "boar"])
def test_thorns_answer_every_blow(kind):
    scene = Scene("####### #@..A.# #######", A=f"{kind} hunting").sturdy()
    scene.hero.perks["thorns"] = 2
    blows = scene.wait(8).told("hurt", whom="you")
    assert blows and scene.one(kind).hp == 500 - 2 * len(blows)


@pytest.mark.parametrize(("mood", "held"), [("hunting", 0), ("hunting", 3), ("asleep", 0), ("asleep", 5)])
def test_blows_to_kill_are_the_blows_that_it_takes(mood, held):
    scene = Scene("#### #@A# ####", A=f"boar {mood}")
    boar = scene.one("boar")
    boar.delay = held
    told = blows_to_kill(scene.world, boar)
    while boar.hp:
        scene.go("e")
    assert scene.world.turn == told


def test_salamander_trails_fire_and_fears_water():
    scene = Scene("######## #@.~..A# ########", A="salamander hunting")
    scene.hero.at = (4, 1)
    scene.wait()
    assert scene.ground((6, 1)) == "fire"
    assert Scene("######## #@.~..A# ########", A="salamander hunting").wait(9).taken == 0


def test_puffball_confuses_those_near_when_it_dies():
    scene = Scene("######## #@pAA..# ########", A="hound hunting").go("e").wait()
    assert scene.told("hurt", who="hound", whom="hound") and scene.taken == 0


def test_spider_webs_the_way_out():
    scene = hall("spider").wait()
    assert [scene.ground((1, y)) for y in (2, 3, 4)] == ["web"] * 3
    crossing = Scene("####### #@&&&A# #######", A="spider hunting").wait(5)
    assert crossing.one("spider").at == (2, 1) and crossing.ground((3, 1)) == "web"


def test_boar_charges_and_a_wall_stuns_it():
    assert hall("boar").wait(2).taken == 2 * CATALOG.breeds["boar"].damage
    scene = hall("boar").wait().go("n")
    assert scene.taken == 0 and scene.one("boar").at == (1, 3) and scene.told("stunned")


def test_ant_bites_harder_in_company():
    scene = Scene("##### #a@a# #####").wait()
    assert scene.taken == 2 * (scene.damage("ant") + scene.catalog.breeds["ant"].traits[0].amount)


def test_queen_hatches_ants_and_stays_put():
    scene = hall("queen").wait(60)
    assert scene.one("queen").at == (7, 3) and len(scene.all("ant")) == 4


def test_mender_goes_to_heal():
    scene = Scene("######### #d.....A# #########", A="ogre hurt")
    ogre = scene.one("ogre")
    scene.until(lambda: ogre.hp == ogre.max_hp)
    assert scene.moods(scene.one("mender"))[0] == "tending"


def test_raider_shoves_you_into_things():
    scene = Scene("##### #^@G# #####").wait()
    assert scene.hero.at == (1, 1) and scene.told("hurt", whom="you", what="trap")


def test_ogre_flattens_an_arc_friends_and_all():
    scene = Scene("###### #.A..# #.@O.# #....# ######", A="rat asleep").wait().go("s")
    assert scene.told("killed", who="ogre", whom="rat") and scene.taken == scene.damage("ogre")
    assert beside("ogre").wait().go("w").taken == 0


def test_shade_drifts_through_walls():
    scene = Scene("########## #@.####.V# ##########")
    assert scene.until(lambda: scene.taken) == 12
    assert scene.ground((4, 1)) == "wall"


def test_echo_moves_only_when_you_do():
    scene = hall("echo").wait(3)
    assert scene.one("echo").at == (7, 3)
    assert scene.go("w").one("echo").at == (5, 3)


def test_moth_drinks_oil():
    scene = beside("moth")
    oil = scene.hero.stock["oil"]
    assert oil - scene.wait().hero.stock["oil"] == 1 + scene.catalog.breeds["moth"].traits[0].oil


def test_seer_makes_for_where_you_are_going():
    scene = Scene(
        "########## #@.......# #........# #........# #........# #..A.....# ##########", A="seer hunting"
    )
    scene.go("e")
    assert scene.decisions[0].mood.name == "ambushing" and scene.decisions[0].board.at((6, 1)) == 0


def test_revenant_falls_to_bones():
    scene = beside("revenant")
    scene.one("revenant").hp = 1
    assert scene.go("e").one("bones").at == (4, 2)


def test_bones_rise_unless_broken():
    scene = beside("bones")
    assert scene.until(lambda: scene.all("revenant")) == 7
    scene = beside("bones")
    scene.one("bones").hp = 1
    assert not scene.go("e").wait(10).floor.monsters


def test_keeper_has_three_phases_and_the_lodestone():
    scene = beside("keeper")
    for phase in ("keeper", "keeper_calling", "keeper_fleeing"):
        scene.one(phase).hp = 1
        scene.hero.inventory["javelin"] = 1
        scene.give(Command("use", scene.one(phase).at, "javelin"))
    assert "lodestone" in scene.floor.items.values()


def test_keeper_calling_shoots_and_calls_shades():
    scene = hall("keeper_calling").wait(12)
    assert scene.all("shade") and scene.told("hurt", who="keeper_calling")


def test_keeper_fleeing_limps_off_and_mends():
    scene = Scene(HALL.format("A"), A="keeper_fleeing hurt")
    keeper = scene.one("keeper_fleeing")
    hp = keeper.hp
    scene.wait(2)
    assert keeper.at[0] == 8 and keeper.hp > hp


def test_every_monster_has_a_scene_and_a_rule_of_its_own():
    breeds = CATALOG.breeds
    assert [name for name in breeds if not any(test.startswith(f"test_{name}_") for test in globals())] == []
    natures = {
        (b.desires, b.gait, b.pace, tuple(map(type, b.abilities + b.traits)), b.becomes)
        for b in breeds.values()
    }
    assert len(natures) == len(breeds) >= 24
