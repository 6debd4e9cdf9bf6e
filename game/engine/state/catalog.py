"""The kinds of thing that content describes. An entry's `id` is the name of its table."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.core.errors import InputError
from game.core.rng import stream
from game.engine.state.mechanic import (
    Ability,
    Cost,
    Count,
    Desire,
    Effect,
    Machine,
    Mechanic,
    Objective,
    Percent,
    Positive,
    Status,
    Trait,
)

if TYPE_CHECKING:
    from game.engine.state.rules import Rule, Stat
    from game.engine.state.works import Errand, Quirk, Vault, Works
    from game.engine.state.world import Floor

Glyph: TypeAlias = Annotated[str, Meta(pattern=r"^[^\x00-\x20\x7f-\xa0]\Z")]
Text: TypeAlias = Annotated[str, Meta(max_length=400, pattern=r"^[^\x00-\x1f\x7f-\x9f]*\Z")]
Name: TypeAlias = Annotated[
    str, Meta(max_length=80, pattern=r"^[^\x00-\x20\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*\Z")
]
Perks: TypeAlias = dict[str, Annotated[int, Meta(ge=-200, le=200)]]
Weights: TypeAlias = Annotated[dict[str, Positive], Meta(min_length=1)]

PRIZE = "prize"  # In a set piece's legend: an item picked for that depth.


class Entry(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    id: Name


class Kind(Entry, frozen=True, kw_only=True):
    name: Name


class Terrain(Kind, frozen=True, kw_only=True):
    glyph: Glyph
    ascii: Glyph
    color: str
    rule: Text = ""
    cost: Cost = 1  # On a board; 0 cannot be entered.
    solid: bool = False  # Has corners, and nothing can be thrown onto it.
    opaque: bool = False
    damage: Count = 0
    delay: Count = 0  # Turns lost on entering.
    noise: Count = 0
    blows: Count = 0  # To break it.
    burns: bool = False
    leaves: str = ""  # What it is once entered or broken.
    fades_to: str = ""  # What it is when its time is up, where that is not what it was laid on.
    glows: bool = False
    hides: bool = False  # Whoever stands in it is seen only from near by.
    washes: bool = False  # Breaks a scent.
    fixed: bool = False  # Nothing can be laid over it.
    holds_items: bool = True
    hazard: bool = False  # Whether or not it deals damage at once, the wise go round.
    deliberate: bool = False  # The hero enters it only on purpose, so exploring and travelling go round.
    locked: bool = False  # Boards lead through it only for those who expect it to open.
    indoors: bool = False  # A lock opens for whoever stands beside it on this.
    shunned: bool = False  # Whoever is on an errand keeps off it.
    conducts: bool = False  # A spark that reaches it reaches all who stand in the same pool.
    looks_like: str = ""  # What the hero takes it for.
    skirt: str = ""  # What grows round it where it is set at a fork.
    machine: Machine | None = None

    @property
    def dangerous(self) -> bool:
        return self.hazard or self.damage > 0

    @property
    def avoided(self) -> bool:
        return self.deliberate or self.dangerous

    @property
    def clear(self) -> bool:
        return not self.opaque


class Gait(Entry, frozen=True, kw_only=True):
    """A way of moving, and of judging the ground. Boards are shared only within one."""

    costs: dict[str, Cost] = {}
    only: tuple[str, ...] = ()
    ignores: tuple[str, ...] = ()  # Crossed as if it were floor.
    moves: Literal[4, 8] = 8
    digs: bool = False
    # The percentages that it counts: of a toll such as chalk's, and of a hazard that `costs` leaves out.
    heeds: Annotated[int, Meta(ge=0, le=300)] = 100
    fears: Annotated[int, Meta(ge=0, le=200)] = 100


class Breed(Kind, frozen=True, kw_only=True):
    glyph: Glyph
    color: str
    rule: Text
    side: Name
    hp: Positive
    damage: Count
    blind_spot: Text = ""  # What its board prices wrongly.
    emblem: Annotated[str, Meta(max_length=1)] = ""  # Drawn beside its glyph.
    verb: Name = "hits"
    armour: Count = 0
    gait: str = "walk"
    pace: Literal["still", "slow", "even", "fast"] = "even"
    sight: Annotated[int, Meta(ge=0, le=20)] = 8
    hearing: Annotated[int, Meta(ge=0, le=20)] = 0
    sleeps: Percent = 40
    pack: tuple[Positive, Positive] = (1, 1)
    foes: tuple[str, ...] = ()  # Breeds or sides that it preys on.
    becomes: str = ""  # What stands in its place when it falls.
    drops: str = ""
    desires: tuple[Desire, ...] = ()
    abilities: tuple[Ability, ...] = ()
    traits: tuple[Trait, ...] = ()


class HeroClass(Breed, frozen=True, kw_only=True):
    """A breed whose decisions are the player's, with what it begins a run with."""

    glyph: Glyph = "@"
    color: str = "white"
    side: Name = "hero"
    damage: Count = 0
    gait: str = "hands"
    weapon: str
    wears: str
    tool: str = ""
    kit: tuple[str, ...] = ()  # The abilities in its other slots.
    inventory: dict[str, Positive] = {}
    perks: Perks = {}
    supplies: tuple[str, ...] = ()  # Given on arriving at each floor.


