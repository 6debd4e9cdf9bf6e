"""Playing, pausing and speed, which watching monsters and watching a generator have in common."""

from dataclasses import dataclass, field
from time import monotonic

from game.ui.style import Style
from game.ui.widgets import Line

SPEEDS = (1, 2, 4, 8, 15, 30, 60, 120)  # Steps a second.
_MOST_FRAMES = 30  # A second. Above that speed a frame takes several steps.
_FASTER = {"+": 1, "=": 1, "-": -1, "_": -1}

STEPS = {".": 1, ",": -1, ">": 10, "<": -10}


@dataclass
class Transport:
    speed: int = 4
    playing: bool = True
    _ticked: float = field(default_factory=monotonic)

    def handle(self, key: str) -> bool:
        """Return whether the key was one of the transport's."""
        if key == " ":
            self.playing = not self.playing
        elif key in _FASTER:
            self.speed = SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(self.speed) + _FASTER[key]))]
        return key == " " or key in _FASTER

    def delay(self) -> float | None:
        """Count from the last tick, so that the time it takes to play and draw does not slow the pace."""
        if not self.playing:
            return None
        return max(0.0, self._ticked + 1 / min(self.speed, _MOST_FRAMES) - monotonic())

    def tick(self) -> int:
        """Return how many steps to take now."""
        self._ticked = monotonic()
        return max(1, self.speed // _MOST_FRAMES)

    def keys(self) -> list[tuple[str, str]]:
        run = "pause" if self.playing else "play "
        return [("Space", run), (", .", "step"), ("- +", "speed"), ("r", "restart")]

    def label(self, style: Style) -> Line:
        if self.playing:
            return [(f"{style.glyph('▶', '>')} {self.speed}/s", "good")]
        return [("paused", "accent")]
