"""The lines of a text file of any length, read a block at a time."""

import sys
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Final

from game.core.errors import InputError, printable
from game.core.files import decode, reason

_BLOCK: Final = 1 << 17
_LONGEST: Final = 32 << 20  # The most that is decoded at once.


def text_lines(path: str, encoding: str | None = None) -> Iterator[str]:
    """`-` is standard input."""
    for block in _blocks(path):
        yield from decode(block, path, encoding).removesuffix("\n").split("\n")


def _blocks(path: str) -> Iterator[bytes]:
    """Yield whole lines. UTF-16, which has zero bytes, cannot be cut at a newline's byte, and comes whole."""
    name = printable(path)
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            while block := file.read(_BLOCK):
                rest = file.read if b"\0" in block else file.readline
                block += rest(_LONGEST + 1 - len(block))
                if len(block) > _LONGEST:
                    raise InputError(
                        f"{name} is larger than the limit of {_LONGEST >> 20} MB for one line, or for UTF-16"
                    )
                yield block
    except OSError as error:
        raise InputError(f"cannot read {name}: {reason(error)}") from None
    except InputError:
        raise
    except ValueError:
        raise InputError(f"cannot read {name}: not a valid file name") from None
