"""Gates, each on an empty seam found by the first of four rules that gives one."""

from typing import Final

from librt.vecs import append, pop, remove, vec
from mypy_extensions import i64

from game.mapgen.cave.basics.pieces import CORRIDOR, ROOM
from game.mapgen.cave.basics.stream import NONE
from game.mapgen.cave.building.site import UNREACHED, Mouth
from game.mapgen.cave.cave import HOLDS_PRIZE, Cave, Occupant

_NEAR_CHANCE: Final = 0.8


def place_gates(cave: Cave) -> None:
    kinds = cave.floor.gates
    if not cave.floor.max_gates:
        return
    cave.gates = vec[Occupant](capacity=min(cave.floor.max_gates, len(cave.mouths)))
    prizes = _before_prizes(cave)
    for _gate in range(cave.floor.max_gates):
        choice: i64 = NONE
        if len(kinds.entries):
            choice = cave.stream.weighted(kinds.weights, kinds.weight)
        if len(prizes):
            prizes, number = pop(prizes, cave.stream.below(len(prizes)))
            if cave.mouths[number].meets in prizes:  # The seam may have an alcove on both sides.
                prizes = remove(prizes, cave.mouths[number].meets)
        else:
            number = _into_a_room(cave)
        if number == NONE and cave.stream.unit() < _NEAR_CHANCE:
            number = _near_the_start(cave)
        if number == NONE:
            number = _anywhere(cave)
        if choice == NONE or number == NONE:
            return
        cave.gates = append(cave.gates, cave.fill_seam(kinds.entries[choice].name, cave.mouths[number]))


def _before_prizes(cave: Cave) -> vec[i64]:
    numbers = vec[i64](capacity=16)
    for piece in cave.pieces:
        if piece.holds & HOLDS_PRIZE and piece.shape.alcove:
            for number in range(piece.first, piece.first + piece.shape.degree):
                if not cave.mouths[number].filled:
                    numbers = append(numbers, number)
    return numbers


def _into_a_room(cave: Cave) -> i64:
    """Return the easiest way into the first room, after the start's, where that way is still empty."""
    for room in cave.pieces:
        if room.index and room.shape.kind == ROOM:
            easiest = cave.mouths[room.first]
            for number in range(room.first + 1, room.first + room.shape.degree):
                if cave.mouths[number].score < easiest.score:
                    easiest = cave.mouths[number]
            if not easiest.filled and easiest.score != UNREACHED:
                return easiest.number
    return NONE


def _near_the_start(cave: Cave) -> i64:
    highest: i64 = -1
    for mouth in cave.mouths:
        if _is_empty_doorway(mouth):
            highest = max(highest, mouth.score)
    return _weighted(
        cave, vec[i64]([(highest + 1 - each.score) * i64(_is_empty_doorway(each)) for each in cave.mouths])
    )


def _is_empty_doorway(mouth: Mouth) -> bool:
    return not mouth.filled and mouth.piece.shape.kind == ROOM


def _anywhere(cave: Cave) -> i64:
    weights = vec[i64]([0] * len(cave.mouths))
    for mouth in cave.mouths:
        if not mouth.filled:
            shape = mouth.piece.shape
            weights[mouth.number] = 10 // shape.degree if shape.kind == CORRIDOR else shape.degree
    return _weighted(cave, weights)


def _weighted(cave: Cave, weights: vec[i64]) -> i64:
    total: i64 = 0
    for weight in weights:
        total += weight
    return cave.stream.weighted_if_any(weights, total)
