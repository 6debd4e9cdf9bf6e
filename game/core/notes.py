"""Notes: remarks on input that was accepted, but may not mean what its author thought."""

from collections import Counter
from collections.abc import Sequence


def note(text: str) -> None:
    """Unless logging has been set up, this goes to stderr."""
    import logging

    logging.getLogger("game").warning(text)


def odd_row(rows: Sequence[str]) -> tuple[int, str] | None:
    """Return the row of a drawn map that looks mistyped, and why. Many uneven rows are taken to be meant."""
    if "" in rows:
        return rows.index(""), "is blank"
    ((usual, count),) = Counter(map(len, rows)).most_common(1)
    for y, row in enumerate(rows):
        if len(row) != usual and count * 3 >= len(rows) * 2:
            return y, f"is {len(row)} wide, and most are {usual}"
    return None
