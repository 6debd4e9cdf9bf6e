"""`python -m scripts.prove_puzzles` proves them all, and is the cure if a change of rules fails these."""

import pytest

import game
from game.bots.solver import Search, plain_commands
from game.puzzles.bundled import bundled_puzzles

LISTED = bundled_puzzles()
QUICK = 3000  # Positions.


def test_there_are_thirty_and_the_first_six_are_the_tutorial():
    assert len(LISTED) >= 30
    assert [each.tutorial for each in LISTED.values()] == [place < 6 for place in range(len(LISTED))]


@pytest.mark.parametrize("name", LISTED)
def test_the_stored_solution_wins_and_nothing_quicker_is_found(name):
    run, listed = game.start(puzzle=name), LISTED[name]
    for command in listed.solution:
        assert run.outcome == "" and command in run.commands()
        run.do(command)
    assert run.outcome == "won"
    puzzle = listed.open()
    assert puzzle.caption and puzzle.hint
    answer = Search(puzzle.start, puzzle.goal, most=QUICK).finish()
    assert len(answer.line) == listed.par or (answer.result == "gave up" and answer.ruled_out < listed.par)
    assert Search(puzzle.start, puzzle.goal, plain_commands).finish().result == "none"
