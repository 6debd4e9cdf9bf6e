"""A*, for the lesson that sets it beside a shared board. No monster may call it."""

from heapq import heappop, heappush

from game.boards.ground import Ground
from game.core.geometry import Pos


def astar(ground: Ground, start: Pos, goal: Pos) -> tuple[list[Pos], set[Pos]]:
    """Return a cheapest route, empty if there is none, and every tile that the search gave a distance.

    The estimate is the steps over open ground. Ties go to the tile nearer the goal, which touches fewest.
    """
    costs, before = {start: 0}, dict[Pos, Pos]()
    waiting = [(0, 0, 0, start)]
    while waiting:
        _, _, cost, at = heappop(waiting)
        if at == goal:
            route = [at]
            while route[-1] != start:
                route.append(before[route[-1]])
            return route[::-1], set(costs)
        for step in ground.neighbours(at) if cost == costs[at] else ():
            total = cost + ground.cost(step)
            if total < costs.get(step, total + 1):
                costs[step], before[step] = total, at
                left = max(abs(step[0] - goal[0]), abs(step[1] - goal[1]))
                heappush(waiting, (total + left, left, total, step))
    return [], set(costs)
