"""The screen for a scene that compares two methods, side by side and in step."""

from collections.abc import Sequence
from typing import Final, TypeVar

from game.boards.astar import Heuristic
from game.core.errors import printable
from game.storage.scenes import VIEWS, Scene
from game.ui.console import Console
from game.ui.export.slides import Pane, Slide, slide_camera, tile_pixels
from game.ui.map.picture import Camera, Picture, follow, largest_tile
from game.ui.screen import Change
from game.ui.style import Style
from game.ui.watch.lessons import searching
from game.ui.watch.lessons.contrasts import (
    STAGES,
    USUAL_TURNS,
    running_beside_fleeing,
    searches_beside_a_board,
)
from game.ui.watch.lessons.steps import Drawer, Side, Step
from game.ui.watch.monsters.studio import Studio, scene_screen
from game.ui.watch.stepper import Stepper, panes_in, swatches
from game.ui.widgets import Box, Line

T = TypeVar("T")

_SPEED: Final = 2
_SEARCH_SPEED: Final = 8
_SLOW_TICKS: Final = 10  # For which a step with a caption of its own stays.
_NOTE_ROWS: Final = 2


def open_scene(style: Style, scene: Scene) -> "Studio | Lesson":
    return Lesson(style, scene) if scene.compare else scene_screen(style, scene)


class Lesson(Stepper):
    def __init__(self, style: Style, scene: Scene) -> None:
        super().__init__(style, _SPEED)
        greedy, rows = scene.compare == "greedy", scene.rows()
        self._searches = searching.Searches(scene) if scene.compare == "search" else None
        self._views: Sequence[str] = searching.VIEWS if self._searches else [v for v in VIEWS if v != "worn"]
        self._heuristics = searching.CHOICES if self._searches else ()
        self.view = scene.view if scene.view in self._views else self._views[0]
        self.heuristic = scene.heuristic
        self.title = printable(" ".join(scene.title.split()))
        self.last = (scene.turns or USUAL_TURNS) + STAGES * greedy
        self._size = max(map(len, rows)), len(rows)
        self._coming = (running_beside_fleeing if greedy else searches_beside_a_board)(scene)
        self._steps = [] if self._searches else [next(self._coming)]
        if self._searches:
            self.last, self.transport.speed = self._searches.last, _SEARCH_SPEED
        self._drawn: dict[
            tuple[Drawer, str], Picture
        ] = {}  # For the latest slide, as the next may repeat it.
        self._cameras: list[Camera | None] = [None, None]
        self._lingered = 0

    def step(self, index: int, heuristic: Heuristic | None = None) -> Step:
        if self._searches:
            return self._searches.step(index, heuristic or self.heuristic)
        while len(self._steps) <= index:
            self._steps.append(next(self._coming))
        return self._steps[index]

    def status(self, index: int) -> str:
        return self.step(index).status

    def caption(self, index: int) -> str:
        return printable(" ".join(self.step(index).caption.split()))

    def legend(self, index: int, style: Style) -> Line:
        numbers = [(f" numbers: {self.view}", "text")] * (self.view in ("f", "g", "h"))
        return [*swatches(self.step(index).key, style), *numbers]

    def own_keys(self) -> list[tuple[str, str]]:
        return [("v", f"view: {self.view}"), *[("h", "heuristic")] * bool(self._heuristics)]

    def handle_own(self, key: str) -> None:
        if key == "v":
            self.view = _after(self.view, self._views)
        elif key == "h" and self._heuristics:
            self.heuristic = _after(self.heuristic, self._heuristics)

    def tick(self) -> Change:
        self._lingered += 1
        if self.step(self.index).slow and self._lingered < _SLOW_TICKS:
            self.transport.tick()
            return None
        self._lingered = 0
        return super().tick()

    def draw_map(self, console: Console, box: Box) -> None:
        style, sides = self.style, self.step(self.index).sides
        for number, (side, pane) in enumerate(zip(sides, panes_in(box, 2, 2, _NOTE_ROWS), strict=True)):
            zoom, rows = max(largest_tile(self._size, pane), (2, 1))
            spare = max(0, pane.height - rows * self._size[1])  # The names and notes stay beside the maps.
            pane = pane._replace(y=pane.y + spare // 2, height=pane.height - spare)
            camera = self._cameras[number] = follow(
                self._cameras[number], pane, self._size, side.focus, zoom, rows
            )
            side.draw(camera, style, self.view).blit(console, halves=style.shades and not style.ascii)
            self.draw_pane_text(console, pane, side.label, side.notes, _NOTE_ROWS)

    def slide(self, index: int, style: Style, choices: bool = False) -> Slide:
        step, tile = self.step(index), tile_pixels(self._size, 2, most=40)
        camera, before, self._drawn = slide_camera(None, self._size, tile, (0, 0)), self._drawn, {}

        def pane(side: Side, view: str) -> Pane:
            key = side.draw, view
            self._drawn[key] = self._drawn.get(key) or before.get(key) or side.draw(camera, style, view)
            return Pane(self._drawn[key], side.label, side.notes, side.focus)

        panes = [pane(side, self.view) for side in step.sides]
        seconds = (_SLOW_TICKS if step.slow else 1) / self.transport.speed
        slide = Slide(step.status, panes, tile, self.caption(index), seconds, self.legend(index, style))
        if choices:
            slide.legend = swatches(step.key, style)
            slide.view, slide.method = self.view, self.heuristic * bool(self._heuristics)
            for heuristic in self._heuristics or (None,):
                sides = self.step(index, heuristic).sides
                slide.methods[heuristic or ""] = {
                    view: [pane(side, view) for side in sides] for view in self._views
                }
        return slide


def _after(now: T, ring: Sequence[T]) -> T:
    return ring[(ring.index(now) + 1) % len(ring)]
