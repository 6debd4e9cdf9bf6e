"""The API for maps: generating, reading, searching and checking them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from functools import lru_cache, partial
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, TypeAlias
from zlib import crc32

import numpy as np

from game.api.arguments import pair_of
from game.boards.flood import MAX_VALUE
from game.core.errors import InputError, quoted
from game.core.geometry import Pos
from game.core.notes import note
from game.core.seeds import MAX_SEED, parse_seed
from game.lab.generators import prepare
from game.lab.recipe import CAVE_FLAGS, GENERATORS, Call, Recipe, kind_of
from game.mapgen.layout import Generator, Layout
from game.mapgen.settings import Settings

if TYPE_CHECKING:
    from game.lab.check import Failure
    from game.lab.search import Match
    from game.lab.subject import Subject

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
    layout = ready.build(_seed(seed))
    if generator in ("cave", "floor"):
        layout.remake = partial(
            _again, generator, _seed(seed), size, parameters, crc32(layout.tiles.tobytes())
        )
    return layout


def _again(name: str, seed: int, size: Pos | None, parameters: dict[str, object], digest: int) -> Layout:
    layout = generate(name, seed, size=size, **parameters)
    if crc32(layout.tiles.tobytes()) != digest:
        raise InputError(f"this {name} cannot be made again, as its kit, data, mods or edition have changed")
    return layout


def search(
    generator: Source,
    query: str | None = None,
    seeds: Iterable[int | str] | str | None = None,
    *,
    limit: int | None = None,
    best: str | None = None,
    lowest: bool = False,
    jobs: int | None = 1,
    scheduler: str | None = None,
    size: tuple[int, int] | None = None,
    **parameters: object,
) -> Iterator["Match"]:
    """Return the seeds that match `query`, lazily and in the order of `seeds`, as `hollowstep search` does.

    With `best`, return the `limit` highest by that metric, best first. `jobs=None` uses every core.
    """
    from game.lab.parallel.batches import workers_for
    from game.lab.search import Hunt, Search

    if not all(isinstance(text, str | None) for text in (query, best)):
        raise InputError("query and best must be strings")
    hunt = Hunt(recipe_of(generator, size, parameters), query, best, lowest, limit)
    running, every = Search(hunt, remote=scheduler is not None), range(MAX_SEED + 1)
    seeds = running.subject.listed_seeds or every if seeds is None else seeds
    if best is not None and isinstance(seeds, range) and seeds == every:
        raise InputError("best ranks every seed before it answers; give seeds, such as range(10_000)")
    numbers = _seeds(seeds, running.subject)
    for remark in running.ready.notes:
        note(remark)
    if running.never:
        note(f"no seed of {running.subject.heading} can match: {running.never}")
        return iter(())

    def matches() -> Iterator["Match"]:
        with closing(running.run(numbers, workers_for(jobs, scheduler, note))) as found:
            yield from filter(None, found)
        yield from running.ranked()
        if running.first_unfinished is not None:
            count, first = running.unfinished, running.first_unfinished
            note(f"{count:,} of the seeds gave no whole map, the first {first}; game.check says why")

    return matches()


def check(
    generator: Source,
    seeds: Iterable[int | str] | str | None = None,
    *,
    timeout: float | None = None,
    diagonal: bool = False,
    jobs: int | None = 1,
    scheduler: str | None = None,
    size: tuple[int, int] | None = None,
    **parameters: object,
) -> list["Failure"]:
    """Return each promise that a seed breaks, as `hollowstep check` does. An empty list is a pass."""
    from game.lab.check import DEFAULT_SEEDS, DEFAULT_TIMEOUT, Audit
    from game.lab.parallel.batches import workers_for

    recipe = recipe_of(generator, size, parameters)
    audit = Audit(recipe, timeout=DEFAULT_TIMEOUT if timeout is None else timeout, diagonal=diagonal)
    subject = audit.ready().subject
    numbers = _seeds(subject.listed_seeds or DEFAULT_SEEDS if seeds is None else seeds, subject)
    sent = audit if scheduler is None else audit.for_cluster()
    with closing(sent.run(numbers, workers_for(jobs, scheduler, note))) as batches:
        return [failure for _, failures in batches for failure in failures]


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


def recipe_of(generator: Source, size: tuple[int, int] | None, parameters: Mapping[str, object]) -> Recipe:
    """Return the recipe for the keywords of an API call."""
    sides = None if size is None else pair_of(size, "the size")
    if callable(generator):
        return Recipe(
            f"python:{getattr(generator, '__name__', 'function')}", sides, call=Call(generator, parameters)
        )
    if not isinstance(generator, str | PathLike):
        raise InputError(f"a generator is a name, a file or a function, not {quoted(str(generator))}")
    name = fspath(generator)
    if kind_of(name) == "function":
        return Recipe(name, sides, call=Call(None, parameters))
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


def _seeds(seeds: Iterable[int | str] | str, subject: "Subject") -> Iterable[int]:
    from game.lab.seeds.ranges import open_range

    if not isinstance(seeds, Iterable):
        raise InputError("seeds must be an iterable, such as range(1000)")
    if (
        isinstance(seeds, range)
        and 0 <= min(seeds.start, seeds.stop) <= max(seeds.start, seeds.stop - 1) <= MAX_SEED
    ):
        return seeds  # Checking each seed would show in the speed of a search.
    return (
        open_range(seeds, False, subject.recipe.encoding, note)
        if isinstance(seeds, str)
        else map(_seed, seeds)
    )


def _seed(seed: int | str) -> int:
    if type(seed) is int and 0 <= seed <= MAX_SEED:
        return seed
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer | str):
        raise InputError(f"a seed must be a whole number or a word, not {quoted(str(seed))}")
    return parse_seed(str(seed))


@lru_cache(maxsize=16)
def _prepared(generator: str, size: tuple[int, int] | None, *parameters: tuple[str, str]) -> Generator:
    return prepare(recipe_of(generator, size, dict(parameters)))
