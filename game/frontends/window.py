"""The window front end: tcod presents the Console, and SDL's events become neutral input."""

import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Literal

import numpy as np
import tcod.context
import tcod.event
from tcod.event import KeySym, Modifier, MouseButton

from game.core.errors import InputError
from game.core.geometry import Pos
from game.frontends.signals import CLOSED, Stop
from game.ui.console import Console
from game.ui.font import for_tcod, load_font
from game.ui.glyphs import ascii_glyph
from game.ui.inputs import LONGEST_PASTE, Input, Key, Mouse, Paste
from game.ui.screen import MIN_HEIGHT, MIN_WIDTH
from game.ui.style import Style

_COLUMNS, _ROWS = 110, 34
_GLANCE = 0.25  # Python cannot see a signal while SDL waits, so it waits this many seconds at a time.
_MOST_MAGNIFIED = 4
_MAGNIFY = {KeySym.EQUALS: 1, KeySym.PLUS: 1, KeySym.KP_PLUS: 1, KeySym.MINUS: -1, KeySym.KP_MINUS: -1}

_KEYPAD = {
    KeySym.KP_1: "end",
    KeySym.KP_2: "down",
    KeySym.KP_3: "pgdn",
    KeySym.KP_4: "left",
    KeySym.KP_5: "center",
    KeySym.KP_6: "right",
    KeySym.KP_7: "home",
    KeySym.KP_8: "up",
    KeySym.KP_9: "pgup",
}
_NAMES = _KEYPAD | {
    KeySym.UP: "up",
    KeySym.DOWN: "down",
    KeySym.LEFT: "left",
    KeySym.RIGHT: "right",
    KeySym.HOME: "home",
    KeySym.END: "end",
    KeySym.PAGEUP: "pgup",
    KeySym.PAGEDOWN: "pgdn",
    KeySym.CLEAR: "center",
    KeySym.RETURN: "enter",
    KeySym.KP_ENTER: "enter",
    KeySym.ESCAPE: "esc",
    KeySym.TAB: "tab",
    KeySym.BACKSPACE: "backspace",
    KeySym.DELETE: "delete",
    KeySym.F1: "f1",
}
_BUTTONS: dict[int, Literal["left", "right", "middle"]] = {
    MouseButton.LEFT: "left",
    MouseButton.MIDDLE: "middle",
    MouseButton.RIGHT: "right",
}


