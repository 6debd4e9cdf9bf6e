"""Which puzzles have been solved: a line for each best. The file only grows, as the scores do."""

import os
from pathlib import Path

from game.core.errors import InputError
from game.storage.disk import append_line
from game.storage.formats import line_of, read_lines
from game.storage.home import data_folder
from game.storage.records import Name, Positive, Record

FORMAT, VERSION = "hollowstep puzzle", 1


class Solved(Record, frozen=True):
    format: str
    version: int
    name: Name
    moves: Positive


def progress_file() -> Path:
    return data_folder() / "puzzles.jsonl"


def read_progress() -> tuple[dict[str, int], str]:
    """Return the fewest moves in which each puzzle was solved, and a sentence on what could not be read."""
    if not os.path.exists(progress_file()):
        return {}, ""
    try:
        lines, trouble = read_lines(progress_file(), FORMAT, VERSION, Solved)
    except InputError as error:
        return {}, str(error)
    return {each.name: each.moves for each in sorted(lines, key=lambda each: -each.moves)}, trouble


def note_solved(name: str, moves: int) -> None:
    """It may raise `OSError`."""
    if moves < read_progress()[0].get(name, moves + 1):
        append_line(progress_file(), line_of(Solved(FORMAT, VERSION, name, moves)))
