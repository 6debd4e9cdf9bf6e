"""Creatures on seams, on their own spots, in packs and in alcoves; and plants."""

import math
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from game.mapgen.cave.basics.arithmetic import ROOT_ERROR, f32, length
from game.mapgen.cave.basics.floor import Entry, Floor, Roster
from game.mapgen.cave.basics.pieces import CENTRE, CORRIDOR, EASY, HARD, PLANT, ROOM, SEAM, SPECIAL, Spot
from game.mapgen.cave.basics.stream import NONE, Stream, following
from game.mapgen.cave.building.site import Placed
from game.mapgen.cave.cave import HOLDS_EXIT, HOLDS_FLOWER, HOLDS_PRIZE, Cave, Occupant, Pack, on_spot
from game.mapgen.cave.populating.vacancies import Vacancies

_SLOT_GROUPS: Final = vec[i64]([EASY, HARD, SEAM, SPECIAL])
_FROM_START: Final = 300.0
_ELBOW_ROOM: Final = 35.0
_FULL_TURN: Final = 6.2831854820251465  # Two pi, in single precision.


def share_slots(floor: Floor, stream: Stream) -> vec[i64]:
    """Return how many creatures each group may have: its minimums, and a share of the rest by weight."""
    slots = vec[i64]([0] * 10)
    weights = vec[i64]([floor.creatures[group].weight for group in _SLOT_GROUPS])
    total: i64 = 0
    spare = floor.max_creatures
    for group in _SLOT_GROUPS:
        slots[group] = floor.creatures[group].minimum
        spare -= slots[group]
        total += floor.creatures[group].weight
    for _slot in range(spare):
        choice = stream.weighted(weights, total)
        if choice != NONE:
            slots[_SLOT_GROUPS[choice]] += 1
    return slots


def place_creatures(cave: Cave, vacancies: Vacancies) -> None:
    slots = cave.slots
    likely = cave.floor.max_creatures + cave.floor.creatures[PLANT].minimum + len(cave.pieces) // 2
    cave.creatures = vec[Occupant](capacity=min(likely, 56))
    if slots[SEAM]:
        _place_on_seams(cave, slots[SEAM])
    if slots[SPECIAL]:
        _place_singly(cave, SPECIAL, slots[SPECIAL], _lairs(cave, SPECIAL, 150.0, vacancies))
    if slots[HARD]:
        _place_singly(cave, HARD, slots[HARD], _lairs(cave, HARD, 200.0, vacancies))
    if slots[EASY]:
        _place_packs(cave, slots[EASY], _lairs(cave, EASY, 0.0, vacancies))


def _place_on_seams(cave: Cave, slots: i64) -> None:
    weights = vec[i64]([0] * len(cave.mouths))
    total: i64 = 0
    for mouth in cave.mouths:
        kind = mouth.piece.shape.kind
        weights[mouth.number] = 100 * i64(kind == ROOM) + i64(kind == CORRIDOR)
        total += weights[mouth.number]
    roster = cave.floor.creatures[SEAM]
    for placed in range(slots):
        number = cave.stream.weighted_if_any(weights, total)
        choice = roster.choose(cave.stream, placed)
        if number == NONE or choice == NONE:
            return
        mouth = cave.mouths[number]
        mouth.toll = cave.across(mouth).toll = 5
        total -= weights[number] + weights[mouth.meets]
        weights[number] = weights[mouth.meets] = 0
        cave.creatures = append(cave.creatures, cave.fill_seam(roster.entries[choice].name, mouth))


def _lairs(cave: Cave, group: i64, from_exits: float, vacancies: Vacancies) -> Vacancies:
    """List a group's spots in rooms, but for those too near the start or an exit."""
    vacancies.clear()
    for piece in cave.pieces:
        if piece.shape.kind == ROOM:
            vacancies.add(piece, group)
            vacancies.keep_from(piece, cave.start, _FROM_START)
            if from_exits:
                vacancies.keep_from(piece, cave.hole, from_exits)
                vacancies.keep_from(piece, cave.geyser, from_exits)
    return vacancies


def _place_singly(cave: Cave, group: i64, slots: i64, vacancies: Vacancies) -> None:
    roster = cave.floor.creatures[group]
    for placed in range(slots):
        key = vacancies.take_any()
        choice = roster.choose(cave.stream, placed)
        if key == NONE or choice == NONE:
            return
        piece = vacancies.piece(key)
        if group == HARD:
            piece.threat += 10
        creature = on_spot(roster.entries[choice].name, piece, vacancies.spot(key))
        cave.creatures = append(cave.creatures, creature)


