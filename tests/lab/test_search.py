import json
import shlex
from itertools import islice
from pathlib import Path

import pytest

import game
from game.cli.output import progress
from game.lab.search import Hunt
from game.mapgen.metrics import all_metrics
from tests.pty_driver import hollowstep

MAZES = {seed: all_metrics(game.generate("maze", seed)) for seed in range(120)}
LOOPY = [seed for seed, metrics in MAZES.items() if metrics["loops"] > 9]


def seeds_of(out):
    return [int(line.split()[0]) for line in out.splitlines()]


@pytest.mark.parametrize("jobs", [1, 2, 5])
def test_matches_come_in_order_for_any_jobs(run, jobs):
    status, out, err = run(f"search maze loops>9 --seeds 0..119 --jobs {jobs} --format json")
    assert status == 0 and f"{len(LOOPY)} found in 120 seeds of maze version 1" in err
    assert list(map(json.loads, out.splitlines())) == [
        {"seed": seed, "generator": "maze", "version": 1, "metrics": MAZES[seed]} for seed in LOOPY
    ]


def test_limits_and_orders(run):
    assert seeds_of(run("search maze loops>9")[1]) == LOOPY[:10]
    assert seeds_of(run("search maze loops>9 --seeds 0..119 --limit 2")[1]) == LOOPY[:2]
    assert seeds_of(run("search maze route --seeds 9,3..5,1 --skip 2")[1]) == [4, 5, 1]
    assert run("search maze loops>999 --seeds 0..9")[:2] == (1, "")


@pytest.mark.parametrize(("flag", "sign"), [("", -1), ("--lowest", 1)])
@pytest.mark.parametrize("jobs", [1, 3])
def test_the_best_come_first_and_of_equals_the_earliest(run, flag, sign, jobs):
    out = run(f"search maze route>60 --best loops {flag} --limit 7 --seeds 0..119 --jobs {jobs}")[1]
    long = [seed for seed in MAZES if MAZES[seed]["route"] > 60]
    assert seeds_of(out) == sorted(long, key=lambda seed: sign * MAZES[seed]["loops"])[:7]


@pytest.mark.parametrize("format", ["text", "json", "csv"])
def test_what_it_prints_can_be_searched_again(run, format):
    Path("found").write_text(run(f"search maze loops>9 --seeds 0..119 --format {format}")[1])
    assert seeds_of(run("search maze route --seeds @found")[1]) == LOOPY


def test_a_csv_holds_no_formula(run):
    assert "'-route" in run("search maze --best=-route --seeds 0 --format csv")[1].splitlines()[0].split(",")


def test_unfinished_seeds_are_counted_and_never_match(run, broken_kit):
    status, out, err = run("search cave !gate --seeds 0..39 --kit", broken_kit)
    assert status == 0 and 0 < len(seeds_of(out)) < 40 and f"{40 - len(seeds_of(out))} unfinished" in err


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("search maze", "give a query"),
        ("search maze rout>1", "column 1: unknown name 'rout'; did you mean 'route'?"),
        ("search maze --best lops", "metric, column 1"),
        ("search mase route", "did you mean 'maze'"),
        ("search maze route --seeds 9..1", "backwards"),
        ("search maze route --seeds ,", "empty"),
        ("search maze route --seeds 1 --skip 1", "no seeds"),
        ("search maze route --jobs 0", "jobs must be"),
        ("search maze route --limit 0", "--limit"),
        ("search maze route --lowest", "--best"),
        ("search maze route --scheduler nowhere", "not a scheduler's address"),
        ("stats maze --versus ordr=scan", "did you mean 'order'"),
        ("stats maze --only-matches", "needs a query"),
        ("check maze --seeds 5..2", "backwards"),
        ("browse maze --query lops", "did you mean 'loops'"),
        ("browse maze", "terminal"),
    ],
)
def test_bad_input(run, line, words):
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (2, "", 1) and words in err


def test_the_names_are_listed(run):
    out = run("search cave --metrics")[1]
    assert all(words in out for words in ("choke_points", "walkable tiles", "gated(A)", "brute", "glade"))


