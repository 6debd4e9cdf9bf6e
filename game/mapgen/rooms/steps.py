"""The rooms generator's work, told a step at a time."""

import numpy as np
from librt.vecs import vec
from mypy_extensions import u8

from game.core.geometry import Pos
from game.core.terrain import WALL, Tiles
from game.mapgen.canvas import tiles_of
from game.mapgen.layout import Mark, Report, Step, ends_step
from game.mapgen.rooms.block import Block, Box

_JOIN_CAPTIONS = {
    "needed": "Two blocks that were not yet connected are joined along their common edge.",
    "loop": "Two blocks that were connected already are joined as well, which makes a loop.",
    "crossroads": "A crossroads with one road gets a second.",
}


class Narrator:
    def __init__(self, report: Report, width: int, height: int) -> None:
        self._report = report
        self._tiles: Tiles = np.full((height, width), WALL, dtype=np.uint8)
        self._edges: list[Mark] = []

    def began(self) -> None:
        self._tell("The whole map is one block.", [])

    def cut(self, first: Box, second: Box) -> None:
        x, y, width, height = first.rect()
        if second.y == y:
            line = [Mark((x + width - 1, y + n), "new", "|") for n in range(height)]
        else:
            line = [Mark((x + n, y + height - 1), "new", "-") for n in range(width)]
        self._tell(f"A block is cut in two: {width}x{height} and {second.width}x{second.height}.", line)
        self._edges += [Mark(mark.at, "guide", mark.glyph) for mark in line]

    def furnished(self, canvas: vec[u8], block: Block) -> None:
        hub = f"a room of {block.hub.width}x{block.hub.height}" if block.has_room else "a bare crossroads"
        self._tell(f"A block gets {hub}.", self._newly_dug(canvas))

    def joined(self, canvas: vec[u8], reason: str) -> None:
        self._tell(_JOIN_CAPTIONS[reason], self._newly_dug(canvas))

    def finished(self, start: Pos, goal: Pos, rooms: int) -> None:
        where = "in two different rooms" if rooms > 1 else "far apart by walking"
        self._report(ends_step(f"The start and the goal are put {where}.", self._tiles.copy(), start, goal))

    def _newly_dug(self, canvas: vec[u8]) -> list[Mark]:
        before, self._tiles = self._tiles, tiles_of(canvas, self._tiles.shape[1])
        return [Mark((x, y), "new") for y, x in np.argwhere(before != self._tiles).tolist()]

    def _tell(self, caption: str, marks: list[Mark]) -> None:
        edges = [mark for mark in self._edges if self._tiles[mark.at[1], mark.at[0]] == WALL]
        self._report(Step(caption, self._tiles.copy(), (*edges, *marks)))
