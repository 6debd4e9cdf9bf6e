"""The cells of a maze with thin walls, and routes that cross the fewest of them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.boards.route import route_between
from game.core.geometry import Pos
from game.core.terrain import Mask
from game.mapgen.metrics import walking_ground


@dataclass(frozen=True, eq=False)
class Lattice:
    """The maze with one node for each cell, each side and each corner. Cells are at odd x and y."""

    open: Mask
    columns: NDArray[np.intp]  # For each column of the map's tiles, the column of nodes that it lies in.
    rows: NDArray[np.intp]

    def node(self, at: Pos) -> Pos:
        return int(self.columns[at[0]]), int(self.rows[at[1]])

    def tiles_of(self, node: Pos) -> list[Pos]:
        xs, ys = (
            np.flatnonzero(self.columns == node[0]).tolist(),
            np.flatnonzero(self.rows == node[1]).tolist(),
        )
        return [(x, y) for y in ys for x in xs]

    def spread(self, nodes: Mask) -> Mask:
        """Return for each tile what `nodes` has for its node."""
        return nodes[np.ix_(self.rows, self.columns)]

    def corridor(self, starts: list[Pos], goals: list[Pos]) -> tuple[Mask, int] | None:
        """Return the tiles of the cells on a shortest way, and how many steps from cell to cell it takes."""
        ground = walking_ground(self.open.view(np.uint8))
        route = route_between(ground, [self.node(at) for at in starts], [self.node(at) for at in goals])
        if route is None:
            return None
        on_route = np.zeros_like(self.open)
        xs, ys = np.array(route.tiles).T
        on_route[ys, xs] = True
        return self.spread(on_route), max(0, int(np.count_nonzero(xs & ys & 1)) - 1)


def nodes_along(length: int, first: int, pitch: int, cells: int) -> NDArray[np.intp]:
    """Return the node for each tile along one axis. What lies outside the maze counts as its outer wall."""
    lines, past = np.divmod(np.arange(length) - first, pitch)
    nodes: NDArray[np.intp] = np.clip(2 * lines + (past > 0), 0, 2 * cells)
    return nodes
