"""`watch -o` and `replay -o`. Pages are opened in headless Chromium, where there is one."""

import json
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.frontends.signals import deferred_stop
from game.ui.export.files import given_up_on_ctrl_c
from game.ui.export.slides import MOST_TURNS

REPLAY = Path(__file__).parents[1] / "storage" / "fixtures" / "v1" / "replays" / "brawl.replay"


def test_a_gif_has_a_frame_for_each_turn_and_a_png_is_one_of_them(run):
    assert "7 frames, from turn 0 to turn 6" in run("watch chase --turns 6 -o a.gif")[2]
    assert run("watch chase --turns 4 -o a.png")[0] == 0
    with Image.open("a.gif") as gif, Image.open("a.png") as png:
        still = np.asarray(png.reduce(2), dtype=int)
        apart = []
        for frame in range(gif.n_frames):
            gif.seek(frame)
            apart.append(np.abs(np.asarray(gif.convert("RGB"), dtype=int) - still).mean())
    assert len(apart) == 7 and np.argmin(apart) == 4 and min(apart) < 2


@pytest.mark.parametrize(
    "command",
    [
        "watch corner --turns 4",
        "watch --generator cave --seed 3 --edition 1 --turns 2",
        "watch --build --compare --generator cave --seed 7 --turns 9",
        "watch --build --seed 1 --turns 3",
        f"replay {REPLAY} --turn 2 --turns 2",
    ],
)
@pytest.mark.parametrize("ending", ["gif", "png", "html"])
def test_everything_that_can_be_watched_can_be_exported(run, command, ending):
    assert run(f"{command} -o out.{ending}")[0] == 0
    assert (
        Path(f"out.{ending}").read_bytes()[:4] == {"gif": b"GIF8", "png": b"\x89PNG", "html": b"<!do"}[ending]
    )


def test_the_largest_bundled_scene_is_under_a_megabyte(run):
    for name in ("chase.gif", "chase.html"):
        assert run(f"watch chase -o {name}")[0] == 0 and Path(name).stat().st_size < 1_000_000


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (f"watch chase -o a.gif --turns {MOST_TURNS + 1}", "past the limit of 300"),
        ("watch chase -o a.mp4", "use .gif, .png or .html"),
        ("watch chase --turns 3", "add -o FILE"),
        ("watch -o a.gif", "needs something to show"),
        ("watch chase --trace 1 -o a.gif", "leave out -o"),
        ("watch chase -o missing/a.png", "cannot write missing/a.png"),
        ("watch --build --compare -o a.png", "only a maze and a cave"),
        (f"replay {REPLAY} --verify -o a.gif", "leave out -o"),
        (f"replay {REPLAY} --turn 99999 -o a.png", "that run ended at turn"),
    ],
)
def test_what_cannot_be_exported_is_refused_in_a_line(run, command, message):
    status, _, error = run(command)
    assert status == 2 and message in error and error.count("\n") == 1 and not list(Path().glob("*.*"))


def test_a_page_works_on_a_phone_with_no_network(run):
    browser = shutil.which("chromium")
    if not browser:
        pytest.skip("there is no chromium on the PATH")
    from playwright.sync_api import expect, sync_playwright

    title = "</title><script>alert(1)</script> $title"
    Path("mine.toml").write_text(
        f"version = 2\nedition = 1\ntitle = '{title}'\ncaption = '<b>bold</b>'\nloud = true\nturns = 3\n"
        "map = '''\n############\n#r.......@.#\n#..........#\n#M.$.......#\n############\n'''\n"
        "[monsters.miser]\nglyph = 'M'\ndesires = { coin = 2, hero = 1 }\n"
    )
    assert run("watch mine.toml -o mine.html")[0] == run("watch astar --turns 2 -o astar.html")[0] == 0
    rat = next(
        each
        for each in map(json.loads, run("watch mine.toml --trace 1")[1].splitlines())
        if each["kind"] == "rat"
    )
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser).new_page(
            viewport={"width": 360, "height": 700}
        )
        faults, requests = [], []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: requests.append(request.url.partition(":")[0]))

        def load(name):
            page.goto(Path(name).resolve().as_uri())
            page.wait_for_selector("body[data-ready]")
            assert page.evaluate("document.documentElement.scrollWidth") <= 360

        def pixels():
            return page.evaluate("document.querySelector('canvas').toDataURL()")

        def click(x, y):
            tile = page.locator("canvas").bounding_box()["width"] / 12
            page.click("canvas", position={"x": (x + 0.5) * tile, "y": (y + 0.5) * tile})
            return page.inner_text("#side").split()

        load("mine.html")
        assert (page.title(), page.inner_text("h1"), page.inner_text("#caption")) == (
            title,
            title,
            "<b>bold</b>",
        )
        assert {"Miser", "coin", "hero", "sum"} <= set(click(1, 3))
        here, east = rat["values"][1][1:]
        assert f"# r {here} [→{east}]" in " ".join(click(1, 1))
        seen = {pixels()}
        for box, choice in (
            ("#board", "miser: sum board"),
            ("#board", "miser: sum board, coin alone"),
            ("#view", "numbers"),
        ):
            page.select_option(box, choice)
            seen.add(pixels())
        page.click("#step")
        assert page.inner_text("#status") == "turn 1" and len(seen | {pixels()}) == 5
        page.fill("#scrubber", "2")
        assert page.inner_text("#status") == "turn 2"
        page.click("#play")
        expect(page.locator("#status")).to_have_text("turn 3")
        load("astar.html")
        assert page.locator("canvas").count() == 2 and "tiles touched so far" in page.inner_text("#panes")
        assert not faults and set(requests) <= {"file", "data", "blob"}


def test_ctrl_c_gives_up_an_export_at_once_and_still_ends_the_program():
    reached = []
    with deferred_stop() as stop, given_up_on_ctrl_c():
        signal.raise_signal(signal.SIGINT)
        reached.append("the rest of the export")
    assert (reached, stop.signal) == ([], signal.SIGINT)