class Item(Kind, frozen=True, kw_only=True):
    glyph: Glyph
    ascii: Glyph = "*"  # If its glyph is not.
    color: str
    rule: Text
    use: Literal[
        "throw", "apply", "tool", "weapon", "armour", "gain", "quest", "token", "load", "key", "action"
    ]
    weight: Count = 0  # How often it is found; 0 is only where a floor asks for it.
    depth: Positive = 1  # The first floor that it is found on.
    board: bool = False  # Does it change a board?
    effect: Effect | None = None
    power: Count = 0  # A weapon's damage.
    recharge: Count = 0  # A tool's turns between uses.
    charges: Count = 0  # An ability's uses, when it is full.
    family: Text = ""  # Relics of this family bend the ability.
    honed: str = ""  # What the ability becomes at its last step.
    price: Count = 0  # Whatever has one is for sale.
    gives: dict[str, Count] = {}  # What a gain adds to the hero's stock.
    perks: Perks = {}
    traits: tuple[Trait, ...] = ()
    lands: bool = False  # Lies where it was thrown, to be picked up again.


class HeroAction(Item, frozen=True, kw_only=True):
    """Something that the hero can do. Its id is a command's verb, and its `effect` is a `Verb`."""

    glyph: Glyph = "*"
    color: str = "white"
    use: Literal["action"] = "action"
    key: Annotated[str, Meta(max_length=1)] = ""


class Relic(Kind, frozen=True, kw_only=True):
    rule: Text
    perks: Perks = {}
    traits: tuple[Trait, ...] = ()
    supplies: tuple[str, ...] = ()  # Given on arriving at each floor.
    most: Positive = 1
    heroes: tuple[str, ...] = ()  # If any are named, it is offered to no others.
    family: Text = ""  # Those of one family work well together, and offers lean toward the hero's.
    opens: bool = False  # It may be in the first offer of a run.
    mastery: Count = 0  # If above 0 it is never offered, and comes with that many relics of its family.


class Group(Entry, frozen=True, kw_only=True):
    """Monsters that hunt as one pack."""

    members: Weights  # How many of each breed.
    sleeps: Percent = 70


class Act(Kind, frozen=True, kw_only=True):
    easy: Weights  # Groups or breeds, by weight.
    hard: Weights
    odd: Weights
    patches: dict[str, Count] = {}  # Terrain, by patches a floor.
    traps: Count = 0
    hazards: dict[str, Positive] = {}  # Terrain to set at forks, by weight.
    hand: Count = 0  # If above 0, a run is dealt only so many of them.
    captains: dict[str, Positive] = {}  # Breeds, by weight.
    captain_hand: Count = 0  # If above 0, a run is dealt only so many of them.
    led: dict[str, Annotated[int, Meta(ge=0, le=4)]] = {}  # By table, how many a pack of a works has.
    set_pieces: dict[str, Positive] = {}  # By weight, for a floor that names none and is no cave.
    nooks: dict[str, Percent] = {}  # By the percentage of its floors that have one.
    lit: Percent = 50
    doors: Percent = 40  # Of the doorways of rooms.


class SetPiece(Kind, frozen=True, kw_only=True):
    """A scene drawn in ASCII and stamped on a floor."""

    rumour: Text
    picture: str
    legend: dict[Glyph, str] = {}  # A breed, an item, or "prize".
    ground: dict[Glyph, str] = {}  # The terrain under a letter, where that is not floor.
    asleep: bool = False


