"""Abilities in slots: what each does to a board, and what charges and honing cost."""

import pytest

from game.bots import keys
from game.content.editions import load_catalog
from game.core.geometry import reach
from game.engine.state.commands import WAIT, Command, Refused
from game.engine.state.world import Slot
from game.engine.turn.advance import advance
from game.engine.turn.belongings import receive
from game.engine.turn.knowledge import known_monsters
from game.engine.turn.run import new_run
from game.engine.turn.stairs import go_down
from game.engine.turn.verbs import all_commands, price_of, tools
from game.storage.snapshot import snapshot_of, world_of
from game.ui.words.events import sentences
from tests.scene import Third

CATALOG = load_catalog(3)
TOOLS = [item for item in CATALOG.items.values() if item.charges]
FORK = "########### #@.....GG.# #.#######.# #....0....# ###########"


def holding(name, picture=FORK, level=0, **legend):
    scene = Third(picture, **{"G": "goblin hunting"} | legend)
    scene.hero.slots, scene.floor.known = (Slot(name, 2, level),), scene.floor.land
    return scene


def test_there_are_eighteen_to_find_and_each_becomes_another():
    found = [item for item in TOOLS if item.weight]
    assert len(found) >= 18 and {item.honed for item in found} == {
        item.id for item in TOOLS if not item.weight
    }


@pytest.mark.parametrize("item", TOOLS, ids=lambda item: item.id)
@pytest.mark.parametrize(
    "cast", [{"G": "goblin hunting"}, {"G": "hauler doing haul"}], ids=["in a fight", "on an errand"]
)
def test_some_aim_changes_what_the_monsters_do_and_the_world_still_saves(item, cast):
    picture = "############# #..@.GG....s# #..#######..# #c...0......# ########P.p## #############"
    scene = holding(item.id, picture, s="seam", c="chute", p="post", P="goblin doing rounds", **cast)

    def outcome(command):
        world, states = scene.world.fork(), []
        for each in (command, *[WAIT] * 7):
            sentences(CATALOG, advance(world, each), True)
            states.append({m.id: (m.at, m.hp, m.mood.name) for m in world.floor.monsters.values()})
        assert snapshot_of(world_of(snapshot_of(world), CATALOG)) == snapshot_of(world)
        return world.hero.hp, states

    waiting = outcome(WAIT)
    assert any(outcome(command) != waiting for command in all_commands(scene.world) if command.verb == "tool")


def test_chalk_anywhere_in_a_corridor_has_the_same_result():
    assert [len(holding("chalk").tool((x, 1)).wait(15).told("killed")) for x in (2, 3, 4, 5)] == [2] * 4


def test_a_stake_blocks_a_passage_with_a_body():
    scene = holding("stake", "########## #@....GG.# ##########").tool((6, 1)).wait(8)
    assert [goblin.at for goblin in scene.all("goblin")] == [(6, 1), (7, 1)] and not scene.taken


def test_blinkers_send_a_pack_over_a_hazard_that_it_was_going_round():
    picture = "########### #@..0..GG.# #.#######.# #.........# ###########"
    assert not holding("blinkers", picture).wait(20).told("killed")
    assert len(holding("blinkers", picture).tool((7, 1)).wait(6).told("killed")) == 2


def test_a_scarecrow_drives_them_the_way_that_the_player_chooses():
    picture = "############### #....0.GG.0...# #######.####### #######@####### ###############"
    west, east = (holding("scarecrow", picture).tool(at).wait(5) for at in ((9, 1), (6, 1)))
    assert all(e.at[0] == 5 for e in west.told("killed")) and west.told("killed")
    assert all(e.at[0] == 10 for e in east.told("killed")) and east.told("killed")


def test_a_charmed_monster_fights_the_heros_hunters_and_makes_way():
    scene = holding("tune", "########## #@.O...GG# ##########", O="ogre hunting").tool((3, 1))
    scene.until(lambda: scene.told("killed"))
    assert scene.told("hurt", who="ogre", whom="goblin") and not scene.told("hurt", who="ogre", whom="you")


def test_a_charm_ends_with_the_first_kill():
    scene = holding("tune", "############## #@.....O...rr# ##############", O="ogre hunting", r="rat hunting")
    scene.tool((7, 1)).wait(14)
    assert len(scene.told("killed", who="ogre")) == len(scene.told("recovered", who="ogre")) == 1
    assert scene.told("hurt", whom="you")


def test_a_brand_brings_idle_guards_down_on_a_worker():
    scene = holding("brand", "############ #@...h...G.# ############", G="goblin", h="hauler")
    for monster in scene.floor.monsters.values():
        monster.heading = 1, 0
    assert scene.tool((5, 1)).wait(7).told("killed", who="goblin", whom="hauler")


