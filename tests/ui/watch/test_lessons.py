from pathlib import Path

import numpy as np
import pytest

from game.boards.astar import HEURISTICS, Search
from game.boards.flood import UNREACHED, flood
from game.boards.ground import ground_of
from game.engine.state.commands import Command
from game.storage.scenes import find_scene
from game.ui.map.picture import NUMBER
from game.ui.watch.lessons.lesson import Lesson
from game.ui.watch.monsters.frames import record_turn
from game.ui.watch.monsters.options import ViewOptions
from game.ui.watch.monsters.sidebar import news, side_lines
from game.ui.watch.monsters.studio import scene_screen
from tests.scene import Second
from tests.ui.watch.test_screens import PLAIN, STYLE, Viewer


@pytest.mark.parametrize("seed", range(20))
def test_a_search_finds_the_floods_values_unless_it_guesses_too_high(seed):
    costs = np.random.default_rng(seed).choice(np.array([0, 1, 1, 1, 3], dtype=np.uint8), (9, 12))
    costs[0, 0] = costs[8, 11] = 1
    ground = ground_of(costs)
    board = flood(ground, {(0, 0): 0})
    for name in HEURISTICS:
        search = Search(ground, (0, 0), (11, 8), name)
        assert bool(search.route) == (board.at((11, 8)) != UNREACHED)
        assert search.after(len(search.taken))[1] == search.touched
        if search.route:
            assert sum(map(ground.cost, search.route[1:])) == search.touched[11, 8].g
        if name in ("chebyshev", "zero"):
            assert all(search.touched[at].g == board.at(at) for at in search.taken)


@pytest.mark.parametrize("style", [STYLE, PLAIN])
def test_a_tile_shows_its_f_then_its_g_then_its_h(style):
    viewer = Viewer(Lesson(style, find_scene("search")))
    assert "Takes g 1 + h 12 = f 13" in viewer.press(".", ".")
    shown = []
    for _ in range(3):
        shown.append(viewer.screen.slide(2, STYLE).panes[0].picture.numbers[6, 2])
        viewer.press("v")
    assert shown == [15, 1, 14] and "h is euclidean" in viewer.press("h")


def test_a_lesson_honours_its_view(run):
    text = (Path(__file__).parents[3] / "assets" / "scenes" / "16-astar.toml").read_text()
    for view in ("arrows", "numbers"):
        Path("mine.toml").write_text(text.replace('"arrows"', f'"{view}"'))
        picture = Lesson(STYLE, find_scene("mine.toml")).slide(0, STYLE).panes[1].picture
        assert (picture.glyphs == NUMBER).any() == (view == "numbers")


@pytest.mark.parametrize("lesson", ["search", "astar", "greedy"])
def test_a_lesson_is_made_from_a_map_with_no_rim_or_from_a_generator(run, lesson):
    Path("map.txt").write_text("S..#...\n.#.#.#.\n.#...#G\n")
    assert run(f"watch --map map.txt --lesson {lesson} --turns 5 -o a.png")[0] == 0
    assert run(f"watch --generator maze --seed 1 --lesson {lesson} --turns 5 -o a.png")[0] == 0
    status, _, error = run(f"watch --generator maze --size 71x21 --lesson {lesson} -o a.png")
    assert status == 2 and "up to 60x40, and this is 71x21" in error


def test_an_export_writes_a_flee_boards_numbers_below_minus_nine():
    screen = scene_screen(STYLE, find_scene("flight"))
    screen.options.view = "numbers"
    picture, board = screen.still(0).panes[0].picture, screen.options.subject(screen.source.frame()).board
    assert picture.numbers[picture.glyphs == NUMBER].min() == board.values.min() < -9


def test_a_shove_is_told_and_no_sentence_is_cut():
    scene = Second("######## #@g....# ########", g="ogre hunting", hero_hp=30)
    scene.hero.weapon = "maul"
    frame = record_turn(scene.world, Command("move", (1, 0)))
    told = [text for text, _ in news(frame)]
    assert told == ["You hit the ogre for 3.", "The ogre is driven back."]
    for room in range(2, 9):
        lines = side_lines(frame, None, ViewOptions(), None, (18, room), STYLE)
        shown = " ".join(text for line in lines for text, _ in line)
        assert all((text[:9] in shown) == (text in shown) for text in told)
    assert told[0] in shown
