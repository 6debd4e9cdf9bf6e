"""Runs recorded by the first release (19dcd64) play the same on today's engine, state for state.

Three are whole wins, one for each hero. The wild ones give random commands with every item, weapon and boon.
That release scaled hazards on flee boards, so a turn on which one is read may now go otherwise.
"""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from game.content.editions import load_catalog
from game.engine.turn.advance import advance, pass_time
from game.engine.turn.run import new_run
from game.storage.recording import event_records
from game.storage.replays import read_replay
from game.storage.snapshot import snapshot_of
from game.storage.verify import comparable, from_seed
from tests.first_edition import CONTENT

REPLAYS = sorted((Path(__file__).parent / "released").iterdir())
CORRECTED = {"thief": 6, "tinker": 24, "warden": 30}  # How many turns go otherwise.
CORRECTED |= {"wild-4": 2, "wild-6": 1, "wild-9": 1, "wild-11": 121, "wild-22": 21, "wild-30": 1}


@pytest.mark.golden
@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: path.stem)
def test_a_released_replay_plays_as_it_did(path):
    replay, corrected = read_replay(path, CONTENT), 0
    world = replay.world(0)
    if from_seed(replay):
        world = new_run(replay.catalog, world.seed, world.hero.breed.id)
    assert replay.heading.version == 1 and snapshot_of(world) == replay.snapshot(0)
    for place in range(1, len(replay)):
        decisions = []
        events = event_records(advance(world, replay.command(place), decisions.append))
        if (comparable(world, replay, place), events) != (replay.snapshot(place), replay.step(place).events):
            assert any(decision.board_name == "flee" for decision in decisions), world.turn
            world, corrected = replay.world(place), corrected + 1
    assert corrected == CORRECTED.get(path.stem, 0)
    if not path.stem.startswith("wild"):
        assert (world.outcome, list(replay.floors)) == ("won", list(range(1, 13)))


@pytest.mark.golden
def test_the_floors_of_edition_3_live_as_they_did():
    places = []
    for depth in range(1, 13):
        world = new_run(load_catalog(3), 90210, depth=depth)
        for _ in range(100):
            pass_time(world)
        places.append(sorted((m.id, m.breed.id, m.at, m.hp) for m in world.floor.monsters.values()))
    assert sha256(json.dumps(places).encode()).hexdigest()[:16] == "c25955ac299375be"
