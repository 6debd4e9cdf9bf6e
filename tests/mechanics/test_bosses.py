"""Each wound of a boss needs a new route, and the Keeper's death begins a race."""

import pytest

from game.bots.travel import may_leave
from game.content.editions import load_catalog
from game.engine.foresight.routes import Outlook
from game.engine.turn.harm import hurt
from game.engine.turn.run import new_run
from game.storage.snapshot import snapshot_of, world_of
from tests.scene import Second

CATALOG = load_catalog(2)
BOSSES = ["rat_king", "delver", "ebb", "flow", "bride", "bull", "worm", "keeper", "keeper_raging"]


@pytest.mark.parametrize("boss", BOSSES)
@pytest.mark.parametrize("hazard", ["crusher", "vent"])
def test_one_hazard_wounds_a_boss_once_and_is_mended_later(boss, hazard):
    scene = Second("######## #A#...@# ########", A=f"{boss} on {hazard}").sturdy()
    scene.floor.monsters[1, 1].delay = 99
    assert len(scene.wait(4).told("hurt", what=hazard)) == 1 and scene.ground((1, 1)) == "wreck"
    assert len(scene.wait(12).told("hurt", what=hazard)) == 1
    scene.floor.monsters.clear()
    assert scene.wait(20).ground((1, 1)) == hazard


def fleeing_keeper(seed):
    world = new_run(CATALOG, seed, depth=12)
    keeper = next(m for m in world.floor.monsters.values() if m.breed.id == "keeper")
    at = keeper.at
    while world.floor.monsters[at].breed.id != "keeper_fleeing":
        hurt(world, world.floor.monsters[at], 99, "crusher")
    return world, world.floor.monsters[at]


@pytest.mark.parametrize("seed", range(12))
def test_the_way_out_is_far_from_wherever_the_keeper_falls(seed):
    world, keeper = fleeing_keeper(seed)
    floor, old = world.floor, world.floor.stairs
    keeper.at = floor.land.ground("hands").neighbours(old)[0]
    floor.monsters = {keeper.at: keeper}
    hurt(world, keeper, 99, "crusher")
    assert floor.land.find(CATALOG.tiles["stairs"]) == [floor.stairs] != [old]
    assert 20 <= floor.land.board("hands", ((floor.stairs, 0),)).at(keeper.at) < 1000
    world.hero.inventory["lodestone"] = 1
    assert may_leave(world) and world_of(snapshot_of(world), CATALOG).floor.stairs == floor.stairs


def test_foreseeing_the_keepers_death_does_not_move_the_way_out():
    scene = Second("########### #A#.@.>...# ###########", A="keeper_fleeing on crusher")
    (route,) = Outlook(scene.world, known=scene.all("keeper_fleeing")).routes.values()
    assert route.fate == "dies" and scene.floor.stairs == (6, 1)


def test_the_keepers_first_fall_brings_its_dogs():
    scene = Second(f"{'#' * 18} #A#.@>...........# {'#' * 18}", A="keeper on crusher")
    scene.floor.start = scene.floor.stairs  # As on the last floor. They must not appear beside the hero.
    hurt(scene.world, scene.one("keeper"), 99, "crusher")
    assert [dog.at[0] >= 12 for dog in scene.all("barghest")] == [True] * 3


def test_a_vent_that_a_fire_has_set_off_does_not_strike_again_once_it_is_wrecked():
    scene = Second("######## #*A#..@# ########", A="keeper on vent")
    scene.one("keeper").delay, scene.world.turn = 9, 1  # The vent's own beat is due.
    assert len(scene.wait(2).told("hurt", what="vent")) == 1


def test_the_groom_fades_with_the_bride():
    scene = Second("########## #AB.....@# ##########", A="groom hunting", B="bride hunting").wait(2)
    assert scene.all("groom")
    scene.one("bride").hp = 1
    hurt(scene.world, scene.one("bride"), 1, "crusher")
    assert not scene.wait().floor.monsters
