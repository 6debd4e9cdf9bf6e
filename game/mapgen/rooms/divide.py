"""Step one: cut the map into blocks."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from game.core.rng import Rng
from game.mapgen.rooms.block import Bounds, Box
from game.mapgen.rooms.capacity import capacity, cuts_to_try
from game.mapgen.rooms.steps import Narrator

# A smaller half with space for n blocks stops with chance REST in REST + n, so a vast one hardly ever.
_REST: Final = 4


@final
@mypyc_attr(acyclic=True)
class _Part:
    """An area that may yet be cut. It owes a number of blocks, and never more than it has space for."""

    def __init__(self, area: Box, depth_left: i64, upright: bool, least: i64) -> None:
        self.area = area
        self.depth_left = depth_left
        self.upright = upright  # Is its own cut to run north and south?
        self.capacity = capacity(area.width // least, area.height // least, depth_left)
        self.owed: i64 = 1
        self.resting = False

    def length(self, upright: bool) -> i64:
        return self.area.width if upright else self.area.height

    def halves(self, upright: bool, line: i64, least: i64) -> tuple["_Part", "_Part"]:
        x, y, width, height = self.area.x, self.area.y, self.area.width, self.area.height
        first = Box(x, y, line, height) if upright else Box(x, y, width, line)
        second = Box(x + line, y, width - line, height) if upright else Box(x, y + line, width, height - line)
        depth = self.depth_left - 1
        return _Part(first, depth, not upright, least), _Part(second, depth, not upright, least)


def divide(bounds: Bounds, rng: Rng, narrator: Narrator | None) -> list[Box]:
    """Cut level by level, so that a limit on the count leaves no corner of the map undivided."""
    least = bounds.min_block_size
    whole = _Part(
        Box(0, 0, bounds.width, bounds.height), bounds.max_depth, bounds.width >= bounds.height, least
    )
    whole.owed = bounds.min_block_count
    spare_cuts = bounds.max_block_count - bounds.min_block_count
    blocks: list[Box] = []
    level = [whole]
    while level:
        below: list[_Part] = []
        for part in level:
            if part.owed == 1 and (spare_cuts == 0 or not _goes_on(part, least)):
                blocks.append(part.area)
                continue
            if part.owed == 1:
                spare_cuts -= 1
                part.owed = 2
            first, second = _cut(part, least, rng)
            _share_debt(part.owed, first, second)
            smaller = first if first.capacity < second.capacity else second
            smaller.resting = rng.below(_REST + smaller.capacity) < _REST
            below.append(first)
            below.append(second)
            if narrator is not None:
                narrator.cut(first.area, second.area)
        rng.shuffle(below)
        level = below
    return blocks


def _goes_on(part: _Part, least: i64) -> bool:
    if part.resting or part.capacity == 1:
        return False
    # One that is too thin to cut the other way is cut the same way again only if it is a long strip.
    length = part.length(part.upright)
    return length >= 2 * least or part.length(not part.upright) > 2 * length


def _cut(part: _Part, least: i64, rng: Rng) -> tuple[_Part, _Part]:
    """Cut at a random line, unless that wastes space which the part needs to pay what it owes."""
    for upright in (part.upright, not part.upright):
        length = part.length(upright)
        slots = length // least
        if slots < 2:
            continue
        first, second = part.halves(upright, rng.between(least, length - least), least)
        if first.capacity + second.capacity >= part.owed:
            return first, second
        # A line after a whole number of smallest blocks wastes no space, and one of them no depth.
        for slot in [rng.between(1, slots - 1), slots // 2, *cuts_to_try(slots)]:
            first, second = part.halves(upright, slot * least + rng.between(0, length % least), least)
            if first.capacity + second.capacity >= part.owed:
                return first, second
    raise AssertionError("a part owes more blocks than it has space for")


def _share_debt(owed: i64, first: _Part, second: _Part) -> None:
    """Share in proportion to space, so that blocks are spread evenly. Each half is at least one."""
    share = owed * first.capacity // (first.capacity + second.capacity)
    first.owed = max(share, 1)
    second.owed = owed - first.owed
