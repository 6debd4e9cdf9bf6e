"""Runs recorded by the first release (19dcd64) play the same on today's engine, state for state.

Three are whole wins, one for each hero. The wild ones give random commands with every item, weapon and boon.
One rule has been corrected since, and is put back for this test: the release scaled hazards on flee boards.
"""

from pathlib import Path

import pytest

from game.boards.flee import flee_board
from game.engine.state.boards import BODY_COST
from game.storage.replays import read_replay
from game.storage.verify import first_difference
from tests.first_edition import CONTENT

REPLAYS = sorted((Path(__file__).parent / "released").iterdir())


def released_flee_board(boards, gait, threats):
    tolls = tuple((at, BODY_COST) for at, _ in threats)
    return flee_board(boards.world.floor.land.board(gait, threats, None, tolls))


@pytest.mark.golden
@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: path.stem)
def test_a_released_replay_verifies(path, monkeypatch):
    monkeypatch.setattr("game.mechanics.monsters.fleeing.away_from", released_flee_board)
    replay = read_replay(path, CONTENT)
    assert replay.heading.version == 1 and first_difference(replay) is None
    if not path.stem.startswith("wild"):
        assert (replay.world(len(replay) - 1).outcome, list(replay.floors)) == ("won", list(range(1, 13)))
