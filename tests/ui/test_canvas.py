"""The canvas and the picture write words into a console. tcod and numpy say what those should be."""

import numpy as np
import pytest

from game.ui.canvas import canvas_of
from game.ui.console import Console
from game.ui.map.picture import TILE_SIZES, Camera, Picture
from game.ui.widgets import Box

pytestmark = pytest.mark.golden

INKS = {"red": (255, 0, 1), "blue": (2, 3, 255)}


def test_fills_and_text_are_tcods_even_across_the_edges():
    random = np.random.default_rng(0)
    ours, theirs = Console(12, 5), Console(12, 5)
    for turn in range(300):
        x, y, width, height = random.integers(-4, 14, 4).tolist()
        if turn % 50 == 0:
            canvas_of(ours).clear()
            theirs.clear()
        elif turn % 3 == 0:
            back = (turn % 256, 128, 255)
            canvas_of(ours).fill(x, y, width, height, INKS["red"], back)
            area = np.s_[max(0, y) : max(0, y + height), max(0, x) : max(0, x + width)]
            theirs.rgb[area] = ord(" "), INKS["red"], back
        else:
            canvas_of(ours).write(x, y, width, [("ab♥", "red"), ("", "red"), ("defg", "blue")], INKS)
            for column, letter in enumerate("ab♥defg"[: max(0, width)]):
                if 0 <= x + column < 12 and 0 <= y < 5:
                    theirs.print(x=x + column, y=y, text=letter, fg=INKS["red" if column < 3 else "blue"])
        assert ours.rgba.tobytes() == theirs.rgba.tobytes()


@pytest.mark.parametrize(("zoom", "rows"), TILE_SIZES)
def test_a_picture_is_the_same_drawn_by_tile_or_by_array(zoom, rows):
    camera = Camera(Box(1, 2, 4 * zoom, 3 * rows), (1, 0), zoom, rows)
    by_tile, by_array = Picture(camera, (6, 3)), Picture(camera, (6, 3))
    by_tile.put((3, 1), "rz", (250, 240, 230), (1, 2, 3))
    by_tile.put((0, 1), "x", (250, 240, 230))  # Out of frame.
    by_array.glyphs[1, 2], by_array.fillers[1, 2] = ord("r"), ord("z")
    by_array.fore[1, 2], by_array.back[1, 2] = (250, 240, 230, 255), (1, 2, 3, 255)
    one, other = Console(40, 20), Console(40, 20)
    by_tile.blit(one)
    by_array.blit(other)
    assert one.rgba.tobytes() == other.rgba.tobytes()
    x, y = camera.cell_of((3, 1))
    assert (chr(one.ch[y, x]), one.fg[y, x].tolist()) == ("r", [250, 240, 230])
    assert np.count_nonzero((one.bg == (1, 2, 3)).all(axis=2)) == zoom * rows
