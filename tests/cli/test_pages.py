"""Exported pages, in headless Chromium at the width of a phone. No page may fail, or use the network."""

import json
import shutil
from pathlib import Path

import pytest

from game.engine.state.commands import Command
from game.storage.home import replay_file
from tests.first_edition import stage
from tests.storage.trials import begin, name_of

playwright = pytest.importorskip("playwright.sync_api")
WIDTH = 390
TITLE = "</title><script>alert(1)</script> $title"
SCENE = (
    f"version = 2\nedition = 1\ntitle = '{TITLE}'\ncaption = '<b>bold</b>'\nloud = true\nturns = 3\n"
    "map = '''\n############\n#r.......@.#\n#..........#\n#M.$.......#\n############\n'''\n"
    "[monsters.miser]\nglyph = 'M'\ndesires = { coin = 2, hero = 1 }\n"
)


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium")):
        pytest.skip("there is no chromium on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def load(browser, run):
    page, faults, requests = browser.new_page(viewport={"width": WIDTH, "height": 700}), [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: requests.append(request.url.partition(":")[0]))

    def opened(command):
        Path("mine.toml").write_text(SCENE)
        assert run(f"{command} -o page.html")[0] == 0
        page.goto(Path("page.html").resolve().as_uri())
        page.wait_for_selector("body[data-ready]")
        return page

    yield opened
    assert page.evaluate("document.documentElement.scrollWidth") <= WIDTH
    page.close()
    assert not faults and set(requests) <= {"file", "data", "blob"}


def pixels(page):
    return page.evaluate("document.querySelector('canvas').toDataURL()")


def words(page, part):
    return " ".join(page.inner_text(part).split())


def test_a_click_shows_a_mind_and_the_authors_text_stays_text(load, run):
    page = load("watch mine.toml")
    assert (page.title(), words(page, "h1"), words(page, "#caption")) == (TITLE, TITLE, "<b>bold</b>")
    decisions = map(json.loads, run("watch mine.toml --trace 1")[1].splitlines())
    here, east = next(each for each in decisions if each["kind"] == "rat")["values"][1][1:]
    tile = page.locator("canvas").bounding_box()["width"] / 12
    page.click("canvas", position={"x": 1.5 * tile, "y": 3.5 * tile})
    assert {"Miser", "coin", "hero", "sum"} <= set(words(page, "#side").split())
    page.click("canvas", position={"x": 1.5 * tile, "y": 1.5 * tile})
    assert f"# r {here} [→{east}]" in words(page, "#side")
    assert "(7) is taken" in words(page, "#hint") and "[!0] is the tile" in words(page, "#hint")


def test_the_board_the_values_and_the_menu_are_one_monsters_on_every_turn(load):
    page = load("watch mine.toml")
    seen = {pixels(page)}
    page.select_option("#monster", label="miser 1")
    for menu, choice in (("#term", ""), ("#term", "coin"), ("#view", "numbers"), ("#view", "plain")):
        page.select_option(menu, choice)
        seen.add(pixels(page))
    assert len(seen) == 5 and words(page, "#legend") == "No board is shown."
    page.select_option("#view", "heat")
    for turn in "123":
        page.fill("#scrubber", turn)
        assert (words(page, "#status"), page.input_value("#monster")) == (f"turn {turn}", "1")
        assert "Miser" in words(page, "#side") and ("times 2" in words(page, "#legend") or turn > "1")


def test_keys_work_after_a_click_and_leave_the_browsers_own_alone(load):
    page = load("watch mine.toml")
    page.click("#step")
    page.select_option("#view", "arrows")
    page.focus("#view")
    for key in ("ArrowRight", "m", "+"):
        page.keyboard.press(key)
    state = [words(page, "#status"), *map(page.input_value, ("#monster", "#speed", "#view"))]
    assert state == ["turn 2", "1", "2", "arrows"]
    back = "new KeyboardEvent('keydown', {key: 'ArrowLeft', altKey: true, bubbles: true, cancelable: true})"
    assert page.evaluate(f"document.body.dispatchEvent({back})") and words(page, "#status") == "turn 2"
    page.click("#back")
    page.keyboard.press(" ")
    playwright.expect(page.locator("#status")).to_have_text("turn 3")


def test_numbers_are_large_enough_for_a_phone(load):
    page = load("watch flight --turns 1")
    page.select_option("#view", "heat")
    whole = page.locator("canvas").bounding_box()["width"]
    page.select_option("#view", "numbers")
    assert page.locator("canvas").bounding_box()["width"] > 1.5 * WIDTH > whole
    page.keyboard.press("z")
    assert page.locator("canvas").bounding_box()["width"] == whole


def test_a_replay_tells_the_fight_and_the_heros_health_beside_a_mind(load):
    world = stage(["########", "#@j...>#", "########"], {"j": "jackal hunting"})
    screen = begin(world)
    for _ in range(2):
        screen.session.do(Command("move", (1, 0)))
    screen.close()
    page = load(f"replay {replay_file(name_of(screen))}")
    assert "Jackal" in words(page, "#side") and "You hit the jackal for" in words(page, "#news")
    bite = int(words(page, "#news").split()[-1].rstrip("."))
    page.click("#step")
    assert words(page, "#status").startswith(f"health {world.hero.max_hp - bite}/")


def test_a_lesson_offers_its_heuristics_and_each_tiles_g_h_and_f(load):
    page = load("watch search --turns 20")
    page.keyboard.press("End")
    seen = {pixels(page)}
    for key in "vvh":
        page.keyboard.press(key)
        seen.add(pixels(page))
    assert len(seen) == 4 and page.locator("canvas").count() == 2 and page.input_value("#view") == "h"
    assert "h is euclidean" in words(page, "#panes") and "20 tiles taken" in words(page, "#panes")


def test_a_build_has_no_menus_that_do_nothing(load):
    page = load("watch --build --compare --generator maze --seed 7 --turns 3")
    assert page.locator("select:visible").count() == 1 and "Mean posts in a wall" in words(page, "#panes")
