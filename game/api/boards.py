"""The API for boards and routes: flooding, adding, fleeing, stepping and drawing."""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, Final, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.api.arguments import number_of, pair_of, value_of
from game.boards import flood as _flood
from game.boards import route as _route
from game.boards import step as _step
from game.boards.flee import flee_board
from game.boards.flood import UNREACHED
from game.boards.ground import MAX_COST, Ground, ground_of
from game.boards.octile import octile_route
from game.boards.route import Route
from game.boards.sums import common_ground, summed
from game.core.errors import InputError, quoted
from game.core.geometry import MAX_SIDE, Pos
from game.core.terrain import Mask, Tiles
from game.mapgen.layout import Layout

if TYPE_CHECKING:
    from PIL.Image import Image


Terrain: TypeAlias = Layout | ArrayLike
Order: TypeAlias = Literal["yx", "xy"]

# Made once, since a small flood takes only a few microseconds.
_LISTS: Final = (list, tuple)
_ROWS: Final = (*_LISTS, np.ndarray)
_BOOLS: Final = frozenset((bool, np.bool_))

_MOST_KEPT: Final = 1 << 16  # Tiles.
_latest: tuple[tuple[object, ...], Ground | None] = (), None


@dataclass(frozen=True, eq=False)
class Board:
    """What `flood` gives. `values[y, x]` is the cost of walking to the nearest goal, or `UNREACHED`.

    With `order="xy"` it is `values[x, y]`.

    Boards add, subtract and scale. A tile that is unreached on either is unreached on the result.
    """

    values: NDArray[Any]
    _flooded: _flood.Board = field(repr=False)
    # Floods the same goals over other ground. A board that is not a plain flood has none.
    _reflood: Callable[[Ground], _flood.Board] | None = field(default=None, repr=False)
    _fractions: NDArray[np.float64] | None = field(default=None, repr=False)  # `_flooded` holds their ranks.
    _order: Order = field(default="yx", repr=False)  # Of `values` alone. All else is indexed [y, x].

    __array_ufunc__ = None  # So that a numpy number times a board comes here.

    def __reduce__(self) -> tuple[Any, ...]:
        ground = self._flooded.ground
        parts = (ground.width, ground.height, ground.costs, ground.steps), self._flooded.values
        return _restored, (self.values, *parts, self._reflood, self._fractions, self._order)

    def __add__(self, other: "Board | float") -> "Board":
        return self._plus(1, other, 1)

    __radd__ = __add__

    def __sub__(self, other: "Board | float") -> "Board":
        return self._plus(1, other, -1)

    def __rsub__(self, other: float) -> "Board":
        return self._plus(-1, other, 1)

    def __mul__(self, weight: float) -> "Board":
        return _sum(self._flooded.ground, [(number_of(weight, "a weight"), self._exact())], self._order)

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> "Board":
        if not number_of(divisor, "a divisor"):
            raise InputError("a board cannot be divided by 0")
        return self * (1 / divisor)

    def __neg__(self) -> "Board":
        return self * -1

    def _plus(self, own: int, other: "Board | float", sign: int) -> "Board":
        ground, values = self._flooded.ground, self._exact()
        if not isinstance(other, Board):
            constant = sign * number_of(other, "what is added to a board, if not a board,")
            ones = np.ones(values.shape, dtype=np.int32)
            return _sum(ground, [(own, values), (constant, ones)], self._order)
        if other._order != self._order:
            raise InputError("one board is indexed [x, y] and the other [y, x]; flood both in one order")
        if other.values.shape != self.values.shape:
            shapes = f"{self.values.shape} and {other.values.shape}"
            raise InputError(f"boards of the shapes {shapes} cannot be added")
        ground = common_ground(ground, other._flooded.ground)
        return _sum(ground, [(own, values), (sign, other._exact())], self._order)

    def _exact(self) -> NDArray[Any]:
        """Return the values as they were made. The caller may have written to `values`."""
        return self._flooded.values if self._fractions is None else self._fractions


