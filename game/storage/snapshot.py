"""From a world to its snapshot, and back. Kinds are stored by name, so their numbers are always today's."""

from typing import cast

import numpy as np

from game.core.rng import Rng
from game.engine.state.catalog import Catalog
from game.engine.state.land import Land
from game.engine.state.vocabulary import ACTIONS, IDLE, MOODS, NOTHING
from game.engine.state.world import Actor, Floor, Hero, Pack, Slot, Token, World
from game.engine.turn.knowledge import look_around
from game.engine.turn.stairs import offer_named
from game.storage.migrations import with_present_names
from game.storage.records import (
    FloorRecord,
    HeroRecord,
    MonsterRecord,
    Outcome,
    PackRecord,
    RunRecord,
    Sense,
    Snapshot,
)
from game.storage.soundness import check

OIL = "oil"  # The one stock that has a field of its own in the format.


def snapshot_of(world: World) -> Snapshot:
    """Nothing in a snapshot can change, so it stays true while the world goes on."""
    return Snapshot(
        RunRecord(
            seed=world.seed,
            turn=world.turn,
            rng=world.rng.state(),
            practice=world.practice,
            offer=tuple(offer.name for offer in world.offer),
            outcome=cast(Outcome, world.outcome),
            cause=world.cause,
            edition=world.catalog.edition,
            mods=world.catalog.mods,
            noises=tuple(world.noises),
        ),
        _hero_record(world.hero),
        _floor_record(world.floor),
        tuple(map(_monster_record, world.floor.monsters.values())),
        tuple(map(_pack_record, world.floor.packs)),
    )


def _hero_record(hero: Hero) -> HeroRecord:
    return HeroRecord(
        hero_class=hero.breed.id,
        at=hero.at,
        hp=hero.hp,
        max_hp=hero.max_hp,
        weapon=hero.weapon,
        armour=hero.armour,
        oil=hero.stock.get(OIL, 0),
        inventory=tuple(hero.inventory.items()),
        perks=tuple(hero.perks.items()),
        boons=hero.relics,
        delay=hero.delay,
        last=hero.last.name,
        waited=hero.waited,
        heading=hero.heading,
        trail=tuple(hero.trail),
        kills=hero.kills,
        status=tuple(hero.status.items()),
        counters=tuple(hero.counters.items()),
        stock=tuple((name, amount) for name, amount in hero.stock.items() if name != OIL),
        slots=tuple((slot.item, slot.charges, slot.level) for slot in hero.slots),
    )


def _floor_record(floor: Floor) -> FloorRecord:
    return FloorRecord(
        depth=floor.depth,
        generator=floor.generator,
        width=floor.land.width,
        height=floor.land.height,
        tiles=floor.land.flat,
        known=floor.known.flat,
        lit=floor.lit.tobytes(),
        start=floor.start,
        stairs=floor.stairs,
        waypoints=floor.waypoints,
        items=tuple(floor.items.items()),
        noted=tuple(floor.noted.items()),
        hoarded=tuple(sorted(floor.hoarded)),
        tokens=tuple((at, token.item, token.turns) for at, token in floor.tokens.items()),
        timers=tuple(floor.timers.items()),
        wear=tuple(floor.wear.items()),
        next_id=floor.next_id,
        plan=floor.plan,
        terrain=tuple(floor.land.catalog.tiles),
        status=tuple(floor.status.items()),
        counters=tuple(floor.counters.items()),
    )


def _monster_record(monster: Actor) -> MonsterRecord:
    return MonsterRecord(
        id=monster.id,
        breed=monster.breed.id,
        at=monster.at,
        hp=monster.hp,
        max_hp=monster.max_hp,
        pack=monster.pack,
        mood=monster.mood.name,
        delay=monster.delay,
        last=monster.last.name,
        status=tuple(monster.status.items()),
        carrying=monster.carrying,
        threat=monster.threat,
        grudge=monster.grudge,
        counters=tuple(monster.counters.items()),
        heading=None if monster.heading == (0, 0) else monster.heading,
        errand=monster.errand,
        quirk=monster.quirk,
    )


