"""The options that say how to read a user's file: `--encoding` for any text, and `--wall` for a map."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

from game.core.errors import InputError
from game.core.files import checked_encoding

# The command gets `encoding`, a codec's name or None, to pass on to `read_text`.
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=lambda _context, _option, name: None if name is None else checked_encoding(name),
    help="The encoding of the files read, such as cp437. UTF-8, UTF-16 and Shift-JIS need no flag.",
)
wall_option = click.option(
    "--wall",
    metavar="CHARS",
    help="The map file's wall characters, or numbers with commas between. All else can then be walked on.",
)


@dataclass(frozen=True)
class MapPath:
    """The file that --map names, and how to read it."""

    path: str
    wall: str | None = None
    encoding: str | None = None

    def __fspath__(self) -> str:
        return self.path


def map_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command --wall and --encoding, which reach it within `map_file`, a `MapPath` or None."""

    @wall_option
    @encoding_option
    @wraps(command)
    def with_map(map_file: str | None, wall: str | None, encoding: str | None, **others: Any) -> None:
        other_file = any(others.get(flag) for flag in ("kit", "data", "generator", "scene"))
        if map_file is None and (wall is not None or (encoding is not None and not other_file)):
            raise InputError("--wall and --encoding say how to read the file of --map; give one")
        command(map_file=None if map_file is None else MapPath(map_file, wall, encoding), **others)

    return with_map
