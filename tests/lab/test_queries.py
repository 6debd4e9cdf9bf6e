"""Each kind of query against an answer worked out from the finished map, on seeds that match and do not."""

from collections import Counter
from functools import cache
from math import dist
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.core.terrain import GATE
from game.lab.generators import subject_of
from game.lab.measures.chokes import count_chokes
from game.lab.query.compiler import QueryCompiler
from game.lab.recipe import GENERATORS, Recipe
from game.mapgen.cave.basics.pieces import CAP, CORRIDOR, ROOM
from game.mapgen.cave.generator import CaveGenerator
from game.mapgen.metrics import all_metrics
from tests.oracles import distances, open_tiles, random_costs, regions

FOUR = ((0, 1), (1, 0), (0, -1), (-1, 0))


@cache
def cave(seed):
    return game.generate("cave", seed, max_gates=3)


@cache
def floor(seed, depth):
    return game.generate("floor", seed, depth=depth, edition=1)


def places(layout, word):
    return [thing.at for thing in layout.things() if word in (thing.name, thing.group)]


def steps(layout, sources, gates_shut=False):
    return distances(layout.walkable & ~((layout.tiles == GATE) & gates_shut), dict.fromkeys(sources, 0))


def piece_at(layout, at):
    return layout.cave.pieces[int(layout.piece_at[at[::-1]])]


def adjoining(layout, piece):
    """By the tiles: the pieces into which one can step from this one."""
    tiles = open_tiles(layout.walkable)
    own = [(x, y) for x, y in tiles if layout.piece_at[y, x] == piece.index]
    beside = {(x + dx, y + dy) for x, y in own for dx, dy in FOUR} & set(tiles)
    return {piece_at(layout, at) for at in beside} - {piece}


def gated(layout, word):
    reached = steps(layout, [layout.start], gates_shut=True)
    return sum(at not in reached for at in places(layout, word))


def units(layout, group, name):
    return [at for each, *at in layout.own_fields()["cave"][group] if each == name]


def chain(made):
    first = piece_at(made, made.start)
    treasured = {piece_at(made, at) for at in places(made, "treasure")}
    ends = (end for mid in adjoining(made, first) if mid.shape.kind == ROOM for end in adjoining(made, mid))
    return any(end.shape.alcove and end in treasured for end in ends)


CAVE_QUERIES = {
    "brute >= 4": lambda made: len(places(made, "brute")) >= 4,
    "BRUTE > sentry + 2": lambda made: len(places(made, "brute")) > len(places(made, "sentry")) + 2,
    "glade": lambda made: any(piece.shape.name == "glade" for piece in made.cave.pieces),
    "corridor > 8": lambda made: sum(piece.shape.kind == CORRIDOR for piece in made.cave.pieces) > 8,
    "cap > 1": lambda made: sum(p.shape.kind == CAP and not p.shape.alcove for p in made.cave.pieces) > 1,
    "distance(start, brute) < 15": lambda made: any(
        dist(made.own_fields()["cave"]["start"], at) < 15 * 34 for at in units(made, "creatures", "brute")
    ),
    "walk(start, treasure) > 40": lambda made: steps(made, places(made, "treasure"))[made.start] > 40,
    "walk(goal, gate) < 4": lambda made: steps(made, places(made, "gate"))[made.goal] < 4,
    "walk(treasure, treasure) > 14": lambda made: all(
        steps(made, set(places(made, "treasure")) - {at})[at] > 14 for at in places(made, "treasure")
    ),
    "farthest(start, treasure) > 60": lambda made: (
        max(map(steps(made, [made.start]).get, places(made, "treasure"))) > 60
    ),
    "gated(hole)": lambda made: gated(made, "hole") == 1,
    "gated(treasure) >= 3": lambda made: gated(made, "treasure") >= 3,
    "route > 50 & !route_gates": lambda made: (
        len(tiles := game.shortest_route(made).tiles) > 51 and all(made.tiles[y, x] != GATE for x, y in tiles)
    ),
    "hole in alcove": lambda made: piece_at(made, made.goal).shape.alcove,
    "treasure in room >= 2": lambda made: (
        sum(piece_at(made, at).shape.kind == ROOM for at in places(made, "treasure")) >= 2
    ),
    "room with lurker with treasure": lambda made: bool(
        {piece_at(made, at) for at in places(made, "lurker")}
        & {piece_at(made, at) for at in places(made, "treasure")}
    ),
    "piece with start -> room -> alcove with treasure": chain,
    "hollow: pieces > 25": lambda made: len(game.generate("cave", made.seed, kit="hollow").cave.pieces) > 25,
}


