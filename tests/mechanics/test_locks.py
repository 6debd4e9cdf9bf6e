"""Each lock opens for its living key, and to force; and the collector comes for what is behind it."""

import pytest

from game.content.editions import load_catalog
from game.core.geometry import heading
from game.engine.state.commands import Command
from game.engine.state.costs import HANDS
from game.engine.state.works import dealt
from game.engine.state.world import Slot
from game.engine.turn.advance import pass_time
from game.engine.turn.placing import lay
from game.engine.turn.run import new_run
from game.floors.staging import introduce
from tests.scene import Third

CATALOG = load_catalog(3)
DOOR, INSIDE = (6, 3), (3, 3)


def vault(name, *yard, hero=None, **legend):
    """Return a lock's vault as floors build it, with five rows of yard east of its plate."""
    lock = CATALOG.locks[name]
    plate = CATALOG.terrain[CATALOG.tiles[lock.plate or "floor"]]
    west = ["#........", "#.WWWWW11", "#.WvvvD12", "#.WvvvW11", "#.WWWWW.."]
    rows = [left + right + "#" for left, right in zip(west, yard, strict=True)]
    rows = ["#" * len(rows[0]), *rows, "#" + "." * (len(rows[0]) - 2) + "#", "#" * len(rows[0])]
    parts = {"W": lock.walls, "v": lock.floor, "D": lock.door, "1": "floor" if plate.solid else plate.id}
    scene = Third(" ".join(rows), hero=hero, **parts | {"2": plate.id} | legend)
    scene.floor.known = scene.floor.land
    return scene


def is_open(scene):
    return scene.floor.land.board(HANDS, ((INSIDE, 0),), 40).at(scene.hero.at) <= 40


def stand(scene, at):
    scene.hero.at = at
    return scene


def tally_door():
    scene = vault(
        "tally_door", "......", "......", "..h..s", "......", ".....@", s="seam", h="hauler doing stock"
    )
    return stand(scene, (1, 3))


def ogre_plate():
    return stand(vault("ogre_plate", "......", "......", "....O.", "......", "@....."), (7, 3))


def briar():
    scene = stand(
        vault("briar", "......", "......", "F.....", "......", "@.....", F="beetle hunting"), (7, 2)
    )
    beetle = scene.one("beetle")
    scene.floor.monsters[7, 3] = scene.floor.monsters.pop(beetle.at)
    beetle.at = 7, 3
    assert not is_open(scene.wait(3))
    return scene.hit(beetle)


def sluice():
    return vault("sluice", "......", "......", "...o.@", "......", "......", o="river_otter")


def cracked_wall():
    scene = stand(
        vault("cracked_wall", "......", "......", "...B..", "......", "@.....", B="ox hunting"), (7, 3)
    )
    scene.until(lambda: scene.one("ox").threat)
    return scene.go("n")


def warders_key():
    scene = vault("warders_key", "......", "......", "@...V.", "......", "......", hero="thief", V="warder")
    scene.one("warder").carrying, scene.hero.slots = ("vault_key",), (Slot("hook", 1),)
    scene.give(Command("tool", scene.one("warder").at, "hook"))
    return scene.go("w w")


def altar():
    scene = stand(vault("altar", "......", "......", "RR....", "......", "@.....", R="rat hunting"), (9, 2))
    for _ in range(2):
        scene.hit(min(scene.all("rat"), key=lambda rat: rat.at))
    return scene


def scales():
    scene = vault("scales", "......", "......", "...gg.", "......", ".....@", g="goat")
    return scene.use("bait", (7, 3))


def lantern():
    scene = vault("lantern", "......", "...m..", "@..m..", "...m..", "......", m="lamp_moth")
    return scene.go("w w")


def sally_port():
    scene = vault("sally_port", "......", "......", "@.....", "......", "......")
    introduce(scene.world, (3, 4), "turnkey")
    assert not is_open(scene.go("w w").wait(3))
    return scene.go("w")


def soft_rock():
    scene = stand(vault("soft_rock", "......", "......", "M.....", "......", "@.....", M="mole"), (1, 3))
    scene.world.noises.append((scene.hero.at, 20))
    return scene


def chantry():
    scene = vault(
        "chantry", "......", "......", "..nnn.", "......", "@....s", s="shrine", n="monk doing vigil"
    )
    return stand(scene, (1, 3))


def lamp_door():
    scene = vault("lamp_door", "......", "......", "@.....", "......", ".....l", l="lamplighter doing light")
    scene.one("lamplighter").heading = 1, 0
    return stand(scene.go("w"), (1, 3))


OPENINGS = {
    each.__name__: each
    for each in (
        *(tally_door, ogre_plate, briar, sluice, cracked_wall, warders_key, altar, scales, lantern),
        *(sally_port, soft_rock, chantry, lamp_door),
    )
}


@pytest.mark.parametrize("name", CATALOG.locks)
def test_its_living_key_opens_it(name):
    scene = OPENINGS[name]()
    if name == "sluice":
        scene.floor.packs[0].lair = 7, 3
    scene.until(lambda: is_open(scene))
    assert not scene.told("forced")


@pytest.mark.parametrize("name", CATALOG.locks)
def test_it_stays_shut_by_itself_and_force_opens_it_but_calls_the_guard(name):
    scene = stand(vault(name, *["." * 14] * 4, "@" + "." * 13), (7, 3)).wait(20)
    for _ in range(scene.floor.land.kind(DOOR).blows):
        assert not is_open(scene)
        scene.give(Command("move", heading(scene.hero.at, DOOR)))
    assert is_open(scene) and len(scene.floor.monsters) > 2


def test_a_lock_that_has_closed_opens_from_within_and_never_closes_on_anyone():
    scene = stand(vault("tally_door", *["..."] * 4, "@.."), (5, 3)).wait()
    assert scene.go("e").wait(20).ground(DOOR) == "open_lock"
    assert scene.go("e").wait(8).ground(DOOR) == "tally_door"


@pytest.mark.parametrize("seed", [1, 2])
def test_the_collector_carries_the_coffer_off_whatever_the_lock(seed):
    world = new_run(CATALOG, seed, depth=4)
    world.hero.hp = 0
    events = [event for _ in range(world.plan.objective.turns + 250) for event in pass_time(world)]
    assert [event.who for event in events if event.kind.name == "collecting"] == ["collector"]
    assert "coffer" in [event.what for event in events if event.kind.name == "carried_off"]
    assert "coffer" not in world.floor.items.values() and world.plan.objective.is_lost(world)


def test_some_keys_are_behind_another_lock():
    deals = [dealt(CATALOG, seed, 10, plan) for seed in range(40) for plan in CATALOG.ways(seed, 10)]
    nested = [deal.locks for deal in deals if deal.locks[1:]]
    assert nested and all(first.penned and second.pens for first, second in nested)


def test_soft_rock_stays_whole_round_a_hero_who_has_a_way_out():
    scene = vault("soft_rock", *["..."] * 4, "@..")
    lay(scene.floor, [DOOR], "rubble")
    assert not stand(scene, (4, 3)).wait(2).told("unlatched")
