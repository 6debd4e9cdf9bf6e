"""`--edition` and `--mod`, for every command that uses the game's content."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from game.content.editions import Content


def content_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command both flags, as the arguments `edition` and `mods`."""

    @click.option(
        "--edition", type=int, metavar="N", help="1 is the first release's content. Default: the newest."
    )
    @click.option("--mod", "mods", multiple=True, metavar="DIR", help="A folder of content to lay over it.")
    @wraps(command)
    def with_content(**arguments: Any) -> None:
        command(**arguments)

    return with_content


def mod_folders(asked: tuple[str, ...]) -> tuple[Path, ...]:
    """Return the mods installed beside the settings, by name, and then those asked for."""
    from game.storage.home import mods_folder

    home = mods_folder()
    installed = sorted(path for path in home.glob("[!.]*") if os.path.isdir(path))
    loose = [home] if any(home.glob("[!.]*.toml")) else []
    return tuple(dict.fromkeys(path.resolve() for path in (*loose, *installed, *map(Path, asked))))


def content_of(edition: int | None, mods: tuple[str, ...]) -> Content:
    from game.content.editions import Content

    return Content(edition, mod_folders(mods))