def agrees(found, oracle, least):
    """Compare seed by seed, and on until there has been both a seed that matches and one that does not."""
    seen = set()
    for seed in range(400):
        seen.add(expected := bool(oracle(seed)))
        assert bool(found(seed)) == expected, seed
        if len(seen) == 2 and seed >= least:
            return
    pytest.fail(f"every seed gave {seen}")


@pytest.mark.parametrize("text", CAVE_QUERIES)
def test_caves(text):
    compiler = QueryCompiler(Recipe("cave", settings=() if ":" in text else (("max_gates", "3"),)))
    holds, oracle = compiler.read(text).measure, CAVE_QUERIES[text]
    agrees(lambda seed: holds(compiler.subject.sample(seed)), lambda seed: oracle(cave(seed)), 15)


def decoys(seed, depth):
    return len(places(floor(seed, depth), "decoy"))


def archers(seed, depth):
    return floor(seed, depth).own_metrics()["archers"]


def route(seed, depth):
    return game.shortest_route(floor(seed, depth)).length


FLOOR_QUERIES = {
    "decoy": lambda seed: decoys(seed, 1),
    "1..2: decoy & !archers": lambda seed: (
        any(decoys(seed, depth) for depth in (1, 2)) and not any(archers(seed, d) for d in (1, 2))
    ),
    "each 1,2: decoy | archers": lambda seed: all(decoys(seed, d) or archers(seed, d) for d in (1, 2)),
    "any 1..2: decoy & archers": lambda seed: any(decoys(seed, d) and archers(seed, d) for d in (1, 2)),
    "2: decoy | 3: archers & 1: decoy": lambda seed: (
        decoys(seed, 2) or (archers(seed, 3) and decoys(seed, 1))
    ),
    "(2: archers) & decoy": lambda seed: archers(seed, 2) and decoys(seed, 1),
    "(1: route) > (2: route)": lambda seed: route(seed, 1) > route(seed, 2),
    "distance(stairs, item) < distance(start, item)": lambda seed: (
        min(dist(floor(seed, 1).goal, at) for at in places(floor(seed, 1), "item"))
        < min(dist(floor(seed, 1).start, at) for at in places(floor(seed, 1), "item"))
    ),
    "2: gated(item)": lambda seed: gated(floor(seed, 2), "item"),
}


@pytest.mark.parametrize("text", FLOOR_QUERIES)
def test_floors(text):
    compiler = QueryCompiler(Recipe("floor", edition=1))
    holds = compiler.read(text).measure
    agrees(lambda seed: holds(compiler.subject.sample(seed)), FLOOR_QUERIES[text], 6)


def test_a_missing_thing_has_no_distance(value):
    assert value("geyser") == 0 and value("walk(start, geyser)") is None
    assert value("distance(start, start)") is None
    assert not value("distance(start, geyser) < 999 | distance(start, geyser) >= 999")


@pytest.mark.parametrize("generator", GENERATORS)
def test_the_lab_has_every_metric_of_gen_with_the_same_value(value, generator):
    for seed in range(3):
        expected = all_metrics(game.generate(generator, seed, edition=1 if generator == "floor" else None))
        assert {name: value(name, seed, generator) for name in expected} == expected
        assert value("walk(start, goal)", seed, generator) == expected["route"]
    assert all(value(name, 0, generator) >= 0 for name in subject_of(Recipe(generator)).metrics)


