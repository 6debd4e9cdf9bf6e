"""Which generator to run and how, as plain data that can be sent to another process."""

import re
import sys
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from game.core.errors import InputError, quoted, unknown

GENERATORS = ("rooms", "maze", "cave", "floor")
CAVE_FLAGS = ("kit", "data", "floor", "mode")


@dataclass(frozen=True, eq=False)
class Call:
    """What Python code gave as its generator: a function unless it is named, and settings of any type."""

    function: Callable[..., object] | None
    settings: Mapping[str, object]

    def __reduce__(self) -> tuple[Any, ...]:
        """Plain pickle cannot send a lambda, or a function from a notebook, to another process."""
        import cloudpickle

        module = sys.modules.get(getattr(self.function, "__module__", None) or "")
        stray = module is not None and not importable_module(self.function)
        try:
            if stray:
                cloudpickle.register_pickle_by_value(module)
            return _unpacked, (cloudpickle.dumps((self.function, self.settings)),)
        except Exception as error:
            raise InputError(f"the generator cannot be sent to another process: {error}") from error
        finally:
            if stray:
                cloudpickle.unregister_pickle_by_value(module)


def importable_module(function: object) -> ModuleType | None:
    """Return a function's module, unless it is a script or was loaded by its path, as a test may be."""
    from importlib.machinery import PathFinder

    name = getattr(function, "__module__", None) or "__main__"
    return (
        sys.modules.get(name) if name != "__main__" and PathFinder.find_spec(name.partition(".")[0]) else None
    )


def _unpacked(data: bytes) -> Call:
    import pickle

    return Call(*pickle.loads(data))


@dataclass(frozen=True)
class Recipe:
    """`generator` is a built-in one's name, `FILE.py:NAME`, `package.module:NAME`, `FILE.jsonl` or `-`."""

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
    # Where the generator's file really is: a whole path for a cluster, or a copy of standard input.
    path: str | None = None
    call: Call | None = field(default=None, compare=False)


def kind_of(generator: str) -> str:
    """Return a built-in generator's name, or "function" or "maps" for the two kinds of a user's own."""
    if generator in GENERATORS:
        return generator
    if generator == "-" or generator.lower().endswith((".jsonl", ".ndjson", ".json")):
        return "maps"
    if generator.lower().endswith(".py"):
        raise InputError(f"name the function too, as in {quoted(generator + ':generate')}")
    if ":" in generator:
        return "function"
    error = unknown("generator", generator, GENERATORS)
    raise error if str(error).endswith("?") else InputError(f"{error}, or give FILE.py:NAME or FILE.jsonl")


def parse_size(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"\s*([0-9]{1,18})\s*[xX×*]\s*([0-9]{1,18})\s*", unicodedata.normalize("NFKC", text))
    if sides is None:
        raise InputError(f"size {quoted(text)} is not a width and a height; write them like 81x45")
    return int(sides[1]), int(sides[2])
