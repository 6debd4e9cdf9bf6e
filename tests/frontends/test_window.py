"""The window under SDL's dummy driver, fed through SDL's own queue of events."""

import os
import subprocess
import sys

import pytest
import tcod
from tcod.event import KeySym, Modifier

from game.frontends.loop import run
from game.frontends.signals import CLOSED, Stop
from game.frontends.window import open_window
from game.ui.inputs import Key, Mouse
from game.ui.screen import Screen, Stack
from game.ui.style import Style


class Recorder(Screen):
    def __init__(self, script):
        self.script = script
        self.seen = []
        self.closed = 0

    def draw(self, console):
        self.console = console
        console.print(x=0, y=0, text="┌→\u2e2e")

    def handle(self, event):
        self.seen.append(event)

    def paste(self, text):
        self.seen.append(text)

    def delay(self):
        return 0

    def tick(self):
        (self.script.pop(0) if self.script else lambda: push("quit", tcod.lib.SDL_EVENT_QUIT))()

    def close(self):
        self.closed += 1


def push(part, kind, **fields):
    event = tcod.ffi.new("SDL_Event*", {part: {"type": kind, **fields}})
    assert tcod.lib.SDL_PushEvent(event)


def key(sym, mod=Modifier.NONE, text=None):
    typed = tcod.ffi.new("char[]", text.encode()) if text else None

    def press():
        push("key", tcod.lib.SDL_EVENT_KEY_DOWN, key=sym, mod=mod, down=True)
        if typed:
            push("text", tcod.lib.SDL_EVENT_TEXT_INPUT, text=typed)

    return press


@pytest.fixture
def play(monkeypatch):
    monkeypatch.setenv("SDL_VIDEO_DRIVER", "dummy")
    tcod.lib.SDL_SetHint(b"SDL_VIDEO_DRIVER", b"dummy")  # SDL read the environment when tcod was imported.

    def play(script, ascii=False):
        stop = Stop()
        with open_window(Style({}, ascii), stop) as window:
            screen = Recorder(list(script))
            run(Stack(screen), window, stop)
        assert (stop.signal, screen.closed) == (CLOSED, 1)
        return screen

    return play


def test_keys_arrive_as_they_do_from_a_terminal(play):
    script = [
        key(KeySym.SLASH, Modifier.LSHIFT, "?"),
        key(KeySym.UP, Modifier.LSHIFT),
        key(KeySym.KP_7),
        key(KeySym.KP_7, Modifier.NUM, "7"),
        key(KeySym.N7, text="7"),
        key(KeySym.TAB, Modifier.LALT),
        key(KeySym.ESCAPE),
    ]
    assert play(script).seen == [Key(name) for name in ["?", "shift+up", "home", "7", "7", "esc"]]


def test_a_mouse_button_above_five_loses_no_other_event(play):
    def press():
        key(KeySym.UP)()
        push("button", tcod.lib.SDL_EVENT_MOUSE_BUTTON_DOWN, button=8, down=True)
        key(KeySym.DOWN)()

    assert play([press]).seen == [Key("up"), Key("down")]


def test_the_text_can_be_made_larger_and_smaller_again(play):
    larger, smaller = key(KeySym.EQUALS, Modifier.LCTRL), key(KeySym.MINUS, Modifier.LCTRL)
    screens = [play(script) for script in ([], [larger], [larger, smaller])]
    sizes = [(screen.console.width, screen.console.height) for screen in screens]
    assert sizes == [(110, 34), (80, 24), (160, 48)] and not screens[2].seen


def test_pasting(play):
    chords = [
        key(KeySym.V, Modifier.LCTRL),
        key(KeySym.V, Modifier.LGUI),
        key(KeySym.INSERT, Modifier.LSHIFT),
    ]
    assert play([lambda: tcod.lib.SDL_SetClipboardText("é > 5\n".encode()), *chords]).seen == ["é > 5"] * 3


def test_a_held_key_is_told_from_a_pressed_one(play):
    script = [
        lambda r=r: push("key", tcod.lib.SDL_EVENT_KEY_DOWN, key=KeySym.UP, down=True, repeat=r)
        for r in (0, 1, 0)
    ]
    assert [event.held for event in play(script).seen] == [False, True, False]


def test_the_mouse_points_at_cells(play):
    lib = tcod.lib
    script = [
        lambda: push("motion", lib.SDL_EVENT_MOUSE_MOTION, x=45, y=65),
        lambda: push("motion", lib.SDL_EVENT_MOUSE_MOTION, x=46, y=66),
        lambda: push("button", lib.SDL_EVENT_MOUSE_BUTTON_DOWN, x=46, y=66, button=1, down=True),
        lambda: push("motion", lib.SDL_EVENT_MOUSE_MOTION, x=-30, y=66, state=1),
        lambda: push("wheel", lib.SDL_EVENT_MOUSE_WHEEL, y=-1, integer_y=-1),
    ]
    assert play(script).seen == [
        Mouse((4, 3), "move"),
        Mouse((4, 3), "press", "left"),
        Mouse((0, 3), "drag", "left"),
        Mouse((0, 3), "wheel_down"),
    ]


@pytest.mark.parametrize(("ascii", "shown"), [(False, "┌→?"), (True, "+>?")])
def test_glyphs_that_cannot_be_shown_get_stand_ins(play, ascii, shown):
    console = play([], ascii).console
    assert (console.width, console.height) == (110, 34)
    assert "".join(map(chr, console.ch[0, :3])) == shown


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_said_in_one_line():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEO_DRIVER", "SDL_VIDEODRIVER")
    environ = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "game", "play", "--window"]
    result = subprocess.run(command, env=environ, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "no display" in result.stderr
