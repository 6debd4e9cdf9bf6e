"""The user's shell: how to quote words for it, and what it gave us."""

import os
import re
import shlex
import sys


def shell_word(word: str) -> str:
    """Quote `word` unless it is plain."""
    if sys.platform == "win32":
        return word if re.fullmatch(r"[\w./\\:=-]+", word) else shell_quoted(word)
    return shlex.quote(word)


def shell_quoted(word: str) -> str:
    """cmd.exe ignores single quotes. It and PowerShell both read double ones."""
    if sys.platform == "win32":
        # Backslashes are special only before a quote, the closing one included.
        return '"' + re.sub(r'(\\*)("|\Z)', lambda end: end[1] * 2 + end[2] * 2, word) + '"'
    return shlex.quote(word) if "'" in word else f"'{word}'"


def locale_was_coerced() -> bool:
    """Did Python set LC_CTYPE to C.UTF-8 itself, on finding the C locale (PEP 538)? It keeps no record."""
    if os.environ.get("LC_CTYPE") != "C.UTF-8":
        return False
    try:
        with open("/proc/self/environ", "rb") as at_launch:
            return b"LC_CTYPE=C.UTF-8" not in at_launch.read().split(b"\0")
    except OSError:
        return os.environ.get("LANG") in ("C", "POSIX")
