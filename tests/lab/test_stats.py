import csv
import json
import re
import statistics
from collections import Counter

import numpy as np
import pytest

import game
from game.lab.stats.survey import Survey
from game.lab.stats.tally import wilson

MAZES = [game.generate("maze", seed) for seed in range(60)]
ROUTES = [game.shortest_route(maze).length for maze in MAZES]


def test_the_figures_are_those_of_the_maps_for_any_jobs(run):
    outs = {
        run(f"stats maze route>70 --heat --seeds 0..59 --format json --jobs {jobs}")[1] for jobs in (1, 3)
    }
    (record,) = map(json.loads, outs)
    long = sum(route > 70 for route in ROUTES)
    assert (record["version"], record["seeds"], record["matches"], record["share"]) == (
        1,
        60,
        long,
        long / 60,
    )
    assert record["interval"][0] < record["share"] < record["interval"][1]
    assert record["metrics"]["route"] == {
        "count": 60,
        "mean": round(statistics.mean(ROUTES), 4),
        # Student's t for 59 degrees of freedom is 2.001.
        "interval": pytest.approx(
            [statistics.mean(ROUTES) + t * statistics.stdev(ROUTES) / 60**0.5 for t in (-2.001, 2.001)],
            abs=1e-3,
        ),
        "deviation": round(statistics.stdev(ROUTES), 4),
        "min": min(ROUTES),
        "min_seed": ROUTES.index(min(ROUTES)),
        "median": statistics.median_low(ROUTES),
        "max": max(ROUTES),
        "max_seed": ROUTES.index(max(ROUTES)),
        "histogram": sorted(map(list, Counter(ROUTES).items())),
    }
    assert np.allclose(record["heat"]["open"], np.mean([maze.walkable for maze in MAZES], axis=0), atol=1e-4)


def test_wilsons_interval():
    """At either end, the share that was seen is just too far out to be chance."""
    low, high = wilson(81, 263)
    for end, tail in ((low, 0.975), (high, 0.025)):
        assert statistics.NormalDist(end, (end * (1 - end) / 263) ** 0.5).cdf(81 / 263) == pytest.approx(tail)
    assert wilson(0, 20) == pytest.approx((0, 1.96**2 / (20 + 1.96**2)), abs=1e-4)


def test_caves_are_laid_start_upon_start(run):
    out = run("stats cave --heat --seeds 0..11 --format csv --jobs 2")[1]
    found = {(int(row["x"]), int(row["y"])): float(row["open"]) for row in csv.DictReader(out.splitlines())}
    expected = Counter()
    for made in (game.generate("cave", seed) for seed in range(12)):
        expected.update(map(tuple, (np.argwhere(made.walkable)[:, ::-1] - made.start).tolist()))
    assert {at: round(share * 12) for at, share in found.items() if share} == expected
    assert "S" in run("stats cave --heat --seeds 0..11")[1].partition("at S")[2]


def test_csv_of_only_the_matches(run):
    out = run("stats maze route>70 --only-matches --metric route --seeds 0..59 --format csv")[1]
    rows = [
        tuple(int(row[key]) for key in ("value", "count", "seed")) for row in csv.DictReader(out.splitlines())
    ]
    assert rows == [
        (each, ROUTES.count(each), ROUTES.index(each)) for each in sorted(set(ROUTES)) if each > 70
    ]


def test_two_settings_side_by_side(run):
    out = run("stats maze --seeds 0..59 --metric route --metric left_posts --versus perfect=true")[1]
    perfect = [game.shortest_route(game.generate("maze", seed, perfect=True)).length for seed in range(60)]
    assert "B: maze --set perfect=true, version 1: 60 seeds" in out
    assert f"B - A: {statistics.mean(perfect) - statistics.mean(ROUTES):+.2f}" in out
    bins = re.findall(r"^ +(\d+)\.\.(\d+) +([\d.]+)%\D+([\d.]+)%", out, re.MULTILINE)
    for side, routes in ((2, ROUTES), (3, perfect)):
        counts = [sum(int(each[0]) <= route <= int(each[1]) for route in routes) for each in bins]
        assert [round(float(each[side]) * 0.6) for each in bins] == counts and sum(counts) == 60


@pytest.mark.parametrize("generator", ["rooms", "maze", "cave", "floor"])
def test_everything_by_default(run, generator):
    status, out, _ = run(f"stats {generator} --seeds 0..4")
    assert status == 0 and "\nchoke_points\n" in out and max(map(len, out.splitlines())) <= 100


def test_nothing_to_measure(run, broken_kit):
    assert "no seed has one" in run("stats cave --seeds 0..3 --metric walk(start,geyser)")[1]
    assert "0 match" in run("stats maze route<0 --only-matches --heat --seeds 0..3")[1]
    bad = run("check cave --seeds 0..19 --kit", broken_kit)[1].split()[0]
    assert run(f"stats cave --seeds {bad} --kit", broken_kit)[:2] == (1, "")


def test_a_metric_that_no_seed_has_keeps_its_fields(run):
    out = run("stats cave --seeds 0..3 --metric walk(start,geyser) --metric route --format json --jobs 1")[1]
    missing, route = json.loads(out)["metrics"].values()
    assert list(missing) == list(route) and (missing["count"], missing["mean"]) == (0, None)


def test_with_no_match_to_measure_no_metric_is_listed(run):
    out = run("stats maze route<0 --only-matches --seeds 7 --jobs 1")[1]
    assert out.splitlines()[0] == "maze, version 1: 1 seed" and len(out.splitlines()) == 2


def test_what_only_one_setting_has_is_none_in_the_other(run):
    for flags in ("--versus kit=embers", "--kit embers --versus kit=grotto"):
        assert ": always 0" in run(f"stats cave --seeds 0..9 --metric glade --jobs 1 {flags}")[1]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("maze --versus order", "--versus takes NAME=VALUE"),
        ("cave --versus kit=embers --versus Kit=hollow", "changed twice"),
        ("floor 1..2:decoy --versus depth=2", "changes nothing"),
        ("cave --metric hollow:route --versus kit=embers", "changes nothing"),
    ],
)
def test_a_comparison_that_is_none(run, line, words):
    status, _, err = run(f"stats {line} --seeds 0 --jobs 1")
    assert status == 2 and words in err


def test_labels_can_be_compared_by_a_parameter(run):
    assert "B: always 3" in run("stats cave hollow:rooms --seeds 0 --versus rooms=3 --jobs 1")[1]


def test_ctrl_c_gives_the_figures_so_far(run, ctrl_c):
    with ctrl_c(Survey):
        status, out, err = run("stats maze --metric route --format json --jobs 1")
    done = json.loads(out)["seeds"]
    assert status == 130 and "stopped early" in err
    assert out == run(f"stats maze --metric route --format json --jobs 1 --seeds 0..{done - 1}")[1]