@given(st.integers(0, 10**6))
def test_choke_points_are_the_tiles_that_split_a_map(seed):
    walkable = random_costs(seed, longest=8) > 0
    tiles = set(open_tiles(walkable))
    parts = len(regions(tiles, FOUR))
    assert count_chokes(walkable) == sum(len(regions(tiles - {at}, FOUR)) > parts for at in tiles)


def test_the_scan_order_makes_long_walls_on_the_left(value):
    def posts(side, order):
        return mean(value(f"{side}_posts", seed, "maze", settings=(("order", order),)) for seed in range(40))

    assert posts("left", "scan") > 2 * posts("right", "scan")
    assert posts("left", "shuffled") == pytest.approx(posts("right", "shuffled"), rel=0.2)


def test_facings_counts_the_different_sets_of_corridors():
    compiler, seen = QueryCompiler(Recipe("cave")), set()
    for seed in range(15):
        plans = set()
        for turns, made in enumerate(compiler.subject.generator.facings(seed)):
            kinds = [2 if piece.shape.kind == CORRIDOR else 0 for piece in made.cave.pieces]
            cells = np.rot90(np.array([1, *kinds[1:], 0])[made.piece_at], turns)
            plans.add((np.argwhere(cells == 2) - np.argwhere(cells == 1)[0]).tobytes())
        assert compiler.read("facings").measure(compiler.subject.sample(seed)) == len(plans)
        seen.add(len(plans))
    assert len(seen) > 2


def test_tiles_are_made_only_for_the_seeds_that_need_them(monkeypatch):
    drawn, draw = [], CaveGenerator.layout
    monkeypatch.setattr(
        CaveGenerator, "layout", lambda self, made: drawn.append(made.seed) or draw(self, made)
    )
    compiler = QueryCompiler(Recipe("cave"))
    for text in CAVE_QUERIES:
        if not any(word in text for word in ("walk", "farthest", "route")):
            compiler.read(text).measure(compiler.subject.sample(0))
    assert not drawn
    costly = compiler.read("route > 50 & loops > 2 & brute > 3")
    for seed in range(12):
        costly.measure(compiler.subject.sample(seed))
    monkeypatch.undo()
    assert drawn == [seed for seed in range(12) if len(places(game.generate("cave", seed), "brute")) > 3]
    assert 0 < len(drawn) < 12


def test_pikmin_names_and_floors(value, reference_data):
    data = str(reference_data / "pikmin2")
    for seed in range(5):
        sixth, fifth = (game.generate("cave", seed, data=data, floor=name) for name in ("SH6", "SH5"))
        names = Counter(thing.name for thing in sixth.things())
        carriers = names["SnakeCrow_chess_queen_white"]
        assert value("SH6: snakecrow", seed, data=data) == names["SnakeCrow"] + carriers == 2
        assert value("chess_queen_white", seed, data=data, floor="SH6") == carriers == 1
        assert value("SH6: walk(ship, goal)", seed, data=data) == game.shortest_route(sixth).length
        for label in ("SH5..6", "sh5..SH6", 'SH5, "forest_4.txt:6"'):
            assert value(f"{label}: pieces", seed, data=data) == len(sixth.cave.pieces) + len(
                fifth.cave.pieces
            )
        assert value("any SH5..6: chess_queen_white", seed, data=data)
        assert not value("each SH5..6: chess_queen_white", seed, data=data)


def test_the_first_three_floors_with_a_decoy_and_no_archers():
    """Too rare for `agrees` to come upon, so the seeds are some around a known match."""
    seeds, depths = range(950, 958), (1, 2, 3)
    expected = [
        s for s in seeds if any(decoys(s, d) for d in depths) and not any(archers(s, d) for d in depths)
    ]
    assert (
        [match.seed for match in game.search("floor", "1..3: decoy & !archers", seeds, edition=1)]
        == expected
        == [954]
    )
