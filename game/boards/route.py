"""Whole routes, for the solver and for pictures. Monsters never hold one."""

from dataclasses import dataclass

from mypy_extensions import i32, i64

from game.boards.flood import UNREACHED, Board, flood
from game.boards.ground import Ground
from game.core.geometry import DIRECTIONS, Pos


@dataclass(frozen=True)
class Route:
    """A shortest route: its tiles from start to goal, their cost, and how many tiles the search touched."""

    tiles: list[Pos]
    length: int | float
    touched: int


def shortest_route(ground: Ground, start: Pos, goal: Pos) -> Route | None:
    """Flood from the start until the goal is settled, then walk back. None if there is no way."""
    return route_between(ground, [start], [goal])


def route_between(ground: Ground, starts: list[Pos], goals: list[Pos]) -> Route | None:
    """Return the shortest of the routes from any start to any goal."""
    board = flood(ground, dict.fromkeys(starts, 0), stop=goals[0])
    goal = min(goals, key=board.at)
    if board.at(goal) == UNREACHED:
        return None
    return Route(_walk_back(board, goal), board.at(goal), board.reached())


def _walk_back(board: Board, goal: Pos) -> list[Pos]:
    """Step each time to a tile that is nearer the start by exactly the cost of the tile left."""
    ground = board.ground
    tiles = [goal]
    at = goal
    while board.at(at):
        wanted = board.at(at) - ground.cost(at)
        nearer = [tile for tile in ways_in(ground, at) if board.at(tile) == wanted]
        at = nearer[0]
        tiles.append(at)
    tiles.reverse()
    return tiles


def ways_in(ground: Ground, at: Pos) -> list[Pos]:
    """Return the tiles from which a step to `at` is legal. A step need not be legal both ways."""
    tiles = []
    for bit in range(8):
        dx, dy = DIRECTIONS[bit]
        x, y = at[0] + dx, at[1] + dy
        back = bit ^ 2  # In `DIRECTIONS`, each is two places from its opposite.
        if ground.contains((x, y)) and ground.steps[y * ground.width + x] >> back & 1:
            tiles.append((x, y))
    return tiles


def far_apart(ground: Ground, near: Pos) -> tuple[Pos, Pos]:
    """Return the tile farthest from `near` by walking, and the tile farthest from that one."""
    first = farthest(ground, near)
    return first, farthest(ground, first)


def farthest(ground: Ground, start: Pos) -> Pos:
    """Return the tile that takes longest to walk to: of several, the first in reading order."""
    best: i64 = start[1] * ground.width + start[0]
    values = flood(ground, {start: 0}).flat
    highest: i32 = 0
    for tile in range(len(values)):
        value = values[tile]
        if highest < value < UNREACHED:
            best, highest = tile, value
    return best % ground.width, best // ground.width