class Nook(Entry, frozen=True, kw_only=True):
    """A closet of one tile, with something worth having behind a special door."""

    door: Name
    holds: Annotated[tuple[Name, ...], Meta(min_length=1)]  # Items or breeds, of which it has one.
    ground: Name = "floor"
    key: str = ""  # Terrain that is set at a fork for it.
    dweller: str = ""  # A breed whose lair it is, and which begins far from it.


class FloorPlan(Kind, frozen=True, kw_only=True):
    act: str
    depths: tuple[Positive, ...] = ()  # Where it may come. If none is given, it is the next in order.
    generator: Literal["rooms", "maze", "cave"]
    size: tuple[Positive, Positive] | None = None  # A cave is drawn again until it fits.
    kit: str | None = None
    hand: Count = 0  # A cave is made from so many of its kit's rooms, dealt afresh for each floor.
    settings: dict[str, str] = {}
    easy: Count = 0  # Packs of each table. A cave takes as many of its own spots as it can.
    hard: Count = 0
    odd: Count = 0
    finds: Count = 0
    loops: Count = 0  # Walls to open, each making a short loop.
    hazards: Count = 0
    staples: tuple[str, ...] = ()
    set_piece: str = ""
    ground: dict[str, Positive] = {}  # Its own hazards by weight, in place of the act's.
    fixtures: dict[str, Positive] = {}  # Terrain that is set at forks first, by count.
    guests: dict[str, Positive] = {}  # Groups or breeds that it always has, by count.
    works: tuple[str, ...] = ()  # Those that it always has,
    deals: Annotated[int, Meta(ge=0, le=8)] = 0  # and how many more it is dealt.
    lock: str = ""
    alarm: bool = False  # It is dealt a works that taking the prize trips.
    nests: Percent = 0  # The chance that the lock's key is behind another.
    hoard: Annotated[tuple[str, ...], Meta(max_length=6)] = ()  # The items behind the lock.
    nooks: bool = True  # It may have those of its act.
    strewn: Count = 0  # Hazards in the open.
    danger: Text = ""  # What its stairs say of it.
    objective: Objective | None = None
    reward: tuple[str, ...] = ()  # Items, given when the objective is met.
    reprisal: str = ""  # A group or breed that comes then.
    offers: bool = True  # A relic is chosen on leaving it, if any objective was met.
    market: bool = False  # There are wares for sale on the stairs out of it.
    last: bool = False


