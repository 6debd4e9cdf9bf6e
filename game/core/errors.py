"""The one error that users are meant to see."""

from collections.abc import Iterable


class InputError(ValueError):
    """Bad input. The message is one line that names the cause and, where there is one, the cure."""


def printable(text: str) -> str:
    """Return `text` with control characters spelled out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quoted(text: str) -> str:
    """Return a user's text fit for a one-line message."""
    return "'" + printable(text if len(text) <= 60 else text[:57] + "...") + "'"


def closest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the one of `known` that `name` may be a misspelling of."""
    from difflib import get_close_matches

    return next(iter(get_close_matches(name[:60], list(known), n=1, cutoff=cutoff)), None)


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    """Return the error for a name that is not one of `known`, with the likeliest cure."""
    names = {choice.lower(): choice for choice in known}
    if close := closest(name.lower(), names):
        return InputError(f"unknown {what} {quoted(name)}; did you mean {quoted(names[close])}?")
    if not names:
        return InputError(f"unknown {what} {quoted(name)}; there are none here")
    listed = ", ".join(printable(choice) for choice in list(names.values())[:24])
    return InputError(
        f"unknown {what} {quoted(name)}; choose from {listed}{', ...' if len(names) > 24 else ''}"
    )
