import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import game
from game.cli.commands.browse import browse_screen
from game.cli.options.generator import with_content
from game.core.terrain import WALL
from game.lab.recipe import GENERATORS, Recipe
from game.ui.browse.shelf import Shelf
from game.ui.console import Console
from game.ui.inputs import Key, Mouse
from game.ui.menu import Page
from game.ui.screen import Stack
from game.ui.style import Style, load_palette
from tests.first_edition import CONTENT
from tests.pikmin import folder
from tests.pty_driver import hollowstep

PALETTE = load_palette()


class Browser:
    def __init__(self, generator, seed=5, size=(80, 24), style=(), **recipe):
        recipe = with_content(Recipe(generator, **recipe), CONTENT)
        self.screen = browse_screen(Style(PALETTE, *style), CONTENT, Shelf(recipe, seed))
        self.stack, self.console = Stack(self.screen), Console(*size)

    def press(self, *keys):
        for key in keys:
            self.stack.draw(self.console)
            self.stack.handle(key if isinstance(key, Mouse) else Key(key))
        self.stack.draw(self.console)
        return "\n".join("".join(map(chr, row)) for row in self.console.ch.tolist())

    def wait(self):
        while self.stack.delay() is not None:
            self.stack.tick()
        return self.screen.shelf.seed


def test_the_map_its_route_and_its_metrics():
    browser, maze = Browser("maze", size=(80, 30), style=(True,)), game.generate("maze", 5)
    text, length = browser.press(), game.shortest_route(maze).length
    assert "seed 5" in text and "version 1" in text and f"route{length:>19}" in text
    drawn = [row[2:52:2] for row in text.splitlines()[2:27]]
    assert [[glyph == "#" for glyph in row] for row in drawn] == (maze.tiles == WALL).tolist()
    assert text.count("$") == length - 1 and "$" not in browser.press("t")


def test_seeds():
    browser = Browser("maze", seed=0)
    assert "seed 4294967295" in browser.press("left")
    assert "seed 1 " in browser.press("right", "right")
    assert "seed 42 " in browser.press("4", "2", "enter")
    assert "out of range" in browser.press("s", *"99999999999", "enter")
    assert "seed 42 " in browser.press("esc")
    assert "seed 31 " in browser.press("s", "0", "1", "f", "home", "right", "x", "enter")


def test_generators_and_parameters_change_live():
    browser = Browser("maze")
    assert f"loops{0:>19}" in browser.press("e", "down", "down", "right")
    assert "allows no loops" in browser.press("down", "right")
    assert "a maze has odd sides" in browser.press("down", "enter", *"10x10", "enter")
    assert "maze --size 29x29 --set perfect=true" in browser.press("esc", "right", "esc")
    assert "cave --kit hollow" in browser.press("tab", "down")
    assert "floor --depth 2" in browser.press("tab", "down")
    assert "maze --size 29x29" in browser.press("shift+tab", "shift+tab")
    assert "--size" not in browser.press("e", "delete")


@pytest.mark.parametrize("generator", GENERATORS)
def test_every_parameter_can_be_turned(generator):
    for index, knob in enumerate(Browser(generator).screen.shelf.subject.knobs()):
        browser = Browser(generator)
        browser.press("e", *["down"] * index, "left" if knob.value == "none" else "right")
        assert browser.screen.shelf.subject.knobs()[index].value != knob.value, knob.name


def test_the_grid():
    browser = Browser("rooms")
    text = browser.press("g")
    assert all(f"{n} route {game.shortest_route(game.generate('rooms', n)).length}" in text for n in range(6))
    assert "▸8 route" in browser.press("down")
    text = browser.press(Mouse((40, 15), "press", "left"))
    assert "seed 10 " in text and "largest_room" in text


def test_jumping_between_matches():
    first, second = (each.seed for each in game.search("maze", "loops > 11", range(5, 999), limit=2))
    browser = Browser("maze")
    assert "did you mean 'loops'" in browser.press("/", *"lops > 11", "enter")
    browser.press("home", "right", "o", "enter")
    assert browser.wait() == first and "matches the query" in browser.press()
    browser.press("n")
    assert browser.wait() == second
    browser.press("N")
    assert browser.wait() == first and "does not match" in browser.press("right")
    assert "Searching" in browser.press("/", *"99 & walls", "enter")
    assert "No match" in browser.press("esc") and browser.stack.delay() is None
    assert "Dropped the query" in browser.press("tab")


