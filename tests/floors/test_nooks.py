"""Nooks on real floors: each is sealed but for its door, can be reached, and has what opens it."""

from collections import Counter

import pytest

from game.content.editions import load_catalog
from game.core.geometry import DIRECTIONS, moved
from game.floors.generator import FloorGenerator
from tests.floors.test_forks import safe_ground

CATALOG = load_catalog(2)
FLOORS = [FloorGenerator(CATALOG, seed % 11 + 1, seed % 2).build(seed).floor for seed in range(110)]


def contents(floor, nook):
    """Yield the door, the tile and the treasure of each such nook on a floor."""
    for door in floor.land.find(CATALOG.tiles[nook.door]):
        for at in (moved(door, way) for way in DIRECTIONS[:4]):
            around = [moved(at, way) for way in DIRECTIONS]
            if floor.land.tile(at) and [near for near in around if floor.land.tile(near)] == [door]:
                yield door, at, floor.items.get(at) or floor.monsters[at].breed.id


@pytest.mark.parametrize("nook", CATALOG.nooks.values(), ids=CATALOG.nooks)
def test_a_nook_is_sealed_and_holds_its_treasure_behind_a_door_that_can_be_reached(nook):
    generators = Counter()
    for floor in FLOORS:
        if floor.land.find(CATALOG.tiles[nook.door]):
            ((door, inside, treasure),) = contents(floor, nook)
            outside = 2 * door[0] - inside[0], 2 * door[1] - inside[1]
            assert treasure in nook.holds and outside in safe_ground(floor)
            assert not nook.key or floor.land.find(CATALOG.tiles[nook.key])
            dwellers = [m for m in floor.monsters.values() if m.breed.id == nook.dweller]
            assert all(floor.packs[dweller.pack].lair == inside for dweller in dwellers)
            generators[floor.generator] += bool(dwellers or not nook.dweller)
    assert min(generators[name] for name in ("rooms", "maze", "cave")) > 0


def test_no_shrine_of_a_run_holds_what_another_did():
    for seed in range(5):
        floors = [FloorGenerator(CATALOG, depth).build(seed).floor for depth in range(1, 13)]
        found = [treasure for floor in floors for *_, treasure in contents(floor, CATALOG.nooks["shrine"])]
        assert len(found) == len(set(found)) > 1


def test_coils_stand_in_water_and_braziers_in_straw():
    for hazard, skirt in (("coil", "water"), ("brazier", "straw")):
        skirted = [
            any(floor.land.kind(moved(at, way)).id == skirt for way in DIRECTIONS)
            for floor in FLOORS
            for at in floor.land.find(CATALOG.tiles[hazard])
        ]
        assert sum(skirted) > 0.6 * len(skirted) > 0
