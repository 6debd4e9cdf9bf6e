"""What items do when they are thrown or used."""

from typing import ClassVar, Literal

from game.core.geometry import DIRECTIONS, Pos, heading, moved, reach
from game.engine.foresight.gaps import span
from game.engine.state.catalog import Item
from game.engine.state.costs import HANDS, UNKNOWN
from game.engine.state.events import YOU
from game.engine.state.land import line, positions
from game.engine.state.mechanic import Aim, Count, Effect, Status
from game.engine.state.route import Route
from game.engine.state.vocabulary import ASLEEP, IDLE, EventKind
from game.engine.state.world import Actor, Token, World
from game.engine.turn.harm import after_armour, heal, hurt
from game.engine.turn.items import flight
from game.engine.turn.moving import place, tread
from game.engine.turn.placing import cover, lay
from game.mechanics.ground.fire import set_off
from game.mechanics.monsters.healing import HEALED

BLAST_NOISE = 16

AFFLICTED = EventKind("afflicted", "{Whom} {onset}.", "good")
THAWED = EventKind("thawed", "The sand runs out. They can sense you again.", "orange")


def caught(world: World, tiles: list[Pos]) -> list[Actor]:
    return [world.floor.monsters[at] for at in tiles if at in world.floor.monsters]


def is_steadfast(monster: Actor) -> bool:
    return any(trait.steadfast for trait in monster.traits())


def afflict(world: World, monster: Actor, status: str, turns: int) -> None:
    if is_steadfast(monster):
        return
    monster.status[status] = turns
    monster.threat = ()
    if monster.mood is ASLEEP and world.catalog.statuses[status].wakes:
        monster.mood = IDLE
    world.tell(AFFLICTED, monster.at, whom=monster.label, what=status)


def beside_hazards(world: World) -> list[Pos]:
    """Return the safe tiles next to each hazard that the hero knows of, the nearest hazard's first."""
    known, here = world.floor.known, world.hero.at
    hazards = sorted(
        positions(known.mask("dangerous") & (known.tiles != UNKNOWN)), key=lambda at: reach(at, here)
    )
    beside = (moved(at, way) for at in hazards for way in DIRECTIONS[:4])
    return [at for at in beside if known.ground(HANDS).cost(at) == 1]


class Lure(Effect, frozen=True, kw_only=True):
    """Leaves a token that `draws` monsters for `turns`. It is heard `noise` steps away."""

    draws: Literal["hunt", "bait", "gold", "remains"] = "hunt"
    noise: Count = 0

    def aim(self) -> Aim:
        return Aim.GROUND

    def suggest(self, world: World, routes: list[Route]) -> list[Pos]:
        """Try the monsters, and then the ground beside each hazard."""
        return [*(route.start for route in routes[:2]), *beside_hazards(world)]

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        world.floor.tokens[at] = Token(item.id, self.lasts(world))

    def goal_of(self) -> str:
        return self.draws

    def loudness(self) -> int:
        return self.noise

    def token_glyphs(self) -> str:
        return {"hunt": "☼&", "gold": "$$"}.get(self.draws, "%%")


class Cover(Effect, frozen=True, kw_only=True):
    """Lays `terrain` within `radius`, for `turns` or for good."""

    refers: ClassVar[dict[str, str]] = {"terrain": "terrain"}
    terrain: str

    def aim(self) -> Aim:
        return Aim.GROUND

    def suggest(self, world: World, routes: list[Route]) -> list[Pos]:
        return [*(route.start for route in routes), *(at for route in routes for at in route.tiles[1::2])]

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        if world.catalog.terrain[world.catalog.tiles[self.terrain]].leaves:
            tiles = [near for near in tiles if near != world.hero.at]  # Nobody strews their own feet.
        cover(world.floor, tiles, self.terrain, self.lasts(world))
        for monster in caught(world, tiles):
            tread(world, monster)


class Wall(Effect, frozen=True, kw_only=True):
    """Raises `terrain` square to the throw, `radius` tiles each way, for `turns`."""

    refers: ClassVar[dict[str, str]] = {"terrain": "terrain"}
    needs_aim = True
    terrain: str

    def suggest(self, world: World, routes: list[Route]) -> list[Pos]:
        return [at for route in routes for at in (route.start, *route.tiles)[::-2]]

    def area(self, world: World, target: Pos) -> list[Pos]:
        dx, dy = target[0] - world.hero.at[0], target[1] - world.hero.at[1]
        along = (0, 1) if abs(dx) >= abs(dy) else (1, 0)
        return [at for at in span(world, target, along, self.radius) if at not in world]

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        lay(world.floor, tiles, self.terrain, self.lasts(world))


class Dig(Effect, frozen=True, kw_only=True):
    """Digs a tunnel to the tile aimed at."""

    needs_aim = True

    def aim(self) -> Aim:
        return Aim.ROCK

    def area(self, world: World, target: Pos) -> list[Pos]:
        """Fill in the line's corners, since nobody can squeeze down a diagonal one."""
        start, tiles = world.hero.at, []
        for at in line(start, target):
            tiles += [(at[0], start[1]), at]
            start = at
        return list(dict.fromkeys(tiles))

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        _break_up(world, tiles)