def test_a_picture_never_replaces_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cave-5.png").write_text("mine")
    assert "Saved cave-5-2.png" in Browser("cave").press("o")
    assert Path("cave-5.png").read_text() == "mine" and Path("cave-5-2.png").read_bytes()[1:4] == b"PNG"


def test_a_seed_that_gives_no_cave(broken_kit):
    whole = {each.seed for each in game.search("cave", "hole", range(20), kit=broken_kit)}
    browser = Browser("cave", min({*range(20)} - whole), kit=broken_kit)
    assert "gives no whole map" in browser.press("z", "o", "p", "w") and len(browser.stack.screens) == 1
    assert "unfinished" in browser.press("g")


KEYS = [*"gztderc[]/n7?", "left", "right", "up", "down", "tab", "enter", "pgdn", "delete"]


@settings(max_examples=25)
@given(
    st.sampled_from(GENERATORS),
    st.sampled_from([(80, 24), (81, 25), (131, 43)]),
    st.sampled_from([(False, "true"), (False, "16"), (True, "none")]),
    st.lists(st.sampled_from(KEYS), max_size=10),
)
def test_any_keys_on_any_display(generator, size, style, keys):
    browser = Browser(generator, size=size, style=style)
    text = browser.press(*keys)
    assert text.isascii() or not style[0]
    if isinstance(browser.stack.screens[-1], Page):  # The help covers the heading, until it is closed.
        assert "Browse" in text
        text = browser.press("esc")
    assert f"seed {browser.screen.shelf.seed} " in text.splitlines()[0]


def test_browse_watch_and_play_in_a_terminal(home):
    seed = next(game.search("maze", "loops > 11")).seed
    with hollowstep("browse", "maze", "--query", "loops > 11") as program:
        program.expect("matches the query")
        program.press("w")
        program.expect("Building: maze")
        program.press("esc")
        program.expect("matches the query")
        assert not list(home.iterdir())
        program.press("p")
        assert f"seed {seed}" in program.expect("turn 0")


def test_from_the_title():
    with hollowstep() as program:
        program.expect("Browse")
        program.press("b")
        program.expect("choke_points")


def test_a_query_can_be_cleared_for_another():
    browser = Browser("maze")
    browser.press("/", *"loops", "enter")
    browser.wait()
    browser.press("/", "left", "down", *"route", "enter")
    assert browser.screen.shelf.query.text == "route"


def test_a_query_can_be_pasted_and_a_paste_is_never_keys():
    with hollowstep("browse", "maze", "--seed", "5") as program:
        program.expect("seed 5")
        program.send("\x1b[200~qqq\x1b[201~/\x1b[200~route\t> 0\r\x07\x1b[201~")
        program.expect(": route > 0")


def test_carry_paths_and_the_other_overlays(tmp_path):
    data = folder(tmp_path)
    browser = Browser("cave", 1, (120, 50), data=data, floor="SH1")
    name, _, _, distance, _ = game.generate("cave", 1, data=data, floor="SH1").own_fields()["carry"][0]
    text = browser.press("t")
    assert re.search(rf"{name} +{distance:.0f}", text) and "•" in text and "mode story" in text
    assert "o waypoint" in browser.press("c") and "o easy spot" in browser.press("c")
    assert "•" not in browser.press("c", "c")
    assert "only caves" in Browser("maze").press("c")


def test_a_file_of_maps_has_only_its_own_seeds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("m.jsonl").write_text("\n".join(f'{{"seed": {n}, "tiles": ["{"." * n}"]}}' for n in (30, 10, 20)))
    browser = Browser("m.jsonl")
    assert "seed 30 " in browser.press() and "seed 20 " in browser.press("left")
    assert "10 route 9" in browser.press("g", "up") and "no parameters" in browser.press("esc", "e")
    assert "no map of seed 7" in browser.press("7", "enter")
    browser.press("esc", "/", *"route > 99", "enter")
    browser.wait()
    assert "No match in 3 seeds" in browser.press() and "m.jsonl" in browser.press("tab", "shift+tab")


def test_a_query_that_can_never_hold_is_not_searched_for():
    browser = Browser("floor")
    assert "starts at depth 4" in browser.press("/", *"mail", "enter") and browser.stack.delay() is None
