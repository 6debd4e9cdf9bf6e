"""Reading a replay, and finding the state at any step of it."""

import gzip
import io
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Raw

from game.content.editions import Content
from game.core.errors import InputError, printable
from game.core.files import read_bytes
from game.engine.state.commands import Command
from game.engine.state.events import Event
from game.engine.state.vocabulary import EVENT_KINDS
from game.engine.state.world import World
from game.engine.turn.advance import RULES_VERSION
from game.storage.changes import after
from game.storage.formats import Damaged, Foreign, decoded, heading
from game.storage.home import files_beside, replay_file
from game.storage.migrations import decoded_from, with_present_names
from game.storage.recording import FORMAT, VERSION, Heading, Step
from game.storage.records import Snapshot
from game.storage.saves import catalog_for
from game.storage.snapshot import world_of

MAX_BYTES = 128 << 20  # Unpacked. A long run is about 5 MB.
MAX_STEPS = 200_000


class Replay:
    """Step 0 is the beginning, and step n is how things stood after the nth command.

    Lines are kept as text and decoded when wanted, which takes a tenth of the memory.
    """

    def __init__(self, data: bytes, name: str, content: Content) -> None:
        self.name = printable(name)
        self.turns: list[int] = []  # By step.
        self.floors: dict[int, int] = {}  # The first step at each depth.
        self.gaps: list[tuple[int, int]] = []  # The turns between which nothing could be written.
        self._lines: list[memoryview] = []
        self._wholes: list[int] = []  # The steps that hold a snapshot.
        self._latest: tuple[int, Snapshot] | None = None
        with self._blame():
            data, cut_outside = _unpacked(data)
            data, cut_inside = _unpacked(data)  # It may have been packed again, to be sent.
            whole = _without_a_torn_line(data)
            self.cut_short = cut_outside or cut_inside or len(whole) < len(data)
            data = whole
            if self.cut_short and data.count(b"\n") < 2:
                raise Damaged("it is cut short before its first step")
            self.heading, start = heading(data, FORMAT, VERSION, Heading)
        for line in _lines(data, start):
            with self._blame(len(self)):
                self._index(line)
        with self._blame():
            if not self._lines:
                raise Damaged("it ends after its heading")
            self.catalog = catalog_for(self.stored(0), content)
        self.world(0)

    def __len__(self) -> int:
        return len(self._lines)

    @property
    def same_rules(self) -> bool:
        return (self.heading.rules, self.heading.numbers) == (RULES_VERSION, self.catalog.digest)

    def step(self, place: int) -> Step:
        return decoded_from(self.heading.version, self._lines[place], Step)

    def command(self, place: int) -> Command | None:
        """Return the command that led to a step. The first has none, nor has one that follows a gap."""
        record = self.step(place).command
        return Command(record.verb, record.at, record.what) if record else None

    def events(self, place: int) -> list[Event]:
        """Return a step's events, less any of a kind that today's rules have no words for."""
        return [
            Event(EVENT_KINDS[e.kind], e.at, e.seen, e.who, e.whom, e.what, e.amount, e.tiles)
            for e in self.step(place).events
            if e.kind in EVENT_KINDS
        ]

    def snapshot(self, place: int) -> Snapshot:
        """Return how things stood at a step, with today's names and numbers for content."""
        snapshot = self.stored(place)
        with self._blame(place):
            return with_present_names(snapshot, self.catalog)

    def stored(self, place: int) -> Snapshot:
        reached, snapshot = self._wholes[bisect_right(self._wholes, place) - 1] - 1, None
        if self._latest and reached < self._latest[0] <= place:
            reached, snapshot = self._latest
        for each in range(reached + 1, place + 1):
            step = self.step(each)
            with self._blame(each):
                snapshot = after(snapshot, step.change) if snapshot and step.change else step.snapshot
        assert snapshot is not None
        self._latest = place, snapshot
        return snapshot

    def world(self, place: int) -> World:
        snapshot = self.snapshot(place)
        with self._blame(place):
            return world_of(snapshot, self.catalog)

    def at_turn(self, turn: int) -> int:
        """Return the first step at or after a turn, or else the last."""
        return min(bisect_left(self.turns, turn), len(self) - 1)

    def _index(self, line: memoryview) -> None:
        step, first = decoded_from(self.heading.version, line, Step), not self._lines
        if len(self) > MAX_STEPS:
            raise Damaged(f"it has more than the limit of {MAX_STEPS} commands")
        if (step.snapshot is None) == (step.change is None) or (first and not step.snapshot):
            raise Damaged("a step holds neither a snapshot nor a change")
        if step.command if first else step.turn < self.turns[-1] or not (step.command or step.snapshot):
            raise Damaged("its steps are out of order")
        if not (first or step.command):
            self.gaps.append((self.turns[-1], step.turn))
        if step.snapshot:
            self._wholes.append(len(self))
            self.floors.setdefault(step.snapshot.floor.depth, len(self))
        self.turns.append(step.turn)
        self._lines.append(line)

    @contextmanager
    def _blame(self, place: int | None = None) -> Iterator[None]:
        try:
            yield
        except Damaged as error:
            where = "" if place is None else f" at line {place + 2}"
            raise InputError(f"{self.name} is not a sound replay{where}: {error}") from None
        except Foreign as error:
            raise InputError(f"{self.name} {error}") from None


def read_replay(path: str | Path, content: Content) -> Replay:
    return Replay(read_bytes(path, MAX_BYTES), str(path), content)


def latest_replay() -> Path:
    example = replay_file("any")
    replays = [path for path in files_beside(example) if path.suffix == example.suffix]
    try:
        return max(replays, key=lambda path: path.stat().st_mtime)
    except (OSError, ValueError):
        raise InputError(
            f"there are no replays in {printable(str(example.parent))}; play a run, or name a file"
        ) from None


def _unpacked(data: bytes) -> tuple[bytes, bool]:
    """Return what there is, and whether it is cut short. One that has been unpacked already is as good."""
    if not data.startswith(b"\x1f\x8b"):
        return data, False
    file, text = gzip.GzipFile(fileobj=io.BytesIO(data)), io.BytesIO()
    try:
        while text.write(file.read1(1 << 20)):  # `read` would lose what came just before a cut.
            if text.tell() > MAX_BYTES:
                raise Damaged(f"unpacked, it is larger than the limit of {MAX_BYTES >> 20} MB")
    except EOFError:
        return text.getvalue(), True
    except (OSError, zlib.error):
        raise Damaged("its gzip compression is damaged") from None
    return text.getvalue(), False


def _without_a_torn_line(data: bytes) -> bytes:
    """A last line with no ending is whole if it is JSON: an editor may have dropped the ending."""
    start = data.rfind(b"\n") + 1
    if start and data[start:].strip():
        try:
            decoded(memoryview(data)[start:], Raw)
        except Damaged:
            return data[:start]
    return data


def _lines(data: bytes, start: int) -> Iterator[memoryview]:
    view, last = memoryview(data), len(data) - (len(data[-256:]) - len(data[-256:].rstrip()))
    while start < last:
        end = data.find(b"\n", start, last)
        end = last if end < 0 else end
        yield view[start:end]
        start = end + 1
