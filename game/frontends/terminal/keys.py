"""Bytes from a terminal, decoded into keys and the mouse.

This is done by hand because blessed decodes mouse reports and pastes only where the terminal has
answered its questions, which tmux does not, and hands on unknown sequences as letters.
"""

import codecs
import re
from typing import Literal

from game.ui.inputs import LONGEST_PASTE, Input, Key, Mouse, Paste

REPAINT = Key("ctrl+l")  # For the front end itself.

_ESC_WAIT = 0.025  # Seconds after which a lone ESC is the key, and not the start of a sequence.
_SEQUENCE_WAIT = 0.5  # A slow link may split a sequence or a paste; one that is cut off must end.
_LONGEST_SEQUENCE = 4096
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"

# How the strings begin that terminals answer questions with. Any other ESC and `]` is Alt and that key.
_STRING = r"(?:\]\d{1,4};|P[>!]\||P\d?[+$]r|_G)[^\x07\x1b]*"
_WHOLE = re.compile(
    rf"""\x1b(?: \[M...                       # The old mouse report
              | \[\[[A-Z]                    # The Linux console's function keys
              | \[\d+\$(?!y)                 # rxvt's shifted keys
              | \[(?![M\[])[0-?]*[ -/]*[@-~] # CSI
              | O[\d;]*[@-~]                 # SS3: the keypad in application mode
              | {_STRING}(?:\x07|\x1b\\)     # An answer that was meant for the shell
              | \x1b(?:[\[O][A-D]|\[\d~)     # Alt and an arrow or the like, in rxvt and on macOS
    )""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_UNFINISHED = re.compile(
    rf"\x1b(?:\[M.{{0,2}}|\[\[|\[[0-?]*[ -/]*|O[\d;]*|{_STRING}\x1b?|\x1b(?:O|\[\d?)?)?\Z",
    re.DOTALL | re.ASCII,
)
_STRING_OR_CHORD = re.compile(r"\x1b(?:\]\d{0,4}|P[>!]?|P\d?[+$]?|_)\Z", re.ASCII)
_KEY = re.compile(r"\x1b([\[O])(\d{0,3})(?:;(\d{1,3}))?([A-Za-z~$])", re.ASCII)
_MOUSE = re.compile(r"\x1b\[<(\d{1,3});(\d{1,5});(\d{1,5})([Mm])", re.ASCII)

_CONTROLS = {"\r": "enter", "\n": "enter", "\t": "tab", "\x7f": "backspace", "\b": "backspace"}
_CONTROLS |= {"\x1b": "esc", "\f": REPAINT.name}
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_LETTERS = _ARROWS | {"H": "home", "F": "end", "E": "center", "G": "center", "P": "f1"}
_CSI_LETTERS = _LETTERS | {"Z": "shift+tab"} | {key.lower(): f"shift+{way}" for key, way in _ARROWS.items()}
_SS3_LETTERS = _LETTERS | {"M": "enter"} | dict(zip("jklmnopqrstuvwxyX", "*+,-./0123456789=", strict=True))
_NUMBERS = {1: "home", 3: "delete", 4: "end", 5: "pgup", 6: "pgdn", 7: "home", 8: "end", 11: "f1"}
_SHIFTED_DIGITS = dict(
    zip("12346789", ["end", "down", "pgdn", "left", "right", "home", "up", "pgup"], strict=True)
)
_BUTTONS: tuple[Literal["left", "middle", "right", "none"], ...] = ("left", "middle", "right", "none")


class Decoder:
    """Takes bytes in pieces of any size. Unknown sequences are dropped whole."""

    def __init__(self) -> None:
        self._utf8 = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._held = ""
        self._pasting = False
        self._pasted = ""

    def patience(self) -> float | None:
        """Return how long to wait for the rest of what was begun, before calling `give_up`."""
        if not self._pasting and (not self._held.strip("\x1b") or _STRING_OR_CHORD.match(self._held)):
            return _ESC_WAIT if self._held else None
        return _SEQUENCE_WAIT

    def give_up(self) -> list[Input | Paste]:
        escs = 0 if self._pasting or self._held.strip("\x1b") else len(self._held)
        self._held, self._pasting, self._pasted = "", False, ""
        return [Key("esc")] * escs

    def feed(self, data: bytes) -> list[Input | Paste]:
        text = self._held + self._utf8.decode(data)
        self._held = ""
        events: list[Input | Paste | None] = []
        at = 0
        while at < len(text):
            if self._pasting:
                end = text.find(_PASTE_END, at)
                if end < 0:
                    kept = max(at, len(text) - len(_PASTE_END))  # It may be the first part of the end mark.
                    self._pasted, self._held = (self._pasted + text[at:kept])[:LONGEST_PASTE], text[kept:]
                    break
                events.append(Paste((self._pasted + text[at:end])[:LONGEST_PASTE]))
                at, self._pasting, self._pasted = end + len(_PASTE_END), False, ""
            elif whole := _WHOLE.match(text, at):
                self._pasting = whole[0] == _PASTE_START
                events.append(_sequence(whole[0]))
                at = whole.end()
            elif _UNFINISHED.match(text, at) or _STRING_OR_CHORD.match(text, at):
                rest = text[at:]
                self._held = rest if len(rest) < _LONGEST_SEQUENCE else rest[:8] + rest[-8:]
                break
            elif text[at] == "\x1b" and text[at + 1] != "\x1b":
                # Alt and a key, which means nothing here. The Linux console sends Shift-Tab as Alt-Tab.
                events.append(Key("shift+tab") if text[at + 1] == "\t" else None)
                at += 2
            else:
                events.append(_character(text[at]))
                at += 2 if text.startswith("\r\n", at) else 1
        return [event for event in events if event]


def _character(character: str) -> Key | None:
    if character in _CONTROLS:
        return Key(_CONTROLS[character])
    return Key(character) if character.isprintable() else None


def _sequence(text: str) -> Input | None:
    if report := _MOUSE.fullmatch(text):
        return _mouse(int(report[1]), int(report[2]), int(report[3]), released=report[4] == "m")
    if text.startswith("\x1b[M"):
        code, x, y = ((ord(character) & 255) - 32 for character in text[3:])
        return _mouse(code, x, y, released=code & 35 == 3)
    if text == "\x1b[[A":
        return Key("f1")
    key = _KEY.fullmatch(text)
    if not key:
        return None
    form, number, modifier, last = key.groups()
    if last in "~$":
        name = _NUMBERS.get(int(number or 0))
    elif form == "O":
        name, modifier = _SS3_LETTERS.get(last), modifier or number
    else:
        name = _CSI_LETTERS.get(last) if number in ("", "1") else None
    held = max(0, int(modifier or 1) - 1) & 63  # Bits for Shift, Alt, Ctrl and so on; above are the locks.
    if name is None or held > 1:
        return None
    if held or last == "$":
        name = _SHIFTED_DIGITS.get(name, name).removeprefix("shift+")
        return Key(f"shift+{name}" if len(name) > 1 else name)
    return Key(name)


def _mouse(code: int, column: int, row: int, released: bool) -> Mouse | None:
    at, button = (column - 1, row - 1), _BUTTONS[code & 3]
    if min(at) < 0 or not 0 <= code < 128:
        return None
    if code & 64:
        return None if code & 2 or released else Mouse(at, "wheel_down" if code & 1 else "wheel_up")
    if code & 32:
        return Mouse(at, "move" if button == "none" else "drag", button)
    return Mouse(at, "release" if released else "press", button)
