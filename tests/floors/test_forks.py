"""The floors of edition 2: hazards at forks, each with a way round, on a floor that fits the screen."""

from collections import deque
from statistics import mean

import pytest

from game.content.editions import load_catalog
from game.floors.generator import FloorGenerator
from game.floors.steering import steerable
from tests.scene import Second

CATALOG = load_catalog(2)


def safe_ground(floor):
    """An oracle that shares nothing with the boards: straight steps from the start, onto no hazard."""
    found, waiting = {floor.start}, deque([floor.start])
    while waiting:
        x, y = waiting.popleft()
        for at in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            ground = floor.land.kind(at)
            if at not in found and (ground.cost or ground.deliberate) and not ground.dangerous:
                found.add(at)
                waiting.append(at)
    return found


@pytest.mark.parametrize("depth", range(1, 13))
def test_a_floor_fits_the_screen_and_can_be_done_without_crossing_a_hazard(depth):
    floors = [FloorGenerator(CATALOG, depth, seed % 2).build(seed).floor for seed in range(6)]
    for floor in floors:
        safe, objective = safe_ground(floor), CATALOG.plans[floor.plan].objective
        assert floor.land.width <= 29 and floor.land.height <= 19
        assert {floor.stairs, *floor.monsters} <= safe and not objective.obstacle(floor)
        assert all(at in safe or at in floor.hoarded for at in floor.items)
    assert mean(steerable(floor.land) for floor in floors) > 30


def test_a_floor_whose_objective_cannot_be_met_is_furnished_again(monkeypatch, tmp_path):
    """Only a lasting hazard kills the twins, and here a floor's one hazard is often a bridge."""
    (tmp_path / "floors.toml").write_text(
        "version = 2\n[sluices]\nhazards = 1\nground = { bridge = 2, spikes = 1 }\n"
    )
    catalog = load_catalog(2, [tmp_path])

    def obstacles():
        floors = [FloorGenerator(catalog, 6, way).build(seed).floor for seed in range(12) for way in (0, 1)]
        return {
            catalog.plans["sluices"].objective.obstacle(floor) for floor in floors if floor.plan == "sluices"
        }

    assert obstacles() == {""}
    monkeypatch.setattr("game.floors.generator.MOST_FURNISHINGS", 1)
    assert "there is no lasting hazard to kill it with" in obstacles()


def test_steerable_is_the_share_of_meetings_that_one_line_turns_into_a_hazard():
    def ring(top):
        return Second(f"{'#' * 15} #{top}# #.{'#' * 11}.# #{'.' * 13}# {'#' * 15}").floor.land

    assert steerable(ring("......^......")) > 80 and steerable(ring("." * 13)) == 0
