"""The public Python API, which `game` exports. Here arguments are checked; the code beneath trusts them."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache
from operator import index
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from game.boards import flood as _flood
from game.boards import route as _route
from game.boards import step as _step
from game.boards.flood import MAX_VALUE, Values
from game.boards.ground import MAX_COST, Ground, ground_of
from game.boards.octile import octile_route
from game.boards.route import Route
from game.core.errors import InputError, quoted
from game.core.geometry import MAX_SIDE, Pos
from game.core.seeds import MAX_SEED, parse_seed
from game.core.terrain import Tiles
from game.lab.generators import prepare
from game.lab.recipe import CAVE_FLAGS, GENERATORS, Call, Recipe, kind_of
from game.mapgen.layout import Generator, Layout
from game.mapgen.settings import Settings

if TYPE_CHECKING:
    from game.lab.check import Failure
    from game.lab.search import Match
    from game.lab.subject import Subject

Terrain: TypeAlias = Layout | ArrayLike
FilePath: TypeAlias = str | PathLike[str]
Source: TypeAlias = FilePath | Callable[..., object]  # A generator's name, a file of maps, or a function.


@dataclass(frozen=True, eq=False)
class Board:
    """What `flood` gives. `values[y, x]` is the cost of walking to the nearest goal, or `UNREACHED`."""

    values: Values
    _flooded: _flood.Board = field(repr=False)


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
        ready = _prepared(str(generator), None if size is None else _pair(size, "the size"), *given)
    return ready.build(_seed(seed))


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
    from game.lab.pool import workers_for
    from game.lab.search import Hunt, Search

    if not all(isinstance(text, str | None) for text in (query, best)):
        raise InputError("query and best must be strings")
    hunt = Hunt(recipe_of(generator, size, parameters), query, best, lowest, limit)
    running, every = Search(hunt, remote=scheduler is not None), range(MAX_SEED + 1)
    seeds = running.subject.listed_seeds or every if seeds is None else seeds
    if best is not None and isinstance(seeds, range) and seeds == every:
        raise InputError("best ranks every seed before it answers; give seeds, such as range(10_000)")
    numbers = _seeds(seeds, running.subject)
    for note in running.ready.notes:
        _tell(note)
    if running.never:
        _tell(f"no seed of {running.subject.heading} can match: {running.never}")
        return iter(())

    def matches() -> Iterator["Match"]:
        with closing(running.run(numbers, workers_for(jobs, scheduler, _tell))) as found:
            yield from filter(None, found)
        yield from running.ranked()
        if running.first_unfinished is not None:
            count, first = running.unfinished, running.first_unfinished
            _tell(f"{count:,} of the seeds gave no whole map, the first {first}; game.check says why")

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
    from game.lab.pool import workers_for

    recipe = recipe_of(generator, size, parameters)
    audit = Audit(recipe, timeout=DEFAULT_TIMEOUT if timeout is None else timeout, diagonal=diagonal)
    subject = audit.ready().subject
    numbers = _seeds(subject.listed_seeds or DEFAULT_SEEDS if seeds is None else seeds, subject)
    sent = audit if scheduler is None else audit.for_cluster()
    with closing(sent.run(numbers, workers_for(jobs, scheduler, _tell))) as batches:
        return [failure for _, failures in batches for failure in failures]


def read_map(
    path: FilePath,
    *,
    wall: str | None = None,
    start: Pos | None = None,
    goal: Pos | None = None,
    encoding: str | None = None,
) -> Layout:
    """Read any file that `hollowstep solve` reads. An end that is not marked is put far from the other."""
    from game.mapgen.mapfile.ends import map_layout

    start, goal = (None if at is None else _pair(at, "a position") for at in (start, goal))
    return map_layout(fspath(path), wall, start, goal, encoding)


def flood(
    terrain: Terrain,
    goals: Iterable[Pos] | Mapping[Pos, int],
    *,
    moves: Literal[4, 8] = 8,
    limit: int | None = None,
    stop: Pos | None = None,
) -> Board:
    """Return the cost of walking from every tile to the nearest of `goals`.

    `terrain` is a layout, or an array of costs from 1 to 255 with 0 for walls. `goals` may map each
    to a starting value. Nothing above `limit` gets a value, and nothing farther than the tile `stop`.
    """
    if moves not in (4, 8):
        raise InputError(f"moves must be 4 or 8, not {quoted(str(moves))}")
    if not isinstance(goals, Iterable):
        raise InputError(f"goals must be a list of positions, or a dict of them, not {quoted(str(goals))}")
    ground = ground_of(_costs(terrain), moves=moves)
    starts = goals.items() if isinstance(goals, Mapping) else ((at, 0) for at in goals)
    flooded = _flood.flood(
        ground,
        {_tile(ground, at, "a goal"): _value(value, "a goal's starting value") for at, value in starts},
        None if limit is None else _value(limit, "the limit"),
        None if stop is None else _tile(ground, stop, "the stop"),
    )
    return Board(flooded.values.copy(), flooded)  # tcod takes only arrays that can be written to.


def next_step(board: Board, at: Pos, taken: Container[Pos] = ()) -> Pos | None:
    """Return the lowest neighbour that is legal, not `taken` and lower than `at`, or None to stay."""
    if not isinstance(board, Board):
        raise InputError("next_step takes the Board that flood returns, which knows the legal steps")
    return _step.next_step(board._flooded, _tile(board._flooded.ground, at, "the position"), taken)


def shortest_route(
    terrain: Terrain, start: Pos | None = None, goal: Pos | None = None, *, moves: Literal[4, 8, "octile"] = 4
) -> Route | None:
    """Return a shortest route, or None if there is none. A layout's own ends are the defaults."""
    if moves not in (4, 8, "octile"):
        raise InputError(f'moves must be 4, 8 or "octile", not {quoted(str(moves))}')
    if isinstance(terrain, Layout):
        start, goal = terrain.start if start is None else start, terrain.goal if goal is None else goal
    costs = _costs(terrain)
    if moves == "octile" and costs.max() > 1:
        raise InputError("an octile route takes no costs; give 1 or True for every open tile")
    ground = ground_of(costs, moves=4 if moves == 4 else 8)
    ends = _tile(ground, start, "the start"), _tile(ground, goal, "the goal")
    for what, at in zip(("start", "goal"), ends, strict=True):
        if not ground.cost(at):
            raise InputError(f"the {what} {at} is inside a wall; positions are (x, y)")
    return (octile_route if moves == "octile" else _route.shortest_route)(ground, *ends)


