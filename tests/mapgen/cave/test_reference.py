"""Against CaveGen's own output, on Pikmin 2's floors."""

import gzip
import json
import tarfile
from collections import Counter
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

from game.boards.flood import flood
from game.mapgen.cave.basics.arithmetic import root
from game.mapgen.cave.basics.pieces import CORRIDOR
from game.mapgen.cave.generator import cave_generator
from game.mapgen.cave.layout import cave_fields
from game.mapgen.cave.pikmin.names import ALIASES, SHORT_NAMES
from game.mapgen.metrics import walking_ground


def close(ours, theirs):
    if isinstance(theirs, list):
        return isinstance(ours, list) and len(ours) == len(theirs) and all(map(close, ours, theirs))
    return abs(ours - theirs) <= 0.05 if isinstance(theirs, float) else ours == theirs


def vectors(reference_data, name):
    with gzip.open(reference_data / "vectors" / name, "rt") as file:
        return [json.loads(line) for line in file]


@cache
def floor_of(data, cave, floor):
    return cave_generator(data=str(data), floor=f"{cave}:{floor}")


def mismatches(lines, folder):
    wrong = []
    for line in lines:
        fields = cave_fields(floor_of(folder(line), line["cave"], line["floor"]).cave(line["seed"]))
        if keys := [key for key, value in fields.items() if not close(value, line[key])]:
            wrong.append((line["cave"], line["floor"], line["seed"], keys))
    return wrong


@pytest.mark.golden
@pytest.mark.parametrize(("name", "count"), [("caves.jsonl.gz", 3280), ("caves-rare.jsonl.gz", 43)])
def test_every_cave_is_the_reference(reference_data, name, count):
    lines = vectors(reference_data, name)
    assert len(lines) == count
    assert not mismatches(lines, lambda _: reference_data / "pikmin2")


def test_every_modded_cave_is_the_reference(reference_data, tmp_path):
    with tarfile.open(reference_data / "pikmin2-mods.tar.gz") as mods:
        mods.extractall(tmp_path, filter="data")
    # CaveGen takes this story cave for a challenge, because its short name there is CH.
    (tmp_path / "new_year" / "caves.toml").write_text('version = 1\ncaves.forest_2.mode = "challenge"')
    lines = vectors(reference_data, "caves-modded.jsonl.gz")
    assert len(lines) == 949
    assert not mismatches(lines, lambda line: tmp_path / line["data"])


def gate_distances(points, gates):
    """Yield each gate's distance from each leg of a path: as it is, and as Caveripper takes it."""
    for gate in (np.array([each.x, each.y, each.z]) for each in gates):
        for a, b in pairwise(np.array(points)):
            if (a != b).any():
                along = (gate - a) @ (b - a) / ((b - a) @ (b - a))
                behind = 0 if along >= 0 else along if along > -1 else 1
                yield [np.linalg.norm(a + t * (b - a) - gate) for t in (min(1, max(0, along)), behind)]


@pytest.mark.golden
def test_every_carry_path_is_the_reference_but_for_gates_that_are_off_it(reference_data):
    lines = vectors(reference_data, "carry.jsonl.gz")
    assert len(lines) == 600
    verdicts = Counter()
    for line in lines:
        layout = floor_of(reference_data / "pikmin2", line["cave"], line["floor"]).build(line["seed"])
        quirky = []
        for cargo, (*fields, gated) in zip(layout.cargo, layout.own_fields()["carry"], strict=True):
            distances = list(gate_distances(cargo.path.points, layout.cave.gates))
            on_path, behind = (any(pair[way] < 80 for pair in distances) for way in (0, 1))
            assert gated == on_path, line
            quirky.append([*fields, behind])
            verdicts[gated, behind] += 1
        theirs = [
            [t["name"], *(float(t[k]) for k in ("x", "z", "distance")), t["gated"]] for t in line["things"]
        ]
        assert close(sorted(quirky), sorted(theirs)), line
    assert verdicts == {(False, False): 2691, (True, True): 441, (False, True): 16}


@pytest.mark.golden
def test_every_root_is_the_reference(reference_data):
    expected = [np.float32(word) for word in (reference_data / "vectors" / "sqrt.txt").read_text().split()]
    squares = np.cumsum([0] + [0.3] * (len(expected) - 1), dtype=np.float32)
    assert [root(float(square)) for square in squares] == [float(value) for value in expected]


def corridor_cells(cave):
    return sum(
        piece.shape.width * piece.shape.height for piece in cave.pieces if piece.shape.kind == CORRIDOR
    )


@pytest.mark.parametrize(
    ("floor", "seeds", "cells"),
    [
        ("tutorial_3.txt:6", [316720406, 315643422, 427627, 902767], [2, 2, 0, 0]),
        ("ch29-1", [8584197, 1251203, 9906670, 1362069], [5, 5, 4, 4]),
    ],
)
def test_turning_a_cave_gives_the_corridors_of_the_seeds_that_face_that_way(
    reference_data, floor, seeds, cells
):
    generator = cave_generator(data=str(reference_data / "pikmin2"), floor=floor)
    assert [corridor_cells(generator.cave(seed)) for seed in seeds] == cells
    for turns, seed in enumerate(seeds):
        assert [corridor_cells(each.cave) for each in generator.facings(seed)] == cells[turns:] + cells[
            :turns
        ]


def test_short_names_are_those_that_players_use(reference_data):
    rows = [line.split("\t") for line in (reference_data / "pikmin2" / "names.tsv").read_text().splitlines()]
    assert {short: f"{stem}.txt" for short, stem in SHORT_NAMES.items()} == {
        row[0]: row[1] for row in rows[1:]
    }


def test_aliases_are_those_of_caveripper(reference_data):
    rows = [
        line.split("\t") for line in (reference_data / "pikmin2" / "aliases.tsv").read_text().splitlines()
    ]
    ours = {alias.lower(): f"{SHORT_NAMES[short]}.txt" for alias, short in ALIASES.items()}
    assert ours == {alias.lower(): file for alias, file in rows[1:]}


def test_every_floor_gives_a_whole_map(reference_data):
    for line in vectors(reference_data, "caves.jsonl.gz")[::20]:
        layout = floor_of(reference_data / "pikmin2", line["cave"], line["floor"]).build(line["seed"])
        board = flood(walking_ground(layout.tiles), {layout.start: 0})
        assert board.reached() == np.count_nonzero(layout.tiles)
        assert all(layout.tiles[thing.at[::-1]] for thing in layout.things())
