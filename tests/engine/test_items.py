"""Each item's rule. A test is named for its item, and the last one sees that none is missed."""

import pytest

from game.core.geometry import reach
from game.engine.state.commands import Command, Refused
from game.engine.state.costs import UNKNOWN
from game.engine.turn.placing import new_pack, spawn
from tests.first_edition import CATALOG
from tests.scene import Scene

ITEMS = CATALOG.items
HALL = """
    ###############
    #.............#
    #.............#
    #.@....A......#
    #.............#
    #.............#
    ###############
"""


def hall(kind="hound hunting"):
    return Scene(HALL, A=kind).sturdy()


def armed(weapon, picture):
    scene = Scene(picture, A="hound hunting alone", Z="hound asleep").sturdy()
    scene.hero.weapon = weapon
    return scene


def wearing(armour, picture="#### #@A# ####", kind="hound hunting"):
    scene = Scene(picture, A=kind)
    scene.hero.armour = armour
    return scene


def wounds(scene):
    return [
        monster.max_hp - monster.hp for monster in sorted(scene.floor.monsters.values(), key=lambda m: m.id)
    ]


def test_decoy_is_a_new_zero_until_it_runs_down():
    scene = hall().use("decoy", (7, 1))
    assert scene.decisions[0].board.at((7, 1)) == 0
    assert scene.wait(5).taken == 0 and scene.one("hound").mood.name == "lured"
    scene.until(lambda: scene.taken)
    assert not scene.floor.tokens


def test_decoy_does_not_hold_one_who_is_struck():
    scene = Scene("###### #@A..# ######", A="hound hunting").sturdy().use("decoy", (3, 1)).go("e")
    assert wounds(scene) == [2 * ITEMS["sword"].power] and scene.taken


def test_caltrops_are_a_cost_to_go_round_or_pay():
    scene = hall().use("caltrops", (4, 3))
    scene.until(lambda: scene.taken)
    assert wounds(scene) == [0]
    scene = Scene("######## #@....A# ########", A="hound hunting").sturdy().use("caltrops", (3, 1))
    scene.until(lambda: scene.taken)
    assert wounds(scene) == [12]


def test_coin_turns_a_goblin_aside():
    scene = hall("raider hunting").use("coin", (9, 3)).wait(5)
    assert scene.one("raider").delay and not scene.floor.items and scene.one("raider").at == (9, 3)


def test_bait_draws_beasts_only():
    assert hall().use("bait", (9, 3)).wait(8).taken == 0
    assert hall("raider hunting").use("bait", (9, 3)).wait(8).taken > 0


def test_wall_seed_blocks_and_then_crumbles():
    scene = hall().use("wall_seed", (4, 3))
    assert {scene.ground((4, y)) for y in range(1, 6)} == {"raised_wall"}
    assert scene.wait(ITEMS["wall_seed"].effect.turns - 2).taken == 0
    assert scene.wait().ground((4, 3)) == "floor"


def test_charm_digs_a_tunnel_that_can_be_walked():
    scene = Scene("####### #@##### ####### #####.# #######").use("charm", (5, 3))
    assert scene.floor.land.board("hands", (((5, 3), 0),)).at((1, 1)) <= 6


def test_hourglass_sends_hunters_to_where_you_were():
    scene = hall().wait().use("hourglass").go("n n e e e e").wait(2)
    assert scene.one("hound").at == (2, 3) and scene.one("hound").mood.name == "misled" and scene.taken == 0
    scene.until(lambda: scene.taken)


def test_firepot_burns_spreads_and_dies():
    scene = Scene('########### #@...A""""# ###########', A="queen asleep").sturdy().use("firepot", (5, 1))
    scene.wait(10)
    assert scene.told("hurt", whom="queen", what="fire")
    assert {scene.ground((x, 1)) for x in range(4, 10)} == {"ash"}


def test_thicket_hides_you():
    assert hall("slinger").use("thicket", (2, 3)).wait(5).taken == 0
    assert hall("slinger").wait(6).taken > 0


def test_madcap_turns_them_on_each_other():
    scene = Scene("######## #@..AA.# ########", A="hound hunting").sturdy().use("madcap", (4, 1)).wait(3)
    assert scene.taken == 0 and wounds(scene) == [4 * scene.damage("hound")] * 2


