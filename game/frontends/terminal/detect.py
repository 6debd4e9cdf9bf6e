"""What a terminal can do, judged from the environment: asking it would cost a round trip at launch."""

import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from game.core.errors import InputError, quoted
from game.core.shell import locale_was_coerced
from game.ui.style import Colors

_TRUE_COLOR_TERMS = ("direct", "truecolor", "kitty", "alacritty", "foot", "ghostty", "wezterm", "contour")


@dataclass(frozen=True)
class Abilities:
    """What there is beyond a VT100."""

    editing: bool = True  # It can insert, delete and erase characters within a line.
    erases_in_color: bool = True  # Erased cells take the current background.


def require_terminal() -> None:
    for name, descriptor in (("input", 0), ("output", 1)):
        if not os.isatty(descriptor):
            raise InputError(
                f"this needs a terminal, and standard {name} is not one; run it in one, or add --window"
            )
    kind = os.environ.get("TERM", "")
    if kind in ("dumb", "unknown", "vt52"):
        raise InputError(
            f"TERM is {quoted(kind)}, a terminal that cannot show this; use another, or add --window"
        )


def enable_escapes() -> None:
    """A Windows console prints escape sequences as text until it is told to obey them."""
    if sys.platform == "win32":
        from jinxed.win32 import enable_vt_mode

        with suppress(OSError):  # The output is not a console.
            enable_vt_mode()


def detect_abilities(environ: Mapping[str, str]) -> Abilities:
    kind = environ.get("TERM", "")
    if kind.startswith(("vt1", "ansi", "sun")):
        return Abilities(editing=False, erases_in_color=False)
    # GNU screen erases in the default colour. tmux, which may go by its name, does not.
    gnu_screen = "STY" in environ or (kind.startswith("screen") and "TMUX" not in environ)
    return Abilities(erases_in_color=not gnu_screen and not _is_dec(kind))


def detect_colors(environ: Mapping[str, str]) -> Colors:
    kind = environ.get("TERM", "")
    if environ.get("NO_COLOR") or _is_dec(kind) or kind.endswith(("-m", "-mono")):
        return "none"
    if kind == "linux":
        return "16"
    # Under GNU screen, COLORTERM is left over from the terminal outside.
    promised = environ.get("COLORTERM") in ("truecolor", "24bit") and "STY" not in environ
    if promised or any(name in kind for name in _TRUE_COLOR_TERMS) or (sys.platform == "win32" and not kind):
        return "true"
    return "256" if "256" in kind else "16"


def detect_ascii(environ: Mapping[str, str]) -> bool:
    kind = environ.get("TERM", "")
    if kind == "linux" or _is_dec(kind):  # The Linux console reads UTF-8, but its fonts lack the arrows.
        return True
    if sys.platform == "win32":
        return False
    names = ["LC_ALL", "LC_CTYPE", "LANG"]
    if environ.get("LC_CTYPE") == "C.UTF-8" and locale_was_coerced():
        names.remove("LC_CTYPE")
    locale = next((environ[name] for name in names if environ.get(name)), "C")
    return "utf8" not in locale.lower().replace("-", "")


def _is_dec(kind: str) -> bool:
    return kind.startswith("vt") and kind[2:3].isdigit()
