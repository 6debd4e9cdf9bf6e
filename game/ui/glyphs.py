"""What to show where a display cannot show the glyph that a screen drew."""

import unicodedata
from typing import Final

FIRST_WIDE: Final = 0x2E80  # Below this are only signs, which terminals disagree on.

_LOOK_ALIKES = {
    " ": "\u00a0\u3000",
    ".": "·∙⋅…‥∴∵░▁▂",
    ":": "▒∷⁝⋮÷",
    "#": "█▓■▉▊▋▌▐▀▄▅▆▇▙▛▜▟▣▤▥▦▧▨▩▮▰▬",
    "-": "‐‑‒–—―−↔▱▭▔▃¬⌐",
    "|": "↕‖¦▏▎▍▕▯",
    "^": "↑⇑⇡▲△▴▵∧∆Δ",
    "v": "↓⇓⇣▼▽▾▿∨∇√✓",
    "<": "←⇐⇠↵◀◁◂◃◄◅«‹≤",
    ">": "→⇒⇢▶▷▸▹►▻»›≥",
    "\\": "↖↘⇖⇘╲",
    "/": "↗↙⇗⇙╱",
    "x": "×✗╳☒",
    "*": "•●◆◈◉♦★☆☼☀✦✧✩✱✳✴✶※∗¤▪♥",
    "o": "○◌◍◎◦°◇◊◯∘□▢▫☐☉",
    "0": "Ωø∅θ",
    "~": "≈≋∼≃∽",
    "=": "≡≣",
    "+": "±†‡✚✛✜",
    "&": "♣♠☘",
    '"': "“”„″",
    "'": "‘’′´",
    "!": "¡‼⚑⚐",
    "$": "¢£¥€§",
    "@": "☺☻",
    "%": "☠‰",
    "8": "∞",
    "n": "∩Ππ⌂",
    "Q": "Φ",
    "I": "ΞΣ",
    "T": "ΓΘ",
    "K": "Λ",
}
_ASCII = {fancy: plain for plain, group in _LOOK_ALIKES.items() for fancy in group}


def ascii_glyph(glyph: str) -> str:
    """Return the printable ASCII character that is most like `glyph`, or "?"."""
    if " " <= glyph <= "~":
        return glyph
    if glyph in _ASCII:
        return _ASCII[glyph]
    if "─" <= glyph <= "╿":
        return _box_line(set(unicodedata.name(glyph).split()))
    if "▀" <= glyph <= "▟":
        return "#"
    base = unicodedata.normalize("NFKD", glyph)[0]  # The letter under an accent, or a raised digit.
    return base if " " < base <= "~" else "?"


def is_wide(glyph: str) -> bool:
    """Does it take two cells in text, as Chinese, Japanese and Korean do?"""
    return ord(glyph) >= FIRST_WIDE and unicodedata.east_asian_width(glyph) in ("W", "F")


def narrow_glyph(glyph: str) -> str:
    """Return `glyph` if a terminal prints it in exactly one cell, and otherwise a stand-in."""
    narrow = (
        glyph.isprintable()
        and unicodedata.category(glyph)[0] != "M"
        and unicodedata.east_asian_width(glyph) not in ("W", "F")
        and not any(first <= glyph <= last for first, last in _DISPUTED)
    )
    return glyph if narrow else ascii_glyph(glyph)


# Terminals disagree on these: Hangul's joining letters, and signs that Unicode 16 made wide.
_DISPUTED = (("\u1100", "\u11ff"), ("\u2630", "\u2637"), ("\u268a", "\u268f"))


def _box_line(words: set[str]) -> str:
    across = words & {"HORIZONTAL", "LEFT", "RIGHT"}
    along = words & {"VERTICAL", "UP", "DOWN"}
    return "+" if across and along else "-" if across else "|"
