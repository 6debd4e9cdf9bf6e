"""What every stored file has in common: lines of JSON, of which the first names a format and a version."""

import codecs
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from game.core.errors import InputError, printable
from game.core.files import read_bytes

T = TypeVar("T")

MAX_HEADING = 4 << 10
MAX_LINE = 8 << 20
MAX_LIST_BYTES = 32 << 20
MAX_LIST_LINES = 200_000


class Damaged(InputError):
    """The message is only the cause. Whoever knows the file's name adds it."""


class Foreign(InputError):
    """A file that may well be sound, but is not for this release to read. The message follows its name."""


class _Label(msgspec.Struct):
    format: str
    version: int


def decoded(line: bytes | memoryview, shape: type[T]) -> T:
    if len(line) > MAX_LINE:
        raise Damaged(f"a line is longer than the limit of {MAX_LINE >> 20} MB")
    try:
        return msgspec.json.decode(line, type=shape)
    except RecursionError:
        raise Damaged("it is nested too deeply") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise _damage(error) from None


def converted(fields: dict[str, Any], shape: type[T]) -> T:
    try:
        return msgspec.convert(fields, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise _damage(error) from None


def _damage(error: Exception) -> Damaged:
    text = str(error).replace("`$.", "`").replace(" - at ", " at ").replace("Input data was", "it is")
    return Damaged(printable(text if text.startswith("JSON") else text[:1].lower() + text[1:])[:120])


def heading(data: bytes, name: str, version: int, shape: type[T]) -> tuple[T, int]:
    """Return the first line of a file in the format `name`, and where the second begins."""
    if not data:
        raise Damaged("it is empty")
    line = data[:MAX_HEADING].partition(b"\n")[0]
    text = line.removeprefix(codecs.BOM_UTF8)
    try:
        label = decoded(text, _Label)
    except Damaged:
        raise Damaged(f"it does not begin as a {name} does") from None
    if label.format != name:
        raise Damaged(f"it is a {printable(label.format[:40])}, not a {name}")
    if label.version > version:
        raise Foreign(f"is from a newer Hollowstep (format {label.version}); upgrade to open it")
    if label.version < 1:
        raise Damaged("its format has no such version")
    return decoded(text, shape), len(line) + 1


def read_lines(path: Path, name: str, version: int, shape: type[T]) -> tuple[list[T], str]:
    """Return the sound lines of a file in which each names its format, and a sentence on any others."""
    records, unread = [], 0
    for line in filter(bytes.strip, read_bytes(path, MAX_LIST_BYTES).split(b"\n", MAX_LIST_LINES)):
        try:
            records.append(heading(line, name, version, shape)[0])
        except InputError:
            unread += 1
    return records, f"Lines of {path.name} that are damaged or from a newer Hollowstep: {unread}." * bool(
        unread
    )


def line_of(record: object) -> bytes:
    return msgspec.json.encode(record) + b"\n"
