"""The kinds of mechanic, and the hooks by which the engine calls them.

A mechanic is a frozen class whose fields are its numbers in the content files. It keeps no state of its
own: what it must remember goes in the `status` or `counters` of an actor or the floor, which are saved.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import TYPE_CHECKING, Annotated, ClassVar, NamedTuple, TypeAlias

from msgspec import Meta, Struct

from game.core.geometry import Pos

if TYPE_CHECKING:
    from game.engine.state.boards import Boards
    from game.engine.state.catalog import Breed, Catalog, Item, Terrain
    from game.engine.state.events import Plan, Urge
    from game.engine.state.route import Route
    from game.engine.state.vocabulary import EventKind
    from game.engine.state.world import Actor, Floor, World

Count: TypeAlias = Annotated[int, Meta(ge=0, le=10_000)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=10_000)]
Percent: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Cost: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Radius: TypeAlias = Annotated[int, Meta(ge=0, le=12)]
Range: TypeAlias = Annotated[int, Meta(ge=1, le=20)]

Deed: TypeAlias = Callable[["World", "Actor", "Plan"], None]
# Tiles, and what a board charges for each on top of its ground.
Tolls: TypeAlias = tuple[tuple[Pos, int], ...]


class Key(NamedTuple):
    door: Pos
    spot: Pos  # Where they are wanted.
    bearers: list[Actor]
    needs: int  # How many of them.


class Mechanic(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """The first line of a subclass's docstring is its entry in the reference for modders."""

    # Its fields that name other content, and what each names: "monster", "item", "terrain" or "status".
    refers: ClassVar[dict[str, str]] = {}

    @classmethod
    @cache
    def type_name(cls) -> str:
        """Return its `type` in a content file, which is its class's name in snake case."""
        return re.sub(r"(?<=.)([A-Z])", r"_\1", cls.__name__).lower()

    def objection(self, breed: Breed) -> str:
        """Return why it cannot work on this monster, if it cannot."""
        return ""


class Desire(Mechanic, frozen=True, kw_only=True):
    """A reason to walk somewhere. The first of a monster's desires that applies gives its board."""

    hostile: ClassVar[bool] = False  # It leads to the hero.
    alarms: ClassVar[bool] = False  # It leads others to the hero.
    leashed: ClassVar[bool] = False  # It does so only near the monster's post.

    def needs(self) -> str:
        """Return the name of the goals that it is drawn to, if it need not be asked while there are none."""
        return ""

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        raise NotImplementedError

    def as_dialled(self, world: World, breed: str) -> Desire:
        """Return itself with any numbers that a viewer has changed."""
        return self


class Ability(Mechanic, frozen=True, kw_only=True):
    """Something that a monster does in place of a step or a blow. The first that has a plan is used."""

    cooldown: Count = 0  # Turns from one use to the next.
    timer: str = ""  # The status that counts them, where several abilities share one.
    waits_for: str = ""  # Another timer that must have run out.

    shoots: ClassVar[bool] = False
    marks: ClassVar[bool] = False  # It marks tiles on one turn, and `release` strikes them on the next.

    def timer_name(self) -> str:
        return self.timer or self.type_name()

    def ready(self, actor: Actor) -> bool:
        status = actor.status
        return not status or not (self.timer_name() in status or self.waits_for in status)

    def start_cooldown(self, actor: Actor) -> None:
        if self.cooldown:
            actor.status[self.timer_name()] = self.cooldown

    def reach(self) -> int:
        """Return the greatest distance from which it can attack the hero."""
        return 1

    def on_spawn(self, actor: Actor) -> None:
        pass

    def plan(self, world: World, actor: Actor, urge: Urge) -> Plan | None:
        """Return what it would do now. This must change nothing."""
        return None

    def blow(self, world: World, actor: Actor, at: Pos) -> Plan | None:
        """Return what it would do in place of a plain blow at a tile."""
        return None

    def release(self, actor: Actor) -> Plan:
        """Return the strike on the tiles that it marked last turn, if it `marks`."""
        raise NotImplementedError


