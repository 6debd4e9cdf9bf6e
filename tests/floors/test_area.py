"""Areas, and what a draft and a survey make of them, against the same work done with arrays."""

import numpy as np
import pytest

from game.boards.flood import UNREACHED, flood
from game.boards.ground import ground_of
from game.content.editions import load_catalog
from game.core import terrain as tile
from game.core.rng import stream
from game.engine.state.land import positions
from game.floors.area import area_of
from game.floors.draft import Draft
from game.floors.forks import WAY_ROUND, narrows, set_hazards
from game.floors.frame import framed
from game.floors.survey import farthest, nearest, within
from game.mapgen.maze.generator import maze_generator

pytestmark = pytest.mark.golden


def area(mask):
    return area_of(mask.tobytes(), mask.shape[1])


def random_mask(seed, shape, share=0.7):
    return np.random.default_rng(seed).random(shape) < share


@pytest.mark.parametrize("shape", [(1, 1), (3, 3), (8, 8), (19, 29), (70, 5)])
def test_an_area_is_the_set_that_its_mask_is(shape):
    one, other = random_mask(1, shape), random_mask(2, shape)
    first, second, tiles = area(one), area(other), positions(one)
    for made, mask in (
        (first & second, one & other),
        (first | second, one | other),
        (first - second, one & ~other),
    ):
        assert np.array_equal(made.mask(), mask) and bool(made) == mask.any()
    assert first.positions() == tiles == [first.nth(index) for index in range(first.count())]
    assert [first.position(place) for place in first.places_by_column()] == sorted(tiles)
    assert all(first.has((x, y)) == one[y, x] for y, x in np.ndindex(shape))
    assert all(first.without(first.place(at)).positions() == tiles[1:] for at in tiles[:1])


def test_boxes_and_neighbours_do_not_wrap_round_the_edge():
    mask = random_mask(3, (9, 7), 0.9)
    inside = [(x, y) for y in range(1, 8) for x in range(1, 6)]
    for y, x in np.ndindex(mask.shape):
        near = [at for at in inside if abs(at[0] - x) <= 2 and abs(at[1] - y) <= 1]
        assert area(mask).box((x, y), 2, 1).positions() == near
    assert area(mask).surrounded().positions() == [
        (x, y) for x, y in inside if mask[y - 1 : y + 2, x - 1 : x + 2].all()
    ]


@pytest.mark.parametrize(("side", "limit"), [(20, None), (20, 6), (200, 6)])
def test_a_survey_reads_a_board_even_through_a_window(side, limit):
    open_ = random_mask(4, (side, side), 0.8)
    board = flood(ground_of(open_.view(np.uint8)), {(12, 9): 0}, limit)
    values, some = board.values, random_mask(5, open_.shape, 0.2)
    assert np.array_equal(within(board, 2, 4).mask(), (values >= 2) & (values <= 4))
    assert np.array_equal(within(board, 3).mask(), (values >= 3) & (values != UNREACHED))
    if limit is None:
        reached = some & (values != UNREACHED)
        assert np.array_equal(nearest(board, area(some)).mask(), some & (values == values[reached].min()))
        far = reached & (values >= 0.7 * values[reached].max())
        assert np.array_equal(farthest(board, area(some), 0.7).mask(), far)
        assert not nearest(board, area(some & ~reached)) and not farthest(board, area(some & ~reached))


def test_a_drafts_ground_follows_the_walls_that_move():
    rng = stream(1, "test")
    tiles = np.pad(random_mask(6, (9, 11)), 1).astype(np.uint8)
    draft = Draft(rng, tiles.tobytes(), 13, (1, 1), (2, 2))
    for _ in range(200):
        for _ in range(rng.below(3)):
            x, y, new = rng.between(1, 11), rng.between(1, 9), rng.below(3)
            tiles[y, x] = new
            draft.lay((x, y), new)
        made, fresh = draft.ground(), ground_of(np.minimum(tiles, 1))
        assert (made.costs, made.steps) == (fresh.costs, fresh.steps)
        assert np.array_equal(draft.open().mask(), tiles != tile.WALL)


def test_a_frame_adds_a_rim_where_there_is_none_and_a_tight_one_drops_spare_rock():
    def frame(tiles, at, tight):
        draft = framed(stream(1, "test"), tiles.tobytes(), tiles.shape[1], at, at, tight)
        return draft.flat(), draft.start

    room = np.ones((2, 3), np.uint8)
    walled, buried = np.pad(room, 1), np.pad(room, ((2, 4), (3, 1)))
    assert frame(room, (0, 0), False) == frame(buried, (3, 2), True) == (walled.tobytes(), (1, 1))
    assert frame(buried, (3, 2), False) == (buried.tobytes(), (3, 2))


def hazards_by_trying_every_spot(rng, tiles, start, goal):
    across, down = narrows(tiles != tile.WALL)
    allowed = (across | down) & (tiles == tile.ROAD)
    allowed[start[1] - 1 : start[1] + 2, start[0] - 1 : start[0] + 2] = allowed[goal[::-1]] = False
    costs = np.select([tiles == tile.WALL, tiles == tile.TRAP], [0, 100], 1).astype(np.uint8)
    spots, placed = positions(allowed), []
    rng.shuffle(spots)
    for x, y in spots:
        if allowed[y, x]:
            costs[y, x] = 100
            dx, dy = (1, 0) if across[y, x] else (0, 1)
            if flood(ground_of(costs), {(x - dx, y - dy): 0}).at((x + dx, y + dy)) <= WAY_ROUND:
                allowed[y - 1 : y + 2, x - 1 : x + 2] = False
                placed.append((x, y))
            else:
                costs[y, x] = 1
    return placed


def test_one_try_a_corridor_sets_the_hazards_that_trying_every_spot_would():
    catalog = load_catalog(2)
    for seed in range(30):
        maze = maze_generator((17, 13), {"braid": "0.6"}).build(seed)
        tiles = maze.tiles.copy()
        tiles[random_mask(seed, tiles.shape, 0.05) & (tiles == tile.ROAD)] = tile.TRAP
        draft = Draft(stream(seed, "test"), tiles.tobytes(), maze.width, maze.start, maze.goal)
        expected = hazards_by_trying_every_spot(stream(seed, "test"), tiles, maze.start, maze.goal)
        assert set_hazards(draft, catalog, [], {"spikes": 1}, 999) == expected
