"""The replay format, and writing it.

After its heading a replay has a line a command: the command, the events, and what changed. So it can
be watched without the rules that it was played under, and checked against the rules of today.
The file is a series of gzip members, one a save, so that it grows by appending.
"""

import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

from game.core.version import VERSION as RELEASE
from game.engine.state.catalog import Catalog
from game.engine.state.commands import Command
from game.engine.state.events import Event
from game.engine.turn.advance import RULES_VERSION
from game.storage.changes import Change, change_between
from game.storage.disk import set_aside, write_from
from game.storage.formats import line_of
from game.storage.records import CommandRecord, Count, EventRecord, Name, Record, Snapshot, Word

FORMAT, VERSION = "hollowstep replay", 3
GZIP = 31  # zlib's name for the format.

HASH_EVERY = 16  # Commands.
SNAPSHOT_EVERY = 256  # So that seeking never has far to go.


class Heading(Record, frozen=True):
    format: str
    version: int
    release: Name
    rules: Count
    numbers: Word  # The digest of the content.


class Step(Record, frozen=True):
    """A command and its outcome, as a whole snapshot or as a change.

    The first step is a snapshot alone. So is one that follows a gap, where steps could not be written.
    """

    turn: Count
    command: CommandRecord | None = None
    events: tuple[EventRecord, ...] = ()
    snapshot: Snapshot | None = None
    change: Change | None = None
    hash: Word | None = None


class Mark(Record, frozen=True):
    """How much of a replay has been written. A save holds one, to carry on from exactly there."""

    steps: Count = 0
    size: Count = 0
    crc32: Word = 0
    behind: bool = False  # The run has gone on, by steps that could not be written.


def state_hash(snapshot: Snapshot) -> int:
    return zlib.crc32(msgspec.json.encode(snapshot))


def event_records(events: list[Event]) -> tuple[EventRecord, ...]:
    return tuple(
        EventRecord(
            each.kind.name, each.at, each.seen, each.who, each.whom, each.what, each.amount, each.tiles
        )
        for each in events
    )


class Recorder:
    """Steps wait in memory until `write`, and go on waiting if it fails."""

    def __init__(self, path: Path, catalog: Catalog, snapshot: Snapshot, mark: Mark) -> None:
        self.path, self.snapshot, self.mark = path, snapshot, mark
        self._catalog, self._steps = catalog, mark.steps
        self._lines: list[bytes] = []
        # Content may have been renamed or reordered since the last step, and a change could not say so.
        self._resumed = bool(mark.steps)
        if not mark.steps:
            self._begin()
        elif mark.behind:
            self._keep_snapshot()

    def add(self, command: Command, events: list[Event], snapshot: Snapshot) -> None:
        whole = snapshot.floor.depth != self.snapshot.floor.depth or self._steps % SNAPSHOT_EVERY == 0
        whole, self._resumed = whole or self._resumed, False
        hashed = whole or self._steps % HASH_EVERY == 0 or snapshot.run.outcome
        step = Step(
            snapshot.run.turn,
            CommandRecord(command.verb, command.at, command.what),
            event_records(events),
            snapshot if whole else None,
            None if whole else change_between(self.snapshot, snapshot),
            state_hash(snapshot) if hashed else None,
        )
        self._keep(step)
        self.snapshot = snapshot

    def write(self) -> None:
        """Append the waiting steps, over whatever a killed game wrote after its last save."""
        if not self._lines:
            return
        if self.mark.size > (self.path.stat().st_size if self.path.exists() else 0):
            # It was moved or cut short during play, and steps without their beginning cannot be read.
            with suppress(FileNotFoundError):
                set_aside(self.path)
            self._begin()
        member = zlib.compress(b"".join(self._lines), 3, GZIP)
        self.mark = msgspec.structs.replace(self.mark, behind=True)
        write_from(self.path, self.mark.size, member)
        self.mark = Mark(self._steps, self.mark.size + len(member), zlib.crc32(member, self.mark.crc32))
        self._lines = []

    def _begin(self) -> None:
        self.mark, self._steps = Mark(), 0
        self._lines = [line_of(Heading(FORMAT, VERSION, RELEASE, RULES_VERSION, self._catalog.digest))]
        self._keep_snapshot()

    def _keep_snapshot(self) -> None:
        self._keep(Step(self.snapshot.run.turn, snapshot=self.snapshot, hash=state_hash(self.snapshot)))

    def _keep(self, step: Step) -> None:
        self._lines.append(line_of(step))
        self._steps += 1


def reaches(path: Path, mark: Mark) -> bool:
    """Is the replay on the disk as it was when `mark` was made?"""
    try:
        with open(path, "rb") as file:
            return mark.size <= path.stat().st_size and zlib.crc32(file.read(mark.size)) == mark.crc32
    except OSError:
        return False
