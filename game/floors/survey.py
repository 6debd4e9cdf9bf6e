"""Which tiles lie how many steps away, read off a board."""

from math import ceil

from librt.vecs import vec
from mypy_extensions import i32, i64

from game.boards.flood import MAX_VALUE, UNREACHED, Board
from game.core.geometry import Pos
from game.floors.area import WORD, Area, no_words


def within(board: Board, low: i64, high: i64 = MAX_VALUE) -> Area:
    """Return the tiles with a value from `low` to `high`."""
    ground, values = board.ground, board.flat
    left, top, width, height = board.window or (0, 0, ground.width, ground.height)
    words = no_words(len(ground.costs))
    for row in range(height):
        place: i64 = (top + row) * ground.width + left
        first: i64 = row * width
        for index in range(first, first + width):
            value: i64 = int(values[index])
            wanted: i64 = int(low <= value) & int(value <= high)
            words[place // WORD] |= wanted << (place % WORD)
            place += 1
    return Area(words, ground.width, ground.height)


def nearest(board: Board, area: Area) -> Area:
    """Return those of an area's tiles that have the lowest value."""
    lowest, highest = _span(board, area)
    return area & within(board, 0, min(lowest, highest))


def farthest(board: Board, area: Area, share: float = 1.0) -> Area:
    """Return those of an area's tiles that have at least a share of its highest value."""
    _, highest = _span(board, area)
    return area & within(board, ceil(highest * share))


def _span(board: Board, area: Area) -> tuple[int, int]:
    """Return the lowest and the highest value in an area. The board must have no window."""
    values = board.flat
    lowest: i32 = UNREACHED
    highest: i32 = 0
    for place in area.places():
        value = values[place]
        if value != UNREACHED:
            lowest, highest = min(lowest, value), max(highest, value)
    return int(lowest), int(highest)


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
