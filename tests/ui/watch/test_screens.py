import random
import re
from pathlib import Path

import numpy as np
import pytest

from game.bots.pilot import Pilot
from game.content.editions import NEWEST, Content, load_catalog
from game.core import terrain as tile
from game.core.errors import InputError
from game.core.geometry import DIRECTION_NAMES, DIRECTIONS
from game.engine.state.events import Decision, Plan, Urge
from game.engine.state.land import positions
from game.engine.state.vocabulary import STEP
from game.engine.turn import run as runs
from game.lab.generators import prepare
from game.lab.recipe import Recipe
from game.mechanics.monsters.hunting import HUNTING
from game.storage.scenes import Scene, bundled_scenes, find_scene, read_scene
from game.ui.console import Console
from game.ui.inputs import Key, Mouse
from game.ui.screen import Stack
from game.ui.style import Style, load_palette
from game.ui.watch.gallery import Gallery
from game.ui.watch.generators import recording
from game.ui.watch.generators.building import building_screen
from game.ui.watch.monsters.frames import Reading
from game.ui.watch.monsters.help import help_lines
from game.ui.watch.monsters.mind import mind_lines, reason
from game.ui.watch.monsters.options import subjects
from game.ui.watch.monsters.studio import floor_screen, scene_screen
from tests.first_edition import CONTENT, new_run

STYLE = Style(load_palette())
PLAIN = Style(load_palette(), ascii=True, colors="none")
ROOM = Scene(edition=2, loud=True, map="#########\n#r......#\n#..#..@.#\n#.......#\n#########\n")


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
    viewer.screen.view.tile = (3, 1)
    assert "### 5 5 ### 2 1 @ 1 ###" in words(viewer.press("v"), 0)
    assert "> > @ <" in words(viewer.press("v"), 0)
    assert "flooded to 0: 1 of 20 tiles" in viewer.press("f")
    assert "flooded to 1: 9 of 20 tiles" in viewer.press(".")
    assert "flooded to 0" in viewer.press(",")
    assert "flooded" not in viewer.press(">") and "turn 0" in viewer.text()


def test_trails_and_the_route():
    viewer = Viewer(scene_screen(PLAIN, ROOM))
    viewer.screen.view.tile = (3, 1)
    assert "Shortest route: 5 steps" in words(viewer.press("o")) and viewer.text().count("$") == 3
    assert "* * * [r]" in words(viewer.press("o", "v", "v", "v", "t", ".", ".", "."), 0)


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
    assert len(viewer.screen.entries) == len(bundled_scenes()) + 7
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
    keys = [*" .,<>+-rcmMvftozex123456789hjklJL?", "enter", "enter", "tab", "shift+tab", "esc", "end", *"w[]"]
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
    last = viewer.screen.shown.recordings[0].steps[-1]
    assert last.caption[:40] in viewer.press("end")
    assert np.array_equal(last.tiles, prepare(Recipe(generator)).build(7).tiles)


def test_three_orders_side_by_side():
    viewer = Viewer(building_screen(STYLE, Recipe("maze", settings=(("order", "scan"),)), 7))
    assert viewer.press("tab").splitlines()[1].split() == ["shuffled", "columns", "scan"]
    for each in viewer.screen.shown.recordings:
        assert np.array_equal(
            each.steps[-1].tiles, prepare(Recipe("maze", None, (("order", each.label),))).build(7).tiles
        )


@pytest.mark.parametrize("seed", [1, 7])
def test_the_four_facings_keep_their_rooms_in_place(seed):
    def cells(step):
        return {
            (x + step.origin[0], y + step.origin[1]) for y, x in np.argwhere(step.tiles != tile.WALL).tolist()
        }

    facings = building_screen(STYLE, Recipe("cave"), seed, compare=True).shown.recordings
    rooms = cells(facings[0].steps[3])
    for each in facings:
        assert rooms <= cells(each.steps[-1])
        for step in each.steps:
            assert {
                (x, y) for x, y, role, _ in step.marks.tolist() if recording.ROLES[role] == "new"
            } <= cells(step)
    assert len({frozenset(cells(each.steps[-1])) for each in facings}) > 1


