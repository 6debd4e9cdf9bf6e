"""One moment of a screen as plain data, from which a GIF, a PNG and a web page are all made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple, Protocol

from game.core.geometry import Pos
from game.ui.map.picture import Camera, Picture, follow
from game.ui.widgets import Box, Line, Span

MOST_TURNS: Final = 300  # In an animation. Pillow holds every frame of a GIF until the end.
SIDE_COLUMNS: Final = 31
DIGIT_PIXELS: Final = 10

_NARROW_DIGIT: Final = 5  # On a tile with room for two digits, more are made smaller, down to this.
_ROOM: Final = (1400, 720)  # Pixels for the maps of one slide.


class Pane(NamedTuple):
    """A map, with a name above it and paragraphs beneath."""

    picture: Picture
    label: str = ""
    notes: Sequence[Span] = ()
    focus: Pos | None = None  # What a page that is zoomed in keeps in sight.


class Mind(NamedTuple):
    """What choosing a monster shows: its lines of the sidebar, and its board."""

    id: int
    name: str
    at: Pos
    lines: Sequence[Line]
    boards: dict[str, int]  # Places in `layers`: "" is the whole board's, and the others are its terms'.


class Layer(NamedTuple):
    """The map under one board: a picture for each way of drawing it, and the key to its colours."""

    views: dict[str, Picture]
    legend: Line


@dataclass
class Slide:
    status: str
    panes: list[Pane]
    tile: int  # Pixels.
    caption: str
    seconds: float
    legend: Line = ()
    side: Sequence[Line] | None = None
    # The rest is only for a page, whose reader can choose.
    layers: list[Layer] = field(default_factory=list)  # The first is the plain view, and the second the worn.
    minds: list[Mind] = field(default_factory=list)
    news: Sequence[Span] = ()
    hint: str = ""
    methods: dict[str, dict[str, list[Pane]]] = field(default_factory=dict)  # A lesson's, by view.
    chosen: int | None = None
    view: str = ""
    method: str = ""


class Exportable(Protocol):
    """A screen that can be written to a file. Neither method changes what the screen shows."""

    @property
    def title(self) -> str: ...

    def slides(self, turns: int | None, choices: bool) -> Iterator[Slide]:
        """Yield so many turns, or its usual number. With `choices`, fill in each slide's layers and minds."""

    def still(self, turns: int | None) -> Slide:
        """Return the slide that so many turns lead to, or the one on show."""


def tile_pixels(size: Pos, panes: int = 1, least: int = 1, most: int = 32) -> int:
    """Return the largest tile at which so many maps fit a slide side by side."""
    return max(least, min(most, _ROOM[0] // (panes * size[0]), _ROOM[1] // size[1]))


def slide_camera(camera: Camera | None, size: Pos, tile: int, focus: Pos) -> Camera:
    """Return a camera on as much of a map as fits a slide. Its zoom is a tile's room for digits."""
    digits = max(1, tile // (DIGIT_PIXELS if tile < 2 * DIGIT_PIXELS else _NARROW_DIGIT))
    box = Box(0, 0, min(size[0], _ROOM[0] // tile) * digits, min(size[1], _ROOM[1] // tile))
    return follow(camera, box, size, focus, digits)
