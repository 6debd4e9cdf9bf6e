"""Reading text files as people really save them, writing files whole, and finding the bundled assets."""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from typing import Final

from game.core.errors import InputError, printable, quoted

_DETECTED: Final = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp932", "cp1252"]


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
        raise InputError(f"cannot read {name}: {reason(error)}") from None
    except ValueError:
        raise InputError(f"cannot read {name}: not a valid file name") from None
    if len(data) > limit:
        size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
        raise InputError(f"{name} is larger than the limit of {size}")
    return data


def read_text(path: str | Path, limit: int, encoding: str | None = None) -> str:
    """Return a file's text. The bundled assets are UTF-8 whatever `encoding` says of a user's files."""
    bundled = Path(path).is_relative_to(assets())
    return decode(read_bytes(path, limit), str(path), "utf-8" if bundled else encoding)


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Return `data` as text with plain line ends. Without `encoding`, it may be in any common one."""
    try:
        text = _detected(data) if encoding is None else data.decode(checked_encoding(encoding))
    except UnicodeError:
        text = None
    if text is not None and "\0" not in text:
        return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if encoding is not None:
        raise InputError(f"{printable(name)} is not a text file in the encoding {quoted(encoding)}")
    raise InputError(
        f"{printable(name)} is not a text file in UTF-8, UTF-16, Shift-JIS or Windows-1252; "
        "save it as UTF-8, or name its encoding if this command has --encoding"
    )


def _detected(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    # The library scores text by how like prose it is. A map is nothing like prose, so no score rules a
    # reading out, and scores only break ties: by them alone, a UTF-8 maze of `#` and `·` is Shift-JIS.
    matches = from_bytes(data, cp_isolation=_DETECTED, threshold=inf, preemptive_behaviour=False)
    best = min(
        matches, key=lambda m: ("\0" in str(m), "\n" not in str(m), m.encoding != "utf_8"), default=None
    )
    return None if best is None else str(best)


def checked_encoding(name: str) -> str:
    """Return `name` if Python has a text encoding that is called so."""
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise InputError(f"unknown encoding {quoted(name)}; give one like utf-8, cp437 or gbk") from None
    return name


def write_file(path: str | Path, chunks: Iterable[bytes]) -> None:
    """Write the file that `-o` names. If anything fails, what was there before is left as it was."""
    with writing(str(path)):
        target = Path(os.path.realpath(path))  # A link is to go on pointing at the file.
        if os.path.exists(path) and not _can_be_renamed_over(path, target):
            with open(path, "wb") as file:
                file.writelines(chunks)
        else:
            replace_file(target, target.with_name(f".{target.name[:50]}.{os.getpid()}.tmp"), chunks)


@contextmanager
def writing(name: str) -> Iterator[None]:
    """Turn a failure to write into a message. A reader that has gone away is no failure."""
    try:
        yield
    except OSError as error:
        if is_closed_pipe(error):
            raise
        raise InputError(f"cannot write {printable(name)}: {reason(error)}") from None


def is_closed_pipe(error: OSError) -> bool:
    """Windows reports it as an invalid argument, as it does a bad file name."""
    windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return windows or error.errno == errno.EPIPE


def replace_file(path: Path, draft: Path, chunks: Iterable[bytes], sync: bool = False) -> None:
    """Write `draft`, then rename it to `path`. Only `sync` waits for the disk first."""
    try:
        with open(draft, "wb") as file:
            with suppress(OSError):  # There may be no old file, or no permissions on its drive.
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            file.writelines(chunks)
            if sync:
                file.flush()
                wait_for_disk(file.fileno())
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def _can_be_renamed_over(path: str | Path, target: Path) -> bool:
    """Pipes and names like /dev/stdout cannot. A read-only file must not be, and opening it says why."""
    is_stream = os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/")) or not target.is_file()
    return not is_stream and os.access(target, os.W_OK) and os.access(target.parent, os.W_OK)


def wait_for_disk(handle: int) -> None:
    if sys.platform == "darwin":  # There fsync leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # Network drives do not have it.
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def reason(error: OSError) -> str:
    return "the disk is full" if error.errno == errno.ENOSPC else (error.strerror or "it failed").lower()
