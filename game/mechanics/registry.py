"""Finding a mechanic by the name that content gives it."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import TypeVar

from game import mechanics
from game.engine.state.mechanic import Mechanic, Perk, Trait
from game.engine.turn.verbs import Verb

M = TypeVar("M", bound=Mechanic)


@cache
def _import_all() -> None:
    for module in walk_packages(mechanics.__path__, f"{mechanics.__name__}."):
        import_module(module.name)


def types_of(base: type[M]) -> dict[str, type[M]]:
    """Return every mechanic of one kind by name. A class whose name begins with _ is a base for others."""
    _import_all()
    found: dict[str, type[M]] = {}
    for each in base.__subclasses__():
        if each is Verb:  # It is aimed as an effect is, but no item can have one.
            continue
        if not each.__name__.startswith("_") and not each.__module__.startswith("game.engine."):
            found[each.type_name()] = each
        found |= types_of(each)
    return found


def perk_traits() -> dict[str, Callable[[int], Trait]]:
    def maker(kind: type[Perk]) -> Callable[[int], Trait]:
        return lambda amount: kind(amount=amount)

    return {name: maker(kind) for name, kind in types_of(Perk).items()}
