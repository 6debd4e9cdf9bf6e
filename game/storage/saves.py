"""The save format: a line that says what it is, and a line with the run."""

import zlib
from dataclasses import dataclass
from pathlib import Path

from game.content.editions import Content, Missing
from game.core.errors import InputError
from game.core.files import read_bytes
from game.core.version import VERSION as RELEASE
from game.engine.state.catalog import Catalog
from game.storage.formats import MAX_HEADING, MAX_LINE, Damaged, Foreign, heading, line_of
from game.storage.home import files_beside, save_file
from game.storage.migrations import decoded_from, with_present_names
from game.storage.recording import Mark
from game.storage.records import Count, Name, Positive, Record, Snapshot, Word
from game.storage.soundness import check

FORMAT, VERSION = "hollowstep save", 3


class Heading(Record, frozen=True):
    """Enough to list a run without reading it."""

    format: str
    version: int
    release: Name
    saved: float  # Seconds since 1970.
    seed: Word
    hero: Name
    depth: Positive
    turn: Count
    practice: bool
    crc32: Word  # Of the second line, without its ending.
    edition: Positive = 1
    modded: bool = False


class Notes(Record, frozen=True):
    """What the screens remember of a run. None of it reaches a rule."""

    messages: tuple[tuple[str, Name, Positive], ...] = ()  # The text, its colour, and how many times.
    hinted: tuple[str, ...] = ()
    met: tuple[tuple[Count, int | Name], ...] = ()  # By depth, what exploring has already stopped for.
    last_thrown: Name = ""
    depths: tuple[tuple[Positive, Count, Positive, Count], ...] = ()  # With health, its most, and oil.


class Save(Record, frozen=True):
    snapshot: Snapshot
    replay: Mark
    notes: Notes


def encode_save(save: Save, now: float) -> bytes:
    body, run, hero = line_of(save), save.snapshot.run, save.snapshot.hero.hero_class
    depth, crc32 = save.snapshot.floor.depth, zlib.crc32(body[:-1])
    first = Heading(
        FORMAT,
        VERSION,
        RELEASE,
        now,
        run.seed,
        hero,
        depth,
        run.turn,
        run.practice,
        crc32,
        run.edition,
        bool(run.mods),
    )
    return line_of(first) + body


def decode_save(data: bytes, content: Content) -> Save:
    """Raise `Damaged` or `Foreign` unless `data` is a run that can be carried on."""
    first, start = heading(data, FORMAT, VERSION, Heading)
    body = data[start:].strip()
    if zlib.crc32(body) != first.crc32:
        raise Damaged("it is cut short or altered")
    save = decoded_from(first.version, body, Save)
    catalog = catalog_for(save.snapshot, content)
    check(with_present_names(save.snapshot, catalog), catalog)
    if save.snapshot.run.outcome or save.snapshot.hero.hp <= 0:
        raise Damaged("its run is over")
    return save


def catalog_for(snapshot: Snapshot, content: Content) -> Catalog:
    try:
        return content.recall(snapshot.run.edition, snapshot.run.mods)
    except Missing as error:
        raise Foreign(str(error)) from None


def read_save(path: Path, content: Content) -> Save:
    if not path.exists():
        raise Damaged("it is missing")
    if path.stat().st_size > MAX_LINE:
        raise Damaged(f"it is larger than the limit of {MAX_LINE >> 20} MB")
    return decode_save(read_bytes(path, MAX_LINE), content)


def backup_file(run: str) -> Path:
    return save_file(run).with_suffix(".backup")


@dataclass(frozen=True)
class Listing:
    run: str
    saved: float
    heading: Heading | None  # None where it cannot be read. Opening the run says why.


def runs_in_progress() -> list[Listing]:
    """Return them all, the latest first; or none if their folder cannot be read, which saving will tell."""
    try:
        return _listings()
    except InputError:
        return []


def _listings() -> list[Listing]:
    runs = {path.stem for path in files_beside(save_file("any")) if path.suffix in (".save", ".backup")}
    return sorted(map(_listing, runs), key=lambda each: (each.saved, each.run), reverse=True)


def latest_run(seed: int | None = None) -> str:
    for each in _listings():
        if seed is None or (each.heading and each.heading.seed == seed):
            return each.run
    which = "" if seed is None else f" with seed {seed}"
    raise InputError(f"there is no run in progress{which}; leave out --continue to begin one")


def _listing(run: str) -> Listing:
    changed = 0.0
    for path in (save_file(run), backup_file(run)):
        try:
            changed = changed or path.stat().st_mtime
            with open(path, "rb") as file:
                first, _ = heading(file.read(MAX_HEADING), FORMAT, VERSION, Heading)
            return Listing(run, first.saved, first)
        except (OSError, Damaged):
            continue
        except InputError:
            break
    return Listing(run, changed, None)
