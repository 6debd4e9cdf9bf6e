"""Reading a query, by recursive descent. docs/queries.md has the grammar."""

import re
from collections.abc import Callable
from typing import Final

from game.core.errors import quoted
from game.lab.query.syntax_hints import cure
from game.lab.query.tree import Call, Chain, Mistake, Name, Named, Node, Not, OnFloors, Series

MAX_LENGTH: Final = 10_000
MAX_NESTING: Final = 30
MAX_CHAIN: Final = 10  # The ways to lay a chain multiply with each piece.

_OR: Final = r"\|\|?|or\b"
_AND: Final = r"&&?|and\b"
_NOT: Final = r"!(?!=)|not\b"
_COMPARE: Final = r"[<>=!]=|[<>=≤≥≠]"
_ARROW: Final = r"->|→"
_QUOTED: Final = r"\"[^\"]+\"|'[^']+'|“[^”]+”"
_WORD: Final = r"(?!(?:and|or|not|in|with)\b)[^\W\d]\w*"
_FLOOR: Final = rf"(?:[\w.-]++|{_QUOTED})"
_LABEL: Final = rf"(?:(?:each|any)\s++)?{_FLOOR}(?:\s*+,\s*+{_FLOOR})*+\s*+:"
_NEXT_LABEL: Final = rf"(?:{_AND}|{_OR})\s*+(?:(?:{_NOT})\s*+)?{_LABEL}"
_SPELLINGS: Final = {
    "or": "|", "||": "|", "and": "&", "&&": "&", "=": "==", "≤": "<=", "≥": ">=", "≠": "!=",
}  # fmt: skip


def parse(text: str) -> tuple[Node, list[Name]]:
    """Return a query's tree, and the floors that it names."""
    if len(text) > MAX_LENGTH:
        raise Mistake(MAX_LENGTH + 1, f"it is longer than the limit of {MAX_LENGTH:,} characters")
    parser = _Parser(text)
    tree = parser.either()
    if parser.at < len(text):
        raise parser.expected("an operator such as &, | or >")
    return tree, parser.floors


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.depth = text, 0, 0
        self.floors: list[Name] = []
        self.label_depth: int | None = None  # While a label's body is read, the depth of that body.
        self.take("")

    def sees(self, pattern: str) -> re.Match[str] | None:
        return re.compile(rf"({pattern})\s*+", re.IGNORECASE).match(self.text, self.at)

    def take(self, pattern: str) -> str | None:
        found = self.sees(pattern)
        if found is None:
            return None
        self.at = found.end()
        return found[1]

    def expected(self, what: str) -> Mistake:
        found = self.sees(r"\w+|\S")
        problem = f"expected {what}, but found {quoted(found[1]) if found else 'the end'}"
        return Mistake(self.at + 1, "; ".join(filter(None, (problem, cure(self.text, self.at)))))

    def series(self, pattern: str, operand: Callable[[], Node]) -> Node:
        operands, operators = [operand()], []
        # A label covers all that follows, up to the next label or the end of its brackets.
        while not (self.label_depth == self.depth and self.sees(_NEXT_LABEL)):
            operator = self.take(pattern)
            if operator is None:
                break
            operators.append(_SPELLINGS.get(operator.lower(), operator))
            operands.append(operand())
        return Series(tuple(operands), tuple(operators)) if operators else operands[0]

    def nested(self, inner: Callable[[], Node]) -> Node:
        if self.depth == MAX_NESTING:
            raise Mistake(self.at, f"it is nested deeper than the limit of {MAX_NESTING}")
        self.depth += 1
        node = inner()
        self.depth -= 1
        return node

    def either(self) -> Node:
        return self.series(_OR, self.both)

    def both(self) -> Node:
        return self.series(_AND, self.clause)

    def clause(self) -> Node:
        if self.take(_NOT):
            return Not(self.nested(self.clause))
        if self.sees(_LABEL):
            return self.labelled()
        return self.series(_COMPARE, self.sum)

    def labelled(self) -> Node:
        if self.label_depth is not None:
            raise Mistake(self.at + 1, "this is already under a label; bracket each, as in (1: A) & (2: B)")
        quantifier = self.take(r"(?:each|any)(?=\s++[^\s,:])")
        floors = [self.name("a floor", _FLOOR)]
        while self.take(","):
            floors.append(self.name("a floor", _FLOOR))
        self.take(":")
        self.floors += floors
        self.label_depth = self.depth
        body = self.either()
        self.label_depth = None
        return OnFloors(quantifier and quantifier.lower(), tuple(floors), body)

    def sum(self) -> Node:
        return self.series(r"\+|-(?!>)", self.product)

    def product(self) -> Node:
        return self.series(r"[*/]", self.value)

    def value(self) -> Node:
        column = self.at + 1
        if self.take(r"\("):
            inner = self.nested(self.either)
            if not self.take(r"\)"):
                raise self.expected(f"')' to close the bracket at column {column}")
            return inner
        if self.take("-(?!>)"):
            return Series((0.0, self.nested(self.value)), ("-",))
        if number := self.take(r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+"):
            return float(number)
        name = self.name("a name, a number or '('")
        if self.take(r"\("):
            return self.call(name)
        if self.sees(rf"with\b|{_ARROW}"):
            return self.chain(name)
        return self.named(name)

    def name(self, what: str, pattern: str = _WORD) -> Name:
        column = self.at + 1
        if text := self.take(_QUOTED):
            return Name(text[1:-1], column, quoted=True)
        if text := self.take(pattern):
            return Name(text, column)
        raise self.expected(what)

    def named(self, name: Name) -> Named:
        return Named(name, self.name("a piece") if self.take(r"in\b") else None)

    def call(self, function: Name) -> Call:
        arguments = [self.named(self.name("a thing"))]
        while self.take(","):
            arguments.append(self.named(self.name("a thing")))
        if not self.take(r"\)"):
            raise self.expected("',' or ')'")
        return Call(function, tuple(arguments))

    def chain(self, piece: Name) -> Chain:
        links = []
        while True:
            held = []
            while self.take(r"with\b"):
                held.append(self.name("a thing"))
            links.append((piece, tuple(held)))
            if not self.take(_ARROW):
                return Chain(tuple(links))
            if len(links) == MAX_CHAIN:
                raise Mistake(self.at + 1, f"the chain is longer than the limit of {MAX_CHAIN} pieces")
            piece = self.name("a piece")
