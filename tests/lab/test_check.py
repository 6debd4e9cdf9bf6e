import shlex
from itertools import count

import numpy as np
import pytest

from game.content.editions import NEWEST, load_catalog
from game.core.terrain import FLOOR, GATE, WALL
from game.lab.check.audit import Audit
from game.lab.check.promises import broken_promises
from game.lab.generators import subject_of
from game.lab.recipe import Recipe
from game.mapgen.maze.generator import MazeGenerator


@pytest.mark.parametrize(
    "what",
    [
        "rooms",
        "rooms --size 40x40 --set max_room_count=2 --set max_room_size=4 --set cross_road_ratio=9",
        "rooms --set force_room_count=0",
        "maze --set perfect=true",
        "maze --set braid=1 --size 31x9",
        *(f"cave --kit {kit}" for kit in ("grotto", "galleries", "embers", "hollow")),
        *(
            f"floor --depth {depth} --edition {edition}"
            for edition in range(1, NEWEST + 1)
            for depth in range(1, 13)
        ),
        *(f"floor --depth {depth} --set stairs=2" for depth in range(2, 13)),
    ],
)
def test_the_generators_keep_their_promises(run, what):
    status, out, _ = run(f"check {what} --seeds 0..14 --jobs 1")
    assert status == 0 and out.startswith("all 15 seeds of "), out


def test_a_broken_kit_fails_and_each_command_shows_why(run, broken_kit):
    status, out, _ = run("check cave --seeds 0..19 --jobs 2 --kit", broken_kit)
    *lines, summary = out.splitlines()
    failed = [int(line.split()[0]) for line in lines[::2]]
    assert status == 1 and 0 < len(failed) < 20 and summary.startswith(f"{len(failed)} of 20 seeds")
    assert all("no place for the exit" in run("", *shlex.split(line)[1:])[2] for line in lines[1::2])
    assert all(run(f"gen cave --seed {seed} --kit", broken_kit)[0] == 0 for seed in {*range(20)} - {*failed})


def test_an_objective_that_cannot_be_met_is_listed_and_counted(run, tmp_path):
    impossible = '{ type = "slay", monster = "keeper" }'
    plans = load_catalog().plans_at(1)
    (tmp_path / "floors.toml").write_text("".join(f"[{p.id}]\nobjective = {impossible}\n" for p in plans))
    status, out, _ = run("check floor --seeds 0..2 --jobs 1 --mod", tmp_path)
    assert status == 1 and out.count("not achievable: ") == out.count(": there is no keeper") == 3
    assert out.endswith("failed: 3 not achievable\n")


def paint(layout, at, kind):
    layout.tiles[at[::-1]] = kind


def wall_in(layout, at):
    for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        paint(layout, (at[0] + dx, at[1] + dy), WALL)


def first(layout, group):
    return next(thing.at for thing in layout.things() if thing.group == group)


def open_a_wall(layout):
    y, x = np.argwhere(layout.tiles[1:-1:2, 2:-1:2] == WALL)[0]
    paint(layout, (2 * x + 2, 2 * y + 1), FLOOR)


def stack_pieces(layout):
    one, other = layout.cave.pieces[0], layout.cave.pieces[1]
    other.x, other.z = one.x, one.z


PERFECT, FEW = (
    Recipe("maze", settings=(("perfect", "true"),)),
    Recipe("rooms", settings=(("max_room_count", "3"),)),
)
FIRST, LAST = Recipe("floor", edition=1), Recipe("floor", depth=12, edition=1)


@pytest.mark.parametrize(
    ("recipe", "spoil", "promise"),
    [
        (PERFECT, lambda made: paint(made, (1, 0), FLOOR), "closed at the border"),
        (PERFECT, lambda made: wall_in(made, (11, 11)), "connected"),
        (PERFECT, lambda made: wall_in(made, made.goal), "open to its exit"),
        (PERFECT, lambda made: paint(made, made.start, WALL), "open to its exit"),
        (PERFECT, lambda made: setattr(made, "goal", made.start), "open to its exit"),
        (PERFECT, lambda made: setattr(made, "goal", (-1, 3)), "within bounds"),
        (PERFECT, lambda made: paint(made, (2, 2), FLOOR), "on the grid"),
        (PERFECT, open_a_wall, "perfect"),
        (FEW, lambda made: made.rooms.extend(made.rooms * 3), "within bounds"),
        (FEW, lambda made: paint(made, made.rooms[0][:2], WALL), "made of whole rooms"),
        (Recipe("cave"), stack_pieces, "made of separate pieces"),
        (Recipe("cave"), lambda made: paint(made, first(made, "creature"), WALL), "all on open ground"),
        (FIRST, lambda made: wall_in(made, first(made, "item")), "all on open ground"),
        (FIRST, lambda made: paint(made, first(made, "monster"), GATE), "all on open ground"),
        (FIRST, lambda made: paint(made, made.goal, FLOOR), "open to its exit"),
        (LAST, lambda made: made.floor.monsters.clear(), "open to its exit"),
        (Recipe("floor", depth=12), lambda made: made.floor.monsters.clear(), "achievable"),
    ],
)
def test_each_promise_can_fail(recipe, spoil, promise):
    subject = subject_of(recipe)
    layout = subject.generator.build(1)
    layout.tiles = layout.tiles.copy()
    assert not list(broken_promises(subject, layout))
    spoil(layout)
    assert promise in [fault.promise for fault in broken_promises(subject, layout)]


def test_a_generator_that_drifts_or_crashes(monkeypatch):
    build, seeds = MazeGenerator.build, count()
    monkeypatch.setattr(MazeGenerator, "build", lambda self, seed: build(self, next(seeds) // seed))
    failures = [(each.seed, each.promise) for each in Audit(Recipe("maze"))([1, 0])]
    assert failures == [(1, "the same twice"), (0, "finished")]


def test_ctrl_c_says_how_far_it_got_and_how_to_go_on(run, ctrl_c, broken_kit):
    def failures(out):
        return out.splitlines()[:-1]

    line = "check cave --seeds 0..99 --jobs 1 --kit"
    with ctrl_c(Audit):
        status, first, err = run(line, broken_kit)
    assert status == 130 and " failed: " in first
    rest = run("", *shlex.split(err.partition("to go on: hollowstep")[2]))[1]
    assert failures(first) + failures(rest) == failures(run(line, broken_kit)[1])
    with ctrl_c(Audit):
        assert run("check maze --jobs 1")[1].startswith("no failure in ")
