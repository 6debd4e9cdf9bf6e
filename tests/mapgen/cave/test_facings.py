"""The axis effect, and the steps that explain it."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np

from game.mapgen.cave.facings import Facing, differences
from game.mapgen.cave.generator import cave_generator
from game.ui.facings import lined_up, plans, side_by_side


def test_one_facing_ends_in_a_dead_end_where_the_others_join(small_kit):
    layouts = cave_generator(str(small_kit)).facings(72)
    sketches = plans(layouts)
    assert side_by_side(sketches, len(sketches[0][0]), None).splitlines() == [
        "turned 0, north ^   turned 1, north <   turned 2, north v   turned 3, north >",
        "    •                   •                   •                   •",
        "    aaa                 aaa                 aaa                 aaa",
        "    aaa─•               aaa─┐               aaa─┐               aaa─┐",
        "  bbb •               bbb ┌─┘             bbb ┌─┘             bbb ┌─┘",
        "•─bbb─┘             •─bbb─┘             •─bbb─┘             •─bbb─┘",
    ]
    assert differences([layout.cave for layout in layouts]) == [
        "Room a's right connector is capped (turned 0); joins room b in 4 cells (turned 1, 2, 3).",
        "Room b's right connector is a dead end after 1 cell (turned 0); "
        "joins room a in 4 cells (turned 1, 2, 3).",
    ]


def test_facings_share_their_rooms_and_the_first_is_the_real_cave():
    generator = cave_generator()
    for seed in range(20):
        layouts = generator.facings(seed)
        assert layouts[0].own_fields() == generator.build(seed).own_fields()
        facings = [Facing(layout.cave, turns) for turns, layout in enumerate(layouts)]
        rooms = [
            [(room.shape.name, (room.shape.turns - f.turns) % 4, set(f.cells(room))) for room in f.rooms]
            for f in facings
        ]
        assert rooms[1:] == rooms[:1] * 3
        pictures = lined_up(layouts, [[]] * 4)
        assert len({(picture.tiles.shape, picture.start) for picture in pictures}) == 1
        assert all(picture.tiles[picture.goal[::-1]] for picture in pictures)


def test_watching_changes_nothing_and_gives_reasons():
    generator = cave_generator(settings={"cap_chance": "0.2"})
    captions = []
    for seed in range(12):
        steps = []
        layout = generator.build(seed, steps.append)
        assert layout.own_fields() == generator.build(seed).own_fields()
        assert np.array_equal(steps[-1].tiles, layout.tiles)
        for step in steps:
            height, width = step.tiles.shape
            for mark in step.marks:
                assert 0 <= mark.at[0] - step.origin[0] < width
                assert 0 <= mark.at[1] - step.origin[1] < height
        captions += [step.caption for step in steps]
    for reason in ("aims at", "is now behind it", "no hallway cell fits", "a dead end", "merge", "it opens"):
        assert any(reason in caption for caption in captions), reason


def gen(*arguments):
    command = [sys.executable, "-m", "game", "gen", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=Path(__file__).parents[3])


def test_the_command_shows_four_maps_and_their_differences(small_kit):
    text = gen("cave", "--kit", small_kit, "--seed", 72, "--facings").stdout
    assert [text.splitlines()[0].count("north"), text.count("G"), text.count("Room ")] == [4, 4, 2]
    lines = gen("cave", "--kit", small_kit, "--seed", 72, "--facings", "--format", "json").stdout.splitlines()
    records = [json.loads(line) for line in lines]
    assert [(each["turns"], each["metrics"]["loops"]) for each in records] == [(0, 0), (1, 1), (2, 1), (3, 1)]


def test_only_caves_have_facings():
    result = gen("maze", "--facings")
    assert (result.returncode, result.stderr.count("\n"), "cave" in result.stderr) == (2, 1, True)
