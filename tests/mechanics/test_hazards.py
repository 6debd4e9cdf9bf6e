"""Each hazard of edition 2, with a queue in a corridor that has no other way."""

import pytest

from tests.scene import Second


def lane(hazard, queue="AAA", monster="goblin"):
    row = f"#{queue}..{hazard}........@#"
    return Second(f"{'#' * len(row)} {row} {'#' * len(row)}", A=f"{monster} hunting")


def wounds(scene, cause):
    return [event.amount for event in scene.told("hurt", what=cause)]


def damage(scene, terrain):
    return scene.catalog.terrain[scene.catalog.tiles[terrain]].damage


def test_spikes_miss_every_second_one_while_they_reset():
    scene = lane("^").sturdy().wait(6)
    assert wounds(scene, "spikes") == [damage(scene, "spikes")] * 2


def test_brambles_wound_everyone_even_a_flier():
    assert len(wounds(lane("{", monster="bat").sturdy().wait(6), "brambles")) == 3


def test_a_pit_takes_two_and_is_then_full():
    scene = lane("0").wait(6)
    assert len(scene.all("goblin")) == 1 and scene.ground((6, 1)) == "rubble"


def test_darts_hit_the_whole_lane():
    assert len(wounds(lane("|").sturdy().wait(3), "darts")) == 3


def test_darts_stop_at_a_wall():
    scene = Second("####### #A.|..# #####.# #B...@# #######", A="rat hunting", B="goblin asleep").wait(2)
    assert [event.whom for event in scene.told("hurt")] == ["rat"]


def test_a_delay_of_one_step_decides_who_is_under_the_crusher():
    deaths = []
    for delay in range(3):
        scene = lane("T", "A")
        scene.one("goblin").delay = delay
        deaths.append(len(scene.wait(8).told("killed")))
    assert sorted(deaths) == [0, 0, 1]


@pytest.mark.parametrize(("glyph", "name"), [("T", "crusher"), ("Y", "vent")])
def test_the_count_on_a_machine_is_the_turns_until_it_strikes(glyph, name):
    scene = Second("### #A# ###", A=f"hero on {name}")
    machine = scene.floor.land.kind((1, 1)).machine
    for _ in range(9):
        count, before = machine.count(scene.world, (1, 1)), scene.taken
        assert (scene.wait().taken > before) == (count == 1)
    assert scene.taken and scene.floor.land.kind((1, 1)).ascii == glyph


def test_a_coil_leaps_down_a_queue_and_no_farther():
    scene = lane("Z", "A...AAA").sturdy().wait(3)
    assert len(scene.all("goblin")) == 4 and len(wounds(scene, "coil")) == 3


def test_a_blastcap_sets_off_the_hazards_near_it():
    scene = (
        Second("############# #A8.8.B....@# #############", A="rat hunting", B="ogre asleep").sturdy().wait()
    )
    assert [event.at for event in scene.told("sprung")] == [(2, 1), (4, 1)]
    assert scene.told("hurt", whom="ogre", what="blastcap")


def test_jaws_hold_their_victim_in_the_way():
    scene = lane("U").sturdy().wait(4)
    assert [m.at for m in scene.all("goblin")] == [(4, 1), (5, 1), (6, 1)]


def test_spores_turn_a_pack_on_itself():
    scene = lane("}").sturdy().wait(6)
    assert scene.told("hurt", who="goblin", whom="goblin")


def test_a_bridge_bears_two_and_drops_the_rest():
    scene = lane("H", "AAAA").wait(8)
    assert len(scene.all("goblin")) == 2 and scene.ground((7, 1)) == "gulf"


def test_the_heros_crossings_count_on_a_bridge():
    scene = Second("##### #@H.# #####").go("e e w w")
    assert not scene.taken and scene.go("e").taken == damage(scene, "gulf")


def test_a_portcullis_parts_a_pack_and_rises_again():
    scene = lane("N").wait(5)
    assert scene.ground((6, 1)) == "bars" and sum(m.at[0] < 6 for m in scene.all("goblin")) == 2
    scene.until(lambda: scene.ground((6, 1)) == "portcullis", 9)


@pytest.mark.parametrize("glyph", "^{0|Z8U}")
def test_hazards_treat_the_hero_alike(glyph):
    scene = Second(f"##### #@{glyph}.# #####")
    expected = scene.floor.land.kind((2, 1)).damage
    assert scene.go("e").taken == expected > 0
