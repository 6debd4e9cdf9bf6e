"""The browser's front end. The page, in `assets/web`, draws the cells and sends the input as JSON."""

import json
from collections.abc import Callable

from game.core.geometry import Pos
from game.ui.console import Console
from game.ui.inputs import LONGEST_PASTE, Input, Key, Mouse, Paste
from game.ui.screen import MIN_HEIGHT, MIN_WIDTH


class Browser:
    def __init__(self, show: Callable[[bytes, int, int], None]) -> None:
        """`show` takes a console's words, its width and its height."""
        self._show = show
        self._size = MIN_WIDTH, MIN_HEIGHT

    def size(self) -> tuple[int, int]:
        return self._size

    def present(self, console: Console, cursor: Pos | None = None) -> None:
        self._show(console.rgba.tobytes(), console.width, console.height)

    def hear(self, messages: str) -> list[Input | Paste]:
        events: list[Input | Paste] = []
        for message in json.loads(messages):
            match message:
                case ["size", width, height]:
                    self._size = width, height
                case ["key", name, held] if name.isprintable():
                    # Repeats that came while the game was busy would walk on after the key was let go.
                    if not (held and events[-1:] == [Key(name)]):
                        events.append(Key(name, held))
                case ["mouse", x, y, action, button] if x < self._size[0] and y < self._size[1]:
                    events.append(Mouse((x, y), action, button))
                case ["paste", text]:
                    events.append(Paste(text[:LONGEST_PASTE]))
        return events
