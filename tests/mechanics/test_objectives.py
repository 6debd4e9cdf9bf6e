"""Objectives and the stairs. Each scene stands in for a floor of the plan that it names."""

import pytest

from game.content.editions import load_catalog
from game.engine.foresight.routes import Outlook
from game.engine.state.commands import Command, Refused
from game.engine.state.rules import Offer
from game.engine.turn.advance import advance
from game.engine.turn.harm import hurt
from game.engine.turn.objectives import LOST, MET, standing
from game.engine.turn.run import new_run
from game.engine.turn.stairs import listing_of
from game.floors.generator import FloorGenerator
from game.storage.snapshot import snapshot_of, world_of
from game.ui.words.routes import verdict
from tests.scene import Second

CATALOG = load_catalog(2)
DESCEND = Command("descend")


def floor(plan, row, **legend):
    walls = "#" * (len(row) + 2)
    scene = Second(f"{walls} #{row}# {walls}", **legend)
    scene.floor.plan, scene.floor.depth = plan, CATALOG.plans[plan].depths[0]
    return scene


def test_feeding_the_hazards_counts_only_their_kills():
    scene = floor("wine_vaults", "AAAA{....@>", A="rat hunting")
    assert standing(scene.wait(2).world) == 0 and standing(scene.wait().world) == MET


def test_a_tally_is_lost_once_too_few_are_left():
    scene = floor("wine_vaults", "AAA@>", A="rat hunting").go("w")
    assert standing(scene.world) == LOST and scene.told("failed")


def test_a_war_gives_its_reward_at_once():
    scene = floor("larders", "AABBAA............@>", A="rat asleep", B="stoat hunting").wait(6)
    assert standing(scene.world) == MET and scene.hero.max_hp == 502


def test_robbing_earns_a_relic_and_leaving_without_does_not():
    robbed, left = (floor("strongroom", row, A="idol").go("e e") for row in ("@A>", "@.>A"))
    assert {offer.name for offer in robbed.give(DESCEND).world.offer} <= set(CATALOG.relics) and len(
        robbed.world.offer
    ) == 3
    assert {offer.name for offer in left.give(DESCEND).world.offer} == {"way ratways", "way undermine"}


def test_the_pilgrim_goes_on_without_the_hero_and_the_task_is_done_when_he_leaves():
    scene = floor("drowned_stair", "@A.....>", A="pilgrim").wait(9)
    assert scene.one("pilgrim").at == (7, 1) and standing(scene.world) == 0
    assert standing(scene.wait().world) == MET and not scene.floor.monsters


def test_a_hero_in_the_passage_or_on_the_stairs_does_not_hold_the_pilgrim_up():
    for row, steps in (("A.@...>", ""), ("A....@>", "e")):
        assert standing(floor("drowned_stair", row, A="pilgrim").go(steps).wait(12).world) == MET


def test_going_down_before_the_pilgrim_gives_up_the_prize():
    assert not floor("drowned_stair", "A.....@>", A="pilgrim").go("e").give(DESCEND).told("achieved")


def test_the_pilgrims_song_wakes_a_pack_that_has_not_sensed_the_hero_and_he_kneels_for_it():
    scene = floor("drowned_stair", f"@{'.' * 12}A{'.' * 12}B>", A="pilgrim", B="ogre asleep")
    assert scene.wait(2).one("ogre").mood.name == "asleep"
    knelt = scene.wait(6).one("pilgrim").at
    assert scene.wait(4).one("pilgrim").at == knelt and scene.one("pilgrim").mood.name == "kneeling"
    assert standing(scene.wait(60).world) == LOST


def test_goats_are_driven_into_a_pen():
    scene = floor("byre", "........(AA.@>", A="goat hunting").go("w").wait(3)
    assert standing(scene.world) == MET and not scene.floor.monsters


def test_each_bell_calls_a_stalker_and_the_last_unbars_the_stairs():
    scene = floor("weir", ">......9.9@A", A="rat hunting")
    scene.hero.at = scene.floor.stairs
    with pytest.raises(Refused, match="First ring every bell"):
        scene.give(DESCEND)
    scene.wait(4)
    assert not scene.told("rang")  # The rat has crossed both.
    scene = floor("weir", ">......9.9@").go("w")
    assert len(scene.all("stalker")) == 1 and standing(scene.world) == 0
    assert len(scene.go("w w").all("stalker")) == 2 and standing(scene.world) == MET


def test_a_thief_dodges_blows_and_is_caught_by_the_ground():
    assert (
        floor("fences_den", "A@>", A="cutpurse hunting").go("w").one("cutpurse").hp
        == CATALOG.breeds["cutpurse"].hp
    )
    scene = floor("fences_den", "............0A.@>", A="cutpurse hunting").go("w w").wait(2)
    assert standing(scene.world) == MET


