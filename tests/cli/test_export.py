"""`watch -o` and `replay -o`."""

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


@pytest.fixture
def run(run):
    """The replay is at hand as `brawl`, since the checkout's path may have a space in it."""
    shutil.copy(REPLAY, "brawl")
    return run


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
        "replay brawl --turn 2 --turns 2",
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
        ("replay brawl --verify -o a.gif", "leave out -o"),
        ("replay brawl --turn 99999 -o a.png", "that run ended at turn"),
    ],
)
def test_what_cannot_be_exported_is_refused_in_a_line(run, command, message):
    status, _, error = run(command)
    assert status == 2 and message in error and error.count("\n") == 1 and not list(Path().glob("*.*"))


def test_ctrl_c_gives_up_an_export_at_once_and_still_ends_the_program():
    reached = []
    with deferred_stop() as stop, given_up_on_ctrl_c():
        signal.raise_signal(signal.SIGINT)
        reached.append("the rest of the export")
    assert (reached, stop.signal) == ([], signal.SIGINT)
