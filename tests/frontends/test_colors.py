import colorsys
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.frontends.terminal.colors import (
    MIN_CONTRAST,
    back_16,
    back_256,
    fore_16,
    fore_256,
    indexed_rgb,
    luma,
)
from game.frontends.terminal.detect import Abilities, detect_abilities, detect_ascii, detect_colors

DEPTHS = {"16": (fore_16, back_16), "256": (fore_256, back_256)}
rgb = st.tuples(*[st.integers(0, 255)] * 3)
BLACK = 0, 0, 0


def shown(depth, fore, back):
    to_fore, to_back = DEPTHS[depth]
    return indexed_rgb(to_fore(fore, to_back(back))), indexed_rgb(to_back(back))


def hue_apart(one, other):
    turn = abs(colorsys.rgb_to_hsv(*one)[0] - colorsys.rgb_to_hsv(*other)[0])
    return 360 * min(turn, 1 - turn)


@pytest.mark.parametrize("depth", DEPTHS)
@given(rgb, rgb)
def test_every_glyph_stands_out(depth, fore, back):
    for pair in (shown(depth, fore, back), shown(depth, back, back)):
        assert abs(luma(pair[0]) - luma(pair[1])) >= MIN_CONTRAST


def test_every_colour_of_the_terminal_stands_out_on_every_other():
    for back in range(16, 256):
        for fore in range(16, 256, 3):
            found = indexed_rgb(fore_256(indexed_rgb(fore), back))
            assert abs(luma(found) - luma(indexed_rgb(back))) >= MIN_CONTRAST


@pytest.mark.parametrize("depth", DEPTHS)
@given(rgb.filter(lambda color: max(color) - min(color) > max(12, max(color) / 3)))
def test_hue_survives_on_black(depth, color):
    fore, _ = shown(depth, color, BLACK)
    assert max(fore) > min(fore)
    assert hue_apart(fore, color) <= 41


@pytest.mark.parametrize("depth", DEPTHS)
def test_a_remembered_wall_stays_blue(depth):
    (red, green, blue), back = shown(depth, (38, 44, 78), (10, 10, 16))
    assert blue > red == green
    assert luma(back) < 12


@pytest.mark.parametrize("tint", [(10, 10, 16), (16, 28, 52), (60, 42, 20), (110, 75, 30)])
def test_a_dark_tint_does_not_turn_garish(tint):
    assert shown("16", BLACK, tint)[1] == BLACK
    assert len(set(shown("256", BLACK, tint)[1])) == 1


@pytest.mark.parametrize("depth", DEPTHS)
def test_a_heat_map_stays_coloured(depth):
    heat = [(184, 134, 11), (160, 60, 42), (106, 32, 96), (44, 36, 102)]
    backs = [shown(depth, BLACK, color)[1] for color in heat]
    assert len(set(backs)) == 4
    assert all(
        max(back) > min(back) and hue_apart(back, was) < 30 for back, was in zip(backs, heat, strict=True)
    )


@pytest.mark.parametrize(
    ("environ", "colors", "ascii"),
    [
        ("TERM=xterm-256color COLORTERM=truecolor LANG=en_GB.UTF-8", "true", False),
        ("TERM=xterm-kitty LANG=de_DE.utf8", "true", False),
        ("TERM=tmux-256color LC_CTYPE=UTF-8", "256", False),
        ("TERM=screen-256color STY=1 COLORTERM=truecolor LANG=C.UTF-8", "256", False),
        ("TERM=xterm LANG=C", "16", True),
        ("TERM=xterm LANG=en_US.UTF-8 LC_ALL=en_US.ISO-8859-1", "16", True),
        ("TERM=linux COLORTERM=truecolor LANG=en_US.UTF-8", "16", True),
        ("TERM=vt100 COLORTERM=truecolor LANG=en_US.UTF-8", "none", True),
        ("TERM=vte-256color LANG=en_US.UTF-8 NO_COLOR=", "256", False),
        ("TERM=xterm-256color NO_COLOR=1", "none", True),
    ],
)
def test_the_environment_picks_the_style(environ, colors, ascii):
    environ = dict(setting.split("=") for setting in environ.split())
    assert detect_colors(environ) == colors
    assert detect_ascii(environ) == ascii or sys.platform == "win32"  # Its console has no use for the locale.


def test_old_terminals_are_not_asked_for_what_they_lack():
    assert detect_abilities({"TERM": "vt100"}) == Abilities(editing=False, erases_in_color=False)
    assert not detect_abilities({"TERM": "screen"}).erases_in_color
    assert detect_abilities({"TERM": "screen", "TMUX": "1"}) == Abilities()
