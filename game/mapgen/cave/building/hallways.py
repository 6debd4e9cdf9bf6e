"""The second phase: hallways snake, a cell at a time, from each open connector toward the nearest other."""

from typing import Final

from mypy_extensions import i64

from game.mapgen.cave.basics.pieces import CORRIDOR, NORTH, WEST, opposite, step_x, step_z
from game.mapgen.cave.basics.stream import Stream
from game.mapgen.cave.building.site import Mouth, Site

SIGHT: Final = 10  # A target is fewer cells away than this on each axis.

_NUMBER_BITS: Final = 32
_NO_TARGET: Final[i64] = 1 << 48


def lay_hallway(site: Site) -> bool:
    """Lay one cell, at the first connector that has a target and space. Return whether there was one."""
    shuffle = site.stream.leap(site.floor.hallway_swap)  # It is made only if it comes to matter.
    for number in site.open:
        mouth = site.mouths[number]
        if mouth.marked:
            continue
        target = _nearest_target(site, mouth)
        if target is None:
            site.tell("no target", mouth)
        elif _lay(site, shuffle, mouth, wanted_exit(mouth, target)):
            site.tell("hallway", mouth, target)
            return True
        elif _lay(site, shuffle, mouth, mouth.side):
            site.tell("straight on", mouth, target)
            return True
        else:
            site.tell("blocked", mouth, target)
    return False


def _nearest_target(site: Site, mouth: Mouth) -> Mouth | None:
    # Mouths do not move, so one that found nothing last time need only look at those opened since.
    first: i64 = len(site.open) * i64(mouth.searched > 0)
    while first and site.open[first - 1] >= mouth.searched:
        first -= 1
    # The least rank is the nearest, and the first of equals. Nothing here is branched on, since the
    # processor cannot guess which mouths are in sight.
    least = _NO_TARGET
    mouths, numbers, piece, x, z, side = site.mouths, site.open, mouth.piece, mouth.x, mouth.z, mouth.side
    for index in range(first, len(numbers)):
        number = numbers[index]
        dx, dz = mouths[number].x - x, mouths[number].z - z
        across, down = max(dx, -dx), max(dz, -dz)
        leeway = min(SIGHT - 1 - max(across, down), _ahead_by(side, dx, dz))
        hidden = i64(leeway < 0) | i64(mouths[number].piece is piece)
        least = min(least, hidden * _NO_TARGET + ((across + down) << _NUMBER_BITS | number))
    if least == _NO_TARGET:
        mouth.searched = len(site.mouths)
        return None
    return site.mouths[least & ((1 << _NUMBER_BITS) - 1)]


def is_behind(side: i64, dx: i64, dz: i64) -> bool:
    return _ahead_by(side, dx, dz) < 0


def _ahead_by(side: i64, dx: i64, dz: i64) -> i64:
    return dx * step_x(side) + dz * step_z(side)


def wanted_exit(mouth: Mouth, target: Mouth) -> i64:
    """Return the side by which the next cell should be left.

    The four facings are not turns of one another, because coordinates lean to the north-west.
    """
    ahead = mouth.side
    dx, dz = target.x - mouth.x, target.z - mouth.z
    less: i64 = NORTH if ahead & 1 else WEST  # The turn toward smaller coordinates.
    more = opposite(less)
    forward, sideways = (dx, dz) if ahead & 1 else (dz, dx)
    level = forward > -2 if ahead in (NORTH, WEST) else forward == 0
    if level:
        return more if sideways > 0 or (sideways == 0 and ahead == NORTH) else less
    if sideways < -1:
        return less
    if sideways > 1:
        return more
    # Nearly in line: whether to turn now depends on the way that the target faces.
    if sideways == 0:
        return less if target.side == less or target.side == ahead else ahead
    turn = less if sideways < 0 else more
    return turn if target.side == turn or target.side == opposite(ahead) else ahead


def _lay(site: Site, shuffle: i64, mouth: Mouth, way_out: i64) -> bool:
    way_in = opposite(mouth.side)
    sides = 1 << way_in | 1 << way_out
    cells = site.floor.hallways[sides]
    if not len(cells):
        return False
    shape = site.floor.shapes[cells[0]]
    if not site.fits(shape, shape.facing[way_in][0], mouth):  # They all fit or fail alike.
        return False
    if len(cells) > 1:
        shape = site.floor.shapes[_first_cell(site, shuffle, sides)]
    site.add(shape, shape.facing[way_in][0], mouth)
    return True


def _first_cell(site: Site, shuffle: i64, sides: i64) -> i64:
    """Shuffle the hallway cells, from their order in the queue, and return the first with those sides."""
    sides_of = site.floor.hallway_sides
    cells = site.queues.of(CORRIDOR)[:]
    count: i64 = 0
    for number in cells:
        cells[count] = number
        count += i64(sides_of[number] != 0)  # No branch: the processor cannot guess one on a churned queue.
    Stream(shuffle).swap(cells, count)
    index: i64 = 0
    while sides_of[cells[index]] != sides:
        index += 1
    return cells[index]
