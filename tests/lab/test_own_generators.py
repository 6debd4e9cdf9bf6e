"""A user's own generator: a function, or a file of maps."""

import io
import json
import os
import random
import re
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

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
    assert list(found) == [2, 5, 7, 3, 4, 6, 1] and all(expected[seed] in found[seed] for seed in found), out
    assert run("", *shlex.split(lines[-1])[1:])[1].splitlines()[3].startswith("###.#")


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

    assert game.generate(ring, 0, side=7, wall=0).walkable.sum() == 24
    assert [each.seed for each in game.search(ring, "floor > 16", range(9), jobs=2, wall=0)] == [3]
    assert [(each.seed, each.promise) for each in game.check(ring, range(9), wall=0)] == [(3, "connected")]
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
        (["#####", "#.q.#", "#####"], "whether 'q' is wall or floor"),
        (["hello", "#####", "#. .#", "#####"], "'hello' is no row"),
        (["######", "#S.S.#", "######"], "a second start"),
        ([[1, 1, 1], [1, 0, 1], [1, 1, 1]], "give --wall 1"),
        (np.pad([[0] * 7], ((2, 2), (0, 1)), constant_values=1), "give --wall 1"),
        ({"map": ["..."]}, 'no "tiles"'),
        ({"tiles": ["...", "..."], "start": (1, 2)}, "--order xy"),
        ({"tiles": ["..."], "things": [{"name": "key"}]}, "a thing is"),
        ({"tiles": ["..."], "things": [{"name": "key", "at": (0.5, 0)}]}, "whole numbers"),
        ({"tiles": ["..."], "things": [{"name": "door", "at": (0, 0), "need": "key"}]}, 'has "needs"'),
        ({"tiles": ["..."], "metrics": {"mood": "grim"}}, "'mood' is 'grim', not a number"),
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


def test_the_manuals_story_is_true(run, monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    page = (ROOT / "docs" / "own-generator.md").read_text(encoding="utf-8")
    Path("dungeon.py").write_text(re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0])
    for block in re.findall(r"```console\n(.*?)```", page, re.DOTALL):
        for step in block.split("$ hollowstep ")[1:]:
            line, *shown = step.splitlines()
            if "--shrink" in line:  # The search takes long, so only what it found is tried.
                assert "not connected" in run("", *shlex.split(shown[-1])[1:])[1]
                line, shown = line.replace("0..499 --shrink", "339"), [shown[0].removesuffix(" ...")]
            status, out, _ = run("", *shlex.split(line))
            assert status < 2 and [each for each in shown if each not in out] == [], out


@pytest.mark.parametrize("command", ["search own.py:faulty floor", "stats own.py:faulty --metric floor"])
def test_a_crash_or_a_hang_costs_only_its_seed(run, command):
    status, out, err = run(f"{command} --seeds 0,3,5,8 --timeout 0.3 --jobs 2")
    assert status == 0 and "2 unfinished" in out + err
    assert "ended its process (exit status 7)" in run("gen own.py:faulty --seed 5")[2]


@pytest.mark.parametrize("kind", ["package", "folder", "module"])
def test_a_project_with_its_own_game(tmp_path, kind):
    if kind == "module":
        Path("game.py").write_text("WIDTH = 9")
        file, imports = "procgen.py", "from game import WIDTH"
    else:
        Path("game").mkdir()
        Path("game/sizes.py").write_text("WIDTH = 9")
        file, imports = "game/procgen.py", "from game.sizes import WIDTH"
    if kind == "package":
        Path("game/__init__.py").touch()
        imports += "\nfrom . import sizes"
    Path(file).write_text(f"{imports}\ndef make(seed): return ['S' + '.' * (WIDTH + seed) + 'G']")
    command = [sys.executable, "-m", "hollowstep", "search", f"{file}:make", "route", "--seeds", "0..1"]
    paths = {"PYTHONPATH": os.pathsep.join([".", str(ROOT)])}
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | paths)
    assert routes(done.stdout) == {0: 10, 1: 11}, done.stderr
    assert game.generate(f"{file}:make", 2).width == 13 and game.flood


