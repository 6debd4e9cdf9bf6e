"""A floor left alone, and the editor on it."""

import json
from collections import Counter
from itertools import pairwise

import pytest

from game.bots.pilot import Pilot
from game.content.editions import NEWEST, Content, load_catalog
from game.engine.turn.run import new_run
from game.storage.scenes import Scene, read_scene
from game.ui.watch.gallery import Gallery
from game.ui.watch.monsters.studio import floor_screen, scene_screen
from tests.ui.watch.test_screens import PLAIN, STYLE, Viewer

RING = """
###############
#.............#
#s.h.........c#
#.............#
#.###########.#
#.............#
###############
"""
LEGEND = {"s": "seam", "c": "chute", "h": "hauler doing haul"}


def farm(style=STYLE, size=(80, 24)):
    return Viewer(scene_screen(style, Scene(edition=3, map=RING, legend=LEGEND)), size)


def world_of(viewer):
    return viewer.screen.source.frame().world


def walk(viewer, turns):
    """Return where the first monster stands on each of the next turns."""
    places = []
    for _ in range(turns):
        viewer.press(".")
        places += [at for at, monster in world_of(viewer).floor.monsters.items() if not monster.id]
    return places


def test_the_menu_offers_it_first_and_follows_a_carrier():
    viewer = Viewer(Gallery(STYLE, Content()))
    text, studio = viewer.press("enter"), viewer.stack.screens[-1]
    frame = studio.source.frame()
    stops = frame.world.catalog.errands[studio.options.subject(frame).monster.errand].stops
    assert "A floor left alone" in text and frame.world.hero.hp == 0 and any(stop.takes for stop in stops)


def test_the_trace_of_a_floor_left_alone_names_each_errand(run):
    lines = [json.loads(line) for line in run("watch --alone --seed 7 --depth 2 --trace 5")[1].splitlines()]
    floor = new_run(load_catalog(), 7, depth=2).floor
    errands = {monster.id: monster.errand or None for monster in floor.monsters.values()}
    assert {line["monster"]: line["errand"] for line in lines} == errands and any(errands.values())
    assert json.loads(run("watch chase --trace 1")[1])["errand"] is None
    assert run("watch chase --alone")[0] == 2 and run("watch --alone --edition 1 --turns 2 -o a.png")[0] == 0


@pytest.mark.parametrize("style", [STYLE, PLAIN])
def test_an_errand_is_shown_as_a_round_of_boards(style):
    viewer, mark = farm(style), style.glyph("▸", ">")
    assert f"{mark}1 to the seam 1" in " ".join(viewer.text().split())
    assert "stop 2: to the chute, which it reads later" in viewer.press("w", "w")
    options, frame = viewer.screen.options, viewer.screen.source.frame()
    assert [options.board_of(options.subject(frame)).at((x, 2)) for x in (3, 12)] == [9, 0]
    assert f"{mark}2 to the chute" in viewer.press(*"......") and "reads now" in viewer.text()


def test_a_wall_sends_it_round_and_stepping_back_lifts_it():
    viewer = farm()
    walk(viewer, 6)
    before = world_of(viewer).floor.land.flat
    viewer.press("x")
    assert sum(a != b for a, b in zip(before, world_of(viewer).floor.land.flat, strict=True)) == 3
    assert (7, 5) in walk(viewer, 25)
    viewer.press("<", "<", "<")
    assert world_of(viewer).floor.land.flat == before


def test_a_predator_comes_for_the_one_who_is_followed():
    viewer = farm()
    assert "A lynx is let loose" in viewer.press("d")
    assert 1 < len(walk(viewer, 40)) < 40
    assert [monster.breed.id for monster in world_of(viewer).floor.monsters.values()] == ["lynx"]


def test_wear_counts_steps_and_is_undone_by_stepping_back():
    viewer = farm()
    places = [(3, 2), *walk(viewer, 40)]
    viewer.press(",")
    expected = Counter(to for at, to in pairwise(places) if to != at)
    assert viewer.screen.options.wear.steps == expected and max(expected.values()) > 1
    assert f"{max(expected.values())} " in viewer.press("v", "v", "v") and "worn: how many" in viewer.text()
    viewer.press("r")
    assert viewer.screen.options.wear.steps.total() == 1


def pick(viewer, keys, name):
    viewer.press(*keys)
    menu = viewer.stack.screens[-1]
    menu.selected = next(n for n, e in enumerate(menu.entries) if name in [t.strip() for t, _ in e.label])
    viewer.press("enter")


def test_the_editor_draws_all_that_a_scene_holds_and_saves_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    room = "\n".join(["#" * 20, *["#" + "." * 18 + "#"] * 9, "#" * 20])
    viewer = Viewer(scene_screen(STYLE, Scene(edition=3, map=room)))

    def paint(at):
        viewer.screen.view.cursor = at
        viewer.press("enter")

    viewer.press("e", "5")
    paint((1, 1))
    for keys, name, places in (
        ("9", "stairs", [(5, 1), (6, 1)]),
        ("8", "goat", [(9, 1)]),
        ("0m", "hurt", [(9, 1)]),
        ("0e", "graze", [(9, 1)]),
        ("0i", "bag of spikes", [(9, 1)]),
        ("0w", "a mine", [(10, 5)]),
        ("0", "a stop on the hero's walk", [(1, 1), (1, 8), (2, 8)]),
        ("0", "a post that idle monsters patrol", [(18, 9)]),
        ("9", "stairs", []),
    ):
        pick(viewer, keys, name)
        for at in places:
            paint(at)
    viewer.screen.view.cursor = 2, 8
    viewer.press("x", "0", "l", "s", *"mine", "enter")
    world, pilot = read_scene("mine.toml").stage()
    floor, goat = world.floor, world.floor.monsters[9, 1]
    assert floor.land.find(world.catalog.tiles["stairs"]) == [floor.stairs] == [(6, 1)]
    assert (goat.errand, goat.hp < goat.max_hp, floor.items[9, 1]) == ("graze", True, "caltrops")
    assert [monster.errand for monster in floor.monsters.values()].count("haul") == 3
    assert all(floor.land.find(world.catalog.tiles[site]) for site in ("seam", "chute"))
    assert (pilot.role, set(pilot.stops), pilot.loud) == ("round", {(1, 1), (1, 8)}, True)
    assert floor.waypoints == ((18, 9),)


@pytest.mark.parametrize("edition", range(1, NEWEST + 1))
def test_meddling_with_anyone_on_any_floor_is_answered_in_words(edition):
    for depth in (2, 6, 10):
        world = new_run(load_catalog(edition), 3, depth=depth)
        world.hero.hp = 0
        viewer = Viewer(floor_screen(STYLE, world, Pilot(), "Alone"))
        for key in "xdxd":
            viewer.press("m", "w", ".", key)
            assert viewer.screen.message
