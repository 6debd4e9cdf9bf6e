"""Checking the numbers that a caller gives. `what` names the argument in the error."""

from numbers import Real
from operator import index
from typing import Any

import numpy as np

from game.boards.flood import MAX_VALUE
from game.core.errors import InputError, quoted
from game.core.geometry import Pos


def number_of(given: Any, what: str) -> float:
    if not isinstance(given, Real) or not -MAX_VALUE <= float(given) <= MAX_VALUE:
        raise InputError(f"{what} must be a number within ±{MAX_VALUE}, not {quoted(str(given))}")
    return float(given)


def pair_of(given: Any, what: str) -> Pos:
    try:
        x, y = given
        return index(x), index(y)
    except (TypeError, ValueError):
        raise InputError(f"{what} must be a pair of whole numbers, not {quoted(str(given))}") from None


def value_of(given: object, what: str) -> int:
    if not isinstance(given, int | np.integer) or abs(int(given)) > MAX_VALUE:
        raise InputError(f"{what} must be a whole number within ±{MAX_VALUE}, not {quoted(str(given))}")
    return int(given)
