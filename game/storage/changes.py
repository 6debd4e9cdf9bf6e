"""What one command changed, as the difference between two snapshots of the same floor."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from msgspec import field
from msgspec.structs import asdict, astuple, replace

from game.storage.formats import Damaged, converted
from game.storage.records import Count, MonsterRecord, PackRecord, Record, Snapshot

R = TypeVar("R", bound=Record)

Fields: TypeAlias = dict[str, Any]  # Some of a record's fields. They are checked as they are applied.
Tiles: TypeAlias = list[tuple[Count, Count]]  # A tile's place in the rows, and what it has become.


class Change(Record, frozen=True):
    run: Fields = field(default_factory=dict)
    hero: Fields = field(default_factory=dict)
    floor: Fields = field(default_factory=dict)
    tiles: Tiles = field(default_factory=list)
    known: Tiles = field(default_factory=list)
    monsters: list[int | Fields] | None = None  # All of them in order, an unchanged one as its id.
    packs: list[Fields] | None = None


def change_between(old: Snapshot, new: Snapshot) -> Change:
    floor = _differing(old.floor, new.floor)
    tiles = _retiled(old.floor.tiles, new.floor.tiles) if floor.pop("tiles", None) else []
    known = _retiled(old.floor.known, new.floor.known) if floor.pop("known", None) else []
    monsters: list[int | Fields] | None = None
    if old.monsters != new.monsters:
        were = {monster.id: monster for monster in old.monsters}
        monsters = [
            each.id if (was := were.get(each.id)) == each else _differing(was, each) | {"id": each.id}
            for each in new.monsters
        ]
    packs = None
    if old.packs != new.packs:
        packs = [_differing(_nth(old.packs, place), pack) for place, pack in enumerate(new.packs)]
    run, hero = _differing(old.run, new.run), _differing(old.hero, new.hero)
    return Change(run, hero, floor, tiles, known, monsters, packs)


def after(old: Snapshot, change: Change) -> Snapshot:
    """Return the snapshot that a change leads to, or raise `Damaged`."""
    floor = _amended(old.floor, change.floor, type(old.floor))
    floor = replace(floor, tiles=_laid(floor.tiles, change.tiles), known=_laid(floor.known, change.known))
    monsters, packs = old.monsters, old.packs
    if change.monsters is not None:
        were = {monster.id: monster for monster in old.monsters}
        monsters = tuple(_monster(were, entry) for entry in change.monsters)
    if change.packs is not None:
        packs = tuple(_amended(_nth(packs, n), fields, PackRecord) for n, fields in enumerate(change.packs))
    run, hero = _amended(old.run, change.run, type(old.run)), _amended(old.hero, change.hero, type(old.hero))
    return Snapshot(run, hero, floor, monsters, packs)


def _differing(old: R | None, new: R) -> Fields:
    if old is None:
        return asdict(new)
    if old == new:
        return {}
    pairs = zip(new.__struct_fields__, astuple(old), astuple(new), strict=True)
    return {name: value for name, was, value in pairs if was != value}


def _amended(old: R | None, fields: Fields, shape: type[R]) -> R:
    if old is None:
        return converted(fields, shape)
    return converted(asdict(old) | fields, shape) if fields else old


def _monster(were: dict[int, MonsterRecord], entry: int | Fields) -> MonsterRecord:
    number, fields = (entry, {}) if isinstance(entry, int) else (entry.get("id"), entry)
    return _amended(were.get(number) if isinstance(number, int) else None, fields, MonsterRecord)


def _nth(packs: tuple[PackRecord, ...], place: int) -> PackRecord | None:
    return packs[place] if place < len(packs) else None


def _retiled(old: bytes, new: bytes) -> Tiles:
    places = (np.frombuffer(old, np.uint8) != np.frombuffer(new, np.uint8)).nonzero()[0]
    return [(place, new[place]) for place in places.tolist()]


def _laid(old: bytes, tiles: Tiles) -> bytes:
    if not tiles:
        return old
    new = bytearray(old)
    for place, tile in tiles:
        if place >= len(new) or tile > 255:
            raise Damaged("a tile is off the map, or has an unknown terrain")
        new[place] = tile
    return bytes(new)