class Tuning(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """The numbers that belong to no one kind or rule."""

    lamp: Annotated[int, Meta(ge=1, le=100)]
    step_noise: Count
    fight_noise: Count
    patience: Positive
    feel: Annotated[int, Meta(ge=0, le=30)] = 0  # Steps at which a monster senses the hero unseen.
    # Steps at which a hunter goes on doing so, and at which the hero senses a monster. If they are left out,
    # they follow from `feel`.
    hold: Annotated[int, Meta(ge=0, le=60)] | None = None
    read: Annotated[int, Meta(ge=0, le=60)] | None = None
    detour_read: Count = 24  # A hunter's mind shows the ways up to this much longer than its shortest.
    sees_behind: bool = True  # If not, a monster that suspects nothing sees only what is ahead of it.
    horizon: Annotated[int, Meta(ge=2, le=30)] = 30  # Turns for which the screen shows exact routes.
    aided_to: Count = 100  # The last depth at which an aim is given a verdict unasked.
    limp: Percent = 0  # Of its health. With no more than this left, a monster cannot strike as it steps up.
    firm: bool = False  # A push spoils a heavy blow only if it moves whoever has wound it up.
    safe_distance: Count = 11  # No monster begins fewer steps than this from the start.


@dataclass(frozen=True, eq=False)
class Catalog:
    """An edition with any mods laid over it: all that the rules need."""

    edition: int
    mods: tuple[str, ...]  # Their names, in order.
    folders: tuple[Path, ...]  # Where those are.
    digest: int  # Differs if any of the content does.
    terrain: tuple[Terrain, ...]  # Indexed by tile.
    gaits: dict[str, Gait]
    breeds: dict[str, Breed]
    groups: dict[str, Group]
    items: dict[str, Item]
    relics: dict[str, Relic]
    heroes: dict[str, HeroClass]
    acts: dict[str, Act]
    set_pieces: dict[str, SetPiece]
    nooks: dict[str, Nook]
    errands: dict[str, Errand]
    works: dict[str, Works]
    locks: dict[str, Vault]
    quirks: dict[str, Quirk]
    tiers: tuple[Relic, ...]  # The rule that each adds, from tier 1.
    plans: dict[str, FloorPlan]
    floors: tuple[FloorPlan, ...]  # For each depth from 1, the first plan that may come there.
    tuning: Tuning
    rules: dict[str, Rule]
    actions: dict[str, HeroAction]
    renamed: dict[str, dict[str, str]]  # By kind, the present name for an old one. Empty if it is retired.
    # The engine imports no mechanic and no generator, so it is handed these.
    statuses: dict[str, Status]
    stats: dict[str, Stat]
    perk_traits: dict[str, Callable[[int], Trait]]
    build_floor: Callable[[Catalog, int, int, int], Floor]  # From the seed, the depth and the way.

    def plan(self, depth: int) -> FloorPlan:
        if not 1 <= depth <= len(self.floors):
            raise InputError(f"there is no depth {depth}; the floors go from 1 to {len(self.floors)}")
        return self.floors[depth - 1]

    def plans_at(self, depth: int) -> list[FloorPlan]:
        return [plan for plan in self.plans.values() if depth in plan.depths] or [self.plan(depth)]

    def ways(self, seed: int, depth: int) -> tuple[FloorPlan, ...]:
        """Return the one or two floors that a seed has at a depth. No plan comes at two depths."""
        first, pool = self.plan(depth), self.plans_at(depth)
        if len(pool) == 1:
            return (first,)
        stream(seed, "ways", min(first.depths)).shuffle(pool)
        start = 2 * first.depths.index(depth)
        return tuple(pool[(start + way) % len(pool)] for way in range(2 if depth > 1 else 1))

    @cache  # noqa: B019 - a catalog is kept for as long as the program runs
    def quirked(self, name: str, habit: str) -> Breed:
        """Return a breed with one of the `quirks`, or as it is if there is no such quirk."""
        breed, quirk = self.breeds[name], self.quirks.get(habit)
        if quirk is None:
            return breed
        sight = breed.sight if quirk.sight is None else quirk.sight
        desires, traits = quirk.desires + breed.desires, quirk.traits + breed.traits
        return replace(breed, gait=quirk.gait or breed.gait, sight=sight, desires=desires, traits=traits)

    @cached_property
    def cast(self) -> list[str]:
        """The breeds that a run can meet. An edition may keep others, for mods to name."""
        named = [
            name for act in self.acts.values() for name in (*act.easy, *act.hard, *act.odd, *act.captains)
        ]
        named += [each.who for works in (self.works | self.locks).values() for each in works.members]
        named += [name for plan in self.plans.values() for name in (*plan.guests, plan.reprisal)]
        nooks = [self.nooks[name] for act in self.acts.values() for name in act.nooks]
        named += [name for nook in nooks for name in (*nook.holds, nook.dweller)]
        built = [*(name for works in self.works.values() for name in works.sites), *(n.door for n in nooks)]
        mechanics: list[Mechanic | None] = [plan.objective for plan in self.plans.values()]
        mechanics += [self.terrain[self.tiles[name]].machine for name in built]
        named += [getattr(each, field) for each in mechanics if each for field in each.refers]
        for name in named:  # It grows as it is read.
            more = list(self.groups[name].members) if name in self.groups else []
            if breed := self.breeds.get(name):
                more += [
                    getattr(each, field)
                    for each in (*breed.abilities, *breed.traits)
                    for field in each.refers
                ]
                more.append(breed.becomes)
            named += [each for each in more if each not in named]
        return [name for name in self.breeds if name in named or not self.works]

    @cached_property
    def tiles(self) -> dict[str, int]:
        """The number of each terrain, by name."""
        return {kind.id: code for code, kind in enumerate(self.terrain)}

    def tile_glyphs(self) -> dict[str, int]:
        """Return the tile that each character stands for in a picture."""
        return {kind.ascii: code for code, kind in reversed(list(enumerate(self.terrain)))}