class Window:
    def __init__(self, context: tcod.context.Context, style: Style, stop: Stop) -> None:
        self._context = context
        self._style = style
        self._stop = stop
        self._shown_size = MIN_WIDTH, MIN_HEIGHT
        self._magnified = 1
        self._pointer = 0, 0
        self._keypad_pressed = self._held = False

    def size(self) -> tuple[int, int]:
        columns, rows = self._context.recommended_console_size(MIN_WIDTH, MIN_HEIGHT)
        return max(MIN_WIDTH, columns // self._magnified), max(MIN_HEIGHT, rows // self._magnified)

    def _magnify(self, by: int) -> None:
        """Fewer cells are drawn larger. The window grows if the fewest would not fit it."""
        self._magnified = times = max(1, min(_MOST_MAGNIFIED, self._magnified + by))
        if window := self._context.sdl_window:
            (width, height), (least_width, least_height) = window.size, window.min_size
            window.size = max(width, least_width * times), max(height, least_height * times)

    def present(self, console: Console, cursor: Pos | None = None) -> None:
        for code in np.unique(console.ch[console.ch > ord("~")]).tolist():
            if self._style.ascii or code not in load_font():
                console.ch[console.ch == code] = ord(ascii_glyph(chr(code)))
        self._shown_size = console.width, console.height
        self._context.present(for_tcod(console), keep_aspect=True, integer_scaling=True)

    def wait(self, timeout: float | None) -> list[Input | Paste]:
        until = monotonic() + (float("inf") if timeout is None else timeout)
        while True:
            magnified = self._magnified
            events = _events(max(0.0, min(_GLANCE, until - monotonic())))
            inputs = [found for event in events if (found := self._translate(event))]
            repaint = any(isinstance(event, tcod.event.WindowEvent) for event in events)
            repaint = repaint or magnified != self._magnified
            if inputs or repaint or self._stop.signal or monotonic() >= until:
                return inputs

    def _translate(self, event: tcod.event.Event) -> Input | Paste | None:
        match event:
            case tcod.event.Quit():
                self._stop.ask(CLOSED)
            case tcod.event.KeyDown(sym=sym, mod=mod, repeat=repeat):
                self._keypad_pressed, self._held = sym in _KEYPAD, bool(repeat)
                if sym == KeySym.C and mod & Modifier.CTRL:
                    self._stop.ask(signal.SIGINT)
                elif sym in _MAGNIFY and mod & (Modifier.CTRL | Modifier.GUI) and not mod & Modifier.ALT:
                    self._magnify(_MAGNIFY[sym])
                elif _is_paste(sym, mod):
                    return Paste(_clipboard())
                elif self._keypad_pressed and mod & Modifier.NUM and not mod & Modifier.SHIFT:
                    return Key(str(list(_KEYPAD).index(sym) + 1), self._held)
                elif sym in _NAMES and not mod & (Modifier.CTRL | Modifier.ALT | Modifier.GUI):
                    return Key(f"shift+{_NAMES[sym]}" if mod & Modifier.SHIFT else _NAMES[sym], self._held)
            # Letters come as text, so that every keyboard layout works. The keypad has been counted.
            case tcod.event.TextInput(text=text) if len(text) == 1 and not self._keypad_pressed:
                return Key(text, self._held) if text.isprintable() else None
            case tcod.event.MouseWheel(y=turned) if turned:
                return Mouse(self._pointer, "wheel_up" if turned > 0 else "wheel_down")
            case tcod.event.MouseMotion(state=held) if self._point_at(event):
                for button, name in _BUTTONS.items():
                    if held & 1 << button - 1:
                        return Mouse(self._pointer, "drag", name)
                return Mouse(self._pointer, "move")
            case tcod.event.MouseButtonEvent(button=button) if button in _BUTTONS:
                self._point_at(event)
                pressed = isinstance(event, tcod.event.MouseButtonDown)
                return Mouse(self._pointer, "press" if pressed else "release", _BUTTONS[button])
        return None

    def _point_at(self, event: tcod.event.MouseMotion | tcod.event.MouseButtonEvent) -> bool:
        """Follow the pointer to the nearest cell, and say whether that is another one."""
        x, y = self._context.convert_event(event).position
        width, height = self._shown_size
        before, self._pointer = (
            self._pointer,
            (min(max(int(x), 0), width - 1), min(max(int(y), 0), height - 1)),
        )
        return self._pointer != before


def _events(timeout: float) -> list[tcod.event.Event]:
    events: list[tcod.event.Event] = []
    while True:
        try:
            for event in tcod.event.wait(timeout):
                events.append(event)  # One by one, to keep those that came before an error.
            return events
        except (
            ValueError
        ):  # tcod has no name for a mouse button above 5. It has taken that event off the queue.
            timeout = 0


def _is_paste(sym: KeySym, mod: Modifier) -> bool:
    if sym == KeySym.INSERT:
        return bool(mod & Modifier.SHIFT)
    # Windows reports AltGr as Ctrl and Alt together.
    return sym == KeySym.V and bool(mod & (Modifier.CTRL | Modifier.GUI)) and not mod & Modifier.ALT


def _clipboard() -> str:
    text = tcod.ffi.gc(tcod.lib.SDL_GetClipboardText(), tcod.lib.SDL_free)
    return bytes(tcod.ffi.string(text, LONGEST_PASTE)).decode(errors="replace")


@contextmanager
def open_window(style: Style, stop: Stop) -> Iterator[Window]:
    chosen = os.environ.get("SDL_VIDEO_DRIVER") or os.environ.get("SDL_VIDEODRIVER")
    if sys.platform == "linux" and not chosen and not os.environ.get("WAYLAND_DISPLAY"):
        if not os.environ.get("DISPLAY"):
            raise _no_display()
        tcod.lib.SDL_SetHint(b"SDL_VIDEO_DRIVER", b"x11")  # Trying Wayland first would print an error.
    logging.getLogger("tcod").addHandler(logging.NullHandler())  # Or SDL's greetings go to stderr.
    font = load_font()
    try:
        context = tcod.context.new(columns=_COLUMNS, rows=_ROWS, tileset=font, title="Hollowstep", argv=[])
    except RuntimeError as error:
        raise _no_display() from error
    with context:
        window = context.sdl_window
        # Where it cannot reach a display, SDL may fall back on a driver that shows nothing.
        driver = tcod.ffi.string(tcod.lib.SDL_GetCurrentVideoDriver())
        if window is None or (driver in (b"offscreen", b"dummy") and not chosen):
            raise _no_display()
        window.min_size = MIN_WIDTH * font.tile_width, MIN_HEIGHT * font.tile_height
        window.start_text_input(autocorrect=False)
        yield Window(context, style, stop)


def _no_display() -> InputError:
    return InputError("there is no display to open a window on; leave out --window to use the terminal")
