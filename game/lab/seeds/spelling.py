"""Seeds in hex, as Pikmin 2's players write them."""

import re
import unicodedata

from game.core.errors import InputError, quoted
from game.core.seeds import parse_seed


def read_seed(text: str, hex: bool = False) -> int:
    word = unicodedata.normalize("NFKC", text).strip()
    if hex and re.fullmatch(r"[0-9a-fA-F]+", word):
        return parse_seed(f"0x{word}")
    try:
        return parse_seed(word)
    except InputError as error:
        if looks_like_hex(word):  # Such as 1234E567, which is also how a spreadsheet spoils a long number.
            raise InputError(f"{error}, or add --hex if it is hex") from None
        raise


def seed_text(seed: int, hex: bool = False) -> str:
    """With its 0x, so that it means the same wherever it is pasted."""
    return f"0x{seed:08X}" if hex else str(seed)


def looks_like_hex(word: str) -> bool:
    """Short words of letters alone, such as `facade`, are taken for English."""
    if not re.fullmatch(r"[0-9a-fA-F]{2,8}", word) or word.isdigit():
        return False
    return len(word) == 8 or not word.isalpha()


def hex_warning(text: str, pikmin: bool = False) -> str | None:
    """Return what to say of a seed that seems to be meant as hex. For Pikmin 2, any eight digits may be."""
    word = unicodedata.normalize("NFKC", text).strip()
    if pikmin and re.fullmatch(r"[0-9]{8}", word):
        return f"{quoted(word)} is taken as decimal; if it is hex, write 0x{word} or add --hex"
    if not looks_like_hex(word.removeprefix("#")):
        return None
    meant = f"write 0x{word[1:]}" if word.startswith("#") else f"write 0x{word} or add --hex"
    return f"{quoted(word)} is taken as a word, and hashed to seed {parse_seed(word)}; if it is hex, {meant}"
