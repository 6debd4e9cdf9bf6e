"""Objectives and the stairs. Each scene stands in for a floor of the plan that it names."""

import pytest

from game.content.editions import load_catalog
from game.engine.commands import Command, Refused
from game.engine.objectives import LOST, MET, standing
from game.engine.run import new_run
from game.engine.stairs import LEAVE, price
from game.engine.turn import advance
from game.floors.generator import FloorGenerator
from game.storage.snapshot import snapshot_of, world_of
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
    assert set(robbed.give(DESCEND).world.offer) <= set(CATALOG.boons) and len(robbed.world.offer) == 3
    assert set(left.give(DESCEND).world.offer) == {"way ratways", "way undermine"}


def test_a_companion_must_be_at_hand_on_the_stairs():
    for turns, met in ((0, False), (12, True)):
        scene = floor("drowned_stair", "A.....@>", A="pilgrim").go("e").wait(turns).give(DESCEND)
        assert bool(scene.told("achieved")) == met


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


def test_after_a_boss_come_a_relic_the_pedlar_and_two_stairs_and_each_can_be_saved():
    scene = floor("ratways", "A........@>", A="rat_king on crusher")
    scene.one("rat_king").delay, scene.one("rat_king").hp = 3, 1
    scene.go("e").wait(2)
    world = scene.give(DESCEND).world
    world.hero.inventory["coin"] = 1

    def choose(name):
        assert world_of(snapshot_of(world), CATALOG).offer == world.offer
        advance(world, Command("choose", what=name))

    choose(world.offer[0])
    dear = next(name for name in world.offer if name != LEAVE and price(world, name[4:]) > 1)
    with pytest.raises(Refused, match="cannot pay"):
        choose(dear)
    world.hero.inventory["coin"] = 5
    choose(dear)
    assert world.hero.inventory["coin"] == 5 - price(world, dear[4:]) and dear not in world.offer
    choose(LEAVE)
    second = world.offer[1]
    choose(second)
    assert f"way {world.floor.plan}" == second and len(world.hero.boons) >= 1
    assert world.floor.land.flat == FloorGenerator(CATALOG, 4, 1).build(world.seed).floor.land.flat


def test_a_seed_offers_no_floor_twice_and_seeds_differ():
    runs = [[plan.id for depth in range(1, 13) for plan in CATALOG.ways(seed, depth)] for seed in range(20)]
    assert all(len(set(run)) == len(run) == 22 for run in runs) and len(set(map(tuple, runs))) == 20


def test_lost_ferrets_come_back_two_a_floor():
    world = new_run(CATALOG, 1, "piper")
    world.floor.monsters.clear()
    world.hero.at = world.floor.stairs
    advance(world, DESCEND)
    advance(world, Command("choose", what=world.offer[0]))
    assert sum(monster.breed.id == "ferret" for monster in world.floor.monsters.values()) == 2


def test_the_stairs_fill_a_low_lamp_and_leave_a_full_one():
    for oil in (1, 300):
        scene = floor("strongroom", "@>A", A="idol").go("e")
        scene.hero.oil = oil
        scene.give(DESCEND).give(Command("choose", what="way ratways"))
        assert scene.hero.oil == max(oil, CATALOG.tuning.oil_least)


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
