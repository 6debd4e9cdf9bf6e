import random
from pathlib import Path

import numpy as np
import pytest
from tcod.console import Console

from game.bots.pilot import Pilot
from game.core import terrain as tile
from game.core.errors import InputError
from game.engine.events import Decision, Plan, Urge
from game.engine.terms import STEP
from game.lab.generators import prepare
from game.lab.recipe import Recipe
from game.mechanics.hunting import HUNTING
from game.storage.scenes import Scene, bundled_scenes, find_scene, read_scene
from game.ui.inputs import Key, Mouse
from game.ui.screen import Stack
from game.ui.style import Style, load_palette
from game.ui.watch import takes
from game.ui.watch.building import building_screen
from game.ui.watch.gallery import Gallery
from game.ui.watch.help import help_lines
from game.ui.watch.mind import reason
from game.ui.watch.reel import Reading
from game.ui.watch.studio import floor_screen, scene_screen
from tests.first_edition import CONTENT, new_run

STYLE = Style(load_palette())
PLAIN = Style(load_palette(), ascii=True, colors="none")
ROOM = Scene(loud=True, map="#########\n#r......#\n#..#..@.#\n#.......#\n#########\n")


class Viewer:
    def __init__(self, screen, size=(80, 24)):
        self.screen, self.stack, self.console = screen, Stack(screen), Console(*size)
        self.text()

    def text(self):
        self.stack.draw(self.console)
        return "\n".join("".join(map(chr, row)) for row in self.console.ch.tolist())

    def press(self, *keys):
        for key in keys:
            self.stack.handle(Key(key) if isinstance(key, str) else key)
            text = self.text()
        return text

    def cell_of(self, at):
        cells = ((x, y) for y in range(self.console.height) for x in range(self.console.width))
        return next(cell for cell in cells if self.screen.view.tile_at(cell) == at)


def words(text, left=54):
    return " ".join(" ".join(row[left:] for row in text.splitlines()[1:18]).split())


def test_the_sidebar_shows_the_nine_values_and_the_reason():
    text = words(Viewer(scene_screen(PLAIN, ROOM)).text())
    assert (
        "hunting, hunt board # # # # r 5 [>4] # 5 5 It steps east: 4 is the lowest value around it." in text
    )


@pytest.mark.parametrize(
    ("rows", "sentence"),
    [
        ("#r....#\n#....@#", "It steps east: 3 is lowest, and ties go straight."),
        ("#rQ..@#\n#######", "It waits: every tile lower than its 4 is taken."),
        ("#r@...#\n#######", "It strikes east instead of stepping."),
        ("#mQ..@#\n#.~...#", "The 3 is taken, so it steps south to 4, the lowest that is free."),
    ],
)
def test_reasons(rows, sentence):
    scene = Scene(
        edition=1, loud=True, focus=(1, 1), legend={"m": "rat on mud"}, map=f"#######\n{rows}\n#######\n"
    )
    assert sentence in words(Viewer(scene_screen(PLAIN, scene)).text())


def test_the_board_as_numbers_as_arrows_and_ring_by_ring():
    viewer = Viewer(scene_screen(PLAIN, ROOM))
    assert "#### 5 5 #### 2 1 @ 1 ####" in words(viewer.press("v"), 0)
    assert "> > @ <" in words(viewer.press("v"), 0)
    assert "flooded to 0: 1 of 20 tiles" in viewer.press("f")
    assert "flooded to 1: 9 of 20 tiles" in viewer.press(".")
    assert "flooded to 0" in viewer.press(",")
    assert "flooded" not in viewer.press(">") and "turn 0" in viewer.text()


def test_trails_and_the_route():
    viewer = Viewer(scene_screen(PLAIN, ROOM))
    assert "Shortest route: 5 steps" in words(viewer.press("o")) and viewer.text().count("$") == 3
    assert "* * * r" in words(viewer.press("o", "v", "v", "v", "t", ".", ".", "."), 0)


@pytest.mark.parametrize("size", [(80, 24), (120, 30), (150, 45)])
def test_a_monster_is_chosen_by_mouse_and_by_key(size):
    viewer = Viewer(scene_screen(STYLE, find_scene("gaits")), size)
    assert "r Rat" in viewer.press(Mouse(viewer.cell_of((2, 3)), "press", "left"))
    chosen = [viewer.press("tab") for _ in range(4)]
    assert all(name in text for name, text in zip(("Lamp moth", "Mole", "Eel", "r Rat"), chosen, strict=True))
    assert "e Eel" in viewer.press("M")


def test_playing_pauses_at_the_end_of_a_scene_and_can_go_on():
    viewer = Viewer(scene_screen(STYLE, find_scene("doorway")))
    while viewer.stack.delay() is not None:
        viewer.stack.tick()
    assert "turn 32  paused" in viewer.text()
    viewer.press(" ")
    viewer.stack.tick()
    assert "turn 33  ▶" in viewer.text()


def test_panning_leaves_the_monster_and_following_finds_it():
    wide = Scene(map="#" * 200 + "\n#Q" + "." * 197 + "#\n" + "#" * 200)
    viewer = Viewer(scene_screen(PLAIN, wide))
    assert "#Q" in viewer.text() and "#Q" not in viewer.press("right") and "#Q" in viewer.press("c")


