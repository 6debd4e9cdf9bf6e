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
    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.name = printable(str(path))
        data = read_bytes(path, MAX_BYTES)
        if encoding is None and b"\0" not in data:
            # Comments go before decoding: editors leave them in a mix of encodings.
            data = re.sub(rb"#[^\r\n]*", b"", data)
        self.text = decode(data, str(path), encoding, usual="cp932")  # Shift-JIS, as Windows has it.
        self._words = (
            (number, word)
            for number, line in enumerate(self.text.split("\n"), 1)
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
        word = self._numeral(what)
        if not re.fullmatch(r"[+-]?[0-9]{1,18}(\.0*)?", word) or not low <= float(word) <= high:
            raise self.error(f"{what} must be a whole number from {low} to {high}, not {quoted(word)}")
        return int(float(word))

    def number(self, what: str, low: float = -MAX_DISTANCE, high: float = MAX_DISTANCE) -> float:
        word = self._numeral(what)
        written = re.fullmatch(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?", word)
        if not written or not low <= float(word) <= high:
            raise self.error(f"{what} must be a number from {low:.0f} to {high:.0f}, not {quoted(word)}")
        return float(word)

    def open(self, what: str) -> None:
        """Go to the start of the next block.

        Like CaveGen, this never pairs braces, and counts say how much of a block to read. Published mods
        have stray and missing closing braces, and switch entries off by lowering a count.
        """
        self.skip_to("{", f"the {{ of {what}")

    def skip_to(self, brace: str, what: str) -> None:
        while self._take(what) != brace:
            pass

    def has_block(self) -> bool:
        """Pass over what is left of this block, and say whether another follows."""
        while self.peek() not in ("{", ""):
            self._take("a block")
        return bool(self.peek())

    def _numeral(self, what: str) -> str:
        while self.peek() == "}":
            self._take(what)
        return self.word(what)

    def _take(self, what: str) -> str:
        if self._next is None:
            raise self.error(f"the file ends before {what}")
        self._line, word = self._next
        self._next = next(self._words, None)
        return word
