"""The API for maps: generating and reading them."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from os import PathLike, fspath
from typing import Any, TypeAlias
from zlib import crc32

import numpy as np

from game.api.arguments import pair_of
from game.boards.flood import MAX_VALUE
from game.core.errors import InputError, quoted
from game.core.geometry import Pos
from game.core.seeds import MAX_SEED, parse_seed
from game.lab.generators import prepare
from game.lab.recipe import CAVE_FLAGS, GENERATORS, READING_FLAGS, Call, Recipe, kind_of
from game.mapgen.layout import Generator, Layout
from game.mapgen.settings import Settings

FilePath: TypeAlias = str | PathLike[str]
Source: TypeAlias = FilePath | Callable[..., object]  # A generator's name, a file of maps, or a function.


def generate(
    generator: Source, seed: int | str, *, size: tuple[int, int] | None = None, **parameters: object
) -> Layout:
    """Return the map that `hollowstep gen` makes.

    `parameters` are those of `--set`, and `kit`, `data`, `floor`, `mode`, `depth`, `edition` and `mods`.
    """
    if generator not in GENERATORS or {"kit", "data", "mods"} & set(parameters):  # Their files may change.
        ready = prepare(recipe_of(generator, size, parameters))
    else:
        given = [(name, str(value)) for name, value in parameters.items() if value is not None]
        ready = _prepared(str(generator), None if size is None else pair_of(size, "the size"), *given)
    layout = ready.build(seed_of(seed))
    if generator in ("cave", "floor"):
        layout.remake = partial(
            _again, generator, seed_of(seed), size, parameters, crc32(layout.tiles.tobytes())
        )
    return layout


def _again(name: str, seed: int, size: Pos | None, parameters: dict[str, object], digest: int) -> Layout:
    layout = generate(name, seed, size=size, **parameters)
    if crc32(layout.tiles.tobytes()) != digest:
        raise InputError(f"this {name} cannot be made again, as its kit, data, mods or edition have changed")
    return layout


def read_map(
    path: FilePath,
    *,
    wall: str | None = None,
    start: Pos | None = None,
    goal: Pos | None = None,
    encoding: str | None = None,
    layer: str | list[str] | None = None,
) -> Layout:
    """Read any file that `hollowstep solve` reads. An end that is not marked is put far from the other."""
    from game.mapgen.mapfile.ends import map_layout

    start, goal = (None if at is None else pair_of(at, "a position") for at in (start, goal))
    layers = (layer,) if isinstance(layer, str) else tuple(layer or ())
    return map_layout(fspath(path), wall=wall, start=start, goal=goal, encoding=encoding, layers=layers)


def recipe_of(
    generator: Source, size: tuple[int, int] | None, parameters: Mapping[str, object], apart: bool = False
) -> Recipe:
    """Return the recipe for the keywords of an API call. `apart` runs a function in a process of its own."""
    sides = None if size is None else pair_of(size, "the size")
    if callable(generator):
        name = f"python:{getattr(generator, '__name__', 'function')}"
        return Recipe(name, sides, call=Call(generator, parameters, apart))
    if not isinstance(generator, str | PathLike):
        raise InputError(f"a generator is a name, a file or a function, not {quoted(str(generator))}")
    name = fspath(generator)
    if kind_of(name) == "function":
        return Recipe(name, sides, call=Call(None, parameters, apart))
    if name not in GENERATORS:
        texts = {key: _as_json(value) for key, value in parameters.items() if key not in READING_FLAGS}
        encoding = texts.pop("encoding", None)
        return Recipe(name, sides, tuple(texts.items()), encoding=encoding).reading(parameters)
    mods: Any = parameters.get("mods") or ()
    folders = [mods] if isinstance(mods, str | PathLike) or not isinstance(mods, Iterable) else mods
    given = {key: str(value) for key, value in parameters.items() if value is not None and key != "mods"}
    kit, data, floor, mode, encoding = (given.pop(flag, None) for flag in (*CAVE_FLAGS, "encoding"))
    depth, edition = (
        Settings(name, {key: given.pop(key, "none")}, [key]).whole(key, 0, MAX_VALUE)
        for key in ("depth", "edition")
    )
    settings = tuple(given.items())
    return Recipe(
        name, sides, settings, kit, data, floor, mode, depth, edition, tuple(map(str, folders)), encoding
    )


def _as_json(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def seed_of(seed: int | str) -> int:
    if type(seed) is int and 0 <= seed <= MAX_SEED:
        return seed
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer | str):
        raise InputError(f"a seed must be a whole number or a word, not {quoted(str(seed))}")
    return parse_seed(str(seed))


@lru_cache(maxsize=16)
def _prepared(generator: str, size: tuple[int, int] | None, *parameters: tuple[str, str]) -> Generator:
    return prepare(recipe_of(generator, size, dict(parameters)))
