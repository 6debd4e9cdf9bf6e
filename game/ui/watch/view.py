"""The watch screen's layout: the map, a key to its board, the sidebar and the caption."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from tcod.console import Console

from game.boards.route import Route
from game.core.geometry import Pos, moved
from game.engine.terms import NOTICED
from game.ui.map.actors import draw_hero, draw_items, draw_monsters, draw_plans, mark_attackers
from game.ui.map.ground import LIT, draw_ground
from game.ui.map.picture import Camera, Picture, follow
from game.ui.style import Style
from game.ui.watch import mind, overlays
from game.ui.watch.lens import Lens, Subject
from game.ui.watch.reel import Frame, Reel
from game.ui.widgets import Box, Line, fill, whole, wrapped, write, write_lines
from game.ui.words.events import sentences
from game.ui.words.minds import EXPLORE_BOARD

KEY_ROWS = 2
_GAPPED = 3  # Columns a tile: two digits and a gap.
WIDEST_ZOOM = 4  # At this, a tile is two rows high as well.


class View:
    def __init__(self, style: Style, reel: Reel, lens: Lens) -> None:
        self.style, self.reel, self.lens = style, reel, lens
        self.camera: Camera | None = None
        self.zoom: int | None = None  # None fits the map.
        self.centre: Pos | None = None  # Where the viewer has panned to. None follows the subject.
        self.cursor: Pos | None = None
        self._box = Box(0, 0, 0, 0)
        self.held = False  # The map must not slide from under a mouse that is painting.

    def tile_at(self, cell: Pos) -> Pos | None:
        if self.camera is None or not self._box.contains(cell):
            return None
        top, rows = self._box.y, 2 if self.camera.zoom == WIDEST_ZOOM else 1
        return self.camera.tile_at((cell[0], top + (cell[1] - top) // rows))

    def pan(self, by: Pos) -> None:
        if self.camera:
            self.centre = moved(self.camera.middle(), by)
            self.camera = self._aim(self._box, self.centre)

    def draw_alone(self, console: Console, box: Box) -> None:
        frame = self.reel.frame()
        self._draw_map(console, box, frame, self.lens.subject(frame), None)

    def draw(self, console: Console, note: Sequence[Line]) -> None:
        """Draw all but the heading and the keys, with `note` beneath the map."""
        style, frame = self.style, self.reel.frame()
        subject = self.lens.subject(frame)
        route = overlays.true_route(frame.world, subject) if subject and self.lens.route else None
        side, rows = 26 if console.width < 110 else 32, 3
        foot = console.height - KEY_ROWS - rows
        fill(console, whole(console), style)
        self._draw_map(console, Box(0, 1, console.width - side, foot - 2), frame, subject, route)
        self._draw_side(console, Box(console.width - side, 1, side, foot - 2), frame, subject, route)
        self._draw_legend(console, foot - 1, subject)
        write_lines(console, Box(1, foot, console.width - 2, rows), note, style)

    def _aim(self, box: Box, focus: Pos) -> Camera:
        land = self.reel.frame().world.floor.land
        fits = min(WIDEST_ZOOM if 2 * land.height <= box.height else _GAPPED, box.width // land.width)
        least = 2 if box.width >= 110 or self.lens.flooded is not None else 1
        if self.lens.view == "numbers":  # Without shades of colour, only a gap can part two numbers.
            least = 2 if self.style.colors in ("true", "256") else _GAPPED
        zoom, self._box = self.zoom or max(fits, least), box
        if zoom == WIDEST_ZOOM:
            box = box._replace(height=box.height // 2)
        steady = self.camera if self.cursor or not self.centre else None
        if self.held and steady and (steady.box, steady.zoom) == (box, zoom):
            return steady
        return follow(steady, box, (land.width, land.height), focus, zoom)

    def _draw_map(
        self, console: Console, box: Box, frame: Frame, subject: Subject | None, route: Route | None
    ) -> None:
        style, lens, world = self.style, self.lens, frame.world
        floor = world.floor
        followed = (
            subject.at
            if subject and (lens.chosen is not None or world.hero.hp <= 0 or not lens.explorer)
            else world.hero.at
        )
        self.camera = self._aim(box, self.cursor or self.centre or followed)
        picture = Picture(self.camera, (floor.land.width, floor.land.height))
        act = world.catalog.plan(floor.depth).act
        draw_ground(picture, floor.land, LIT, style, act, floor.generator == "cave")
        picture.back[..., :3] = picture.back[..., :3] // 3 + np.array(style["back"], np.uint8) // 2
        if subject and subject.board:
            overlays.draw_board(picture, world, subject.board, lens, style)
        if lens.trails and lens.flooded is None:
            overlays.draw_trails(picture, world, lens, self.reel.index, style)
        if route and lens.flooded is None:
            overlays.draw_route(picture, route, style)
        plans = [reading.decision for reading in frame.readings] if lens.flooded is None else []
        draw_plans(picture, world, plans, style)
        draw_items(picture, world, floor.items, style)
        draw_monsters(picture, floor.monsters.values(), style)
        if world.hero.hp > 0:
            draw_hero(picture, world, style)
        mark_attackers(picture, plans, style)
        if self.cursor:
            picture.invert(self.cursor)
        elif subject and subject.monster:
            picture.invert(subject.at)
        picture.blit(console)
        if self.camera.zoom == WIDEST_ZOOM:
            _double_rows(console, self.camera.box)

    def _draw_legend(self, console: Console, y: int, subject: Subject | None) -> None:
        style, lens = self.style, self.lens
        fill(console, Box(0, y, console.width, 1), style, "panel")
        if not (subject and subject.board):
            write(console, 1, y, [("No board is being read here. Tab finds one.", "dim")], style)
            return
        lowest, highest = overlays.heat_range(subject.board)
        write(console, 1, y, [(f"{lowest} ", "text")], style)
        x = 2 + len(str(lowest))
        for stop, band in enumerate(overlays.heat_bands(style)):
            glyph, back = (band, "panel") if style.colors == "none" else (" ", f"heat{stop}")
            console.print(x + 2 * stop, y, glyph * 2, fg=style["text"], bg=style[back])
        meaning = subject.reading.decision.mood.leads if subject.reading else EXPLORE_BOARD
        if lens.flooded is not None:
            count = int((subject.board.values <= lens.flooded).sum())
            meaning = f"flooded to {lens.flooded}: {count} of {subject.board.reached()} tiles"
        line = [(f" {highest}  ", "text"), (f"{subject.board_name}: ", "accent"), (meaning, "text")]
        write(console, x + 10, y, line, style)

    def _draw_side(
        self, console: Console, box: Box, frame: Frame, subject: Subject | None, route: Route | None
    ) -> None:
        style, world = self.style, frame.world
        fill(console, box, style, "panel")
        inside, width = Box(box.x + 1, box.y, box.width - 1, box.height), box.width - 2
        lines: list[Line] = []
        if subject:
            lines += [*mind.heading_lines(world, subject, style), []]
            if subject.reading and subject.board:
                pitch = 1 if box.height < 24 else 2
                mind.draw_nine(console, (inside.x, box.y + 3), pitch, subject, subject.reading, style)
                lines += [[]] * (2 * pitch + 2)
            lines += mind.reason_lines(world, subject, width)
        if self.lens.route:
            found = f"Shortest route: {len(route.tiles) - 1} steps, costing {route.length}." if route else ""
            lines += wrapped(found or "There is no route to show.", width, "good")
        told = [event for event in frame.events[:12] if event.kind is not NOTICED]
        said = Counter(sentences(world.catalog, told, unseen=True))
        news = [
            row
            for (text, color), n in said.items()
            for row in wrapped(text + f" (x{n})" * (n > 1), width, color)
        ]
        room = box.height
        news = news[: max(0, room - len(lines) - 1)]
        roster = self._roster(frame)[: max(0, room - len(lines) - len(news) - 1 - bool(news))]
        lines = [*lines, [], *roster][: room - len(news)]
        write_lines(console, inside, [*lines, *[[]] * (room - len(lines) - len(news)), *news], style)

    def _roster(self, frame: Frame) -> list[Line]:
        """Return a line for each kind and mood, nearest the hero first."""
        moods = {reading.decision.monster: reading.decision for reading in frame.readings}
        counts = Counter((decision.kind, decision.mood) for decision in moods.values())
        breeds = frame.world.catalog.breeds
        return [
            [
                (f"{breeds[kind].glyph} {breeds[kind].name.split()[-1]}", breeds[kind].color),
                (f" x{count} " if count > 1 else " ", "dim"),
                (mood.name, mood.color),
            ]
            for (kind, mood), count in counts.items()
        ]


def _double_rows(console: Console, box: Box) -> None:
    """Stretch a box to twice its height. Only walls and water run on into the new rows."""
    cells = np.repeat(console.rgba[box.y : box.y + box.height, box.x : box.x + box.width], 2, axis=0)
    for layer in ("ch", "fg"):  # Nearer the middle of the tile.
        cells[layer] = np.roll(cells[layer], 1, axis=1)
    glyphs = cells["ch"][1::2]
    southward, filling = (np.isin(glyphs, [*map(ord, kinds)]) for kinds in ("│┌┐├┤┬┼", "#▓▒░≈~"))
    glyphs[:] = np.where(southward, ord("│"), np.where(filling, glyphs, ord(" ")))
    console.rgba[box.y : box.y + 2 * box.height, box.x : box.x + box.width] = cells