def test_a_map_with_too_many_steps_skips_to_its_result(monkeypatch):
    monkeypatch.setattr(recording, "MOST_MARKS", 500)
    steps = recording.record_recipe(Recipe("maze"), 1).steps
    with pytest.raises(InputError, match="up to 501x501"):
        recording.record_recipe(Recipe("maze", (503, 5)), 1)
    assert len(steps) < 10 and "too many" in steps[-1].caption
    assert np.array_equal(steps[-1].tiles, prepare(Recipe("maze")).build(1).tiles)


def test_the_help_is_whole_on_the_smallest_screen():
    text = Viewer(scene_screen(PLAIN, ROOM)).press("?")
    assert all("".join(words for words, _ in line) in text for line in help_lines(76))
    assert "save this turn" in text


def summed(desires, rows="#$...M..@#"):
    monsters = {"miser": {"glyph": "M", "desires": desires}}
    scene = Scene(edition=1, map=f"{'#' * len(rows)}\n{rows}\n{'#' * len(rows)}", monsters=monsters)
    return Viewer(scene_screen(PLAIN, scene))


def test_a_sum_shows_each_term_and_its_weights_change_live_and_outlast_a_restart():
    viewer = summed({"coin": 2, "hero": 1})
    assert "coin hero sum x2 x1 \\ # ^ # / # < 6 4 [10] = 8 3 11 > 10 2 12" in words(viewer.text())
    assert "sum: 2 coin + 1 hero" in viewer.text()
    assert "hero: this term alone" in viewer.press("w", "w")
    assert "stuck in a local minimum" in words(viewer.press("]"))
    assert "It steps east" in words(viewer.press("]", "."))
    assert "sum: 2 coin + 3 hero" in viewer.press("r", "w")


def test_terms_that_do_not_fit_the_sidebar_are_added_up():
    viewer = summed({"coin": 2, "hero": 1, "lair": 1, "water": -1, "mud": 3}, "#$~-.M..@#")
    assert "coin hero rest sum" in words(viewer.text())
    row = next(row[54:].split() for row in viewer.text().splitlines() if row[55] == "=")
    assert sum(map(int, row[1:-1])) == int(row[-1])
    assert "mud rest sum" in words(viewer.press(*"wwwww"))


def test_the_flee_factor_changes_live_and_values_keep_their_sign():
    viewer = Viewer(
        scene_screen(PLAIN, Scene(edition=1, map="#######\n#@.r..#\n#######", legend={"r": "rat afraid"}))
    )
    assert "r -3 [>-4]" in words(viewer.press("v")) and "-4 -5" in words(viewer.text(), 0)
    assert "r -6 [>-7]" in words(viewer.press(*"]" * 6)) and "times -2," in viewer.text()


def test_trails_steps_and_the_route_leave_every_number():
    viewer = Viewer(scene_screen(STYLE, find_scene("chase")))
    text = viewer.press("t", "o", *"....")
    frame = viewer.screen.source.frame()
    board = frame.readings[0].decision.board
    for at in positions(frame.world.floor.land.tiles == tile.FLOOR):
        x, y = viewer.screen.view.camera.cell_of(at)
        assert at in frame.world or int(text.splitlines()[y][x - 1 : x + 2]) == board.at(at)


def test_a_scene_fills_a_large_screen_with_its_glyphs_in_the_middle_of_their_tiles():
    viewer = Viewer(scene_screen(STYLE, find_scene("doorway")), (192, 54))
    camera, hero = viewer.screen.view.camera, viewer.screen.source.frame().world.hero.at
    x, y = camera.cell_of(hero)
    assert (camera.zoom, camera.rows) == (5, 3) and viewer.text().splitlines()[y][x] == "@"
    assert camera.tile_at((x - 2, y - 1)) == camera.tile_at((x + 2, y + 1)) == hero


def test_hovering_below_a_menu_leaves_its_selection():
    viewer = Viewer(Gallery(STYLE, Content(1)), (100, 40))
    viewer.press(Mouse((5, 4), "move"), Mouse((5, 35), "move"), Mouse((5, 35), "press", "left"))
    assert viewer.screen.selected == 2 and len(viewer.stack.screens) == 1


