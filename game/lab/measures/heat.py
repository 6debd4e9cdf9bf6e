"""How often each tile is open ground, over many maps."""

import numpy as np
from numpy.typing import NDArray

from game.core.geometry import Pos
from game.core.terrain import Mask


class Heat:
    """`counts[y, x]` maps are open there. It grows as needed; each map's anchor lies at `anchor`."""

    def __init__(self) -> None:
        self.maps = 0
        self.counts: NDArray[np.int64] = np.zeros((0, 0), dtype=np.int64)
        self.anchor: Pos = (0, 0)

    def count(self, open_: Mask, anchor: Pos) -> None:
        self.maps += 1
        self._lay(open_, anchor)

    def add(self, other: "Heat") -> None:
        self.maps += other.maps
        self._lay(other.counts, other.anchor)

    def shares(self) -> NDArray[np.float64]:
        return self.counts / max(self.maps, 1)

    def _lay(self, counts: Mask | NDArray[np.int64], anchor: Pos) -> None:
        height, width = counts.shape
        left, top = self.anchor[0] - anchor[0], self.anchor[1] - anchor[1]
        west, north = max(0, -left), max(0, -top)
        east, south = max(0, left + width - self.counts.shape[1]), max(0, top + height - self.counts.shape[0])
        if west or north or east or south:
            self.counts = np.pad(self.counts, ((north, south), (west, east)))
            self.anchor = self.anchor[0] + west, self.anchor[1] + north
        self.counts[top + north : top + north + height, left + west : left + west + width] += counts
