from dataclasses import replace

import pytest

import game
from game.bots import positions, solver
from game.bots.goals import Goal
from game.bots.solver import Search, plain_commands
from game.content.editions import load_catalog
from game.engine.turn.advance import advance
from game.floors.staging import stage
from game.puzzles.bundled import find_puzzle
from game.puzzles.endless import attempts


def wins_within(run, moves):
    """Try every command of the public interface, with no merging of positions."""
    if run.outcome or not moves:
        return run.outcome == "won"
    for command in run.commands():
        twin = run.fork()
        twin.do(command)
        if wins_within(twin, moves - 1):
            return True
    return False


@pytest.mark.parametrize("name", ["trowel", "bomber", "mirror"])
def test_par_agrees_with_trying_everything(name):
    puzzle = find_puzzle(name)
    par = len(Search(puzzle.start, puzzle.goal).finish().line)
    assert wins_within(game.start(puzzle=name), par) and not wins_within(game.start(puzzle=name), par - 1)


def test_a_win_on_the_last_turn_counts_and_one_turn_fewer_is_proved_lost():
    puzzle = find_puzzle("trowel")
    results = [Search(puzzle.start, replace(puzzle.goal, last_turn=n)).finish().result for n in (3, 2)]
    assert results == ["won", "none"]
    assert puzzle.start.turn == 0


def test_at_a_bound_it_gives_up_and_claims_only_what_it_ruled_out(monkeypatch):
    puzzle = find_puzzle("chalk")
    answer = Search(puzzle.start, puzzle.goal, most=100).finish()
    assert (answer.result, answer.bound, answer.line, answer.ruled_out) == ("gave up", "positions", (), 1)
    monkeypatch.setattr(solver, "MOST_BYTES", 100_000)
    for rank in (None, lambda world: world.turn):
        assert Search(puzzle.start, puzzle.goal, rank=rank).finish().bound == "memory"


def test_the_way_walked_is_part_of_a_position_where_a_monster_can_smell_it():
    catalog = load_catalog(1)
    sniffer = next(b.id for b in catalog.breeds.values() if any(t.type_name() == "smell" for t in b.traits))
    for breed, matters in (("rat", False), (sniffer, True)):
        assert positions.path_matters(stage(catalog, ["#####", "#@.x#", "#####"], {"x": breed})) is matters


def test_every_field_of_the_world_is_in_a_position_or_known_not_to_matter():
    """A new field must go into `position`, or be listed here, or the solver's proofs would be false."""
    import ast
    import inspect

    from game.core.files import assets

    source = (assets().parent / "game/engine/state/world.py").read_text(encoding="utf-8")
    classes = [c for c in ast.parse(source).body if isinstance(c, ast.ClassDef) and c.name != "Outfit"]
    fields = {
        node.attr
        for each in classes
        for node in ast.walk(each)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
    }
    keyed = {
        n.attr for n in ast.walk(ast.parse(inspect.getsource(positions))) if isinstance(n, ast.Attribute)
    }
    fixed = {
        "rules",
        "quirk",
        "hero_class",
        "seed",
        "practice",
        "depth",
        "start",
        "stairs",
        "lit",
        "generator",
        "waypoints",
    }
    derived = {"_outfit", "_sheet", "_status", "_counters", "seen", "noted", "events", "offstage", "kills"}
    final = {"offer", "outcome", "cause"}
    assert fields - keyed - fixed - derived - final - {"plan"} == set()


def test_the_stairs_are_a_way_to_survive():
    world = stage(load_catalog(1), ["#####", "#@>.#", "#####"])
    line = Search(world, Goal("survive", 50), plain_commands).finish().line
    assert [command.verb for command in line] == ["move", "descend"]


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_a_seeds_puzzle_is_always_the_same_and_is_winnable_but_not_plainly(seed):
    puzzle, again = (list(attempts(seed))[-1] for _ in range(2))
    assert (puzzle.start.floor.land.flat, puzzle.solution) == (again.start.floor.land.flat, again.solution)
    world = puzzle.start.fork()
    for command in puzzle.solution:
        advance(world, command)
    assert puzzle.goal.outcome(world) == "won"
    assert Search(puzzle.start, puzzle.goal, plain_commands).finish().result == "none"
