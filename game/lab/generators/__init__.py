"""The generators that the lab knows. Each registers a `Subject`, in a module that is imported on demand."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Final

from game.core.errors import InputError
from game.lab.recipe import CAVE_FLAGS, GENERATORS, Recipe, kind_of

if TYPE_CHECKING:
    from game.lab.subject import Subject
    from game.mapgen.layout import Generator

_OWNERS: Final = dict.fromkeys(CAVE_FLAGS, "cave") | {"depth": "floor", "edition": "floor"}


def subject_class(recipe: Recipe) -> type[Subject]:
    kind = kind_of(recipe.generator)
    for flag, owner in _OWNERS.items():
        if owner != kind and getattr(recipe, flag) is not None:
            cure = f"use --set {flag}=VALUE" if kind in ("function", "program") else "leave it out"
            cure = "use --depth" if flag == kind == "floor" else cure
            raise InputError(f"--{flag} belongs to the {owner} generator, not to {recipe.generator}; {cure}")
    if recipe.mods and kind != "floor":
        raise InputError(f"--mod changes the game's floors, and not {recipe.generator}; leave it out")
    for flag in ("wall", "order") if kind in GENERATORS else ():
        if getattr(recipe, flag) is not None:
            cure = "use --set order=VALUE" if (kind, flag) == ("maze", "order") else "leave it out"
            raise InputError(f"--{flag} says how to read a generator of your own, not {kind}; {cure}")
    if recipe.diagonal and kind in GENERATORS:
        raise InputError(f"{kind} is measured by four-way steps, and only `check` takes --diagonal for it")
    module = import_module(f"{__name__}.{kind}" if kind in GENERATORS else f"{__name__}.own.{kind}")
    found: type[Subject] = getattr(module, f"{kind.title()}Subject")
    return found


def subject_of(recipe: Recipe) -> Subject:
    """Check a recipe, and return its generator with all that the lab knows about it."""
    return subject_class(recipe)(recipe)


def subjects_of(recipe: Recipe) -> list[Subject]:
    """The same, for a recipe that may name every floor of a cave."""
    kind = subject_class(recipe)
    return [kind(each) for each in kind.expanded(recipe)]


def prepare(recipe: Recipe) -> Generator:
    """Check a recipe, and return a generator that is ready for any number of seeds."""
    return subject_of(recipe).generator
