import json
import shutil
from pathlib import Path

import pytest

import game
from game.bots import solver
from game.storage.progress import note_solved, progress_file, read_progress
from game.storage.scene_writer import scene_of, scene_text
from game.storage.scenes import parse_scene

MAP = "map = '''\n#######\n#@..r>#\n#######\n'''\n"


def scene(keys, picture=MAP):
    Path("mine.toml").write_text(f"version = 2\nedition = 1\n{keys}\n{picture}")
    return "mine.toml"


def test_the_list_and_a_solution_as_json(run):
    listed = [json.loads(line) for line in run("puzzle --list --format json")[1].splitlines()]
    status, out, _ = run("puzzle trowel --solve --format json")
    solved = json.loads(out)
    assert (status, solved["name"], solved["walk_and_hit"]) == (0, "trowel", "none")
    assert (
        solved["par"] == len(solved["solution"]) == {each["name"]: each["par"] for each in listed}["trowel"]
    )
    puzzle = game.start(puzzle="trowel")
    for command in solved["solution"]:
        puzzle.do(game.Command(**command))
    assert puzzle.outcome == "won"


def test_a_users_own_is_solved_or_proved_lost(run):
    status, out, _ = run("puzzle --solve", scene('goal = "kill"'))
    assert status == 0 and "strike the rat to the east" in out and "can be won by walking" in out
    status, out, _ = run("puzzle --solve", scene('goal = "stairs"\nturns = 2\ninventory = {}'))
    assert (status, out) == (1, "mine.toml cannot be won within its 2 turns: every line was tried.\n")


def test_giving_up_is_not_a_no(run, monkeypatch):
    monkeypatch.setattr(solver, "MOST_BYTES", 200_000)
    status, out, said = run("puzzle chalk --solve --format json")
    assert (status, json.loads(out)["result"], json.loads(out)["par"]) == (2, "gave up", None)
    assert "too large to search" in said


@pytest.mark.parametrize(
    ("keys", "picture", "said"),
    [
        ("", MAP, "has no goal"),
        ('goal = "kil"', MAP, "line 3: unknown goal 'kil'; did you mean 'kill'?"),
        ('goal = "kill"', MAP.replace("@", "."), "has no hero"),
        ('goal = "kill"', MAP.replace("r>", ".."), "won before it begins"),
        ('goal = "stairs"', MAP.replace(">", "."), "no >"),
        ('goal = "stairs"', MAP.replace("@.", "@>"), "more than one >"),
        ('goal = "kill"\ntargets = ["bat"]', MAP, "has no bat"),
        ('goal = "kill"\nturns = 999', MAP, "too long to search"),
        ('goal = "kill"\nhero_class = "theif"', MAP, "line 4: unknown hero"),
        ('goal = "kill"\ninventory = { sword = 1 }', MAP, "line 4: unknown item to carry"),
        ('goal = "kill"', MAP.replace("#######", "#" * 90), "too large to search"),
    ],
)
def test_a_faulty_puzzle_gets_one_line(run, keys, picture, said):
    status, out, message = run("puzzle --solve", scene(keys, picture))
    assert (status, out, message.count("\n")) == (2, "", 1) and said in message


@pytest.mark.parametrize(
    "flags", ["chlak", "--solve", "chalk --seed 1", "--list chalk", "chalk --format json", "chalk --mod x"]
)
def test_flags_that_make_no_sense_are_refused(run, flags):
    status, out, message = run(f"puzzle {flags}")
    assert (status, out, message.count("\n")) == (2, "", 1) and "terminal" not in message


def test_the_editor_keeps_a_puzzles_goal_and_kit():
    keys = 'goal = "kill"\nhint = "Hm."\nhero_class = "thief"\nhealth = 3\ninventory = { bait = 2 }'
    first = parse_scene(f"version = 2\nedition = 1\n{keys}\n{MAP}", "mine")
    second = parse_scene(scene_text(scene_of(*first.stage(), first)), "mine")
    hero = second.stage()[0].hero
    assert (second.goal, second.hint, hero.breed.id) == ("kill", "Hm.", "thief")
    assert (hero.hp, hero.inventory) == (3, {"bait": 2})


def test_progress_of_version_1_opens_and_only_a_better_solution_is_added():
    shutil.copy(Path(__file__).parent / "fixtures" / "puzzles-v1.jsonl", progress_file())
    assert read_progress() == ({"chalk": 7, "seed-20300131": 6}, "")
    before = progress_file().read_bytes()
    note_solved("chalk", 8)
    assert progress_file().read_bytes() == before


def test_damaged_and_newer_lines_of_progress_are_told_of_and_kept():
    others = b'{"format":"hollowstep puzzle","version":2}\n{"form'
    progress_file().write_bytes(others)
    note_solved("trowel", 3)
    solved, trouble = read_progress()
    assert solved == {"trowel": 3} and trouble.endswith(": 2.")
    assert progress_file().read_bytes().startswith(others)
