"""The high scores: a line a finished run. The file only grows, so no game can spoil another's line."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from game.core.errors import InputError
from game.core.files import read_bytes
from game.core.version import VERSION as RELEASE
from game.engine.kinds import Catalog
from game.engine.run import score
from game.engine.world import World
from game.storage.formats import heading, line_of
from game.storage.home import data_folder
from game.storage.records import Count, Name, Positive, Record, Word

FORMAT, VERSION = "hollowstep score", 2
MAX_BYTES = 32 << 20
MAX_LINES = 200_000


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
    path = scores_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "a+b") as file:
        file.seek(max(0, file.tell() - 1))
        torn = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * torn + line_of(entry))
        file.flush()
        os.fsync(file.fileno())


def read_scores() -> tuple[list[Score], str]:
    """Return the scores, by edition and then best first, and a sentence on any that could not be read."""
    if not os.path.exists(scores_file()):
        return [], ""
    try:
        lines = read_bytes(scores_file(), MAX_BYTES).split(b"\n", MAX_LINES)
    except InputError as error:
        return [], str(error)
    scores, unread = {}, 0
    for line in filter(bytes.strip, lines):
        with suppress(InputError):
            entry, _ = heading(line, FORMAT, VERSION, Score)
            scores[entry.run] = entry  # A run killed as it ended can end a second time.
            continue
        unread += 1
    note = f"Lines of {scores_file().name} that are damaged or from a newer Hollowstep: {unread}."
    return sorted(
        scores.values(), key=lambda entry: (entry.table(), -entry.score, entry.turns)
    ), note if unread else ""
