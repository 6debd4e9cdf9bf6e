"""Abilities that give a monster another board to read."""

from typing import ClassVar

from game.boards.flood import UNREACHED, Board
from game.core.geometry import Pos, reach
from game.engine.state.boards import Boards
from game.engine.state.catalog import Item
from game.engine.state.costs import RASH, WARY
from game.engine.state.events import Plan, Urge
from game.engine.state.mechanic import Aim, Count, Effect, Positive, Status, Trait
from game.engine.state.route import Route
from game.engine.state.vocabulary import IDLE, REST, EventKind, Mood
from game.engine.state.world import PROVOKED, Actor, Token, World
from game.engine.turn.errands import keys
from game.engine.turn.harm import hurt
from game.engine.turn.noticing import by_id
from game.engine.turn.summoning import stairhead
from game.mechanics.items.effects import Afflict, Freeze, afflict, caught
from game.mechanics.living.errands import on_errand
from game.mechanics.monsters.fleeing import PANICKED, away_from
from game.mechanics.monsters.hunting import Chasing

_LEADER = "leader"  # A yoked monster's counter.
CHARMED_NOSE = 5  # Steps within which a charmed monster goes for the hero's enemies.


class Sway(Afflict, frozen=True, kw_only=True):
    """Gives a `status` to a monster that the hero senses, and to those of its pack within `radius` of it.

    It works through walls. With `noise` the others come, and with `forgets` the pack loses its target.
    """

    flies = False
    noise: Count = 0
    forgets: bool = False

    def aim(self) -> Aim:
        return Aim.MIND

    def area(self, world: World, target: Pos) -> list[Pos]:
        first = world.floor.monsters.get(target)
        pack = [m.at for m in by_id(world) if first and m.pack == first.pack]
        return [at for at in pack if reach(at, target) <= self.radius]

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        for monster in caught(world, tiles) if self.forgets else ():
            pack = world.floor.packs[monster.pack]
            pack.target, pack.sense = None, ""
        Afflict.apply(self, world, item, at, tiles)
        if self.noise:
            world.noises.append((at, self.noise))


class Standing(Mood):
    def strikes_hero(self, world: World, actor: Actor, board: Board | None, step: Pos | None) -> bool:
        return world.floor.packs[actor.pack].target is not None


PINNED = Standing("pinned", "cyan", "It cannot step, and others must go round it.", wary=True)


class Pinned(Status, frozen=True):
    """Cannot step, but strikes whoever comes beside it."""

    words: ClassVar[str] = "pinned"
    onset: ClassVar[str] = "is pinned where it stands"

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        return Urge(PINNED)


BLUNDERING = Chasing(
    "blundering", "bad", "It takes the shortest way, whatever lies on it.",
    board="hunt", leads="steps to its target, hazards counted as floor", hunts=True,
)  # fmt: skip


class Blinkered(Status, frozen=True):
    """Sees neither the hero nor hazards, and goes on as it was going."""

    words: ClassVar[str] = "blinkered"
    onset: ClassVar[str] = "is blinkered"
    blinds: ClassVar[bool] = True

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        target = boards.pack(actor).target
        if target and actor.breed.damage:
            return Urge(BLUNDERING, boards.to(RASH + actor.breed.gait, target))
        return on_errand(boards, actor, RASH) if actor.errand else None


DAWDLING = Mood("dawdling", "violet", "It has forgotten you, and steps only every other turn.", roams=True)


class Hushed(Status, frozen=True):
    """Sees nothing, hears nothing until it is struck, and dawdles. It ends once the pack has a target."""

    words: ClassVar[str] = "hushed"
    onset: ClassVar[str] = "forgets you"
    wakes: ClassVar[bool] = False
    blinds: ClassVar[bool] = True
    deafens: ClassVar[bool] = True

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        """At its full pace it could never be caught up with, and there would be no blow to follow."""
        return Urge(DAWDLING) if actor.last is not REST else None


class Obeying(Mood):
    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        return Plan(REST, actor.at) if board and not board.at(actor.at) else None


SUMMONED = Obeying(
    "summoned", "cyan", "It thinks that it is wanted at the lock, and has no time for you.",
    board="writ", leads="steps to the lock",
)  # fmt: skip


class Summoned(Status, frozen=True):
    """Goes to the floor's lock, or to the stairs if none is shut, unless the hero has just struck it."""

    words: ClassVar[str] = "summoned"
    onset: ClassVar[str] = "is called away"
    blinds: ClassVar[bool] = True
    manner: ClassVar[str] = WARY

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        world = boards.world
        locks = sorted(keys(world), key=lambda key: actor not in key.bearers)
        spot = locks[0].spot if locks else stairhead(world)
        land = world.floor.land
        plates = [at for at in land.around(spot, 1) if land.kind(at).shunned]
        goals = tuple((at, 0) for at in plates) or land.beside(spot)
        if PROVOKED in actor.status or not goals:
            return None
        board = boards.flood(self.manner + actor.breed.gait, goals)
        return Urge(SUMMONED, board) if board.at(actor.at) != UNREACHED else None


class Condemned(Summoned, frozen=True):
    """As `summoned`, taking hazards for floor."""

    words: ClassVar[str] = "condemned"
    manner: ClassVar[str] = RASH


class Devoted(Mood):
    def hates(self, actor: Actor, board: Board | None, other: Actor) -> bool:
        return other.id == actor.grudge or (other.mood.hunts and other.is_enemy_of(actor))


CHARMED = Devoted(
    "charmed", "good", "It follows you, and fights whoever hunts you.",
    board="follow", leads="steps to you, or to a hunter", brawls=True, tame=True,
)  # fmt: skip


