"""A screen that plays a fixed number of steps in one pane or several: a build, or a lesson."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Final

from game.ui.console import Console
from game.ui.export.slides import MOST_TURNS, Slide
from game.ui.inputs import Input, Key
from game.ui.screen import Change, Pop, Push, Screen
from game.ui.style import Style
from game.ui.watch.chrome import draw_heading, draw_key_rows
from game.ui.watch.transport import STEPS, Transport
from game.ui.widgets import Box, Line, Span, bar, fill, paragraphs, whole, wrapped, write, write_lines

_MOST_CAPTION_ROWS: Final = 3


class Stepper(Screen):
    title: str
    last: int

    def __init__(self, style: Style, speed: int) -> None:
        self.style, self.transport = style, Transport(speed)
        self.index = 0
        self.message = ""  # Shown in place of the caption, until the next key.

    @abstractmethod
    def draw_map(self, console: Console, box: Box) -> None: ...

    @abstractmethod
    def status(self, index: int) -> str: ...

    @abstractmethod
    def caption(self, index: int) -> str: ...

    @abstractmethod
    def legend(self, index: int, style: Style) -> Line: ...

    @abstractmethod
    def slide(self, index: int, style: Style, choices: bool = False) -> Slide: ...

    def own_keys(self) -> list[tuple[str, str]]:
        return []

    def handle_own(self, key: str) -> None:
        """Take a key that is not one for stepping."""

    def draw(self, console: Console) -> None:
        style, width = self.style, console.width - 2
        fill(console, whole(console), style)
        foot = console.height - 2 - (_MOST_CAPTION_ROWS if console.width < 120 else 2)
        self.draw_map(console, Box(0, 1, console.width, foot - 1))
        caption = wrapped(
            self.message or self.caption(self.index), width, "accent" if self.message else "text"
        )
        write_lines(console, Box(1, foot, width, console.height - 2 - foot), caption, style)
        gauge = bar(self.index, self.last, 10, "accent", style)
        status = [(self.status(self.index) + " ", "dim"), *gauge, ("  ", "dim"), *self.transport.label(style)]
        draw_heading(console, self.title, status, style)
        first = [
            *self.transport.keys(),
            ("Home End", "ends"),
            *[("p", "export")] * style.desktop,
            ("Esc", "back"),
        ]
        draw_key_rows(console, [first, self.own_keys()], style)
        if style.colors != "none":
            legend = self.legend(self.index, style)
            write(
                console, width + 1 - sum(len(text) for text, _ in legend), console.height - 1, legend, style
            )

    def draw_pane_text(
        self, console: Console, pane: Box, label: str, notes: Sequence[Span], rows: int
    ) -> None:
        write(console, pane.x, pane.y - 1, [(label.center(pane.width), "accent")], self.style, pane.width)
        below = Box(pane.x + 1, pane.y + pane.height, pane.width - 1, rows)
        write_lines(console, below, paragraphs(notes, below.width), self.style)

    def slides(self, turns: int | None, choices: bool) -> Iterator[Slide]:
        """With more steps than an animation may have, take them at even intervals."""
        last, style = self.last if turns is None else min(turns, self.last), self.style.in_full()
        for index in [*range(0, last, max(1, -(-last // MOST_TURNS))), last]:
            yield self.slide(index, style, choices)

    def still(self, turns: int | None) -> Slide:
        """Return the slide for a still picture: the finished result, unless the user has begun to step."""
        shown = self.last if self.index == 0 and self.transport.playing else self.index
        return self.slide(shown if turns is None else min(turns, self.last), self.style.in_full())

    def delay(self) -> float | None:
        return self.transport.delay()

    def tick(self) -> Change:
        self.index = min(self.last, self.index + self.transport.tick())
        self.transport.playing = self.index < self.last
        return None

    def handle(self, event: Input) -> Change:
        if not isinstance(event, Key):
            return None
        key, self.message = event.name, ""
        steps = STEPS | {"home": -self.last, "end": self.last}
        if key in ("esc", "q"):
            return Pop()
        if key == "p" and self.style.desktop:
            from game.ui.watch.saving import ask_to_export

            return Push(ask_to_export(self.style, self, self.tell))
        if key == "r" or (key == " " and self.index == self.last):
            self.index, self.transport.playing = 0, True
        elif key in steps:
            self.index, self.transport.playing = max(0, min(self.last, self.index + steps[key])), False
        elif not self.transport.handle(key):
            self.handle_own(key)
        return None

    def tell(self, message: str) -> None:
        self.message = message


def panes_in(box: Box, count: int, across: int, notes: int) -> list[Box]:
    """Return a box for each map, with a row above it for its name and `notes` rows beneath."""
    width, height = box.width // across, box.height // -(-count // across)
    return [
        Box(
            box.x + box.width % across // 2 + n % across * width,
            box.y + n // across * height + 1,
            width - 1,
            max(1, height - 1 - notes),
        )
        for n in range(count)
    ]


def swatches(entries: Sequence[Span], style: Style) -> Line:
    """Return a key to some colours, from what each means and its name."""
    return [(f"{style.glyph('■', '#')} {meaning} ", color) for meaning, color in entries]
