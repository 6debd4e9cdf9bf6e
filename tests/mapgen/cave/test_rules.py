"""The generator against the plain wording of its rules, on pieces that nobody drew."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from librt.vecs import vec
from mypy_extensions import i64

from game.mapgen.cave.basics.arithmetic import ROOT_ERROR, f32, length, root, within
from game.mapgen.cave.basics.floor import Entry, Plan
from game.mapgen.cave.basics.pieces import (
    CAP,
    CORRIDOR,
    EASY,
    HARD,
    ROOM,
    SEAM,
    START,
    Connector,
    Link,
    Piece,
    Spot,
    has_detours,
)
from game.mapgen.cave.basics.stream import Leap, Stream, churn, churn_each, counting
from game.mapgen.cave.generator import CaveGenerator, cave_generator
from game.mapgen.cave.layout import cave_fields
from game.mapgen.layout import Unfinished


def piece(rng, name, kind, width, height, openings, spots=()):
    def links(own):
        # Few distances, and one that costs nothing, so that ties abound. Some links are missing.
        others = [far for far in range(len(openings)) if far != own and rng.random() < 0.95]
        return [Link(far, rng.choice([5.0, 170.0, 190.0]), rng.random() < 0.7) for far in others]

    connectors = [Connector(*opening, width, height, links(own)) for own, opening in enumerate(openings)]
    picture = np.ones((height * 3, width * 3), dtype=np.uint8)
    return Piece(name, kind, kind == CAP, width, height, connectors, list(spots), picture)


def odd_piece(rng, name, kind, longest, least):
    width, height = rng.randint(1, longest), rng.randint(1, longest)
    edge = [(side, offset) for side in range(4) for offset in range(height if side % 2 else width)]
    spots = [Spot(group, 0.0, 0.0, 0.0, 50.0, 1, 3) for group in (START, EASY, HARD) if kind == ROOM]
    return piece(rng, name, kind, width, height, rng.sample(edge, rng.randint(least, 4)), spots)


def random_plan(rng):
    usual = [
        (1, [0, 2]),
        (1, [0, 2]),
        (2, [0, 2]),
        (2, [0, 2]),
        (1, [2, 3]),
        (1, [1, 2, 3]),
        (1, [0, 1, 2, 3]),
    ]
    pieces = [
        *(piece(rng, f"cap{n}", CAP, 1, 1, [(rng.randrange(4), 0)]) for n in range(rng.randint(1, 2))),
        *(
            piece(rng, f"way{n}", CORRIDOR, 1, long, [(side, 0) for side in sides])
            for n, (long, sides) in enumerate(usual)
            if rng.random() < 0.9
        ),
        *(odd_piece(rng, f"odd{n}", CORRIDOR, 2, 2) for n in range(rng.randint(0, 1))),
        *(odd_piece(rng, f"room{n}", ROOM, rng.choice([3, 9]), 1) for n in range(rng.randint(1, 4))),
    ]
    rng.shuffle(pieces)
    chances = rng.choice([0.0, 0.1, 0.3]), rng.choice([0.0, 0.5, 1.0])
    return Plan("random", 3, pieces, rng.randint(1, 8), *chances, 0, 0, 0, [], [], [], [])


@pytest.mark.parametrize("batch", range(4))
def test_layouts_follow_the_plain_rules(plain, batch):
    rng = random.Random(batch)
    finished = 0
    for _ in range(30):
        plan, seed = random_plan(rng), rng.getrandbits(32)
        expected = plain.Layout(plan, seed)
        if expected.too_long:
            continue
        if expected.pieces is None:
            with pytest.raises(Unfinished):
                CaveGenerator(plan).cave(seed)
        else:
            fields = cave_fields(CaveGenerator(plan).cave(seed))
            assert (fields["pieces"], fields["rng_after_layout"]) == (expected.pieces, expected.state)
            finished += 1
    assert finished > 20


def test_scores_follow_the_plain_rules(plain):
    rng = random.Random(1)
    creatures = [Entry("any", 3, 1, group) for group in (EASY, HARD, SEAM)]
    scored = 0
    for seed in range(100):
        plan = replace(random_plan(rng), rooms=3, corridor_chance=0.1)
        try:
            cave = CaveGenerator(replace(plan, creatures=creatures, max_creatures=12)).cave(seed)
        except Unfinished:
            continue
        assert ([p.score for p in cave.pieces], [m.score for m in cave.mouths]) == plain.scores(cave)
        scored += 1
    assert scored > 70


@pytest.mark.parametrize(
    ("straight_across", "expected"),
    [
        ([Link(2, 200.0, False)], False),
        ([Link(2, 210.0, False)], True),
        ([Link(2, 10.0, True)], True),
        ([], True),
    ],
)
def test_a_detour_is_a_shorter_or_safer_way_or_the_only_one(straight_across, expected):
    links = [[Link(1, 100.0, False), *straight_across], [Link(2, 100.0, False)], []]
    connectors = [Connector(side, 0, 1, 1, each) for side, each in enumerate(links)]
    fork = Piece("fork", CORRIDOR, False, 1, 1, connectors, [], np.ones((3, 3), dtype=np.uint8))
    assert has_detours(fork) == expected


@given(st.integers(2**23, 2**24), st.sampled_from([0, 0.25, 0.5, 0.5 + 2**-28, 0.75]), st.integers(-40, 20))
def test_f32_rounds_as_the_hardware_does(whole, fraction, exponent):
    value = math.ldexp(whole + fraction, exponent)
    assert (f32(value), f32(-value)) == (float(np.float32(value)), float(np.float32(-value)))


def test_the_root_runs_low_at_the_start_of_a_line():
    assert root(1.0) == float(np.float32(0.99981689))
    assert root(0.0) == 0


@given(st.floats(2.0**-60, 2.0**60, width=32))
def test_the_root_stays_within_its_stated_error(square):
    assert abs(root(square) / math.sqrt(square) - 1) < ROOT_ERROR


def test_a_spot_exactly_300_away_is_too_near():
    assert within(300.0, 0.0, 0.0, 300.0)
    assert not within(300.1, 0.0, 0.0, 300.0)


@given(st.floats(0.995, 1.005), st.floats(0, 7), st.sampled_from([150.0, 200.0, 300.0]))
def test_within_agrees_with_the_root(ratio, angle, limit):
    dx, dz = ratio * limit * math.sin(angle), ratio * limit * math.cos(angle)
    assert within(dx, 0.0, dz, limit) == (length(dx, 0.0, dz) < limit)


@given(st.integers(0, 2**32 - 1), st.integers(0, 70))
def test_a_leap_is_so_many_draws(seed, draws):
    walked, leapt = Stream(seed), Stream(seed)
    for _ in range(draws):
        walked.draw()
    leapt.leap(Leap(draws))
    assert leapt.state == walked.state


@pytest.mark.parametrize(
    ("count", "first", "times"),
    [(0, 0, 0), (1, 0, 1), (23, 0, 23), (32, 0, 32), (33, 0, 33), (9, 5, 4), (2000, 1995, 9), (2000, 0, 9)],
)
def test_a_churn_moves_items_to_the_end(count, first, times):
    stream, expected, items = Stream(7), list(range(count)), counting(count)
    for _ in range(times):
        expected.append(expected.pop(first + stream.below(count - first)))
    assert (churn(7, items, first, times), list(items)) == (stream.state, expected)


@pytest.mark.parametrize("count", [4, 20, 41])
def test_owed_churns_can_be_done_together(count):
    together, apart, states = counting(count), counting(count), [7, 2**32 - 1, 0]
    ends = [churn(state, apart, 0, count) for state in states]
    assert (churn_each(vec[i64](states), together, 0, count), list(together)) == (ends[-1], list(apart))


def test_a_large_limit_is_rounded_to_single_precision():
    limit = 2**31 - 1
    for seed in range(50):
        assert Stream(seed).below(limit) == int(np.float32(Stream(seed).draw() * limit)) // 32768


@pytest.mark.parametrize("kit", ["grotto", "galleries", "embers", "hollow"])
def test_the_extent_is_that_of_the_tiles(kit):
    generator = cave_generator(kit)
    for seed in range(40):
        rows, columns = np.nonzero(generator.build(seed).tiles)
        assert generator.extent(seed) == (np.ptp(columns) + 3, np.ptp(rows) + 3)
