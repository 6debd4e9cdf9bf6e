"""The rows above and below the map, which all of watch mode's screens share."""

from collections.abc import Sequence

from game.ui.console import Console
from game.ui.style import Style
from game.ui.widgets import Box, Line, fill, key_line, write


def draw_heading(console: Console, title: str, status: Line, style: Style) -> None:
    fill(console, Box(0, 0, console.width, 1), style, "panel")
    left = console.width - 1 - sum(len(text) for text, _ in status)
    write(console, 1, 0, [(title, "white")], style, left - 3)
    write(console, left, 0, status, style)


def draw_key_rows(console: Console, rows: Sequence[Sequence[tuple[str, str]]], style: Style) -> None:
    top = console.height - len(rows)
    fill(console, Box(0, top, console.width, len(rows)), style, "panel")
    for y, keys in enumerate(rows, top):
        write(console, 1, y, key_line(keys), style)
