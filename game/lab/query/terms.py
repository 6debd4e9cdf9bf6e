"""The leaves of a query: metrics, counts of things and pieces, and the functions of things."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from math import inf
from typing import Any, TypeAlias

from game.core.errors import InputError, closest, quoted, unknown
from game.lab.measures import census
from game.lab.measures.census import Wanted
from game.lab.measures.metrics import CHEAP, COMMON, POPULATION, TILES, Measure, Metric
from game.lab.measures.sample import Found
from game.lab.measures.vocabulary import ANY, Vocabulary
from game.lab.query.functions import FUNCTIONS, Function
from game.lab.query.limits import Limits
from game.lab.query.tree import Call, Chain, Mistake, Name, Named, Term
from game.lab.subject import Subject, vocabulary

Finder: TypeAlias = Callable[[Any], list[Found]]


def functions_of(subject: Subject) -> list[Function]:
    """Return the functions that can be used on it."""
    lacking = ("carry",) if subject.cannot_carry() else ()
    with suppress(InputError):
        subject.descent()
        return [each for name, each in FUNCTIONS.items() if not name.startswith(lacking)]
    return [each for name, each in FUNCTIONS.items() if not name.startswith((*lacking, "first"))]


class Terms:
    """Looks up the names of some floors, and gives each term as a function of a sample, with its cost."""

    def __init__(self, subjects: Sequence[Subject], notes: list[str]) -> None:
        """What its user should know about a word that is looked up is added to `notes`."""
        self.subjects, self._notes = subjects, notes

    @cached_property
    def words(self) -> Vocabulary:
        return vocabulary(self.subjects)

    def bind(self, term: Term) -> tuple[Measure, int]:
        if isinstance(term, Call):
            function = self.function(term)
            apply, (finders, costs) = function.apply, zip(*map(self._finder, term.arguments), strict=True)
            if len(finders) == 1:  # The commonest, without a list to make and unpack for each seed.
                only = finders[0]
                return lambda sample: apply(sample, only(sample)), function.cost + costs[0]
            return lambda sample: apply(sample, *[find(sample) for find in finders]), function.cost + max(
                costs
            )
        if isinstance(term, Chain):
            links = [(self._pieces(piece), list(map(self._wanted, held))) for piece, held in term.links]
            cost = max([CHEAP, *(self._cost(wanted) for _, held in links for wanted in held)])
            return lambda sample: census.count_chains(sample.begun, links), CHEAP + cost
        if metric := _metric(term, self.subjects):
            return metric.measure, metric.cost
        if self._is_unseen(term.name) and not term.piece:  # A rare metric, or else a rare thing.
            word, find_rare = term.name.text.lower(), self._finder(term)[0]
            return lambda sample: sample.own_metrics.get(word, len(find_rare(sample))), TILES
        if self._is_piece(term):
            pieces = self._pieces(term.name)
            return lambda sample: census.count_pieces(sample.begun, pieces), CHEAP
        wanted = self._wanted(term.name)
        if self.subjects[0].without_tiles and not (term.piece or wanted.goal or wanted.terrain):
            # The commonest term goes straight there.
            return lambda sample: census.count_occupants(sample.begun, wanted), self._cost(wanted)
        find, cost = self._finder(term)
        return lambda sample: len(find(sample)), cost

    def limits(self, term: Term, subject: Subject) -> Limits:
        """Return what a term that has been bound can come to on one of the floors."""
        if isinstance(term, Call):
            counts = [self._count(argument, subject) for argument in term.arguments]
            if self.function(term).counts:
                return counts[0]
            if self.function(term).adds:
                return Limits(0, inf if counts[0].high else 0, sure=False, reasons=counts[0].reasons)
            for argument, count in zip(term.arguments, counts, strict=True):
                if count.high == 0:
                    return Limits.absent(f"there is never any {argument.name}", *count.reasons)
            return Limits(0, inf, sure=False)
        if isinstance(term, Chain):
            return Limits(0, inf)
        if metric := _metric(term, [subject, *self.subjects]):
            return Limits(metric.least, metric.most, sure=False)
        if self._is_unseen(term.name):
            return Limits(-inf, inf, sure=False)
        return Limits(0, inf) if self._is_piece(term) else self._count(term, subject)

    def _count(self, named: Named, subject: Subject) -> Limits:
        most, reason = subject.most(self._wanted(named.name).kinds)
        return Limits(0, most, reasons=(reason,) if reason and most < inf else ())

    def function(self, call: Call) -> Function:
        word, column = call.function.text.lower(), call.function.column
        if word not in FUNCTIONS:
            raise self._unknown("function", call.function, list(FUNCTIONS))
        function = FUNCTIONS[word]
        if len(call.arguments) != function.use.count(",") + 1:
            raise Mistake(column, f"{word} is written {function.use}")
        for subject in self.subjects if word.startswith("carry") else ():
            if reason := subject.cannot_carry():
                raise Mistake(column, reason)
        return function

    def _is_unseen(self, name: Name) -> bool:
        """Is it a name that only some rare map of a user's generator may have? A likely slip is not."""
        word = name.text.lower()
        if word in self.words.things or word in FUNCTIONS or not any(s.has_rare_names for s in self.subjects):
            return False
        close = closest(word, [*self.subjects[0].metrics, *self.words.things], 0.8)
        if close and not name.quoted:
            doubt = f"did you mean {quoted(close)}? If it is a rare thing, write it in double quotes"
            raise Mistake(name.column, f"unknown name {quoted(name.text)}; {doubt}")
        self._notes.append(f"the first maps have no {quoted(name.text)}; it counts 0 on any map without it")
        return True

    def _is_piece(self, term: Named) -> bool:
        """Given a name that is not a metric's, say whether it is a piece's rather than a thing's."""
        word, words = term.name.text.lower(), self.words
        if term.piece or word in words.things:
            return False
        if word in words.pieces:
            return True
        if word in FUNCTIONS:
            raise Mistake(term.name.column, f"{word} is a function; write {FUNCTIONS[word].use}")
        raise self._unknown("name", term.name, [*self.subjects[0].metrics, *words.things, *words.pieces])

    def _cost(self, wanted: Wanted) -> int:
        if wanted.terrain or not self.subjects[0].without_tiles:
            return TILES
        return (CHEAP, 2 * CHEAP, 3 * CHEAP, POPULATION)[wanted.stage]

    def _finder(self, named: Named) -> tuple[Finder, int]:
        wanted = self._wanted(named.name)
        if named.piece is None:
            return lambda sample: sample.find(wanted), self._cost(wanted)
        pieces = self._pieces(named.piece)
        return lambda sample: census.inside(sample.begun, sample.find(wanted), pieces), self._cost(wanted)

    def _wanted(self, name: Name) -> Wanted:
        word = name.text.lower()
        if self._is_unseen(name) or (word in self.words.things and self.subjects[0].is_own):
            # A user's group may have rare members.
            return Wanted(frozenset({(ANY, word), *self.words.things.get(word, ())}), self.words.late)
        if word not in self.words.things:
            if word in self.words.pieces:
                raise Mistake(name.column, f"{quoted(name.text)} is a piece; name a thing here, like start")
            raise self._unknown("thing", name, list(self.words.things))
        if word in self.words.notes and not name.quoted:
            self._notes.append(self.words.notes[word])
        return Wanted(frozenset(self.words.things[word]), self.words.late)

    def _pieces(self, name: Name) -> set[str]:
        word = name.text.lower()
        if not self.words.pieces:
            generator = self.subjects[0].recipe.generator
            raise Mistake(name.column, f"`in`, `with` and `->` are about pieces, and {generator} has none")
        if word not in self.words.pieces:
            if word in self.words.things:
                raise Mistake(name.column, f"{quoted(name.text)} is a thing; write `piece with {word}`")
            raise self._unknown("piece", name, list(self.words.pieces))
        return self.words.pieces[word]

    def _unknown(self, what: str, name: Name, known: list[str]) -> Mistake:
        # A part of a long name, like `chappy`, would otherwise be taken for any short one of its letters.
        longer = [each for each in known if name.text.lower() in each] if len(name.text) > 3 else []
        return Mistake(name.column, unknown(what, name.text, longer or known))


def _metric(term: Named, subjects: Sequence[Subject]) -> Metric | None:
    """The common ones come first, since finding a user's own means running their generator."""
    word, first = term.name.text.lower(), subjects[0]
    # Quotes tell a thing from a metric of its name, but a user's metric may need them, as "room count" does.
    if term.piece or (
        term.name.quoted and (not first.is_own or word in COMMON or word in vocabulary(subjects).things)
    ):
        return None
    if metric := COMMON.get(word) or first.metrics.get(word):
        return metric
    others = [each for each in subjects if first.is_own or each.is_own]
    # A metric that only the other side of a comparison has must not pass for a count of 0.
    return Metric("", lambda _: None) if any(word in each.metrics for each in others) else None
