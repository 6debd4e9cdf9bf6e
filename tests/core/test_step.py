import numpy as np
import pytest

from game.core.geometry import DIRECTIONS, direction_name, heading, reach
from game.core.step import legal_steps
from tests.oracles import costs_of, open_tiles, random_costs, steps_from


def allowed(steps, x, y):
    return [(x + dx, y + dy) for bit, (dx, dy) in enumerate(DIRECTIONS) if steps[y, x] >> bit & 1]


@pytest.mark.parametrize("moves", [4, 8])
def test_the_rule_is_the_oracles(moves):
    for seed in range(60):
        enterable = random_costs(seed) > 0
        steps, tiles = legal_steps(enterable, ~enterable, moves), open_tiles(enterable)
        for y, x in np.ndindex(enterable.shape):
            assert allowed(steps, x, y) == list(steps_from((x, y), tiles, moves))


def test_only_what_is_solid_has_corners():
    enterable = costs_of(".# #.") > 0
    assert allowed(legal_steps(enterable, ~enterable), 0, 0) == []
    assert allowed(legal_steps(enterable, np.zeros_like(enterable)), 0, 0) == [(1, 1)]


def test_geometry():
    assert reach((1, 1), (4, -1)) == 3
    assert heading((1, 1), (4, -1)) == (1, -1)
    assert [direction_name((0, 0), at) for at in [(0, 0), (0, 5), (-2, -9)]] == [
        "here",
        "south",
        "north-west",
    ]
