"""Against CaveGen's own output, on Pikmin 2's floors."""

import gzip
import json
from functools import cache

import numpy as np
import pytest

from game.boards.flood import flood
from game.mapgen.cave.arithmetic import root
from game.mapgen.cave.generator import cave_generator
from game.mapgen.cave.layout import cave_fields
from game.mapgen.cave.pieces import CORRIDOR
from game.mapgen.cave.pikmin.folder import SHORT_NAMES
from game.mapgen.metrics import walking_ground


def close(ours, theirs):
    if isinstance(theirs, list):
        return isinstance(ours, list) and len(ours) == len(theirs) and all(map(close, ours, theirs))
    return abs(ours - theirs) <= 0.05 if isinstance(theirs, float) else ours == theirs


@pytest.mark.golden
@pytest.mark.parametrize(("name", "count"), [("caves.jsonl.gz", 3280), ("caves-rare.jsonl.gz", 43)])
def test_every_cave_is_the_reference(reference_data, name, count):
    @cache
    def generator(cave, floor, mode):
        return cave_generator(data=str(reference_data / "pikmin2"), floor=f"{cave}:{floor}", mode=mode)

    with gzip.open(reference_data / "vectors" / name, "rt") as file:
        lines = [json.loads(line) for line in file]
    wrong = []
    for line in lines:
        fields = cave_fields(generator(line["cave"], line["floor"], line["mode"]).cave(line["seed"]))
        if keys := [key for key, value in fields.items() if not close(value, line[key])]:
            wrong.append((line["cave"], line["floor"], line["seed"], keys))
    assert len(lines) == count
    assert not wrong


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


def test_every_floor_gives_a_whole_map(reference_data):
    with gzip.open(reference_data / "vectors" / "caves.jsonl.gz", "rt") as file:
        lines = [json.loads(line) for line in list(file)[::20]]
    for line in lines:
        generator = cave_generator(
            data=str(reference_data / "pikmin2"), floor=f"{line['cave']}:{line['floor']}"
        )
        layout = generator.build(line["seed"])
        board = flood(walking_ground(layout.tiles), {layout.start: 0})
        assert board.reached() == np.count_nonzero(layout.tiles)
        assert all(layout.tiles[thing.at[::-1]] for thing in layout.things())
