from functools import cache
from statistics import mean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.boards.route import shortest_route
from game.core.errors import InputError
from game.core.terrain import FLOOR
from game.mapgen.metrics import dead_ends, loops, walking_ground
from game.mapgen.rooms.capacity import capacity
from game.mapgen.rooms.generator import rooms_generator
from game.mapgen.rooms.route import route_by_blocks
from tests.oracles import FOUR, is_walk, open_tiles, regions

CLASSIC = {"max_room_count": 2, "max_room_size": 4, "cross_road_ratio": 9}


def generator(size=None, **given):
    return rooms_generator(size, {name: str(value) for name, value in given.items()})


def room_at(layout, at):
    return next(r for r in layout.rooms if 0 <= at[0] - r[0] < r[2] and 0 <= at[1] - r[1] < r[3])


def assert_promises(layout, given):
    tiles, rooms, blocks = layout.tiles, layout.rooms, layout.blocks
    assert len(regions(open_tiles(tiles), FOUR)) == 1
    assert not tiles[[0, -1]].any() and not tiles[:, [0, -1]].any()
    cover, floors = np.zeros(tiles.shape, int), np.zeros(tiles.shape, bool)
    for (x, y, w, h), (left, top, width, height) in zip(blocks, layout.hubs, strict=True):
        cover[y : y + h, x : x + w] += 1
        assert min(w, h) >= given.get("min_block_size", 1)
        assert x < left and left + width <= x + w - 2 and y < top and top + height <= y + h - 2
    for x, y, w, h in rooms:
        floors[y : y + h, x : x + w] = True
        assert given.get("min_room_size", 1) <= min(w, h) <= max(w, h) <= given.get("max_room_size", 999)
    assert (cover == 1).all() and np.array_equal(floors, tiles == FLOOR)
    assert given.get("min_block_count", 1) <= len(blocks) <= given.get("max_block_count", 999)
    assert len(blocks) <= 2 ** given.get("max_depth", 99)
    assert given.get("min_room_count", 0) <= len(rooms) <= given.get("max_room_count", 999)
    assert len(rooms) == given.get("force_room_count", len(rooms))
    assert layout.start != layout.goal and {layout.start, layout.goal} <= open_tiles(tiles)
    assert len(rooms) < 2 or room_at(layout, layout.start) != room_at(layout, layout.goal)


def assert_blocks_route_is_shortest(layout):
    by_blocks = route_by_blocks(layout)
    by_flood = shortest_route(walking_ground(layout.tiles), layout.start, layout.goal)
    assert by_blocks.length == by_flood.length == len(by_blocks.tiles) - 1
    assert (by_blocks.tiles[0], by_blocks.tiles[-1]) == (layout.start, layout.goal)
    assert by_blocks.touched <= by_flood.touched
    return by_blocks


PARAMETERS = st.fixed_dictionaries(
    {},
    optional={
        "min_block_size": st.integers(1, 14),
        "min_block_count": st.integers(1, 40),
        "max_block_count": st.integers(1, 60),
        "max_depth": st.integers(0, 7),
        "min_room_size": st.integers(1, 7),
        "max_room_size": st.integers(1, 12),
        "min_room_count": st.integers(0, 20),
        "max_room_count": st.integers(0, 40),
        "cross_road_ratio": st.integers(0, 9),
        "loop_chance": st.sampled_from([0, 0.5, 1]),
    },
) | st.fixed_dictionaries({"force_room_count": st.integers(0, 30)}, optional={"max_depth": st.integers(0, 7)})


@settings(max_examples=200)
@given(st.tuples(st.integers(5, 70), st.integers(5, 50)), PARAMETERS, st.integers(0, 2**32 - 1))
def test_every_bound_is_kept_or_a_real_clash_is_named(size, given, seed):
    try:
        layout = generator(size, **given).build(seed)
    except InputError as error:
        named = {name: value for name, value in given.items() if f"{name}={value}" in str(error)}
        with pytest.raises(InputError):
            generator(size, **named)
        for spared in named:
            generator(size, **{name: value for name, value in named.items() if name != spared})
        return
    assert_promises(layout, given)
    assert is_walk(assert_blocks_route_is_shortest(layout).tiles, layout.tiles)


