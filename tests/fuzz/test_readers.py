"""Damaged mods, puzzles, files of maps and lists of seeds either work, or are refused in one clear line.

Each case is a seed. HOLLOWSTEP_FUZZ_CASES sets how many are tried, for a longer hunt.
"""

import json
import os
import re
from itertools import islice
from random import Random

import pytest

import game
from game.content.editions import NEWEST, load_catalog
from game.core.files import assets
from game.engine.state.commands import WAIT
from game.engine.turn.advance import advance
from game.engine.turn.run import new_run
from game.engine.turn.verbs import all_commands
from game.floors.generator import FloorGenerator
from game.floors.staging import stage
from game.lab.seeds.ranges import parse_range
from game.puzzles.bundled import bundled_puzzles, find_puzzle, rules
from tests import pikmin
from tests.fuzz.mutation import mutated

CASES = int(os.environ.get("HOLLOWSTEP_FUZZ_CASES", "60"))
CONTENT = {
    path.stem: path.read_text("utf-8")
    for path in sorted((assets() / "editions" / str(NEWEST)).glob("*.toml"))
}
ARENA = ["#########", "#@..M..r#", "#.#^#~#.#", "#...M...#", "#########"]
MAPS = [
    {"seed": 1, "tiles": ["#####", "#S.G#", "#####"]},
    {"seed": 2, "tiles": ["...", ".#.", "~+,"], "start": [0, 0], "goal": [2, 2]},
    {"seed": 2, "tiles": [[1, 1], [0, 1]]},
]
SEED_LISTS = [
    '# keepers\n5\n0x11 roomy\n"lantern"\n20..22\nafter:7:3\n',
    'rank,seed,name\n1,90210,"a"\n2,555,"b"\n',
    '{"seed": 5, "metrics": {"route": 3}}\n{"seed": "6"}\n',
]


def play(world, seed, turns=8):
    dice = Random(seed)
    for _ in range(turns):
        if not world.outcome and world.hero.hp > 0:
            commands = list(all_commands(world))
            verb = dice.choice(sorted({command.verb for command in commands}))
            advance(world, dice.choice([command for command in commands if command.verb == verb] or [WAIT]))


def mod(folder, seed):
    """One entry of the newest edition is damaged, and then put to work."""
    dice = Random(seed)
    kind = dice.choice([*CONTENT, "monsters", "monsters", "items", "floors"])
    entry = dice.choice(re.findall(r"(?ms)^\[\w+\]$.*?(?=^\[\w+\]$|\Z)", CONTENT[kind]) or [CONTENT[kind]])
    name = entry[1 : entry.find("]")]
    heading = b"version = 2\n" if entry.startswith("[") else b""
    (folder / f"{kind}.toml").write_bytes(heading + mutated(entry, seed, CONTENT[kind]))
    catalog = load_catalog(NEWEST, [folder])
    hero = name if name in catalog.heroes else None
    world = stage(
        catalog, ARENA, {"M": f"{name if name in catalog.breeds else 'goblin'} hunting"}, seed, hero
    )
    if name in catalog.items and catalog.items[name].use in ("throw", "apply"):
        world.hero.inventory[name] = 9
    play(world, seed)
    plans = [
        plan for plan in catalog.plans.values() if name in (plan.id, plan.act, plan.set_piece, *plan.guests)
    ]
    plan = dice.choice(plans or list(catalog.plans.values()))
    floors = FloorGenerator(catalog, dice.choice(plan.depths or [1]))
    chosen = next((each for each in range(60) if floors.plan(each) is plan), 0)
    play(new_run(catalog, chosen, hero, floor=floors.build(chosen).floor), seed, 3)


def pikmin_mod(folder, seed):
    name = Random(seed).choice(list(pikmin.FILES))
    data = pikmin.folder(folder)
    (folder / name).write_bytes(mutated(pikmin.FILES[name], seed))
    list(game.search("cave", "carry(hole) > 0 | route", range(2), data=data, floor="SH1"))


def puzzle(folder, seed):
    text = Random(seed).choice(list(bundled_puzzles().values())).path.read_text("utf-8")
    (folder / "puzzle.toml").write_bytes(mutated(text, seed))
    read = find_puzzle(str(folder / "puzzle.toml"), (rules(),))
    play(read.start, seed, 3)
    read.goal.outcome(read.start)


def file_of_maps(folder, seed):
    (folder / "maps.jsonl").write_bytes(mutated("\n".join(map(json.dumps, MAPS)), seed))
    assert not any("crashed" in failure.detail for failure in game.check(str(folder / "maps.jsonl")))
    list(game.search(str(folder / "maps.jsonl"), "route + loops + water"))


def list_of_seeds(folder, seed):
    (folder / "seeds").write_bytes(mutated(SEED_LISTS[seed % len(SEED_LISTS)], seed))
    assert all(0 <= each < 2**32 for each in islice(parse_range(f"@{folder / 'seeds'}"), 100))


@pytest.mark.parametrize("reader", [mod, pikmin_mod, puzzle, file_of_maps, list_of_seeds])
def test_a_damaged_file_works_or_is_refused(reader, tmp_path):
    refused = 0
    for seed in range(CASES):
        (folder := tmp_path / str(seed)).mkdir()
        try:
            reader(folder, seed)
        except game.InputError as error:
            assert str(error).isprintable() and 10 < len(str(error)) < 600, seed
            refused += 1
    # Otherwise the cases reach only one side of the checks.
    assert CASES // 10 < refused < CASES - CASES // 10
