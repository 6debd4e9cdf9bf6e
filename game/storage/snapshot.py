"""From a world to its snapshot, and back. Kinds are stored by name, so their numbers are always today's."""

from typing import Any

import numpy as np
from msgspec.structs import asdict

from game.content.catalog import Catalog
from game.core.rng import Rng
from game.core.terrain import Tiles
from game.rules.land import Land
from game.rules.sight import look_around
from game.rules.world import Floor, Hero, Lure, Monster, Pack, World
from game.storage.records import FloorRecord, HeroRecord, MonsterRecord, PackRecord, RunRecord, Snapshot
from game.storage.soundness import check


def snapshot_of(world: World) -> Snapshot:
    """Nothing in a snapshot can change, so it stays true while the world goes on."""
    return Snapshot(
        RunRecord(
            seed=world.seed,
            turn=world.turn,
            rng=world.rng.state(),
            practice=world.practice,
            offer=world.offer,
            outcome=world.outcome,
            cause=world.cause,
        ),
        _hero_record(world.hero),
        _floor_record(world.floor),
        tuple(map(_monster_record, world.floor.monsters.values())),
        tuple(map(_pack_record, world.floor.packs)),
    )


def _hero_record(hero: Hero) -> HeroRecord:
    return HeroRecord(
        calling=hero.calling,
        at=hero.at,
        hp=hero.hp,
        max_hp=hero.max_hp,
        weapon=hero.weapon,
        armour=hero.armour,
        oil=hero.oil,
        pack=tuple(hero.pack.items()),
        perks=tuple(hero.perks.items()),
        boons=hero.boons,
        delay=hero.delay,
        last=hero.last,
        braced=hero.braced,
        heading=hero.heading,
        trail=hero.trail,
        kills=hero.kills,
    )


def _floor_record(floor: Floor) -> FloorRecord:
    return FloorRecord(
        depth=floor.depth,
        generator=floor.generator,
        width=floor.land.width,
        height=floor.land.height,
        tiles=floor.land.tiles.tobytes(),
        known=floor.known.tiles.tobytes(),
        lit=floor.lit.tobytes(),
        start=floor.start,
        stairs=floor.stairs,
        waypoints=floor.waypoints,
        items=tuple(floor.items.items()),
        noted=tuple(floor.noted.items()),
        hoarded=tuple(sorted(floor.hoarded)),
        lures=tuple((at, lure.item, lure.turns) for at, lure in floor.lures.items()),
        timers=tuple(floor.timers.items()),
        wear=tuple(floor.wear.items()),
        frozen=floor.frozen,
        next_id=floor.next_id,
    )


def _monster_record(monster: Monster) -> MonsterRecord:
    return MonsterRecord(
        id=monster.id,
        breed=monster.breed.id,
        at=monster.at,
        hp=monster.hp,
        max_hp=monster.max_hp,
        pack=monster.pack,
        mood=monster.mood,
        delay=monster.delay,
        last=monster.last,
        status=tuple(monster.status.items()),
        carrying=monster.carrying,
        threat=monster.threat,
        grudge=monster.grudge,
    )


def _pack_record(pack: Pack) -> PackRecord:
    return PackRecord(pack.lair, pack.origin, pack.waypoint, pack.target, pack.sense, pack.age)


def world_of(snapshot: Snapshot, catalog: Catalog) -> World:
    """Return the world that a snapshot holds, or raise `Damaged` if there could be no such world."""
    check(snapshot, catalog)
    hero, floor = snapshot.hero, _floor(snapshot, catalog)
    world = World(
        **_fields(snapshot.run, rng=Rng(*snapshot.run.rng)),
        catalog=catalog,
        hero=Hero(**_fields(hero, pack=dict(hero.pack), perks=dict(hero.perks))),
        floor=floor,
        view=np.zeros_like(floor.lit),
    )
    look_around(world)
    return world


def _floor(snapshot: Snapshot, catalog: Catalog) -> Floor:
    floor = snapshot.floor

    def grid(data: bytes) -> Tiles:
        return np.frombuffer(data, dtype=np.uint8).reshape(floor.height, floor.width)

    fields = _fields(
        floor,
        land=Land(grid(floor.tiles), catalog),
        known=Land(grid(floor.known), catalog),
        lit=grid(floor.lit) != 0,
        monsters={
            each.at: Monster(**_fields(each, breed=catalog.breeds[each.breed], status=dict(each.status)))
            for each in snapshot.monsters
        },
        packs=[Pack(**_fields(pack)) for pack in snapshot.packs],
        items=dict(floor.items),
        noted=dict(floor.noted),
        hoarded=frozenset(floor.hoarded),
        lures={at: Lure(item, turns) for at, item, turns in floor.lures},
        timers=dict(floor.timers),
        wear=dict(floor.wear),
    )
    del fields["width"], fields["height"], fields["tiles"]
    return Floor(**fields)


def _fields(record: Any, **otherwise: object) -> dict[str, Any]:
    """Return a record's fields, for a class that has the same ones but for `otherwise`."""
    return asdict(record) | otherwise