def test_a_function_that_takes_no_seed_gets_seeded_dice():
    def hall(width=30):
        return ["S" + "." * (random.randrange(width) + np.random.randint(width)) + "G"]

    assert game.check(hall, range(5)) == []
    assert len({game.generate(hall, seed).width for seed in range(9)}) > 3
    assert game.generate(lambda length, *, seed: ["." * (length + seed)], 3, length=4).width == 7


def test_a_first_parameter_with_a_value_of_its_own_is_not_taken_for_the_seed(run):
    Path("tutorial.py").write_text(
        "def rooms(max_rooms=3): return ['S' + '.' * max_rooms + 'G']\n"
        "def sides(map_width=3, map_height=1): return rooms(map_width)\n"
        "def dice(rng=None): return rooms(rng)\n"
        "def named(map_seed=42): return rooms(map_seed)\n"
    )
    status, _, said = run("gen tutorial.py:rooms --seed 1")
    assert status == 2 and "--set max_rooms=3" in said
    assert run("gen tutorial.py:rooms --seed 1 --set max_rooms=3")[1] == "S...G\n"
    assert run("gen tutorial.py:sides --seed 1")[1] == "S...G\n"
    assert run("gen tutorial.py:dice --seed 1")[1] == run("gen tutorial.py:named --seed 1")[1] == "S.G\n"


def test_the_same_things_in_another_order_are_the_same_map(run):
    orc, troll = {"name": "orc", "at": [1, 0]}, {"name": "troll", "at": [2, 0]}
    maps = [(1, [orc, troll]), (1, [troll, orc]), (2, [orc, troll]), (2, [orc, troll, orc])]
    lines = (json.dumps({"seed": seed, "tiles": ["S..G"], "things": things}) for seed, things in maps)
    Path("twice.jsonl").write_text("\n".join(lines))
    failures = map(json.loads, run("check twice.jsonl --format json --jobs 1")[1].splitlines())
    assert [(each["seed"], each["promise"]) for each in failures] == [(2, "the same twice")]


def test_a_metric_whose_name_needs_quotes_can_be_asked_for(run):
    made = {"seed": 1, "tiles": ["S.G"], "metrics": {"room count": 3, "orc": 7}}
    Path("named.jsonl").write_text(json.dumps(made | {"things": [{"name": "orc", "at": [1, 0]}]}))
    status, out, _ = run("search named.jsonl --jobs 1", '"room count" > 1 & orc > 0 & "orc" > 0')
    assert (status, out) == (0, '1  "room count"=3  orc=7  "orc"=1\n')


def test_gen_names_a_seed_that_crashes_and_writes_the_rest(run):
    status, _, said = run("gen own.py:faulty --seeds 0,2,5,8 -o out.jsonl")
    written = Path("out.jsonl").read_text()
    assert (status, re.findall(r"seed (\d) cannot", said)) == (2, ["2", "5"])
    assert [json.loads(line)["seed"] for line in written.splitlines()] == [0, 8]
    assert run("gen own.py:faulty --seeds 2,5 -o out.jsonl")[0] == 2
    assert Path("out.jsonl").read_text() == written


def test_a_lock_that_names_its_key_in_another_word_does_not_pass_for_open():
    def check(group):
        things = [{"name": "door", "group": group, "at": [1, 0], "key": "brass"}]
        return game.check(lambda seed: {"tiles": ["S.G"], "things": things}, [0])

    assert "a lock has \"needs\", not 'key'" in str(check("lock")[0])
    assert check("scenery") == []


def test_arrays_in_either_order_with_any_wall():
    open_ = np.array([[0, 0, 0, 0], [0, 1, 1, 0], [0, 0, 1, 0]], dtype=bool)
    records = np.zeros(open_.T.shape, dtype=[("dark", "u1"), ("walkable", bool)], order="F")
    records["walkable"] = open_.T
    for made, flags in (
        (~open_, {"wall": True}),
        (np.where(open_, 0, [5, 6, 7, 9]).tolist(), {"wall": "5-7,9"}),
        (SimpleNamespace(tiles=records), {"order": "xy"}),
        (np.where(open_, ".", "#").T, {"order": "xy"}),
    ):
        assert np.array_equal(game.generate(lambda seed, made=made: made, 0, **flags).walkable, open_)
    assert game.generate(lambda seed, wall: [wall + ".."], 0, wall="#").walkable.sum() == 2


