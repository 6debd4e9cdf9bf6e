"""The world as data. The other modules of the engine are functions that change it."""

from __future__ import annotations

from typing import Final, cast, final

import numpy as np

from game.core.geometry import Pos
from game.core.rng import Rng
from game.core.terrain import Mask
from game.engine.events import YOU, Event
from game.engine.kinds import Breed, Catalog, FloorPlan, HeroClass
from game.engine.land import Land
from game.engine.mechanic import Trait
from game.engine.tables import UNKNOWN
from game.engine.terms import IDLE, NOTHING, Action, EventKind, Mood

HERO: Final = -1  # The hero's id.
PROVOKED: Final = "provoked"  # The timer of a monster that the hero has just struck.
WINDED: Final = "winded"  # The timer of a slow one that has just stepped.
RECHARGE: Final = "recharge"  # The timer of the hero's tool.
TIER: Final = "tier"  # The hero's counter of the run's difficulty.
ARRIVAL: Final = "arrival"  # The floor's counter of the turn on which the hero came.
READING_MARGIN: Final = 3  # The hero reads a mind this many steps before it feels the hero.


class Actor:
    """Anything that takes turns. The hero, its followers and the monsters differ in who decides."""

    def __init__(self, number: int, breed: Breed, at: Pos, pack: int = 0, mood: Mood = IDLE) -> None:
        self.id = number
        self.breed = breed
        self.at = at
        self.hp: int = breed.hp
        self.max_hp: int = self.hp
        self.pack = pack
        self.mood = mood
        self.delay = 0  # Turns that it must still sit out.
        self.last: Action = NOTHING
        self.status: dict[str, int] = {}  # Timers: the turns left of each status and cooldown.
        self.counters: dict[str, int] = {}  # Whatever else its mechanics must remember.
        self.carrying: tuple[str, ...] = ()
        self.threat: tuple[Pos, ...] = ()  # The tiles that it has marked, and will strike next.
        self.grudge = -1  # The monster that last hurt it.

    @property
    def label(self) -> str:
        """How events name it."""
        return YOU if self.id == HERO else self.breed.id

    def traits(self) -> tuple[Trait, ...]:
        return self.breed.traits

    def perk(self, name: str) -> int:
        return 0

    def clone(self) -> Actor:
        twin = Actor(self.id, self.breed, self.at, self.pack, self.mood)
        self._copy_into(twin)
        return twin

    def _copy_into(self, twin: Actor) -> None:
        twin.hp, twin.max_hp, twin.delay, twin.last = self.hp, self.max_hp, self.delay, self.last
        twin.carrying, twin.threat, twin.grudge = self.carrying, self.threat, self.grudge
        if self.status:
            twin.status = self.status.copy()
        if self.counters:
            twin.counters = self.counters.copy()


@final
class Hero(Actor):
    """The actor that the player decides for, with its belongings."""

    def __init__(self, catalog: Catalog, hero_class: HeroClass, at: Pos) -> None:
        super().__init__(HERO, hero_class, at)
        self.catalog = catalog
        self.hero_class = hero_class
        self.weapon: str = hero_class.weapon
        self.armour: str = hero_class.wears
        self.oil = 0
        self.inventory: dict[str, int] = {}
        self.perks: dict[str, int] = {}  # Those that are for good; gear adds its own.
        self.boons: tuple[str, ...] = ()
        self.waited = False  # True in the turn after a wait.
        self.heading: Pos = (0, 0)
        self.trail: list[Pos | None] = []  # Its scent, oldest first, with None for a break.
        self.kills = 0
        self._outfit: Outfit | None = None

    def traits(self) -> tuple[Trait, ...]:
        return self._current_outfit().traits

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
        twin.weapon, twin.armour, twin.oil, twin.boons = self.weapon, self.armour, self.oil, self.boons
        twin.inventory, twin.perks, twin.trail = self.inventory.copy(), self.perks.copy(), self.trail.copy()
        twin.waited, twin.heading, twin.kills = self.waited, self.heading, self.kills
        twin._outfit = self._outfit
        return twin


@final
class Outfit:
    """What a hero's class, gear, boons and perks add up to. It is redone when any of them changes."""

    def __init__(self, hero: Hero) -> None:
        self.weapon = hero.weapon
        self.armour = hero.armour
        self.boons = hero.boons
        self.perks = hero.perks.copy()
        self.totals = hero.perks.copy()
        catalog, traits = hero.catalog, list(hero.breed.traits)
        for gear in (catalog.items[hero.weapon], catalog.items[hero.armour]):
            traits.extend(gear.traits)
            for name, amount in gear.perks.items():
                self.totals[name] = self.totals.get(name, 0) + amount
        for tier in catalog.tiers[: hero.counters.get(TIER, 0)]:
            traits.extend(tier.traits)
        for boon in hero.boons:
            traits.extend(catalog.boons[boon].traits)
        for name, amount in self.totals.items():
            if amount > 0 and name in catalog.perk_traits:
                traits.append(catalog.perk_traits[name](amount))
        self.traits = tuple(traits)

    def fits(self, hero: Hero) -> bool:
        same_gear = self.weapon == hero.weapon and self.armour == hero.armour
        return same_gear and self.boons is hero.boons and self.perks == hero.perks


@final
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
class Token:
    """An item at work on a tile, such as a ticking decoy or a stroke of chalk. It never changes in place."""

    def __init__(self, item: str, turns: int) -> None:
        self.item = item
        self.turns = turns


@final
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
_NOTHING_SEEN: Final = set[int]()


@final
class World:
    def __init__(self, catalog: Catalog, seed: int, rng: Rng, hero: Hero, floor: Floor) -> None:
        self.catalog = catalog
        self.seed = seed
        self.rng = rng
        self.hero = hero
        self.floor = floor
        self.turn = 0
        self.practice = False
        self.offer: tuple[str, ...] = ()  # What there is to choose from between floors: see `stairs.py`.
        self.outcome = ""  # Or "won", or "died".
        self.cause = ""  # The breed, terrain or item that killed the hero.

        # The rest is worked out again by `sight.look_around`, or lasts only within a turn.
        self.seen = _NOTHING_SEEN  # The places in `Land.flat` in view. It is replaced, never changed.
        self.noises: list[tuple[Pos, int]] = []
        self.events: list[Event] = []
        self.offstage: frozenset[int] | None = None  # In a forecast, the monsters who take no part.

    @property
    def view(self) -> Mask:
        """What the hero sees, as an array indexed [y, x]."""
        land = self.floor.land
        view = np.zeros(len(land.flat), dtype=np.bool_)
        view[np.fromiter(self.seen, np.intp, len(self.seen))] = True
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
        return at[1] * self.floor.land.width + at[0] in self.seen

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
        feel: int = self.catalog.tuning.feel
        return feel > 0 and self.floor.land.steps_from(self.hero.at).at(at) <= feel + READING_MARGIN

    def fork(self) -> World:
        """Return a world that can go its own way."""
        twin = World(self.catalog, self.seed, self.rng.copy(), self.hero.clone(), self.floor.clone())
        twin.turn, twin.practice, twin.offer = self.turn, self.practice, self.offer
        twin.outcome, twin.cause, twin.seen, twin.offstage = (
            self.outcome,
            self.cause,
            self.seen,
            self.offstage,
        )
        twin.noises += self.noises
        return twin
