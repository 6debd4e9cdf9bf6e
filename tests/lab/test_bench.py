"""Finding bad seeds in a user's generator, tuning it, and holding it still."""

import json
import re
import shlex
import statistics
from base64 import b64decode
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import game

SOURCE = """
def hall(seed, width=40, height=9, pits=6, lit=True):
    rows = [["#"] * width for _ in range(height)]
    rows[1][1:-1] = "S" + "." * (width - 4) + "G"
    if seed % 4 == 1 and pits > 1:
        rows[3][6] = "."
    if seed == 10:
        rows[1][2] = "#"
    return rows

def longer(seed, width=40):
    return ["S" + "." * (width + seed % 7) + "G"]

def shifted(seed, width=40):
    return ["S" + "." * (width + seed % 7 + 2) + "G"]

def named(seed, n=1):
    things = [{"name": "<script>alert(1)</script>", "at": (1, 0)}]
    return {"tiles": ["S.#" + "." * seed + "G"], "things": things, "metrics": {"<b>$\\\\x$壁": seed * n}}
"""


@pytest.fixture(autouse=True)
def own(run):
    Path("own.py").write_text(SOURCE, encoding="utf-8")


def lines_of(out):
    return list(map(json.loads, out.splitlines()))


def test_the_worst_failure_comes_first_and_the_output_is_a_list_of_seeds(run):
    line = "check own.py:hall --seeds 0..11 --jobs 2"
    found = lines_of(run(f"{line} --format json")[1])
    assert [(each["seed"], each["promise"]) for each in found] == [
        (10, "open to its exit"),
        *((seed, "connected") for seed in (1, 5, 9, 10)),
    ]
    for flags in ("--format json", "--hex --seeds 0..B", "--shrink --set pits=2 --size 7x4"):
        Path("bad").write_text(run(f"{line} {flags}")[1])
        assert re.findall(r"(?m)^\d+", run("search own.py:hall floor --seeds @bad --jobs 1")[1]) == [
            *("10", "1", "5", "9")
        ]


def test_require_and_allow(run):
    line = "check own.py:hall --seeds 0..11 --jobs 1 --allow connected"
    status, out, _ = run(f"{line} --require floor>37 --require route")
    assert status == 1 and "10  not floor>37: floor is 37\n" in out and "route has no value" in out
    status, out, _ = run(f"{line} --allow open-to-its-exit --require floor>36")
    assert status == 0 and out.endswith("except connected, open to its exit\n")
    assert "did you mean 'solvable'" in run(f"{line} --allow solveable")[2]
    assert "requirement, column" in run(f"{line} --require flor>3")[2]
    failures = game.check("maze", range(3), require="route > 9999", allow=["connected"])
    assert [(each.seed, each.promise) for each in failures] == [(seed, "route > 9999") for seed in range(3)]


def test_a_failure_comes_back_small(run):
    (first,) = lines_of(run("check own.py:hall --seeds 0..3 --jobs 1 --shrink --format json")[1])
    shrunk = first["shrunk"]
    words = shlex.split(shrunk["command"])
    assert {word for before, word in pairwise(words) if before == "--set"} == {
        *("width=7", "height=4", "pits=2", "lit=false")
    }
    assert shrunk["map"] == ["#######", "#S...G#", "#######", "######X"]
    assert run("", *words[1:])[1].startswith(f"1  not connected: {shrunk['detail']}")


def corridor(text):
    """Capitals are locks, and each small letter is the key to its capital."""
    things = [
        {"name": c, "at": (x, 0)} | ({"needs": c.lower()} if c.isupper() else {})
        for x, c in enumerate(text)
        if c.isalpha()
    ]
    tiles = [re.sub("[^#]", ".", text)]
    return {
        "seed": 0,
        "tiles": tiles,
        "start": (text.index("@"), 0),
        "goal": (len(text) - 1, 0),
        "things": things,
    }


