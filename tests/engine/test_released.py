"""Runs recorded by the first release (19dcd64) play the same on today's engine, state for state.

Three are whole wins, one for each hero. The wild ones give random commands with every item, weapon and boon.
"""

from pathlib import Path

import pytest

from game.storage.replays import read_replay
from game.storage.verify import first_difference
from tests.first_edition import CONTENT

REPLAYS = sorted((Path(__file__).parent / "released").iterdir())


@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: path.stem)
def test_a_released_replay_verifies(path):
    replay = read_replay(path, CONTENT)
    assert replay.heading.version == 1 and first_difference(replay) is None
    if not path.stem.startswith("wild"):
        assert (replay.world(len(replay) - 1).outcome, list(replay.floors)) == ("won", list(range(1, 13)))
