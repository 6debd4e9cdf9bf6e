"""Reading files, writing them whole and never over an input, and finding the bundled assets."""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO, Final

from game.core.errors import InputError, printable, quoted

_INPUTS: Final = ContextVar[list[os.stat_result]]("inputs")


def assets() -> Path:
    """Return the assets folder: inside the package when installed, beside it in a checkout."""
    package = Path(sys.modules["game"].__path__[0])
    return package / "assets" if (package / "assets").is_dir() else package.parent / "assets"


@contextmanager
def guarding_inputs() -> Iterator[None]:
    """Within this, `write_file` refuses every file that has been read, under whatever name or link."""
    before = _INPUTS.set([])
    try:
        yield
    finally:
        _INPUTS.reset(before)


@contextmanager
def reading(path: str | Path) -> Iterator[BinaryIO]:
    """Open a file (`-` is standard input), and turn a failure to read it into a message."""
    if "\0" in str(path):
        raise InputError(f"cannot read {printable(str(path))}: not a valid file name")
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as file:
            with suppress(OSError):  # Standard input may have no file behind it.
                _INPUTS.get([]).append(os.fstat(file.fileno()))
            yield file
    except OSError as error:
        raise InputError(f"cannot read {printable(str(path))}: {reason(error)}") from None


def read_bytes(path: str | Path, limit: int) -> bytes:
    """Return a file's bytes, reading no more than it takes to refuse it."""
    with reading(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        size = f"{limit >> 20} MB" if limit >> 20 else f"{limit >> 10} KB"
        raise InputError(f"{printable(str(path))} is larger than the limit of {size}")
    return data


def read_text(path: str | Path, limit: int, encoding: str | None = None) -> str:
    """Return a file's text. The bundled assets are UTF-8 whatever `encoding` says of a user's files."""
    bundled = Path(path).is_relative_to(assets())
    return decode(read_bytes(path, limit), str(path), "utf-8" if bundled else encoding)


def decode(data: bytes, name: str, encoding: str | None = None, usual: str = "UTF-8") -> str:
    """Return text with plain line ends: in `encoding`, or as a byte-order mark says, or else in `usual`."""
    from json import detect_encoding

    found = detect_encoding(data)  # Its other answers are guesses, from where the zero bytes are.
    codec = checked_encoding(encoding or (found if found in ("utf-8-sig", "utf-16", "utf-32") else usual))
    with suppress(UnicodeError):
        if "\0" not in (text := data.decode(codec)):
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if encoding:
        raise InputError(f"{printable(name)} is not a text file in the encoding {quoted(encoding)}")
    if b"\0" in data:
        raise InputError(f"{printable(name)} is not a text file, unless it needs --encoding utf-16-le")
    raise InputError(
        f"{printable(name)} is not in {usual}; save it so, or name its encoding, as in --encoding cp1252 "
        "or --encoding cp932 (mods and settings have no such flag)"
    )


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
        if os.path.isfile(path) and any(os.path.samestat(os.stat(path), read) for read in _INPUTS.get([])):
            raise InputError(f"{printable(str(path))} is this command's own input; give -o another name")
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
