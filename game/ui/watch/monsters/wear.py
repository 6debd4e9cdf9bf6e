"""Where feet have worn the floor: a count of the steps onto each tile, which stepping back undoes."""

from collections import Counter
from typing import Final

import numpy as np

from game.boards.flood import UNREACHED, Board, board_of
from game.core.geometry import Pos
from game.engine.state.costs import HANDS
from game.engine.state.vocabulary import STEP
from game.ui.watch.monsters.frames import Frame

_UNDONE: Final = 5000  # Frames. Going back farther begins the count afresh.


class Wear:
    def __init__(self) -> None:
        self.steps = Counter[Pos]()
        self._frames: dict[int, list[Pos]] = {}

    def copy(self) -> "Wear":
        twin = Wear()
        twin.steps, twin._frames = self.steps.copy(), self._frames.copy()
        return twin

    def count(self, index: int, frame: Frame) -> None:
        while self._frames and next(reversed(self._frames)) >= index:
            self.steps -= Counter(self._frames.popitem()[1])
        if not self._frames:
            self.steps.clear()
        self._frames[index] = [each.decision.to for each in frame.readings if each.decision.action is STEP]
        self.steps.update(self._frames[index])
        self._frames.pop(index - _UNDONE, None)

    def most(self) -> int:
        return max(self.steps.values(), default=1)

    def board(self, frame: Frame) -> Board:
        """Return it as a board, which is hot where it is low: the most worn tile is its 0."""
        land, most = frame.world.floor.land, self.most()
        values = np.full(land.tiles.shape, UNREACHED, dtype=np.int32)
        for (x, y), count in self.steps.items():
            if land.inside((x, y)):
                values[y, x] = most - count
        return board_of(land.ground(HANDS), values)
