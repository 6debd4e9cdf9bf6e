"""A floor under construction."""

from dataclasses import dataclass, field

import numpy as np

from game.boards.flood import UNREACHED, Values, flood
from game.boards.ground import Ground, ground_of
from game.core import terrain as tile
from game.core.geometry import Pos
from game.core.rng import Rng
from game.core.terrain import Mask, Tiles


@dataclass(eq=False)
class Draft:
    rng: Rng
    tiles: Tiles
    start: Pos
    goal: Pos
    lit: Mask
    reserved: Mask  # Where a set piece stands, and nothing else may be laid.
    placed: list[tuple[str, list[Pos], bool]] = field(default_factory=list)  # A name, where, and if asleep.
    dwellers: list[tuple[str, Pos]] = field(default_factory=list)  # A breed, and the nook that is its lair.
    shift: Pos = (0, 0)  # From a place on the layout to the same place here.
    _ground: Ground | None = None

    def ground(self) -> Ground:
        """Return the ground between the walls. Most steps of the work move no wall, and so share one."""
        open_ = (self.tiles != tile.WALL).view(np.uint8)
        if self._ground is None or bytes(self._ground.costs) != open_.tobytes():
            self._ground = ground_of(open_)
        return self._ground

    def plain(self) -> Mask:
        """Return the bare ground that anything may be put on."""
        plain: Mask = ((self.tiles == tile.FLOOR) | (self.tiles == tile.ROAD)) & ~self.reserved
        plain[self.start[1], self.start[0]] = plain[self.goal[1], self.goal[0]] = False
        return plain

    def pick(self, mask: Mask) -> Pos | None:
        (choices,) = mask.ravel().nonzero()
        if not len(choices):
            return None
        y, x = divmod(int(choices[self.rng.below(len(choices))]), mask.shape[1])
        return x, y


@dataclass(frozen=True, eq=False)
class Survey:
    """How far each tile is from the start, and how far out of the way to the goal. -1 is no way at all."""

    ground: Ground
    distance: Values
    detour: Values


def survey(draft: Draft) -> Survey:
    ground = draft.ground()
    out, back = distances(ground, draft.start), distances(ground, draft.goal)
    return Survey(ground, out, np.where(out < 0, -1, out + back - out[draft.goal[1], draft.goal[0]]))


def distances(ground: Ground, start: Pos) -> Values:
    """Return the steps to each tile, or -1."""
    values = flood(ground, {start: 0}).values
    return np.where(values == UNREACHED, -1, values)


def surrounded(mask: Mask) -> Mask:
    """Return the tiles of `mask` whose eight neighbours are all in it too."""
    rows = mask[:-2] & mask[1:-1] & mask[2:]
    inner = np.zeros_like(mask)
    inner[1:-1, 1:-1] = rows[:, :-2] & rows[:, 1:-1] & rows[:, 2:]
    return inner


def box(at: Pos, across: int, down: int) -> tuple[slice, slice]:
    """Return the index of the tiles within so many columns and rows of `at`, short of the top left rim."""
    x, y = at
    return slice(max(1, y - down), y + down + 1), slice(max(1, x - across), x + across + 1)
