from math import dist, sqrt

import numpy as np
import pytest

from game.boards.ground import ground_of
from game.boards.octile import octile_route
from game.boards.route import far_apart, shortest_route
from tests.oracles import costs_of, distances, is_walk, random_costs

pytestmark = pytest.mark.golden


@pytest.mark.parametrize("moves", [4, 8, "octile"])
def test_routes_are_legal_and_as_short_as_the_oracles(moves):
    solved = 0
    for seed in range(150):
        costs = random_costs(seed, highest=1 if moves == "octile" else 9, longest=20)
        goal = costs.shape[1] - 1, costs.shape[0] - 1
        find = octile_route if moves == "octile" else shortest_route
        route = find(ground_of(costs, moves=4 if moves == 4 else 8), (0, 0), goal)
        expected = distances(costs, {(0, 0): 0}, moves)
        if goal not in expected:
            assert route is None
            continue
        solved += 1
        tiles = route.tiles
        assert (tiles[0], tiles[-1]) == ((0, 0), goal) and is_walk(tiles, costs, moves)
        walked = (
            map(dist, tiles, tiles[1:]) if moves == "octile" else (int(costs[y, x]) for x, y in tiles[1:])
        )
        assert route.length == pytest.approx(expected[goal]) == sum(walked)
        assert route.touched == sum(value <= expected[goal] + 1e-9 for value in expected.values())
    assert 50 < solved < 150


def test_an_octile_route_cuts_no_corner():
    assert octile_route(ground_of(costs_of(".# ..")), (0, 0), (1, 1)).length == 2
    assert octile_route(ground_of(costs_of(".. ..")), (0, 0), (1, 1)).length == sqrt(2)


@pytest.mark.parametrize("find", [shortest_route, octile_route])
def test_a_route_to_where_it_starts_and_from_a_wall(find):
    assert find(ground_of(costs_of("...")), (1, 0), (1, 0)).tiles == [(1, 0)]
    assert find(ground_of(costs_of("#..")), (0, 0), (2, 0)).tiles == [(0, 0), (1, 0), (2, 0)]


def test_the_search_stops_early_in_an_open_room():
    assert (
        shortest_route(ground_of(np.ones((500, 500), np.uint8), moves=4), (250, 250), (253, 250)).touched
        == 25
    )


def test_far_apart_is_by_walking():
    assert far_apart(ground_of(costs_of("..... ####. ....."), moves=4), (3, 0)) == ((0, 2), (0, 0))
