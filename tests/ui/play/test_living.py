"""What the screen says of a living floor."""

import pytest

from game.content.editions import load_catalog
from game.core.wording import plural
from game.engine.state.commands import WAIT
from game.engine.state.vocabulary import STANDING
from game.engine.state.world import Slot, Token
from game.engine.turn.belongings import receive
from game.engine.turn.errands import keys
from game.engine.turn.harm import hurt
from game.engine.turn.knowledge import known_monsters
from game.engine.turn.objectives import MET
from game.engine.turn.run import new_run
from game.ui.play.menus import inventory_items
from tests.floors.test_heists import with_only
from tests.mechanics.test_locks import is_open, tally_door, vault
from tests.scene import Third
from tests.ui.play.driver import Player


def test_a_key_that_has_to_be_fetched_is_pointed_out_until_the_prize_is_taken():
    world = new_run(with_only("ogre_plate"), 3)
    (ogre,) = keys(world)[0].bearers
    line = next(line for line in Player(world).text.splitlines() if "O ogre" in line)
    assert not world.feels(ogre.at) and "key, " in line
    world.floor.counters[STANDING] = MET
    assert ogre not in known_monsters(world)


def test_the_sidebar_counts_down_an_open_door():
    scene = tally_door()
    scene.until(lambda: is_open(scene) or scene.floor.timers)
    assert "door open for" in Player(scene.world).text


def test_one_whose_errand_is_unknown_is_said_to_go_the_way_that_it_goes():
    scene = Third("############ #s......h.@# ############", s="seam", h="hauler doing haul")
    scene.one("hauler").heading = (-1, 0)
    assert "going west" in Player(scene.world).text


def test_one_press_of_rest_spends_about_a_jar():
    world = new_run(load_catalog(3), 3)
    world.floor.monsters.clear()
    world.hero.hp, world.hero.stock["oil"] = 5, 200
    assert "You rest: 4 health for 32 oil." in Player(world).press("r").text


def test_the_death_of_a_hunter_is_told_however_far_off():
    scene = Third(f"{'#' * 24} #@{'#' * 22} #.{'#' * 22} #{'.' * 19}0.R# {'#' * 24}", R="rat hunting")
    scene.one("rat").hp = 1
    shown = Player(scene.world).press(". . .")
    assert not scene.floor.monsters and "rat" in shown.session.log[-1].text


def test_the_fight_key_lies_in_wait_until_the_door_opens():
    scene = tally_door()
    shown = Player(scene.world)
    for _ in range(3):
        if not scene.floor.timers:
            shown.press("a")
    assert scene.world.turn > 3 and "door open for" in shown.text


def test_the_fight_key_spares_a_worker():
    scene = Third("###### #h@G.# ######", h="hauler doing haul", G="goblin hunting")
    Player(scene.world).press("a")
    assert scene.one("hauler").hp == scene.one("hauler").max_hp and scene.one("goblin").hp < 8


def test_an_altar_counts_the_dead_at_once():
    scene = vault("altar", "R.....", "R.....", "......", "......", ".....@", R="rat asleep")
    for rat in scene.all("rat"):
        hurt(scene.world, rat, 99, "sword", scene.hero)
    assert is_open(scene.wait())


def test_a_throw_that_would_lay_nothing_says_so():
    scene = Third("###### #@.v.# ######", v="vault_floor")
    scene.hero.inventory = {"caltrops": 1}
    shown = Player(scene.world).press("i enter")
    assert (
        "as it is" in shown.mouse((3, 1), "move").text and "as it is" not in shown.mouse((4, 1), "move").text
    )


def test_the_fight_key_does_not_cut_its_way_through_a_worker():
    scene = Third("########### #@g.....G.# ###########", g="goat doing graze", G="goblin hunting")
    Player(scene.world).press("a")
    assert not scene.told("hurt", who="you", whom="goat") and scene.one("goat").hp == 8


def test_the_fight_key_passes_no_time_with_nothing_to_wait_for():
    scene = Third("############ #s......h.@# ############", s="seam", h="hauler doing haul")
    assert "nothing in sight to fight" in Player(scene.world).press("a").text and scene.world.turn == 0


def test_a_stray_letter_takes_no_prize():
    scene = Third("#### #@.# ####")
    receive(scene.world, "coffer")
    shown = Player(scene.world).press(". a b")
    assert scene.world.offer
    shown.press("enter")
    assert [slot.level for slot in scene.hero.slots] == [0, 1]


