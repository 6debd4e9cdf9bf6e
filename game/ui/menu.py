"""A list to choose from, and a page to read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.ui.console import Console
from game.ui.inputs import Input, Key, Mouse
from game.ui.screen import Change, Pop, Screen
from game.ui.style import Style
from game.ui.widgets import Box, Line, draw_keys, fill, panel, wrapped, write, write_lines

_SCROLL = {"up": -1, "k": -1, "8": -1, "wheel_up": -1, "down": 1, "j": 1, "2": 1, "wheel_down": 1}


@dataclass(frozen=True)
class Entry:
    key: str  # Chooses it at once. May be empty.
    label: Line
    choose: Callable[[], Change]
    detail: str = ""  # Shown beneath the list while it is selected.
    footnote: str = ""  # Beneath the detail, where every entry's is shown.


class Menu(Screen):
    overlay = True
    escape = "back"  # What Esc is said to do.
    selects = "Up Down"
    rows_each = 1  # With more, every entry's detail is written beneath it, so that they can be compared.

    def __init__(self, style: Style, title: str, entries: Sequence[Entry], width: int = 60) -> None:
        self.style, self.title, self.entries, self.width = style, title, entries, width
        self.selected = 0
        self._first = 0
        self._rows = Box(0, 0, 0, 0)

    def draw(self, console: Console) -> None:
        notes = max(len(wrapped(entry.detail, self.width)) for entry in self.entries) * (self.rows_each == 1)
        box = panel(
            console,
            self.width,
            len(self.entries) * self.rows_each + notes + bool(notes),
            self.title,
            self.style,
        )
        self.draw_list(console, box._replace(height=box.height - notes - bool(notes)))
        detail = wrapped(self.entries[self.selected].detail, box.width, "dim")
        write_lines(console, Box(box.x, box.y + box.height - notes, box.width, notes), detail, self.style)
        draw_keys(console, [(self.selects, "select"), ("Enter", "choose"), ("Esc", self.escape)], self.style)

    def lines_beneath(self, entry: Entry) -> list[Line]:
        return [*wrapped(entry.detail, self.width - 3), *wrapped(entry.footnote, self.width - 3, "violet")]

    def draw_list(self, console: Console, box: Box) -> None:
        style, self._rows = self.style, box
        room = box.height // self.rows_each
        self._first = max(min(self._first, self.selected), self.selected - room + 1)
        for place, entry in enumerate(self.entries[self._first : self._first + room]):
            y = box.y + place * self.rows_each
            beneath = Box(box.x + 3, y + 1, box.width - 3, self.rows_each - 1)
            write_lines(console, beneath, self.lines_beneath(entry), style)
            chosen = entry is self.entries[self.selected]
            if chosen:
                fill(console, Box(box.x, y, box.width, 1), style, "select")
                self.cursor_at = box.x, y
            mark = style.glyph("▸", ">") if chosen else " "
            write(
                console, box.x, y, [(f"{mark}{entry.key or ' '} ", "accent"), *entry.label], style, box.width
            )
        if self._first + room < len(self.entries):
            write(console, box.x + box.width - 4, box.y + box.height - 1, [("more", "accent")], style)

    def handle(self, event: Input) -> Change:
        name = event.name if isinstance(event, Key) else event.action
        if isinstance(event, Mouse) and name in ("move", "press") and self._rows.contains(event.at):
            row = self._first + (event.at[1] - self._rows.y) // self.rows_each
            if row >= len(self.entries):
                return None
            self.selected = row
            return self.entries[self.selected].choose() if name == "press" else None
        for entry in self.entries:
            if entry.key == name:
                return entry.choose()
        if name in _SCROLL:
            self.selected = (self.selected + _SCROLL[name]) % len(self.entries)
        elif name in ("enter", " "):
            return self.entries[self.selected].choose()
        return Pop() if name == "esc" else None


class Page(Screen):
    """Text that scrolls. `lines` is given the width that there is room for."""

    overlay = True

    def __init__(
        self, style: Style, title: str, lines: Callable[[int], Sequence[Line]], from_end: bool = False
    ) -> None:
        self.style, self.title, self.lines = style, title, lines
        self._first = 10**9 if from_end else 0
        self._height = 1

    def draw(self, console: Console) -> None:
        width = min(console.width - 4, 96)
        lines = self.lines(width)
        box = panel(console, width, len(lines), self.title, self.style)
        self._height, self.cursor_at = box.height, (box.x, box.y)
        self._first = max(0, min(self._first, len(lines) - box.height))
        write_lines(console, box, lines[self._first :], self.style)
        below = len(lines) - box.height - self._first
        scroll = [("Up Down Space", f"scroll ({below} more lines)" if below else "scroll")]
        draw_keys(console, [*(scroll if len(lines) > box.height else []), ("Esc", "back")], self.style)

    def handle(self, event: Input) -> Change:
        name = event.name if isinstance(event, Key) else event.action
        pages = {"pgup": -1, "pgdn": 1, " ": 1}
        self._first += _SCROLL.get(name, 0) + pages.get(name, 0) * self._height
        return Pop() if name in ("esc", "enter", "q", "?") else None
