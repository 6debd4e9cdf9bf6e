"""Bringing what an earlier release stored up to date: its fields by format version, its names by content."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from msgspec.structs import replace

from game.engine.state.catalog import Catalog
from game.storage.formats import converted, decoded
from game.storage.records import Snapshot

T = TypeVar("T")
Fields: TypeAlias = dict[str, Any]


def _to_version_2(state: Fields) -> None:
    hero, floor = state.get("hero"), state.get("floor")
    if isinstance(hero, dict):
        _rename(hero, calling="hero_class", pack="inventory")
        if "braced" in hero:
            hero["waited"] = bool(hero.pop("braced"))
    if isinstance(floor, dict):
        _rename(floor, lures="tokens")
        if "frozen" in floor:
            turns = floor.pop("frozen")
            floor["status"] = [["frozen", turns]] if turns else []


def _rename(fields: Fields, **names: str) -> None:
    for old, new in names.items():
        if old in fields:
            fields[new] = fields.pop(old)


# The step from each version to the next. A snapshot and a change have the same fields, so one serves both.
_STEPS: dict[int, Callable[[Fields], None]] = {1: _to_version_2}


def decoded_from(version: int, line: bytes | memoryview, shape: type[T]) -> T:
    """Return a line of a save or a replay in today's shape, whatever version wrote it."""
    if version not in _STEPS:
        return decoded(line, shape)
    fields = decoded(line, dict[str, Any])
    for step in range(version, max(_STEPS) + 1):
        for key in ("snapshot", "change"):
            if isinstance(fields.get(key), dict):
                _STEPS[step](fields[key])
    return converted(fields, shape)


def with_present_names(snapshot: Snapshot, catalog: Catalog) -> Snapshot:
    """Call renamed content by its new name, and take out what has been retired."""
    if not catalog.renamed:
        return snapshot

    def namer(kind: str) -> Callable[[str], str]:
        return lambda name: catalog.renamed.get(kind, {}).get(name, name)

    item, boon, breed = namer("items"), namer("boons"), namer("monsters")
    hero, floor, run = snapshot.hero, snapshot.floor, snapshot.run
    hero_class = namer("heroes")(hero.hero_class)
    kit = catalog.heroes.get(hero_class)
    inventory: dict[str, int] = {}
    for name, count in hero.inventory:
        inventory[item(name)] = inventory.get(item(name), 0) + count
    offer = tuple(filter(None, map(boon, run.offer)))
    return replace(
        snapshot,
        run=replace(run, offer=offer),
        hero=replace(
            hero,
            hero_class=hero_class,
            weapon=item(hero.weapon) or (kit.weapon if kit else ""),
            armour=item(hero.armour) or (kit.wears if kit else ""),
            inventory=tuple((name, count) for name, count in inventory.items() if name),
            boons=tuple(filter(None, map(boon, hero.boons))),
        ),
        floor=replace(
            floor,
            items=tuple((at, item(name)) for at, name in floor.items if item(name)),
            noted=tuple((at, item(name)) for at, name in floor.noted if item(name)),
            tokens=tuple((at, item(name), turns) for at, name, turns in floor.tokens if item(name)),
        ),
        monsters=tuple(
            replace(each, breed=breed(each.breed), carrying=tuple(filter(None, map(item, each.carrying))))
            for each in snapshot.monsters
            if breed(each.breed)
        ),
    )