def test_horn_puts_them_to_flight():
    scene = hall().use("horn").wait(4)
    assert scene.one("hound").mood.name == "afraid" and reach(scene.one("hound").at, scene.hero.at) == 10


def test_musk_sets_the_others_on_its_victim():
    scene = Scene("######### #@..AB..# #########", A="hound hunting", B="newt hunting").sturdy()
    scene.use("musk", (5, 1))
    assert scene.told("hurt", who="hound", whom="newt")


def test_bell_draws_those_who_cannot_see_you():
    scene = Scene("########## #@.......# ########.# ####A....# ##########", A="hound asleep").use(
        "bell", (8, 1)
    )
    assert scene.floor.packs[0].target == (8, 1) and scene.floor.items == {(8, 1): "bell"}


def test_net_holds_even_fliers():
    scene = hall("moth hunting").use("net", (7, 3)).wait()
    assert [each.action.name for each in scene.decisions] == ["held", "held"]


def test_spring_drowns_fire():
    scene = Scene("####### #@..**# #######").use("spring", (4, 1))
    assert {scene.ground((x, 1)) for x in (4, 5)} == {"water"}
    assert scene.wait(3).ground((4, 1)) == "water"


def test_javelin_hits_the_first_in_line_and_lands():
    scene = Scene("######## #@.Z.Z.# ########", Z="hound asleep").sturdy().use("javelin", (5, 1))
    assert wounds(scene) == [ITEMS["javelin"].effect.power, 0] and scene.floor.items == {(3, 1): "javelin"}


def test_blasting_pot_hurts_all_beside_it_and_breaks_walls():
    scene = (
        Scene("####### ####### #@.ZZ## ####### #######", Z="hound asleep")
        .sturdy()
        .use("blasting_pot", (3, 2))
    )
    assert wounds(scene) == [ITEMS["blasting_pot"].effect.power] * 2 and scene.ground((3, 1)) == "rubble"


def test_poppy_sleep_outlasts_noise_but_not_a_blow():
    scene = Scene("##### #@.A# #####", A="hound hunting").sturdy().use("poppy", (3, 1)).go("e").wait(3)
    assert scene.one("hound").mood.name == "asleep"
    assert scene.go("e").wait().taken > 0


def test_mirror_trades_places():
    scene = hall().use("mirror", (7, 3))
    assert scene.hero.at == (7, 3) and scene.one("hound").at == (2, 3)


def test_feather_leaps_over_things():
    scene = Scene("######## #@^~^.$# ########").use("feather", (6, 1))
    assert scene.hero.at == (6, 1) and scene.taken == 0 and scene.hero.inventory == {"coin": 1}


def test_flask_heals_half_and_is_not_wasted():
    scene = Scene("### #@# ###", hero_hp=40)
    with pytest.raises(Refused):
        scene.use("flask")
    scene.hero.hp = 5
    assert scene.use("flask").hero.hp == 25


def test_chart_shows_the_floor_and_its_items():
    scene = Scene("####### #@###$# #######")
    assert scene.floor.known.tile((5, 1)) == UNKNOWN
    assert scene.use("chart").floor.noted == {(5, 1): "coin"} and scene.floor.known.kind((5, 1)).id == "floor"


def test_oil_fills_the_lamp_to_its_brim():
    scene = Scene("##### #@FF# #####", F="oil")
    scene.hero.stock["oil"] = 10
    assert scene.go("e").hero.stock["oil"] == 9 + ITEMS["oil"].gives["oil"]
    scene.hero.stock["oil"] = scene.catalog.rules["oil"].oil_most
    assert scene.go("e").hero.stock["oil"] == scene.catalog.rules["oil"].oil_most - 1


def test_heartstone_adds_health():
    hero = Scene("#### #@F# ####", hero_hp=20, F="heartstone").go("e").hero
    assert hero.hp == hero.max_hp == 20 + ITEMS["heartstone"].perks["health"]


def test_whetstone_adds_damage():
    scene = Scene("##### #@FA# #####", F="whetstone", A="hound hunting").sturdy().go("e e")
    assert wounds(scene) == [ITEMS["sword"].power + 1]


