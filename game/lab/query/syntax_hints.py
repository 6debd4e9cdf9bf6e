"""Common mistakes in a query's syntax, each with its cure."""

import re
from typing import Final

from game.core.errors import printable

_REACH: Final = 60  # Characters looked at on either side of the fault.
_FLOORS: Final = r"[a-z]*[0-9][\w.,-]*"
# How Caveripper asks what a piece holds, and what adjoins it. Here its `+` would be a sum.
_PIECE: Final = r"(?:(?:room|alcove|cap|hallway|any)\b|(?:room|cap|item_cap)_\w+|way\w+)"
_LINK: Final = rf"{_PIECE}(?:\s*\+\s*[a-z_]\w*)*"
_HOLDING: Final = rf"{_LINK}(?:\s*->\s*{_LINK})*"

# In a pattern, \0 is where the parser stopped. The first that fits is taken.
_HINTS: Final = (
    (r"=\s*\0([<>])", r"write \1="),
    (r"<\0>|=\0!", "write !="),
    (r"\bno\s+\0(\w+)", r"for none, write !\1"),
    (r"(\w+)\s+\0not\s+in\s+(\w+)", r"write !(\1 in \2)"),
    (r"\b(?:all|every)\s+\0(" + _FLOORS + r")\s*:", r"write each \1:"),
    (r"\b(?:floor|depth|level)s?\s+\0(" + _FLOORS + r")\s*:", r"a label is the floors alone, as in \1:"),
    (r"([a-z]*[0-9]+)\0(\.\.[a-z]*[0-9]+)\s", r"a label ends with a colon, as in \1\2:"),
    (
        r"^([a-z]+[0-9]+)\s+\0(?=[^+]*\+)",
        r"a label ends with a colon, and + is a sum; write \1: PIECE with THING",
    ),
    (r"^([a-z]+[0-9]+)\s+\0(?:\w|!)", r"a label ends with a colon, as in \1:"),
    (r"[-+*/<>=]\s*\w+\0:", "to compare floors, bracket each, as in (1: route) > (2: route)"),
    (r"(\w+)\s+\0carry\s+dist\b", r"write carry(\1)"),
    (r"(\w+)\s+\0straight\s+dist\b", r"write distance(ship, \1), which is in tiles of 34 units"),
    (r"(\w+)\s+\0not\s+gated\b", r"write !carry_gated(\1), or for any way round !gated(\1)"),
    (r"(\w+)\s+\0gated\b(?!\s*\()", r"write carry_gated(\1), or for any way round gated(\1)"),
    (r"\b(gated)\s+\0(\w+)", r"write \1(\2)"),
    (r"\b([a-z_]+)\s+\0([a-z_]+)\b", r"write \1_\2 if that is one name, or \1 & \2"),
    (r"[0-9]\0,[0-9]{3}\b", "write a number's digits alone"),
)


def cure(text: str, at: int) -> str | None:
    """Return what was likely meant by a query that cannot be read beyond `at`."""
    if re.fullmatch(r"\s*[a-z]+[0-9][0-9-]*\s+", text[:at], re.IGNORECASE) and (
        ours := _from_caveripper(text)
    ):
        return f"write {printable(ours)}"
    around = f"{text[max(0, at - _REACH) : at]}\0{text[at : at + _REACH]}".lstrip()
    for pattern, advice in _HINTS:
        if found := re.search(pattern, around, re.IGNORECASE | re.ASCII):
            return found.expand(advice)
    return None


def _from_caveripper(text: str) -> str | None:
    """Return our way to write a query whose every clause is Caveripper's for what pieces hold."""
    clauses = []
    for clause in text.split("&") if "+" in text and len(text) <= 3 * _REACH else ():
        found = re.fullmatch(
            rf"\s*(?:([a-z]+[0-9][0-9-]*)\s+)?({_HOLDING})\s*", clause, re.IGNORECASE | re.ASCII
        )
        if found is None:
            return None
        body = re.sub(r"(?i)\bhallway\b", "corridor", re.sub(r"(?i)(^|>\s*)any\b", r"\1piece", found[2]))
        body = re.sub(r"\s*\+\s*", " with ", re.sub(r"^(\w+)\s*\+\s*(\w+)$", r"\2 in \1", body))
        clauses.append(f"{found[1]}: {body}" if found[1] else body)
    return " & ".join(clauses)