def test_a_pull_onto_a_prize_opens_it():
    scene = Third("####### #@..G.# #######", G="goblin hunting")
    scene.hero.slots, scene.floor.items[4, 1] = (Slot("changeling", 1),), "coffer"
    assert "Choose one" in Player(scene.world).press("t enter").text


def test_an_aim_at_a_boss_gives_the_turns_that_it_will_really_last():
    scene = Third("######## #@...Q.# ########", Q="rat_queen hunting")
    scene.hero.slots, scene.floor.depth = (Slot("tune", 1),), 3
    assert "Tune on the Rat Queen, reach 6, 4 turns" in Player(scene.world).press("t").text


def test_a_blow_lands_on_the_turn_that_a_charm_ends():
    scene = Third("##### #@G.# #####", G="goblin hunting")
    scene.hero.slots = (Slot("tune", 1),)
    shown = Player(scene.world).press("t enter")
    while scene.one("goblin").status.get("charmed"):
        shown.press(".")
    assert "comes to its senses" in shown.text and "no blow hurts it" not in shown.text
    shown.press("l")
    assert scene.hero.at == (1, 1) and all(goblin.hp < goblin.max_hp for goblin in scene.all("goblin"))


def test_a_fatal_aim_has_to_be_confirmed():
    scene = Third("####### #G@...# #######", G="goblin hunting")
    scene.hero.slots, scene.hero.hp = (Slot("chalk", 1),), 1
    shown = Player(scene.world).press("t enter")
    assert "That would kill you" in shown.text and not scene.world.outcome
    assert shown.press("enter").world.outcome == "died"


def test_fire_underfoot_is_shown_beside_the_hero():
    assert "@*" in Player(Third("##### #.@.# #####", **{"@": "hero on fire"}).world).text


def test_things_of_one_noun_are_told_apart_in_a_crowded_sidebar():
    scene = Third(f"{'#' * 12} #@.GJRSHZNA# {'#' * 12}")
    scene.hero.inventory = dict.fromkeys(["amber_phial", "rosy_phial", "flask"], 1)
    assert "amber, rosy" in " ".join(line[58:].strip() for line in Player(scene.world).text.splitlines())


@pytest.mark.parametrize(("depth", "told"), [(1, True), (2, False)])
def test_only_on_the_first_floor_does_the_sidebar_tell_what_comes_of_an_aim(depth, told):
    scene = Third("########## #@.G0....# ##########", G="goblin hunting")
    scene.floor.depth = depth
    aiming = Player(scene.world).press("w").text
    assert "✗" in aiming and ("dies" in aiming) == told


def test_a_scar_does_not_hide_a_boulder_and_a_cornered_monster_is_said_to_be():
    scene = Third("###### #B.@G# ######", B="boulder", G="goblin hunting")
    scene.floor.tokens[1, 1], scene.one("goblin").status["panicked"] = Token("scar", 9), 5
    shown = Player(scene.world).text
    assert f"{scene.floor.land.kind((1, 1)).glyph}†" in shown and "cornered" in shown


def test_a_death_under_a_body_is_marked_while_aiming():
    scene = Third("####### #@..R## #######", hero="tinker", R="rat hunting")
    scene.floor.depth = 2
    aiming = Player(scene.world).press("w").text
    assert "R✗" in aiming and "R 3♥" in aiming


def test_plurals():
    nouns = ["hatch", "lynx", "effigy", "huntsman", "jelly", "rat", "spikes"]
    assert " ".join(map(plural, nouns)) == "hatches lynxes effigies huntsmen jellies rats spikes"


def test_a_journey_waits_for_one_who_is_at_work_in_the_only_way():
    scene = Third("######### #@j....># ##p###.## ######p## #########", j="magpie doing peddle", p="post")
    scene.until(lambda: scene.one("magpie").last.name == "work" and scene.one("magpie").at == (2, 1))
    shown = Player(scene.world).press(">")
    assert "You wait for the magpie." in [message.text for message in shown.session.log]
    assert scene.world.turn > 3 and not scene.told("hurt")


@pytest.mark.parametrize(("state", "listed"), [("doing watch", True), ("hunting", False)])
def test_a_fight_clears_bystanders_from_the_sidebar(state, listed):
    scene = Third(f"{'#' * 14} #j.@.......G.# {'#' * 14}", j="magpie doing snatch", G=f"goblin {state}")
    assert ("magpie" in Player(scene.world).text) == listed


