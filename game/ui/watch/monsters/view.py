"""The watch screen's layout: the map, a key to its board, the sidebar and the caption."""

from collections.abc import Sequence

from game.boards.flood import UNREACHED, Board
from game.boards.route import Route
from game.core.geometry import Pos, moved
from game.ui.console import Console
from game.ui.map.picture import TILE_SIZES, Camera, follow, largest_tile
from game.ui.style import Style
from game.ui.watch.monsters import overlays, sidebar
from game.ui.watch.monsters.drawing import draw_turn
from game.ui.watch.monsters.frames import Frame, FrameSource
from game.ui.watch.monsters.options import Subject, ViewOptions
from game.ui.widgets import Box, Line, fill, whole, write, write_lines

KEY_ROWS = 2
_NOTE_ROWS = 3
_LARGEST_CHOSEN = TILE_SIZES.index((7, 3))


class View:
    def __init__(self, style: Style, source: FrameSource, options: ViewOptions) -> None:
        self.style, self.source, self.options = style, source, options
        self.camera: Camera | None = None
        self.tile: Pos | None = None  # Columns and rows. None fits the map.
        self.centre: Pos | None = None  # Where the viewer has panned to. None follows the subject.
        self.cursor: Pos | None = None
        self.marks: dict[Pos, str] = {}  # Shown with the cursor: places that have no look of their own.
        self.held = False  # The map must not slide from under a mouse that is painting.
        self._digits = 1  # Of the longest number yet. Tiles would jump in size if it could fall.

    def tile_at(self, cell: Pos) -> Pos | None:
        return self.camera.tile_at(cell) if self.camera else None

    def pan(self, by: Pos) -> None:
        if self.camera:
            self.centre = moved(self.camera.middle(), by)
            self.camera = self._aim(self.camera.box, self.centre)

    def next_tile_size(self) -> None:
        if self.camera:
            now = self.tile or (self.camera.zoom, self.camera.rows)
            self.tile = next(
                (size for size in TILE_SIZES[: _LARGEST_CHOSEN + 1] if size > now), TILE_SIZES[0]
            )

    def draw_alone(self, console: Console, box: Box) -> None:
        frame = self.source.frame()
        self._draw_map(console, box, frame, self.options.subject(frame), None)

    def draw(self, console: Console, note: Sequence[Line]) -> None:
        """Draw all but the heading and the keys, with `note` beneath the map."""
        style, frame, options = self.style, self.source.frame(), self.options
        subject = options.subject(frame)
        route = overlays.true_route(frame.world, subject) if subject and options.route else None
        foot = console.height - KEY_ROWS - _NOTE_ROWS
        width = 26 if console.width < 110 else 33
        side = Box(console.width - width, 1, width, foot - 2)
        fill(console, whole(console), style)
        self._draw_map(console, Box(0, 1, side.x, side.height), frame, subject, route)
        fill(console, side, style, "panel")
        lines = sidebar.side_lines(frame, subject, options, route, (width - 2, side.height), style)
        write_lines(console, side._replace(x=side.x + 1), lines, style)
        fill(console, Box(0, foot - 1, console.width, 1), style, "panel")
        write(console, 1, foot - 1, sidebar.legend(frame.world, subject, options, style), style)
        write_lines(console, Box(1, foot, console.width - 2, _NOTE_ROWS), note, style)

    def _aim(self, box: Box, focus: Pos) -> Camera:
        land = self.source.frame().world.floor.land
        least = 2 if box.width >= 110 or self.options.flooded is not None else 1
        if self.options.view == "numbers":  # Without shades of colour, only a gap can part two numbers.
            least = max(2, self._digits + (not self.style.shades))
        zoom, rows = self.tile or max(largest_tile((land.width, land.height), box), (least, 1))
        steady = self.camera if self.cursor or not self.centre else None
        if self.held and steady and (steady.box, steady.zoom, steady.rows) == (box, zoom, rows):
            return steady
        return follow(steady, box, (land.width, land.height), focus, zoom, rows)

    def _draw_map(
        self, console: Console, box: Box, frame: Frame, subject: Subject | None, route: Route | None
    ) -> None:
        options = self.options
        board = options.board_of(subject)
        if board and options.view == "numbers":
            self._digits = max(self._digits, _longest_number(board))
        else:
            self._digits = 1
        self.camera = self._aim(box, self.cursor or self.centre or options.focus(frame, subject))
        picture = draw_turn(self.camera, frame, self.source.index, options, subject, self.style, route)
        if self.cursor:
            for at, glyph in self.marks.items():
                if at not in frame.world:
                    picture.put(at, glyph, self.style["back"], self.style["cyan"])
            picture.invert(self.cursor)
        picture.blit(console, halves=self.style.shades and not self.style.ascii)


def _longest_number(board: Board) -> int:
    values = board.values[board.values != UNREACHED]
    return max(len(str(values.min(initial=0))), len(str(values.max(initial=0))))
