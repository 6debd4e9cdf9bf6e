"""A line to type, along the bottom of the screen."""

from collections.abc import Callable

from game.core.errors import InputError
from game.ui.console import Console
from game.ui.inputs import Input, Key
from game.ui.screen import Change, Pop, Screen
from game.ui.style import Style
from game.ui.watch.chrome import draw_key_rows
from game.ui.widgets import Box, fill, wrapped, write, write_lines


class Prompt(Screen):
    """It stays open, and shows why, for as long as `accept` raises `InputError`."""

    overlay = True

    def __init__(self, style: Style, label: str, text: str, hint: str, accept: Callable[[str], None]) -> None:
        self.style, self.label, self.hint, self.accept = style, label, hint, accept
        self.before, self.after = text, ""  # On either side of the cursor.
        self.problem = ""

    def draw(self, console: Console) -> None:
        style = self.style
        note = wrapped(self.problem or self.hint, console.width - 2, "bad" if self.problem else "dim")[:4]
        top = console.height - 2 - len(note)
        fill(console, Box(0, top, console.width, len(note) + 1), style, "panel")
        write_lines(console, Box(1, top, console.width - 2, len(note)), note, style)
        before = self.before[len(self.label) + 6 - console.width :]
        line = [(f"{self.label}: ", "accent"), (before + self.after, "white")]
        write(console, 1, console.height - 2, line, style)
        cursor = 3 + len(self.label) + len(before)
        console.print(cursor, console.height - 2, self.after[:1] or " ", fg=style["back"], bg=style["white"])
        draw_key_rows(console, [[("Enter", "accept"), ("Down", "clear"), ("Esc", "back")]], style)

    def paste(self, text: str) -> None:
        self.before += text

    def handle(self, event: Input) -> Change:
        key = event.name if isinstance(event, Key) else ""
        text, cursor = self.before + self.after, len(self.before)
        moves = {"left": max(0, cursor - 1), "right": cursor + 1, "home": 0, "end": len(text)}
        if len(key) == 1:
            self.before += key
        elif key == "backspace":
            self.before = self.before[:-1]
        elif key == "delete":
            self.after = self.after[1:]
        elif key == "down":  # As in a shell, where it leads to an empty line.
            self.before = self.after = ""
        elif key in moves:
            self.before, self.after = text[: moves[key]], text[moves[key] :]
        elif key == "enter":
            try:
                self.accept(text)
            except InputError as error:
                self.problem = str(error)
                return None
        return Pop() if key in ("enter", "esc") else None