def recipe_of(generator: Source, size: tuple[int, int] | None, parameters: Mapping[str, object]) -> Recipe:
    """Return the recipe for the keywords of an API call."""
    sides = None if size is None else _pair(size, "the size")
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
    from game.lab.ranges import open_range

    if not isinstance(seeds, Iterable):
        raise InputError("seeds must be an iterable, such as range(1000)")
    return (
        open_range(seeds, False, subject.recipe.encoding, _tell)
        if isinstance(seeds, str)
        else map(_seed, seeds)
    )


def _tell(note: str) -> None:
    """Unless logging has been set up, this goes to stderr, as the command's notes do."""
    import logging

    logging.getLogger("game").warning(note)


def _seed(seed: int | str) -> int:
    if type(seed) is int and 0 <= seed <= MAX_SEED:
        return seed
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer | str):
        raise InputError(f"a seed must be a whole number or a word, not {quoted(str(seed))}")
    return parse_seed(str(seed))


@lru_cache(maxsize=16)
def _prepared(generator: str, size: tuple[int, int] | None, *parameters: tuple[str, str]) -> Generator:
    return prepare(recipe_of(generator, size, dict(parameters)))


def _costs(terrain: Terrain) -> Tiles:
    try:
        costs = np.asarray(terrain.walkable if isinstance(terrain, Layout) else terrain)
    except ValueError:
        raise InputError("the rows of costs must all be of one length") from None
    if costs.ndim != 2 or not costs.size or max(costs.shape) > MAX_SIDE:
        raise InputError(f"costs must have two sides of 1 to {MAX_SIDE}, not the shape {costs.shape}")
    if costs.dtype in (np.bool_, np.uint8):
        return costs.astype(np.uint8, copy=False)
    if costs.dtype.kind not in "iuf" or not 0 <= costs.min() <= costs.max() <= MAX_COST or (costs % 1).any():
        raise InputError(f"costs must be whole numbers from 1 to {MAX_COST}, with 0 for a wall")
    return costs.astype(np.uint8)


def _pair(given: Any, what: str) -> Pos:
    try:
        x, y = given
        return index(x), index(y)
    except (TypeError, ValueError):
        raise InputError(f"{what} must be a pair of whole numbers, not {quoted(str(given))}") from None


def _tile(ground: Ground, given: object, what: str) -> Pos:
    x, y = _pair(given, what)
    if not (0 <= x < ground.width and 0 <= y < ground.height):
        size = f"{ground.width}x{ground.height}"
        raise InputError(f"{what} ({x}, {y}) is outside the map of {size}; positions are (x, y)")
    return x, y


def _value(given: object, what: str) -> int:
    if not isinstance(given, int | np.integer) or abs(int(given)) > MAX_VALUE:
        raise InputError(f"{what} must be a whole number within ±{MAX_VALUE}, not {quoted(str(given))}")
    return int(given)
