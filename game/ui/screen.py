"""A screen, and the stack of them that a front end runs."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from game.core.geometry import Pos
from game.ui.canvas import canvas_of
from game.ui.inputs import Input, Paste

if TYPE_CHECKING:
    from game.ui.console import Console

MIN_WIDTH, MIN_HEIGHT = 80, 24


@dataclass(frozen=True)
class Push:
    screen: Screen


@dataclass(frozen=True)
class Replace:
    screen: Screen


@dataclass(frozen=True)
class Pop:
    """Go back to the screen beneath."""

    screens: int = 1


@dataclass(frozen=True)
class Quit:
    """Leave the program, printing `farewell` once the terminal is itself again."""

    farewell: str = ""


Change: TypeAlias = Push | Replace | Pop | Quit | None


@dataclass(frozen=True)
class Guess:
    """The frame that a key would bring. It can be shown at once, and the key handled afterward."""

    key: str
    console: Console
    cursor_at: Pos | None
    if_held: bool  # It is right even if the key is repeating.


class Screen(ABC):
    overlay = False  # An overlay is drawn on top of the screen beneath it.
    farewell = ""  # Left by `close`, to be printed once the terminal is itself again.
    # Set by `draw`: the cell in focus. Screen readers follow the terminal's cursor, which rests there.
    cursor_at: Pos | None = None

    @abstractmethod
    def draw(self, console: Console) -> None:
        """Draw into a cleared console of at least 80 x 24, indexed [y, x], in true colour."""

    @abstractmethod
    def handle(self, event: Input) -> Change: ...

    def paste(self, text: str) -> None:  # noqa: B027 - most screens have nowhere to put it
        """Take one line of printable text."""

    def delay(self) -> float | None:
        """Return the seconds until `tick` is due, or None to sleep until there is input."""
        return None

    def tick(self) -> Change:
        return None

    def idle(self) -> bool:
        """Do what could wait until the frame was out. Return whether it must be drawn again."""
        return False

    def guess(self, width: int, height: int) -> Guess | None:
        """Return the frame for the likeliest next key, and change nothing that the player could tell."""
        return None

    def uncover(self) -> None:  # noqa: B027 - most screens show nothing that goes stale
        """Called when the screens above this one have been closed."""

    def close(self) -> None:  # noqa: B027 - most screens have nothing to keep
        """Called once when the screen leaves the stack, on any way out: a signal or a crash too."""


class Stack:
    """The open screens. The top one takes the input; the program ends when none is left."""

    def __init__(self, first: Screen) -> None:
        self.screens = [first]
        self.farewell = ""

    def draw(self, console: Console) -> None:
        canvas_of(console).clear()
        bottom = len(self.screens) - 1
        while bottom and self.screens[bottom].overlay:
            bottom -= 1
        for screen in self.screens[bottom:]:
            screen.draw(console)

    def cursor_at(self) -> Pos | None:
        return self.screens[-1].cursor_at

    def handle(self, event: Input | Paste) -> None:
        if isinstance(event, Paste):
            self.screens[-1].paste("".join(filter(str.isprintable, " ".join(event.text.split()))))
        else:
            self._apply(self.screens[-1].handle(event))

    def delay(self) -> float | None:
        return self.screens[-1].delay()

    def tick(self) -> None:
        self._apply(self.screens[-1].tick())

    def idle(self) -> bool:
        return any(screen.idle() for screen in self.screens)

    def close(self) -> None:
        if self.screens:
            try:
                self._pop()
            finally:  # A screen that fails to close must not keep the one beneath from saving.
                self.close()

    def _pop(self) -> None:
        screen = self.screens.pop()
        screen.close()
        self.farewell = screen.farewell or self.farewell

    def _apply(self, change: Change) -> None:
        if isinstance(change, Quit):
            self.farewell = change.farewell
            self.close()
        for _ in range(change.screens if isinstance(change, Pop) else isinstance(change, Replace)):
            self._pop()
        if isinstance(change, Pop) and self.screens:
            self.screens[-1].uncover()
        if isinstance(change, Push | Replace):
            self.screens.append(change.screen)