def test_a_yoke_sends_hunters_after_a_goat():
    scene = holding("yoke", "############## #@..GG.g.....# ##############", g="goat").tool((7, 1)).wait(8)
    assert not scene.taken and all(goblin.mood.name == "yoked" for goblin in scene.all("goblin"))


def test_a_shadow_makes_a_sneak_attack_count_once_more():
    scenes = [holding(name, "##### #@O.# #####", O="ogre asleep").go("e") for name in ("chalk", "hush")]
    assert [scene.told("hurt", who="you")[0].amount for scene in scenes] == [10, 15]


def test_a_guise_lasts_until_the_hero_strikes():
    scene = holding("guise", "####### #@.G.G# #######", G="goblin alone").tool(None).wait(5)
    assert not scene.told("noticed")
    assert scene.go("e e").wait(3).taken


def test_a_hook_drags_over_a_pit_and_takes_the_goods():
    scene = holding("hook", "######## #@.0..G# ########")
    scene.one("goblin").carrying = ("flask",)
    assert scene.tool((6, 1)).told("killed") and scene.hero.inventory == {"flask": 1}


def test_a_hook_brings_its_catch_round_a_corner_to_where_a_blow_reaches():
    scene = holding("hook", "###### #@#### #....# #....# #...G# ######").tool((4, 4))
    assert scene.one("goblin").at == (1, 2)


def test_a_hook_is_used_on_one_who_is_already_at_hand_only_to_rob_it():
    scene = holding("hook", "##### #@G.# #####")
    with pytest.raises(Refused, match="already beside you"):
        scene.tool((2, 1))
    scene.one("goblin").carrying = ("flask",)
    assert scene.tool((2, 1)).hero.inventory == {"flask": 1} and not scene.one("goblin").delay


@pytest.mark.parametrize(("picture", "spoilt"), [("#### #@Q# ####", False), ("###### #@Q..# ######", True)])
def test_a_shove_spoils_a_heavy_blow_only_if_it_moves_the_monster(picture, spoilt):
    scene = Third(picture, Q="keeper_raging hunting").carrying("rams_horn")
    keeper = scene.one("keeper_raging")
    scene.until(lambda: keeper.threat)
    assert bool(scene.hit(keeper).taken) != spoilt


@pytest.mark.parametrize(
    ("depth", "tier", "gained"),
    [(1, 0, 19), (2, 0, 16), (4, 0, 8), (5, 0, 4), (6, 0, 0), (11, 0, 0), (4, 3, 2)],
)
def test_each_flight_of_stairs_gives_back_less_health(depth, tier, gained):
    world = new_run(CATALOG, 1, depth=depth, tier=tier)
    world.hero.hp, world.hero.max_hp = 1, 20
    go_down(world, 0)
    assert world.hero.hp == 1 + gained


def test_a_squall_blows_a_knot_one_way():
    scene = holding("squall", "########## #@..GG...# #...G....# ##########")
    assert all(reach(goblin.at, scene.hero.at) >= 6 for goblin in scene.tool((4, 1)).all("goblin"))


def test_no_ability_holds_a_boss_for_long():
    scene = holding("stake", "########## #@......Q# ##########", Q="rat_queen").tool((8, 1))
    assert scene.until(lambda: scene.one("rat_queen").at != (8, 1)) <= 5


def test_each_ability_holds_a_boss_for_a_turn_less():
    scene = holding("stake", f"{'#' * 12} #@.......Q.# {'#' * 12}", Q="tide_reeve")
    scene.hero.slots, boss, spells = (Slot("stake", 5, 1),), scene.one("tide_reeve"), []
    for _ in range(5):
        scene.tool(boss.at)
        spells.append(scene.until(lambda: "pinned" not in boss.status))
    assert [spell - spells[-1] for spell in spells] == [3, 2, 1, 0, 0]


def test_each_charge_for_one_ability_is_dearer_until_the_next_floor():
    scene = holding("war_horn", "### #@# ###")

    def buy():
        scene.hero.slots, oil = (Slot("war_horn", 0, 0),), scene.hero.stock["oil"]
        advance(scene.world, Command("fill", what="war_horn"))
        return oil - scene.hero.stock["oil"]

    assert [buy(), buy(), buy()] == [6, 10, 14]
    go_down(scene.world, 0)
    assert buy() == 6


