"""A generator's size and its `--set NAME=VALUE` parameters, read and checked."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from game.core.errors import InputError, quoted, unknown
from game.core.geometry import MAX_SIDE

_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


class Settings:
    """The parameters given to one generator. Each reader returns None for one that was left out."""

    def __init__(self, generator: str, given: Mapping[str, str] | None, known: Sequence[str]) -> None:
        self._given: dict[str, str] = {}
        for name, value in (given or {}).items():
            plain = name.strip().lower().replace("-", "_")
            if plain not in known:
                raise unknown(f"{generator} parameter", name, known)
            self._given[plain] = unicodedata.normalize("NFKC", value).strip()

    def whole(self, name: str, low: int, high: int) -> int | None:
        text = self._given.get(name)
        if text is None or text.lower() == "none":
            return None
        if not re.fullmatch(r"\+?[0-9]{1,18}", text) or not low <= int(text) <= high:
            raise InputError(f"{name} must be a whole number from {low} to {high}, not {quoted(text)}")
        return int(text)

    def share(self, name: str) -> float | None:
        text = self._given.get(name)
        if text is None:
            return None
        if not re.fullmatch(r"\+?([0-9]+\.?[0-9]*|\.[0-9]+)([eE]-?[0-9]+)?", text) or float(text) > 1:
            raise InputError(f"{name} must be a number from 0 to 1, like 0.25, not {quoted(text)}")
        return float(text)

    def switch(self, name: str) -> bool | None:
        text = self._given.get(name)
        if text is not None and text.lower() not in _YES + _NO:
            raise InputError(f"{name} must be true or false, not {quoted(text)}")
        return None if text is None else text.lower() in _YES

    def choice(self, name: str, choices: Sequence[str]) -> str | None:
        text = self._given.get(name)
        if text is not None and text.lower() not in choices:
            raise unknown(name, text, choices)
        return None if text is None else text.lower()


def check_size(generator: str, size: tuple[int, int], least: int) -> None:
    if not least <= min(size) <= max(size) <= MAX_SIDE:
        raise InputError(
            f"size {size[0]}x{size[1]} is out of range; "
            f"each side of a {generator} map goes from {least} to {MAX_SIDE}"
        )
