"""Bringing what an earlier release stored up to date: its fields by format version, its names by content."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from msgspec.structs import replace

from game.engine.state.catalog import Catalog
from game.engine.state.costs import UNKNOWN
from game.engine.state.rules import Offer
from game.engine.turn.stairs import offer_named
from game.storage.formats import Damaged, converted, decoded
from game.storage.records import FloorRecord, Snapshot
from game.storage.soundness import need_names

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


def _renumbered(floor: FloorRecord, catalog: Catalog) -> FloorRecord:
    """A file from before version 3 names no terrain. Its numbers are today's, unless a mod has changed."""
    if not floor.terrain:
        return replace(floor, terrain=tuple(catalog.tiles))
    names = [catalog.renamed.get("terrain", {}).get(name, name) for name in floor.terrain]
    used = {*floor.tiles, *(set(floor.known) - {UNKNOWN}), *(tile for _, (_, tile) in floor.timers)}
    if max(used, default=0) >= len(names):
        raise Damaged("a tile has an unknown terrain")
    need_names("terrain", [names[tile] for tile in sorted(used)], catalog.tiles, catalog)
    table = bytes(catalog.tiles.get(name, 0) for name in names).ljust(256, bytes([UNKNOWN]))
    return replace(
        floor,
        terrain=tuple(catalog.tiles),
        tiles=floor.tiles.translate(table),
        known=floor.known.translate(table),
        timers=tuple((at, (turns, table[tile])) for at, (turns, tile) in floor.timers),
    )


def with_present_names(snapshot: Snapshot, catalog: Catalog) -> Snapshot:
    """Number terrain as it is today, call renamed content by its new name, and take out what is retired."""
    if snapshot.floor.terrain != tuple(catalog.tiles):
        snapshot = replace(snapshot, floor=_renumbered(snapshot.floor, catalog))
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
    offers = [offer_named(catalog, name) for name in run.offer]
    things = [
        (each, each.thing if each.thing in catalog.plans else item(boon(each.thing))) for each in offers
    ]
    offer = tuple(Offer(each.kind, thing).name for each, thing in things if thing or not each.thing)
    return replace(
        snapshot,
        run=replace(run, offer=tuple(dict.fromkeys(offer))),
        hero=replace(
            hero,
            hero_class=hero_class,
            weapon=item(hero.weapon) or (kit.weapon if kit else ""),
            armour=item(hero.armour) or (kit.wears if kit else ""),
            inventory=tuple((name, count) for name, count in inventory.items() if name),
            slots=tuple((item(name), charges, level) for name, charges, level in hero.slots if item(name)),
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
