"""The characters that maps are drawn in. All are given as `narrow` leaves them."""

import unicodedata
from typing import Final

WALLS: Final = "#*Xx%@1█▓▒░■▪◼◾⬛🟥🟦🟫🧱壁"
BOX_LINES: Final = "".join(map(chr, range(0x2500, 0x2580)))
DOTS: Final = ".・·•"
# These are walls in some maps, so they are floor only where nothing else is.
SOLE_FLOORS: Final = "0□▫◻◽⬜_-"
STARTS: Final = "SAP"
GOALS: Final = "GEBF"
ROUTE: Final = "$"


def narrow(character: str) -> str:
    """Fold width, so that `S` and `Ｓ` are one."""
    folded = unicodedata.normalize("NFKC", character)
    return folded if len(folded) == 1 else character


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


def is_safe(character: str) -> bool:
    """Can it be printed back without steering a terminal?"""
    return character.isprintable() or character == "\t" or unicodedata.category(character) == "Zs"
