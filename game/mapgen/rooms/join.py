"""Step three: join touching blocks by roads."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i32, i64, mypyc_attr, u8

from game.core.geometry import Pos
from game.core.rng import Rng
from game.core.terrain import FLOOR, ROAD, WALL
from game.mapgen.groups import Groups
from game.mapgen.rooms.block import EAST, NORTH, SOUTH, WEST, Block, Bounds, Box
from game.mapgen.rooms.steps import Narrator


@final
@mypyc_attr(acyclic=True)
class _Pair:
    """Two blocks that touch, by index: the second lies on the first one's east or south `side`."""

    def __init__(self, first: i64, second: i64, side: i64) -> None:
        self.first = first
        self.second = second
        self.side = side
        self.joined = False

    def side_of(self, index: i64) -> i64:
        return self.side if index == self.first else self.side ^ 2


@final
class Site:
    """The map while it is dug."""

    def __init__(self, blocks: list[Block], bounds: Bounds, rng: Rng, narrator: Narrator | None) -> None:
        self.blocks = blocks
        self.bounds = bounds
        self.rng = rng
        self.narrator = narrator
        self.tiles = vec[u8]([WALL] * (bounds.width * bounds.height))
        self.joins: list[tuple[int, int]] = []

    def dig_hubs(self) -> None:
        for block in self.blocks:
            self._dig(block.hub, FLOOR if block.has_room else ROAD)
            if self.narrator is not None:
                self.narrator.furnished(self.tiles, block)

    def dig_roads(self) -> None:
        """Join pairs in random order where they are not yet connected (Kruskal), then some more."""
        pairs = _touching(self.blocks, self.bounds.width, self.bounds.height)
        self.rng.shuffle(pairs)
        connected = Groups(len(self.blocks))
        for pair in pairs:
            if connected.merge(pair.first, pair.second):
                self._join(pair, "needed")
        for pair in pairs:
            if not pair.joined and self.rng.chance(self.bounds.loop_chance):
                self._join(pair, "loop")
        # A second road on a new side is best, since only then does a way lead through the crossroads.
        for new_side_only in (True, False):
            for pair in pairs:
                if not pair.joined and (
                    self._wants(pair, pair.first, new_side_only)
                    or self._wants(pair, pair.second, new_side_only)
                ):
                    self._join(pair, "crossroads")

    def _wants(self, pair: _Pair, index: i64, new_side_only: bool) -> bool:
        block = self.blocks[index]
        if block.has_room:
            return False
        if new_side_only:
            return block.crossings[pair.side_of(index)] is None and block.crossings.count(None) == 3
        return block.joins == 1

    def _join(self, pair: _Pair, reason: str) -> None:
        first, second = self.blocks[pair.first], self.blocks[pair.second]
        self._dig_line(self._road_out(first, pair.side), self._road_out(second, pair.side ^ 2))
        pair.joined = True
        self.joins.append((pair.first, pair.second))
        if self.narrator is not None:
            self.narrator.joined(self.tiles, reason)

    def _road_out(self, block: Block, side: i64) -> Pos:
        """Dig from the hub to the common edge on one side, once. Return where the road meets the edge."""
        block.joins += 1
        known = block.crossings[side]
        if known is not None:
            return known
        area, hub = block.area, block.hub
        if side in (EAST, WEST):
            y = hub.y + self.rng.below(hub.height)
            door = (hub.x + hub.width if side == EAST else hub.x - 1, y)
            crossing = (area.x + area.width - 1 if side == EAST else area.x - 1, y)
        else:
            x = hub.x + self.rng.below(hub.width)
            door = (x, hub.y - 1 if side == NORTH else hub.y + hub.height)
            crossing = (x, area.y - 1 if side == NORTH else area.y + area.height - 1)
        self._dig_line(door, crossing)
        block.crossings[side] = crossing
        return crossing

    def _dig_line(self, a: Pos, b: Pos) -> None:
        self._dig(Box(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]) + 1, abs(a[1] - b[1]) + 1), ROAD)

    def _dig(self, box: Box, kind: u8) -> None:
        tiles = self.tiles
        for y in range(box.y, box.y + box.height):
            first = y * self.bounds.width + box.x
            for tile in range(first, first + box.width):
                tiles[tile] = kind


def _touching(blocks: list[Block], width: i64, height: i64) -> list[_Pair]:
    """Sign each block's west and north edge, then read off who lies beyond each east and south edge."""
    owner = vec[i32]([0] * (width * height))
    for index in range(len(blocks)):
        area, name = blocks[index].area, i32(index)
        for y in range(area.y, area.y + area.height):
            owner[y * width + area.x] = name
        for x in range(area.x, area.x + area.width):
            owner[area.y * width + x] = name

    pairs: list[_Pair] = []
    for index in range(len(blocks)):
        area = blocks[index].area
        right, bottom = area.x + area.width, area.y + area.height
        y = area.y
        while right < width and y < bottom:
            other = int(owner[y * width + right])
            pairs.append(_Pair(index, other, EAST))
            y = blocks[other].area.y + blocks[other].area.height
        x = area.x
        while bottom < height and x < right:
            other = int(owner[bottom * width + x])
            pairs.append(_Pair(index, other, SOUTH))
            x = blocks[other].area.x + blocks[other].area.width
    return pairs
