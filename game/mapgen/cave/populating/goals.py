"""Exits and treasures, which go where the scores are highest."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from game.mapgen.cave.basics.arithmetic import f32, root
from game.mapgen.cave.basics.pieces import CAP, CENTRE, CORRIDOR, EXIT, ROOM, TREASURE
from game.mapgen.cave.basics.stream import NONE
from game.mapgen.cave.building.site import Placed
from game.mapgen.cave.cave import HOLDS_EXIT, HOLDS_PRIZE, Cave, Occupant, on_spot
from game.mapgen.cave.populating.vacancies import Vacancies

_EXIT_FROM_START: Final = 150.0


def place_exits(cave: Cave, best: Vacancies) -> None:
    best.clear()
    _list_exits(cave, ROOM, best)
    _list_exits(cave, CAP, best)
    spare = best
    if best.count < 2:
        spare = Vacancies(cave)
        _list_exits(cave, CORRIDOR, spare)
    if cave.floor.hole:
        cave.hole = _place_exit(cave, "hole", best if best.count else spare)
    if cave.floor.geyser:
        cave.geyser = _place_exit(cave, "geyser", best if best.count else spare)


def _list_exits(cave: Cave, kind: i64, vacancies: Vacancies) -> None:
    for piece in cave.pieces:
        if piece.shape.kind == kind:
            vacancies.add(piece, EXIT)
            vacancies.keep_from(piece, cave.start, _EXIT_FROM_START)
            vacancies.add(piece, CENTRE)


def _place_exit(cave: Cave, name: str, vacancies: Vacancies) -> Occupant | None:
    key = vacancies.take_by_worth(
        vec[i64]([_exit_worth(cave, vacancies.piece(vacancies.keys[n])) for n in range(vacancies.count)])
    )
    if key == NONE:
        return None
    way_out = on_spot(name, vacancies.piece(key), vacancies.spot(key))
    if way_out.group == CENTRE:
        way_out.piece.holds = HOLDS_EXIT | HOLDS_PRIZE
    return way_out


def _exit_worth(cave: Cave, piece: Placed) -> i64:
    return i64(root(f32(float(piece.score)))) + 10 if cave.floor.challenge else piece.score


def place_treasures(cave: Cave, vacancies: Vacancies) -> None:
    vacancies.clear()
    for piece in cave.pieces:
        if piece.shape.kind == ROOM:
            vacancies.add(piece, TREASURE)
        elif piece.shape.niche and not piece.holds:
            vacancies.add(piece, CENTRE)
    roster = cave.floor.treasures
    cave.treasures = vec[Occupant](capacity=min(cave.floor.max_treasures, vacancies.count))
    for placed in range(cave.floor.max_treasures):
        worths = vec[i64](
            [_treasure_worth(cave, vacancies.piece(vacancies.keys[n])) for n in range(vacancies.count)]
        )
        key = vacancies.take_by_worth(worths)
        choice = roster.choose(cave.stream, placed)
        if key == NONE or choice == NONE:
            return
        piece = vacancies.piece(key)
        piece.treasures += 1
        if piece.shape.niche:
            piece.holds = HOLDS_PRIZE
        treasure = on_spot(roster.entries[choice].name, piece, vacancies.spot(key))
        cave.treasures = append(cave.treasures, treasure)


def _treasure_worth(cave: Cave, piece: Placed) -> i64:
    if piece.shape.niche:
        return 1 + (10 * piece.score if cave.floor.challenge else piece.score)
    if cave.floor.challenge:
        return 1 + piece.score // len(piece.shape.spots[TREASURE])
    return piece.score // (1 + piece.treasures)