def _restored(
    values: NDArray[Any], ground: tuple[int, int, bytes, bytes], flooded: NDArray[Any], *rest: Any
) -> Board:
    return Board(values, _flood.board_of(Ground(*ground), flooded), *rest)


def _sum(ground: Ground, terms: list[tuple[float, NDArray[Any]]], order: Order) -> Board:
    total = summed(terms)
    if total.dtype == np.int32:
        return Board(_turned(total, order), _flood.board_of(ground, total), _order=order)
    # Rounding would make level ground that stops a walker. Ranks keep every slope, in whole numbers.
    ranks = np.unique(total.round(9), return_inverse=True)[1].reshape(total.shape)
    ranked = _flood.board_of(ground, np.where(total == UNREACHED, UNREACHED, ranks).astype(np.int32))
    return Board(_turned(total.copy(), order), ranked, None, total, order)


def flood(
    terrain: Terrain,
    goals: Iterable[Pos] | Mapping[Pos, int] | Mask,
    *,
    moves: Literal[4, 8] = 8,
    limit: int | None = None,
    stop: Pos | None = None,
    corners: bool = False,
    order: Order = "yx",
) -> Board:
    """Return the cost of walking from every tile to the nearest of `goals`.

    `terrain` is a layout, or an array of costs from 1 to 255 with 0 for walls. `goals` may map each
    to a starting value, or be an array of bool. Nothing above `limit` gets a value, and nothing farther
    than the tile `stop`. With `corners`, a diagonal may pass the corner of a wall, as in tcod.
    With `order="xy"`, the arrays that it takes and gives are indexed [x, y].
    """
    if moves not in (4, 8):
        raise InputError(f"moves must be 4 or 8, not {quoted(str(moves))}")
    if not isinstance(goals, Iterable):
        raise InputError(f"goals must be a list of positions, or a dict of them, not {quoted(str(goals))}")
    ground = _ground(_costs(terrain, order), moves, corners)
    starts = _starts(ground, goals, order)
    flooded = _flood.flood(
        ground,
        starts,
        None if limit is None else value_of(limit, "the limit"),
        None if stop is None else _tile(ground, stop, "the stop"),
    )
    # tcod takes only arrays that can be written to.
    values = _turned(flooded.values.copy(), order)
    return Board(values, flooded, partial(_flood.flood, goals=starts), _order=order)


def flee(board: Board, factor: float = 1.4) -> Board:
    """Return the board that leads away from the goals of `board`, by loops and exits and not into corners.

    It is the steps from those goals times minus `factor`, flooded again. Costs are counted, but not scaled.
    """
    if not isinstance(board, Board):
        raise InputError("flee takes the Board that flood returns, which knows the legal steps")
    if not 0 < number_of(factor, "the factor") <= 1000:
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
    return Board(_turned(away.values.copy(), board._order), away, _order=board._order)


def picture(
    terrain: Terrain,
    board: Board | None = None,
    route: Route | Iterable[Pos] | None = None,
    *,
    order: Order | None = None,
) -> "Image":
    """Return a Pillow image of a map, with a board as heat and numbers, and a route as a line.

    Unless `order` is given, an array is taken to be in that of the board.
    """
    from game.ui.pictures.board import board_image

    costs = _costs(terrain, order or (board._order if isinstance(board, Board) else "yx"))
    ground = ground_of(costs)
    if board is not None and (not isinstance(board, Board) or board._exact().shape != costs.shape):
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
    terrain: Terrain,
    start: Pos | None = None,
    goal: Pos | None = None,
    *,
    moves: Literal[4, 8, "octile"] = 4,
    corners: bool = False,
    order: Order = "yx",
) -> Route | None:
    """Return a shortest route, or None if there is none. A layout's own ends are the defaults."""
    if moves not in (4, 8, "octile"):
        raise InputError(f'moves must be 4, 8 or "octile", not {quoted(str(moves))}')
    if isinstance(terrain, Layout):
        start, goal = terrain.start if start is None else start, terrain.goal if goal is None else goal
    costs = _costs(terrain, order)
    if moves == "octile" and costs.max() > 1:
        raise InputError("an octile route takes no costs; give 1 or True for every open tile")
    ground = _ground(costs, 4 if moves == 4 else 8, corners)
    ends = _tile(ground, start, "the start"), _tile(ground, goal, "the goal")
    for what, at in zip(("start", "goal"), ends, strict=True):
        if not ground.cost(at):
            raise InputError(f"the {what} {at} is inside a wall; positions are (x, y)")
    return (octile_route if moves == "octile" else _route.shortest_route)(ground, *ends)


