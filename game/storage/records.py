"""The world as it is stored in saves and replays.

These shapes are a file format, and so are apart from the classes of `engine.world`, which may change.
A new field needs a default that suits older files. Any other change needs a step in `migrations.py`.
Pairs are in lists and not in tables, because the rules depend on their order.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

MAX_SIDE = 1024

Name: TypeAlias = Annotated[str, Meta(max_length=80, pattern=r"^[^\x00-\x1f\x7f-\x9f]*\Z")]
Number: TypeAlias = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=10**9)]
Small: TypeAlias = Annotated[int, Meta(ge=-200, le=200)]
Word: TypeAlias = Annotated[int, Meta(ge=0, le=0xFFFFFFFF)]
Side: TypeAlias = Annotated[int, Meta(ge=3, le=MAX_SIDE)]
Axis: TypeAlias = Annotated[int, Meta(ge=-MAX_SIDE, le=MAX_SIDE)]
Sign: TypeAlias = Annotated[int, Meta(ge=-1, le=1)]
At: TypeAlias = tuple[Axis, Axis]
Counters: TypeAlias = tuple[tuple[Name, Number], ...]
Sense: TypeAlias = Literal["", "seen", "heard", "smelled", "felt", "guessed"]
Outcome: TypeAlias = Literal["", "won", "died"]


class Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Defaults are left out, so a new field changes no old hash. Keep them empty, or small numbers."""


class HeroRecord(Record, frozen=True):
    hero_class: Name
    at: At
    hp: Number
    max_hp: Positive
    weapon: Name
    armour: Name
    oil: Count
    heading: tuple[Sign, Sign]
    inventory: tuple[tuple[Name, Positive], ...] = ()
    perks: tuple[tuple[Name, Small], ...] = ()
    boons: tuple[Name, ...] = ()
    delay: Annotated[int, Meta(ge=0, le=200)] = 0
    last: Name = ""
    waited: bool = False
    trail: tuple[At | None, ...] = ()
    kills: Count = 0
    status: Counters = ()
    counters: Counters = ()
    stock: tuple[tuple[Name, Count], ...] = ()  # Besides oil.
    slots: Annotated[
        tuple[tuple[Name, Count, Count], ...], Meta(max_length=9)
    ] = ()  # With charges and level.


class MonsterRecord(Record, frozen=True):
    id: Count
    breed: Name
    at: At
    hp: Positive
    max_hp: Positive
    pack: Count
    mood: Name
    delay: Count = 0
    last: Name = ""
    status: Counters = ()
    carrying: tuple[Name, ...] = ()
    threat: tuple[At, ...] = ()
    grudge: Number = -1
    counters: Counters = ()
    heading: tuple[Sign, Sign] | None = None
    errand: Name = ""
    quirk: Name = ""


class PackRecord(Record, frozen=True):
    lair: At
    origin: At
    waypoint: Count = 0
    target: At | None = None
    sense: Sense = ""
    age: Number = 0


class FloorRecord(Record, frozen=True):
    depth: Positive
    generator: Name
    width: Side
    height: Side
    tiles: bytes  # A byte a tile, row by row, each a place in `terrain`.
    known: bytes  # The same as remembered, with 255 for what has not been seen.
    lit: bytes  # 1 or 0.
    start: At
    stairs: At
    waypoints: tuple[At, ...] = ()
    items: tuple[tuple[At, Name], ...] = ()
    noted: tuple[tuple[At, Name], ...] = ()
    hoarded: tuple[At, ...] = ()
    tokens: tuple[tuple[At, Name, Number], ...] = ()  # The item, and its turns left.
    timers: tuple[tuple[At, tuple[Number, Count]], ...] = ()  # Turns left, and the tile to come.
    wear: tuple[tuple[At, Count], ...] = ()
    next_id: Count = 0
    plan: Name = ""
    terrain: Annotated[tuple[Name, ...], Meta(max_length=255)] = ()  # Empty before version 3.
    status: Counters = ()
    counters: Counters = ()


class RunRecord(Record, frozen=True):
    seed: Word
    turn: Count
    rng: tuple[Word, Word, Word, Word]
    practice: bool = False
    offer: tuple[Name, ...] = ()
    outcome: Outcome = ""
    cause: Name = ""
    edition: Positive = 1
    mods: Annotated[tuple[Name, ...], Meta(max_length=100)] = ()
    noises: tuple[tuple[At, Count], ...] = ()  # Made after the monsters listened, and heard next turn.


class Snapshot(Record, frozen=True):
    run: RunRecord
    hero: HeroRecord
    floor: FloorRecord
    monsters: tuple[MonsterRecord, ...] = ()
    packs: tuple[PackRecord, ...] = ()


class CommandRecord(Record, frozen=True):
    verb: Name
    at: At | None = None
    what: Name = ""


class EventRecord(Record, frozen=True):
    kind: Name
    at: At
    seen: bool = False
    who: Name = ""
    whom: Name = ""
    what: Name = ""
    amount: Number = 0
    tiles: tuple[At, ...] = ()