class Charmed(Status, frozen=True):
    """Follows the hero, and fights the hero's hunters."""

    words: ClassVar[str] = "charmed"
    onset: ClassVar[str] = "falls in behind you"

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        hunters = [m.at for m in boards.monsters if m.hp > 0 and m.mood.hunts and "charmed" not in m.status]
        near = tuple((at, 0) for at in hunters if actor.breed.damage and reach(at, actor.at) <= CHARMED_NOSE)
        return Urge(CHARMED, boards.flood(actor.breed.gait, near or ((boards.world.hero.at, 0),)))


RECOVERED = EventKind("recovered", "{Who} comes to its senses.", "orange", halts=True)


class Fickle(Trait, frozen=True, kw_only=True):
    """A charmed monster comes to its senses once it has killed."""

    on_monsters = False

    def on_any_death(self, world: World, hero: Actor, victim: Actor, by: Actor | None) -> None:
        if by is not None:
            by.status.pop(Charmed.type_name(), None)

    def after_action(self, world: World, hero: Actor) -> None:
        """Its mood must not outlast the charm, or the hero's blow would be taken for changing places."""
        for monster in by_id(world):
            if monster.mood is CHARMED and Charmed.type_name() not in monster.status:
                monster.mood = IDLE
                world.tell(RECOVERED, monster.at, monster.label)


YOKED = Mood(
    "yoked", "cyan", "It has no mind of its own, and follows another by the shortest way.",
    board="yoke", leads="steps to its leader, hazards counted as floor",
)  # fmt: skip


class Yoked(Status, frozen=True):
    """Follows the monster that `yoke` was aimed at, taking hazards for floor."""

    words: ClassVar[str] = "yoked"
    onset: ClassVar[str] = "loses its own mind"
    blinds: ClassVar[bool] = True

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        leader = next((m for m in boards.monsters if m.id == actor.counters.get(_LEADER) and m.hp > 0), None)
        return Urge(YOKED, boards.to(RASH + actor.breed.gait, leader.at)) if leader else Urge(YOKED)


class Yoke(Effect, frozen=True, kw_only=True):
    """For `turns`, the monsters within `radius` of one follow it and do nothing else."""

    flies = False

    def aim(self) -> Aim:
        return Aim.MIND

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        if leader := world.floor.monsters.get(at):
            for monster in caught(world, [near for near in tiles if near != at]):
                afflict(world, monster, Yoked.type_name(), self.lasts(world))
                monster.counters[_LEADER] = leader.id


class SharedFate(Trait, frozen=True, kw_only=True):
    """When a monster dies, those who are yoked to it take `amount`."""

    on_monsters = False
    amount: Positive

    def on_any_death(self, world: World, hero: Actor, victim: Actor, by: Actor | None) -> None:
        for other in by_id(world):
            if Yoked.type_name() in other.status and other.counters.get(_LEADER) == victim.id:
                hurt(world, other, self.amount, "yoke")


class Spooked(Status, frozen=True):
    """Runs from the token that `scare` left, taking hazards for floor."""

    words: ClassVar[str] = "bolting"
    onset: ClassVar[str] = "bolts blindly"

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        dread = boards.goals("dread")
        return Urge(PANICKED, away_from(boards, RASH + actor.breed.gait, dread)) if dread else None


class Scare(Effect, frozen=True, kw_only=True):
    """Leaves a token for `turns`, from which the monsters within `radius` bolt, taking hazards for floor."""

    needs_aim = True
    flies = False

    def aim(self) -> Aim:
        return Aim.KNOWN_GROUND

    def suggest(self, world: World, routes: list[Route]) -> list[Pos]:
        """Try each side of the nearest monsters, since they run the other way."""
        ground = world.floor.land.ground("hands")
        return [at for route in routes[:2] for at in ground.neighbours(route.start)[:4]]

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        world.floor.tokens[at] = Token(item.id, self.lasts(world))
        for monster in caught(world, tiles):
            afflict(world, monster, Spooked.type_name(), self.lasts(world))

    def goal_of(self) -> str:
        return "dread"

    def token_glyphs(self) -> str:
        return "☻&"


class Unseen(Status, frozen=True):
    """What `disguise` gives the hero. It does nothing to a monster."""

    words: ClassVar[str] = "disguised"
    onset: ClassVar[str] = "looks like somebody else"


class Disguise(Effect, frozen=True, kw_only=True):
    """For `turns`, a hero with the trait `disguised` is taken for one of the monsters."""

    def aim(self) -> Aim:
        return Aim.SELF

    def apply(self, world: World, item: Item, at: Pos, tiles: list[Pos]) -> None:
        world.hero.status[Unseen.type_name()] = self.lasts(world)
        for pack in world.floor.packs:
            pack.target, pack.sense = None, ""


class Disguised(Trait, frozen=True, kw_only=True):
    """While `disguise` lasts, no monster notices the hero. A blow ends it, unless it `holds`."""

    on_monsters = False
    holds: bool = False

    def conceals(self, world: World, hero: Actor, monster: Actor) -> bool:
        return Unseen.type_name() in hero.status and PROVOKED not in monster.status

    def after_attack(self, world: World, hero: Actor, direction: Pos, victims: list[Actor]) -> None:
        if not self.holds:
            hero.status.pop(Unseen.type_name(), None)


class Blare(Afflict, frozen=True, kw_only=True):
    """As `afflict`, round the hero."""

    def aim(self) -> Aim:
        return Aim.SELF


class Stall(Freeze, frozen=True, kw_only=True):
    """As `freeze`, for an ability, which would otherwise be aimed."""

    def aim(self) -> Aim:
        return Aim.SELF
