"""The game's own floors in the lab: editions, mods, groups, and the catalog of a run."""

import csv
import json
import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import game
from game.cli.options.worlds import starting_world
from game.content.editions import load_catalog
from game.core.terrain import CALTROPS, NAMES, WATER
from game.lab.recipe import Recipe
from game.lab.search import Hunt
from tests.first_edition import CATALOG, floor_generator


def names(seed, depth):
    return [thing.name for thing in floor_generator(depth).build(seed).things()]


@pytest.fixture
def mod(tmp_path):
    (tmp_path / "early").mkdir()
    (tmp_path / "early" / "items.toml").write_text("version = 1\n[mail]\ndepth = 1\nweight = 500\n")
    return tmp_path / "early"


@pytest.mark.parametrize("seed", range(4))
def test_groups_terrain_and_first(value, seed):
    weapons = {item.id for item in CATALOG.items.values() if item.use == "weapon"}
    counts = [sum(name in weapons for name in names(seed, depth)) for depth in range(1, 13)]
    assert value("1..12: weapon", seed, "floor") == sum(counts)
    assert value("first(weapon)", seed, "floor") == next(
        (n for n, count in enumerate(counts, 1) if count), None
    )
    tiles = floor_generator(4).build(seed).tiles
    assert value("4: water", seed, "floor") == np.count_nonzero(tiles == WATER) > 0
    assert value("4: caltrops_tile", seed, "floor") == np.count_nonzero(tiles == CALTROPS)


def test_a_mod_reaches_every_command(run, mod):
    flags = f"--edition 1 --mod {mod.name}"
    status, out, err = run(f"search floor mail --limit 1 --jobs 2 --format json {flags}")
    match = json.loads(out)
    assert status == 0 and match["mods"] == "early" and "(mods early)" in err
    assert '["mail"' in run(f"gen floor --seed {match['seed']} --format json {flags}")[1]
    assert "mail" in run(f"catalog --seed {match['seed']} --depths 1 {flags}")[1]
    assert next(game.search("floor", "mail", edition=1, mods=[mod])).seed == match["seed"]
    assert "not maze" in run(f"gen maze {flags}")[2] and "no edition 99" in run("gen floor --edition 99")[2]


def test_the_catalog_is_what_gen_makes(run):
    records = [json.loads(line) for line in run("catalog --seed 7 --edition 1 --format json")[1].splitlines()]
    assert [(each["depth"], each["name"]) for each in records] == [
        (n, plan.name) for n, plan in enumerate(CATALOG.floors, 1)
    ]
    fifth = json.loads(run("gen floor --seed 7 --depth 5 --edition 1 --format json")[1])
    assert (
        all(records[4][key] == fifth[key] for key in ("monsters", "items"))
        and records[4]["generator"] == "cave"
    )
    rows = list(
        csv.DictReader(run("catalog --seed 7 --edition 1 --depths 2..3 --format csv")[1].splitlines())
    )
    assert [row["depth"] for row in rows] == ["2", "3"] and "oil x2" in rows[0]["items"]
    assert "\n 2  The Root Cellar (cave)\n" in run("catalog --seed 7 --edition 1")[1]
    assert run("catalog --seed 7 --depths 3..1")[0] == run("catalog --seed 7 --depths 1..99")[0] == 2


def test_a_picture_shows_the_terrain_that_an_edition_adds(run):
    floor, kinds = game.generate("floor", 3, depth=4), load_catalog().terrain
    places = np.argwhere(floor.tiles >= len(NAMES)).tolist()
    added = {(x, y): name for y, x in places if "vault_" not in (name := kinds[floor.tiles[y, x]].id)}
    page = run("gen floor --seed 3 --depth 4 --format html")[1]
    bare = {at: name for at, name in added.items() if at not in [thing.at for thing in floor.things()]}
    assert bare and all(f"{name.replace('_', ' ')} at {x},{y}<" in page for (x, y), name in bare.items())


def test_a_name_from_another_edition_counts_none(value):
    newer = next(name for name in load_catalog().breeds if name not in CATALOG.breeds)
    assert value(f"1..12: {newer}", 0, "floor") == value("pit", 0, "floor") == 0
    older = [*CATALOG.breeds, *CATALOG.items]
    assert len(list(game.search("floor", " + ".join(older) + " >= 0", [0]))) == 1


def test_the_floor_below_the_second_stairs_is_the_one_that_is_played():
    recipe = Recipe("floor", settings=(("stairs", "2"),), depth=4)
    played = starting_world(load_catalog(), 1, None, recipe, None).floor.land.tiles
    assert np.array_equal(played, game.generate("floor", 1, depth=4, stairs=2).tiles)


def as_a_worker_gets_it(question):
    return replace(pickle.loads(pickle.dumps(question)), token=b"another process")


def test_a_worker_with_other_files_refuses(broken_kit, mod):
    sent = Hunt(Recipe("cave", kit=broken_kit), "hole").for_cluster()
    assert as_a_worker_gets_it(sent)([0, 1, 2]) == sent([0, 1, 2])
    Path(broken_kit).write_text(Path(broken_kit).read_text().replace("S......", "S.....G"))
    with pytest.raises(game.InputError, match="differ from those here"):
        replace(sent, token=b"after the edit")([0])
    floors = Hunt(Recipe("floor", edition=1), "rat").for_cluster()
    with pytest.raises(game.InputError, match="differ from those here"):
        replace(floors, recipe=Recipe("floor", edition=1, mods=(str(mod),)))([0])
    with pytest.raises(game.InputError, match="install the same"):
        replace(floors, program="0.1")([0])


@pytest.mark.parametrize("depth", [1, 5, 11])
@pytest.mark.parametrize("seed", range(4, 8))
def test_a_living_floors_map_and_route_respect_its_buildings(run, seed, depth):
    layout = game.generate("floor", seed, depth=depth)
    land, route = layout.floor.land, game.shortest_route(layout)
    walls = np.array(
        [
            ground.solid and not ground.locked and ground.id not in ("door", "gate")
            for ground in land.catalog.terrain
        ]
    )
    walls[land.catalog.tiles["boulder"]] = False  # It can be broken.
    walls[[land.catalog.tiles[name] for name in ("cage", "false_wall")]] = False  # The hero can step in.
    assert (layout.walkable == ~walls[layout.tiles]).all()
    assert not any(walls[land.tile(at)] for at in route.tiles)
    rows = json.loads(run(f"gen floor --seed {seed} --depth {depth} --format json")[1])["tiles"]
    assert [[letter != "#" for letter in row] for row in rows] == layout.walkable.tolist()
