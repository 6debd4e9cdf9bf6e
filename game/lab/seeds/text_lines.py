"""The lines of a text file of any length, read a block at a time."""

from collections.abc import Iterator
from typing import Final

from game.core.errors import InputError, printable
from game.core.files import decode, reading

_BLOCK: Final = 1 << 17
_LONGEST: Final = 32 << 20  # The most that is decoded at once.


def text_lines(path: str, encoding: str | None = None) -> Iterator[str]:
    """`-` is standard input."""
    for block in _blocks(path):
        yield from decode(block, path, encoding).removesuffix("\n").split("\n")


def _blocks(path: str) -> Iterator[bytes]:
    """Yield whole lines. UTF-16, which has zero bytes, cannot be cut at a newline's byte, and comes whole."""
    with reading(path) as file:
        while block := file.read(_BLOCK):
            rest = file.read if b"\0" in block else file.readline
            block += rest(_LONGEST + 1 - len(block))
            if len(block) > _LONGEST:
                limit = f"{_LONGEST >> 20} MB for one line, or for UTF-16"
                raise InputError(f"{printable(path)} is larger than the limit of {limit}")
            yield block
