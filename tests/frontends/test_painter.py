"""pyte is the oracle: whatever shortcuts the painter takes, it must end up showing the console."""

import re

import numpy as np
import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from wcwidth import wcwidth

from game.frontends.loop import draw_too_small
from game.frontends.terminal.detect import Abilities
from game.frontends.terminal.painter import Painter
from game.ui.canvas import canvas_of
from game.ui.console import Console
from game.ui.glyphs import ascii_glyph, narrow_glyph

XTERM, VT100 = Abilities(), Abilities(editing=False, erases_in_color=False)


class Viewer:
    def __init__(self, colors="true", ascii=False, abilities=XTERM, size=(80, 24)):
        self.painter = Painter(colors, ascii, abilities)
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.stream.feed(b"\x1b[?7l")

    def show(self, console):
        frame = self.painter.paint(console)
        self.stream.feed(frame)
        return frame

    def cells(self):
        rows = [self.screen.buffer[y] for y in range(self.screen.lines)]
        cells = [row[x] for row in rows for x in range(self.screen.columns)]
        return [(c.data, c.fg if c.data != " " else None, c.bg, c.reverse) for c in cells]


def true_cells(console):
    return [
        (chr(code), bytes(fore).hex() if code != 32 else None, bytes(back).hex(), False)
        for code, fore, back in console.rgb.reshape(-1).tolist()
    ]


def dungeon(x, y, seed=0):
    """A view from x, y of a map with patches of blank, beside a sidebar and above a log."""
    rng = np.random.default_rng(seed)
    kinds = rng.integers(0, 4, (120, 200)) * np.kron(rng.random((24, 10)) < 0.8, np.ones((5, 20), int))
    view = kinds[y : y + 19, x : x + 56]
    console = Console(80, 24)
    console.ch[1:20, :56] = np.array([ord(glyph) for glyph in " ·#~"])[view]
    console.fg[1:20, :56] = np.array([(0, 0, 0), (168, 156, 132), (40, 50, 90), (74, 163, 232)])[view]
    console.bg[1:20, :56] = np.array([(0, 0, 0), (0, 0, 0), (20, 20, 30), (200, 160, 30)])[view]
    console.print(x=0, y=0, text=f"at {x}, {y}                  seed {seed}", bg=(200, 200, 200))
    for row in range(1, 20):
        console.print(x=56, y=row, text=f"│ line {row}" if row < 6 else "│")
    console.print(x=28, y=10, text="@")
    console.print(x=0, y=23, text="o explore".ljust(79) + "?")
    return console


@pytest.mark.parametrize("abilities", [XTERM, VT100], ids=["xterm", "vt100"])
@pytest.mark.parametrize("colors", ["true", "256", "16", "none"])
@settings(max_examples=5)
@given(
    st.integers(0, 99), st.lists(st.tuples(st.integers(-9, 9), st.integers(-4, 4)), min_size=4, max_size=4)
)
def test_changes_add_up_to_the_whole_frame(colors, abilities, seed, moves):
    viewer = Viewer(colors, abilities=abilities)
    x, y = 60, 40
    for dx, dy in [(0, 0), *moves]:
        x, y = x + dx, y + dy
        console = dungeon(x, y, seed)
        viewer.show(console)
    plainly = Viewer(colors, abilities=VT100)
    plainly.show(console)
    assert viewer.cells() == (true_cells(console) if colors == "true" else plainly.cells())


@given(st.integers(1, 30), st.integers(1, 8), st.integers(0, 999))
@settings(max_examples=40)
def test_any_frames_of_any_size(width, height, seed):
    rng = np.random.default_rng(seed)
    viewer, console = Viewer(size=(width, height)), Console(width, height)
    for _ in range(4):
        console.rgb[:] = np.roll(console.rgb, rng.integers(-2, 3, 2), (0, 1))
        spots = rng.random((height, width)) < rng.random() ** 3
        console.ch[spots] = rng.choice([32, 32, 35, 0x2500], spots.sum())
        console.fg[spots] = rng.integers(1, 3, (spots.sum(), 3))
        console.bg[spots] = rng.integers(0, 2, (spots.sum(), 1))
        viewer.show(console)
        assert viewer.cells() == true_cells(console)


@pytest.mark.parametrize("step", [(0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, 1), (6, 0), (0, -3)])
def test_a_scroll_costs_a_fraction_of_a_repaint(step):
    viewer = Viewer("16")
    whole = viewer.show(dungeon(60, 40))
    assert len(viewer.show(dungeon(60 + step[0], 40 + step[1]))) < len(whole) / 3