class Trait(Mechanic, frozen=True, kw_only=True):
    """A rule that is always on, for whoever has it: a monster, a hero class, gear or a relic.

    `harm.py` gives the order in which the hooks about harm are called.
    """

    on_monsters: ClassVar[bool] = True
    on_heroes: ClassVar[bool] = True
    erratic: ClassVar[bool] = False  # It moves at random, so it moves last and spoils no forecast.
    knows_hero: ClassVar[bool] = False  # It always senses where the hero is.
    conspicuous: ClassVar[bool] = False  # The hero always senses where it is.
    steadfast: ClassVar[bool] = False  # No false goal fools it, and no status takes hold.

    def more_damage(self, world: World, actor: Actor, victim: Actor) -> int:
        return 0

    def more_armour(self, world: World, actor: Actor) -> int:
        return 0

    def sharpen(self, world: World, victim: Actor, damage: int, by: Actor | None) -> int:
        """Return the damage that any victim is to take. It is called on the hero's traits only."""
        return damage

    def soften(self, world: World, actor: Actor, damage: int, by: Actor | None) -> int:
        """Return the damage that gets through to its owner. `by` is None for the ground."""
        return damage

    def on_hurt(self, world: World, actor: Actor, by: Actor | None) -> None:
        pass

    def on_hit(self, world: World, actor: Actor, victim: Actor) -> None:
        pass

    def on_struck(self, world: World, actor: Actor, attacker: Actor) -> None:
        pass

    def on_kill(self, world: World, actor: Actor, victim: Actor) -> None:
        pass

    def on_death(self, world: World, actor: Actor) -> None:
        pass

    def on_any_death(self, world: World, hero: Actor, victim: Actor, by: Actor | None) -> None:
        """Called on the hero's traits only, when any monster dies."""

    def order(self, boards: Boards, actor: Actor, fellow: Actor) -> Urge | None:
        """Return what another of its pack wants, ahead of its own desires."""
        return None

    def shelter(self, world: World, actor: Actor, fellow: Actor, damage: int, by: Actor | None) -> int:
        """Return the damage that gets through to another of its pack."""
        return damage

    def on_fellow_death(self, world: World, actor: Actor, fellow: Actor) -> None:
        pass

    def on_move(self, world: World, actor: Actor, left: Pos) -> None:
        pass

    def on_any_move(self, world: World, hero: Actor, mover: Actor) -> None:
        """Called on the hero's traits only, when any monster moves."""

    def after_action(self, world: World, actor: Actor) -> None:
        pass

    def ignores(self, ground: Terrain) -> bool:
        return False

    def may_step(self, world: World, actor: Actor) -> bool:
        return True

    def interrupt(self, world: World, actor: Actor) -> Plan | None:
        """Return what a monster does instead of reading its board."""
        return None

    def track(self, world: World, actor: Actor) -> None:
        """Let a waking monster use a sense of its own, before sight and hearing overrule it."""

    def tolls(self, world: World, hero: Actor) -> Tolls:
        """Return what the hero adds to the monsters' boards."""
        return ()

    def widen(self, world: World, hero: Actor, direction: Pos, victims: list[Actor]) -> list[Actor]:
        """Return whom the hero's blow in a direction strikes."""
        return victims

    def passing_blows(self, world: World, hero: Actor, direction: Pos) -> list[tuple[Actor, int]]:
        """Return whom the hero's step in a direction strikes on the way, and how many times over."""
        return []

    def after_attack(self, world: World, hero: Actor, direction: Pos, victims: list[Actor]) -> None:
        pass

    def on_descend(self, world: World, hero: Actor) -> None:
        pass

    def on_arrive(self, world: World, hero: Actor) -> None:
        pass

    def after_tool(self, world: World, hero: Actor, tool: Item, at: Pos, tiles: list[Pos]) -> None:
        pass

    def notes(self, hero: Actor) -> list[str]:
        """Return lines for the sidebar."""
        return []

    def conceals(self, world: World, hero: Actor, monster: Actor) -> bool:
        """Does the hero go unnoticed by a monster, however near?"""
        return False


class Perk(Trait, frozen=True, kw_only=True):
    """A trait with one number. It can also be given under `perks`, where amounts add up."""

    amount: Positive = 1


class Status(Mechanic, frozen=True, kw_only=True):
    """What a timer of its name does to a monster or a floor. A timer with no such class only counts."""

    words: ClassVar[str]  # As in "confused for 4".
    onset: ClassVar[str] = ""  # As in "The rat takes fright."
    erratic: ClassVar[bool] = False
    wakes: ClassVar[bool] = True
    draws: ClassVar[str] = ""  # Its bearer is a goal on the boards of this name.
    numbs: ClassVar[bool] = False  # On a floor, no monster senses anything.
    bars: ClassVar[bool] = False  # On a floor, the stairs cannot be taken.
    blinds: ClassVar[bool] = False  # Its bearer sees nothing.
    deafens: ClassVar[bool] = False  # Its bearer hears nothing, unless the hero has just struck it.
    ends: ClassVar[EventKind | None] = None

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        """Return what its bearer wants, whatever its desires."""
        return None


class Aim(Enum):
    """What an effect may be aimed at. The rules, the cursor and the bots all go by this."""

    SELF = "self"  # It takes no aim.
    TILE = "tile"  # Open ground in view, other than the hero's own.
    GROUND = "ground"  # The same, or the hero's own.
    MONSTER = "monster"
    FREE = "free"  # Ground in plain view with nobody on it.
    ROCK = "rock"  # Any tile, seen or not.
    KNOWN = "known"  # Any tile that the hero has seen, through walls too.
    KNOWN_GROUND = "known ground"  # The same, if it is not solid.
    MIND = "mind"  # A monster that the hero knows of, through walls too.