def _ground(costs: Tiles, moves: int, corners: bool) -> Ground:
    """A game floods one map several times a turn, so the steps of the last small one are kept."""
    global _latest
    key, (known, ground) = (costs.shape, moves, corners, costs.tobytes()), _latest
    if ground is None or key != known:
        ground = ground_of(costs, np.zeros(costs.shape, dtype=np.bool_) if corners else None, moves)
        _latest = (key, ground) if costs.size <= _MOST_KEPT else ((), None)
    return ground


def _turned(array: NDArray[Any], order: Order) -> NDArray[Any]:
    """Turn an array from the caller's order to ours, or back."""
    if order not in ("yx", "xy"):
        raise InputError(f'order must be "yx" or "xy", not {quoted(str(order))}')
    return array.T if order == "xy" else array


def _costs(terrain: Terrain, order: Order = "yx") -> Tiles:
    try:
        costs = np.asarray(terrain.walkable if isinstance(terrain, Layout) else terrain)
    except ValueError:
        raise InputError("the rows of costs must all be of one length") from None
    if costs.ndim != 2 or not costs.size or max(costs.shape) > MAX_SIDE:
        raise InputError(f"costs must have two sides of 1 to {MAX_SIDE}, not the shape {costs.shape}")
    costs = costs if isinstance(terrain, Layout) else _turned(costs, order)
    kind = costs.dtype.char
    if kind in "?B" or (kind == "b" and costs.tobytes("A").isascii()):  # That is the quickest test of signs.
        return costs.view(np.uint8)
    if costs.dtype.kind in "iu" or (costs.dtype.kind == "f" and 0 <= costs.min() <= costs.max() <= MAX_COST):
        narrow = costs.astype(np.uint8)
        if not np.count_nonzero(narrow != costs):
            return narrow
    raise InputError(f"costs must be whole numbers from 1 to {MAX_COST}, with 0 for a wall")


def _starts(ground: Ground, goals: Iterable[Any], order: Order) -> dict[Pos, int]:
    if isinstance(goals, _LISTS) and goals and _is_row_of_bools(goals[0]):
        goals = _costs(goals).astype(np.bool_)
    if isinstance(goals, np.ndarray) and goals.dtype == np.bool_:
        if goals.shape != (shape := _turned(ground.cost_array(), order).shape):
            raise InputError(f"an array of goals must have the map's shape, {shape}, not {goals.shape}")
        ys, xs = _turned(goals, order).nonzero()
        return dict.fromkeys(zip(xs.tolist(), ys.tolist(), strict=True), 0)
    if isinstance(goals, _LISTS) or not isinstance(goals, Mapping):
        return {_tile(ground, at, "a goal"): 0 for at in goals}
    return {_tile(ground, at, "a goal"): value_of(n, "a goal's starting value") for at, n in goals.items()}


def _is_row_of_bools(row: object) -> bool:
    return isinstance(row, _ROWS) and _BOOLS.issuperset(map(type, row))


def _tile(ground: Ground, given: object, what: str) -> Pos:
    x, y = pair_of(given, what)
    if not (0 <= x < ground.width and 0 <= y < ground.height):
        size = f"{ground.width}x{ground.height}"
        raise InputError(f"{what} ({x}, {y}) is outside the map of {size}; positions are (x, y)")
    return x, y