def test_charges_never_return_by_waiting_but_oil_and_the_stairs_give_them():
    scene = holding("war_horn", "### #@# ###").tool(None).tool(None).wait(300)
    oil = scene.hero.stock["oil"]
    assert oil == CATALOG.rules["oil"].oil_start
    with pytest.raises(Refused, match="no charge"):
        scene.tool(None)
    scene.give(Command("fill", what="war_horn"))
    assert (scene.hero.slots[0].charges, oil - scene.hero.stock["oil"]) == (1, price_of(scene.world, "fill"))
    go_down(scene.world, 0)
    assert scene.hero.slots[0].charges == 2


def choose(scene, gift, kind, thing=None):
    receive(scene.world, gift)
    offer = next(
        each for each in scene.wait().world.offer if each.kind == kind and thing in (None, each.thing)
    )
    assert world_of(snapshot_of(scene.world), CATALOG).offer == scene.world.offer
    return scene.give(Command("choose", what=offer.name))


def test_the_third_honing_changes_an_ability_and_is_the_last():
    scene = holding("chalk", "### #@# ###")
    for _ in range(3):
        choose(scene, "whetstone", "hone", "chalk")
    (held,) = tools(scene.world)
    assert (held.item.id, held.uses) == (CATALOG.items["chalk"].honed, CATALOG.items["brimstone"].charges + 3)
    receive(scene.world, "coffer")
    assert "hone" not in [offer.kind for offer in scene.wait().world.offer]


def test_what_was_honed_sits_out_the_next_coffer():
    scene, kinds = choose(holding("chalk", "### #@# ###"), "coffer", "hone"), []
    for _ in range(2):
        receive(scene.world, "coffer")
        kinds.append([offer.kind for offer in scene.wait().world.offer])
        scene.give(Command("choose", what=scene.world.offer[-1].name))
    assert kinds == [["relic", "relic", "keep"], ["hone", "relic", "keep"]]


def test_a_fourth_ability_means_leaving_one():
    scene = choose(Third("### #@# ###"), "satchel", "learn")
    assert len(scene.hero.slots) == 3 and not scene.world.offer
    choose(scene, "satchel", "learn")
    scene.give(Command("choose", what="drop chalk"))
    assert len(scene.hero.slots) == 3 and "chalk" not in [slot.item for slot in scene.hero.slots]
    assert scene.hero.slots[1].item == "war_horn"  # It keeps its key.


def test_a_relic_bends_only_the_abilities_of_its_family():
    def burns(name):
        scene = holding(name).carrying("tinderbox").tool((4, 1))
        return scene.ground((4, 1)) == "fire"

    assert burns("chalk") and not burns("false_trail")


def test_a_reliquary_offers_only_relics():
    scene = choose(holding("chalk", "### #@# ###"), "reliquary", "relic")
    assert CATALOG.relics[scene.hero.relics[0]].family in ("", "walls") and not scene.world.offer


def test_a_hushed_pack_does_not_hear_a_kill_but_does_hear_a_wound():
    for health, noticed in ((1, False), (100, True)):
        scene = holding("hush", "###### #@GG.# ######", G="goblin hunting")
        first, second = scene.all("goblin")
        first.hp = first.max_hp = health
        second.pack, first.delay, second.delay = first.pack, 5, 5
        scene.give(Command("tool", first.at, "hush")).hit(first)
        assert (scene.floor.packs[first.pack].target is not None) == noticed


def hushed(row, **legend):
    scene = Third(f"{'#' * 14} #{row}# {'#' * 14}", hero="thief", G="goblin hunting doing watch", **legend)
    return scene.give(Command("tool", scene.all("goblin")[0].at, "hush"))


def test_a_hushed_pack_cannot_be_told_of_the_hero():
    scene = hushed("@.h...G.....", h="hauler doing haul")
    scene.one("hauler").heading = (-1, 0)
    assert not scene.wait(6).told("told") and not scene.taken


def test_a_hush_makes_even_a_boss_forget():
    scene = Third("######### #@....Q.# #########", hero="thief").wait()
    scene.give(Command("tool", scene.one("rat_queen").at, "hush")).wait()
    assert scene.floor.packs[scene.one("rat_queen").pack].target is None


def test_a_hush_ends_for_the_whole_pack_when_one_survives_a_blow():
    scene = hushed("@GG.........").sturdy()
    scene.until(lambda: scene.all("goblin")[0].last.name == "rest")
    while not scene.told("hurt"):
        scene.give(keys.fight(scene.world, known_monsters(scene.world)))
    assert len(scene.told("remembered")) == 1
    assert not any("hushed" in goblin.status for goblin in scene.all("goblin"))


def test_the_fight_key_goes_after_a_hushed_pack():
    scene = hushed("@..GG.......")
    for _ in range(9):
        if scene.all("goblin"):
            scene.give(keys.fight(scene.world, known_monsters(scene.world)))
    assert not scene.all("goblin") and not scene.taken