def test_a_quick_drag_draws_a_wall_without_gaps_and_saving_keeps_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    viewer = Viewer(scene_screen(STYLE, ROOM))
    viewer.press(
        "e", Mouse(viewer.cell_of((4, 1)), "press", "left"), Mouse(viewer.cell_of((4, 3)), "drag", "left")
    )
    viewer.press(Mouse(viewer.cell_of((3, 2)), "press", "right"))
    assert "Saved" in viewer.press("s", "enter")
    assert read_scene("scene-1.toml").rows()[1:4] == ["#r..#...#", "#...#.@.#", "#...#...#"]

    first = Path("scene-1.toml").read_text()
    viewer.press("3", "enter")
    assert "scene-2.toml" in viewer.press("s")
    assert "exists already" in viewer.press(*"scene-1", "enter")
    viewer.press("enter")
    assert Path("scene-1.toml").read_text() == first
    viewer.press("enter", "y")
    assert read_scene("scene-1.toml").stage()[0].floor.land.tile((3, 2)) == tile.WATER


def test_a_recorded_step_needs_no_board():
    reading = Reading(0, Decision(0, "rat", (1, 1), Urge(HUNTING), Plan(STEP, (2, 1))), ())
    assert reason(ROOM.stage()[0], reading) == "It steps east, by a board that was not recorded."


def test_a_title_cannot_steer_the_terminal():
    text = Viewer(scene_screen(STYLE, Scene(title="a\x1b[2J", caption="b\x07", map=ROOM.map))).text()
    assert "a\\x1b[2J" in text and text.replace("\n", "").isprintable()


def test_every_entry_of_the_menu_has_a_preview_and_opens():
    viewer = Viewer(Gallery(STYLE, CONTENT))
    assert len(viewer.screen.entries) == len(bundled_scenes()) + 4
    for _ in viewer.screen.entries:
        viewer.stack.tick()
        assert "restart" in viewer.press("enter")
        assert "Up Down select" in viewer.press("esc", "down")


@pytest.mark.parametrize("seed", range(6))
def test_any_keys_and_clicks_leave_a_whole_screen(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dice, style = random.Random(seed), (STYLE, PLAIN)[seed % 2]
    screen = [
        lambda: scene_screen(style, find_scene("gaits")),
        lambda: floor_screen(style, new_run(seed, depth=5), Pilot(descends=True), ""),
        lambda: building_screen(style, Recipe(("cave", "maze")[seed % 2]), seed),
    ][seed % 3]()
    viewer = Viewer(screen, dice.choice([(80, 24), (141, 43)]))
    keys = [*" .,<>+-rcmMvftozex123456789hjklJL?", "enter", "enter", "tab", "shift+tab", "esc", "end"]
    for _ in range(150):
        cell = dice.randrange(viewer.console.width), dice.randrange(viewer.console.height)
        event = Mouse(cell, dice.choice(["press", "drag", "wheel_up"]), "left")
        event = event if dice.random() < 0.25 else dice.choice(keys)
        if event != "esc" or len(viewer.stack.screens) > 1:
            assert "Esc" in viewer.press(event)
        if viewer.stack.delay() is not None:
            viewer.stack.tick()


@pytest.mark.parametrize("generator", ["rooms", "maze", "cave", "floor"])
def test_building_goes_forward_and_back_and_ends_in_the_generators_own_map(generator):
    viewer = Viewer(building_screen(STYLE, Recipe(generator), 7))
    first = viewer.press(",")
    assert "step 1/" in first and viewer.press(".") != first and viewer.press(",") == first
    last = viewer.screen.takes[0].shots[-1]
    assert last.caption[:40] in viewer.press("end")
    assert np.array_equal(last.tiles, prepare(Recipe(generator)).build(7).tiles)


def test_three_orders_side_by_side():
    viewer = Viewer(building_screen(STYLE, Recipe("maze", settings=(("order", "scan"),)), 7))
    assert viewer.press("tab").splitlines()[1].split() == ["shuffled", "columns", "scan"]
    for take in viewer.screen.takes:
        assert np.array_equal(
            take.shots[-1].tiles, prepare(Recipe("maze", None, (("order", take.label),))).build(7).tiles
        )


@pytest.mark.parametrize("seed", [1, 7])
def test_the_four_facings_keep_their_rooms_in_place(seed):
    def cells(shot):
        return {
            (x + shot.origin[0], y + shot.origin[1]) for y, x in np.argwhere(shot.tiles != tile.WALL).tolist()
        }

    facings = takes.side_by_side(Recipe("cave"), seed)
    rooms = cells(facings[0].shots[3])
    for take in facings:
        assert rooms <= cells(take.shots[-1])
        for shot in take.shots:
            assert {(x, y) for x, y, role, _ in shot.marks.tolist() if takes.ROLES[role] == "new"} <= cells(
                shot
            )
    assert len({frozenset(cells(take.shots[-1])) for take in facings}) > 1


def test_a_map_with_too_many_steps_skips_to_its_result(monkeypatch):
    monkeypatch.setattr(takes, "MOST_MARKS", 500)
    shots = takes.one_take(Recipe("maze"), 1).shots
    with pytest.raises(InputError, match="up to 501x501"):
        takes.one_take(Recipe("maze", (503, 5)), 1)
    assert len(shots) < 10 and "too many" in shots[-1].caption
    assert np.array_equal(shots[-1].tiles, prepare(Recipe("maze")).build(1).tiles)


def test_the_help_is_whole_on_the_smallest_screen():
    text = Viewer(scene_screen(PLAIN, ROOM)).press("?")
    assert all("".join(words for words, _ in line) in text for line in help_lines(76))
    assert "save this turn" in text
