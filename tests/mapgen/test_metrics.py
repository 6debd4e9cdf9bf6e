from game.mapgen.layout import Layout
from game.mapgen.metrics import all_metrics, regions, unreachable
from tests.oracles import costs_of, distances, islands, open_tiles, random_costs, steps_from


def test_a_scene():
    scene = """
        #########
        #.......#
        #.#...#.#
        #..#..#.#
        #.....###
        #########
    """
    layout = Layout("map", 1, 0, costs_of(scene), (1, 1), (7, 3))
    assert all_metrics(layout) == {"route": 8, "floor": 22, "dead_ends": 1, "loops": 1}


def test_open_borders_and_split_maps_are_the_oracles():
    for seed in range(100):
        costs = random_costs(seed, highest=1)
        goal, tiles = (costs.shape[1] - 1, costs.shape[0] - 1), open_tiles(costs)
        assert all_metrics(Layout("map", 1, 0, costs, (0, 0), goal)) == {
            "route": distances(costs, {(0, 0): 0}).get(goal) if costs[0, 0] else None,
            "floor": len(tiles),
            "dead_ends": sum(len(list(steps_from(at, tiles, 4))) == 1 for at in tiles),
            "loops": islands(costs > 0),
        }


def test_regions_and_what_the_start_cannot_reach():
    layout = Layout("map", 1, 0, costs_of("..#.#\n##.##\n####."), (0, 0), (3, 0))
    assert (regions(layout), unreachable(layout), all_metrics(layout)["route"]) == (4, 3, None)
    layout.diagonal = True
    assert (regions(layout), unreachable(layout), all_metrics(layout)["route"]) == (2, 1, 3)
