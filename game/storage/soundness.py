"""What a snapshot must hold beyond its shape, so that the rules can trust a world that was read."""

from collections.abc import Collection, Iterable

from game.core.errors import quoted
from game.core.geometry import Pos
from game.engine.state.catalog import Catalog
from game.engine.state.costs import UNKNOWN
from game.engine.turn.stairs import offer_named
from game.storage.formats import Damaged, Foreign
from game.storage.records import Snapshot

MAX_MONSTERS = 5000


def check(snapshot: Snapshot, catalog: Catalog) -> None:
    _need(len(snapshot.monsters) <= MAX_MONSTERS, f"it has more than the limit of {MAX_MONSTERS} monsters")
    _check_names(snapshot, catalog)
    _check_places(snapshot)
    floor, monsters, terrain = snapshot.floor, snapshot.monsters, bytes(range(len(catalog.terrain)))
    sizes = {len(floor.tiles), len(floor.known), len(floor.lit)}
    _need(sizes == {floor.width * floor.height}, "the map is not of the size that it gives")
    strange = floor.tiles.translate(None, terrain) + floor.known.translate(None, terrain + bytes([UNKNOWN]))
    if strange or any(tile >= len(terrain) for _, (_, tile) in floor.timers):
        if catalog.mods:  # Only a file that names no terrain gets this far.
            raise Foreign("has more kinds of terrain than its mods have now; put back the one that is gone")
        raise Damaged("a tile has an unknown terrain")
    _need(floor.depth + _is_leaving(snapshot) <= len(catalog.floors), "it is below the last floor")
    _need(len({monster.at for monster in monsters}) == len(monsters), "two monsters stand on one tile")
    _need(len({monster.id for monster in monsters}) == len(monsters), "two monsters have one id")
    _need(
        all(monster.pack < len(snapshot.packs) for monster in monsters),
        "a monster belongs to a pack that does not exist",
    )
    _need(
        all(monster.id < floor.next_id for monster in monsters),
        "a monster's id is higher than the floor's last",
    )


def _is_leaving(snapshot: Snapshot) -> bool:
    return bool(snapshot.run.offer) and snapshot.hero.at == snapshot.floor.stairs and not snapshot.hero.slots


def _need(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Damaged(otherwise)


def _check_names(snapshot: Snapshot, catalog: Catalog) -> None:
    hero, floor = snapshot.hero, snapshot.floor
    items = [hero.weapon, hero.armour, *(name for name, _ in hero.inventory)]
    items += [name for name, _, _ in hero.slots]
    items += [name for _, name in (*floor.items, *floor.noted)] + [name for _, name, _ in floor.tokens]
    items += [name for monster in snapshot.monsters for name in monster.carrying]
    need_names("item", items, catalog.items, catalog)
    need_names("hero", [hero.hero_class], catalog.heroes, catalog)
    need_names("boon", hero.boons, catalog.relics, catalog)
    need_names("floor", filter(None, [floor.plan]), catalog.plans, catalog)
    offered = [offer_named(catalog, name).thing for name in snapshot.run.offer]
    need_names("boon", filter(None, offered), {*catalog.relics, *catalog.items, *catalog.plans}, catalog)
    need_names("monster", [monster.breed for monster in snapshot.monsters], catalog.breeds, catalog)


def need_names(what: str, names: Iterable[str], known: Collection[str], catalog: Catalog) -> None:
    for name in names:
        if name in known:
            continue
        if catalog.mods:  # A mod can be edited at any time, so the file is very likely sound.
            cure = "put it back, or list it in renamed.toml"
            raise Foreign(f"needs the {what} {quoted(name)}, which its mods no longer have; {cure}")
        raise Damaged(f"there is no {what} {quoted(name)}")


def _check_places(snapshot: Snapshot) -> None:
    hero, floor = snapshot.hero, snapshot.floor
    # The rules look at the neighbours of these, so they cannot be on the rim.
    inner: list[Pos | None] = [hero.at, *(monster.at for monster in snapshot.monsters)]
    inner += [at for at, _ in floor.timers]
    others = [floor.start, floor.stairs, *floor.waypoints, *floor.hoarded, *hero.trail]
    others += [at for at, _ in (*floor.items, *floor.noted, *floor.wear)] + [at for at, _, _ in floor.tokens]
    others += [at for monster in snapshot.monsters for at in monster.threat]
    others += [at for pack in snapshot.packs for at in (pack.lair, pack.target, pack.origin)]
    for rim, places in ((1, inner), (0, others)):
        for x, y in filter(None, places):
            if not (rim <= x < floor.width - rim and rim <= y < floor.height - rim):
                raise Damaged(f"[{x}, {y}] is off the map")
