"""`--metrics`: every word that a query about a generator can use."""

from collections.abc import Iterable
from textwrap import fill

from game.core.errors import printable
from game.lab.metrics import METRICS
from game.lab.query.study import Study
from game.lab.query.terms import FUNCTIONS
from game.lab.recipe import Recipe
from game.lab.subject import vocabulary


def print_names(recipe: Recipe) -> None:
    words = vocabulary([Study(recipe).subject])
    print("Metrics:")
    for name, metric in METRICS[recipe.generator].items():
        print(f"  {name:<16}{metric.meaning}")
    print("\nFunctions of things:")
    for use, meaning, _ in FUNCTIONS.values():
        print(f"  {use:<16}{meaning}")
    _print_words("Things; alone, a name is how many there are:", words.things)
    if words.pieces:
        _print_words("Pieces, as in `hole in alcove` and `room with start -> corridor`:", words.pieces)


def _print_words(heading: str, words: Iterable[str]) -> None:
    listed = ", ".join(map(printable, words))
    print(f"\n{heading}\n{fill(listed, 79, initial_indent='  ', subsequent_indent='  ')}")