def test_tab_keeps_the_step_and_the_scan_shows_its_bias():
    viewer = Viewer(building_screen(STYLE, Recipe("maze"), 7))
    assert "step 21/" in viewer.press(">", ">", "tab") and "paused" in viewer.text()
    text, scan = viewer.press("end"), viewer.screen.shown.recordings[2]
    left = [posts for x, _, posts in scan.layout.walls if x < 12]
    assert f"left half {sum(left) / len(left):.1f}," in text and "left half 6.5, right 2.8" in text
    for x, y, posts in scan.layout.walls:
        assert scan.tints[y, x] == (1 if posts <= 2 else 2 if posts <= 5 else 5)
    assert np.array_equal(scan.tints[1:-1, 1:-1] > 0, scan.layout.tiles[1:-1, 1:-1] == tile.WALL)


@pytest.mark.parametrize("seed", [1, 7, 12])
def test_the_facings_give_each_hallways_offset_and_mark_the_corridor_that_differs(seed):
    screen = building_screen(STYLE, Recipe("cave"), seed, compare=True)
    checked = 0
    for step in (step for each in screen.shown.recordings for step in each.steps[:-1]):
        aim = re.search(
            r"(\w+) connector at (\S+),(\S+) aims at the \w+ connector at (\S+),(\S+):", step.caption
        )
        if aim and len(step.notes) == 3:
            (dx, dy), (x, y, to_x, to_y) = (
                DIRECTIONS[DIRECTION_NAMES.index(aim[1])],
                map(int, aim.groups()[1:]),
            )
            ahead, right = (to_x - x) * dx + (to_y - y) * dy, (to_y - y) * dx - (to_x - x) * dy
            aside = f"{right} right" if right > 0 else f"{-right} left" if right else "in line"
            assert step.notes[1][0] == f"* {ahead} ahead, {aside}"
            assert not re.search("north|east|south|west", step.notes[2][0])
            checked += 1
    captions = [screen.caption(index) for index in range(screen.last + 1)]
    differs = any(each.tints.any() for each in screen.shown.recordings)
    assert checked and differs == captions[-1].startswith("Room") == any(
        "they part" in text for text in captions
    )


def test_a_key_exports_and_asks_before_replacing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    viewer = Viewer(scene_screen(PLAIN, ROOM))
    before = viewer.press(".", ".")
    assert "Wrote a.png" in viewer.press("p", *"a.png", "enter") and "turn 2" in viewer.text()
    assert "exists already" in viewer.press("p", *"a.png", "enter")
    assert "use .gif" in viewer.press("n", "backspace", "enter")
    assert "from turn 2 to turn 62" in viewer.press("backspace", "backspace", *"html", "enter")
    assert viewer.press("c") == before


def test_the_ways_ahead_are_drawn_and_hide_no_number():
    viewer = Viewer(scene_screen(PLAIN, ROOM))
    viewer.screen.view.tile = (3, 1)
    assert "[r] > > > > . ." in words(viewer.press("v", "v", "v", "v", "a"), 0)
    assert "[r] 4 3 2 1 1 1" in words(viewer.press("v", "v"), 0)


def test_a_held_monster_keeps_its_board_on_show():
    viewer = summed({"coin": 2, "hero": 1}, "#$M.....@#")
    assert "It is held." in viewer.press(".", ".") and "hero: this term alone" in viewer.text()


@pytest.mark.parametrize("depth", range(1, 13))
@pytest.mark.parametrize("edition", range(1, NEWEST + 1))
def test_every_floor_can_be_watched_for_a_hundred_turns(edition, depth):
    world = runs.new_run(load_catalog(edition), 7, depth=depth)
    viewer = Viewer(floor_screen(STYLE, world, Pilot(descends=True), "A floor"))
    for turn in range(100):
        viewer.screen.tick()
        frame = viewer.screen.source.frame()
        for subject in subjects(frame):
            assert mind_lines(frame.world, subject, "", 30, False, STYLE)
        if turn % 5 == 0:
            assert f"turn {frame.turn}" in viewer.text()
    assert viewer.screen.source.index == 100
