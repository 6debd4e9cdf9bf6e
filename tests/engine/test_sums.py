"""Minds that are weighted sums, and the cost of many small boards."""

import pytest

from game.boards.sums import local_minima
from game.content.editions import load_catalog
from game.core.errors import InputError
from game.engine.state.commands import WAIT
from game.engine.turn.advance import advance
from game.storage.scenes import Scene
from tests.first_edition import stage


def played(rows, desires, turns=1, **legend):
    monsters = {"miser": {"glyph": "M", "desires": desires}}
    rim = "#" * (len(rows.split()[0]) + 2)
    picture = "\n".join([rim, *(f"#{row}#" for row in rows.split()), rim])
    world, _ = Scene(edition=1, map=picture, monsters=monsters, legend=legend).stage()
    decisions = []
    for _ in range(turns):
        advance(world, WAIT, decisions.append)
    return world, [decision for decision in decisions if decision.kind == "miser"]


def test_the_board_is_the_weighted_sum():
    _, (decision,) = played("$..M..@.F", {"coin": 2, "hero": 1, "fire": -3}, F="coin on fire")
    assert [(name, weight) for name, weight, _ in decision.board.terms] == [
        ("coin", 2),
        ("hero", 1),
        ("fire", -3),
    ]
    assert [decision.board.at((x, 1)) for x in (3, 4)] == [2 * 2 + 4 - 3 * 6, 2 * 3 + 3 - 3 * 5]
    assert decision.to == (3, 1)


@pytest.mark.parametrize(("coin", "hero", "first"), [(2, 1, "take"), (1, 2, "strike")])
def test_the_heavier_weight_wins_and_it_does_what_it_came_for(coin, hero, first):
    _, decisions = played("$..M..@", {"coin": coin, "hero": hero}, 20)
    deeds = [each.action.name for each in decisions if each.action.name in ("take", "strike")]
    assert deeds[0] == first and deeds[-1] == "strike"


def test_equal_pulls_leave_it_in_a_local_minimum():
    _, (decision,) = played("$..M..@", {"coin": 1, "hero": 1})
    assert decision.action.name == "wait" and local_minima(decision.board)[1, 4]


def test_a_term_with_no_way_to_it_is_left_out():
    _, (decision,) = played("$#.M..@", {"coin": 9, "hero": 1, "water": -5})
    assert [name for name, _, _ in decision.board.terms] == ["hero"] and decision.to == (5, 1)


def test_a_negative_weight_does_not_make_dear_ground_attractive():
    _, (decision,) = played("...~. @.M.. ...~.", {"hero": -1})
    assert decision.board.at((4, 1)) == decision.board.at((4, 2)) == -3


def test_a_term_is_level_beyond_its_reach():
    desires = [{"type": "sum", "weights": {"coin": 1, "hero": -3}, "within": {"hero": 2}}]
    world, _ = played("M........ ......... ....@...$", desires, 12)
    assert not world.floor.items


def test_a_mod_may_write_a_sum(tmp_path):
    (tmp_path / "monsters.toml").write_text("[rat]\ndesires = { coin = 2, flee_hero = 1 }\n")
    assert load_catalog(1, [tmp_path]).breeds["rat"].desires[0].weights == {"coin": 2, "flee_hero": 1}


@pytest.mark.parametrize(
    ("desires", "message"),
    [
        ({"coins": 1}, "did you mean 'coin'"),
        ({"coin": 0.5}, "expected `int`"),
        ({"coin": 100}, "<= 99"),
        ({}, "length >= 1"),
        ({"flee_hero": -1}, "cannot be negative"),
        ([{"type": "sum", "weights": {"coin": 1}, "within": {"hero": 2}}], "`within` names hero"),
    ],
)
def test_a_wrong_sum_is_refused(desires, message):
    with pytest.raises(InputError, match=message):
        played("M.@", desires)


def test_the_confused_hold_boards_of_their_own_reach_on_a_large_map():
    rows = ["#" * 300, *["#" + "." * 298 + "#"] * 298, "#" * 300]
    for y in (10, 150, 290):
        rows[y] = "#" + ("r....r".ljust(149, ".")) * 2 + "#"
    world, decisions = stage(["#" * 300, "#@" + rows[1][2:], *rows[2:]], {"r": "rat confused"}), []
    advance(world, WAIT, decisions.append)
    assert len(decisions) == 12 and all(each.action.name == "step" for each in decisions)
    assert max(len(each.board.flat) for each in decisions) <= 31 * 31
