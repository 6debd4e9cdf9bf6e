import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import tcod.map
import tcod.path

import game
from tests.oracles import costs_of


def test_importing_game_loads_nothing_heavy():
    code = "import sys, game; sys.exit(any(name in sys.modules for name in ('numpy', 'tcod', 'click')))"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[1]).returncode == 0


def test_every_export_exists_and_nothing_else():
    assert all(getattr(game, name) is not None for name in game.__all__)
    assert not hasattr(game, "prepare")


def test_generate_takes_python_values_and_any_seed():
    maze = game.generate("maze", np.int64(255), size=(11, 7), perfect=True, braid=0, order=None)
    assert isinstance(maze, game.Layout) and maze.tiles.shape == (7, 11)
    assert np.array_equal(maze.tiles, game.generate("maze", "0xff", size=[11, 7], perfect="true").tiles)


def test_arrays_go_straight_into_tcod():
    rooms = game.generate("rooms", 1)
    board = game.flood(rooms, [rooms.goal], moves=4)
    trail = tcod.path.hillclimb2d(board.values, rooms.start[::-1], True, False)
    assert len(trail) - 1 == game.shortest_route(rooms).length == board.values[rooms.start[::-1]]
    assert tcod.map.compute_fov(rooms.walkable, rooms.start[::-1]).sum() > 16


@pytest.mark.parametrize(
    "convert",
    [np.ndarray.tolist, np.asfortranarray, lambda costs: costs.astype(float), lambda c: c.T.copy().T],
)
def test_costs_in_any_form(convert):
    board = game.flood(convert(costs_of(".9. .#. ... ###")), {(0, 0): 10}, limit=16)
    assert board.values[:3].tolist() == [[10, game.UNREACHED, 16], [11, game.UNREACHED, 15], [12, 13, 14]]
    assert game.next_step(board, np.array([2, 0])) == (2, 1)
    assert game.next_step(board, (2, 0), taken={(2, 1)}) is None


def test_read_map_and_routes(tmp_path):
    (tmp_path / "map").write_text("S..\n...\n..G\n")
    layout = game.read_map(tmp_path / "map")
    lengths = [game.shortest_route(layout, moves=moves).length for moves in (4, 8, "octile")]
    assert lengths == pytest.approx([4, 2, 8**0.5])
    assert game.read_map(tmp_path / "map", goal=(1, 0)).goal == (1, 0)
    assert game.shortest_route([[1, 0, 1]], (0, 0), (2, 0)) is None


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: game.generate("mazes", 1), "did you mean 'maze'"),
        (lambda: game.generate("maze", -1), "out of range"),
        (lambda: game.generate("maze", 1, size="9x9"), "pair of whole numbers"),
        (lambda: game.generate("maze", 1, depth=2), "belongs to the floor"),
        (lambda: game.generate("maze", None), "whole number or a word"),
        (lambda: game.generate("maze", True), "whole number or a word"),
        (lambda: game.flood([[1]], None), "list of positions"),
        (lambda: game.next_step(game.flood([[1]], []).values, (0, 0)), "takes the Board"),
        (lambda: game.flood([1, 1], []), "two sides"),
        (lambda: game.flood([[1], [1, 1]], []), "one length"),
        (lambda: game.flood([[256]], []), "1 to 255"),
        (lambda: game.flood([[-1]], []), "1 to 255"),
        (lambda: game.flood([[0.5]], []), "whole numbers"),
        (lambda: game.flood([[float("nan")]], []), "whole numbers"),
        (lambda: game.flood([[1, 1]], [(-1, 0)]), "outside the map"),
        (lambda: game.flood([[1, 1]], (0, 0)), "pair of whole numbers"),
        (lambda: game.flood([[1, 1]], {(0, 0): 2**40}), "starting value"),
        (lambda: game.flood([[1, 1]], [], moves=6), "4 or 8"),
        (lambda: game.next_step(game.flood([[1, 1]], []), (0, 1)), "outside the map"),
        (lambda: game.shortest_route([[1, 0]], (0, 0), (1, 0)), "inside a wall"),
        (lambda: game.shortest_route([[1, 1]]), "the start must be"),
        (lambda: game.shortest_route([[1, 2]], (0, 0), (1, 0), moves="octile"), "no costs"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(game.InputError, match=message):
        call()


@pytest.mark.parametrize("order", ["yx", "xy"])
@pytest.mark.parametrize("moves", [4, 8])
def test_with_corners_a_flood_is_tcods(order, moves):
    dice = np.random.default_rng(5)
    for _ in range(30):
        costs = np.asfortranarray(dice.integers(1, 9, (13, 8)) * (dice.random((13, 8)) > 0.35))
        goals = (dice.random(costs.shape) > 0.96) & (costs > 0)
        theirs = np.where(goals, 0, game.UNREACHED).astype(np.int32)
        tcod.path.dijkstra2d(theirs, costs, 1, int(moves == 8), out=theirs)
        places = [tuple(at if order == "xy" else at[::-1]) for at in np.argwhere(goals).tolist()]
        for given in (goals, places):
            assert np.array_equal(
                game.flood(costs, given, moves=moves, corners=True, order=order).values, theirs
            )


def test_a_board_keeps_its_order():
    costs = costs_of("..#.\n.#..\n....")
    ours = game.flood(costs, [(3, 0)], corners=True)
    turned = game.flood(costs.T, [(3, 0)], corners=True, order="xy")
    for change in (
        lambda board: board,
        game.flee,
        lambda board: 2 * board + board - 1,
        lambda board: board / 3,
    ):
        assert np.array_equal(change(turned).values, change(ours).values.T)
        assert game.next_step(change(turned), (1, 0)) == game.next_step(change(ours), (1, 0))
    assert game.next_step(turned, (1, 0)) == (2, 1)
    assert game.shortest_route(costs.T, (1, 0), (3, 0), moves=8, corners=True, order="xy").length == 2
    assert game.picture(costs.T, turned).tobytes() == game.picture(costs, ours).tobytes()
    with pytest.raises(game.InputError, match="one order"):
        ours + turned
    with pytest.raises(game.InputError, match='"yx" or "xy"'):
        game.flood(costs, [], order="F")


def test_a_flood_sees_every_change_since_the_last():
    costs = np.ones((2, 3), dtype=np.int8)

    def far_corner(costs, **options):
        return game.flood(costs, [(0, 0)], **options).values[-1, -1]

    assert (far_corner(costs), far_corner(costs, moves=4), far_corner(costs.reshape(1, 6), moves=4)) == (
        2,
        3,
        5,
    )
    costs[0, 1] = 0
    assert (far_corner(costs), far_corner(costs, corners=True)) == (3, 2)
    costs[1, 1] = 0
    assert far_corner(costs, corners=True) == game.UNREACHED


@pytest.mark.parametrize(
    ("cost", "dtype"), [(-1, "i1"), (256, "i2"), (257, "u8"), (-255, "i8"), (1.5, "f4"), (np.nan, "f8")]
)
def test_a_cost_out_of_range_is_refused_in_any_type(cost, dtype):
    with pytest.raises(game.InputError, match="whole numbers from 1 to 255"):
        game.flood(np.array([[1, cost]], dtype=dtype), [(0, 0)])
