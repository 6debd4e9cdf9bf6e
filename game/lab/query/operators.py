"""Measures made of other measures. True is 1, false is 0, and a missing value fails every comparison."""

import operator
from collections.abc import Callable, Sequence
from typing import Any, Final

from game.lab.measures.metrics import Measure, Value

COMPARISONS: Final[dict[str, Callable[[float, float], bool]]] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne,
}  # fmt: skip
_ARITHMETIC: Final[dict[str, Callable[[float, float], Value]]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: a / b if b else None,
}


def joined(parts: Sequence[Measure], stop_at: bool) -> Measure:
    """Return `|`, which stops at the first part that is true, or `&`, at the first that is false."""

    def measure(sample: Any) -> Value:
        for part in parts:
            if (not part(sample)) is not stop_at:
                return stop_at
        return not stop_at

    return measure


def compared_with(left: Measure, sign: str, number: float) -> Measure:
    """The commonest comparison, in one call."""
    holds = COMPARISONS[sign]
    return lambda sample: (value := left(sample)) is not None and holds(value, number)


def compared(parts: Sequence[Measure], signs: Sequence[str]) -> Measure:
    steps = [(COMPARISONS[sign], part) for sign, part in zip(signs, parts[1:], strict=True)]

    def measure(sample: Any) -> Value:
        left = parts[0](sample)
        for holds, part in steps:
            right = part(sample)
            if left is None or right is None or not holds(left, right):
                return False
            left = right
        return True

    return measure


def calculated(parts: Sequence[Measure], signs: Sequence[str]) -> Measure:
    steps = [(_ARITHMETIC[sign], part) for sign, part in zip(signs, parts[1:], strict=True)]

    def measure(sample: Any) -> Value:
        left = parts[0](sample)
        for apply, part in steps:
            right = part(sample)
            if left is None or right is None:
                return None
            left = apply(float(left), right)  # Floats overflow quietly; whole numbers would grow for ever.
        return left

    if len(steps) != 1:
        return measure
    first, (apply, second) = parts[0], steps[0]  # The commonest, without a loop for each seed.

    def of_two(sample: Any) -> Value:
        left, right = first(sample), second(sample)
        return None if left is None or right is None else apply(float(left), right)

    return of_two