def heist():
    """The hero is shut in, well away from the thief, who has sensed it all the same."""
    scene = floor("fences_den", "@#.......A...>", A="cutpurse hunting")
    scene.floor.start, scene.floor.items = (4, 1), {(8, 1): "coin", (12, 1): "coin"}
    return scene


def test_a_thief_gathers_the_purses_and_makes_off_and_the_task_is_lost():
    scene = heist().wait(25)
    assert len(scene.told("took", who="cutpurse")) == 2 and not scene.floor.items
    assert scene.told("departed") and standing(scene.world) == LOST


def test_a_thief_who_is_caught_drops_what_it_took():
    scene = heist().wait(13)
    hurt(scene.world, scene.one("cutpurse"), 99, "spikes")
    assert standing(scene.wait().world) == MET and list(scene.floor.items.values()) == ["coin", "coin"]


def test_a_route_tells_getting_away_from_dying():
    scene = heist()
    outlook = Outlook(scene.world, known=scene.all("cutpurse"))
    (route,) = outlook.routes.values()
    assert route.fate == "leaves" and not route.hurts
    assert verdict(CATALOG, outlook)[0][0] == f"1 cutpurse gets away in {route.turn}."
    assert scene.wait(route.turn - 1).floor.monsters and not scene.wait().floor.monsters


def test_after_a_boss_come_a_relic_the_pedlar_and_two_stairs_and_each_can_be_saved():
    scene = floor("ratways", "A........@>", A="rat_king on crusher")
    scene.one("rat_king").delay, scene.one("rat_king").hp = 3, 1
    scene.go("e").wait(2)
    world = scene.give(DESCEND).world
    world.hero.inventory["coin"] = 1

    def choose(offer):
        assert world_of(snapshot_of(world), CATALOG).offer == world.offer
        advance(world, Command("choose", what=offer.name))

    choose(world.offer[0])
    dear = next(offer for offer in world.offer if listing_of(world, offer).price > 1)
    with pytest.raises(Refused, match="cannot pay"):
        choose(dear)
    world.hero.inventory["coin"] = 5
    choose(dear)
    assert world.hero.inventory["coin"] == 5 - listing_of(world, dear).price and dear not in world.offer
    choose(Offer("leave"))
    second = world.offer[1]
    choose(second)
    assert f"way {world.floor.plan}" == second.name and len(world.hero.relics) >= 1
    assert world.floor.land.flat == FloorGenerator(CATALOG, 4, 1).build(world.seed).floor.land.flat


def test_a_seed_offers_no_floor_twice_and_seeds_differ():
    runs = [[plan.id for depth in range(1, 13) for plan in CATALOG.ways(seed, depth)] for seed in range(20)]
    assert all(len(set(run)) == len(run) == 22 for run in runs) and len(set(map(tuple, runs))) == 20


def test_lost_ferrets_come_back_two_a_floor():
    world = new_run(CATALOG, 1, "piper")
    world.floor.monsters.clear()
    world.hero.at = world.floor.stairs
    advance(world, DESCEND)
    advance(world, Command("choose", what=world.offer[0].name))
    assert sum(monster.breed.id == "ferret" for monster in world.floor.monsters.values()) == 2


def test_the_stairs_fill_a_low_lamp_and_leave_a_full_one():
    for oil in (1, 300):
        scene = floor("strongroom", "@>A", A="idol").go("e")
        scene.hero.stock["oil"] = oil
        scene.give(DESCEND).give(Command("choose", what="way ratways"))
        assert scene.hero.stock["oil"] == max(oil, CATALOG.rules["oil"].oil_least)


def test_a_reprisal_comes_by_the_farther_stairs_when_the_task_is_done_and_only_then():
    scene = floor("treasury", ">...........i@", i="idol")
    assert not scene.wait(2).floor.monsters
    come = scene.go("w").floor.monsters.values()
    assert scene.told("avenged", amount=len(come)) and max(monster.at[0] for monster in come) <= 4
    assert {monster.breed.id for monster in come} <= set(CATALOG.groups["siege"].members)
    assert len(scene.wait(20).told("avenged")) == 1 and scene.taken


def test_a_reprisal_comes_by_both_stairs_if_both_are_far_enough():
    scene = floor("treasury", ">...........i@...........", i="idol")
    scene.floor.start = (25, 1)
    sides = [monster.at[0] > 13 for monster in scene.go("w").floor.monsters.values()]
    assert sorted(sides) == [False] * 3 + [True] * 3
