"""The high scores: a line a finished run. The file only grows, so no game can spoil another's line."""

import os
import re
import time
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from game.core.errors import InputError
from game.core.version import VERSION as RELEASE
from game.engine.state.catalog import Catalog
from game.engine.state.world import World
from game.engine.turn.run import score
from game.storage.disk import append_line
from game.storage.formats import line_of, read_lines
from game.storage.home import data_folder
from game.storage.records import Count, Name, Positive, Record, Word

FORMAT, VERSION = "hollowstep score", 2


class Score(Record, frozen=True):
    format: str
    version: int
    release: Name
    # The name of its replay and its morgue file. A player may rename a save, but no name leaves the folder.
    run: Annotated[str, Meta(pattern=r"^[^/\\:\x00-\x1f]{1,255}\Z")]
    date: Name
    score: Count
    seed: Word
    hero: Name
    outcome: Literal["won", "died"]
    cause: Name
    depth: Positive
    turns: Count
    kills: Count
    edition: Positive = 1
    mods: tuple[Name, ...] = ()
    tier: Count = 0

    def table(self) -> tuple[int, tuple[str, ...]]:
        """Scores are compared only with others of the same edition and mods."""
        return -self.edition, self.mods


def scores_file() -> Path:
    return data_folder() / "scores.jsonl"


def score_of(run: str, world: World) -> Score:
    return Score(
        format=FORMAT,
        version=VERSION,
        release=RELEASE,
        run=re.sub(r"[\\:\x00-\x1f\ud800-\udfff]", "_", run),  # It counts, whatever the save's name.
        date=time.strftime("%Y-%m-%d"),
        score=score(world),
        seed=world.seed,
        hero=world.hero.breed.id,
        outcome="won" if world.outcome == "won" else "died",
        cause=world.cause,
        depth=world.floor.depth,
        turns=world.turn,
        kills=world.hero.kills,
        edition=world.catalog.edition,
        mods=world.catalog.mods,
        tier=world.tier,
    )


def highest_open_tier(catalog: Catalog) -> int:
    """Each win opens the tier above its own."""
    wins = [
        each.tier + 1 for each in read_scores()[0] if (each.outcome, each.edition) == ("won", catalog.edition)
    ]
    return min(len(catalog.tiers), max(wins, default=0))


def add_score(entry: Score) -> None:
    append_line(scores_file(), line_of(entry))


def read_scores() -> tuple[list[Score], str]:
    """Return the scores, by edition and then best first, and a sentence on any that could not be read."""
    if not os.path.exists(scores_file()):
        return [], ""
    try:
        lines, trouble = read_lines(scores_file(), FORMAT, VERSION, Score)
    except InputError as error:
        return [], str(error)
    scores = {entry.run: entry for entry in lines}  # A run killed as it ended can end a second time.
    return sorted(scores.values(), key=lambda entry: (entry.table(), -entry.score, entry.turns)), trouble
