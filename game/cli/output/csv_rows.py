"""Rows of CSV on stdout."""

import csv
import sys
from collections.abc import Iterable

from game.core.errors import printable


def print_row(cells: Iterable[object]) -> None:
    """Text that a spreadsheet would run as a formula is marked as text."""
    safe = [
        ("'" if cell.startswith(("=", "+", "-", "@")) else "") + printable(cell)
        if isinstance(cell, str)
        else cell
        for cell in cells
    ]
    csv.writer(sys.stdout, lineterminator="\n").writerow(safe)
