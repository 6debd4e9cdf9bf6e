"""What a Pikmin 2 hunter asks of the lab, on a small cave in that game's formats."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import game
from game.lab.query.compiler import QueryCompiler
from game.lab.recipe import Recipe
from game.mapgen.cave.cave import LAID_OUT, POPULATED, WITH_CREATURES, WITH_EXITS
from game.ui.style import load_palette
from tests.pikmin import folder


@pytest.fixture
def data(tmp_path):
    return folder(tmp_path / "data")


def test_carry_terms_are_those_of_the_json(run, value, data):
    for line in run("gen cave --floor SH1 --seeds 0..19 --format json --data", data)[1].splitlines():
        record = json.loads(line)
        assert (record["floor_name"], record["mode"]) == ("forest_4.txt:1", "story")
        for name in ("hole", "ring", "coin"):
            rows = [row for row in record["carry"] if row[0] == name]
            terms = (f"carry({name})", f"carry_gated({name})")
            found = [value(term, record["seed"], data=data, floor="SH1") for term in terms]
            assert found[0] == (pytest.approx(min(row[3] for row in rows), abs=0.01) if rows else None)
            assert found[1] == sum(row[4] for row in rows)


def test_a_kit_has_no_carry_paths(run):
    assert "route.txt" in run("search cave carry(hole)")[2]


@pytest.mark.parametrize(
    ("query", "stage"),
    [
        ("ring & rooms > 9", LAID_OUT),
        ("mole & hole in alcove > 1", WITH_EXITS),
        ("mole", WITH_CREATURES),
        ("moss", POPULATED),
        ("ring", POPULATED),
    ],
)
def test_a_cave_is_made_only_as_far_as_the_query_needs(data, query, stage):
    compiler = QueryCompiler(Recipe("cave", data=data, floor="SH1"))
    sample = compiler.subject.sample(0)
    compiler.read(query).measure(sample)
    assert sample.begun.stage == stage


def test_one_seed_across_a_whole_cave(run, value, data):
    each = [run(f"gen cave --floor SH{n} --seed 7 --format json --data", data)[1] for n in (1, 2)]
    assert run("gen cave --floor sh --seed 7 --format json --data", data)[1] == "".join(each)
    assert value("SH: exit", 7, data=data) == 2 and value("first(geyser)", 7, data=data, floor="SH1") == 2


def test_variants_are_counted_as_caveripper_does(run, reference_data):
    data = reference_data / "pikmin2"
    assert len(list(game.search("cave", "any_minihoudai < 2", range(2000), data=data, floor="SCx7"))) == 26
    assert "any_minihoudai" in run("search cave minihoudai<2 --floor SCx7 --limit 1 --data", data)[2]


def test_info(run, data):
    record = json.loads(run("info --floor SH1 --format json --data", data)[1])
    mole = {"name": "Mole_coin", "minimum": 2, "weight": 1, "holds": "coin", "group": "easy"}
    assert (record["mode"], record["rooms"], record["creatures"][0]) == ("story", 2, mole)
    assert record["pieces"][1] == {
        "name": "room_pond", "kind": "room", "width": 3, "height": 3, "connectors": 3,
        "spots": {"easy": 1, "plant": 1, "start": 1},
    }  # fmt: skip
    rows = [line.split() for line in run("info --floor SH --data", data)[1].splitlines()]
    assert rows.count(["Mole_coin", "2", "1", "coin", "easy"]) == 2
    assert run("info --data", data)[1].splitlines()[1].split() == ["forest_4.txt", "2", "story", "SH"]
    assert "glade" in run("info --kit grotto")[1]


@pytest.mark.parametrize(
    ("flag", "colors"),
    [("", {"cyan"}), ("--overlay waypoints --overlay scores", {"green"}), ("--overlay none", set())],
)
def test_overlays_on_a_png(run, data, flag, colors):
    status, _, err = run(f"gen cave --floor SH1 --seed 1 -o cave.png {flag} --data", data)
    with Image.open("cave.png") as image:
        pixels = np.asarray(image)
    drawn = {name for name in ("cyan", "green") if (pixels == load_palette()[name]).all(axis=2).any()}
    assert status == 0 and "SH1, story mode" in err and drawn == colors


def test_a_page_names_the_floor_and_each_treasure(run, data):
    run("gen cave --floor SH1 --seed 1 -o cave.html --overlay spots --overlay carry --data", data)
    page = Path("cave.html").read_text()
    carry = game.generate("cave", 1, data=data, floor="SH1").own_fields()["carry"]
    assert "seed 1 (SH1, story mode)</h1>" in page and all(f">{row[0]} {row[3]:.0f}" in page for row in carry)
    assert page.count("<polyline points") == len(carry) > 1 and 'id="spots"' in page


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("cave --overlay carry -o a.png", "route.txt"),
        ("maze --overlay spots -o a.png", "cave"),
        ("cave --overlay spots", "PNG"),
    ],
)
def test_overlays_that_cannot_be_drawn(run, line, words):
    status, out, err = run(f"gen {line}")
    assert (status, out) == (2, "") and words in err


def test_seeds_are_ranked_by_a_whole_caves_carry_distance(run, data):
    def total(seed):
        out = run(f"gen cave --floor SH --seed {seed} --format json --data", data)[1]
        rows = [row for line in out.splitlines() for row in json.loads(line)["carry"]]
        return sum(row[3] for row in rows if row[0] not in ("hole", "geyser"))

    line = "search cave --best SH:carry_total(any_treasure) --lowest --seeds 0..2 --jobs 1 --data"
    found = [row.split() for row in run(line, data)[1].splitlines()]
    expected = sorted((total(seed), seed) for seed in range(3))
    assert [int(seed) for seed, _ in found] == [seed for _, seed in expected]
    assert float(found[0][1].partition("=")[2]) == pytest.approx(expected[0][0], abs=0.2)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("sh1 alcove + hole", "sh1: hole in alcove"),
        (
            "sh2 any + ship -> hallway -> alcove + hole",
            "sh2: piece with ship -> corridor -> alcove with hole",
        ),
        ("sh1 room + ship + hole & sh2 alcove+hole", "sh1: room with ship with hole & sh2: hole in alcove"),
    ],
)
def test_caverippers_plus_is_not_cured_into_a_sum(run, data, theirs, ours):
    status, _, err = run("search cave --seeds 0..3 --jobs 1 --data", data, theirs)
    assert status == 2 and err.endswith(f"; write {ours}\n")
    assert run("search cave --seeds 0..3 --jobs 1 --data", data, ours)[0] in (0, 1)
