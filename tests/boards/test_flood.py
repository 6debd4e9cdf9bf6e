import numpy as np
import pytest
import tcod.path

from game.boards.flood import MAX_VALUE, UNREACHED, flood, lazy_flood
from game.boards.ground import ground_of
from game.boards.step import next_step
from game.core.errors import InputError
from tests.oracles import costs_of, distances, open_tiles, random_costs

pytestmark = pytest.mark.golden


def found(board):
    return {at: board.at(at) for at in open_tiles(board.values != UNREACHED)}


def some_goals(costs, seed, spread):
    random = np.random.default_rng(seed)
    tiles = sorted(open_tiles(costs))
    return {tiles[n]: int(random.integers(-spread, spread + 1)) for n in random.integers(0, len(tiles), 4)}


def test_a_value_includes_the_tiles_own_cost():
    board = flood(ground_of(costs_of(".9. .#. ...")), {(0, 0): 0})
    assert board.values.tolist() == [[0, 9, 6], [1, UNREACHED, 5], [2, 3, 4]]


@pytest.mark.parametrize("moves", [4, 8])
def test_the_flood_is_tcods(moves):
    """tcod's diagonals cut corners, and so do ours where nothing is solid."""
    for seed in range(80):
        costs = random_costs(seed, highest=255, longest=30)
        goals = some_goals(costs, seed, 0)
        theirs = tcod.path.maxarray(costs.shape, dtype=np.int32)
        for x, y in goals:
            theirs[y, x] = 0
        tcod.path.dijkstra2d(theirs, costs, 1, 1 if moves == 8 else 0, out=theirs)
        ground = ground_of(costs, np.zeros(costs.shape, dtype=bool), moves)
        assert np.array_equal(flood(ground, goals).values, theirs)


@pytest.mark.parametrize("moves", [4, 8])
@pytest.mark.parametrize(("highest", "spread"), [(1, 3), (9, 30), (255, 2000)])
def test_goals_costs_limits_and_stops_are_the_oracles(moves, highest, spread):
    for seed in range(50):
        costs = random_costs(seed, highest)
        goals, ground = some_goals(costs, seed, spread), ground_of(costs, moves=moves)
        expected = distances(costs, goals, moves)
        assert found(flood(ground, goals)) == expected
        stop = sorted(expected)[len(expected) // 2]
        within = {at: value for at, value in expected.items() if value <= expected[stop]}
        assert found(flood(ground, goals, limit=expected[stop])) == within
        assert found(flood(ground, goals, stop=stop)) == within


@pytest.mark.parametrize(("highest", "spread"), [(1, 0), (9, 30), (255, 2000)])
@pytest.mark.parametrize("limit", [None, 7, 300])
def test_a_lazy_board_reads_as_a_finished_one_in_any_order(highest, spread, limit):
    for seed in range(30):
        costs = random_costs(seed, highest)
        goals, ground = some_goals(costs, seed, spread), ground_of(costs)
        whole, lazy = flood(ground, goals, limit), lazy_flood(ground, goals, limit)
        tiles = sorted(open_tiles(costs), key=whole.at)
        if seed % 2:
            np.random.default_rng(seed).shuffle(tiles)
        for at in tiles[: len(tiles) // 2]:
            assert (next_step(lazy, at), lazy.at(at)) == (next_step(whole, at), whole.at(at))
        assert np.array_equal(lazy.values, whole.values)


@pytest.mark.parametrize("limit", [None, 5, 40])
def test_a_lazy_board_on_a_large_map_covers_only_as_much_as_is_read(limit):
    costs = np.random.default_rng(1).choice(np.array([0, 1, 1, 1, 1, 3], dtype=np.uint8), (180, 200))
    ground, goals = ground_of(costs), {(90, 90): 2, (93, 88): -1}
    whole, lazy = flood(ground, goals, limit), lazy_flood(ground, goals, limit)
    tiles = sorted(open_tiles(costs), key=whole.at)
    wall = next((x, 90) for x in range(91, 200) if not costs[90, x])
    assert [lazy.at(at) for at in [*tiles[:9], wall]] == [*(whole.at(at) for at in tiles[:9]), UNREACHED]
    assert max(lazy.window[2:]) < 40
    for at in tiles[::37]:
        assert (next_step(lazy, at), lazy.at(at)) == (next_step(whole, at), whole.at(at))
    assert np.array_equal(lazy_flood(ground, goals, limit).values, whole.values)


def test_no_goals_give_an_empty_board():
    assert flood(ground_of(costs_of(".. ..")), {}).reached() == 0


def test_values_never_wrap():
    with pytest.raises(InputError, match="limit"):
        flood(ground_of(costs_of(".99")), {(0, 0): MAX_VALUE - 3})
