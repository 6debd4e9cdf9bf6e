"""The world as data. The other modules of the engine are functions that change it."""

from __future__ import annotations

from typing import Final, NamedTuple, cast, final

import numpy as np
from mypy_extensions import mypyc_attr

from game.core.geometry import Pos
from game.core.rng import Rng
from game.core.terrain import Mask
from game.engine.state.catalog import Breed, Catalog, FloorPlan, HeroClass
from game.engine.state.costs import UNKNOWN
from game.engine.state.events import YOU, Event
from game.engine.state.fov import Field
from game.engine.state.land import Land
from game.engine.state.mechanic import Trait
from game.engine.state.rules import Offer
from game.engine.state.sheets import Bonus, Hooks, Rulebook, Sheet, rulebook
from game.engine.state.vocabulary import IDLE, NOTHING, Action, EventKind, Mood

HERO: Final = -1  # The hero's id.
PROVOKED: Final = "provoked"  # The timer of a monster that the hero has just struck.
WINDED: Final = "winded"  # The timer of a slow one that has just stepped.
TIER: Final = "tier"  # The hero's counter of the run's difficulty.
ARRIVAL: Final = "arrival"  # The floor's counter of the turn on which the hero came.
_NO_BONUS: Final = Bonus()


class Slot(NamedTuple):
    """An item that the hero holds with a state of its own."""

    item: str
    charges: int
    level: int = 0


@mypyc_attr(acyclic=True)
class Actor:
    """Anything that takes turns. The hero, its followers and the monsters differ in who decides."""

    def __init__(self, number: int, breed: Breed, at: Pos, pack: int = 0, mood: Mood = IDLE, hp: int = 0):
        self.id = number
        self.breed = breed
        self.at = at
        self.hp: int = hp or breed.hp
        self.max_hp: int = self.hp
        self.pack = pack
        self.mood = mood
        self.delay = 0  # Turns that it must still sit out.
        self.last: Action = NOTHING
        self.carrying: tuple[str, ...] = ()
        self.threat: tuple[Pos, ...] = ()  # The tiles that it has marked, and will strike next.
        self.grudge = -1  # The monster that last hurt it.
        self.heading: Pos = (0, 0)  # Of its last step. A monster's is kept only where it limits its sight.
        self.errand = ""
        self.quirk = ""
        # These are made when first asked for. Most actors have no use for the two tables, and forks are many.
        self._status: dict[str, int] | None = None
        self._counters: dict[str, int] | None = None
        self._sheet: Sheet | None = None

    @property
    def status(self) -> dict[str, int]:
        """Its timers: the turns left of each status and cooldown."""
        if self._status is None:
            self._status = {}
        return self._status

    @status.setter
    def status(self, timers: dict[str, int]) -> None:
        self._status = timers

    @property
    def counters(self) -> dict[str, int]:
        """Whatever else its mechanics must remember."""
        if self._counters is None:
            self._counters = {}
        return self._counters

    @counters.setter
    def counters(self, numbers: dict[str, int]) -> None:
        self._counters = numbers

    @property
    def label(self) -> str:
        """How events name it."""
        return YOU if self.id == HERO else self.sheet.id

    @property
    def sheet(self) -> Sheet:
        sheet = self._sheet
        if sheet is None or sheet.breed is not self.breed:
            sheet = self._sheet = Sheet(self.breed)
        return sheet

    def hooks(self) -> Hooks:
        return self.sheet.hooks

    def traits(self) -> tuple[Trait, ...]:
        return self.breed.traits

    def preys_on(self, other: Actor) -> bool:
        return any(foe == other.sheet.id or foe == other.sheet.side for foe in self.sheet.foes)

    def is_enemy_of(self, other: Actor) -> bool:
        """The hero's side is against every other. Those fight each other only for a reason."""
        return (self.mood.tame or self.sheet.side == "hero") != (
            other.mood.tame or other.sheet.side == "hero"
        )

    def is_worker(self) -> bool:
        """Does it run an errand, and fight nobody?"""
        return self.errand != "" and not self.sheet.damage

    def bonus(self) -> Bonus:
        return _NO_BONUS

    def clone(self) -> Actor:
        twin = Actor(self.id, self.breed, self.at, self.pack, self.mood, self.max_hp)
        self._copy_into(twin)
        return twin

    def _copy_into(self, twin: Actor) -> None:
        twin.hp, twin.max_hp, twin.delay, twin.last = self.hp, self.max_hp, self.delay, self.last
        twin.carrying, twin.threat, twin.grudge = self.carrying, self.threat, self.grudge
        twin.heading, twin.errand, twin.quirk, twin._sheet = (
            self.heading,
            self.errand,
            self.quirk,
            self._sheet,
        )
        if self._status is not None and len(self._status):
            twin._status = self._status.copy()
        if self._counters is not None and len(self._counters):
            twin._counters = self._counters.copy()


