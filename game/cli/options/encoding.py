"""How to read a user's file: `--encoding` for any text, `--wall` and `--layer` for a map."""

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
    help="The encoding of the files read, such as cp1252 or cp932. UTF-8 and UTF-16 need no flag.",
)
wall_option = click.option(
    "--wall",
    metavar="CHARS",
    help="The map's wall characters, or numbers such as 12,20-22. All else can then be walked on.",
)
layer_option = click.option(
    "--layer",
    "layers",
    metavar="NAME",
    multiple=True,
    help="Read only this layer or group of a Tiled, LDtk or REXPaint map. Repeatable.",
)


@dataclass(frozen=True)
class MapPath:
    """The file that --map names, and how to read it."""

    path: str
    wall: str | None = None
    encoding: str | None = None
    layers: tuple[str, ...] = ()

    def __fspath__(self) -> str:
        return self.path


def map_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add --wall, --layer and --encoding, which reach a command within `map_file`, a `MapPath` or None."""

    @wall_option
    @layer_option
    @encoding_option
    @wraps(command)
    def with_map(
        map_file: str | None, wall: str | None, encoding: str | None, layers: tuple[str, ...], **others: Any
    ) -> None:
        other_file = any(others.get(flag) for flag in ("kit", "data", "generator", "scene"))
        if map_file is None and (
            (wall is not None and not others.get("generator"))
            or layers
            or (encoding is not None and not other_file)
        ):
            raise InputError("--wall, --layer and --encoding say how to read the file of --map; give one")
        command(map_file=None if map_file is None else MapPath(map_file, wall, encoding, layers), **others)

    return with_map
