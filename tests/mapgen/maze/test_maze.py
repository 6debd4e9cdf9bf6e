from statistics import mean

import numpy as np
import pytest

from game.core.errors import InputError
from game.core.rng import stream
from game.core.terrain import ROAD, WALL
from game.mapgen.maze.generator import maze_generator
from game.mapgen.maze.order import ORDERS, post_order
from game.mapgen.metrics import dead_ends, loops, route
from tests.oracles import FOUR, distances, islands, open_tiles, regions

SIZES = [(5, 5), (5, 21), (31, 7), (25, 25)]


def mazes(count, size=None, **settings):
    return map(maze_generator(size, settings).build, range(count))


@pytest.mark.parametrize(
    ("order", "left", "right", "mean_loops"),
    [("scan", 6.5, 2.8, 5.7), ("columns", 4.2, 4.3, 7.1), ("shuffled", 4.1, 4.1, 7.9)],
)
def test_each_order_has_its_known_bias(order, left, right, mean_loops):
    made = list(mazes(3000, order=order))
    walls = np.array([wall for maze in made for wall in maze.walls])
    assert walls[walls[:, 0] < 12, 2].mean() == pytest.approx(left, abs=0.12)
    assert walls[walls[:, 0] > 12, 2].mean() == pytest.approx(right, abs=0.12)
    assert mean(map(loops, made)) == pytest.approx(mean_loops, abs=0.2)


def test_columns_is_sattolos_shuffle():
    """It makes only single cycles: of three columns, two orders, and neither starts with the first."""
    orders = set()
    for seed in range(40):
        posts = list(post_order("columns", 9, 9, stream(seed, "test")))
        columns, rows = [post % 9 for post in posts[::3]], [post // 9 for post in posts[:3]]
        assert posts == [y * 9 + x for x in columns for y in rows]
        orders.add((*columns, *rows))
    assert orders == {
        (*columns, *rows) for columns in [(4, 6, 2), (6, 2, 4)] for rows in [(4, 6, 2), (6, 2, 4)]
    }


def test_the_default_can_begin_anywhere():
    assert len({maze.walls[0][:2] for maze in mazes(200, (9, 9))}) == 9


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("order", ORDERS)
def test_a_maze_is_connected_with_a_loop_for_each_free_standing_wall(size, order):
    for seed in range(8):
        steps = []
        maze = maze_generator(size, {"order": order}).build(seed, steps.append)
        assert (maze.tiles[::2, ::2] == WALL).all() and (maze.tiles[1::2, 1::2] == ROAD).all()
        assert not maze.walkable[[0, -1]].any() and not maze.walkable[:, [0, -1]].any()
        assert len(regions(open_tiles(maze.walkable), FOUR)) == 1
        assert sum(posts for _, _, posts in maze.walls) == (size[0] // 2 - 1) * (size[1] // 2 - 1)
        assert loops(maze) == islands(maze.walkable) == sum("stands free" in step.caption for step in steps)


@pytest.mark.parametrize("size", SIZES)
def test_a_perfect_maze_is_a_tree(size):
    for maze in mazes(20, size, perfect="true"):
        tiles = maze.walkable
        links = (tiles[1:] & tiles[:-1]).sum() + (tiles[:, 1:] & tiles[:, :-1]).sum()
        assert links == tiles.sum() - 1 and len(regions(open_tiles(tiles), FOUR)) == 1


@pytest.mark.parametrize("share", [0, 0.3, 0.5, 1])
def test_braid_opens_its_share_of_dead_ends(share):
    for size in SIZES:
        for plain, braided in zip(mazes(15, size), mazes(15, size, braid=str(share)), strict=True):
            opened = dead_ends(plain) - dead_ends(braided)
            assert opened - round(share * dead_ends(plain)) in (0, 1)  # One hole may open two.
            assert (braided.walkable >= plain.walkable).all()
            assert not braided.walkable[[0, -1]].any() and not braided.walkable[:, [0, -1]].any()


def test_the_goal_is_as_far_from_the_start_as_any_cell():
    for maze in mazes(20):
        found = distances(maze.walkable, {maze.start: 0})
        assert route(maze) == found[maze.goal] >= max(44, max(found.values()) - 1)


@pytest.mark.parametrize("settings", [{}, {"perfect": "yes"}, {"braid": ".5"}])
def test_steps_end_at_the_maze_and_do_not_change_it(settings):
    generator, steps = maze_generator((15, 11), settings), []
    told, silent = generator.build(3, steps.append), generator.build(3)
    assert np.array_equal(told.tiles, silent.tiles) and np.array_equal(steps[-1].tiles, silent.tiles)
    assert [mark.at for mark in steps[-1].marks] == [silent.start, silent.goal]
    assert len(steps[0].marks) == 6 * 4 and (steps[0].tiles[1:-1, 1:-1] == ROAD).all()


def test_a_huge_maze_needs_no_recursion():
    assert route(maze_generator((501, 501)).build(1)) >= 900


@pytest.mark.parametrize(
    ("size", "settings", "message"),
    [
        ((24, 24), {}, "use 23x23 or 25x25"),
        ((25, 10), {}, "use 25x9 or 25x11"),
        ((3, 25), {}, "from 5 to 4001"),
        ((4003, 25), {}, "from 5 to 4001"),
        (None, {"order": "colums"}, "did you mean 'columns'"),
        (None, {"brade": "1"}, "did you mean 'braid'"),
        (None, {"braid": "1.5"}, "from 0 to 1"),
        (None, {"braid": "nan"}, "from 0 to 1"),
        (None, {"perfect": "maybe"}, "true or false"),
        (None, {"perfect": "true", "braid": "0.2"}, "perfect=true.*braid=0.2"),
    ],
)
def test_refusals(size, settings, message):
    with pytest.raises(InputError, match=message):
        maze_generator(size, settings)
