"""Whole routes, for the solver and for pictures. Monsters never hold one."""

from dataclasses import dataclass

from librt.vecs import vec
from mypy_extensions import i32, i64

from game.boards.flood import UNREACHED, Board, flood, spread
from game.boards.ground import Ground
from game.core.geometry import Pos


@dataclass(frozen=True)
class Route:
    """A shortest route: its tiles from start to goal, their cost, and how many tiles the search touched."""

    tiles: list[Pos]
    length: int | float
    touched: int


def shortest_route(ground: Ground, start: Pos, goal: Pos) -> Route | None:
    """Flood from the start until the goal is settled, then walk back. None if there is no way."""
    board = flood(ground, {start: 0}, stop=goal)
    if board.at(goal) == UNREACHED:
        return None
    return Route(_walk_back(board, start, goal), board.at(goal), board.reached())


def _walk_back(board: Board, start: Pos, goal: Pos) -> list[Pos]:
    """Step each time to a neighbour that is nearer the start by exactly the cost of the tile left."""
    ground = board.ground
    tiles = [goal]
    at = goal
    while at != start:
        wanted = board.at(at) - ground.cost(at)
        # The start may be a tile that cannot be entered, and so nobody's neighbour.
        nearer = [tile for tile in ground.neighbours(at) if board.at(tile) == wanted]
        at = nearer[0] if nearer else start
        tiles.append(at)
    tiles.reverse()
    return tiles


def far_apart(ground: Ground, near: Pos) -> tuple[Pos, Pos]:
    """Return the tile farthest from `near` by walking, and the tile farthest from that one."""
    first = farthest(ground, near)
    return first, farthest(ground, first)


def farthest(ground: Ground, start: Pos) -> Pos:
    """Return the tile that takes longest to walk to: of several, the first in reading order."""
    best: i64 = start[1] * ground.width + start[0]
    values = spread(ground, vec[i32]([i32(best)]), vec[i32]([0]), UNREACHED, -1).flat
    highest: i32 = 0
    for tile in range(len(values)):
        value = values[tile]
        if highest < value < UNREACHED:
            best, highest = tile, value
    return best % ground.width, best // ground.width
