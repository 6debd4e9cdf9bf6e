"""The next step: all the pathfinding that a monster ever does."""

from collections.abc import Container

from game.boards.flood import Board
from game.core.geometry import Pos


def next_step(board: Board, at: Pos, taken: Container[Pos] = ()) -> Pos | None:
    """Return the lowest neighbour that is legal, free and lower than `at`, or None to stay.

    Ties go to the first in `DIRECTIONS`, so straight steps win and no random draw is spent.
    """
    best: Pos | None = None
    lowest = board.at(at)
    for dx, dy in board.ground.directions(at):
        neighbour = at[0] + dx, at[1] + dy
        value = board.below(neighbour, lowest)
        if value < lowest and neighbour not in taken:
            best, lowest = neighbour, value
    return best


def descent(board: Board, start: Pos) -> list[Pos]:
    """Return `start` and each next step from it, for a screen or a measure. No monster calls this."""
    tiles = [start]
    while step := next_step(board, tiles[-1]):
        tiles.append(step)
    return tiles
