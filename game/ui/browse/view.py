"""What the browse screen shows: one map with its metrics, or a grid of thumbnails."""

from dataclasses import replace
from typing import Final

from game.core.errors import InputError, printable
from game.core.geometry import Pos
from game.lab.command_lines import flags
from game.ui.browse import sidebar
from game.ui.browse.maps import draw_shrunk, draw_tiles, fits
from game.ui.browse.shelf import Shelf, Specimen, unfinished
from game.ui.console import Console
from game.ui.pictures.overlays import available, overlays_of
from game.ui.pictures.picture import Picture
from game.ui.style import Style
from game.ui.watch.chrome import draw_heading
from game.ui.widgets import Box, Span, fill, whole, wrapped, write, write_lines

_THUMBNAIL: Final = (26, 10)  # Its least size in cells, with its label.
_MOST_THUMBNAILS: Final = (5, 4)


class View:
    def __init__(self, style: Style, shelf: Shelf) -> None:
        self.style, self.shelf = style, shelf
        self.grid = self.heat = False
        self.route = True
        self.overlay: str | None = "carry"  # It is drawn on the maps that have it.
        self.focus: Pos | None = None  # While zoomed in, the tile in the middle.
        self.knob: int | None = None  # While the parameters are open, the chosen one.
        self.across, self.page = 3, 6  # The grid's columns and thumbnails, as last drawn.
        self.thumbnails: dict[int, Box] = {}

    def draw(self, console: Console, message: Span | None) -> None:
        """Draw all but the last row."""
        style, shelf = self.style, self.shelf
        fill(console, whole(console), style)
        body = Box(0, 1, console.width, console.height - 3)
        specimen = shelf.specimen(shelf.seed)
        if self.grid:
            self._draw_grid(console, body)
        else:
            side = Box(console.width - sidebar.WIDTH - 1, 1, sidebar.WIDTH, body.height)
            self._draw_one(console, body._replace(width=side.x - 1), side)
        shown = replace(shelf.recipe, data=None, mods=(), edition=None, encoding=None)
        remark = [f"{name} {value}" for name, value in shelf.subject.fields.items() if name != "floor_name"]
        title = printable(", ".join([" ".join([shown.generator, *flags(shown)]), *remark]))
        size = "{1}x{0}  ".format(*specimen.picture.tiles.shape) if isinstance(specimen, Specimen) else ""
        status = [
            (f"{size}version {shelf.subject.version}  ", "dim"),
            (f"seed {shelf.spelled(shelf.seed)}", "accent"),
        ]
        draw_heading(console, title, status, style)
        query = [("query: ", "dim"), (printable(shelf.query.text), "text")] if shelf.query else []
        write(console, 1, console.height - 2, query, style)
        if message:  # A long one grows upward, over the map.
            lines = wrapped(printable(message[0]), console.width - 2, message[1])[:4]
            box = Box(0, console.height - 1 - len(lines), console.width, len(lines))
            fill(console, box, style)
            write_lines(console, box._replace(x=1), lines, style)

    def picture(self, specimen: Specimen) -> Picture:
        layout = specimen.sample.layout
        overlays = overlays_of(layout, [name for name in available(layout) if name == self.overlay])
        return replace(
            specimen.picture, route=specimen.picture.route if self.route else (), overlays=overlays
        )

    def next_overlay(self, specimen: Specimen) -> str:
        names = available(specimen.sample.layout)
        if not names:
            raise InputError("only caves have overlays")
        after = names.index(self.overlay) + 1 if self.overlay in names else 0
        self.overlay = names[after] if names[after:] else None
        return self.overlay or "none"

    def _draw_one(self, console: Console, box: Box, side: Box) -> None:
        style, specimen = self.style, self.shelf.specimen(self.shelf.seed)
        fill(console, Box(side.x - 1, side.y, side.width + 2, side.height), style, "panel")
        if self.knob is not None:
            whole_one = specimen if isinstance(specimen, Specimen) else None
            write_lines(
                console, side, sidebar.parameters(self.shelf.subject.knobs(), self.knob, whole_one), style
            )
        if not isinstance(specimen, Specimen):
            inner = Box(box.x + 2, box.y + box.height // 3, box.width - 4, box.height // 2)
            write_lines(console, inner, wrapped(printable(unfinished(specimen)), inner.width, "bad"), style)
            return
        picture = self.picture(specimen)
        if self.knob is None:
            write_lines(console, side, sidebar.facts(specimen, picture, side.height), style)
        if self.focus or fits(picture, box):
            height, width = picture.tiles.shape
            if self.focus:  # Held to where the map stops sliding, so that the way back takes effect at once.
                x = max(min(self.focus[0], width - (box.width + 1) // 2), box.width // 2)
                self.focus = x, max(min(self.focus[1], height - (box.height + 1) // 2), box.height // 2)
            draw_tiles(console, box, picture, style, self.heat, self.focus or picture.start)
        else:
            draw_shrunk(console, box, picture, style, self.heat, things=True)

    def _draw_grid(self, console: Console, body: Box) -> None:
        style, shelf = self.style, self.shelf
        self.across = min(body.width // _THUMBNAIL[0], _MOST_THUMBNAILS[0])
        down = min(body.height // _THUMBNAIL[1], _MOST_THUMBNAILS[1])
        self.page, width, height = self.across * down, body.width // self.across, body.height // down
        first = shelf.place - shelf.place % self.page
        self.thumbnails = {}
        for place, seed in enumerate(map(shelf.seed_at, range(first, min(first + self.page, shelf.count)))):
            row, column = divmod(place, self.across)
            box = self.thumbnails[seed] = Box(1 + column * width, body.y + row * height, width - 1, height)
            specimen, chosen = shelf.specimen(seed), seed == shelf.seed
            mark = style.glyph("▸", ">") if chosen else " "
            label = [(mark + shelf.spelled(seed), "accent" if chosen else "text")]
            if isinstance(specimen, Specimen):
                label += [(" match", "good")] if specimen.matches else []
                label += [(f" route {specimen.picture.facts.get('route', 'none')}", "dim")]
                below = box._replace(y=box.y + 1, height=height - 1)
                draw_shrunk(console, below, self.picture(specimen), style, self.heat, things=False)
            else:
                label += [(" unfinished", "bad")]
            fill(console, box._replace(height=1), style, "select" if chosen else "panel")
            write(console, box.x, box.y, label, style, box.width)
