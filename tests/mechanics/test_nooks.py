"""Dens, shrines and cells: how each is opened, and what the hero can tell of it beforehand."""

import pytest

from game.bots import keys
from game.content.editions import load_catalog
from game.engine.foresight.routes import Outlook
from game.engine.state.commands import Command
from game.engine.turn.knowledge import known_monsters
from game.engine.turn.placing import lay
from game.engine.turn.stairs import go_down
from game.storage.snapshot import snapshot_of, world_of
from tests.scene import Second

CATALOG = load_catalog(2)
DEN = "########## ##h####### ##2####### #.......A# #...@....# ##########"
SHRINE = "########### #AA.5....@# #######3### #######h### ###########"
CELL = "######### #>.....@# #######7# #######A# #########"


def den(picture=DEN):
    scene = Second(picture, A="packrat", h="heartstone")
    scene.floor.packs[0].lair = (2, 1)
    return scene


def test_a_false_wall_is_known_as_a_wall_and_exploring_does_not_find_it():
    scene = den()
    del scene.floor.monsters[8, 3]
    assert scene.wait().floor.known.kind((2, 2)).id == "wall" and not scene.floor.noted
    assert keys.explore(scene.world, []) is None


def test_a_packrats_route_leads_through_the_false_wall_which_it_leaves_shut():
    scene = den().wait()
    (route,) = Outlook(scene.world).routes.values()
    assert route.busy and route.tiles[-2:] == [(2, 2), (2, 1)]
    scene.wait(12)
    assert scene.one("packrat").at == (2, 1) and not known_monsters(scene.world)
    assert scene.floor.known.kind((2, 2)).id == "wall"


def test_a_packrat_slips_past_a_hero_who_stands_in_its_way():
    assert den("########## ##h####### ##2####### #....@..A# ##########").wait(12).one("packrat").at == (2, 1)


def test_a_packrat_slips_past_the_heros_followers_too():
    scene = den("########### ##h######## ##2######## #...ee@e.A# ###########")
    scene.floor.packs[scene.one("packrat").pack].lair = (2, 1)
    assert scene.wait(12).one("packrat").at == (2, 1)


def test_walking_into_a_false_wall_opens_it():
    scene = den()
    del scene.floor.monsters[8, 3]
    scene.go("nw w n n")
    assert scene.told("unmasked") and scene.ground((2, 2)) == "rubble" and scene.hero.max_hp == 502


def test_the_trowel_takes_a_false_wall_for_a_wall():
    assert Second(DEN, hero="tinker", A="packrat", h="heartstone").tool((2, 2)).ground((2, 2)) == "rubble"


def test_the_second_monster_over_a_sigil_opens_the_shrine():
    scene = Second(SHRINE, A="goblin hunting", h="heartstone on plinth")
    assert scene.wait(2).ground((7, 2)) == "grate" and len(scene.told("glowed")) == 1
    assert scene.wait().ground((7, 2)) == "rubble" and scene.ground((4, 1)) == "floor"
    assert not scene.told("hurt")


def test_a_follower_does_not_work_a_sigil():
    scene = Second(SHRINE, A="ferret", h="heartstone on plinth").wait(4)
    assert scene.ground((7, 2)) == "grate" and not scene.told("glowed")


@pytest.mark.parametrize("armour", ["shirt", "stilts"])
def test_the_heros_first_step_on_a_sigil_calls_enough_monsters_to_open_the_shrine(armour):
    scene = Second("############### #>........5@..# ############3## ############6## ###############")
    scene.hero.armour = armour
    scene.go("w e w e e e")
    assert len(scene.all("acolyte")) == 3 and scene.ground((12, 2)) == "grate"
    assert scene.wait(8).ground((12, 2)) == "rubble"


def test_a_hero_who_leaps_into_a_shrine_can_leave_it():
    scene = Second("##### #.@.# ##3## ##6## #####").use("feather", (2, 3)).go("n n")
    assert scene.hero.at == (2, 1)


def descend(scene):
    go_down(scene.world, 0)
    return [m.breed.id for m in scene.world.floor.monsters.values() if m.mood.name == "following"]


@pytest.mark.parametrize("captive", CATALOG.nooks["cell"].holds)
def test_a_captive_comes_down_the_stairs_only_once_it_is_free_and_for_as_long_as_it_lives(captive):
    caged = Second(CELL, A=captive).wait()
    assert caged.moods(caged.one(captive)) == ["caged"] and descend(caged) == []
    freed = Second(CELL, A=captive).go("s")
    assert freed.one("gaoler") and descend(freed) == [captive]
    freed.world = world_of(snapshot_of(freed.world), CATALOG)
    assert descend(freed) == [captive]
    freed.world.floor.monsters.clear()
    assert descend(freed) == []


def test_travel_stops_short_of_a_cage():
    scene = Second(CELL, A="bear")
    with pytest.raises(keys.Refused, match="stop short of the cage"):
        keys.check_step(scene.world, [], Command("move", (0, 1)))


@pytest.mark.parametrize("hazard", [kind.id for kind in CATALOG.terrain if kind.hazard])
def test_no_hazard_stops_a_packrat_from_showing_its_den(hazard):
    scene = den("########## ##h####### ##2####### #......A@# ##########")
    lay(scene.floor, [(3, 3), (4, 3), (5, 3)], hazard)
    assert scene.wait(12).one("packrat").at == (2, 1)