def test_lodestone_sets_the_whole_floor_hunting():
    scene = Scene(
        f"{'#' * 30} #@F{'.' * 26}# {'#' * 28}.# #A{'.' * 27}# {'#' * 30}", F="lodestone", A="rat asleep"
    )
    assert scene.wait(3).one("rat").mood.name == "asleep"
    assert scene.go("e").wait().one("rat").mood.name == "hunting"


def test_sword_deals_double_to_the_unwary():
    assert wounds(armed("sword", "##### #A@Z# #####").go("e w")) == [ITEMS["sword"].power * n for n in (1, 2)]


def test_knife_deals_triple_to_the_unwary():
    assert wounds(armed("knife", "#### #@Z# ####").go("e")) == [3 * ITEMS["knife"].power]


def test_spear_strikes_two_tiles():
    power = ITEMS["spear"].power
    assert wounds(armed("spear", "###### #@AAA# ######").wait().go("e")) == [power, power, 0]
    scene = armed("spear", "##### #@.A# #####").go("e")
    assert wounds(scene) == [power] and scene.hero.at == (1, 1)


def test_axe_strikes_all_round():
    assert wounds(armed("axe", "##### #A.A# #.@A# #####").go("e")) == [ITEMS["axe"].power] * 3


def test_maul_knocks_back_only_after_a_wait():
    assert armed("maul", "####### #@A...# #######").go("e").one("hound").at == (2, 1)
    assert armed("maul", "####### #@A...# #######").wait().go("e").one("hound").at == (4, 1)


def test_rapier_lunges():
    scene = armed("rapier", "##### #@.A# #####").go("e")
    assert wounds(scene) == [2 * ITEMS["rapier"].power] and scene.hero.at == (2, 1)


def test_flail_strikes_in_passing():
    scene = armed("flail", "##### #@A.# #...# #####").go("se")
    assert wounds(scene) == [ITEMS["flail"].power] and scene.hero.at == (2, 2)


def test_shirt_is_swapped_for_what_lies_underfoot():
    scene = Scene("#### #@F# ####", F="coat").go("e")
    assert scene.hero.armour == "shirt"
    scene.give(Command("take"))
    assert scene.hero.armour == "coat" and scene.floor.items == {(2, 1): "shirt"}


def test_coat_takes_one_off():
    assert wearing("coat").wait().taken == wearing("shirt").wait().taken - 1


def test_mail_takes_two_off_and_is_loud():
    assert wearing("mail").wait().taken == wearing("shirt").wait().taken - 2
    moods = [
        wearing(a, "######### #@.....A# #########", "hound asleep").go("e").one("hound").mood.name
        for a in ("mail", "coat")
    ]
    assert moods == ["woken", "asleep"]


def test_cloak_shortens_their_sight():
    moods = [
        wearing(a, "######### #@.....A# #########", "rat").wait().one("rat").mood.name
        for a in ("cloak", "coat")
    ]
    assert moods == ["idle", "hunting"]


def test_hide_is_fireproof():
    assert [wearing(armour, "#### #@*# ####").go("e").taken for armour in ("hide", "coat")] == [0, 4]


def test_spikes_hit_back():
    assert wounds(wearing("spikes").wait()) == [2]


def test_every_item_has_a_scene():
    assert [name for name in ITEMS if not any(test.startswith(f"test_{name}_") for test in globals())] == []
    assert len(ITEMS) >= 30 and sum(item.board for item in ITEMS.values()) >= 10


@pytest.mark.parametrize("item", ["mirror", "musk", "feather"])
def test_aiming_does_not_find_what_hides_in_grass(item):
    def answer(hiding):
        scene = Scene('####### #@..."# #######')
        if hiding:
            spawn(scene.floor, scene.catalog.breeds["rat"], (5, 1), new_pack(scene.floor, (5, 1)))
        with pytest.raises(Refused) as refusal:
            scene.use(item, (5, 1))
        return str(refusal.value)

    assert answer(True) == answer(False)


def test_the_lured_strike_only_one_who_is_in_their_way():
    beside = Scene("##### #@A.# #.B.# #####", A="hound hunting", B="rat hunting").use("decoy", (2, 2))
    assert beside.wait(3).taken == 0
    assert Scene("###### #.@A.# ######", A="hound hunting").use("decoy", (1, 1)).taken > 0
