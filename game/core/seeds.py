"""Seeds as people write them."""

import os
import re
import unicodedata
from datetime import date
from typing import Final

from game.core.errors import InputError, quoted

MAX_SEED: Final = 0xFFFFFFFF


def parse_seed(text: str) -> int:
    """Read a seed in decimal or 0x hex. Any other word is hashed."""
    word = unicodedata.normalize("NFKC", text).strip()
    if not word:
        raise InputError(f"the seed is empty; give a number from 0 to {MAX_SEED}, or a word")
    number = re.fullmatch(r"([+-]?)(?:0[xX]([0-9a-fA-F]+)|([0-9]+))", word)
    if number is None:
        # A spreadsheet shows a long number as 4.29E+09, which hashed would pass for a seed.
        if re.fullmatch(r"[+-]?[0-9][0-9.,_ ]*(?:[eE][+-]?[0-9]+)?", word):
            raise InputError(f"seed {quoted(word)} is not one whole number; write its digits alone")
        return hashed_seed(word)
    digits = (number[2] or number[3]).lstrip("0") or "0"
    seed = int(digits[:12], 16 if number[2] else 10)
    if seed > MAX_SEED or (number[1] == "-" and seed):
        raise InputError(f"seed {quoted(word)} is out of range; seeds go from 0 to {MAX_SEED}")
    return seed


def hashed_seed(word: str) -> int:
    from hashlib import sha256

    return int.from_bytes(sha256(word.encode("utf-8", "surrogatepass")).digest()[:4], "big")


def daily_seed(day: date) -> int:
    """Return the seed that everyone shares on `day`: its date, as in 20300131."""
    return day.year * 10000 + day.month * 100 + day.day


def fresh_seed() -> int:
    return int.from_bytes(os.urandom(4), "big")
