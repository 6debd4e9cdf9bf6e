"""The watch screen: the controls and overlays, over any reel."""

from collections.abc import Sequence

from tcod.console import Console

from game.storage.scenes import VIEWS
from game.ui.inputs import RUN_KEYS, STEP_KEYS, Input, Mouse
from game.ui.menu import Page
from game.ui.screen import Change, Pop, Push, Screen
from game.ui.style import Style
from game.ui.watch.chrome import draw_heading, draw_key_rows
from game.ui.watch.help import help_lines
from game.ui.watch.lens import Lens
from game.ui.watch.reel import Reel
from game.ui.watch.transport import STEPS, Transport
from game.ui.watch.view import WIDEST_ZOOM, View
from game.ui.widgets import Line, wrapped

_PAN = (4, 2)
_WHEEL = {"wheel_up": (0, -2), "wheel_down": (0, 2)}


class WatchScreen(Screen):
    def __init__(self, style: Style, reel: Reel, lens: Lens | None = None, speed: int = 4) -> None:
        self.style, self.reel, self.lens = style, reel, lens or Lens()
        self.transport = Transport(speed)
        self.view = View(style, reel, self.lens)
        self.message = ""  # Shown in place of the caption, until the next key.
        self._resume = False  # Whether to play on when the flood has been shown.
        self.lens.track(reel.index, reel.frame())

    def draw(self, console: Console) -> None:
        frame, style = self.reel.frame(), self.style
        self.view.draw(console, self.note(console.width - 2))
        where = f"depth {frame.world.floor.depth}  seed {frame.world.seed}  turn {frame.turn}  "
        draw_heading(console, self.reel.title, [(where, "dim"), *self.transport.label(style)], style)
        draw_key_rows(console, self.key_rows(), style)

    def note(self, width: int) -> Sequence[Line]:
        return wrapped(self.message or self.reel.caption, width, "accent" if self.message else "text")

    def key_rows(self) -> list[list[tuple[str, str]]]:
        return [
            [*self.transport.keys(), ("arrows", "pan"), ("c", "follow"), ("Esc", "back")],
            [
                *(("Tab", "board"), ("m", "monster"), ("v", "view"), ("f", "flood")),
                *(("t", "trails"), ("o", "route"), ("z", "zoom"), ("?", "help")),
            ],
        ]

    def delay(self) -> float | None:
        return self.transport.delay()

    def tick(self) -> Change:
        for _ in range(self.transport.tick()):
            if self.lens.flooded is not None:
                self._spread(1)
            elif self.transport.playing:
                before = self.reel.index
                self.seek(before + 1)
                self.transport.playing = self.reel.index not in (before, self.reel.length)
        return None

    def seek(self, index: int) -> None:
        self.reel.seek(index)
        self.lens.track(self.reel.index, self.reel.frame())

    def handle(self, event: Input) -> Change:
        if isinstance(event, Mouse):
            self._point(event)
            return None
        key, self.message = event.name, ""
        if key == "esc" and self.lens.flooded is not None:
            self._toggle_flood()
        elif key in ("esc", "q"):
            return Pop()
        elif key in ("?", "f1"):
            return Push(Page(self.style, "Watching", help_lines))
        elif not self.transport.handle(key):
            self._move(key)
            self._look(key)
        return None

    def _move(self, key: str) -> None:
        if key in STEPS:
            self.transport.playing = self._resume = False
            if self.lens.flooded is not None:
                self._spread(STEPS[key])
            elif STEPS[key] < 0:
                self.seek(self.reel.index + STEPS[key])
            else:
                for _ in range(STEPS[key]):  # One at a time, so that trails have no gaps.
                    self.seek(self.reel.index + 1)
        elif key == "r":
            self.reel.restart()
            self.lens.flooded, self.transport.playing = None, True
            self.seek(self.reel.index)
        elif way := STEP_KEYS.get(key) or RUN_KEYS.get(key):
            far = 4 if key in RUN_KEYS else 1
            self.view.pan((way[0] * _PAN[0] * far, way[1] * _PAN[1] * far))

    def _look(self, key: str) -> None:
        lens, view, frame = self.lens, self.view, self.reel.frame()
        if key in ("tab", "shift+tab", "m", "M"):
            choose = lens.choose_next if key in "mM" else lens.choose_next_board
            choose(frame, 1 if key in ("tab", "m") else -1)
            lens.flooded = view.centre = None
        elif key == "c":
            view.centre = view.camera = None
        elif key == "v":
            lens.view = VIEWS[(VIEWS.index(lens.view) + 1) % len(VIEWS)]
        elif key == "t":
            lens.trails = not lens.trails
        elif key == "o":
            lens.route = not lens.route
        elif key == "z" and view.camera:
            view.zoom = (view.zoom or view.camera.zoom) % WIDEST_ZOOM + 1
        elif key == "f":
            self._toggle_flood()

    def _point(self, mouse: Mouse) -> None:
        at = self.view.tile_at(mouse.at)
        if mouse.action in _WHEEL:
            self.view.pan(_WHEEL[mouse.action])
        elif mouse.action == "press" and at:
            self.lens.flooded = None
            self.lens.choose_at(self.reel.frame(), at)

    def _levels(self) -> list[int]:
        subject = self.lens.subject(self.reel.frame())
        return subject.levels() if subject else []

    def _toggle_flood(self) -> None:
        if self.lens.flooded is not None:
            self.lens.flooded, self.transport.playing = None, self._resume
        elif levels := self._levels():
            self._resume, self.transport.playing = self.transport.playing, True
            self.lens.flooded = levels[0]
        else:
            self.message = "There is no board here to flood. Tab finds one."

    def _spread(self, rings: int) -> None:
        """Move the flood's edge. Past its last ring, go back to the turns."""
        levels, edge = self._levels(), self.lens.flooded or 0
        ring = sum(level < edge for level in levels) + rings
        if ring < len(levels):
            self.lens.flooded = levels[max(0, ring)] if levels else None
        else:
            self._toggle_flood()
