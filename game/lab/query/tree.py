"""What a query says, before any name in it has been looked up."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from game.core.errors import InputError

_RANKS = {"|": 0, "&": 1, "+": 3, "-": 3, "*": 4, "/": 4}  # Comparisons are 2.


class Mistake(InputError):
    """A fault at a place in a query."""

    def __init__(self, column: int, problem: object) -> None:
        super().__init__(column, str(problem))

    def __str__(self) -> str:
        return "column {}: {}".format(*self.args)


@dataclass(frozen=True)
class Name:
    text: str
    column: int
    quoted: bool = False  # Then it is a thing or a piece, even if a metric has that name.

    def __str__(self) -> str:
        return f'"{self.text}"' if self.quoted else self.text


@dataclass(frozen=True)
class Named:
    """`rat`, or `hole in alcove`. With no piece, the name may also be a metric's or a piece's."""

    name: Name
    piece: Name | None = None

    def __str__(self) -> str:
        return f"{self.name} in {self.piece}" if self.piece else str(self.name)


@dataclass(frozen=True)
class Chain:
    """`room with start -> alcove with hole`: adjoining pieces, each with what it must hold."""

    links: tuple[tuple[Name, tuple[Name, ...]], ...]

    def __str__(self) -> str:
        return " -> ".join(" with ".join(map(str, (piece, *held))) for piece, held in self.links)


@dataclass(frozen=True)
class Call:
    function: Name
    arguments: tuple[Named, ...]

    def __str__(self) -> str:
        return f"{self.function}({','.join(map(str, self.arguments))})"


@dataclass(frozen=True)
class Not:
    operand: Node


@dataclass(frozen=True)
class Series:
    """Operands with an operator of one rank between each two. Kept flat, so that length costs no depth."""

    operands: tuple[Node, ...]
    operators: tuple[str, ...]


@dataclass(frozen=True)
class OnFloors:
    """`each 1..3: body`. With no quantifier, each term of the body is added up over the floors."""

    quantifier: str | None
    floors: tuple[Name, ...]
    body: Node


Term: TypeAlias = Named | Chain | Call
Node: TypeAlias = float | Term | Not | Series | OnFloors


def spelled(node: Node) -> str:
    """Return a part of a query as it could be typed."""

    def operand(inner: Node, outer: str) -> str:
        loose = isinstance(inner, OnFloors) or (
            isinstance(inner, Series) and _RANKS.get(inner.operators[0], 2) <= _RANKS.get(outer, 2)
        )
        return f"({spelled(inner)})" if loose else spelled(inner)

    if isinstance(node, float | int):
        return f"{node:.12g}"
    if isinstance(node, Not):
        return f"!{operand(node.operand, '*')}"
    if isinstance(node, OnFloors):
        return f"{node.quantifier or ''} {','.join(map(str, node.floors))}: {spelled(node.body)}".lstrip()
    if isinstance(node, Series):
        first, *others = (operand(each, node.operators[0]) for each in node.operands)
        return first + "".join(f" {sign} {each}" for sign, each in zip(node.operators, others, strict=True))
    return str(node)


def all_labelled(node: Node) -> bool:
    """Is every term under a label, so that the floor which the flags name does not matter?"""
    if isinstance(node, Not):
        return all_labelled(node.operand)
    if isinstance(node, Series):
        return all(map(all_labelled, node.operands))
    return isinstance(node, float | OnFloors)
