"""Which generator to run and how, as plain data that can be sent to another process."""

import os
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from types import ModuleType
from typing import Any

from game.core.errors import InputError, quoted, unknown

GENERATORS = ("rooms", "maze", "cave", "floor")
CAVE_FLAGS = ("kit", "data", "floor", "mode")
READING_FLAGS = ("wall", "order", "diagonal", "timeout")
DEFAULT_TIMEOUT = 5.0
MAX_TIMEOUT = 86_400


@dataclass(frozen=True, eq=False)
class Call:
    """What Python code gave as its generator: a function unless it is named, and settings of any type."""

    function: Callable[..., object] | None
    settings: Mapping[str, object]
    apart: bool = False  # It is to run in a process of its own, as it does for a command.

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpacked, (pickled(self.function), pickled(self.settings), self.apart)


def pickled(value: object) -> bytes:
    """Plain pickle cannot send a lambda, or a function from a notebook, to another process."""
    import cloudpickle

    module = sys.modules.get(getattr(value, "__module__", None) or "")
    stray = module is not None and not importable_module(value)
    try:
        if stray:
            cloudpickle.register_pickle_by_value(module)
        data: bytes = cloudpickle.dumps(value)
    except Exception as error:
        raise InputError(f"the generator cannot be sent to another process: {error}") from error
    finally:
        if stray:
            cloudpickle.unregister_pickle_by_value(module)
    return data


def importable_module(function: object) -> ModuleType | None:
    """Return a function's module, unless it is a script or was loaded by its path, as a test may be."""
    from importlib.machinery import PathFinder

    name = getattr(function, "__module__", None) or "__main__"
    return (
        sys.modules.get(name) if name != "__main__" and PathFinder.find_spec(name.partition(".")[0]) else None
    )


def _unpacked(function: bytes, settings: bytes, apart: bool) -> Call:
    import pickle

    return Call(pickle.loads(function), pickle.loads(settings), apart)


@dataclass(frozen=True)
class Recipe:
    """`generator` is a built-in one, `FILE.py:NAME`, `MODULE:NAME`, `run:COMMAND`, `FILE.jsonl` or `-`."""

    generator: str
    size: tuple[int, int] | None = None
    settings: tuple[tuple[str, str], ...] = ()
    kit: str | None = None
    data: str | None = None
    floor: str | None = None
    mode: str | None = None
    depth: int | None = None
    edition: int | None = None
    mods: tuple[str, ...] = ()
    encoding: str | None = None
    wall: str | None = None
    order: str | None = None
    diagonal: bool = False
    timeout: float | None = None
    path: str | None = None  # Where a file of maps really is: a whole path, or a copy of standard input.
    folder: str | None = None  # The current folder, for a cluster's workers.
    call: Call | None = field(default=None, compare=False)
    # Recipes that are made from this one share a process, which no later command or call will use.
    token: bytes = field(default_factory=lambda: os.urandom(8), compare=False)

    def __post_init__(self) -> None:
        if not isinstance(self.seconds, int | float) or not 0 < self.seconds <= MAX_TIMEOUT:
            raise InputError(f"the timeout must be a number of seconds above 0, and at most {MAX_TIMEOUT}")
        if self.wall == "":
            raise InputError("--wall needs at least one character")

    @property
    def is_file(self) -> bool:
        return kind_of(self.generator) == "maps"

    def reading(self, keywords: Mapping[str, Any]) -> "Recipe":
        """Return it with those of an API call's keywords that say how to take a user's maps."""
        given = {name: keywords[name] for name in READING_FLAGS if keywords.get(name) is not None}
        if not isinstance(wall := given.get("wall", ""), str):
            given["wall"] = ",".join(map(str, wall)) if isinstance(wall, Iterable) else str(wall)
        return replace(self, **given)

    def fitted(self, other: "Recipe") -> "Recipe":
        """Return it without the flags that only `other`, with which it shares them, can take."""
        ours, theirs = kind_of(self.generator), kind_of(other.generator)
        dropped: dict[str, Any] = {}
        if ours == theirs:
            return self
        if theirs == "cave":
            dropped |= dict.fromkeys(CAVE_FLAGS)
        if theirs == "floor":
            dropped |= {"depth": None, "edition": None, "mods": ()}
        if ours == "maps":
            dropped |= {"size": None, "settings": ()}
        if ours in GENERATORS and theirs not in GENERATORS:
            dropped |= {"wall": None, "order": None}
        return replace(self, **dropped)

    @property
    def seconds(self) -> float:
        """The time that a user's generator has for each map."""
        return DEFAULT_TIMEOUT if self.timeout is None else self.timeout


def kind_of(generator: str) -> str:
    """Return a built-in generator's name, or for a user's own "function", "program" or "maps"."""
    if generator in GENERATORS:
        return generator
    if generator.startswith("run:"):
        return "program"
    if generator == "-" or generator.lower().endswith((".jsonl", ".ndjson", ".json")):
        return "maps"
    if generator.lower().endswith(".py"):
        raise InputError(f"name the function too, as in {quoted(generator + ':generate')}")
    if ":" in generator:
        return "function"
    error = unknown("generator", generator, GENERATORS)
    raise (
        error
        if str(error).endswith("?")
        else InputError(f"{error}, or give FILE.py:NAME, run:COMMAND or FILE.jsonl")
    )


def parse_size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"\s*([0-9]{1,18})\s*[xX×*]\s*([0-9]{1,18})\s*", unicodedata.normalize("NFKC", text))
    if sides is None:
        raise InputError(f"size {quoted(text)} is not a width and a height; write them like 81x45")
    return int(sides[1]), int(sides[2])
