"""Gates, each on an empty seam found by the first of four rules that gives one."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from game.mapgen.cave.cave import HOLDS_PRIZE, Cave
from game.mapgen.cave.pieces import CORRIDOR, ROOM
from game.mapgen.cave.site import UNREACHED, Mouth
from game.mapgen.cave.stream import NONE

_NEAR_CHANCE: Final = 0.8


def place_gates(cave: Cave) -> None:
    kinds = cave.floor.gates
    for _gate in range(cave.floor.max_gates):
        choice: i64 = NONE
        if len(kinds.entries):
            choice = cave.stream.weighted(kinds.weights, kinds.weight)
        number = _before_a_prize(cave)
        if number == NONE:
            number = _into_a_room(cave)
        if number == NONE and cave.stream.unit() < _NEAR_CHANCE:
            number = _near_the_start(cave)
        if number == NONE:
            number = _anywhere(cave)
        if choice == NONE or number == NONE:
            return
        cave.gates = append(cave.gates, cave.fill_seam(kinds.entries[choice].name, cave.mouths[number]))


def _before_a_prize(cave: Cave) -> i64:
    numbers = vec[i64](capacity=8)
    for mouth in cave.mouths:
        if not mouth.filled and mouth.piece.shape.alcove and mouth.piece.holds & HOLDS_PRIZE:
            numbers = append(numbers, mouth.number)
    if not len(numbers):
        return NONE
    return numbers[cave.stream.below(len(numbers))]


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
        cave, vec[i64]([highest + 1 - each.score if _is_empty_doorway(each) else 0 for each in cave.mouths])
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
