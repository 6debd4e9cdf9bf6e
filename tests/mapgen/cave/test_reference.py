"""Against CaveGen's own output, on Pikmin 2's floors."""

import gzip
import json
from functools import cache

import numpy as np
import pytest

from game.mapgen.cave.arithmetic import root
from game.mapgen.cave.generator import cave_generator
from game.mapgen.cave.layout import cave_fields


def close(ours, theirs):
    if isinstance(theirs, list):
        return isinstance(ours, list) and len(ours) == len(theirs) and all(map(close, ours, theirs))
    return abs(ours - theirs) <= 0.05 if isinstance(theirs, float) else ours == theirs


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


def test_every_root_is_the_reference(reference_data):
    expected = [np.float32(word) for word in (reference_data / "vectors" / "sqrt.txt").read_text().split()]
    squares = np.cumsum([0] + [0.3] * (len(expected) - 1), dtype=np.float32)
    assert [root(float(square)) for square in squares] == [float(value) for value in expected]
