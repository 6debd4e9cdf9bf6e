"""Questions about a cave that need no tiles. They are compiled, since a search asks them of every seed.

Each takes a cave at any stage, and brings it only as far as the answer needs.
"""

from math import inf, sqrt
from typing import final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from game.mapgen.cave.assemble import advance
from game.mapgen.cave.basics.stream import NONE
from game.mapgen.cave.building.site import Placed
from game.mapgen.cave.carrying.carry import carry_path
from game.mapgen.cave.carrying.waypoints import Network
from game.mapgen.cave.cave import LAID_OUT, POPULATED, WITH_CREATURES, WITH_EXITS, Cave, Occupant
from game.mapgen.cave.populating.creatures import spread_packs


@final
class Wanted:
    """Some kinds of thing, each a group and a name, sorted by where a cave keeps them."""

    def __init__(self, kinds: frozenset[tuple[str, str]], late: set[str]) -> None:
        """`late` are the names of the creatures that are placed after the others."""
        self.kinds = kinds
        self.creatures = {name for group, name in kinds if group == "creature"}
        self.treasures = {name for group, name in kinds if group == "treasure"}
        self.gates = {name for group, name in kinds if group == "gate"}
        self.terrain = sorted([name for group, name in kinds if group == "terrain"])
        self.start = ("end", "start") in kinds
        self.goal = ("end", "goal") in kinds
        self.hole = ("exit", "hole") in kinds
        self.geyser = ("exit", "geyser") in kinds
        exits = self.goal or self.hole or self.geyser
        self.stage: i64 = WITH_CREATURES if self.creatures else WITH_EXITS if exits else LAID_OUT
        if self.creatures & late or self.treasures or self.gates or self.terrain:
            self.stage = POPULATED


def occupants(cave: Cave, wanted: Wanted) -> list[Occupant]:
    found = _unspread(cave, wanted)
    if len(wanted.creatures):
        spread_packs(cave)
    return found


def _unspread(cave: Cave, wanted: Wanted) -> list[Occupant]:
    advance(cave, wanted.stage)
    found = [cave.start] if wanted.start else []
    if cave.hole is not None and (wanted.hole or wanted.goal):
        found.append(cave.hole)
    if cave.geyser is not None and (wanted.geyser or (wanted.goal and cave.hole is None)):
        found.append(cave.geyser)
    _add_named(found, cave.creatures, wanted.creatures)
    _add_named(found, cave.treasures, wanted.treasures)
    _add_named(found, cave.gates, wanted.gates)
    return found


def _add_named(found: list[Occupant], among: vec[Occupant], names: set[str]) -> None:
    if len(names):
        for occupant in among:
            if occupant.name in names:
                found.append(occupant)


def count_occupants(cave: Cave, wanted: Wanted) -> int:
    return len(_unspread(cave, wanted))


def count_group(cave: Cave, group: str) -> int:
    advance(cave, POPULATED)
    return len(
        cave.creatures if group == "creature" else cave.treasures if group == "treasure" else cave.gates
    )


def count_kind(cave: Cave, kind: i64, alcove: bool) -> int:
    count = 0
    for piece in cave.pieces:
        if piece.shape.kind == kind and piece.shape.alcove == alcove:
            count += 1
    return count


def least_distance(these: list[Occupant], those: list[Occupant]) -> float | None:
    """Return the units in a straight line between the nearest two that are not the same."""
    least = inf
    for one in these:
        for other in those:
            if one is not other:
                least = min(
                    least, (one.x - other.x) * (one.x - other.x) + (one.z - other.z) * (one.z - other.z)
                )
    return None if least == inf else sqrt(least)


def count_pieces(cave: Cave, names: set[str]) -> int:
    count = 0
    for piece in cave.pieces:
        if piece.shape.name in names:
            count += 1
    return count


def inside(cave: Cave, things: list[Occupant], names: set[str]) -> list[Occupant]:
    """Return the things in a piece of those names. One on a seam is in the pieces on both sides."""
    return [
        thing
        for thing in things
        if thing.piece.shape.name in names or _other_side(cave, thing).shape.name in names
    ]


def _other_side(cave: Cave, thing: Occupant) -> Placed:
    return thing.piece if thing.mouth == NONE else cave.across(cave.mouths[thing.mouth]).piece


def count_gated(cave: Cave, things: list[Occupant]) -> int:
    """Count the things to which every way from the start passes a gate."""
    advance(cave, POPULATED)
    shut = vec[i64]([0] * len(cave.mouths))
    for gate in cave.gates:
        shut[gate.mouth] = shut[cave.mouths[gate.mouth].meets] = 1
    reached = vec[i64]([0] * len(cave.pieces))
    reached[0] = 1
    waiting = vec[i64]([0])
    while len(waiting):
        waiting, index = pop(waiting)
        piece = cave.pieces[index]
        for number in range(piece.first, piece.first + piece.shape.degree):
            beyond = cave.across(cave.mouths[number]).piece.index
            if not shut[number] and not reached[beyond]:
                reached[beyond] = 1
                waiting = append(waiting, beyond)
    count = 0
    for thing in things:
        if not reached[thing.piece.index] and not reached[_other_side(cave, thing).index]:
            count += 1
    return count


def carry_distance(network: Network, things: list[Occupant], farthest: bool) -> float | None:
    """Return the length of the shortest of the things' carry paths, or of the longest."""
    found: float | None = None
    for thing in things:
        if path := carry_path(network, thing):
            distance = path.distance()
            if found is None or (distance > found) == farthest:
                found = distance
    return found


def count_carry_gated(cave: Cave, network: Network, things: list[Occupant]) -> int:
    gates = advance(cave, POPULATED).gates
    paths = [carry_path(network, thing) for thing in things]
    return len([path for path in paths if path is not None and path.is_gated(gates)])


def count_chains(cave: Cave, links: list[tuple[set[str], list[Wanted]]]) -> int:
    """Count the pieces at which a chain begins. Each link is its piece's names, and what that holds."""
    fitting: list[set[int]] = []
    for names, held in links:
        indices: set[int] = {piece.index for piece in cave.pieces if piece.shape.name in names}
        for wanted in held:
            things = _unspread(cave, wanted)
            sides = [thing.piece for thing in things] + [_other_side(cave, thing) for thing in things]
            indices &= {piece.index for piece in sides}
        if not indices:
            return 0
        fitting.append(indices)
    return len([first for first in fitting[0] if _goes_on(cave, fitting, [first])])


def _goes_on(cave: Cave, fitting: list[set[int]], path: list[int]) -> bool:
    if len(path) == len(fitting):
        return True
    for piece in cave.neighbours(cave.pieces[path[-1]]):
        index = int(piece.index)
        if index in fitting[len(path)] and index not in path and _goes_on(cave, fitting, [*path, index]):
            return True
    return False
