"""The public Python API, which `game` exports. Here arguments are checked; the code beneath trusts them."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, partial
from numbers import Real
from operator import index
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.boards import flood as _flood
from game.boards import route as _route
from game.boards import step as _step
from game.boards.flee import flee_board
from game.boards.flood import MAX_VALUE, UNREACHED
from game.boards.ground import MAX_COST, Ground, ground_of
from game.boards.octile import octile_route
from game.boards.route import Route
from game.boards.sums import common_ground, summed
from game.core.errors import InputError, quoted
from game.core.geometry import MAX_SIDE, Pos
from game.core.notes import note
from game.core.seeds import MAX_SEED, parse_seed
from game.core.terrain import Mask, Tiles
from game.lab.generators import prepare
from game.lab.recipe import CAVE_FLAGS, GENERATORS, Call, Recipe, kind_of
from game.mapgen.layout import Generator, Layout
from game.mapgen.settings import Settings

if TYPE_CHECKING:
    from PIL.Image import Image

    from game.lab.check import Failure
    from game.lab.search import Match
    from game.lab.subject import Subject

Terrain: TypeAlias = Layout | ArrayLike
FilePath: TypeAlias = str | PathLike[str]
Source: TypeAlias = FilePath | Callable[..., object]  # A generator's name, a file of maps, or a function.


@dataclass(frozen=True, eq=False)
class Board:
    """What `flood` gives. `values[y, x]` is the cost of walking to the nearest goal, or `UNREACHED`.

    Boards add, subtract and scale. A tile that is unreached on either is unreached on the result.
    """

    values: NDArray[Any]
    _flooded: _flood.Board = field(repr=False)
    # Floods the same goals over other ground. A board that is not a plain flood has none.
    _reflood: Callable[[Ground], _flood.Board] | None = field(default=None, repr=False)
    _fractions: NDArray[np.float64] | None = field(default=None, repr=False)  # `_flooded` holds their ranks.

    __array_ufunc__ = None  # So that a numpy number times a board comes here.

    def __add__(self, other: "Board | float") -> "Board":
        return self._plus(1, other, 1)

    __radd__ = __add__

    def __sub__(self, other: "Board | float") -> "Board":
        return self._plus(1, other, -1)

    def __rsub__(self, other: float) -> "Board":
        return self._plus(-1, other, 1)

    def __mul__(self, weight: float) -> "Board":
        return _sum(self._flooded.ground, [(_number(weight, "a weight"), self._exact())])

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> "Board":
        if not _number(divisor, "a divisor"):
            raise InputError("a board cannot be divided by 0")
        return self * (1 / divisor)

    def __neg__(self) -> "Board":
        return self * -1

    def _plus(self, own: int, other: "Board | float", sign: int) -> "Board":
        ground, values = self._flooded.ground, self._exact()
        if not isinstance(other, Board):
            constant = sign * _number(other, "what is added to a board, if not a board,")
            return _sum(ground, [(own, values), (constant, np.ones(values.shape, dtype=np.int32))])
        if other.values.shape != values.shape:
            raise InputError(f"boards of the shapes {values.shape} and {other.values.shape} cannot be added")
        return _sum(common_ground(ground, other._flooded.ground), [(own, values), (sign, other._exact())])

    def _exact(self) -> NDArray[Any]:
        """Return the values as they were made. The caller may have written to `values`."""
        return self._flooded.values if self._fractions is None else self._fractions


def _sum(ground: Ground, terms: list[tuple[float, NDArray[Any]]]) -> Board:
    total = summed(terms)
    if total.dtype == np.int32:
        return Board(total, _flood.board_of(ground, total))
    # Rounding would make level ground that stops a walker. Ranks keep every slope, in whole numbers.
    ranks = np.unique(total.round(9), return_inverse=True)[1].reshape(total.shape)
    ranked = _flood.board_of(ground, np.where(total == UNREACHED, UNREACHED, ranks).astype(np.int32))
    return Board(total.copy(), ranked, None, total)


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
    from game.lab.pool import workers_for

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
) -> Layout:
    """Read any file that `hollowstep solve` reads. An end that is not marked is put far from the other."""
    from game.mapgen.mapfile.ends import map_layout

    start, goal = (None if at is None else _pair(at, "a position") for at in (start, goal))
    return map_layout(fspath(path), wall, start, goal, encoding)


def flood(
    terrain: Terrain,
    goals: Iterable[Pos] | Mapping[Pos, int] | Mask,
    *,
    moves: Literal[4, 8] = 8,
    limit: int | None = None,
    stop: Pos | None = None,
) -> Board:
    """Return the cost of walking from every tile to the nearest of `goals`.

    `terrain` is a layout, or an array of costs from 1 to 255 with 0 for walls. `goals` may map each
    to a starting value, or be an array of bool. Nothing above `limit` gets a value, and nothing farther
    than the tile `stop`.
    """
    if moves not in (4, 8):
        raise InputError(f"moves must be 4 or 8, not {quoted(str(moves))}")
    if not isinstance(goals, Iterable):
        raise InputError(f"goals must be a list of positions, or a dict of them, not {quoted(str(goals))}")
    ground = ground_of(_costs(terrain), moves=moves)
    starts = _starts(ground, goals)
    flooded = _flood.flood(
        ground,
        starts,
        None if limit is None else _value(limit, "the limit"),
        None if stop is None else _tile(ground, stop, "the stop"),
    )
    # tcod takes only arrays that can be written to.
    return Board(flooded.values.copy(), flooded, partial(_flood.flood, goals=starts))


def flee(board: Board, factor: float = 1.4) -> Board:
    """Return the board that leads away from the goals of `board`, by loops and exits and not into corners.

    It is the steps from those goals times minus `factor`, flooded again. Costs are counted, but not scaled.
    """
    if not isinstance(board, Board):
        raise InputError("flee takes the Board that flood returns, which knows the legal steps")
    if not 0 < _number(factor, "the factor") <= 1000:
        raise InputError(f"the factor must be above 0 and at most 1000, not {factor}; flee makes it negative")
    steps = board._flooded
    ground = steps.ground
    costly = ground.cost_array().max() > 1
    if board._fractions is not None or (costly and board._reflood is None):
        raise InputError(
            "flee cannot tell the steps in a sum with costs or fractions; flee each board, then add"
        )
    if costly and board._reflood:
        level = board._reflood(ground.levelled())
        steps = _flood.board_of(level.ground, np.where(steps.values == UNREACHED, steps.values, level.values))
    away = flee_board(steps, ground, Fraction(float(factor)).limit_denominator(10_000))
    return Board(away.values.copy(), away)


def picture(
    terrain: Terrain, board: Board | None = None, route: Route | Iterable[Pos] | None = None
) -> "Image":
    """Return a Pillow image of a map, with a board as heat and numbers, and a route as a line."""
    from game.ui.pictures.board import board_image

    costs = _costs(terrain)
    ground = ground_of(costs)
    if board is not None and (not isinstance(board, Board) or board.values.shape != costs.shape):
        raise InputError(f"the board must be a Board of the map's own shape, {costs.shape}")
    if not isinstance(route, Route | Iterable | None):
        raise InputError(f"the route must be a Route or a list of positions, not {quoted(str(route))}")
    way = route.tiles if isinstance(route, Route) else () if route is None else route
    tiles = [_tile(ground, at, "a tile of the route") for at in way]
    layout = terrain if isinstance(terrain, Layout) else None
    return board_image(costs, layout, None if board is None else board._exact(), tiles)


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


def _starts(ground: Ground, goals: Iterable[Any]) -> dict[Pos, int]:
    if isinstance(goals, list | tuple) and goals and _is_row_of_bools(goals[0]):
        goals = _costs(goals).astype(np.bool_)
    if isinstance(goals, np.ndarray) and goals.dtype == np.bool_:
        if goals.shape != (shape := (ground.height, ground.width)):
            raise InputError(f"an array of goals must have the map's shape, {shape}, not {goals.shape}")
        ys, xs = goals.nonzero()
        return dict.fromkeys(zip(xs.tolist(), ys.tolist(), strict=True), 0)
    starts = goals.items() if isinstance(goals, Mapping) else ((at, 0) for at in goals)
    return {_tile(ground, at, "a goal"): _value(value, "a goal's starting value") for at, value in starts}


def _is_row_of_bools(row: object) -> bool:
    return isinstance(row, list | tuple | np.ndarray) and all(isinstance(n, bool | np.bool_) for n in row)


def _number(given: Any, what: str) -> float:
    if not isinstance(given, Real) or not -MAX_VALUE <= float(given) <= MAX_VALUE:
        raise InputError(f"{what} must be a number within ±{MAX_VALUE}, not {quoted(str(given))}")
    return float(given)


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
