"""TOML files, read into typed tables with errors that name the file and the entry."""

import re
import tomllib
from pathlib import Path
from typing import Any, Final, TypeVar

from game.core.errors import InputError, printable
from game.core.files import read_text

T = TypeVar("T")

MAX_BYTES: Final = 1 << 20
MAX_NESTING: Final = 32


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path, MAX_BYTES), str(path))


def parse_toml(text: str, name: str) -> dict[str, Any]:
    too_deep = InputError(f"{printable(name)}: nested more than {MAX_NESTING} deep")
    # tomllib's time on a dotted key is quadratic in its parts.
    part = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
    if re.search(rf"(?:^|[\[{{,])[ \t]*+(?:{part}){{{MAX_NESTING}}}", text, re.MULTILINE):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise InputError(f"{printable(name)}: {printable(str(error))[:200]}") from None


def checked(table: object, shape: type[T], where: str) -> T:
    """Return `table` as the msgspec Struct or dataclass `shape`, or say what is wrong at `where`."""
    import msgspec

    try:
        return msgspec.convert(table, shape)
    except msgspec.ValidationError as error:
        reason = str(error).replace("`$.", "`").replace("Object ", "").replace(" - at ", " at ")
        raise InputError(printable(f"{where}: {reason[0].lower()}{reason[1:200]}")) from None
