"""The watch screen's turns as slides."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from game.boards.flood import Board
from game.storage.scenes import VIEWS
from game.ui.export.slides import (
    MOST_TURNS,
    SIDE_COLUMNS,
    Layer,
    Mind,
    Pane,
    Slide,
    slide_camera,
    tile_pixels,
)
from game.ui.map.picture import Camera, Picture
from game.ui.style import Style
from game.ui.watch.monsters import mind, overlays, sidebar
from game.ui.watch.monsters.drawing import draw_turn
from game.ui.watch.monsters.frames import FrameSource
from game.ui.watch.monsters.help import NINE_VALUES
from game.ui.watch.monsters.options import Subject, ViewOptions, subjects
from game.ui.widgets import wrapped

USUAL_TURNS: Final = 60
MOST_BOARDS: Final = 12  # On one turn of a page.

_LEAST_TILE: Final = 24
_SIDE_ROWS: Final = 22


class Filming:
    """Plays a source of frames on from where it stands. It has its own copy of the view's options."""

    def __init__(self, source: FrameSource, options: ViewOptions, speed: int, style: Style) -> None:
        self.source, self.style, self.seconds = source, style, max(0.05, 1 / speed)
        self.options = replace(options, tracks=dict(options.tracks), wear=options.wear.copy())
        land = source.frame().world.floor.land
        self.tile = tile_pixels((land.width + SIDE_COLUMNS // 3, land.height), least=_LEAST_TILE)
        self._camera: Camera | None = None

    def usual_turns(self) -> int:
        """Return the turns to where playing pauses, if that is near enough."""
        left = (self.source.length or 0) - self.source.index
        return left if 0 < left <= MOST_TURNS else USUAL_TURNS

    def play(self, turns: int) -> Iterator[None]:
        """Stop at each frame, this one first, until so many turns have passed or there are no more."""
        source = self.source
        last_turn, last_index = source.frame().turn + turns, source.index + turns
        yield
        self.options.flooded = None
        while source.frame().turn < last_turn and (before := source.index) < last_index:
            source.seek(before + 1)
            if source.index == before:
                return
            self.options.track(source.index, source.frame())
            yield

    def slide(self, choices: bool = False) -> Slide:
        frame, options, style = self.source.frame(), self.options, self.style
        world, subject = frame.world, options.subject(frame)
        size = world.floor.land.width, world.floor.land.height
        self._camera = slide_camera(self._camera, size, self.tile, options.focus(frame, subject))
        route = overlays.true_route(world, subject) if subject and options.route else None
        slide = Slide(
            self.source.status(),
            [Pane(self._draw(self._camera, subject, options, ringed=not choices))],
            self.tile,
            self.source.caption,
            self.seconds,
            sidebar.legend(world, subject, options, style),
            sidebar.side_lines(frame, subject, options, route, (SIDE_COLUMNS, _SIDE_ROWS), style),
            chosen=subject.id if subject else None,
            view=options.view,
        )
        if choices:
            self._add_choices(slide, self._camera, subject)
        return slide

    def _draw(
        self, camera: Camera, subject: Subject | None, options: ViewOptions, ringed: bool = False
    ) -> Picture:
        frame = self.source.frame()
        route = overlays.true_route(frame.world, subject) if subject and options.route else None
        return draw_turn(camera, frame, self.source.index, options, subject, self.style, route, ringed)

    def _add_choices(self, slide: Slide, camera: Camera, chosen: Subject | None) -> None:
        frame, picture = self.source.frame(), slide.panes[0].picture
        whole = replace(self.options, term="", flooded=None)
        plain, worn = replace(whole, view="plain"), replace(whole, view="worn")
        slide.layers += [
            Layer({"plain": self._draw(camera, None, plain)}, [("No board is shown.", "dim")]),
            Layer(
                {"worn": self._draw(camera, None, worn)}, sidebar.legend(frame.world, None, worn, self.style)
            ),
        ]
        slide.news, slide.hint = sidebar.news(frame), NINE_VALUES
        shown = [each for each in subjects(frame) if picture.shows(each.at) and each.id != slide.chosen]
        places: dict[Board | None, dict[str, int]] = {None: {}}
        for subject in [chosen, *shown] if chosen else shown:
            lines = mind.mind_lines(frame.world, subject, "", SIDE_COLUMNS, True, self.style)
            if subject.board and subject.board not in places and len(places) <= MOST_BOARDS:
                terms = ["", *subject.parts() * (subject is chosen or not subject.legs)]
                places[subject.board] = {term: len(slide.layers) + n for n, term in enumerate(terms)}
                slide.layers += [self._layer(camera, subject, replace(whole, term=term)) for term in terms]
            elif subject.board not in places:
                lines += wrapped(
                    f"Its board is left out: a turn holds {MOST_BOARDS}.", SIDE_COLUMNS, "orange"
                )
            name = f"{subject.monster.breed.name} {subject.id}" if subject.monster else "hero"
            slide.minds.append(Mind(subject.id, name, subject.at, lines, places.get(subject.board, {})))

    def _layer(self, camera: Camera, subject: Subject, options: ViewOptions) -> Layer:
        views: dict[str, Picture] = {
            view: self._draw(camera, subject, replace(options, view=view))
            for view in VIEWS
            if view not in ("plain", "worn")
        }
        return Layer(
            views,
            sidebar.legend(self.source.frame().world, subject, replace(options, view="heat"), self.style),
        )
