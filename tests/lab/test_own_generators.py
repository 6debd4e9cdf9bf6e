"""A user's own generator: a function, or a file of maps."""

import io
import json
import re
import shlex
import sys
from pathlib import Path

import numpy as np
import pytest

import game
from tests.pty_driver import ROOT

SOURCE = """
import os, random
import numpy as np

def hall(seed, length=6):
    print("making", seed)
    length += seed % 3
    return ["#" * (length + 2), "#S" + "." * (length - 2) + "G#", "#" * (length + 2)]

def faulty(seed):
    tiles = np.zeros((5, 40), dtype=int)
    tiles[1, 1:39] = 1
    if seed == 1:
        tiles[3, 3] = 1
    if seed == 2:
        return 1 / 0
    while seed == 3:
        pass
    if seed == 4:
        tiles[2, 1:39] = [random.random() < 0.5 for _ in range(38)]
    if seed == 5:
        os._exit(7)
    if seed == 6:
        tiles[2, 1:27] = [letter < "n" for letter in set("abcdefghijklmnopqrstuvwxyz")]
    return None if seed == 7 else tiles
"""


@pytest.fixture(autouse=True)
def own(run, monkeypatch):
    Path("own.py").write_text(SOURCE)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("own", None)


def routes(out):
    return {int(line.split()[0]): int(line.partition("route=")[2]) for line in out.splitlines()}


@pytest.mark.parametrize("name", ["own.py:hall", "own:hall"])
def test_a_function_takes_its_settings_and_what_it_prints_is_no_result(run, name):
    assert run(f"gen {name} --seed 0 --set length=3")[1] == "#####\n#S.G#\n#####\n"
    assert routes(run(f"search {name} route>9 --set length=10 --seeds 0..4 --jobs 2")[1]) == {
        1: 10,
        2: 11,
        4: 10,
    }
    out = run(f"stats {name} --metric route --seeds 0..2 --versus length=8 --format json --jobs 1")[1]
    assert [json.loads(line)["metrics"]["route"]["mean"] for line in out.splitlines()] == [6, 8]


def test_check_names_each_bad_seed_and_goes_on(run):
    status, out, _ = run("check own.py:faulty --seeds 0..8 --timeout 0.5 --jobs 1")
    *lines, summary = out.splitlines()
    found = {int(line.split()[0]): line for line in lines[::2]}
    expected = {
        1: "not connected: (3, 3)",
        2: "not finished: it raised ZeroDivisionError at own.py, line 16",
        3: "not finished in time: after 0.5 s it was still running at own.py, line 1",
        4: "not the same twice",
        5: "not finished: it ended its process (exit status 7)",
        6: "not the same twice: another process",
        7: "not finished: what it returned is no map",
    }
    assert status == 1 and summary.startswith("7 of 9 seeds of own.py:faulty failed")
    assert list(found) == list(expected) and all(expected[seed] in found[seed] for seed in found), out
    assert run("", *shlex.split(lines[1])[1:])[1].splitlines()[3].startswith("###.#")


def test_a_search_points_to_the_first_seed_that_raised(run):
    status, out, err = run("search own.py:faulty floor --seeds 0..2 --jobs 1")
    assert (status, len(out.splitlines())) == (0, 2) and "hollowstep gen own.py:faulty --seed 2" in err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("own.py", "name the function too"),
        ("own.py:hal", "did you mean 'hall'"),
        ("none.py:hall", "cannot read none.py"),
        ("no_such_module:hall", "ModuleNotFoundError"),
        ("own.py:hall --set lenght=3", "did you mean 'length'"),
        ("own.py:hall --set length=long", "must be a number"),
        ("own.py:hall --size 9x9", "width and height"),
        ("own.py:hall --depth 2", "use --set depth="),
        ("none.jsonl", "cannot read none.jsonl"),
    ],
)
def test_mistakes(run, line, words):
    status, out, err = run(f"gen {line}")
    assert (status, out, err.count("\n")) == (2, "", 1) and words in err