def test_the_classic_example_is_two_tiny_rooms_and_always_connected():
    for seed in range(300):
        layout = generator((40, 40), **CLASSIC).build(seed)
        assert_promises(layout, CLASSIC | {"min_room_count": 2, "min_room_size": 4, "min_block_size": 7})


@pytest.mark.parametrize(
    ("size", "given"), [(None, {}), ((40, 40), CLASSIC), ((40, 40), {"force_room_count": 0})]
)
def test_blocks_and_flood_agree_on_a_thousand_seeds(size, given):
    for layout in map(generator(size, **given).build, range(1000)):
        assert_blocks_route_is_shortest(layout)


def test_capacity_is_what_trying_every_cut_finds():
    @cache
    def best(columns, rows, depth):
        if depth == 0:
            return 1
        upright = [best(n, rows, depth - 1) + best(columns - n, rows, depth - 1) for n in range(1, columns)]
        level = [best(columns, n, depth - 1) + best(columns, rows - n, depth - 1) for n in range(1, rows)]
        return max([1, *upright, *level])

    for columns, rows, depth in np.ndindex(18, 18, 10):
        assert capacity(columns + 1, rows + 1, depth) == best(columns + 1, rows + 1, depth)


@pytest.mark.parametrize(
    ("size", "depth"), [((40, 40), 9), ((80, 45), 6), ((23, 23), 3), ((200, 8), 5), ((250, 36), 8)]
)
def test_a_map_can_be_filled_to_the_last_block(size, depth):
    most = capacity(size[0] // 7, size[1] // 7, depth)
    given = {"min_room_size": 4, "max_depth": depth, "force_room_count": most}
    for seed in range(5):
        assert_promises(generator(size, **given).build(seed), given)
    with pytest.raises(InputError, match=f"space for {most} blocks"):
        generator(size, **given | {"force_room_count": most + 1})


@pytest.mark.parametrize(
    ("size", "given"),
    [
        (None, {"max_room_size": 2}),
        (None, {"max_room_count": 1}),
        (None, {"max_depth": 0}),
        (None, {"min_block_size": 40}),
        (None, {"force_room_count": 1, "max_block_count": 1}),
        ((40, 40), {"min_room_count": 60}),
        ((5, 5), {}),
    ],
)
def test_a_default_gives_way(size, given):
    assert_promises(generator(size, **given).build(1), given)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (
            {"min_room_size": 6, "max_room_size": 5, "max_depth": 4},
            "^min_room_size=6 and max_room_size=5 cannot",
        ),
        ({"max_depth": 1, "min_room_count": 3}, "^max_depth=1 and min_room_count=3 cannot"),
        ({"force_room_count": 0, "max_block_count": 1}, "max_block_count=1 and force_room_count=0"),
        ({"min_room_size": 43}, "min_room_size=43 cannot hold at size 80x45"),
        ({"cross_road_ratio": 10}, "from 0 to 9"),
        ({"max_depth": "2.5"}, "whole number"),
        ({"max_rooms": 3}, "did you mean"),
    ],
)
def test_refusals(given, message):
    with pytest.raises(InputError, match=message):
        generator(**given)


def test_chances_do_what_they_say():
    def average(measure, **given):
        return mean(map(measure, map(generator(**given).build, range(60))))

    assert average(lambda m: len(m.joins) - len(m.blocks), loop_chance=0, cross_road_ratio=0) == -1
    assert average(loops, loop_chance=0) < average(loops) < average(loops, loop_chance=1)
    for ratio in (0, 2, 7):
        share = average(lambda m: 1 - len(m.rooms) / len(m.blocks), cross_road_ratio=ratio)
        assert share == pytest.approx(ratio / 10, abs=0.04)


def test_a_crossroads_gets_a_second_road():
    for layout in map(generator(force_room_count=0, loop_chance=0).build, range(40)):
        assert all(sum(index in pair for pair in layout.joins) >= 2 for index in range(len(layout.blocks)))
        assert dead_ends(layout) <= 2  # A block that spans the map has neighbours on one side only.


def test_steps_end_at_the_map_and_do_not_change_it():
    steps = []
    told, silent = generator().build(5, steps.append), generator().build(5)
    assert np.array_equal(told.tiles, silent.tiles) and np.array_equal(steps[-1].tiles, silent.tiles)
    assert not steps[0].tiles.any()
    assert len(steps) == 1 + (len(told.blocks) - 1) + len(told.blocks) + len(told.joins) + 1
