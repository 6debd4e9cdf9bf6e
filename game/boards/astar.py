"""A*, for the lessons that set it beside a board. No monster may call it."""

from collections.abc import Callable
from heapq import heappop, heappush
from math import hypot
from typing import Final, Literal, NamedTuple, TypeAlias

from game.boards.ground import Ground
from game.core.geometry import Pos

Heuristic: TypeAlias = Literal["chebyshev", "euclidean", "manhattan", "double", "zero"]

# From the columns and rows to the goal. A diagonal step costs what a straight one does, so only the first
# and the last never guess too high. With the last, A* is the flood.
HEURISTICS: Final[dict[Heuristic, Callable[[int, int], int]]] = {
    "chebyshev": max,
    "euclidean": lambda across, down: round(hypot(across, down)),
    "manhattan": lambda across, down: across + down,
    "double": lambda across, down: 2 * max(across, down),
    "zero": lambda across, down: 0,
}


class Visit(NamedTuple):
    """What a search knows of a tile."""

    g: int  # The cost of the best way to it so far.
    h: int  # The guess at what is left.
    before: Pos | None


class Search:
    """A whole search, kept so that it can be shown a tile at a time.

    Ties go to the tile nearer the goal, which touches fewest. No tile is taken twice.
    """

    def __init__(self, ground: Ground, start: Pos, goal: Pos, heuristic: Heuristic = "chebyshev") -> None:
        def guess(at: Pos) -> int:
            return HEURISTICS[heuristic](abs(at[0] - goal[0]), abs(at[1] - goal[1]))

        self.first = {start: Visit(0, guess(start), None)}
        self.touched = dict(self.first)
        self.taken: dict[Pos, dict[Pos, Visit]] = {}  # In order, each with the tiles that it improved.
        waiting = [(0, 0, start)]
        while waiting and goal not in self.taken:
            _, _, at = heappop(waiting)
            if at in self.taken:
                continue
            improved = self.taken[at] = {}
            for step in ground.neighbours(at) if at != goal else ():
                g, h, known = self.touched[at].g + ground.cost(step), guess(step), self.touched.get(step)
                if step not in self.taken and (known is None or g < known.g):
                    self.touched[step] = improved[step] = Visit(g, h, at)
                    heappush(waiting, (g + h, h, step))
        self.route = [goal] if goal in self.taken else []  # Empty if there is none.
        while self.route and (before := self.touched[self.route[0]].before):
            self.route.insert(0, before)

    def after(self, steps: int) -> tuple[list[Pos], dict[Pos, Visit]]:
        """Return the first so many tiles taken, and all that was known by then."""
        taken, visits = list(self.taken)[:steps], dict(self.first)
        for at in taken:
            visits.update(self.taken[at])
        return taken, visits