@pytest.mark.parametrize(
    ("text", "detail"),
    [
        ("bAa@B.", None),
        (".A@.", None),
        ("@Aa.", "a at (2, 0) is behind A at (1, 0), which needs a"),
        ("@A.", "the goal at (2, 0) is behind A at (1, 0), which needs a; there is no a"),
        (
            "bA@Ba.",
            "b at (0, 0) is behind A at (1, 0), which needs a; "
            "a at (4, 0) is behind B at (3, 0), which needs b",
        ),
        ("a#@A.", "a at (0, 0) is walled off"),
    ],
)
def test_which_key_is_behind_which_door(text, detail):
    Path("maps.jsonl").write_text(json.dumps(corridor(text)))
    assert {each.promise: each.detail for each in game.check("maps.jsonl")}.get("solvable") == detail


@given(st.integers(0, 9999), st.booleans())
def test_solvable_is_what_a_walker_with_a_key_ring_finds(seed, diagonal):
    dice = np.random.default_rng(seed)
    open_ = dice.random((3, 6)) > 0.3
    open_[0, 0] = True
    places = [(int(place) % 6, int(place) // 6) for place in dice.permutation(np.arange(1, 18))[:7]]
    keys, locks = dict(zip(places[:3], "abc", strict=True)), dict(zip(places[3:6], "abc", strict=True))
    steps = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if diagonal or not (x and y)]
    seen, waiting = set(), [((0, 0), frozenset())]
    while waiting:
        (x, y), held = state = waiting.pop()
        passable = 0 <= x < 6 and 0 <= y < 3 and open_[y, x] and ((x, y) not in locks or locks[x, y] in held)
        if passable and state not in seen:
            seen.add(state)
            waiting += [((x + dx, y + dy), held | set(keys.get((x, y), ""))) for dx, dy in steps]
    things = [{"name": name, "at": at} for at, name in keys.items()]
    things += [{"name": "door", "at": at, "needs": name} for at, name in locks.items()]
    made = {"seed": 0, "tiles": open_.tolist(), "start": (0, 0), "goal": places[6], "things": things}
    Path("maps.jsonl").write_text(json.dumps(made))
    broken = [each.promise for each in game.check("maps.jsonl", wall=0, diagonal=diagonal)]
    assert ("solvable" not in broken) == ({*keys, places[6]} <= {at for at, _ in seen})


def test_a_sweep_is_its_settings_one_by_one(run):
    line = "stats maze --metric route --seeds 0..9 --format json"
    swept = lines_of(run(f"{line} --sweep braid=0..0.3:0.15 --sweep size=9x9,15x7 --jobs 2")[1])
    values = [(braid, size) for braid in (0, 0.15, 0.3) for size in ("9x9", "15x7")]
    assert [tuple(each["sweep"].values()) for each in swept] == values
    for each, (braid, size) in zip(swept, values, strict=True):
        assert (
            each["metrics"]
            == json.loads(run(f"{line} --set braid={braid} --size {size} --jobs 1")[1])["metrics"]
        )
    sweep = {"braid": [0, 0.15, 0.3], "size": [(9, 9), (15, 7)]}
    records = game.stats("maze", seeds=iter(range(10)), metrics=["route"], sweep=sweep)
    assert [each["metrics"] for each in records] == [each["metrics"] for each in swept]


def test_a_sweep_shows_a_setting_that_gives_no_map(run):
    status, out, _ = run("stats own.py:hall route>5 --sweep height=1,9 --seeds 0,2,3 --jobs 1")
    assert status == 0 and re.search(r"1 +0 +none +100.00 \(.*\n +9 +3 +100.00 .* 37.00", out), out


@pytest.mark.parametrize(
    ("sweep", "words"),
    [
        ("braid", "NAME=VALUE"),
        ("braid=1..0", "must rise"),
        ("braid=0..1:0", "must rise"),
        ("braid=0..1:0.0001", "10,001 settings"),
        ("braid=a..b", "not a range"),
        ("braid=0,2", "from 0 to 1"),
        ("braid=0,1 --sweep braid=0,1", "two different"),
        ("braid=0,1 --versus braid=1", "in both"),
        ("braid=0,1 -o out.json", "ends in .html or .png"),
    ],
)
def test_a_sweep_that_is_none(run, sweep, words):
    status, out, err = run(f"stats maze --seeds 0 --jobs 1 --sweep {sweep}")
    assert (status, out) == (2, "") and words in err


def test_two_generators_are_compared_seed_by_seed(run):
    line = "stats own.py:longer --metric route --seeds 0..20 --format json --jobs 1 --against"
    second = lines_of(run(line, "own.py:shifted")[1])[1]
    assert second["metrics"]["route"]["difference"] == {"count": 21, "mean": 2, "interval": [2, 2]}
    # Seed 10 has no route in the second, and so is left out. Student's t for 19 degrees of freedom is 2.093.
    gaps = [37 - (41 + seed % 7) for seed in range(21) if seed != 10]
    found = lines_of(run(line, "own.py:hall")[1])[1]["metrics"]["route"]["difference"]
    ends = [statistics.mean(gaps) + t * statistics.stdev(gaps) / 20**0.5 for t in (-2.093, 2.093)]
    assert found["count"] == 20 and found["interval"] == pytest.approx(ends, abs=1e-3)


def test_diff_holds_seeds_still(run):
    run("gen own.py:hall --seeds 4,5,9 -o golden.jsonl")
    assert run("diff golden.jsonl own.py:hall --jobs 1")[0] == 0
    status, out, _ = run("diff golden.jsonl own.py:hall --set pits=0 --jobs 2")
    assert (
        status == 1 and out.startswith("5  differs: 1 tile changed, at (6, 3)\n9  ") and "######X###" in out
    )
    Path("moved").write_text(out)
    found = lines_of(run("diff own.py:hall --versus height=10 --seeds @moved --format json --jobs 1")[1])
    assert [(each["seed"], each["tiles"]) for each in found] == [(5, 40), (9, 40)]
    assert "the second gives no map" in run("diff golden.jsonl own.py:hall --set height=1 --jobs 1")[1]
    assert run("diff own.py:hall own.py:hall --set height=1 --seeds 0 --jobs 1")[0] == 2


def test_diff_sees_things_and_ends_and_reads_back_what_gen_wrote(run):
    old, new = (lambda seed, text=text: corridor(text) for text in ("@aA.", "a@A."))
    (moved,) = game.diff(old, new, [0])
    assert moved.tiles == 0 and "start moved" in moved.detail and "a at (1, 0) is gone" in moved.detail
    for name in ("floor", "rooms", "own.py:named"):
        run(f"gen {name} --seeds 0..2 -o golden.jsonl")
        assert game.diff("golden.jsonl", name) == []
    assert len(game.diff("rooms", "maze", range(2), size=(41, 21))) == 2


@pytest.mark.parametrize(
    ("line", "words", "maps"),
    [
        ("check own.py:named", "Not open to its exit: 4 seeds", 8),
        ("diff own.py:named own.py:longer", "4 of 4 seeds differ", 8),
        ("stats own.py:named --sweep n=1..3", "Highest", 4),
        ("stats own.py:named --against own.py:longer", "B - A", 4),
    ],
)
def test_a_report_needs_nothing_else_and_keeps_names_as_text(run, line, words, maps):
    assert run(f"{line} --seeds 0..3 --jobs 1 -o report.html")[0] < 2
    page = Path("report.html").read_text(encoding="utf-8")
    assert words in page and f"hollowstep {line}" in page and page.count("<figure>") == maps
    assert "&lt;script&gt;" in page and "<script" not in page and "<b>$" not in page
    assert all(link.startswith("data:") for link in re.findall(r'(?:src|href)="(.*?)"', page))
    drawn = [ElementTree.fromstring(b64decode(each)) for each in re.findall(r'svg\+xml;base64,(.*?)"', page)]
    assert any("<b>$\\x$壁" in "".join(chart.itertext()) for chart in drawn) == line.startswith("stats")


def test_charts_as_a_png(run):
    sweeps = "--sweep size=5x5,7x7 --sweep braid=0..0.8:0.1"
    assert run(f"stats maze {sweeps} --heat --metric route --seeds 0..1 --jobs 1 -o r.png")[0] == 0
    with Image.open("r.png") as image:
        assert len(image.getcolors(1 << 20)) > 100
