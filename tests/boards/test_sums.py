"""Sums, flee boards and pictures through the API, and floods of short reach on large maps."""

import numpy as np
import pytest

import game
from game.boards.flood import flood
from game.boards.ground import ground_of
from game.boards.sums import local_minima, weighted_sum
from tests.oracles import costs_of, distances

ROOMS = game.generate("rooms", 1, size=(40, 20))
A, B = game.flood(ROOMS, [ROOMS.goal]), game.flood(ROOMS, [ROOMS.start], limit=12)


def walk(board, at):
    while step := game.next_step(board, at):
        at = step
    return at


@pytest.mark.parametrize(
    "formula",
    [
        lambda a, b: 2 * a + b,
        lambda a, b: a - b * 3,
        lambda a, b: 0 * b - a,
        lambda a, b: sum([a, b]) + 5,
        lambda a, b: 7 - (np.int64(2) * a + -b),
        lambda a, b: np.float64(0.3) * a + b / 4,
    ],
)
def test_a_sum_is_the_plain_sum_where_all_are_reached_and_unreached_elsewhere(formula):
    total, both = formula(A, B), B.values != game.UNREACHED
    assert 0 < both.sum() < ROOMS.walkable.sum()
    assert np.array_equal(total.values != game.UNREACHED, both)
    assert np.allclose(total.values[both], formula(A.values[both], B.values[both]))
    assert both[walk(total, ROOMS.start)[::-1]]


def test_a_small_weight_leaves_no_level_ground():
    assert walk(0.01 * A, ROOMS.start) == ROOMS.goal
    assert (2.0 * A).values.dtype == np.int32


def test_a_step_on_a_sum_is_legal_on_every_term():
    ground = np.ones((3, 3), dtype=bool)
    assert game.next_step(game.flood(ground, [(0, 0)]) + game.flood(ground, [(0, 0)], moves=4), (1, 1)) == (
        1,
        0,
    )


def test_goals_as_an_array():
    goals = np.zeros_like(ROOMS.walkable)
    goals[ROOMS.goal[::-1]] = True
    assert np.array_equal(game.flood(ROOMS, goals).values, A.values)
    assert game.flood([[1, 1], [1, 1]], [[False, True], [False, False]], moves=4).values.tolist() == [
        [1, 0],
        [2, 1],
    ]


@pytest.mark.parametrize(("factor", "tenths"), [(1.4, 14), (0.5, 5), (3, 30)])
def test_a_flee_board_scales_the_steps_and_not_the_costs(factor, tenths):
    costs = costs_of("....9..# .##.##.. ..5.....")
    steps = distances(np.minimum(costs, 1), {(0, 0): 0}, 8)
    starts = {(x, y): int(costs[y, x]) - 1 - n * tenths // 10 for (x, y), n in steps.items()}
    values = game.flee(game.flood(costs, [(0, 0)]), factor).values
    assert {(x, y): values[y, x] for x, y in steps} == distances(costs, starts, 8)
    assert values[0, 7] == game.UNREACHED and values[0, 4] > values[0, 5]


def test_a_picture_shows_the_board_and_the_route():
    plain, heat = game.picture(ROOMS), game.picture(ROOMS, A - 3 * B)
    routed = game.picture(ROOMS.walkable, route=game.shortest_route(ROOMS))
    x, y = game.shortest_route(ROOMS).tiles[3]
    middle = x * 32 + 16, y * 32 + 16
    assert plain.size == (40 * 32, 20 * 32) and plain._repr_png_()
    assert len({image.getpixel(middle) for image in (plain, heat, routed)}) == 3
    assert game.picture(np.ones((1500, 3))).size == (3, 1500)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: A * 10**9, "pass the limit"),
        (lambda: A * float("nan"), "must be a number"),
        (lambda: A * A, "must be a number"),
        (lambda: A + A.values, "must be a number"),
        (lambda: A / 0, "divided by 0"),
        (lambda: A + game.flood([[1]], [(0, 0)]), "cannot be added"),
        (lambda: game.flee(A.values), "takes the Board"),
        (lambda: game.flee(A, -1.2), "makes it negative"),
        (lambda: game.flee(2 * game.flood([[1, 5]], [(0, 0)])), "flee each board"),
        (lambda: game.flood(ROOMS, ROOMS.walkable.T), "the map's shape"),
        (lambda: game.picture([[1]], A), "map's own shape"),
        (lambda: game.picture(ROOMS, route=[(99, 0)]), "outside the map"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(game.InputError, match=message):
        call()


def test_only_a_sum_has_local_minima():
    ground = ground_of(costs_of("......."))
    left, right = flood(ground, {(0, 0): 0}), flood(ground, {(6, 0): 0})
    assert not local_minima(left).any()
    assert local_minima(weighted_sum(ground, [("a", 1, left), ("b", 1, right)])).tolist() == [
        [0, 1, 1, 1, 1, 1, 0]
    ]
    assert local_minima(weighted_sum(ground, [("a", -1, left)])).tolist() == [[0] * 6 + [1]]


@pytest.mark.golden
@pytest.mark.parametrize("goals", [{(0, 0): 0}, {(70, 60): -4, (81, 66): 3}, {(149, 120): 0}, {(9, 9): 50}])
def test_a_flood_of_short_reach_holds_only_its_reach_and_has_the_same_values(goals):
    dice = np.random.default_rng(1)
    costs = dice.choice([0, 1, 1, 1, 1, 1, 1, 3], (130, 150)).astype(np.uint8)
    board, whole = flood(ground_of(costs), goals, 12), flood(ground_of(costs), goals).values
    assert len(board.flat) < 2500
    assert np.array_equal(board.values, np.where(whole <= 12, whole, game.UNREACHED))
    assert all(board.at((x, y)) == value for (y, x), value in np.ndenumerate(board.values))
