"""The names that can be typed: listed by `--metrics`, and offered by the shell.

Every command imports this, so it stays light.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from game.core.errors import printable
from game.lab.recipe import GENERATORS, Recipe

if TYPE_CHECKING:
    from click import Context, Parameter
    from click.shell_completion import CompletionItem


def print_names(recipe: Recipe) -> None:
    from game.lab.query.compiler import QueryCompiler
    from game.lab.query.terms import functions_of
    from game.lab.subject import vocabulary

    subject = QueryCompiler(recipe).subject
    words = vocabulary([subject])
    print("Metrics:")
    for name, metric in subject.metrics.items():
        print(f"  {printable(name):<18} {metric.meaning}")
    print("\nFunctions of things:")
    for function in functions_of(subject):
        print(f"  {function.use:<18} {function.meaning}")
    _print_words("Things; alone, a name is how many there are:", words.things)
    if words.pieces:
        _print_words("Pieces, as in `hole in alcove` and `room with start -> corridor`:", words.pieces)


def _print_words(heading: str, words: Iterable[str]) -> None:
    from textwrap import fill

    listed = ", ".join(map(printable, words))
    print(f"\n{heading}\n{fill(listed, 79, initial_indent='  ', subsequent_indent='  ')}")


def _offer(names: Iterable[str], begun: str, files: bool = False) -> list[CompletionItem]:
    from click.shell_completion import CompletionItem

    offered = [CompletionItem(name) for name in names if name.startswith(begun)]
    # Bash cannot offer names and files at once.
    return [CompletionItem(begun, type="file")] if files and not offered else offered


def complete_generators(_context: Context, _option: Parameter, begun: str) -> list[CompletionItem]:
    return _offer(GENERATORS, begun, files=True)


def complete_kits(_context: Context, _option: Parameter, begun: str) -> list[CompletionItem]:
    from game.mapgen.cave.kits.kit import kit_names

    return _offer(kit_names(), begun, files=True)


def complete_modes(_context: Context, _option: Parameter, begun: str) -> list[CompletionItem]:
    from game.mapgen.cave.generator import MODES

    return _offer(MODES, begun)


def complete_palettes(_context: Context, _option: Parameter, begun: str) -> list[CompletionItem]:
    from game.ui.style import palette_names

    return _offer(palette_names(), begun)


def complete_scenes(_context: Context, _option: Parameter, begun: str) -> list[CompletionItem]:
    from game.storage.scenes import bundled_scenes

    return _offer(bundled_scenes(), begun, files=True)


def complete_metrics(context: Context, _option: Parameter, begun: str) -> list[CompletionItem]:
    from game.lab.generators import subject_of

    # While an option lacks its value, click has not yet given the arguments their names.
    generator = context.params.get("generator") or next(iter(context.args), "")
    # Pressing Tab must not run a generator of the user's own.
    return _offer(subject_of(Recipe(generator)).metrics if generator in GENERATORS else (), begun)
