"""The words of a parameter file, with errors that name the line."""

import re
from pathlib import Path
from typing import Final

from game.core.errors import InputError, printable, quoted
from game.core.files import decode, read_bytes

MAX_BYTES: Final = 4 << 20
MAX_DISTANCE: Final = 1_000_000.0

_WORD: Final = re.compile(r"\{\w+\}|[{}]|[^\s{}]+")


class Tokens:
    def __init__(self, path: Path) -> None:
        self.name = printable(str(path))
        data = read_bytes(path, MAX_BYTES)
        if b"\0" not in data:
            # Comments go before decoding: editors leave them in a mix of encodings.
            data = re.sub(rb"#[^\r\n]*", b"", data)
        self._words = (
            (number, word)
            for number, line in enumerate(decode(data, str(path)).split("\n"), 1)
            for word in _WORD.findall(line.partition("#")[0])
        )
        self._next: tuple[int, str] | None = next(self._words, None)
        self._line = 1

    def error(self, reason: str) -> InputError:
        return InputError(f"{self.name}, line {self._line}: {reason}")

    def peek(self) -> str:
        """Return the next word without taking it; at the end, the empty string."""
        return "" if self._next is None else self._next[1]

    def word(self, what: str) -> str:
        word = self._take(what)
        if word in ("{", "}"):
            raise self.error(f"expected {what}, not {quoted(word)}; is a count above too high?")
        return word

    def whole(self, what: str, low: int, high: int) -> int:
        word = self.word(what)
        if not re.fullmatch(r"[+-]?[0-9]{1,18}(\.0*)?", word) or not low <= float(word) <= high:
            raise self.error(f"{what} must be a whole number from {low} to {high}, not {quoted(word)}")
        return int(float(word))

    def number(self, what: str, low: float = -MAX_DISTANCE, high: float = MAX_DISTANCE) -> float:
        word = self.word(what)
        written = re.fullmatch(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?", word)
        if not written or not low <= float(word) <= high:
            raise self.error(f"{what} must be a number from {low:.0f} to {high:.0f}, not {quoted(word)}")
        return float(word)

    def open(self, what: str) -> None:
        word = self._take(f"the {{ of {what}")
        if word != "{":
            raise self.error(f"expected the {{ of {what}, not {quoted(word)}")

    def close(self, what: str) -> None:
        """End a block. Mods switch entries off by lowering a count, so what is left in it is passed over."""
        while (word := self._take(f"the }} of {what}")) != "}":
            if word == "{":
                raise self.error(f"expected the }} of {what}, not another {{")

    def _take(self, what: str) -> str:
        if self._next is None:
            raise self.error(f"the file ends before {what}")
        self._line, word = self._next
        self._next = next(self._words, None)
        return word