@final
@mypyc_attr(acyclic=True)
class Hero(Actor):
    """The actor that the player decides for, with its belongings."""

    def __init__(self, catalog: Catalog, hero_class: HeroClass, at: Pos) -> None:
        super().__init__(HERO, hero_class, at)
        self.catalog = catalog
        self.hero_class = hero_class
        self.weapon: str = hero_class.weapon
        self.armour: str = hero_class.wears
        self.stock: dict[str, int] = {}  # What the run's rules measure out, by name.
        self.slots: tuple[Slot, ...] = ()
        self.inventory: dict[str, int] = {}
        self.perks: dict[str, int] = {}  # Those that are for good; gear adds its own.
        self.relics: tuple[str, ...] = ()
        self.waited = False  # True in the turn after a wait.
        self.trail: list[Pos | None] = []  # Where it has been, oldest first, with None for a break.
        self.kills = 0
        self._outfit: Outfit | None = None

    def traits(self) -> tuple[Trait, ...]:
        return self._current_outfit().traits

    def hooks(self) -> Hooks:
        return self._current_outfit().hooks

    def bonus(self) -> Bonus:
        return self._current_outfit().bonus

    def perk(self, name: str) -> int:
        return self._current_outfit().totals.get(name, 0)

    def _current_outfit(self) -> Outfit:
        outfit = self._outfit
        if outfit is None or not outfit.fits(self):
            outfit = self._outfit = Outfit(self)
        return outfit

    def clone(self) -> Hero:
        twin = Hero(self.catalog, self.hero_class, self.at)
        self._copy_into(twin)
        twin.weapon, twin.armour, twin.slots, twin.relics = self.weapon, self.armour, self.slots, self.relics
        twin.inventory, twin.perks, twin.trail = self.inventory.copy(), self.perks.copy(), self.trail.copy()
        twin.waited, twin.stock, twin.kills = self.waited, self.stock.copy(), self.kills
        twin._outfit = self._outfit
        return twin


@final
@mypyc_attr(acyclic=True)
class Outfit:
    """What a hero's class, gear, relics and perks add up to. It is redone when any of them changes."""

    def __init__(self, hero: Hero) -> None:
        self.weapon = hero.weapon
        self.armour = hero.armour
        self.relics = hero.relics
        self.perks = hero.perks.copy()
        self.slots = hero.slots
        self.totals = hero.perks.copy()
        self.bonus = Bonus()
        catalog, traits = hero.catalog, list(hero.breed.traits)
        for held in (hero.weapon, hero.armour, *[slot.item for slot in hero.slots]):
            traits.extend(catalog.items[held].traits)
            for name, amount in catalog.items[held].perks.items():
                self.totals[name] = self.totals.get(name, 0) + amount
        for tier in catalog.tiers[: hero.counters.get(TIER, 0)]:
            traits.extend(tier.traits)
        for relic in hero.relics:
            traits.extend(catalog.relics[relic].traits)
        for name, amount in self.totals.items():
            if name in catalog.stats:
                catalog.stats[name].improve(self.bonus, amount)
            elif amount > 0 and name in catalog.perk_traits:
                traits.append(catalog.perk_traits[name](amount))
        self.traits = tuple(traits)
        self.hooks = Hooks(self.traits)

    def fits(self, hero: Hero) -> bool:
        same_gear = self.weapon == hero.weapon and self.armour == hero.armour and self.slots is hero.slots
        return same_gear and self.relics is hero.relics and self.perks == hero.perks


@final
@mypyc_attr(acyclic=True)
class Pack:
    """What monsters know in common. A lone one has a pack to itself."""

    def __init__(self, lair: Pos, waypoint: int = 0) -> None:
        self.lair = lair
        self.waypoint = waypoint
        self.target: Pos | None = None
        self.sense = ""  # How it came by the target: seen, heard, smelled, felt or guessed.
        self.origin: Pos = (0, 0)  # Where it was then, so that it searches onward and not back.
        self.age = 0  # Turns since.

    def clone(self) -> Pack:
        twin = Pack(self.lair, self.waypoint)
        twin.target, twin.sense, twin.origin, twin.age = self.target, self.sense, self.origin, self.age
        return twin


@final
@mypyc_attr(acyclic=True)
class Token:
    """An item at work on a tile, such as a ticking decoy or a stroke of chalk. It never changes in place."""

    def __init__(self, item: str, turns: int) -> None:
        self.item = item
        self.turns = turns


