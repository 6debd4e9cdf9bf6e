"""Small pieces that screens are made of."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple, TypeAlias

from game.core.geometry import Pos
from game.ui.canvas import canvas_of
from game.ui.console import Console
from game.ui.glyphs import is_wide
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
    canvas_of(console).fill(*box, style["text"], style[color])


def whole(console: Console) -> Box:
    canvas = canvas_of(console)
    return Box(0, 0, canvas.width, canvas.height)


def write(console: Console, x: int, y: int, line: Line, style: Style, width: int | None = None) -> None:
    """Write a line, cut off at `width`."""
    canvas = canvas_of(console)
    canvas.write(x, y, canvas.width if width is None else width, line, style.palette)


def write_lines(console: Console, box: Box, lines: Iterable[Line], style: Style) -> None:
    canvas, (x, top, width, height) = canvas_of(console), box
    for y, line in zip(range(top, top + height), lines, strict=False):
        if line:
            canvas.write(x, y, width, line, style.palette)


@lru_cache(maxsize=256)
def wrapped(text: str, width: int, color: str = "text", indent: str = "") -> tuple[Line, ...]:
    # While it is wrapped, a wide character is two. A row that parts them takes a cell more.
    doubled = text if text.isascii() else "".join(c + "\0" * is_wide(c) for c in text)
    rows = wrap(doubled, width - (doubled != text), initial_indent=indent, subsequent_indent=indent)
    return tuple(((row.replace("\0", ""), color),) for row in rows)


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
    _, _, width, height = whole(console)
    fill(console, Box(0, height - 1, width, 1), style, "panel")
    write(console, 1, height - 1, key_line(keys), style)


def panel(console: Console, width: int, height: int, title: str, style: Style) -> Box:
    """Draw a framed panel in the middle, as near that size inside as fits, and return its inside."""
    width, height = min(width + 4, console.width), min(height + 2, console.height - 1)
    x, y = (console.width - width) // 2, (console.height - 1 - height) // 2
    top, side, bottom = style.glyph("┌─┐,│ │,└─┘", "+-+,| |,+-+").split(",")
    canvas_of(console).fill(x, y, width, height, style["edge"], style["panel"])
    for row, edge in enumerate([top, *[side] * (height - 2), bottom], y):
        write(console, x, row, [(edge[0] + edge[1] * (width - 2) + edge[2], "edge")], style)
    if title:
        write(console, x + 2, y, [(f" {title} ", "accent")], style, width - 4)
    return Box(x + 2, y + 1, width - 4, height - 2)