def test_only_what_changed_is_written():
    viewer, console = Viewer("16"), dungeon(0, 0)
    viewer.show(console)
    assert viewer.show(console) == b""
    console.print(x=60, y=10, text="hi", fg=(255, 0, 0))
    assert viewer.show(console) == b"\x1b[11;61H\x1b[91mhi"
    console.fg[15, 70] = 1, 2, 3  # A blank has no foreground to show.
    assert viewer.show(console) == b""


def test_a_vt100_gets_only_what_it_knows():
    viewer = Viewer("none", True, VT100)
    output = b"".join(viewer.show(dungeon(x, y)) for x, y in [(9, 9), (9, 10), (10, 10), (11, 9)])
    assert re.fullmatch(rb"(?:[ -~]|\x1b[DM]|\x1b\[[\d;]*[HCDKr]|\x1b\[7?m)*", output)


def test_without_colour_a_bright_background_is_reversed():
    viewer, console = Viewer("none"), Console(80, 24)
    console.print(x=0, y=0, text="a", bg=(255, 200, 87))
    console.print(x=1, y=0, text="b", bg=(20, 20, 60))
    viewer.show(console)
    assert viewer.cells()[:2] == [("a", "default", "default", True), ("b", "default", "default", False)]


@pytest.mark.parametrize("ascii", [False, True])
def test_no_glyph_can_steer_the_terminal_or_shift_a_row(ascii):
    viewer, console = Viewer(ascii=ascii), Console(80, 24)
    codes = [27, 7, 10, 127, 0x9B, 0x301, 0x200B, 0x202E, 0x2614, 0x4E2D, 0x1F600, 0xD800, 0x7FFFFFFF, -1]
    console.ch[0, : len(codes) + 2] = [*codes, 0, ord("x")]
    viewer.show(console)
    assert viewer.screen.display[0].rstrip() == "?" * len(codes) + " x"


def test_every_glyph_that_is_let_through_takes_one_cell():
    for code in range(0x3020):
        assert wcwidth(narrow_glyph(chr(code))) == 1, hex(code)
        assert " " <= ascii_glyph(chr(code)) <= "~"


def test_ascii_keeps_the_sense_of_a_glyph():
    assert "".join(map(ascii_glyph, "┌─╥│╰═█·←↑↗↘≈é²")) == "+-+|+-#.<^/\\~e2"


@pytest.mark.parametrize(
    ("size", "words"),
    [
        ((79, 24), "It is 79x24, and Hollowstep needs 80x24."),
        ((20, 5), "20x5, needs 80x24"),
        ((6, 1), "80x24"),
        ((1, 1), "!"),
    ],
)
def test_the_too_small_notice_is_never_cut_off(size, words):
    console = Console(*size)
    draw_too_small(console)
    assert words in str(console)


def test_the_cursor_rests_where_it_is_asked_and_costs_nothing_while_it_stays():
    viewer = Viewer()
    for x, rest in [(60, (28, 10)), (61, (28, 10)), (61, (79, 10)), (61, (0, 10)), (62, (3, 23))]:
        viewer.stream.feed(viewer.painter.paint(console := dungeon(x, 40), rest))
        assert (viewer.screen.cursor.x, viewer.screen.cursor.y) == rest and viewer.cells() == true_cells(
            console
        )
        assert viewer.painter.paint(console, rest) == b""


def test_the_linux_console_is_never_left_bold_for_a_dim_colour():
    painter, bold, dim = Painter("16", True, XTERM), False, 0
    frames = b"".join(painter.paint(dungeon(x, 40)) for x in range(60, 64)).decode()
    for code in ";".join(re.findall(r"\x1b\[([0-9;]*)m", frames)).split(";"):
        bold = code.startswith("9") or (bold and code not in ("", "22"))
        dim += code.startswith("3")
        assert not (bold and code.startswith("3"))
    assert dim > 10


def test_wide_characters_take_two_cells_and_leave_no_half_behind():
    viewer = Viewer()
    for x, text in [(0, "迷路 maze"), (1, "迷路 maze"), (0, "a洞窟"), (75, "迷路洞"), (0, "plain")]:
        console = Console(80, 24)
        canvas_of(console).write(x, 0, 80, [(text, "ink")], {"ink": (255, 255, 255)})
        viewer.show(console)
        assert viewer.screen.display[0].rstrip() == " " * x + text[: (80 - x) // 2]