def _pack_record(pack: Pack) -> PackRecord:
    return PackRecord(pack.lair, pack.origin, pack.waypoint, pack.target, cast(Sense, pack.sense), pack.age)


def world_of(snapshot: Snapshot, catalog: Catalog) -> World:
    """Return the world that a snapshot holds, or raise `Damaged` if there could be no such world."""
    snapshot = with_present_names(snapshot, catalog)
    check(snapshot, catalog)
    run = snapshot.run
    world = World(catalog, run.seed, Rng(*run.rng), _hero(snapshot.hero, catalog), _floor(snapshot, catalog))
    world.turn, world.practice, world.noises = run.turn, run.practice, list(run.noises)
    world.offer = tuple(offer_named(catalog, name) for name in run.offer)
    world.outcome, world.cause = run.outcome, run.cause
    look_around(world)
    return world


def _hero(record: HeroRecord, catalog: Catalog) -> Hero:
    hero = Hero(catalog, catalog.heroes[record.hero_class], record.at)
    _restore(hero, record)
    hero.weapon, hero.armour, hero.relics = record.weapon, record.armour, record.boons
    hero.stock, hero.slots = (
        dict([(OIL, record.oil), *record.stock]),
        tuple(Slot(*each) for each in record.slots),
    )
    hero.inventory, hero.perks, hero.trail = dict(record.inventory), dict(record.perks), list(record.trail)
    hero.waited, hero.heading, hero.kills = record.waited, record.heading, record.kills
    return hero


def _monster(record: MonsterRecord, catalog: Catalog) -> Actor:
    # A mood is thought out afresh each turn, so one that no mechanic has any longer can be let go.
    mood = MOODS.get(record.mood, IDLE)
    monster = Actor(record.id, catalog.quirked(record.breed, record.quirk), record.at, record.pack, mood)
    _restore(monster, record)
    monster.carrying, monster.threat, monster.grudge = record.carrying, record.threat, record.grudge
    monster.heading, monster.errand, monster.quirk = record.heading or (0, 0), record.errand, record.quirk
    return monster


def _restore(actor: Actor, record: HeroRecord | MonsterRecord) -> None:
    actor.hp, actor.max_hp, actor.delay = record.hp, record.max_hp, record.delay
    actor.last = ACTIONS.get(record.last, NOTHING)
    actor.status, actor.counters = dict(record.status), dict(record.counters)


def _pack(record: PackRecord) -> Pack:
    pack = Pack(record.lair, record.waypoint)
    pack.target, pack.sense, pack.origin, pack.age = record.target, record.sense, record.origin, record.age
    return pack


def _floor(snapshot: Snapshot, catalog: Catalog) -> Floor:
    record = snapshot.floor
    land, known = (Land(flat, record.width, catalog) for flat in (record.tiles, record.known))
    lit = np.frombuffer(record.lit, dtype=np.uint8).reshape(record.height, record.width) != 0
    floor = Floor(record.depth, land, record.start, record.stairs, lit, known)
    floor.generator, floor.waypoints, floor.next_id = record.generator, record.waypoints, record.next_id
    floor.plan = record.plan
    floor.monsters = {each.at: _monster(each, catalog) for each in snapshot.monsters}
    floor.packs = [_pack(each) for each in snapshot.packs]
    floor.items, floor.noted, floor.hoarded = (
        dict(record.items),
        dict(record.noted),
        frozenset(record.hoarded),
    )
    floor.tokens = {at: Token(item, turns) for at, item, turns in record.tokens}
    floor.timers, floor.wear = dict(record.timers), dict(record.wear)
    floor.status, floor.counters = dict(record.status), dict(record.counters)
    return floor
