"""The second phase: hallways snake, a cell at a time, from each open connector toward the nearest other."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from game.mapgen.cave.pieces import EAST, NORTH, SOUTH, WEST, opposite
from game.mapgen.cave.site import Mouth, Site

SIGHT: Final = 10  # A target is fewer cells away than this on each axis.


def lay_hallway(site: Site) -> bool:
    """Lay one cell, at the first connector that has a target and space. Return whether there was one."""
    cells = vec[i64](capacity=len(site.queues.corridors))
    for number in site.queues.corridors:
        if site.floor.shapes[number].hallway:
            cells = append(cells, number)
    site.stream.swap(cells)
    for number in site.open:
        mouth = site.mouths[number]
        if mouth.marked:
            continue
        target = _nearest_target(site, mouth)
        if target is None:
            site.tell("no target", mouth)
        elif _lay(site, cells, mouth, wanted_exit(mouth, target)):
            site.tell("hallway", mouth, target)
            return True
        elif _lay(site, cells, mouth, mouth.side):
            site.tell("straight on", mouth, target)
            return True
        else:
            site.tell("blocked", mouth, target)
    return False


def _nearest_target(site: Site, mouth: Mouth) -> Mouth | None:
    target: Mouth | None = None
    nearest: i64 = 2 * SIGHT
    for number in site.open:
        other = site.mouths[number]
        across, down = _apart(other.x, mouth.x), _apart(other.z, mouth.z)
        in_sight = across + down < nearest and across < SIGHT and down < SIGHT
        if in_sight and other.piece is not mouth.piece and not is_behind(mouth, other):
            target, nearest = other, across + down
    return target


def _apart(a: i64, b: i64) -> i64:
    return a - b if a > b else b - a


def is_behind(mouth: Mouth, other: Mouth) -> bool:
    if mouth.side == NORTH:
        return other.z > mouth.z
    if mouth.side == EAST:
        return other.x < mouth.x
    if mouth.side == SOUTH:
        return other.z < mouth.z
    return other.x > mouth.x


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


def _lay(site: Site, cells: vec[i64], mouth: Mouth, way_out: i64) -> bool:
    way_in = opposite(mouth.side)
    for number in cells:
        shape = site.floor.shapes[number]
        if shape.openings[0] == 1 << way_in | 1 << way_out:
            # All cells with these two sides fit or fail alike, so the first settles it.
            return site.attach(shape, shape.facing[way_in][0], mouth)
    return False
