"""The leaves of a query: metrics, counts of things and pieces, and the functions of things."""

from collections.abc import Callable
from typing import Any, Final, TypeAlias

from game.boards.flood import UNREACHED, flood
from game.core.errors import quoted, unknown
from game.lab import census
from game.lab.census import Wanted
from game.lab.metrics import CHEAP, METRICS, SLOW, TILES, Measure, Value
from game.lab.query.tree import Call, Chain, Mistake, Name, Named, Term
from game.lab.sample import Found, Sample
from game.lab.subject import Vocabulary

Finder: TypeAlias = Callable[[Any], list[Found]]


def _walks(sample: Sample, these: list[Found], those: list[Found]) -> list[int]:
    """Return the steps to each of `those` from the nearest of `these` that is not itself."""

    def steps(sources: list[Found], targets: list[Found]) -> list[int]:
        if not sources or not targets:
            return []
        board = flood(sample.ground, {sample.tile(source): 0 for source in sources})
        return [board.at(sample.tile(target)) for target in targets]

    ours = set(map(id, these))
    walks = steps(these, [thing for thing in those if id(thing) not in ours])
    for thing in those:
        if id(thing) in ours:
            walks += steps([other for other in these if other is not thing], [thing])
    return [walk for walk in walks if walk != UNREACHED]


# Each function's use, its meaning, and what works it out from a sample and the things found.
FUNCTIONS: Final[dict[str, tuple[str, str, Callable[..., Value]]]] = {
    "distance": (
        "distance(A, B)",
        "tiles in a straight line between the nearest A and B",
        lambda sample, these, those: sample.distance(these, those),
    ),
    "walk": (
        "walk(A, B)",
        "four-way steps between the nearest A and B",
        lambda *given: min(_walks(*given), default=None),
    ),
    "farthest": (
        "farthest(A, B)",
        "four-way steps to the B that is farthest from any A",
        lambda *given: max(_walks(*given), default=None),
    ),
    "gated": (
        "gated(A)",
        "how many A cannot be reached from the start without passing a gate",
        lambda sample, things: sample.count_gated(things),
    ),
}


class Terms:
    """Looks names up, and gives each term as a function of a sample, with its cost."""

    def __init__(self, generator: str, words: Vocabulary) -> None:
        self.generator, self.words, self.metrics = generator, words, METRICS[generator]
        self.cost = CHEAP if generator == "cave" else TILES

    def bind(self, term: Term) -> tuple[Measure, int]:
        if isinstance(term, Call):
            return self._call(term)
        if isinstance(term, Chain):
            links = [(self._pieces(piece), list(map(self._wanted, held))) for piece, held in term.links]
            return lambda sample: census.count_chains(sample.cave, links), 4 * CHEAP
        name, word = term.name, term.name.text.lower()
        if term.piece is None:
            if word in self.metrics and not name.quoted:
                return self.metrics[word].measure, self.metrics[word].cost
            if word in FUNCTIONS and word not in self.words.things and word not in self.words.pieces:
                raise Mistake(name.column, f"{word} is a function; write {FUNCTIONS[word][0]}")
            if word not in self.words.things:
                if word not in self.words.pieces:
                    raise self._unknown("name", name, [*self.metrics, *self.words.things, *self.words.pieces])
                pieces = self._pieces(name)
                return lambda sample: census.count_pieces(sample.cave, pieces), CHEAP
            wanted = self._wanted(name)
            if self.generator == "cave" and not wanted.goal:  # The commonest term goes straight there.
                return lambda sample: census.count_occupants(sample.cave, wanted), CHEAP
        find = self._finder(term)
        return lambda sample: len(find(sample)), self.cost

    def _call(self, call: Call) -> tuple[Measure, int]:
        word = call.function.text.lower()
        if word not in FUNCTIONS:
            raise self._unknown("function", call.function, list(FUNCTIONS))
        use, _, function = FUNCTIONS[word]
        if len(call.arguments) != use.count(",") + 1:
            raise Mistake(call.function.column, f"{word} is written {use}")
        finders = [self._finder(argument) for argument in call.arguments]
        cost = SLOW if word in ("walk", "farthest") else 3 * self.cost
        return lambda sample: function(sample, *[find(sample) for find in finders]), cost

    def _finder(self, named: Named) -> Finder:
        wanted = self._wanted(named.name)
        if named.piece is None:
            return lambda sample: sample.find(wanted)
        pieces = self._pieces(named.piece)
        return lambda sample: census.inside(sample.cave, sample.find(wanted), pieces)

    def _wanted(self, name: Name) -> Wanted:
        word = name.text.lower()
        if word not in self.words.things:
            if word in self.words.pieces:
                raise Mistake(name.column, f"{quoted(name.text)} is a piece; name a thing here, like start")
            raise self._unknown("thing", name, list(self.words.things))
        return Wanted(frozenset(self.words.things[word]))

    def _pieces(self, name: Name) -> set[str]:
        word = name.text.lower()
        if not self.words.pieces:
            raise Mistake(
                name.column, f"`in`, `with` and `->` are about pieces, and {self.generator} has none"
            )
        if word not in self.words.pieces:
            if word in self.words.things:
                raise Mistake(name.column, f"{quoted(name.text)} is a thing; write `piece with {word}`")
            raise self._unknown("piece", name, list(self.words.pieces))
        return self.words.pieces[word]

    def _unknown(self, what: str, name: Name, known: list[str]) -> Mistake:
        # A part of a long name, like `chappy`, would otherwise be taken for any short one of its letters.
        longer = [each for each in known if name.text.lower() in each] if len(name.text) > 3 else []
        return Mistake(name.column, unknown(what, name.text, longer or known))
