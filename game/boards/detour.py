"""The next-best way down a board, for a screen to show. No monster calls this."""

from typing import Final, TypeAlias, final

from game.boards.flood import UNREACHED, Board, flood
from game.boards.step import descent
from game.core.geometry import Pos

Narrows: TypeAlias = tuple[Pos, Pos]  # A tile of a passage that is one tile wide, and the way that it runs.

WIDEST_MARGIN: Final = 99
_MOST_TRIED: Final = 12


@final
class Detour:
    def __init__(self, margin: int, tiles: list[Pos]) -> None:
        self.margin = margin  # How much dearer it is than the best way.
        self.tiles = tiles  # From the fork, and without those that it shares with the best way.


def cheapest_detour(board: Board, start: Pos, narrows: list[Narrows]) -> Detour | None:
    """Return the cheapest way to the board's goal that goes through a narrows which the best way does not."""
    if board.at(start) == UNREACHED:
        return None
    ground = board.ground
    best, length = set(descent(board, start)), board.at(start) - ground.cost(start)
    back = flood(ground, {start: 0}, length + WIDEST_MARGIN)
    margins: list[tuple[int, int]] = []
    for index, (at, (dx, dy)) in enumerate(narrows):
        if back.at(at) == UNREACHED or board.at(at) == UNREACHED or not board.at(at):
            continue
        # On a way through a narrows, the monster comes in at one end and the goal lies out of the other.
        one, other = (at[0] - dx, at[1] - dy), (at[0] + dx, at[1] + dy)
        if (board.at(one) < board.at(other)) != (back.at(one) < back.at(other)) and at not in best:
            margins.append((board.at(at) + back.at(at) - ground.cost(at) - length, index))
    for margin, index in sorted(margins)[:_MOST_TRIED]:
        at = narrows[index][0]
        way = [*reversed(descent(back, at)), *descent(board, at)[1:]]
        if len(set(way)) == len(way) and margin <= WIDEST_MARGIN:
            return Detour(margin, [tile for tile in way if tile not in best])
    return None
