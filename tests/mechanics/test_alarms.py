"""Taking the prize trips its alarm, and blows or a blast set it off early."""

import pytest

from game.content.editions import load_catalog
from game.core.geometry import heading
from game.engine.foresight.routes import Outlook
from game.engine.state.commands import WAIT, Command
from game.engine.state.events import Event
from game.engine.state.vocabulary import EVENT_KINDS
from game.engine.state.works import dealt
from game.engine.state.world import Slot, Token
from game.engine.turn.advance import advance
from game.engine.turn.objectives import alarms
from game.engine.turn.run import new_run
from game.engine.turn.stairs import why_not_leave
from game.ui.words.events import sentences
from tests.scene import Third

CATALOG = load_catalog(3)
HALL = "#" * 40


def hall(row, **legend):
    return Third(f"{HALL} #{row:.<38}# #{'.' * 38}# {HALL}", **legend)


def tripped(scene):
    for ground, tiles in alarms(scene.world):
        ground.machine.on_prize(scene.world, tiles, ground)
    return scene


def machine(name):
    return CATALOG.terrain[CATALOG.tiles[name]].machine


def test_nothing_goes_off_until_the_prize_is_taken():
    assert not hall("@.....1", **{"1": "rat_hole"}).wait(60).floor.monsters


def test_the_nearest_goes_off_first_and_the_next_so_many_turns_later():
    scene = tripped(hall("@" + "." * 20 + "1" + "." * 14 + "1", **{"1": "rat_hole"}))
    assert scene.until(lambda: scene.all("rat")) == machine("rat_hole").after
    assert scene.ground((22, 1)) == "rubble" and scene.ground((37, 1)) == "rat_hole"
    assert scene.until(lambda: len(scene.all("rat")) == 4) == machine("rat_hole").every


def test_those_let_out_find_a_hero_whom_they_cannot_see():
    scene = tripped(
        Third(
            "#" * 24 + " #1" + "." * 21 + "# " + "#" * 22 + ".# #" + "." * 21 + "@# " + "#" * 24,
            **{"1": "rat_hole"},
        )
    )
    scene.wait(3).go("w " * 21).until(lambda: scene.taken)


def test_a_hush_shakes_them_off_for_as_long_as_it_lasts():
    scene = tripped(hall("@.......1", **{"1": "rat_hole"})).wait(2)
    scene.hero.slots = (Slot("hush", 1),)
    scene.give(Command("tool", scene.all("rat")[0].at, "hush"))
    assert not scene.wait(CATALOG.items["hush"].effect.turns - 2).taken
    scene.until(lambda: scene.taken)


def test_blows_set_one_off_early_and_bar_no_stairs():
    scene = hall("@1...........1", **{"1": "niche"}).go("e e")
    assert not scene.floor.monsters
    assert len(scene.go("e").wait(5).all("statue")) == 1
    assert "barred" not in why_not_leave(scene.world)


def test_the_stairs_are_barred_for_so_long_and_no_longer():
    scene = tripped(hall("@" + "." * 36 + "1", **{"1": "niche"}))
    assert why_not_leave(scene.world) == "The stairs are barred for 40 more turns."
    assert scene.until(lambda: not why_not_leave(scene.world)) == 40 and scene.told("unbolted")


def test_a_barrow_raises_the_nearest_scars_up_to_its_limit():
    scene = hall("1" + "." * 36 + "@", **{"1": "barrow_door"})
    scene.floor.tokens = {(x, 2): Token("scar", 100) for x in range(4, 20, 2)}
    tripped(scene).until(lambda: scene.all("ghoul"))
    assert len(scene.all("ghoul")) == 1 + machine("barrow_door").most
    assert sorted(scene.floor.tokens) == [(16, 2), (18, 2)]


def test_a_gong_calls_the_guards_and_not_the_workers():
    scene = hall("@1" + "." * 30 + "G.h", G="goblin doing watch", h="hauler doing haul", **{"1": "gong"})
    tripped(scene).wait(3)
    assert [scene.floor.packs[scene.one(kind).pack].target for kind in ("goblin", "hauler")] == [(1, 1), None]


def test_a_surge_spreads_at_its_pace_as_far_as_its_steps_and_then_drains():
    scene = hall("1" + "." * 36 + "@", **{"1": "open_furnace"})
    surge, burnt = machine("open_furnace"), {}
    for turn in range(1, 60):
        scene.wait()
        burnt = {x: turn for x in range(2, 38) if scene.ground((x, 1)) == "fire"} | burnt
    assert burnt == {1 + step: step * surge.pace for step in range(1, surge.steps + 1)}
    assert {scene.ground((x, 1)) for x in range(1, 38)} == {"rubble", "ash", "floor"}


def test_the_routes_show_those_who_have_yet_to_come_out():
    scene = tripped(hall("@.....1", **{"1": "rat_hole"}))
    assert [route.actor.label for route in Outlook(scene.world, WAIT, []).everyone()] == ["rat", "rat"]


@pytest.mark.parametrize("depth", [1, 2, 5, 11])
def test_a_real_floor_shows_its_alarm_and_the_coffer_trips_it(depth):
    world = new_run(CATALOG, 7, depth=depth)
    while world.offer:
        advance(world, Command("choose", what=world.offer[0].name))
    floor, here = world.floor, world.hero.at
    ((ground, tiles),) = alarms(world)
    assert all(floor.known.kind(at) is ground for at in tiles)
    beside = next(
        at for at in floor.land.ground("hands").neighbours(here) if floor.land.kind(at).id == "floor"
    )
    floor.items = {beside: "coffer"}
    world.hero.slots = tuple(slot._replace(charges=0) for slot in world.hero.slots)
    events = advance(world, Command("move", heading(here, beside)))
    assert [event.what for event in events if event.kind.name == "tripped"] == [ground.id]
    assert {slot.charges for slot in world.hero.slots} == {1}


def test_the_two_stairs_of_a_depth_lead_to_different_alarms():
    for seed in range(30):
        for depth in (2, 4, 8, 11):
            deals = [dealt(CATALOG, seed, depth, plan) for plan in CATALOG.ways(seed, depth)]
            assert len({works.id for deal in deals for works in deal.works if works.alarm}) == 2


@pytest.mark.parametrize("kind", EVENT_KINDS.values(), ids=lambda kind: kind.name)
def test_every_sentence_names_only_what_an_event_has(kind):
    said = sentences(CATALOG, [Event(kind, (0, 0), True, "rat", "goblin", "oil", 2, ())])
    assert not any("{" in text for text, _ in said) and (said or not kind.sentence)
