import numpy as np
import pytest

from game.boards.flood import UNREACHED, board_of
from game.boards.ground import ground_of
from game.ui.console import Console
from game.ui.map.boards import draw_numbers
from game.ui.map.picture import Camera, Picture
from game.ui.style import Style, load_palette
from game.ui.widgets import Box

STYLE = Style(load_palette())
VALUES = [0, 9, 10, 100, -1, -10, -100, UNREACHED]


def numbered(zoom):
    values = np.array([VALUES], dtype=np.int32)
    picture = Picture(Camera(Box(0, 0, 8 * zoom, 1), (0, 0), zoom), (8, 1))
    picture.glyphs[:] = ord(".")
    draw_numbers(picture, board_of(ground_of(np.ones((1, 8), np.uint8)), values), values == values, STYLE)
    return picture


def tiles(picture):
    console = Console(picture.camera.box.width, 1)
    picture.blit(console)
    return ["".join(map(chr, tile)).strip() for tile in console.ch.reshape(8, -1).tolist()]


@pytest.mark.parametrize(
    ("zoom", "shown"),
    [
        (1, "0 9 . . . . . ."),
        (2, "0 9 10 . -1 . . ."),
        (3, "0 9 10 100 -1 -10 . ."),
        (5, "0 9 10 100 -1 -10 -100 ."),
    ],
)
def test_a_number_is_whole_and_signed_or_not_there(zoom, shown):
    assert tiles(numbered(zoom)) == shown.split()


def test_a_glyph_replaces_a_whole_number_and_a_tint_or_a_mark_keeps_it():
    picture = numbered(3)
    picture.put((2, 0), "r", STYLE["red"])
    picture.tint((3, 0), STYLE["danger"])
    picture.mark((5, 0), ">", STYLE["red"])
    picture.mark((6, 0), ">", STYLE["red"])
    assert tiles(picture) == ["0", "9", "r", "100", "-1", "-10", ">", "."]
