"""Queries made ready to run on one generator, and on whatever other floors they name."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Final

from game.core.errors import InputError, quoted
from game.lab.metrics import TILES, Measure, tidy
from game.lab.query import operators
from game.lab.query.parser import parse
from game.lab.query.terms import Terms
from game.lab.query.tree import Mistake, Name, Node, Not, OnFloors, Series, Term, all_labelled
from game.lab.recipe import Recipe
from game.lab.sample import Sample
from game.lab.subject import Subject, vocabulary

MAX_FLOORS: Final = 200


@dataclass(frozen=True)
class Query:
    text: str
    name: str  # Under which its value is reported.
    labelled: bool  # Every term names its own floor.
    measure: Measure
    terms: dict[str, Measure]  # All that it measures, by the names under which that is reported.

    def report(self, sample: Sample) -> dict[str, int | float | None]:
        return {name: tidy(measure(sample)) for name, measure in self.terms.items()}


class Study:
    """A recipe's generator, which reads queries about it."""

    def __init__(self, recipe: Recipe, *about: str, beside: Recipe | None = None) -> None:
        """`about` are the queries to come, which choose the floor if the recipe leaves it open.

        They may also use the names of `beside`, with which this is to be compared.
        """
        self._recipe = recipe
        self._subjects: dict[Recipe, Subject] = {}
        if (recipe.kit, recipe.floor, recipe.depth) == (None, None, None):
            recipe = self._first_named([text for text in about if text.strip()]) or recipe
        if recipe.generator == "floor" and recipe.depth is None:
            recipe = replace(recipe, depth=1)
        self.subject = self._subject(recipe)
        self._known = [self.subject, *([Study(beside, *about).subject] if beside else [])]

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
        try:
            tree = parse(text)[0]
            measure, _ = self._bind(tree, self._terms(self._known), terms, [])
        except Mistake as mistake:
            raise InputError(f"{what}, {mistake}") from None
        text = " ".join(text.split())
        body = tree.body if isinstance(tree, OnFloors) and not tree.quantifier else tree
        name = next(iter(terms)) if isinstance(body, Term) else text
        return Query(text, name, all_labelled(tree), measure, terms)

    def _subject(self, recipe: Recipe) -> Subject:
        if recipe not in self._subjects:
            self._subjects[recipe] = Subject(recipe)
        return self._subjects[recipe]

    def _terms(self, subjects: Iterable[Subject]) -> Terms:
        return Terms(self._recipe.generator, vocabulary(subjects))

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
        measure, cost = names.bind(node)
        if over:
            measure = operators.calculated([_on(floor, measure) for floor in over], "+" * (len(over) - 1))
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

    def _floors(self, names: Iterable[Name]) -> list[tuple[str, Subject]]:
        floors: dict[Subject, str] = {}
        for name in names:
            try:
                for label in [name.text] if name.quoted else _spelled_out(name.text):
                    floors.setdefault(self._subject(self._floor(label)), label)
                    if len(self._subjects) > MAX_FLOORS:
                        raise InputError(f"it names more than the limit of {MAX_FLOORS} floors")
            except InputError as error:
                raise Mistake(name.column, error) from None
        return [(label, subject) for subject, label in floors.items()]

    def _floor(self, label: str) -> Recipe:
        recipe = self._recipe
        if recipe.generator == "cave":
            if recipe.data is not None:
                return replace(recipe, floor=label)
            from game.mapgen.cave.kit import kit_names

            if label.lower() not in kit_names():  # A query opens no file of its own choosing.
                kits = ", ".join(kit_names())
                raise InputError(f"{quoted(label)} is not a kit ({kits}); Pikmin 2's floors need --data")
            return replace(recipe, kit=label.lower())
        if recipe.generator != "floor":
            raise InputError(f"a seed of {recipe.generator} has one floor; labels are for floor and cave")
        if not re.fullmatch(r"[0-9]{1,6}", label):
            raise InputError(f"{quoted(label)} is not a depth; write one like 2: or several like 1..3:")
        return replace(recipe, depth=int(label))


def _spelled_out(label: str) -> Iterable[str]:
    """Return the floors of `1..3`, `SH1..3` or `SH1..SH3`."""
    span = re.fullmatch(r"(.{0,40}?)([0-9]{1,6})\.\.(?:\1)?([0-9]{1,6})", label, re.IGNORECASE)
    if span is None:
        return [label]
    if int(span[2]) > int(span[3]):
        raise InputError(f"the floors {quoted(label)} run backwards; write {span[1]}{span[3]}..{span[2]}")
    return (f"{span[1]}{number}" for number in range(int(span[2]), int(span[3]) + 1))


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