def _place_packs(cave: Cave, slots: i64, vacancies: Vacancies) -> None:
    roster = cave.floor.creatures[EASY]
    cave.huddled = vec[Pack](capacity=min(slots, vacancies.count))
    placed: i64 = 0
    while placed < slots:
        key = vacancies.take_any()
        choice = roster.choose(cave.stream, placed)
        if key == NONE:
            return
        spot = vacancies.spot(key)
        if placed < roster.minimum:
            size = min(spot.most, roster.running[choice] - placed)
        else:
            size = min(spot.most, cave.floor.max_creatures - len(cave.creatures))
        if size > spot.least:
            size = spot.least + cave.stream.below(size - spot.least + 1)
        if choice == NONE or size <= 0:
            return
        _add_pack(cave, roster.entries[choice].name, vacancies.piece(key), spot, size)
        placed += size


def _add_pack(cave: Cave, name: str, piece: Placed, spot: Spot, size: i64) -> None:
    cave.huddled = append(cave.huddled, Pack(len(cave.creatures), size, spot.radius, cave.stream.state))
    for _member in range(size):
        cave.creatures = append(cave.creatures, on_spot(name, piece, spot))
        cave.stream.state = following(following(cave.stream.state))
    piece.threat += 2 * size


def spread_packs(cave: Cave) -> None:
    """Give each member of a pack its own position. No other rule reads that, so this can wait."""
    for pack in cave.huddled:
        stream, end = Stream(pack.state), pack.first + pack.size
        for index in range(pack.first, end):
            member = cave.creatures[index]
            distance = f32(pack.radius * stream.unit())
            angle = f32(_FULL_TURN * stream.unit())
            member.x = f32(member.x + f32(f32(math.sin(angle)) * distance))
            member.z = f32(member.z + f32(f32(math.cos(angle)) * distance))
        for _round in range(5):
            if not _jostle(cave, pack.first, end):
                break  # Nobody moved, so nobody would in the rounds that are left.
    cave.huddled = vec[Pack]()


def _jostle(cave: Cave, first: i64, end: i64) -> bool:
    """Push apart each two members of a pack who stand too close. Return whether any did."""
    moved = False
    for i in range(first, end):
        one = cave.creatures[i]
        for j in range(first, end):
            other = cave.creatures[j]
            dx, dz = one.x - other.x, one.z - other.z
            if i == j or dx * dx + dz * dz > _ELBOW_ROOM * _ELBOW_ROOM * (1.0 + 3.0 * ROOT_ERROR):
                continue
            apart = length(dx, 0.0, dz)
            if 0.0 < apart < _ELBOW_ROOM:
                share = f32(0.5 * f32(_ELBOW_ROOM - apart) / apart)
                dx, dz = f32(f32(dx) * share), f32(f32(dz) * share)
                one.x, one.z = f32(one.x + dx), f32(one.z + dz)
                other.x, other.z = f32(other.x - dx), f32(other.z - dz)
                moved = True
    return moved


def place_plants(cave: Cave, vacancies: Vacancies) -> None:
    count = cave.floor.creatures[PLANT].minimum
    if count:
        vacancies.clear()
        for piece in cave.pieces:
            vacancies.add(piece, PLANT)
        _place_singly(cave, PLANT, count, vacancies)


def place_dwellers(cave: Cave) -> None:
    """Fill the empty alcoves, and then hang what falls over those that hold no exit or flower."""
    first = len(cave.creatures)
    for piece in cave.pieces:
        if piece.shape.alcove and not piece.holds:
            entry = _place_dweller(cave, piece, cave.floor.grounded, len(cave.creatures) - first)
            if entry is not None:
                piece.holds = HOLDS_FLOWER * i64(entry.flower) | HOLDS_PRIZE * i64(not entry.falling)
    first = len(cave.creatures)
    for piece in cave.pieces:
        if piece.shape.alcove and not piece.holds & (HOLDS_EXIT | HOLDS_FLOWER):
            _place_dweller(cave, piece, cave.floor.falling, len(cave.creatures) - first)


def _place_dweller(cave: Cave, alcove: Placed, roster: Roster, placed: i64) -> Entry | None:
    choice = roster.choose(cave.stream, placed)
    if choice == NONE:
        cave.stream.draw()
        return None
    entry = roster.entries[choice]
    both = entry.pair and (placed >= roster.minimum or roster.running[choice] > placed + 1)
    for _one in range(1 + i64(both)):
        cave.creatures = append(cave.creatures, on_spot(entry.name, alcove, alcove.shape.spots[CENTRE][-1]))
    return entry