@final
@mypyc_attr(acyclic=True)
class Floor:
    def __init__(self, depth: int, land: Land, start: Pos, stairs: Pos, lit: Mask, known: Land | None = None):
        self.depth = depth
        self.land = land
        self.start = start
        self.stairs = stairs
        self.lit = lit
        # The terrain as the player remembers it.
        self.known = known or Land(bytes([UNKNOWN]) * len(land.flat), land.width, land.catalog)
        self.generator = "rooms"
        self.plan = ""  # Its plan's id, where its depth has several.
        self.waypoints: tuple[Pos, ...] = ()  # The round that idle monsters walk.
        self.monsters: dict[Pos, Actor] = {}
        self.packs: list[Pack] = []
        self.items: dict[Pos, str] = {}
        self.noted: dict[Pos, str] = {}  # The items that the player knows of. It is replaced, never changed.
        self.hoarded: frozenset[Pos] = _NOWHERE  # Items that looters have brought home, or that are guarded.
        self.tokens: dict[Pos, Token] = {}
        self.timers: dict[Pos, tuple[int, int]] = {}  # Turns until a tile changes, and what into.
        self.wear: dict[Pos, int] = {}  # By tile, the blows that it has taken, or its machine's state.
        self.status: dict[str, int] = {}
        self.counters: dict[str, int] = {}
        self.next_id = 0

    def clone(self) -> Floor:
        """Lands and arrays never change, so they are shared."""
        twin = Floor(self.depth, self.land, self.start, self.stairs, self.lit, self.known)
        twin.generator, twin.waypoints, twin.next_id = self.generator, self.waypoints, self.next_id
        twin.noted, twin.hoarded, twin.plan = self.noted, self.hoarded, self.plan
        twin.monsters, twin.items = self.monsters.copy(), self.items.copy()
        monsters = cast("dict[object, Actor]", twin.monsters)  # A key typed as `Pos` would be built afresh.
        for at, monster in monsters.items():
            monsters[at] = monster.clone()
        twin.packs = [pack.clone() for pack in self.packs]
        if self.tokens or self.timers or self.wear:
            twin.tokens, twin.timers, twin.wear = self.tokens.copy(), self.timers.copy(), self.wear.copy()
        if self.status or self.counters:
            twin.status, twin.counters = self.status.copy(), self.counters.copy()
        return twin


_NOWHERE: Final = frozenset[Pos]()
_NOTHING_SEEN: Final = Field((0, 0), 0)


@final
@mypyc_attr(acyclic=True)
class World:
    def __init__(self, catalog: Catalog, seed: int, rng: Rng, hero: Hero, floor: Floor) -> None:
        self.catalog = catalog
        self.rules: Rulebook = rulebook(catalog)
        self.seed = seed
        self.rng = rng
        self.hero = hero
        self.floor = floor
        self.turn = 0
        self.practice = False
        self.offer: tuple[Offer, ...] = ()  # What must be chosen from before the run goes on.
        self.outcome = ""  # Or "won", or "died".
        self.cause = ""  # The breed, terrain or item that killed the hero.

        # The rest is worked out again by `knowledge.look_around`, or lasts only within a turn.
        self.seen = _NOTHING_SEEN  # The tiles in view. It is replaced, never changed.
        self.noises: list[tuple[Pos, int]] = []
        self.events: list[Event] = []
        self.offstage: frozenset[int] | None = None  # In a forecast, the monsters who take no part.

    @property
    def view(self) -> Mask:
        """What the hero sees, as an array indexed [y, x]."""
        land = self.floor.land
        view = np.zeros(len(land.flat), dtype=np.bool_)
        view[np.frombuffer(memoryview(self.seen.places), dtype=np.int32)] = True
        return view.reshape(land.height, land.width)

    @property
    def plan(self) -> FloorPlan:
        return self.catalog.plans.get(self.floor.plan) or self.catalog.plan(self.floor.depth)

    @property
    def tier(self) -> int:
        return self.hero.counters.get(TIER, 0)

    def turns_here(self) -> int:
        return self.turn - self.floor.counters.get(ARRIVAL, 0)

    def actor_at(self, at: Pos) -> Actor | None:
        if at == self.hero.at and self.hero.hp > 0:
            return self.hero
        return self.floor.monsters.get(at)

    def __contains__(self, at: object) -> bool:
        """Does an actor stand at `at`? This makes the world the `taken` of `next_step`."""
        return at in self.floor.monsters or (self.hero.hp > 0 and at == self.hero.at)

    def sees(self, at: Pos) -> bool:
        return self.seen.holds(at)

    def tell(
        self,
        kind: EventKind,
        at: Pos,
        who: str = "",
        whom: str = "",
        what: str = "",
        amount: int = 0,
        tiles: tuple[Pos, ...] = (),
    ) -> None:
        seen = who == YOU or whom == YOU or self.sees(at) or self.feels(at)
        self.events.append(Event(kind, at, seen, who, whom, what, amount, tiles))

    def feels(self, at: Pos) -> bool:
        """Is a tile few enough steps away for the hero to sense a monster on it without seeing it?"""
        return self.rules.read > 0 and self.floor.land.steps_from(self.hero.at).at(at) <= self.rules.read

    def fork(self) -> World:
        """Return a world that can go its own way."""
        twin = World(self.catalog, self.seed, self.rng.copy(), self.hero.clone(), self.floor.clone())
        twin.turn, twin.practice, twin.offer = self.turn, self.practice, self.offer
        twin.outcome, twin.cause = self.outcome, self.cause
        twin.seen, twin.offstage = self.seen, self.offstage
        if self.noises:
            twin.noises = self.noises.copy()
        return twin
