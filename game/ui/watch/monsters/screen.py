"""The watch screen: the controls and overlays, over any source of frames."""

from collections.abc import Iterator, Sequence
from functools import partial

from game.storage.scenes import VIEWS
from game.ui.console import Console
from game.ui.export.slides import Slide
from game.ui.inputs import RUN_KEYS, STEP_KEYS, Input, Mouse
from game.ui.menu import Page
from game.ui.screen import Change, Pop, Push, Screen
from game.ui.style import Style
from game.ui.watch.chrome import draw_heading, draw_key_rows
from game.ui.watch.monsters.exporting import Filming
from game.ui.watch.monsters.frames import FrameSource
from game.ui.watch.monsters.help import help_lines
from game.ui.watch.monsters.options import ViewOptions
from game.ui.watch.monsters.view import View
from game.ui.watch.transport import STEPS, Transport
from game.ui.widgets import Line, wrapped

_PAN = (4, 2)
_WHEEL = {"wheel_up": (0, -2), "wheel_down": (0, 2)}


class WatchScreen(Screen):
    def __init__(
        self, style: Style, source: FrameSource, options: ViewOptions | None = None, speed: int = 4
    ) -> None:
        self.style, self.source, self.options = style, source, options or ViewOptions()
        self.transport = Transport(speed)
        self.view = View(style, source, self.options)
        self.message = ""  # Shown in place of the caption, until the next key.
        self._resume = False  # Whether to play on when the flood has been shown.
        self.options.track(source.index, source.frame())

    @property
    def title(self) -> str:
        return self.source.title

    def filming(self) -> Filming:
        return Filming(self.source, self.options, self.transport.speed, self.style.in_full())

    def slides(self, turns: int | None, choices: bool) -> Iterator[Slide]:
        """Begin at the turn on show or, where a scene has been played to its end, at the first."""
        shown, filming = self.source.index, self.filming()
        if turns is None and shown == self.source.length:
            self.source.seek(0)
            filming.options.track(self.source.index, self.source.frame())
        try:
            for _ in filming.play(filming.usual_turns() if turns is None else turns):
                yield filming.slide(choices)
        finally:
            self.source.seek(shown)

    def still(self, turns: int | None) -> Slide:
        shown, filming = self.source.index, self.filming()
        try:
            for _ in filming.play(turns or 0):
                pass
            return filming.slide()
        finally:
            self.source.seek(shown)

    def tell(self, message: str) -> None:
        self.message = message

    def draw(self, console: Console) -> None:
        style = self.style
        self.view.draw(console, self.note(console.width - 2))
        where = self.source.status() + "  "
        draw_heading(console, self.source.title, [(where, "dim"), *self.transport.label(style)], style)
        draw_key_rows(console, self.key_rows(), style)

    def note(self, width: int) -> Sequence[Line]:
        return wrapped(self.message or self.source.caption, width, "accent" if self.message else "text")

    def key_rows(self) -> list[list[tuple[str, str]]]:
        return [
            [
                *self.transport.keys(),
                ("arrows", "pan"),
                *[("p", "export")] * self.style.desktop,
                ("Esc", "back"),
            ],
            [
                *(("Tab", "board"), ("m", "monster"), ("v", "view"), ("f", "flood")),
                *(("t", "trails"), ("o", "route"), ("z", "zoom"), ("?", "help")),
            ],
        ]

    def delay(self) -> float | None:
        return self.transport.delay()

    def tick(self) -> Change:
        for _ in range(self.transport.tick()):
            if self.options.flooded is not None:
                self._spread(1)
            elif self.transport.playing:
                before = self.source.index
                self.seek(before + 1)
                self.transport.playing = self.source.index not in (before, self.source.length)
        return None

    def seek(self, index: int) -> None:
        self.source.seek(index)
        self.options.track(self.source.index, self.source.frame())

    def handle(self, event: Input) -> Change:
        if isinstance(event, Mouse):
            self._point(event)
            return None
        key, self.message = event.name, ""
        if key == "esc" and self.options.flooded is not None:
            self._toggle_flood()
        elif key in ("esc", "q"):
            return Pop()
        elif key in ("?", "f1"):
            return Push(Page(self.style, "Watching", partial(help_lines, pictures=self.style.desktop)))
        elif key == "p" and self.style.desktop:
            from game.ui.watch.saving import ask_to_export

            return Push(ask_to_export(self.style, self, self.tell))
        elif not self.transport.handle(key):
            self._move(key)
            self._look(key)
        return None

    def _move(self, key: str) -> None:
        if key in STEPS:
            self.transport.playing = self._resume = False
            if self.options.flooded is not None:
                self._spread(STEPS[key])
            elif STEPS[key] < 0:
                self.seek(self.source.index + STEPS[key])
            else:
                for _ in range(STEPS[key]):  # One at a time, so that trails have no gaps.
                    self.seek(self.source.index + 1)
        elif key == "r":
            self.source.restart()
            self.options.flooded, self.transport.playing = None, True
            self.seek(self.source.index)
        elif way := STEP_KEYS.get(key) or RUN_KEYS.get(key):
            far = 4 if key in RUN_KEYS else 1
            self.view.pan((way[0] * _PAN[0] * far, way[1] * _PAN[1] * far))

    def _look(self, key: str) -> None:
        options, view, frame = self.options, self.view, self.source.frame()
        if key in ("tab", "shift+tab", "m", "M"):
            choose = options.choose_next if key in "mM" else options.choose_next_board
            choose(frame, 1 if key in ("tab", "m") else -1)
            options.flooded = view.centre = None
        elif key == "c":
            view.centre = view.camera = None
        elif key == "v":
            options.view = VIEWS[(VIEWS.index(options.view) + 1) % len(VIEWS)]
        elif key == "t":
            options.trails = not options.trails
        elif key == "a":
            options.ahead = not options.ahead
        elif key == "o":
            options.route = not options.route
        elif key == "z":
            view.next_tile_size()
        elif key == "w" and not options.choose_next_term(frame):
            self.message = (
                "This monster has no errand, and its board is not a sum. Try `hollowstep watch miser`."
            )
        elif key == "f":
            self._toggle_flood()

    def _point(self, mouse: Mouse) -> None:
        at = self.view.tile_at(mouse.at)
        if mouse.action in _WHEEL:
            self.view.pan(_WHEEL[mouse.action])
        elif mouse.action == "press" and at:
            self.options.flooded = None
            self.options.choose_at(self.source.frame(), at)

    def _levels(self) -> list[int]:
        return self.options.levels(self.source.frame())

    def _toggle_flood(self) -> None:
        if self.options.flooded is not None:
            self.options.flooded, self.transport.playing = None, self._resume
        elif levels := self._levels():
            self._resume, self.transport.playing = self.transport.playing, True
            self.options.flooded = levels[0]
        else:
            self.message = "There is no board here to flood. Tab finds one."

    def _spread(self, rings: int) -> None:
        """Move the flood's edge. Past its last ring, go back to the turns."""
        levels, edge = self._levels(), self.options.flooded or 0
        ring = sum(level < edge for level in levels) + rings
        if ring < len(levels):
            self.options.flooded = levels[max(0, ring)] if levels else None
        else:
            self._toggle_flood()
