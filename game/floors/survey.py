"""Which tiles lie how many steps away, read off a board. Only `within` can read one that has a window."""

from math import ceil

from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from game.boards.flood import MAX_VALUE, UNREACHED, Board
from game.core.geometry import Pos
from game.floors.area import Area, area_of


def within(board: Board, low: i32, high: i32 = MAX_VALUE) -> Area:
    """Return the tiles with a value from `low` to `high`."""
    ground, values = board.ground, board.flat
    left, top, width, height = board.window or (0, 0, ground.width, ground.height)
    flags = vec[u8]([0] * len(ground.costs))
    for row in range(height):
        first: i64 = row * width
        shift: i64 = (top + row) * ground.width + left - first
        for index in range(first, first + width):
            value = values[index]
            flags[index + shift] = (low <= value) & (value <= high)
    return area_of(bytes(flags), ground.width)


def nearest(board: Board, area: Area) -> Area:
    """Return those of an area's tiles that have the lowest value."""
    values, held = board.flat, area.digits()
    lowest: i32 = MAX_VALUE
    for place in range(len(values)):
        if values[place] < lowest and held[place] == "1":
            lowest = values[place]
    return area & within(board, lowest, lowest)


def farthest(board: Board, area: Area, share: float = 1.0) -> Area:
    """Return those of an area's tiles that have at least a share of its highest value."""
    values, held = board.flat, area.digits()
    highest: i32 = 0
    for place in range(len(values)):
        if (highest < values[place]) & (values[place] != UNREACHED) and held[place] == "1":
            highest = values[place]
    return area & within(board, ceil(int(highest) * share))


def detours(out: Board, back: Board, goal: Pos) -> Board:
    """Return how far each tile is out of the way, given the steps from the start and those from the goal."""
    if out.at(goal) == UNREACHED:
        return out
    from_start, from_goal = out.flat, back.flat
    direct: i32 = out.at(goal)
    values = vec[i32]([UNREACHED] * len(from_start))
    for place in range(len(values)):
        if from_start[place] != UNREACHED and from_goal[place] != UNREACHED:
            values[place] = from_start[place] + from_goal[place] - direct
    return Board(out.ground, values)
