"""A recipe's parameters and flags as one list of names and values, to be changed one at a time."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from game.core.errors import InputError, quoted
from game.lab.recipe import Recipe, kind_of, parse_size

_UNBOUNDED = 1_000_000


@dataclass(frozen=True)
class Knob:
    name: str
    value: str
    lower: str  # The values a notch either way.
    higher: str


def _key(name: str) -> str:
    return name.lower().replace("-", "_")


def with_values(recipe: Recipe, changes: Iterable[tuple[str, str]]) -> Recipe:
    """Return the one recipe that has all the changes."""
    seen = set()
    for name, value in changes:
        if _key(name) in seen:
            raise InputError(f"{quoted(name)} is changed twice; two settings are compared at a time")
        seen.add(_key(name))
        recipe = with_value(recipe, name, value)
    return recipe


def with_value(recipe: Recipe, name: str, value: str | None) -> Recipe:
    """Return the recipe with one flag or parameter set, or for None left to its default."""
    is_size = name == "size" and re.fullmatch(r"\d+x\d+", value or "")
    if kind_of(recipe.generator) in ("function", "program") and not is_size:
        return _with_setting(recipe, name, value)  # Its parameters may have any names.
    name = _key(name)
    if name == "size":
        return replace(recipe, size=None if value is None else parse_size(value))
    if name in ("depth", "edition"):
        if value is not None and not re.fullmatch(r"[0-9]{1,9}", value):
            raise InputError(f"{name} must be a whole number, not {quoted(value)}")
        whole: dict[str, Any] = {name: None if value is None else int(value)}
        return replace(recipe, **whole)
    if name == "kit":
        return replace(recipe, kit=value, data=None, floor=None)
    if name in ("data", "floor", "mode"):
        change: dict[str, Any] = {name: value}
        return replace(recipe, **change)
    return _with_setting(recipe, name, value)


def _with_setting(recipe: Recipe, name: str, value: str | None) -> Recipe:
    kept = [pair for pair in recipe.settings if _key(pair[0]) != _key(name)]
    return replace(recipe, settings=tuple(kept if value is None else [*kept, (name, value)]))


def number(name: str, value: float) -> Knob:
    if isinstance(value, float) and not 0 <= value <= 1:
        return Knob(name, f"{value:g}", f"{value - 0.5:.2f}", f"{value + 0.5:.2f}")
    if isinstance(value, float):
        return Knob(name, f"{value:.3g}", f"{max(0, value - 0.05):.2f}", f"{min(1, value + 0.05):.2f}")
    if value >= _UNBOUNDED:
        return Knob(name, "none", "12", "none")
    return Knob(name, str(value), str(max(0, value - 1)), str(value + 1))


def choice(name: str, value: str, choices: list[str]) -> Knob:
    at = choices.index(value) if value in choices else 0
    return Knob(name, value, choices[at - 1], choices[(at + 1) % len(choices)])


def switch(name: str, value: bool) -> Knob:
    return choice(name, str(value).lower(), ["false", "true"])


def size(width: int, height: int, across: int, down: int) -> Knob:
    smaller = f"{max(5, width - across)}x{max(5, height - down)}"
    return Knob("size", f"{width}x{height}", smaller, f"{width + across}x{height + down}")
