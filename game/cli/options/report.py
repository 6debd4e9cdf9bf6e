"""`-o` for the lab's reports."""

import os
import sys
from collections.abc import Callable
from importlib.util import find_spec

import click

from game.core.errors import InputError, printable
from game.core.shell import shell_word


def report_option(
    *endings: str, charts: bool = False
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """What would keep the report from being written is refused before any seed is tried."""

    def checked(context: click.Context, _option: click.Parameter, path: str | None) -> str | None:
        if path is None or context.resilient_parsing:
            return path
        if not path.lower().endswith(endings):
            cure = "for JSON, use --format json and redirect it"
            raise InputError(f"-o writes a report, so its name ends in {' or '.join(endings)}; {cure}")
        if not os.path.isdir(os.path.dirname(path) or "."):
            raise InputError(f"cannot write {printable(path)}: no such folder")
        if charts and not find_spec("matplotlib"):
            cure = f"{shell_word(sys.executable)} -m pip install matplotlib"
            raise InputError(f"charts need matplotlib, of the extra hollowstep[report]; `{cure}` adds it")
        return path

    return click.option(
        "-o",
        "--output",
        "report",
        metavar=f"REPORT{'|'.join(endings)}",
        type=click.Path(readable=False),
        callback=checked,
        help="Also write a report, with pictures, that needs no other file.",
    )


def this_command() -> str:
    from game.lab.command_lines import command_line

    return command_line(sys.argv[1:])