@pytest.mark.parametrize(
    ("seeds", "more"),
    [("0..119", ""), ("0..119", "--limit 15"), ("0..119", "--best loops"), ("@scattered", "--format json")],
)
def test_a_search_taken_up_again_gives_what_a_whole_one_does(run, ctrl_c, more, seeds):
    Path("scattered").write_text("\n".join(map(str, range(400, 0, -2))))
    line = f"search maze loops>8 --seeds {seeds} --jobs 1 {more}"
    whole = run(line)[1]
    with ctrl_c(Hunt):
        status, first, err = run(line)
    assert status == 130 and first
    rest = run("", *shlex.split(err.partition("to go on: hollowstep")[2]))[1]
    assert (rest if "best" in more else first + rest) == whole


def test_ctrl_c_at_a_terminal(home):
    with hollowstep(
        "search", "maze", "loops > 9", "--limit", "9999999", "--jobs", "2", size=(150, 40)
    ) as program:
        program.expect(lambda: b" left " in program.output and b"/s " in program.output)
        program.press("ctrl+c")
        assert program.wait() == 130
        assert "to go on: hollowstep search maze --seeds " in program.text()
        assert b"Traceback" not in program.output and not list(home.iterdir())


@pytest.mark.parametrize("compiled", [False, True])
def test_a_long_interpreted_search_says_how_to_compile(run, monkeypatch, compiled):
    monkeypatch.setattr(progress, "is_compiled", lambda: compiled)
    monkeypatch.setattr(progress, "_LONG_SECONDS", 0)
    assert run("search maze route --seeds 0..20")[2].count(progress.how_to_compile()) == (not compiled)


def test_in_python():
    first = next(game.search("maze", "loops > 9"))
    assert first == game.Match(LOOPY[0], MAZES[LOOPY[0]], "maze", 1)
    assert [each.seed for each in islice(game.search("maze", "loops > 9", jobs=2), 4)] == LOOPY[:4]
    assert [each.seed for each in game.search("maze", "loops = 0", "3..5", perfect=True)] == [3, 4, 5]
    (best,) = game.search("maze", seeds=MAZES, best="route", limit=1)
    assert best.seed == max(MAZES, key=lambda seed: MAZES[seed]["route"])
    for arguments in ({"query": "lops"}, {"query": 5}, {"best": "route"}, {"limit": 0}, {"seeds": 7}):
        with pytest.raises(game.InputError):
            game.search("maze", **arguments)


def test_a_kit_is_read_afresh_for_each_search(broken_kit):
    def found():
        return len(list(game.search("cave", "hole", range(20), kit=broken_kit)))

    assert found() < 20
    Path(broken_kit).write_text(Path(broken_kit).read_text().replace("S......", "S.....G"))
    assert found() == 20


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("floor 5:route", "floor --depth 5"),
        ("floor --best 4..5:route", "floor --depth 4"),
        ("floor route&5:route", "floor --depth 1"),
        ("floor 5:route --best route", "floor --depth 1"),
        ("floor 5:route --depth 2", "floor --depth 2"),
        ("cave embers:route", "cave --kit embers"),
    ],
)
def test_the_floor_to_see_is_the_one_asked_about(run, monkeypatch, line, shown):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert f"see it:  hollowstep browse {shown} --seed 3\n" in run(f"search {line} --seeds 3 --jobs 1")[2]


def test_a_term_has_one_name_however_it_is_typed():
    term = "embers: Distance(start, hole)"
    (match,) = game.search("cave", f"{term} > 0", [0], best=term)
    assert [name for name in match.metrics if ":" in name] == ["embers:distance(start,hole)"]


def test_the_time_left_is_that_to_the_limit(run, monkeypatch):
    totals = []
    monkeypatch.setattr(progress.Progress, "advance", lambda self, *_: totals.append(self.total))
    assert "in 1 seed of" in run("search maze route --limit 1 --jobs 1")[2]
    run("search maze route --limit 30 --jobs 1")
    assert set(totals) == {30}
