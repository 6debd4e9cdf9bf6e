"""The puzzles that come with the game: a folder a chapter, a file a puzzle, and their proved solutions."""

import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import msgspec

from game.core.errors import unknown
from game.core.files import assets, read_text
from game.core.tables import MAX_BYTES, parse_toml
from game.engine.state.commands import Command
from game.puzzles.puzzle import Puzzle, puzzle_of
from game.storage.progress import read_progress
from game.storage.scenes import read_scene


def rules() -> Path:
    """Return the mod that has the numbers with which edition 2's puzzles were proved."""
    return assets() / "puzzles" / "rules"


def solutions_file() -> Path:
    return assets() / "puzzles" / "solutions.json"


@dataclass(frozen=True)
class Listed:
    name: str
    title: str
    chapter: str
    path: Path
    solution: tuple[Command, ...]
    tutorial: bool
    edition: int

    @property
    def par(self) -> int:
        return len(self.solution)

    def open(self) -> Puzzle:
        puzzle = puzzle_of(read_scene(self.path, (rules(),) * (self.edition == 2)), self.name)
        return replace(puzzle, solution=self.solution, par=self.par, kept=True, coached=self.tutorial)


@cache
def bundled_puzzles() -> dict[str, Listed]:
    """Return them by name, in the order of the numbers that their folders and files begin with."""
    solutions = msgspec.json.decode(solutions_file().read_bytes(), type=dict[str, tuple[Command, ...]])
    listed = {}
    for path in sorted((assets() / "puzzles").glob("[0-9]*/*.toml")):
        name, (number, _, chapter) = path.stem.partition("-")[2], path.parent.name.partition("-")
        fields = parse_toml(read_text(path, MAX_BYTES), name)
        chapter = chapter.replace("-", " ").capitalize()
        listed[name] = Listed(
            name, fields["title"], chapter, path, solutions.get(name, ()), number == "1", fields["edition"]
        )
    return listed


def next_lesson() -> Listed | None:
    """Return the first puzzle of the tutorial that the player has not solved."""
    solved = read_progress()[0]
    return next((p for p in bundled_puzzles().values() if p.tutorial and p.name not in solved), None)


def find_puzzle(name: str, mods: tuple[Path, ...] = (), encoding: str | None = None) -> Puzzle:
    """Return a bundled puzzle by name, or else a user's own by path. Only those take `mods`."""
    bundled = bundled_puzzles()
    if name.lower() in bundled:
        return bundled[name.lower()].open()
    if re.fullmatch(r"[\w-]{0,100}", name) and name != "-" and not Path(name).is_file():
        if not Path(f"{name}.toml").is_file():
            raise unknown("puzzle", name, bundled)
        name += ".toml"
    return puzzle_of(read_scene(name, mods, encoding), name)
