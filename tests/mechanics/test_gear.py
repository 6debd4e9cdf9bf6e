"""Weapons that move or turn their victims, what a shove runs into, and the treasures of nooks."""

import pytest

from game.content.editions import load_catalog
from game.engine.state.commands import Command
from tests.mechanics.test_relics import lane, lost, strike
from tests.scene import Second

CATALOG = load_catalog(2)


def armed(weapon, row, **legend):
    scene = lane(row, **legend).sturdy()
    scene.hero.weapon = weapon
    return scene


def test_a_crook_throws_its_victim_onto_what_is_behind_the_hero():
    scene = strike(armed("crook", ".A@^."))
    assert scene.told("tossed") and scene.told("hurt", whom="goblin", what="spikes")
    assert not strike(armed("crook", ".A@")).told("tossed")


@pytest.mark.parametrize(
    ("row", "collisions"), [("...A@", 0), ("..A@", 1), ("A@", 1), (".zA@", 2), ("z.A@", 2)]
)
def test_a_shove_that_stops_short_hurts_its_victim_and_whoever_stopped_it(row, collisions):
    wounds = strike(armed("maul", row)).told("hurt", what="collision")
    assert [wound.amount for wound in wounds] == [3] * collisions


def test_one_who_is_caught_by_the_ground_has_run_into_nothing():
    assert not strike(armed("maul", "...&A@")).told("collided")


@pytest.mark.parametrize(("weapon", "status"), [("madcap_knife", "confused"), ("scourge", "panicked")])
def test_a_weapon_can_change_its_victims_board(weapon, status):
    scene = strike(armed(weapon, "....A@"))
    assert scene.moods(scene.one("goblin")) == [status] and not scene.taken


@pytest.mark.parametrize("armour", ["toadskin", "silk_robe", "mail_coat"])
def test_armour_spares_the_hero_some_of_a_fight(armour):
    bare, clad = lane("AA@"), lane("AA@")
    clad.hero.armour = armour
    assert 0 < clad.wait(4).taken < bare.wait(4).taken


def test_a_shadow_cloak_lets_the_hero_come_nearer_unsensed():
    def senses(armour):
        scene = lane("z........@")
        scene.hero.armour = armour
        return scene.wait().floor.packs[0].target is not None

    assert senses("shirt") and not senses("shadow_cloak")


def test_a_folding_pit_opens_under_a_monster():
    assert lost("goblin")(lane("z...@").sturdy().use("pocket_pit", (1, 1))) == 20


@pytest.mark.parametrize("name", CATALOG.nooks["den"].holds)
def test_a_dens_treasure_is_never_an_ordinary_find(name):
    assert not CATALOG.items[name].weight


@pytest.mark.parametrize(
    "boss", ["rat_king", "delver", "ebb", "flow", "bride", "bull", "worm", "keeper_raging"]
)
def test_no_one_hazard_kills_a_boss_and_its_rule_gives_the_limit(boss):
    scene = Second("####### #.A..@# #######", A=f"{boss} on crusher")
    scene.one(boss).delay = 9
    (wound,) = scene.wait(3).told("hurt", whom=boss)
    assert scene.all(boss) and f"deals {wound.amount} at most" in CATALOG.breeds[boss].rule


def test_a_coils_spark_crosses_its_pool_and_no_other():
    scene = lane("z..y~~~~Z@", y="goblin asleep on water", z="goblin asleep on water")
    scene.give(Command("move", (-1, 0)))
    assert [wound.at for wound in scene.told("hurt", whom="goblin")] == [(4, 1)]


def test_a_brazier_topples_once_and_its_fire_runs_through_the_straw():
    scene = lane("zssss4A.....@", A="jelly hunting", z="goblin asleep on straw", s="oil on straw").sturdy()
    scene.use("blasting_pot", (7, 1))
    assert len(scene.wait(8).told("toppled")) == 1 and scene.told("hurt", whom="goblin", what="fire")
    assert scene.ground((6, 1)) == "ash"


def test_a_harmless_bystander_changes_places_with_a_hunter_that_it_meets_head_on():
    scene = lane("..AB......@", B="packrat")
    scene.floor.packs[scene.one("packrat").pack].lair = (1, 1)
    assert scene.wait(12).taken and scene.one("packrat").at == (1, 1)


def test_a_hunter_rouses_a_sleeper_that_blocks_its_way():
    scene = lane("Az" + "." * 20 + "@")
    assert scene.wait(25).taken


def test_a_boss_runs_after_a_wound_and_then_slows_again():
    scene = lane("A^" + "." * 20 + "@", A="flow hunting").sturdy()
    steps = [len(scene.wait(6).track(scene.one("flow"))) for _ in range(3)]
    assert steps[0] == 6 and steps[2] - steps[1] == 3


def test_a_follower_only_scratches_a_boss():
    scene = lane("AB@", A="flow hunting", B="bear").wait(2)
    assert {wound.amount for wound in scene.told("hurt", who="bear")} == {1}


def test_a_relic_that_needs_sight_does_nothing_through_a_wall():
    def confused(picture):
        scene = Second(picture, A="goblin asleep").carrying("mouldy_pouch")
        scene.floor.known = scene.floor.land
        return scene.tool((2, 1)).told("afflicted")

    assert confused("######## #A....@# #.####.# #......# ########")
    assert not confused("######## #A..#.@# #.####.# #......# ########")