def _break_up(world: World, tiles: list[Pos]) -> None:
    lay(world.floor, [at for at in tiles if world.floor.land.kind(at).solid], "rubble")


class Frozen(Status, frozen=True):
    """What `freeze` does to a whole floor. It cannot be given to a monster."""

    words: ClassVar[str] = "hunt frozen"
    numbs = True
    ends = THAWED


class Freeze(Effect, frozen=True, kw_only=True):
    """Stops the senses of every monster on the floor for `turns`, so they hunt where the hero was."""

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        if turns := self.lasts(world):
            world.floor.status[Frozen.type_name()] = turns


class Afflict(Effect, frozen=True, kw_only=True):
    """Gives the monsters within `radius` a `status` for `turns`."""

    refers: ClassVar[dict[str, str]] = {"status": "status"}
    status: str

    def aim(self) -> Aim:
        return Aim.TILE if self.radius else Aim.MONSTER

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        for monster in caught(world, tiles):
            afflict(world, monster, self.status, self.lasts(world))


class Sleep(Effect, frozen=True, kw_only=True):
    """Puts the monsters within `radius` to sleep. For `turns`, only a wound wakes them."""

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        for monster in caught(world, tiles):
            monster.mood, monster.delay, monster.threat = ASLEEP, self.lasts(world), ()
            world.tell(AFFLICTED, monster.at, whom=monster.label, what="asleep")


class Noise(Effect, frozen=True, kw_only=True):
    """Makes a sound that carries `power` steps."""

    power: Count = 0

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        world.noises.append((at, self.power))


class _Harmful(Effect, frozen=True, kw_only=True):
    power: Count = 0

    def wound(self, world: World, item: Item, at: Pos) -> None:
        if victim := world.actor_at(at):
            damage = after_armour(world, victim, self.power + world.hero.perk("aim"))
            hurt(world, victim, damage, item.id, world.hero)


class Missile(_Harmful, frozen=True, kw_only=True):
    """Deals `power` to the first in line, and sets off whatever it lands on."""

    needs_aim = True

    def area(self, world: World, target: Pos) -> list[Pos]:
        return flight(world, world.hero.at, target)

    def landing(self, target: Pos, tiles: list[Pos]) -> Pos:
        return tiles[-1]

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        self.wound(world, item, at)
        set_off(world, [at])
        world.noises.append((world.hero.at, world.catalog.tuning.fight_noise))


class Blast(_Harmful, frozen=True, kw_only=True):
    """Deals `power` to all within `radius`, sets off the machines there, and breaks the walls beside it."""

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        for near in [near for near in tiles if near in world]:
            self.wound(world, item, near)
        set_off(world, tiles)
        _break_up(world, [moved(at, direction) for direction in DIRECTIONS])
        world.noises.append((at, BLAST_NOISE))


class Swap(Effect, frozen=True, kw_only=True):
    """The hero and a monster change places, and it is held for 2 turns."""

    needs_aim = True
    flies = False

    def aim(self) -> Aim:
        return Aim.MONSTER

    def refusal(self, world: World, target: Pos) -> str:
        if not world.floor.land.kind(target).cost:
            return "You could not stand there."
        # A reflex goes off where it must, and has not been aimed.
        return "Not there." * (target == world.hero.at or (target in world) != (self.aim() is Aim.MONSTER))

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        monster, here = world.floor.monsters[at], world.hero.at
        monster.threat, monster.delay = (), max(monster.delay, 2)
        world.hero.at = at
        place(world, monster, here)
        tread(world, world.hero)


class Leap(Swap, frozen=True, kw_only=True):
    """The hero leaps to a free tile in plain view."""

    def aim(self) -> Aim:
        return Aim.FREE

    def suggest(self, world: World, routes: list[Route]) -> list[Pos]:
        """Try the tiles farthest from the monsters."""
        (x, y), monsters = world.hero.at, [route.start for route in routes] or [world.hero.at]
        spots = [(x + dx * far, y + dy * far) for dx, dy in DIRECTIONS for far in range(2, self.reach + 1)]
        return sorted(spots, key=lambda at: -min(reach(at, monster) for monster in monsters))

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        world.hero.heading = heading(world.hero.at, at)
        world.hero.trail.append(None)
        place(world, world.hero, at)


class Heal(Effect, frozen=True, kw_only=True):
    """Gives the hero `power` percent of its greatest health."""

    power: Count = 0

    def refusal(self, world: World, target: Pos) -> str:
        return "You are not hurt." * (world.hero.hp == world.hero.max_hp)

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        world.tell(HEALED, at, whom=YOU, amount=heal(world.hero, world.hero.max_hp * self.power // 100))


class Reveal(Effect, frozen=True, kw_only=True):
    """Shows the whole floor."""

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        world.floor.known = world.floor.land.bare()
