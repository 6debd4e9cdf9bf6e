"""Queries made ready to run on one generator, and on whatever other floors they name."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Final, TypeGuard

from game.core.errors import InputError, printable, quoted
from game.lab.generators import subject_class
from game.lab.measures.metrics import TILES, Measure, tidy
from game.lab.measures.sample import Sample
from game.lab.query import operators
from game.lab.query.limits import Limits, both, either, limits
from game.lab.query.parser import parse
from game.lab.query.terms import Terms
from game.lab.query.tree import Call, Mistake, Name, Node, Not, OnFloors, Series, Term, all_labelled, spelled
from game.lab.recipe import Recipe
from game.lab.subject import Subject

MAX_FLOORS: Final = 200


@dataclass(frozen=True, eq=False)
class Clause:
    text: str
    holds: Measure
    terms: dict[str, Measure]


@dataclass(frozen=True)
class Query:
    text: str
    name: str  # Under which its value is reported.
    labelled: bool  # Every term names its own floor.
    measure: Measure
    terms: dict[str, Measure]  # All that it measures, by the names under which that is reported.
    clauses: list[Clause]  # The parts that must all hold.
    never: str  # Why no seed can match it, if that is certain.
    notes: tuple[str, ...]  # On words that may not mean what their user thinks.

    def report(self, sample: Sample) -> dict[str, int | float | None]:
        return {name: tidy(measure(sample)) for name, measure in self.terms.items()}


class QueryCompiler:
    """A recipe's generator, which reads queries about it."""

    def __init__(self, recipe: Recipe, *about: str, beside: Sequence[Recipe] = ()) -> None:
        """`about` are the queries to come, which choose the floor if the recipe leaves it open.

        They may also use the names of `beside`, with which this is to be compared.
        """
        self._recipe, self._kind = recipe, subject_class(recipe)
        self.subjects: dict[Recipe, Subject] = {}  # Every floor that has been named.
        self._labels: dict[str, dict[str, Recipe]] = {}
        self._notes: list[str] = []
        if (recipe.kit, recipe.floor, recipe.depth) == (None, None, None):
            recipe = self._first_named([text for text in about if text.strip()]) or recipe
        self.subject = self._subject(self._kind.on_default_floor(recipe))
        self._known = [self.subject, *(QueryCompiler(other, *about).subject for other in beside)]

    def _first_named(self, texts: list[str]) -> Recipe | None:
        """Return the first floor that the queries name, unless a clause is about the default one."""
        no_default = self._recipe.data is not None
        try:
            parsed = [parse(text) for text in texts]
            if no_default or all(all_labelled(tree) for tree, _ in parsed):
                for name in (name for _, names in parsed for name in names):
                    return self._floors([name])[0][1].recipe
        except Mistake as mistake:
            if no_default:  # Otherwise `read` reports it, and knows which text it is in.
                raise InputError(f"query, {mistake}") from None
        return None

    def read(self, text: str, what: str = "query") -> Query:
        if not text.strip():
            raise InputError(f"the {what} is empty; write something like 'route > 50'")
        terms: dict[str, Measure] = {}
        self._notes.clear()
        names = self._terms(self._known)
        try:
            tree = parse(text)[0]
            measure, _ = self._bind(tree, names, terms, [])
        except Mistake as mistake:
            raise InputError(f"{what}, {mistake}") from None
        text = " ".join(text.split())
        body = tree.body if isinstance(tree, OnFloors) and not tree.quantifier else tree
        name = next(iter(terms)) if isinstance(body, Term) else text
        clauses = [self._clause(clause, names) for clause in _clauses(tree)]
        bounds = self._limits(tree, names, [self.subject], "")
        reasons = "; ".join(dict.fromkeys(filter(None, bounds.reasons))) or "its numbers rule it out"
        never = "" if bounds.may_hold else printable(reasons)
        return Query(
            text, name, all_labelled(tree), measure, terms, clauses, never, tuple(dict.fromkeys(self._notes))
        )

    def _clause(self, node: Node, names: Terms) -> Clause:
        terms: dict[str, Measure] = {}
        return Clause(spelled(node), self._bind(node, names, terms, [])[0], terms)

    def _subject(self, recipe: Recipe) -> Subject:
        if recipe not in self.subjects:
            if len(self.subjects) >= MAX_FLOORS:
                raise InputError(f"it names more than the limit of {MAX_FLOORS} floors")
            self.subjects[recipe] = self._kind(recipe)
        return self.subjects[recipe]

    def _terms(self, subjects: Sequence[Subject]) -> Terms:
        return Terms(subjects, self._notes)

    def _bind(
        self, node: Node, names: Terms, terms: dict[str, Measure], over: list[Subject]
    ) -> tuple[Measure, int]:
        """Return a node's measure and cost, and note its terms. Each is added up `over` those floors."""
        if isinstance(node, float | int):
            return lambda _: node, 0
        if isinstance(node, Not):
            inner, cost = self._bind(node.operand, names, terms, over)
            return lambda sample: not inner(sample), cost
        if isinstance(node, OnFloors):
            return self._on_floors(node, terms)
        if isinstance(node, Series):
            bound = [self._bind(operand, names, terms, over) for operand in node.operands]
            return _series(node, bound), sum(cost for _, cost in bound)
        if _is_first(node):
            measure, cost = self._first(node, names)
        else:
            measure, cost = names.bind(node)
            if over:
                measure = operators.calculated([_on(each, measure) for each in over], "+" * (len(over) - 1))
        terms[str(node).lower()] = measure
        return measure, cost

    def _on_floors(self, node: OnFloors, terms: dict[str, Measure]) -> tuple[Measure, int]:
        floors = self._floors(node.floors)
        subjects = [subject for _, subject in floors]
        inner: dict[str, Measure] = {}
        measure, cost = self._bind(
            node.body, self._terms(subjects), inner, [] if node.quantifier else subjects
        )
        if node.quantifier:
            measure = operators.joined([_on(each, measure) for each in subjects], node.quantifier == "any")
            for label, subject in floors:
                terms |= {f"{label}:{name}": _on(subject, term) for name, term in inner.items()}
        else:
            terms |= {f"{','.join(map(str, node.floors))}:{name}": term for name, term in inner.items()}
        return measure, (cost + TILES) * len(floors)

    def _descent(self, call: Call, names: Terms) -> tuple[Terms, list[tuple[int, Subject]]]:
        """Return the floors, with their depths, on which the thing in `first(A)` can be."""
        try:
            floors = [(depth, self._subject(recipe)) for depth, recipe in names.subjects[0].descent()]
        except InputError as error:
            raise Mistake(call.function.column, error) from None
        names = self._terms([subject for _, subject in floors])
        names.bind(call)
        return names, [(depth, each) for depth, each in floors if not names.limits(call, each).is_absent]

    def _first(self, call: Call, names: Terms) -> tuple[Measure, int]:
        names, floors = self._descent(call, names)
        count, cost = names.bind(call)
        return lambda sample: next(
            (depth for depth, each in floors if count(sample.on(each))), None
        ), cost * 9

    def _limits(self, node: Node, names: Terms, over: list[Subject], label: str) -> Limits:
        def leaves(leaf: Term | OnFloors) -> Limits:
            if isinstance(leaf, OnFloors):
                floors = self._floors(leaf.floors)
                inner = self._terms([subject for _, subject in floors])
                where = f" on {','.join(map(str, leaf.floors))}"
                if not leaf.quantifier:
                    return self._limits(leaf.body, inner, list(inner.subjects), where)
                each = [self._limits(leaf.body, inner, [subject], f" on {name}") for name, subject in floors]
                return either(each) if leaf.quantifier == "any" else both(each)
            if _is_first(leaf):
                depths = [depth for depth, _ in self._descent(leaf, names)[1]]
                found = Limits(min(depths), max(depths), sure=False) if depths else Limits.absent()
                return found.worded(str(leaf))
            return sum((names.limits(leaf, each) for each in over), Limits(0, 0)).worded(f"{leaf}{label}")

        return limits(node, leaves)

    def _floors(self, names: Iterable[Name]) -> list[tuple[str, Subject]]:
        floors: dict[Subject, str] = {}
        for name in names:
            try:
                for text in [name.text] if name.quoted else spelled_out(name.text):
                    if text not in self._labels:
                        self._labels[text] = self._kind.labelled(self._recipe, text)
                    for label, recipe in self._labels[text].items():
                        floors.setdefault(self._subject(recipe), label)
            except InputError as error:
                raise Mistake(name.column, error) from None
        return [(label, subject) for subject, label in floors.items()]


