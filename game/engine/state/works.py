"""The content of a living floor: errands, the works that they belong to, locks, and what a run is dealt."""

from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, field

from game.core.rng import stream
from game.engine.state.catalog import Act, Catalog, Entry, FloorPlan, Kind, Name, Text
from game.engine.state.mechanic import Count, Desire, Positive, Trait

LANDMARKS = ("lair", "about", "start", "stairs")  # Where a stop may be. "about" is a few steps from the lair.
TABLES = ("easy", "hard", "odd")  # In place of a group: one drawn from that table of the act.
ANY = "any"  # In place of a lock: the one that the run is dealt.
HAND = 0.6  # The share of the works that one run is dealt.


class _Part(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Stop(_Part, frozen=True, kw_only=True):
    """One board of an errand, and what is done at its goal."""

    to: Name  # A terrain, an item or its token, a breed, a side, or a landmark.
    words: Text = ""  # As in "to the store".
    each: bool = False  # It is another tile of its terrain on each round, and not the nearest.
    stays: Count = 0
    takes: str = ""  # The load that it picks up.
    yields: tuple[str, ...] = ()  # Real goods, which come in place of the load one at a time.
    gives: Literal["", "hoard", "here", "away"] = ""  # Where its goods end. It is skipped with none.
    makes: str = ""  # What the terrain there becomes,
    lasts: Count = 0  # and for how long, if not for good.
    does: Literal["", "kill", "rob", "leave"] = ""


class Errand(Entry, frozen=True, kw_only=True):
    rule: Text
    stops: Annotated[tuple[Stop, ...], Meta(min_length=1, max_length=12)]
    guards: bool = False  # Workers bring it their news.
    keyed: bool = False  # Its boards lead through locks.
    opens: bool = False  # Every lock opens for it.
    tracks: bool = False  # It knows where the hero is, unless it is blinded or deceived.
    conspicuous: bool = False  # The hero senses it anywhere, until the floor's prize is taken or lost.


class Member(_Part, frozen=True, kw_only=True):
    who: Name  # A breed, a group, or a table of the act.
    count: Annotated[int, Meta(ge=1, le=20)] = 1
    errand: str = ""
    at: Name  # One of the sites, or "lock", "vault", "start" or "stairs".
    steps: Annotated[int, Meta(ge=0, le=30)] = 0  # How far from there it begins.
    lair: str = ""  # Another such place, if its lair is not where it begins.
    apart: bool = False  # Each is a pack of its own.
    joins: bool = False  # It is of one pack with the member before.
    carries: tuple[str, ...] = ()


class Works(Kind, frozen=True, kw_only=True):
    """A few places, and those who run errands between them."""

    sites: dict[str, Annotated[int, Meta(ge=1, le=8)]] = field(default_factory=dict)
    members: Annotated[tuple[Member, ...], Meta(max_length=12)] = ()
    acts: tuple[str, ...] = ()  # If any are named, it is dealt to no others.
    dealt: bool = True  # If not, it comes only to a floor that names it.
    pays: bool = False  # Each floor is dealt one that does.
    # If it is given, this is a prize's alarm, and its sites are between so many steps from the lock.
    alarm: tuple[Count, Count] | None = None

    @property
    def suit(self) -> str:
        return "alarm" if self.alarm else "paying" if self.pays else "other"


class Vault(Works, frozen=True, kw_only=True):
    """A lock: the building that holds a floor's prize, and the works of its living key."""

    door: Name
    walls: Name = "vault_wall"
    floor: Name = "vault_floor"
    plate: str = ""  # What lies before the door.
    penned: bool = False  # Its key may be shut up behind another lock,
    pens: bool = False  # and it may be that other.


class Quirk(Entry, frozen=True, kw_only=True):
    """A habit that all of one breed have for a run."""

    rule: Text  # As in "will not cross water".
    gait: str = ""
    sight: Annotated[int, Meta(ge=0, le=20)] | None = None
    desires: tuple[Desire, ...] = ()  # They come before its own.
    traits: tuple[Trait, ...] = ()
    weight: Positive = 1


class Deal(NamedTuple):
    works: tuple[Works, ...] = ()
    locks: tuple[Vault, ...] = ()  # The prize's, and then any that holds its key.

    def alarm_sites(self) -> list[str]:
        return [name for works in self.works if works.alarm for name in works.sites]


def dealt(catalog: Catalog, seed: int, depth: int, plan: FloorPlan) -> Deal:
    """Return what a floor has. It needs no map, so the stairs above can tell of it."""
    return _dealt(catalog, seed, depth, plan.id) if plan.works or plan.deals or plan.lock else Deal()


@lru_cache(maxsize=8)
def _dealt(catalog: Catalog, seed: int, depth: int, name: str) -> Deal:
    plan = catalog.plans[name]
    rng = stream(seed, f"works {plan.id}", depth)
    paying, others, alarms = (
        [works for works in _hand(catalog, seed, suit) if plan.act in (works.acts or [plan.act])]
        for suit in ("paying", "other", "alarm")
    )
    rng.shuffle(paying)
    rng.shuffle(others)
    spare = [works for works in (*paying[:1], *others) if works.id not in plan.works]
    works = (*(catalog.works[name] for name in plan.works), *spare[: plan.deals])
    ways = [(at, way) for at in range(1, depth + 1) for way in catalog.ways(seed, at)]
    turn = ways.index((depth, plan)) if (depth, plan) in ways else 0
    alarms = [works for works in alarms if works.id not in ways[0][1].works]  # The first floor names its own.
    if plan.alarm and alarms:  # They come round in turn, as locks do, so that the next is never the same.
        works += (alarms[turn % len(alarms)],)
    deck = [lock for lock in catalog.locks.values() if lock.dealt]
    if plan.lock != ANY or not deck:
        return Deal(works, (catalog.locks[plan.lock],) if plan.lock in catalog.locks else ())
    stream(seed, "locks").shuffle(deck)
    lock = deck[sum(way.lock == ANY for _, way in ways[:turn]) % len(deck)]
    pens = [other for other in deck if other.pens and other is not lock]
    nested = lock.penned and pens and rng.below(100) < plan.nests
    return Deal(works, (lock, rng.pick(pens)) if nested else (lock,))


def _hand(catalog: Catalog, seed: int, suit: str) -> list[Works]:
    deck = [works for works in catalog.works.values() if works.dealt and works.suit == suit]
    stream(seed, f"works {suit}").shuffle(deck)
    return deck[: round(len(deck) * HAND)]


def _dealt_of(weights: dict[str, int], size: int, seed: int, name: str) -> dict[str, int]:
    """Deal so many, or all for 0. Acts with one deck are dealt alike, and a larger hand adds to a smaller."""
    deck = sorted(weights)
    stream(seed, name).shuffle(deck)
    return {each: weight for each, weight in weights.items() if each in deck[: size or None]}


def hazards_of(act: Act, seed: int) -> dict[str, int]:
    return _dealt_of(act.hazards, act.hand, seed, "hazards")


def captains_of(act: Act, seed: int) -> dict[str, int]:
    return _dealt_of(act.captains, act.captain_hand, seed, "captains")
