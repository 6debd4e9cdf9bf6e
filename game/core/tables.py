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

_CURES: Final = {
    "Invalid value": "; words go in straight quotes, but true and false do not",
    "Invalid statement": "; a line is `name = value`, a [heading] or a # comment",
    "Cannot overwrite a value": "; that name is already set above",
}


def read_toml(path: Path, encoding: str | None = None) -> dict[str, Any]:
    return parse_toml(read_text(path, MAX_BYTES, encoding), str(path))


def parse_toml(text: str, name: str) -> dict[str, Any]:
    text = text.replace("\u00a0", " ")  # It comes along unseen when an example is copied from a web page.
    too_deep = InputError(f"{printable(name)}: nested more than {MAX_NESTING} deep")
    # tomllib's time on a dotted key is quadratic in its parts.
    part = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
    if re.search(rf"(?:^|[\[{{,])[ \t]*+(?:{part}){{{MAX_NESTING}}}", text, re.MULTILINE):
        raise too_deep
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(printable(f"{name}, {_syntax_fault(str(error), text)}")) from None
    except ValueError:  # Python's own limit on the digits of an integer.
        raise InputError(f"{printable(name)}: a number has too many digits") from None


def _syntax_fault(message: str, text: str) -> str:
    """Put tomllib's message in the form of the others: the line, the cause and the likely cure."""
    cause, _, place = message.rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    line = found[1] if found else text.rstrip("\n").count("\n") + 1
    cause = cause or message
    return f"line {line}: {cause[0].lower()}{cause[1:200]}{_CURES.get(cause, '')}"


def checked(table: object, shape: type[T], where: str) -> T:
    """Return `table` as the msgspec Struct or dataclass `shape`, or say what is wrong at `where`."""
    import msgspec

    try:
        return msgspec.convert(table, shape)
    except msgspec.ValidationError as error:
        reason = str(error).replace("`$.", "`").replace("Object ", "").replace(" - at ", " at ")
        raise InputError(printable(f"{where}: {reason[0].lower()}{reason[1:200]}")) from None