def test_the_heros_first_strike_is_not_passed_off_as_the_work_of_an_aim():
    scene = Third("######### #@.....G# #########", G="goblin hunting")
    assert "loses 5 to your blow" in Player(scene.world).press("t").text


@pytest.mark.parametrize(("hp", "said"), [(4, True), (11, False)])
def test_a_badly_hurt_hero_is_told_what_the_stairs_would_heal(hp, said):
    world = new_run(load_catalog(3), 3, depth=4)
    world.hero.hp, world.hero.max_hp = hp, 20
    assert ("the stairs heal 8" in Player(world).text) == said
    assert ("the stairs heal" in Player(world).text) == said


def test_health_can_be_bought_with_hunters_on_the_way_but_not_under_a_blow():
    scene = Third("######## #@...G.# ########", G="goblin hunting")
    scene.hero.hp = 100
    shown = Player(scene.world).press("r")
    assert scene.hero.hp == 102
    assert "you would be hurt" in shown.press(". r").text and scene.hero.hp == 102


@pytest.mark.parametrize(("haulers", "asks"), [("h.", True), ("hh", False)])
def test_a_blow_at_a_harmless_key_is_confirmed_if_there_is_none_to_spare(haulers, asks):
    scene = Third(f"######## #@{haulers}.D.# ########", h="hauler", D="tally_door")
    shown = Player(scene.world).press("l")
    assert ("The lock needs this hauler alive." in shown.text) == asks == (not scene.hero.kills)


def test_a_throw_that_would_do_nothing_is_confirmed_and_a_balm_at_ones_feet_is_not():
    scene = Third("####### #@..0.# #######")
    scene.hero.hp, scene.hero.inventory = 100, {"pocket_pit": 1}
    shown = Player(scene.world).press("i p").mouse((4, 1), "move").press("enter")
    assert "Press Enter to do it anyway" in " ".join(shown.text.split()) and scene.hero.inventory
    scene.hero.inventory = {"balm": 1}
    letter = inventory_items(scene.world)[0][0]
    Player(scene.world).press(f"i {letter}").mouse((1, 1), "move").press("enter")
    assert scene.hero.hp > 100


def test_the_end_of_a_click_leaves_the_threats_in_the_sidebar():
    shown = Player(Third("########## #@......G# ##########", G="goblin hunting").world)
    assert shown.mouse((8, 1), "move").screen.hover == (8, 1)
    assert shown.mouse((8, 1), "release").screen.hover is None


def test_a_line_of_chalk_lasts_its_own_time_whatever_it_does_to_whoever_stands_there():
    scene = Third("########## #@....G..# ##########", G="goblin hunting")
    scene.hero.slots, scene.floor.known = (Slot("brimstone", 1),), scene.floor.land
    turns = scene.catalog.items["brimstone"].effect.turns
    assert f"{turns} turns" in Player(scene.sturdy().world).press("t").mouse((6, 1), "move").text


def test_one_who_is_first_seen_running_home_is_one_piece_of_news():
    scene = Third("########## #@..o....# ##########", o="river_otter doing swim")
    shown = Player(scene.world)
    shown.session.met.clear()
    scene.floor.packs[scene.one("river_otter").pack].lair = (8, 1)
    scene.one("river_otter").heading = (-1, 0)
    shown.session.do(WAIT)
    assert shown.screen.autopilot.news() == "You see an otter run for home."


@pytest.mark.parametrize(("others", "arrows"), [("G....", True), ("GGGGG", False)])
def test_in_a_crowd_only_those_who_will_soon_arrive_have_arrows(others, arrows):
    scene = Third(f"{'#' * 24} #GGG...@..........{others}# {'#' * 24}", G="goblin hunting")
    row = next(line for line in Player(scene.world, size=(120, 24)).text.splitlines() if "@" in line)
    west, east = row[:90].split("@")
    assert "→" in west and ("←" in east) == arrows != ("•" in east)


@pytest.mark.parametrize("row", ["#G@h.D#", "#G@D.h#"])
def test_a_lethal_blow_at_a_key_or_a_lock_is_called_lethal(row):
    scene = Third(f"####### {row} #######", hero_hp=1, G="goblin hunting", h="hauler", D="tally_door")
    assert "That would kill you" in Player(scene.world).press("l").text
