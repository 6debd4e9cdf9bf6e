"""The modding page's works, errand and lock are played."""

import pytest

from game.content.editions import load_catalog
from game.engine.state.commands import WAIT
from game.engine.turn.advance import advance
from game.engine.turn.run import new_run
from scripts.reference import PAGE
from tests.test_docs import write_files


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_beekeepers_open_the_wax_door_and_carry_oil_into_the_vault(seed, tmp_path):
    write_files(PAGE, tmp_path)
    world = new_run(load_catalog(mods=[tmp_path / "apiary"]), seed)
    floor, opened = world.floor, []
    assert len(floor.land.find(world.catalog.tiles["hive"])) == 2
    assert {"harvest", "watch"} <= {monster.errand for monster in floor.monsters.values()}
    hoard = len(floor.hoarded)
    while len(floor.hoarded) == hoard and world.turn < 200:
        opened += [(event.who, event.what) for event in advance(world, WAIT) if event.kind.name == "unbarred"]
    assert ("beekeeper", "wax_door") in opened
    assert len(floor.hoarded) == hoard + 1