def spelled_out(label: str) -> Iterable[str]:
    """Return the floors of `1..3`, `SH1..3` or `SH1..SH3`."""
    span = re.fullmatch(r"(.{0,40}?)([0-9]{1,6})\.\.(?:\1)?([0-9]{1,6})", label, re.IGNORECASE)
    if span is None:
        return [label]
    if int(span[2]) > int(span[3]):
        raise InputError(f"the floors {quoted(label)} run backwards; write {span[1]}{span[3]}..{span[2]}")
    return (f"{span[1]}{number}" for number in range(int(span[2]), int(span[3]) + 1))


def _is_first(term: Term) -> TypeGuard[Call]:
    return isinstance(term, Call) and term.function.text.lower() == "first"


def _clauses(node: Node) -> Iterator[Node]:
    """Split a query at each `&`. Under `any`, the sides must hold on one floor, and stay together."""
    if isinstance(node, Series) and node.operators[0] == "&":
        for operand in node.operands:
            yield from _clauses(operand)
    elif isinstance(node, OnFloors) and node.quantifier != "any":
        yield from (replace(node, body=clause) for clause in _clauses(node.body))
    else:
        yield node


def _on(floor: Subject, measure: Measure) -> Measure:
    return lambda sample: measure(sample.on(floor))


def _series(node: Series, bound: list[tuple[Measure, int]]) -> Measure:
    sign, parts = node.operators[0], [measure for measure, _ in bound]
    if sign in ("&", "|"):
        return operators.joined([part for part, _ in sorted(bound, key=lambda pair: pair[1])], sign == "|")
    if sign not in operators.COMPARISONS:
        return operators.calculated(parts, node.operators)
    if len(parts) == 2 and isinstance(node.operands[1], float):
        return operators.compared_with(parts[0], sign, node.operands[1])
    return operators.compared(parts, node.operators)
