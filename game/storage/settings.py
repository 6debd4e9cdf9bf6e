"""config.toml, which is only ever read, and choices.json, where the game remembers whether hints are on."""

import os
import unicodedata
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from game.core.errors import InputError, printable, quoted, unknown
from game.core.files import read_bytes, read_text
from game.core.tables import parse_toml
from game.storage.disk import write_whole
from game.storage.formats import MAX_HEADING, Foreign, heading, line_of
from game.storage.home import config_file, data_folder
from game.storage.records import Record

VERSION = 1
MAX_BYTES = 64 << 10

GLYPHS = ("auto", "unicode", "ascii")
COLORS = ("auto", "true", "256", "16", "none")
SWITCHES = ("animation", "hints", "cursor", "suggestions")
_OLD_ACTIONS = {"pack": "inventory"}  # As the first release named them.
_SPARE_KEYS = "ezqwds!#$%&()*+-/:;=[]^_{|}~"  # None is in use by default, and they outnumber the actions.
NAMED_KEYS = (
    "space", "tab", "enter", "backspace", "delete", "f1",
    "up", "down", "left", "right", "home", "end", "pgup", "pgdn", "center",
)  # fmt: skip


@dataclass(frozen=True)
class Settings:
    palette: str | None = None
    glyphs: str = "auto"
    colors: str = "auto"
    animation: bool = True
    hints: bool = True
    cursor: bool = False
    suggestions: bool = False
    keys: dict[str, str] = field(default_factory=dict)  # By action, only those that were set.
    mistake: str = ""  # Why these are the defaults, though there is a file.


class _Mistake(InputError):
    def __init__(self, message: object, *path: str) -> None:
        super().__init__(str(message))
        self.path = path


def read_settings(palettes: Collection[str], actions: Mapping[str, str]) -> Settings:
    """`actions` is all that can be given a key, each with its usual one, which may be empty."""
    path = config_file()
    if not os.path.exists(path):
        return Settings()
    try:
        return parse_settings(read_text(path, MAX_BYTES), str(path), palettes, actions)
    except InputError as error:
        stop = "" if str(error).endswith(("?", ".")) else "."
        return Settings(mistake=f"{error}{stop} The default settings are in use.")


def parse_settings(text: str, name: str, palettes: Collection[str], actions: Mapping[str, str]) -> Settings:
    tables = parse_toml(text, name)
    choices = {"palette": palettes, "glyphs": GLYPHS, "colors": COLORS}
    values: dict[str, Any] = {}
    try:
        _check_version(tables.pop("version", VERSION))
        for setting, value in tables.items():
            if setting in choices:
                values[setting] = _choice(setting, value, choices[setting])
            elif setting in SWITCHES:
                values[setting] = _switch(setting, value)
            elif setting == "keys":
                values[setting] = _keys(value, actions)
            elif _OLD_ACTIONS.get(setting, setting) in actions:
                raise _Mistake(f"`{setting}` is an action; put it under [keys]", setting)
            else:
                raise _Mistake(unknown("setting", setting, [*choices, *SWITCHES, "keys"]), setting)
    except _Mistake as mistake:
        raise InputError(f"{printable(name)}, line {_line_of(mistake.path, text)}: {mistake}") from None
    return Settings(**values)


def _check_version(version: object) -> None:
    if type(version) is int and version > VERSION:
        raise _Mistake("this file is for a newer Hollowstep", "version")
    if type(version) is not int or version < 1:
        raise _Mistake(f"`version` is {VERSION}, or left out", "version")


def _choice(setting: str, value: object, choices: Collection[str]) -> str:
    word = str(value).strip().lower() if isinstance(value, str | bool) or value in (16, 256) else "?"
    if word not in choices:
        raise _Mistake(unknown(f"choice of {setting}", word, choices), setting)
    return word


def _switch(setting: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise _Mistake(f"`{setting}` is true or false, without quotes", setting)
    return value


def _keys(table: object, actions: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(table, dict):
        raise _Mistake('`keys` is a table: write [keys], and under it lines like explore = "e"', "keys")
    keys: dict[str, str] = {}
    written: dict[str, str] = {}  # Each action, as the file spells it.
    for name, value in table.items():
        action = _OLD_ACTIONS.get(name) or name
        if action in ("version", "palette", "glyphs", "colors", "animation", "cursor", "suggestions") or (
            action == "hints" and isinstance(value, bool)
        ):
            raise _Mistake(f"`{action}` is not a key here; move it above [keys]", "keys", action)
        if action not in actions:
            raise _Mistake(unknown("action", action, actions), "keys", action)
        if action in keys:
            raise _Mistake(f"`{written[action]}` and `{name}` are one action; leave one out", "keys", name)
        keys[action], written[action] = _key(name, value), name
    bound = {**actions, **keys}
    # The first release had no tool, so a file written for it may have given the tool's key to something else.
    if "tool" in actions and "tool" not in keys and actions["tool"] in keys.values():
        bound["tool"] = next(key for key in _SPARE_KEYS if key not in bound.values())
    for action, key in reversed(keys.items()):
        if rival := next((other for other in bound if other != action and bound[other] == key), None):
            both = f"both `{written[action]}` and `{written.get(rival, rival)}`"
            cure = "give one of them another key"
            raise _Mistake(f"{quoted(key)} is the key of {both}; {cure}", "keys", written[action])
    return {action: key for action, key in bound.items() if action in keys or key != actions[action]}


def _key(action: str, value: object) -> str:
    if not isinstance(value, str):
        raise _Mistake(f'the key of `{action}` goes in quotes, as in {action} = "e"', "keys", action)
    value = unicodedata.normalize("NFC", value)  # A file may spell é in two parts; a keyboard sends one.
    if len(value) == 1 and value.isprintable():
        return value
    name = value.strip().lower()
    if name not in NAMED_KEYS:
        cure = f"use one character, or {', '.join(NAMED_KEYS)}"
        raise _Mistake(f"{quoted(value)} is not a key; {cure}", "keys", action)
    return " " if name == "space" else name


def _line_of(path: tuple[str, ...], text: str) -> int:
    """tomllib keeps no places, so find the first line that the file needs in order to hold the entry."""
    lines = text.split("\n")
    likely = [number for number, line in enumerate(lines, 1) if path[-1] in line and line.lstrip()[:1] != "#"]
    for number in likely[:20]:
        with suppress(InputError, KeyError, TypeError):
            table = parse_toml("\n".join(lines[:number]), "")
            for part in path:
                table = table[part]
            return number
    return likely[0] if likely else 1


class _Remembered(Record, frozen=True):
    format: str
    version: int
    hints: bool
    configured: bool  # What config.toml said then. If it has changed since, it has the last word.


_REMEMBERED = "hollowstep choices"


def _choices_file() -> Path:
    return data_folder() / "choices.json"


def _remembered() -> _Remembered:
    return heading(read_bytes(_choices_file(), MAX_HEADING), _REMEMBERED, VERSION, _Remembered)[0]


def hints_wanted(settings: Settings) -> bool:
    with suppress(InputError):
        if (choices := _remembered()).configured == settings.hints:
            return choices.hints
    return settings.hints


def remember_hints(hints: bool, settings: Settings) -> None:
    try:
        _remembered()
    except Foreign:
        return
    except InputError:
        pass
    with suppress(OSError):
        write_whole(_choices_file(), line_of(_Remembered(_REMEMBERED, VERSION, hints, settings.hints)))
