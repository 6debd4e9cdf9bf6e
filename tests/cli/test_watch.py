import json
import subprocess
import sys

import pytest

from game.bots.pilot import Pilot
from game.core.geometry import DIRECTIONS
from game.storage.scenes import bundled_scenes, find_scene
from game.ui.watch.monsters.trace import trace
from tests.first_edition import new_run
from tests.pty_driver import ROOT, hollowstep


def watch(*arguments):
    command = [sys.executable, "-m", "game", "watch", *arguments]
    return subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True, text=True)


def test_a_scene_may_be_in_any_encoding(run, tmp_path):
    text = 'version = 1\nmap = """\n#####\n#@.é#\n#####\n"""\n[legend]\n"é" = "rat hunting"\n'
    (tmp_path / "old.toml").write_text(text, encoding="cp437")
    status, output, _ = run("watch old.toml --encoding cp437 --trace 1")
    assert (status, json.loads(output)["kind"]) == (0, "rat")


def checked_steps(lines):
    """Work each step out again from the line alone, and return how many there were."""
    steps = 0
    for line in map(json.loads, lines):
        (x, y), values, free = line["from"], line["values"], line["free"]
        here = float("inf") if values[1][1] is None else values[1][1]
        ways = [(values[dy + 1][dx + 1], [x + dx, y + dy]) for dx, dy in DIRECTIONS if free[dy + 1][dx + 1]]
        lower = [way for way in ways if way[0] is not None and way[0] < here]
        if line["action"] in ("step", "batter"):
            assert line["to"] == min(lower, key=lambda way: way[0])[1]
            steps += 1
        elif line["action"] == "wait":
            assert not lower
    return steps


@pytest.mark.parametrize("name", bundled_scenes())
def test_every_step_in_a_scene_is_the_lowest_legal_free_neighbour(name):
    assert checked_steps(trace(*find_scene(name).stage(), 40)) > 10


@pytest.mark.parametrize("depth", [1, 5, 8, 11])
def test_every_step_on_a_floor_is_too(depth):
    assert checked_steps(trace(new_run(depth, depth=depth), Pilot(), 80)) > 10


def test_a_trace_needs_no_terminal(tmp_path):
    (tmp_path / "two.toml").write_text(
        "version = 1\nloud = true\nmap = '''\n######\n#rr.@#\n#.####\n######\n'''"
    )
    result = watch(str(tmp_path / "two.toml"), "--trace", "2")
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert (result.returncode, result.stderr, [line["turn"] for line in lines]) == (0, "", [0, 0, 1, 1])
    assert lines[0] == {
        **{"turn": 0, "monster": 1, "kind": "rat", "mood": "hunting", "board": "hunt", "action": "step"},
        **{"errand": None, "from": [2, 1], "to": [3, 1]},
        "values": [[None, None, None], [3, 2, 1], [None, None, None]],
        "free": [[True, True, True], [False, True, True], [True, True, True]],
    }


def test_a_generated_floor_traces_the_same_twice():
    first, second = (watch("--generator", "maze", "--seed", "3", "--trace", "30").stdout for _ in range(2))
    assert first == second and json.loads(first.splitlines()[-1])["turn"] == 29


def test_the_list_names_every_scene():
    assert [line.split()[0] for line in watch("--list").stdout.splitlines()] == list(bundled_scenes())


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (["chsae"], "did you mean 'chase'?"),
        (["chase", "--generator", "maze"], "a scene has its own map"),
        (["--build", "--trace", "3"], "leave out --map and --trace"),
        (["chase", "--trace", "-1"], "--trace"),
        (["chase"], "terminal"),
    ],
)
def test_bad_input_gets_one_line(arguments, cure):
    result = watch(*arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cure in result.stderr


def test_from_the_title_to_a_scene_edited_and_saved(tmp_path, home):
    with hollowstep(cwd=tmp_path) as game:
        game.expect("Watch")
        game.press("w")
        game.expect("A crowd at a doorway")
        game.press("d")
        game.expect("turn 2")
        game.press("r,")
        game.expect("turn 0  paused")
        game.press("e")
        game.expect("Brush: wall")
        game.click(6, 7)
        game.expect("At 2,3: wall")
        game.press("s", "mine", "enter")
        game.expect("Saved")
        game.press("q", "q", "q")
        assert game.wait() == 0 and game.is_restored()
    assert find_scene(str(tmp_path / "mine.toml")).rows()[3].startswith("#.#")
    assert not list(home.iterdir())


def test_building_in_a_plain_terminal():
    with hollowstep(
        "watch", "--build", "--generator", "maze", "--seed", "1", "--ascii", "--colors", "none"
    ) as game:
        game.expect("Building: maze")
        game.press("tab", "end")
        game.expect("step 156/156")
        game.press("q")
        assert game.wait() == 0 and game.output.isascii()


def test_naming_the_default_generator_beside_a_caves_flag_changes_nothing(run):
    named, left_out = (
        run(f"watch {flag} --kit embers --seed 5 --trace 2") for flag in ("--generator floor", "")
    )
    assert named == left_out and named[0] == 0 and named[1]
    assert "belongs to the cave generator" in run("gen floor --kit embers")[2]
