"""Small pieces that screens are made of."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from game.core.geometry import Pos
from game.ui.style import Style

Span: TypeAlias = tuple[str, str]  # Text, and the name of its colour.
Line: TypeAlias = Sequence[Span]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def contains(self, cell: Pos) -> bool:
        return 0 <= cell[0] - self.x < self.width and 0 <= cell[1] - self.y < self.height


def fill(console: Console, box: Box, style: Style, color: str = "back") -> None:
    left, top = max(0, box.x), max(0, box.y)
    area = words(console)[top : max(0, box.y + box.height), left : max(0, box.x + box.width)]
    area[:] = _blank_row(area.shape[1], style, color)


@lru_cache(maxsize=64)
def _blank_row(width: int, style: Style, color: str) -> NDArray[np.int32]:
    """Copying whole rows is several times faster than tcod's own fill, which goes a cell at a time."""
    inks = np.frombuffer(bytes((*style["text"], 255, *style[color], 255)), np.int32)
    return np.tile(np.array([ord(" "), *inks], dtype=np.int32), (width, 1))


def whole(console: Console) -> Box:
    return Box(0, 0, console.width, console.height)


def words(console: Console) -> NDArray[np.int32]:
    """Return a console as [y, x, (glyph, foreground, background)]. Words copy far faster than fields."""
    return console.rgba.view(np.int32).reshape(console.height, console.width, 3)


def write(console: Console, x: int, y: int, line: Line, style: Style, width: int | None = None) -> None:
    """Write a line, cut off at `width`."""
    write_lines(console, Box(x, y, console.width if width is None else width, 1), [line], style)


def write_lines(console: Console, box: Box, lines: Iterable[Line], style: Style) -> None:
    cells = words(console)
    left, right = max(0, box.x), min(console.width, box.x + box.width)
    for y, line in zip(range(box.y, min(console.height, box.y + box.height)), lines, strict=False):
        if line and y >= 0 and left < right:
            inked = _inked(tuple(line), style)[left - box.x : right - box.x]
            cells[y, left : left + len(inked), :2] = inked


@lru_cache(maxsize=1024)
def _inked(line: tuple[Span, ...], style: Style) -> NDArray[np.int32]:
    """Return a line's glyphs and colours. Most lines are the same from one frame to the next."""
    inked = np.empty((sum(len(text) for text, _ in line), 2), dtype=np.int32)
    inked[:, 0] = np.frombuffer("".join(text for text, _ in line).encode("utf-32-le", "replace"), dtype="<i4")
    inked[:, 1] = np.frombuffer(
        b"".join(bytes((*style[ink], 255)) * len(text) for text, ink in line), np.int32
    )
    return inked


@lru_cache(maxsize=256)
def wrapped(text: str, width: int, color: str = "text", indent: str = "") -> tuple[Line, ...]:
    rows = wrap(text, width, initial_indent=indent, subsequent_indent=indent)
    return tuple(((row, color),) for row in rows)


def flowed(spans: Iterable[Span], width: int) -> list[Line]:
    """Wrap sentences of several colours as one paragraph."""
    lines, used = list[list[Span]](), width
    for text, color in spans:
        for word in text.split():
            if used + len(word) > width:
                lines, used = [*lines, []], 0
            lines[-1].append((f"{word} ", color))
            used += len(word) + 1
    return list(lines)


def paragraphs(spans: Iterable[Span], width: int) -> list[Line]:
    """Return each span wrapped as a paragraph of its own."""
    return [line for text, color in spans for line in wrapped(text, width, color)]


def bar(value: int, most: int, width: int, color: str, style: Style) -> Line:
    """Return a gauge. Anything above nothing shows, and anything short of full does not look full."""
    full = min(width - (value < most), -(-value * width // max(1, most)))
    return (style.glyph("■", "#") * full, color), (
        style.glyph("■" if style.colors != "none" else "·", "-") * (width - full),
        "edge",
    )


def key_line(keys: Iterable[tuple[str, str]]) -> Line:
    return [span for key, meaning in keys for span in ((key, "accent"), (f" {meaning}  ", "dim"))]


def draw_keys(console: Console, keys: Iterable[tuple[str, str]], style: Style) -> None:
    """Show what the keys do, along the bottom row."""
    fill(console, Box(0, console.height - 1, console.width, 1), style, "panel")
    write(console, 1, console.height - 1, key_line(keys), style)


def panel(console: Console, width: int, height: int, title: str, style: Style) -> Box:
    """Draw a framed panel in the middle, as near that size inside as fits, and return its inside."""
    width, height = min(width + 4, console.width), min(height + 2, console.height - 1)
    x, y = (console.width - width) // 2, (console.height - 1 - height) // 2
    edges = style.glyph("┌─┐│ │└─┘", "+-+| |+-+")
    console.draw_frame(x, y, width, height, fg=style["edge"], bg=style["panel"], decoration=edges)
    if title:
        write(console, x + 2, y, [(f" {title} ", "accent")], style, width - 4)
    return Box(x + 2, y + 1, width - 4, height - 2)
