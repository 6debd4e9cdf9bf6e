"""The flags that every command with a screen takes, and the way from them to a running front end."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from functools import wraps
from signal import SIGINT
from typing import TYPE_CHECKING, Any, cast

import click

from game.cli.options.names import complete_palettes
from game.core.errors import printable

if TYPE_CHECKING:
    from game.frontends.loop import Frontend
    from game.frontends.signals import Stop
    from game.storage.settings import Settings
    from game.ui.screen import Screen
    from game.ui.style import Colors, Style


@dataclass(frozen=True)
class Display:
    """What the flags asked for. None leaves the choice to the locale and the environment."""

    window: bool = False
    ascii: bool | None = None
    colors: Colors | None = None
    palette: str | None = None


def display_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the display flags, which reach it as one argument, `display`."""

    @click.option("--window", is_flag=True, help="Open a window instead of using the terminal.")
    @click.option("--ascii/--unicode", default=None, help="The glyph set. By default, as the locale says.")
    @click.option(
        "--colors",
        type=click.Choice(["true", "256", "16", "none"], case_sensitive=False),
        help="The terminal's depth of colour. By default, as TERM, COLORTERM and NO_COLOR say.",
    )
    @click.option("--palette", metavar="NAME", shell_complete=complete_palettes, help="The colour scheme.")
    @wraps(command)
    def with_display(
        *args: Any, window: bool, ascii: bool | None, colors: Colors | None, palette: str | None, **rest: Any
    ) -> None:
        command(*args, display=Display(window, ascii, colors, palette), **rest)

    return with_display


def settings_in_force() -> Settings:
    from game.storage.settings import read_settings
    from game.ui.play.options import BINDABLE
    from game.ui.style import palette_names

    return read_settings(palette_names(), BINDABLE)


def with_settings(display: Display, settings: Settings) -> Display:
    """Flags come first, then config.toml, then the environment."""
    glyphs = {"ascii": True, "unicode": False}.get(settings.glyphs)
    colors = None if settings.colors == "auto" else cast("Colors", settings.colors)
    palette = settings.palette if display.palette is None else display.palette
    return Display(
        display.window, glyphs if display.ascii is None else display.ascii, display.colors or colors, palette
    )


def choose_style(display: Display) -> Style:
    from game.frontends.terminal.detect import detect_ascii, detect_colors
    from game.ui.style import DEFAULT_PALETTE, Style, load_palette

    palette = load_palette(DEFAULT_PALETTE if display.palette is None else display.palette)
    if display.window:
        return Style(palette, bool(display.ascii))
    ascii = detect_ascii(os.environ) if display.ascii is None else display.ascii
    return Style(palette, ascii, display.colors or detect_colors(os.environ))


def show(display: Display, make_screen: Callable[[Style], Screen]) -> None:
    """Run screens until the last one ends. After a signal, close them and exit as shells expect."""
    from game.frontends.terminal.detect import require_terminal

    settings = settings_in_force()
    if settings.mistake:
        print(f"hollowstep: {settings.mistake}", file=sys.stderr)
    style = choose_style(with_settings(display, settings))
    if not display.window:
        require_terminal()

    from game.frontends.loop import run
    from game.frontends.signals import deferred_stop
    from game.ui.screen import Stack

    stack = Stack(make_screen(style))
    with deferred_stop() as stop, closing(stack), _open(display, style, stop, settings.cursor) as frontend:
        run(stack, frontend, stop)
    if stop.signal <= 0 or stop.signal == SIGINT:  # After the others, nobody may be there to read.
        for line in stack.farewell.splitlines():
            print(printable(line))
    if stop.signal > 0:
        sys.exit(128 + stop.signal)


def _open(display: Display, style: Style, stop: Stop, cursor: bool) -> AbstractContextManager[Frontend]:
    if display.window:
        from game.frontends.window import open_window

        return open_window(style, stop)
    from game.frontends.terminal.frontend import open_terminal

    return open_terminal(style, stop, cursor)