class Effect(Mechanic, frozen=True, kw_only=True):
    """What an item or a tool does."""

    # On open ground with nobody and nothing on it, `refusal` goes by terrain alone, so one tile tells all.
    by_terrain: ClassVar[bool] = False
    reach: Range = 7
    radius: Radius = 0
    turns: Count = 0

    needs_aim: ClassVar[bool] = False  # It means nothing on the hero's own tile.
    flies: ClassVar[bool] = True  # Something is seen to be thrown.
    gamble: ClassVar[bool] = False  # No forecast shows what it does.

    def aim(self) -> Aim:
        return Aim.TILE

    def refusal(self, world: World, target: Pos) -> str:
        """Return why it cannot be used on a tile that its `aim` allows, if it cannot."""
        return ""

    def area(self, world: World, target: Pos) -> list[Pos]:
        """Return the tiles that it would act on. This must change nothing."""
        return world.floor.land.around(target, self.radius)

    def suggest(self, world: World, routes: list[Route]) -> list[Pos]:
        """Return aims worth a look, given the monsters' routes, nearest first. Some may be refused."""
        return [route.start for route in routes]

    def landing(self, target: Pos, tiles: list[Pos]) -> Pos:
        return target

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        raise NotImplementedError

    def lasts(self, world: World) -> int:
        return self.turns * (100 + world.hero.bonus().duration) // 100

    # The rest is for an effect that leaves tokens on the floor.

    def goal_of(self) -> str:
        """Return the name of the boards on which its token is a goal."""
        return ""

    def loudness(self) -> int:
        return 0

    def toll(self) -> int:
        return 0

    def on_spent(self, world: World, at: Pos) -> None:
        """Called when its token's time is up."""

    def token_glyphs(self) -> str:
        """Return how its token is drawn, and then how in ASCII. Empty if it leaves none."""
        return ""


class Machine(Mechanic, frozen=True, kw_only=True):
    """What a terrain does, in place of dealing its damage and delay to whoever enters.

    Its state is the number that the floor's `wear` holds for its tile.
    """

    ticks: ClassVar[bool] = False
    awaits_prize: ClassVar[bool] = False  # It is the floor's alarm. It must also tick.
    takes: ClassVar[str] = "gone"  # What a monster is, once this has taken it off the floor.

    def on_enter(self, world: World, actor: Actor, ground: Terrain) -> None:
        pass

    def on_leave(self, world: World, actor: Actor, at: Pos, ground: Terrain) -> None:
        pass

    def tick(self, world: World, tiles: list[Pos], ground: Terrain) -> None:
        """Called at the end of each turn with all the tiles of its terrain, if it `ticks`."""

    def set_off(self, world: World, at: Pos, ground: Terrain) -> None:
        """Called when fire, darts or a blast reach it."""

    def on_broken(self, world: World, actor: Actor, at: Pos, ground: Terrain) -> None:
        """Called when blows have cleared it."""

    def on_prize(self, world: World, tiles: list[Pos], ground: Terrain) -> None:
        """Called with all the tiles of its terrain when the objective is met, if it `awaits_prize`."""

    def key(self, world: World, at: Pos) -> Key | None:
        """Return what would open it, if it is a lock."""
        return None

    def count(self, world: World, at: Pos) -> int:
        """Return the number to show beside it, such as the turns until it strikes, or 0."""
        return 0

    def count_words(self, count: int) -> str:
        """Return what that number means, as a sentence."""
        return ""

    def area(self, world: World, at: Pos) -> list[Pos]:
        """Return the tiles that it strikes."""
        return [at]


class Objective(Mechanic, frozen=True, kw_only=True):
    """A floor's task. It is checked at the end of each turn, and when the hero takes the stairs."""

    bars: bool = False  # The stairs cannot be taken until it is met.

    def brief(self, catalog: Catalog) -> str:
        """Return what is to be done, as in "kill the Rat King"."""
        raise NotImplementedError

    def progress(self, world: World) -> str:
        return ""

    def is_met(self, world: World, leaving: bool) -> bool:
        raise NotImplementedError

    def tick(self, world: World) -> None:
        """Called at the end of each turn until it is decided, whether or not there is a hero."""

    def is_lost(self, world: World) -> bool:
        return False

    def is_worth_waiting_for(self, world: World) -> bool:
        """Would time alone bring it nearer?"""
        return False

    def goals(self, world: World) -> list[Pos]:
        """Return where there is still something to be done for it."""
        return []

    def obstacle(self, floor: Floor) -> str:
        """Return why it could not be met on a new floor, if it could not."""
        raise NotImplementedError