def test_in_python():
    def ring(seed, side=5):
        tiles = np.ones((side, side), dtype=bool)
        tiles[1:-1, 1:-1] = False
        tiles[2, 2] = seed == 3
        return tiles

    assert game.generate(ring, 0, side=7).walkable.sum() == 24
    assert [each.seed for each in game.search(ring, "floor > 16", range(9), jobs=2)] == [3]
    assert [(each.seed, each.promise) for each in game.check(ring, range(9))] == [(3, "connected")]
    assert game.generate("own.py:hall", 0, length=3).width == 5
    assert game.check("maze", range(5), perfect=True) == []


def test_a_layout_brings_its_own_things_and_metrics():
    class Vault(game.Layout):
        def things(self):
            return [game.Thing("loot", "chest", (x, 0)) for x in range(1, 1 + self.seed % 3)]

        def own_metrics(self):
            return {"danger": -self.seed}

    def vault(seed):
        return Vault("vault", 3, seed, np.ones((1, 9), dtype=np.uint8), (0, 0), (8, 0))

    (match,) = game.search(vault, "chest = 2 & danger < -2 & walk(goal, loot) = 6", range(8))
    assert (match.seed, match.version) == (5, 3)


@pytest.mark.parametrize(
    ("made", "words"),
    [
        (["###", "#.", "###"], "row 2 is 2 tiles wide"),
        (["XXX", "X.X", "XXX"], "'X' at"),
        (["#####", "#. .#", "#####"], "both . and spaces"),
        (np.full((3, 3), 0.5), "fractions"),
        (np.zeros((3, 3)), "all wall"),
        (np.ones((2, 2, 2)), "shape"),
    ],
)
def test_what_is_no_map_is_not_guessed_at(made, words):
    with pytest.raises(game.InputError, match=words):
        game.generate(lambda seed: made, 0)


def test_a_file_of_maps_is_as_good_as_its_generator(run, monkeypatch):
    maps = run("gen maze --seeds 30,10,20 --format json")[1]
    Path("maps.jsonl").write_text(maps)
    expected = run("search maze route --seeds 30,10,20 --jobs 1")[1]
    assert run("search maps.jsonl route --jobs 2")[1] == expected
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(maps.encode())))
    assert run("search - route --jobs 2")[1] == expected
    assert run("gen maps.jsonl --seed 10")[1] == run("gen maze --seed 10")[1]
    assert "no map of seed 11" in run("gen maps.jsonl --seed 11")[2]
    assert run("check maps.jsonl --jobs 1")[1] == "all 3 seeds of maps.jsonl keep every promise\n"


def test_faults_in_a_file_of_maps(run):
    lines = [
        {"seed": 1, "tiles": [".#."]},
        {"seed": 2, "tiles": ["..."], "start": [5, 0]},
        {"seed": 3, "tiles": ["..."], "goal": [2.0, 0.0]},
        {"seed": 3, "tiles": ["...."]},
        {"seed": 4, "tiles": [".#", "#."]},
    ]
    Path("maps.jsonl").write_text("\n".join(map(json.dumps, lines)))
    found = [(each.seed, each.promise) for each in game.check("maps.jsonl", diagonal=True)]
    assert found == [(1, "connected"), (2, "finished"), (3, "the same twice")]
    Path("maps.jsonl").write_text('{"seed": 1, "tiles": ["."]}\n{"seed": null, "tiles": ["."]}')
    assert "maps.jsonl, line 2" in run("check maps.jsonl")[2]


def test_the_manuals_examples_do_what_it_says(run):
    page = (ROOT / "docs" / "own-generator.md").read_text()
    generator, test = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    Path("dungeon.py").write_text(generator)
    status, out, _ = run("check dungeon.py:generate --seeds 330..349 --jobs 1")
    assert status == 1 and out.startswith("339  ") and "".join(out.splitlines(keepends=True)[:2]) in page
    exec(test, names := {})
    names["test_every_seed_gives_a_sound_map"]()