@pytest.mark.parametrize(
    "text",
    [
        "#########\n#S.E....#\n#########",
        "%%%%%%\n%P  .%\n%%%%%%",
        "#.###\n#...#\n###.#",
        "#####\n#@.>#\n#...#\n#####",
        "#,#,#,#\n#,S,G,#\n#,#,#,#",
        "1111111\n1S000G1\n1111111",
        "#####\n#S+~#\n#G,.#\n#####",
    ],
)
def test_text_means_what_it_does_to_solve(text):
    Path("map.txt").write_text(text)
    ours, theirs = game.generate(lambda seed: text, 0), game.read_map("map.txt")
    assert (ours.tiles.tolist(), ours.start, ours.goal) == (theirs.tiles.tolist(), theirs.start, theirs.goal)


def test_a_blank_margin_does_not_move_the_things():
    rows = ["       ", "  #####", "  #S G#", "  #####"]
    made = game.generate(lambda seed: {"tiles": rows, "things": [{"name": "rat", "at": (4, 2)}]}, 0)
    assert (made.start, made.goal, made.walkable.sum(), made.walkable[2, 4]) == ((3, 2), (5, 2), 3, True)


def test_a_route_that_does_not_exist_has_no_value():
    def cut(seed):
        return ["S" + ".#"[seed] + "....G"]

    assert list(game.search(cut, "route < 5", range(2))) == []
    assert [each.seed for each in game.search(cut, None, range(2), best="route", lowest=True)] == [0]
    (record,) = game.stats(cut, seeds=range(2), metrics="route")
    assert (record["metrics"]["route"]["count"], record["metrics"]["route"]["mean"]) == (1, 6)


def test_diagonal_steps_count_in_every_command(run):
    Path("maps.jsonl").write_text('{"seed": 1, "tiles": ["S#", "#G"]}')
    query = "route=1&regions=1&!unreachable&walk(start,goal)=1"
    assert [run(f"search maps.jsonl {query} --jobs 1 {flag}")[0] for flag in ("", "--diagonal")] == [1, 0]
    assert [run(f"gen maps.jsonl --route {flag}")[0] for flag in ("", "--diagonal")] == [1, 0]


def level(seed):
    things = [{"name": "door", "at": (2, 0), "needs": "brass"}, game.Thing("item", "Brass", (3, 0))]
    things += [{"name": "amulet", "group": "item", "at": np.array([4, 0])}] * (seed == 73)
    metrics = {"Danger": np.float32(seed / 2), "floor": 3} | ({"boss": -5} if seed == 74 else {})
    return {"tiles": np.ones((1, 6), dtype=int), "start": (0, 0), "things": things, "metrics": metrics}


@pytest.mark.parametrize(
    "query",
    [
        "amulet",
        "item = 2",
        "walk(start, amulet) = 4",
        "danger = 36.5 & floor = 6 & own_floor = 3",
        "gated(item) = 2",
    ],
)
def test_things_and_metrics_are_plain_data_and_may_be_rare(query):
    assert [each.seed for each in game.search(level, query, range(80))] == [73]


def test_a_rare_name_is_noted_and_a_slip_is_refused(caplog):
    assert [each.seed for each in game.search(level, "boss < 0", range(80))] == [74]
    assert "the first maps have no 'boss'" in caplog.text
    for generator, query in ((level, "!bras"), (lambda seed: ["..."], "amulet")):
        with pytest.raises(game.InputError, match="unknown name"):
            game.search(generator, query)


def test_a_file_knows_all_its_names_and_will_not_choose_between_two_maps(run):
    lines = [{"seed": seed, "tiles": ["S.G"]} for seed in range(30)]
    lines[29]["things"] = [{"name": "amulet", "at": [1, 0]}]
    Path("maps.jsonl").write_text("\n".join(map(json.dumps, [*lines, {"seed": 31, "tiles": ["S.G"]}])))
    assert run("search maps.jsonl amulet --jobs 1")[1] == "29  amulet=1\n"
    assert run("search maps.jsonl crown --jobs 1")[0] == 2
    Path("maps.jsonl").write_text("\n".join(map(json.dumps, [*lines, {"seed": 1, "tiles": ["S..G"]}])))
    status, _, err = run("search maps.jsonl route>2 --jobs 1")
    assert status == 2 and "lines 2 and 31 differ" in err
