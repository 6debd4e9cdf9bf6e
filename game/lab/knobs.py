"""A recipe's parameters and flags as one list of names and values, to be changed one at a time."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from game.core.errors import InputError, quoted
from game.lab.recipe import Recipe, parse_size
from game.lab.subject import Subject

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
    name = _key(name)
    if name == "size":
        return replace(recipe, size=None if value is None else parse_size(value))
    if name == "depth":
        if value is not None and not re.fullmatch(r"[0-9]{1,9}", value):
            raise InputError(f"depth must be a whole number, not {quoted(value)}")
        return replace(recipe, depth=None if value is None else int(value))
    if name == "kit":
        return replace(recipe, kit=value, data=None, floor=None)
    if name in ("data", "floor", "mode"):
        change: dict[str, Any] = {name: value}
        return replace(recipe, **change)
    kept = [pair for pair in recipe.settings if _key(pair[0]) != name]
    return replace(recipe, settings=tuple(kept if value is None else [*kept, (name, value)]))


def knobs(subject: Subject) -> list[Knob]:
    """Return what can be changed, with the values that the generator has settled on."""
    recipe = subject.recipe
    made: Any = subject.generator
    if recipe.generator == "floor":
        return [_number("depth", made.depth)]
    if recipe.generator == "maze":
        from game.mapgen.maze.order import ORDERS

        return [
            _size(made.width, made.height, 4, 4),
            _choice("order", made.order, list(ORDERS)),
            _choice("perfect", str(made.perfect).lower(), ["false", "true"]),
            _number("braid", made.braid),
        ]
    if recipe.generator == "rooms":
        from game.mapgen.rooms.bounds import PARAMETERS as BOUNDS

        bounds = [_number(name, getattr(made.bounds, name)) for name in BOUNDS if hasattr(made.bounds, name)]
        return [_size(made.bounds.width, made.bounds.height, 8, 4), *bounds]
    from game.mapgen.cave.generator import MODES, PARAMETERS
    from game.mapgen.cave.kit import DEFAULT_KIT, kit_names

    if recipe.floor is None:
        source = _choice("kit", recipe.kit or DEFAULT_KIT, kit_names())
    else:
        cave = recipe.floor.rstrip().rstrip("0123456789")
        number = int(recipe.floor[len(cave) :])
        source = Knob("floor", recipe.floor, f"{cave}{max(1, number - 1)}", f"{cave}{number + 1}")
    numbers = [_number(name, getattr(made.plan, name)) for name in PARAMETERS]
    return [source, _choice("mode", MODES[made.plan.challenge], list(MODES)), *numbers]


def _number(name: str, value: float) -> Knob:
    if isinstance(value, float):
        return Knob(name, f"{value:.3g}", f"{max(0, value - 0.05):.2f}", f"{min(1, value + 0.05):.2f}")
    if value >= _UNBOUNDED:
        return Knob(name, "none", "12", "none")
    return Knob(name, str(value), str(max(0, value - 1)), str(value + 1))


def _choice(name: str, value: str, choices: list[str]) -> Knob:
    at = choices.index(value) if value in choices else 0
    return Knob(name, value, choices[at - 1], choices[(at + 1) % len(choices)])


def _size(width: int, height: int, across: int, down: int) -> Knob:
    smaller = f"{max(5, width - across)}x{max(5, height - down)}"
    return Knob("size", f"{width}x{height}", smaller, f"{width + across}x{height + down}")
