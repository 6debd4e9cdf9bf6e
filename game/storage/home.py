"""Where a player's files are. Asking for a folder never makes it: only playing writes there."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from game.core.errors import InputError, printable
from game.core.shell import shell_word
from game.storage.disk import reason

if TYPE_CHECKING:
    from game.engine.state.catalog import Catalog

VARIABLE = "HOLLOWSTEP_HOME"


def data_folder() -> Path:
    if home := os.environ.get(VARIABLE):
        return Path(os.path.expanduser(home)).absolute()
    from platformdirs import user_data_path

    return user_data_path("hollowstep", appauthor=False)


def config_file() -> Path:
    if os.environ.get(VARIABLE):
        return data_folder() / "config.toml"
    from platformdirs import user_config_path

    return user_config_path("hollowstep", appauthor=False) / "config.toml"


def mods_folder() -> Path:
    return config_file().with_name("mods")


def command_line(catalog: Catalog, *words: str) -> str:
    """Return a command to paste into a shell, with the catalog's mods. Installed ones need no flag."""
    installed = {path.resolve() for path in (mods_folder(), *mods_folder().glob("*"))}
    asked = [path for path in map(Path.resolve, catalog.folders) if path not in installed]
    flags = [word for path in asked for word in ("--mod", str(path))]
    return printable(" ".join(map(shell_word, ["hollowstep", *words, *flags])))


def save_file(run: str) -> Path:
    return data_folder() / "saves" / f"{run}.save"


def replay_file(run: str) -> Path:
    return data_folder() / "replays" / f"{run}.replay"


def morgue_file(run: str) -> Path:
    return data_folder() / "morgue" / f"{run}.txt"


def files_beside(path: Path) -> list[Path]:
    """Return the files in the folder of `path`, less the hidden ones that file managers leave there."""
    try:
        return [each for each in path.parent.iterdir() if each.name[0] != "." and os.path.isfile(each)]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise InputError(f"cannot read {printable(str(path.parent))}: {reason(error)}") from None
