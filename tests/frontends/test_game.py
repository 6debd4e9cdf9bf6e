"""The real game in a pseudo-terminal."""

import re

import pytest

from tests.pty_driver import hollowstep


def turn(game):
    return int(re.findall(r"turn (\d+)", game.text())[0])


def test_start_move_resize_and_quit():
    with hollowstep("play", "--edition", "1", "--seed", "1") as game:
        assert "seed 1" in game.expect("turn 0")
        game.press("up", "j", ".")
        game.expect("turn 3")
        game.resize(40, 10)
        game.expect("too small")
        game.resize(300, 90)
        game.expect(lambda: "help" in game.lines()[89])
        assert turn(game) == 3
        game.press("S")
        assert game.wait() == 0
        assert game.is_restored()


@pytest.mark.parametrize(
    ("term", "allowed"), [("linux", r"[39][0-7]|4[0-7]|100|22|"), ("vt100", r"7|")], ids=["linux", "vt100"]
)
def test_a_plain_terminal_gets_only_what_it_can_show(term, allowed):
    with hollowstep("play", "--edition", "1", "--seed", "1", env={"TERM": term, "LANG": "C"}) as game:
        game.expect("turn 0")
        game.press("o", "tab", "?")
        assert "?????" not in game.expect("Esc")
        styles = b";".join(re.findall(rb"\x1b\[([\d;]*)m", game.output)).decode()
        assert game.output.isascii()
        assert all(re.fullmatch(allowed, code) for code in styles.split(";"))
