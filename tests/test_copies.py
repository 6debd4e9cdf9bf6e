"""What the API returns can be deep-copied and pickled, compiled or not."""

import copy
import pickle
import shutil

import numpy as np
import pytest

import game
from game.content.editions import NEWEST
from game.core.files import assets

pytestmark = pytest.mark.golden


@pytest.fixture(
    params=[copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))], ids=["copy", "pickle"]
)
def again(request):
    return request.param


@pytest.mark.parametrize(
    "start", [*({"seed": 3, "edition": n + 1} for n in range(NEWEST)), {"puzzle": "chalk"}]
)
def test_a_run_goes_on_as_the_original_does(again, start):
    run = game.start(**start)
    for _ in range(60):
        twin, turn = again(run), run.turn
        command = run.auto("fight") or run.auto("explore") or run.commands()[0]
        assert twin.commands() == run.commands()
        events = twin.do(command)
        assert run.turn == turn and run.do(command) == events
        assert (twin.hero, twin.monsters, twin.outcome) == (run.hero, run.monsters, run.outcome)
        if run.outcome:
            break
    assert again(run).outcome == run.outcome and run.turn > 3


def test_a_board_still_steps_adds_and_flees(again):
    maze = game.generate("maze", 1)
    plain = game.flood(maze, [maze.start], order="xy")
    for board in (plain, plain * 0.3):
        twin = again(board)
        assert np.array_equal((twin + plain).values, (board + plain).values)
        assert game.next_step(twin, maze.goal) == game.next_step(board, maze.goal) is not None
        assert not np.shares_memory(twin.values, board.values)
    assert np.array_equal(game.flee(again(plain)).values, game.flee(plain).values)


@pytest.mark.parametrize("generator", ["rooms", "maze", "cave", "floor"])
def test_a_layout_keeps_its_things_and_the_users_edits(again, generator):
    layout = game.generate(generator, "crow")
    layout.tiles[0, 0] = 1
    twin = again(again(layout))
    assert np.array_equal(twin.tiles, layout.tiles) and not np.shares_memory(twin.tiles, layout.tiles)
    assert (twin.things(), twin.own_fields()) == (layout.things(), layout.own_fields())


def test_a_cave_whose_kit_has_changed_is_refused(tmp_path):
    kit = shutil.copy(assets() / "kits" / "grotto.toml", tmp_path / "kit.toml")
    data = pickle.dumps(game.generate("cave", 1, kit=kit))
    shutil.copy(assets() / "kits" / "embers.toml", kit)
    with pytest.raises(game.InputError, match="cannot be made again"):
        pickle.loads(data)
