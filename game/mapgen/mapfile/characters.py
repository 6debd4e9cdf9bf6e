"""The characters that maps are drawn in. All are given as `plain` leaves them."""

import unicodedata
from typing import Final

BLOCKS: Final = "".join(map(chr, range(0x2580, 0x25A0))) + "■▪◼◾⬛🟥🟦🟫🧱壁"
BOX_LINES: Final = "".join(map(chr, range(0x2500, 0x2580)))
WALLS: Final = "#*X%@1"
FLOORS: Final = " .・·•0□▫◻◽⬜_-"
STARTS: Final = "SAP"
GOALS: Final = "GEBF"
ROUTE: Final = "$"


def plain(character: str) -> str:
    """Fold case and width, so that `s`, `S` and `Ｓ` are one."""
    folded = unicodedata.normalize("NFKC", character).upper()
    return folded if len(folded) == 1 else character


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def is_safe(character: str) -> bool:
    """Can it be printed back without steering a terminal?"""
    return character.isprintable() or character == "\t" or unicodedata.category(character) == "Zs"
