"""The public Python API, which `game` exports. Here arguments are checked; the code beneath trusts them."""

from collections.abc import Container, Iterable, Iterator, Mapping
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
from game.lab.recipe import CAVE_FLAGS, Recipe
from game.mapgen.layout import Generator, Layout
from game.mapgen.settings import Settings

if TYPE_CHECKING:
    from game.lab.search import Match

Terrain: TypeAlias = Layout | ArrayLike
FilePath: TypeAlias = str | PathLike[str]


@dataclass(frozen=True, eq=False)
class Board:
    """What `flood` gives. `values[y, x]` is the cost of walking to the nearest goal, or `UNREACHED`."""

    values: Values
    _flooded: _flood.Board = field(repr=False)


def generate(
    generator: str, seed: int | str, *, size: tuple[int, int] | None = None, **parameters: object
) -> Layout:
    """Return the map that `hollowstep gen` makes.

    `parameters` are those of `--set`, and `kit`, `data`, `floor`, `mode` and `depth` for those flags.
    """
    if "kit" in parameters or "data" in parameters:  # Their files may change between two calls.
        ready = prepare(recipe_of(generator, size, parameters))
    else:
        given = [(name, str(value)) for name, value in parameters.items() if value is not None]
        ready = _prepared(generator, None if size is None else _pair(size, "the size"), *given)
    return ready.build(_seed(seed))


def search(
    generator: str,
    query: str | None = None,
    seeds: Iterable[int | str] | str = range(MAX_SEED + 1),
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
    from game.lab.ranges import parse_range
    from game.lab.search import Hunt, Search, crew_for

    if not all(isinstance(text, str | None) for text in (query, best)) or not isinstance(seeds, Iterable):
        raise InputError("query and best must be strings, and seeds an iterable such as range(1000)")
    if best is not None and isinstance(seeds, range) and seeds == range(MAX_SEED + 1):
        raise InputError("best ranks every seed before it answers; give seeds, such as range(10_000)")
    numbers = parse_range(seeds) if isinstance(seeds, str) else map(_seed, seeds)
    hunt = Hunt(recipe_of(generator, size, parameters), query, best, lowest, limit)
    running = Search(hunt, remote=scheduler is not None)

    def matches() -> Iterator["Match"]:
        with closing(running.run(numbers, crew_for(jobs, scheduler))) as found:
            yield from filter(None, found)
        yield from running.ranked()

    return matches()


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


def recipe_of(generator: str, size: tuple[int, int] | None, parameters: Mapping[str, object]) -> Recipe:
    """Return the recipe for the keywords of an API call."""
    sides = None if size is None else _pair(size, "the size")
    given = {name: str(value) for name, value in parameters.items() if value is not None}
    kit, data, floor, mode = (given.pop(flag, None) for flag in CAVE_FLAGS)
    depth = Settings(generator, {"depth": given.pop("depth", "none")}, ["depth"]).whole("depth", 0, MAX_VALUE)
    return Recipe(generator, sides, tuple(given.items()), kit, data, floor, mode, depth)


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
