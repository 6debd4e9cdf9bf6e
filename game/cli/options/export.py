"""`-o` and `--turns`, by which `watch` and `replay` write a file in place of opening a screen."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any, cast

import click

from game.cli.options.display import Display, settings_in_force, show, with_settings
from game.core.errors import InputError

if TYPE_CHECKING:
    from game.ui.export.slides import Exportable
    from game.ui.screen import Screen
    from game.ui.style import Style


@dataclass(frozen=True)
class Destination:
    """A file if there is a `path`, and otherwise the display."""

    display: Display
    path: str | None
    turns: int | None

    def show(self, make_screen: Callable[[Style], Screen]) -> None:
        if self.path is None:
            show(self.display, make_screen)
            return
        from game.ui.export.files import export
        from game.ui.style import DEFAULT_PALETTE, Style, load_palette

        style = Style(
            load_palette(with_settings(self.display, settings_in_force()).palette or DEFAULT_PALETTE)
        )
        print(export(cast("Exportable", make_screen(style)), self.path, self.turns, style), file=sys.stderr)


def export_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command both flags. They reach it, with `display`, as one argument, `destination`."""

    @click.option(
        "-o",
        "--output",
        "path",
        metavar="FILE",
        type=click.Path(readable=False),
        help="Write a .gif, a .png or an .html page instead. It needs no terminal.",
    )
    @click.option("--turns", type=click.IntRange(0), metavar="N", help="How many turns to play for -o.")
    @wraps(command)
    def with_destination(path: str | None, turns: int | None, display: Display, **rest: Any) -> None:
        if path is None and turns is not None:
            raise InputError("--turns is the length of an export; add -o FILE")
        if path is not None:
            from game.ui.export.files import check_export

            check_export(path, turns)
            if display.window:
                raise InputError("-o writes a file and opens no window; leave out --window")
        command(destination=Destination(display, path, turns), **rest)

    return with_destination
