"""Which generator to run and how, as plain data that can be sent to another process."""

import re
import unicodedata
from dataclasses import dataclass

from game.core.errors import InputError, quoted

GENERATORS = ("rooms", "maze", "cave", "floor")
CAVE_FLAGS = ("kit", "data", "floor", "mode")


@dataclass(frozen=True)
class Recipe:
    generator: str
    size: tuple[int, int] | None = None
    settings: tuple[tuple[str, str], ...] = ()
    kit: str | None = None
    data: str | None = None
    floor: str | None = None
    mode: str | None = None
    depth: int | None = None


def parse_size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"\s*([0-9]{1,18})\s*[xX×*]\s*([0-9]{1,18})\s*", unicodedata.normalize("NFKC", text))
    if sides is None:
        raise InputError(f"size {quoted(text)} is not a width and a height; write them like 81x45")
    return int(sides[1]), int(sides[2])
