"""The last phases: closing what hallways left open, opening alcoves into passages, merging straight cells."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from game.mapgen.cave.basics.pieces import CAP, CORRIDOR, EAST, NORTH, ROOM, Shape, step_x, step_z
from game.mapgen.cave.basics.stream import NONE
from game.mapgen.cave.building.site import Mouth, Placed, Site

_SHORT: Final = 1
_LONG: Final = 2


def close(site: Site) -> bool:
    """Put the plainest piece that fits on the first open connector that takes one."""
    for number in site.open:
        mouth = site.mouths[number]
        if _close_by(site, mouth, CAP) or _close_by(site, mouth, CORRIDOR) or _close_by(site, mouth, ROOM):
            site.tell("closed", mouth)
            return True
    return False


def _close_by(site: Site, mouth: Mouth, kind: i64) -> bool:
    for degree in range(1, site.floor.most_connectors + 1):
        for number in site.queues.of(kind):
            shape = site.floor.shapes[number]
            if shape.degree == degree and site.try_at(shape, mouth):
                return True
    return False


def open_alcove(site: Site) -> None:
    """Where a cap has its back to a corridor, break through: the corridor goes, to be laid anew."""
    for cap in site.pieces:
        if cap.shape.kind != CAP:
            continue
        mouth = site.mouths[cap.first]
        corridor = _corridor_at(site, cap.x - step_x(mouth.side), cap.z - step_z(mouth.side))
        if corridor is None:
            continue
        shorts = _straights(site, _SHORT)
        if len(shorts):
            anchor = site.mouths[mouth.meets]
            site.remove(cap)
            site.remove(corridor)
            if anchor.piece is not corridor:
                short = _straight(site, shorts, mouth.side)
                site.attach(short, short.connectors[0], anchor)
            site.tell("opened", anchor)
        return


def _corridor_at(site: Site, x: i64, z: i64) -> Placed | None:
    if site.grid.get(x, z):
        for piece in site.pieces:
            if piece.x == x and piece.z == z and piece.shape.kind == CORRIDOR:
                return piece
    return None


def merge_hallways(site: Site) -> None:
    """Replace each two straight cells in a row by one long piece."""
    shorts, longs = _straights(site, _SHORT), _straights(site, _LONG)
    # Merging never makes a new pair, so the search need not go back over the pieces that had none.
    index: i64 = 0
    while len(longs) and index < len(site.pieces):
        piece = site.pieces[index]
        joint = _joint(site, piece, shorts)
        if joint is None:
            index += 1
            continue
        other = site.mouths[joint.meets]
        first, last = _other_end(site, joint), _other_end(site, other)
        if first.side != NORTH and first.side != EAST:
            first, last = last, first
        site.splice(_straight(site, longs, first.side), first, last)
        # The order of the corridor queue will never matter again, so its churn is leapt over.
        site.stream.leap(site.floor.churns[CORRIDOR])
        site.tell("merged", site.mouths[first.meets])


def _other_end(site: Site, mouth: Mouth) -> Mouth:
    return site.mouths[2 * mouth.piece.first + 1 - mouth.number]


def _joint(site: Site, piece: Placed, shorts: vec[i64]) -> Mouth | None:
    """Return the mouth by which a short straight piece meets another."""
    if piece.shape.hallway and piece.shape.family in shorts:
        for number in range(piece.first, piece.first + 2):
            mouth = site.mouths[number]
            if mouth.meets != NONE:
                neighbour = site.mouths[mouth.meets].piece.shape
                if neighbour.hallway and neighbour.family in shorts:
                    return mouth
    return None


def _straights(site: Site, length: i64) -> vec[i64]:
    """Return the families of the straight corridors of one length, in the order of their queue."""
    if len(site.floor.straights[length]) < 2:
        return site.floor.straights[length]
    families = vec[i64](capacity=4)
    for number in site.queues.of(CORRIDOR):
        if site.floor.shapes[number].straight == length:
            families = append(families, site.floor.shapes[number].family)
    return families


def _straight(site: Site, families: vec[i64], side: i64) -> Shape:
    """Choose one of `families`, turned so that its first connector is on `side`."""
    shape = site.floor.shapes[families[site.stream.below(len(families))] * 4]
    return site.floor.turned(shape, side - shape.connectors[0].side)
