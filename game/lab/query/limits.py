"""The least and the most that each part of a query can come to, which can show that it never holds.

Every rule here errs toward "it may hold": a search that is wrongly refused would be a wrong answer.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf, nextafter

from game.lab.query.tree import Node, Not, OnFloors, Series, Term, spelled

_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


@dataclass(frozen=True)
class Limits:
    low: float = -inf
    high: float = inf
    sure: bool = True  # It always has a value.
    reasons: tuple[str, ...] = ()  # Why it is so narrow.

    @staticmethod
    def absent(*reasons: str) -> Limits:
        """Return the limits of what never has a value."""
        return Limits(inf, -inf, False, reasons)

    @property
    def is_absent(self) -> bool:
        return self.low > self.high

    @property
    def may_hold(self) -> bool:
        return not self.is_absent and not self.low == self.high == 0

    @property
    def may_fail(self) -> bool:
        return not self.sure or self.low <= 0 <= self.high

    def __add__(self, other: Limits) -> Limits:
        reasons = self.reasons + other.reasons
        if self.is_absent or other.is_absent:
            return Limits.absent(*reasons)
        return Limits(self.low + other.low, self.high + other.high, self.sure and other.sure, reasons)

    def __neg__(self) -> Limits:
        return replace(self, low=-self.high, high=-self.low)

    def worded(self, name: str) -> Limits:
        """Return these with what they say of a term put first among the reasons."""
        if self.is_absent:
            words = "never has a value"
        elif self.low == self.high:
            words = f"is always {self.low:g}"
        elif self.high < inf:
            words = f"is from {self.low:g} to {self.high:g}"
        else:
            words = f"is never under {self.low:g}"
        return replace(self, reasons=(f"{name} {words}", *self.reasons))


# Gives the limits of a term, or of all that is under a label.
Leaves = Callable[[Term | OnFloors], Limits]


def limits(node: Node, leaves: Leaves) -> Limits:
    if isinstance(node, float | int):
        return Limits(node, node) if abs(node) < inf else Limits()
    if isinstance(node, Not):
        inner = limits(node.operand, leaves)
        return _truth(inner.may_fail, inner.may_hold, [inner])
    if not isinstance(node, Series):
        return leaves(node)
    sign = node.operators[0]
    if sign == "&":
        return _all(node.operands, leaves)
    parts = [limits(operand, leaves) for operand in node.operands]
    if sign == "|":
        return either(parts)
    if sign in _OPPOSITES:
        pairs = zip(pairwise(parts), node.operators, strict=True)
        return both([_compared(left, each, right) for (left, right), each in pairs])
    if sign in "+-":
        signed = [
            -part if each == "-" else part for each, part in zip(node.operators, parts[1:], strict=True)
        ]
        return sum(signed, parts[0])
    return Limits(sure=False)


def either(parts: Sequence[Limits]) -> Limits:
    return _truth(any(part.may_hold for part in parts), all(part.may_fail for part in parts), parts)


def both(parts: Sequence[Limits]) -> Limits:
    hopeless = [part for part in parts if not part.may_hold]
    return _truth(not hopeless, any(part.may_fail for part in parts), hopeless[:1] or parts)


def _truth(may_hold: bool, may_fail: bool, parts: Sequence[Limits]) -> Limits:
    reasons = tuple(reason for part in parts for reason in part.reasons)
    return Limits(int(may_hold and not may_fail), int(may_hold), reasons=reasons)


def _compared(left: Limits, sign: str, right: Limits) -> Limits:
    sure = left.sure and right.sure
    return _truth(_can(left, sign, right), not sure or _can(left, _OPPOSITES[sign], right), [left, right])


def _can(left: Limits, sign: str, right: Limits) -> bool:
    if left.is_absent or right.is_absent:
        return False
    if sign in (">", ">="):
        return _can(right, _MIRRORED[sign], left)
    if sign == "==":
        return left.low <= right.high and right.low <= left.high
    if sign == "!=":
        return not left.low == left.high == right.low == right.high
    return left.low < right.high if sign == "<" else left.low <= right.high


def _all(clauses: Sequence[Node], leaves: Leaves) -> Limits:
    """Each clause is judged given those before it, which finds `route > 90 & route < 50`."""
    given: dict[str, Limits] = {}

    def narrowed(leaf: Term | OnFloors) -> Limits:
        return given.get(spelled(leaf).lower()) or leaves(leaf)

    parts = []
    for clause in clauses:
        part = limits(clause, narrowed)
        if given and not part.may_hold:
            part = replace(part, reasons=(*part.reasons, f"so {spelled(clause)} cannot hold"))
        parts.append(part)
        for term, low, high in _demands(clause, narrowed):
            old = narrowed(term)
            reasons = (*old.reasons[1:], f"it asks for {spelled(clause)}")
            given[spelled(term).lower()] = Limits(
                max(low, old.low), min(high, old.high), True, ("", *reasons)
            )
    return both(parts)


def _demands(clause: Node, leaves: Leaves) -> list[tuple[Term, float, float]]:
    """Return the terms that must have a value between two numbers if the clause is to hold."""
    if isinstance(clause, Term):
        return [(clause, nextafter(0, 1), inf)] if leaves(clause).low >= 0 else []
    if isinstance(clause, Not) and isinstance(clause.operand, Term):
        return [(clause.operand, 0, 0)] if leaves(clause.operand).sure else []
    if not isinstance(clause, Series) or clause.operators[0] not in _OPPOSITES:
        return []
    demands = []
    for (left, right), sign in zip(pairwise(clause.operands), clause.operators, strict=True):
        if isinstance(left, float):
            left, sign, right = right, _MIRRORED[sign], left
        if isinstance(left, Term) and isinstance(right, float) and abs(right) < inf:
            low = {">": nextafter(right, inf), ">=": right, "==": right}.get(sign, -inf)
            high = {"<": nextafter(right, -inf), "<=": right, "==": right}.get(sign, inf)
            demands.append((left, low, high))
    return demands
