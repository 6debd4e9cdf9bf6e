"""A run being kept: its save, the last good one, and its replay, from the first turn to the last."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import BinaryIO

from game.content.editions import Content
from game.core.errors import InputError, printable
from game.engine.state.commands import Command
from game.engine.state.events import Event
from game.engine.state.world import World
from game.storage.disk import Busy, Later, flush, lock, reason, set_aside, write_whole
from game.storage.formats import Damaged, Foreign
from game.storage.home import morgue_file, replay_file, save_file
from game.storage.recording import Mark, Recorder, reaches
from game.storage.records import Snapshot
from game.storage.saves import Notes, Save, backup_file, catalog_for, encode_save, read_save
from game.storage.scores import add_score, score_of
from game.storage.snapshot import snapshot_of, world_of
from game.storage.soundness import check

SAVE_EVERY = 16  # Turns. One command can take a few, and a kill must never lose more than 20.
BACKUP_SECONDS = 0.5


class Run:
    """Writing never raises. `trouble` says why the last save failed, and is empty if it did not.

    The replay is the larger file, and may fail alone. `replay_trouble` says why, and the save is still made.

    A save is renamed into place without waiting for the disk, which is enough for any kill. The
    waiting is done on another thread, for the backup, which is what a power cut leaves at worst.
    """

    def __init__(self, name: str, world: World, held: BinaryIO | None = None, mark: Mark | None = None):
        self.name, self.world, self.trouble, self.replay_trouble = name, world, "", ""
        self._held, self._save_file, self._backup_file = held, save_file(name), backup_file(name)
        self._recorder = Recorder(replay_file(name), world.catalog, snapshot_of(world), mark or Mark())
        self.saved_at = world.floor.depth, world.turn
        self._later, self._unsaved = Later(BACKUP_SECONDS), False

    def record(self, command: Command, events: list[Event]) -> None:
        """Take note of a command that has been carried out. Only what has been noted is ever saved."""
        self._recorder.add(command, events, snapshot_of(self.world))
        self._unsaved = True

    def is_due(self) -> bool:
        (depth, turn), noted = self.saved_at, self._recorder.snapshot
        return self._unsaved and (noted.floor.depth != depth or noted.run.turn >= turn + SAVE_EVERY)

    def save(self, notes: Notes, sync: bool = False) -> None:
        snapshot, self._unsaved = self._recorder.snapshot, False
        self.saved_at, self.trouble = (snapshot.floor.depth, snapshot.run.turn), ""
        if not self._attempt(self._hold):
            return
        self._attempt(self._recorder.write)
        self.trouble, self.replay_trouble = "", self.trouble
        data = encode_save(Save(snapshot, self._recorder.mark, notes), time.time())
        if not self._attempt(lambda: write_whole(self._save_file, data)):
            return
        if sync:
            self._later.stop()
            self._later = Later(BACKUP_SECONDS)
            self._back_up(data, snapshot)
        else:
            self._later.do(partial(self._back_up, data, snapshot))

    def finish(self, account: str) -> bool:
        """Leave a score and a morgue file in place of the save.

        If the score cannot be written, the save stays and this returns False. It may then be tried again.
        """
        self._later.stop()
        scored = self.world.practice or self._score()
        self.trouble = "" if scored else self.trouble
        self._write_ending(account)
        if scored:
            self._attempt(lambda: _remove(self.name, self.close))
            if self.trouble:  # Removing the save may have made room.
                self.trouble = ""
                self._write_ending(account)
                self._attempt(lambda: _remove(self.name, self.close))
            self.close()
        return scored

    def _score(self) -> bool:
        add = partial(add_score, score_of(self.name, self.world))
        if self._attempt(add):
            return True
        with suppress(OSError):
            if self._save_file.exists():
                self._backup_file.unlink()  # On a full disk, that is room for a line.
        return self._attempt(add)

    def _write_ending(self, account: str) -> None:
        self._attempt(self._recorder.write)
        self._attempt(lambda: write_whole(morgue_file(self.name), account.encode()))

    def close(self) -> None:
        self._later.stop()
        if self._held:
            self._held.close()

    def _hold(self) -> None:
        self._held = self._held or _claim(self.name)

    def _attempt(self, write: Callable[[], None]) -> bool:
        try:
            write()
        except OSError as error:
            self.trouble = reason(error)
        except InputError:
            self.trouble = "another game has this run open"
        else:
            return True
        return False

    def _back_up(self, data: bytes, snapshot: Snapshot) -> None:
        with suppress(OSError, InputError):  # The backup that there is stays, and the save itself is made.
            check(snapshot, self.world.catalog)
            flush(self._recorder.path)
            write_whole(self._backup_file, data, sync=True)


def begin(world: World) -> Run:
    """Every run has files of its own, so a new one can never replace another."""
    return Run(f"{time.strftime('%Y%m%d-%H%M%S')}-{world.seed}-{os.urandom(3).hex()}", world)


def resume(name: str, content: Content) -> tuple[Run, Notes, list[str]]:
    """Return a run in progress, its notes, and anything that the player should be told of it."""
    held = None
    with suppress(OSError):  # A folder that cannot be written to can still be played from.
        held = _claim(name)
    try:
        save, warnings = _last_good(name, content)
    except InputError:
        if held:
            held.close()
        raise
    mark, replay = save.replay, replay_file(name)
    if not (mark.steps and reaches(replay, mark)):
        mark = Mark()
        warnings.append("The replay so far is missing or damaged, so a new one begins here.")
        with suppress(OSError):
            set_aside(replay)
    elif mark.behind:
        warnings.append("The last turns could not be added to the replay, so it will skip them.")
    return (
        Run(name, world_of(save.snapshot, catalog_for(save.snapshot, content)), held, mark),
        save.notes,
        warnings,
    )


def abandon(name: str) -> None:
    """Delete a run's save. Its replay stays."""
    try:
        with _claim(name) as held:
            _remove(name, held.close)
    except OSError as error:
        raise InputError(f"cannot delete {printable(str(save_file(name)))}: {reason(error)}") from None


def is_open(name: str) -> bool:
    """Does another game have this run?"""
    try:
        _claim(name).close()
    except InputError:
        return True
    except OSError:
        pass
    return False


def _claim(name: str) -> BinaryIO:
    try:
        return lock(save_file(name).with_suffix(".lock"))
    except Busy:
        raise InputError("that run is open in another game; leave that one first") from None


def _remove(name: str, let_go: Callable[[], None]) -> None:
    for path in (backup_file(name), save_file(name)):
        path.unlink(missing_ok=True)
        path.with_name(path.name + ".tmp").unlink(missing_ok=True)
    let_go()  # Windows deletes nothing that is open.
    save_file(name).with_suffix(".lock").unlink(missing_ok=True)


def _last_good(name: str, content: Content) -> tuple[Save, list[str]]:
    path = save_file(name)
    shown = printable(str(path))
    try:
        return read_save(path, content), []
    except Foreign as error:
        raise InputError(f"{shown} {error}. It is left as it is") from None
    except Damaged as error:
        damage = error
    except OSError as error:
        raise InputError(f"cannot read {shown}: {reason(error)}") from None
    try:
        save = read_save(backup_file(name), content)
    except (InputError, OSError):
        raise InputError(
            f"{shown} is damaged ({damage}), and has no good backup. It is left as it is"
        ) from None
    with suppress(OSError):
        set_aside(path)
    turn = save.snapshot.run.turn
    return save, [f"The save was damaged ({damage}). This is the last good one, from turn {turn}."]
