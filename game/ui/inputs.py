"""Input as screens see it, the same from the terminal and the window."""

import unicodedata
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from game.core.geometry import Pos

LONGEST_PASTE = 4096  # The rest is dropped.


@dataclass(frozen=True)
class Key:
    """A printable character (space is " "), or a name.

    The names are up, down, left, right, home, end, pgup, pgdn, center (keypad 5), enter, esc, tab,
    backspace, delete and f1, each perhaps after "shift+". Keypad keys arrive as these names, or as
    digits with Num Lock on.
    """

    name: str
    held: bool = field(default=False, compare=False)  # It comes from the keyboard's own repeating.

    def is_non_latin(self) -> bool:
        """Is it a letter that shows the keyboard to be in a layout without our keys?"""
        if len(self.name) > 1 or not self.name.isalpha():
            return False
        return not unicodedata.name(self.name, "").startswith("LATIN")


@dataclass(frozen=True)
class Mouse:
    at: Pos  # A cell of the console.
    action: Literal["move", "press", "drag", "release", "wheel_up", "wheel_down"]
    button: Literal["left", "right", "middle", "none"] = "none"


@dataclass(frozen=True)
class Paste:
    """Never keys: pasted by mistake, they would be moves. Only a screen with a line to type takes it."""

    text: str


Input: TypeAlias = Key | Mouse

_DIRECTION_KEYS: dict[Pos, tuple[str, str, str]] = {
    (0, -1): ("k", "up", "8"),
    (1, 0): ("l", "right", "6"),
    (0, 1): ("j", "down", "2"),
    (-1, 0): ("h", "left", "4"),
    (1, -1): ("u", "pgup", "9"),
    (1, 1): ("n", "pgdn", "3"),
    (-1, 1): ("b", "end", "1"),
    (-1, -1): ("y", "home", "7"),
}
STEP_KEYS = {name: direction for direction, names in _DIRECTION_KEYS.items() for name in names}
RUN_KEYS = {
    name: direction
    for direction, (letter, arrow, _) in _DIRECTION_KEYS.items()
    for name in (letter.upper(), f"shift+{arrow}")
}
