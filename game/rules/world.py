"""The world as data. The other modules of `rules` are functions that change it."""

from __future__ import annotations

from copy import copy
from typing import Literal

from msgspec import Struct, field

from game.content.catalog import Catalog
from game.content.kinds import Breed, Perk, Status
from game.core.geometry import Pos
from game.core.rng import Rng
from game.core.terrain import Mask
from game.rules.events import YOU, Event
from game.rules.land import Land


class Body(Struct, kw_only=True, eq=False):
    at: Pos
    hp: int
    max_hp: int
    delay: int = 0  # Turns that it must still sit out.
    last: str = ""  # Its last action.

    @property
    def label(self) -> str:
        """How events name it."""
        return YOU


class Hero(Body, kw_only=True, eq=False):
    calling: str
    weapon: str
    armour: str
    oil: int
    pack: dict[str, int] = {}
    perks: dict[Perk, int] = {}  # Those that are for good; gear adds its own.
    boons: tuple[str, ...] = ()
    braced: int = 0  # 1 in the turn after a wait. Were the wait itself braced, every forecast would read low.
    heading: Pos = (0, 0)
    trail: tuple[Pos | None, ...] = ()  # Its scent, oldest first, with None for a break.
    kills: int = 0


class Monster(Body, kw_only=True, eq=False):
    id: int
    breed: Breed
    pack: int
    mood: str = "idle"
    status: dict[Status, int] = {}  # Turns left of each.
    carrying: tuple[str, ...] = ()
    threat: tuple[Pos, ...] = ()  # The tiles that it has marked, and will strike next.
    grudge: int = -1  # The monster that last hurt it.

    @property
    def label(self) -> str:
        return self.breed.id


class Pack(Struct, kw_only=True, eq=False):
    """What monsters know in common. A lone one has a pack to itself."""

    lair: Pos
    waypoint: int = 0
    target: Pos | None = None
    sense: Literal["", "seen", "heard", "smelled", "felt", "guessed"] = ""  # How it came by the target.
    origin: Pos = (0, 0)  # Where it was then, so that it searches onward and not back.
    age: int = 0  # Turns since.


class Lure(Struct, frozen=True):
    item: str
    turns: int


class Floor(Struct, kw_only=True, eq=False):
    depth: int
    land: Land
    start: Pos
    stairs: Pos
    lit: Mask
    known: Land  # The terrain as the player remembers it.
    generator: str = "rooms"
    waypoints: tuple[Pos, ...] = ()  # The round that idle monsters walk.
    monsters: dict[Pos, Monster] = {}
    packs: list[Pack] = []
    items: dict[Pos, str] = {}
    noted: dict[Pos, str] = {}  # The items that the player knows of.
    hoarded: frozenset[Pos] = frozenset()  # Items that looters have brought home, or that lie under guard.
    lures: dict[Pos, Lure] = {}
    timers: dict[Pos, tuple[int, int]] = {}  # Turns until a tile changes, and what into.
    wear: dict[Pos, int] = {}  # Blows that a gate or wall has taken.
    frozen: int = 0  # Turns until hunters' senses work again.
    next_id: int = 0


class World(Struct, kw_only=True, eq=False):
    catalog: Catalog
    seed: int
    rng: Rng
    hero: Hero
    floor: Floor
    turn: int = 0
    practice: bool = False
    offer: tuple[str, ...] = ()  # Boons to choose from, between floors.
    outcome: Literal["", "won", "died"] = ""
    cause: str = ""  # The breed, terrain or item that killed the hero.

    # The rest is worked out again by `sight.look_around`, or lasts only within a turn.
    view: Mask
    noises: list[tuple[Pos, int]] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    cast: frozenset[int] | None = None  # In a forecast, the only monsters who act.

    def perk(self, name: Perk) -> int:
        hero, items = self.hero, self.catalog.items
        return (
            hero.perks.get(name, 0)
            + items[hero.weapon].perks.get(name, 0)
            + items[hero.armour].perks.get(name, 0)
        )

    def body_at(self, at: Pos) -> Body | None:
        if at == self.hero.at and self.hero.hp > 0:
            return self.hero
        return self.floor.monsters.get(at)

    def __contains__(self, at: object) -> bool:
        """Does a body stand at `at`? This makes the world the `taken` of `next_step`."""
        return at in self.floor.monsters or (at == self.hero.at and self.hero.hp > 0)

    def sees(self, at: Pos) -> bool:
        return bool(self.view[at[1], at[0]])

    def tell(
        self,
        kind: str,
        at: Pos,
        who: str = "",
        whom: str = "",
        what: str = "",
        amount: int = 0,
        tiles: tuple[Pos, ...] = (),
    ) -> None:
        seen = YOU in (who, whom) or self.sees(at)
        self.events.append(Event(kind, at, seen, who, whom, what, amount, tiles))

    def fork(self) -> World:
        """Return a world that can go its own way. Lands and arrays never change, so they are shared."""
        twin, hero, floor = copy(self), copy(self.hero), copy(self.floor)
        twin.hero, twin.floor, twin.rng = hero, floor, Rng(*self.rng.state())
        twin.noises, twin.events = list(self.noises), []
        hero.pack, hero.perks = dict(hero.pack), dict(hero.perks)
        floor.monsters = {at: copy(monster) for at, monster in floor.monsters.items()}
        for monster in floor.monsters.values():
            monster.status = dict(monster.status)
        floor.packs = [copy(pack) for pack in floor.packs]
        floor.items, floor.noted, floor.lures = dict(floor.items), dict(floor.noted), dict(floor.lures)
        floor.timers, floor.wear = dict(floor.timers), dict(floor.wear)
        return twin
