"""Reading text files as people really save them, and finding the bundled assets."""

import codecs
import sys
from pathlib import Path

from game.core.errors import InputError, printable


def assets() -> Path:
    """Return the assets folder: inside the package when installed, beside it in a checkout."""
    package = Path(sys.modules["game"].__path__[0])
    return package / "assets" if (package / "assets").is_dir() else package.parent / "assets"


def read_bytes(path: str | Path, limit: int) -> bytes:
    """Return a file's bytes (`-` is standard input), reading no more than it takes to refuse it."""
    name = printable(str(path))
    try:
        if path == "-":
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {(error.strerror or 'failed').lower()}") from None
    except ValueError:
        raise InputError(f"cannot read {name}: not a valid file name") from None
    if len(data) > limit:
        size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
        raise InputError(f"{name} is larger than the limit of {size}")
    return data


def read_text(path: str | Path, limit: int) -> str:
    return decode(read_bytes(path, limit), str(path))


def decode(data: bytes, name: str) -> str:
    """Return `data` as text with plain line ends, whatever common encoding it is in."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    raise InputError(f"{printable(name)} is not a text file (UTF-8, UTF-16 or Shift-JIS)")


def _likely_encodings(data: bytes) -> list[str]:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ["utf-32"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    # UTF-16 without a mark gives itself away: every other byte of its ASCII is zero.
    even, odd = data[0:512:2].count(0), data[1:512:2].count(0)
    if max(even, odd) * 4 > min(len(data), 512):
        return ["utf-16-be" if even > odd else "utf-16-le"]
    return ["utf-8", "cp932", "cp1252"]
