"""Maps that a program stored, as rows of characters or as layers of numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.core.errors import InputError, quoted, unknown
from game.core.geometry import MAX_SIDE, Pos
from game.mapgen.mapfile.grid import Grid, check_extent
from game.mapgen.mapfile.table import FIRST_STAND_IN, MAX_NUMBERS

Numbers: TypeAlias = NDArray[np.int64]

MAX_CELLS: Final = 4 * MAX_SIDE * MAX_SIDE  # Over all the layers of a file.
MAX_NODES: Final = 5_000_000  # Lists in JSON, or elements in XML.


@dataclass(frozen=True)
class Stored:
    grid: Grid
    starts: Sequence[Pos] = ()
    goals: Sequence[Pos] = ()
    layered: bool = False


def chosen_layers(name: str, layers: Sequence[str], wanted: Sequence[str]) -> list[int]:
    """Return the places of those that --layer names, or of all. A layer in a group is `group/layer`."""
    if not layers:
        raise InputError(f"{name} has no layer of tiles")
    named = {word: {n for n, layer in enumerate(layers) if f"/{word}/" in f"/{layer}/"} for word in wanted}
    if missing := [word for word in wanted if not named[word]]:
        raise InputError(f"{name}: {unknown('layer', missing[0], layers)}")
    return sorted(set().union(*named.values())) or list(range(len(layers)))


def several_layers(name: str, layers: Sequence[str], cure: str) -> InputError:
    listed = ", ".join(map(quoted, layers[:12])) + ", ..." * (len(layers) > 12)
    return InputError(f"{name} has the layers {listed}; {cure}")


def text_grid(name: str, rows: list[str]) -> Grid:
    check_extent(name, max(map(len, rows), default=0), len(rows))
    if not any(row.strip() for row in rows):
        raise InputError(f"{name} holds no map")
    return Grid(name, rows, list(range(len(rows))), [row.rstrip() for row in rows], stored=True)


def number_grid(name: str, numbers: Numbers) -> Grid:
    """Return rows of digits or, if some number is longer, a table with commas."""
    check_extent(name, *numbers.shape[::-1])
    values = np.unique(numbers)
    if not 0 < len(values) <= MAX_NUMBERS:
        raise InputError(f"{name} has {len(values):,} different numbers, and a map has 1 to {MAX_NUMBERS:,}")
    words = {chr(FIRST_STAND_IN + n) if word[1:] else word: word for n, word in enumerate(map(str, values))}
    letters = np.array(list(words))[np.searchsorted(values, numbers)]
    rows = np.ascontiguousarray(letters).view(f"U{numbers.shape[1]}").ravel().tolist()
    long = {letter: word for letter, word in words.items() if letter != word}
    lines = [",".join(map(words.__getitem__, row)) for row in rows] if long else rows
    return Grid(name, lines, list(range(len(rows))), rows, 0, 1, "," if long else "", long, True, True)
