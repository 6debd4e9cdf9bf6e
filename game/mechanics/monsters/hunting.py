"""The desires that lead to the hero, and the moods of a monster that has one."""

from typing import ClassVar

from game.boards.flood import UNREACHED, Board, between, lazy_flood
from game.core.geometry import Pos, moved, reach
from game.engine.state.boards import Boards
from game.engine.state.catalog import Breed
from game.engine.state.costs import HANDS, RASH
from game.engine.state.events import Plan, Urge
from game.engine.state.mechanic import Cost, Desire, Range
from game.engine.state.vocabulary import STEP, Action, EventKind, Mood
from game.engine.state.world import PROVOKED, Actor, World
from game.engine.turn.noticing import numbed
from game.engine.turn.upkeep import wear_out
from game.mechanics.items.effects import is_steadfast
from game.mechanics.rules.lamp import oil_of

DECOYED = 8  # The hero's value on the hunt board while a decoy is its zero.
TOO_CLOSE = 2  # An archer would rather be farther away than this.

EAT = Action("eat", "worries the lure", planted=True)
SNIFF = Action("sniff", "finds nobody")
UNDECEIVED = EventKind("undeceived", "{Who} comes to the end of the trail, and finds nobody.", "dim")


class Chasing(Mood):
    """It strikes the hero when the hero stands on its lowest neighbour."""

    def strikes_hero(self, world: World, actor: Actor, board: Board | None, step: Pos | None) -> bool:
        return board is not None and board.at(world.hero.at) <= board.at(step or actor.at)


class Tempted(Mood):
    """It is making for a token, and wears that out when it gets there."""

    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        floor, here = world.floor, actor.at
        for at in sorted(floor.tokens) if board and board.at(here) != UNREACHED else ():
            if (
                board
                and board.at(at) == 0
                and (at == here or floor.land.in_reach(here, at, actor.breed.gait))
            ):
                return Plan(EAT, at, deed=lambda world, _, plan: wear_out(world, plan.to))
        return None


class Lured(Tempted):
    def strikes_hero(self, world: World, actor: Actor, board: Board | None, step: Pos | None) -> bool:
        """It has no quarrel with the hero, unless there is no way as good as through."""
        if board is None:
            return False
        lowest = board.at(actor.at) - board.ground.cost(actor.at)
        return board.at(world.hero.at) <= lowest and (step is None or board.at(step) > lowest)

    def hates(self, actor: Actor, board: Board | None, other: Actor) -> bool:
        return "musky" in other.status or other.id == actor.grudge


class Trailing(Lured):
    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        found = board and board.at(actor.at) == 0 and actor.at in world.floor.tokens
        return Plan(SNIFF, actor.at, deed=_end_trail) if found else None


def _end_trail(world: World, actor: Actor, plan: Plan) -> None:
    del world.floor.tokens[plan.to]
    world.tell(UNDECEIVED, plan.to, actor.label)


class Aiming(Mood):
    def strikes_hero(self, world: World, actor: Actor, board: Board | None, step: Pos | None) -> bool:
        """It fights when cornered or out of breath, or an archer could never be caught."""
        return step is None or actor.last is STEP


HUNTING = Chasing(
    "hunting", "bad", "It makes for where it last sensed its target.",
    board="hunt", leads="steps to its target", wary=True, hunts=True,
)  # fmt: skip
SEARCHING = Chasing(
    "searching", "orange", "The trail is cold, so it looks farther on.",
    board="hunt", leads="steps to its target", hunts=True,
)  # fmt: skip
MISLED = Chasing(
    "misled",
    "cyan",
    "Its board is frozen on where its target was.",
    board="hunt",
    leads="steps to its target",
)
LURED = Lured(
    "lured", "cyan", "A false goal is lower on its board. It strikes whoever blocks the way there.",
    board="hunt", leads="steps to the lure, or to its target", brawls=True,
)  # fmt: skip
TRAILING = Trailing(
    "trailing", "cyan", "It runs down a false trail by the shortest way, and does not look where it treads.",
    board="trail", leads="steps to the end of the false trail, hazards counted as floor",
)  # fmt: skip
FLANKING = Chasing(
    "flanking", "bad", "It keeps out of its leader's lane, to come from another side.",
    board="flank", leads="the hunt board, with the leader's lane made dear", wary=True, hunts=True,
)  # fmt: skip
AMBUSHING = Chasing(
    "ambushing", "bad", "It makes for a tile ahead of its target.",
    board="ambush", leads="steps to a tile ahead of its target", wary=True, hunts=True,
)  # fmt: skip
RACING = Mood(
    "racing", "bad", "It means to reach the way out before you do.",
    board="exit", leads="steps to the stairs", wary=True, hunts=True,
)  # fmt: skip
AIMING = Aiming(
    "aiming", "bad", "It wants a clear shot from a distance.",
    board="range", leads="steps to a tile with a clear shot", wary=True, hunts=True,
)  # fmt: skip


class Hunt(Desire, frozen=True, kw_only=True):
    """Makes for its pack's target, or for a decoy."""

    hostile: ClassVar[bool] = True

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        pack = boards.pack(actor)
        target = pack.target
        if target is None:
            return None
        if boards.has_goals and PROVOKED not in actor.status and (fooled := _fooled(boards, actor, target)):
            return fooled
        board = boards.leading(actor, target)
        if board is None:
            return None
        if numbed(boards.world):
            return Urge(MISLED, board)
        if pack.sense == "guessed":
            return Urge(SEARCHING, board)
        return self.refine(boards, actor, target) or Urge(HUNTING, board)

    def refine(self, boards: Boards, actor: Actor, target: Pos) -> Urge | None:
        """Return a cleverer way to a target that it is sure of."""
        return None


def can_be_fooled(world: World, actor: Actor) -> bool:
    """One that could strike the hero does so. A lure must make monsters walk, and not stun them."""
    beside = world.hero.hp > 0 and world.floor.land.in_reach(actor.at, world.hero.at, actor.breed.gait)
    return not beside and actor.breed.pace != "still"


def on_trail(boards: Boards, actor: Actor) -> Urge | None:
    trail = boards.goals("trail")
    if not trail or is_steadfast(actor) or not can_be_fooled(boards.world, actor):
        return None
    board = boards.flood(RASH + actor.breed.gait, trail)
    return None if board.at(actor.at) == UNREACHED else Urge(TRAILING, board)


def _fooled(boards: Boards, actor: Actor, target: Pos) -> Urge | None:
    gait = actor.breed.gait
    if is_steadfast(actor):
        return None
    if trailing := on_trail(boards, actor):
        return trailing
    decoys = boards.goals("hunt")
    if not decoys or "musky" in actor.status:
        return None
    board = boards.shared(("decoyed", gait, target), lambda: boards.flood(gait, ((target, DECOYED), *decoys)))
    to_decoy = boards.flood(gait, decoys).at(actor.at)
    return Urge(LURED, board) if to_decoy != UNREACHED and to_decoy == board.at(actor.at) else None


class Flank(Hunt, frozen=True, kw_only=True):
    """Hunts, avoiding its leader's way at `cost` a tile. With `by_board`, the nearest by steps leads."""

    cost: Cost = 3
    by_board: bool = False

    def refine(self, boards: Boards, actor: Actor, target: Pos) -> Urge | None:
        gait = actor.breed.gait
        if self.by_board and actor.pack not in boards.leaders:
            hunt = boards.to(gait, target)
            pack = (each for each in boards.monsters if each.pack == actor.pack and each.hp > 0)
            # One who was raised this turn is not yet among them, and may be all that is left.
            boards.leaders[actor.pack] = min(pack, key=lambda each: hunt.at(each.at), default=actor)
        leader = boards.leaders.setdefault(actor.pack, actor)
        if leader is actor or leader.hp <= 0:
            return None
        land, start, tolls, marks = boards.world.floor.land, leader.at, boards.tolls(gait), boards.marks(gait)

        def make() -> Board:
            hunt = land.board(gait, ((target, 0),), None, marks)
            length = min(hunt.at(start), UNREACHED - 1)
            lane = between(hunt, land.board(gait, ((start, 0),), length, marks), length)
            dear = [((place % land.width, place // land.width), self.cost) for place in lane]
            return lazy_flood(land.burdened(gait, (*dear, *tolls)), {target: 0})

        key = "flank", gait, target, start, self.cost
        return Urge(FLANKING, boards.shared(key, lambda: land.kept((key, tolls), make)))


class Ambush(Hunt, frozen=True, kw_only=True):
    """Hunts, but while the hero walks it makes for the tile `lead` steps ahead."""

    lead: Range = 4

    def refine(self, boards: Boards, actor: Actor, target: Pos) -> Urge | None:
        hero = boards.world.hero
        if boards.pack(actor).age or hero.last is not STEP or reach(actor.at, hero.at) <= 1:
            return None
        at, ground = hero.at, boards.world.floor.land.ground(HANDS)
        for _ in range(self.lead):
            if ground.allows(at, moved(at, hero.heading)):
                at = moved(at, hero.heading)
        return Urge(AMBUSHING, boards.to(actor.breed.gait, at))


class HeadOff(Hunt, frozen=True, kw_only=True):
    """Makes for the stairs and waits there, and hunts only within `near` steps, or once the lamp is out."""

    near: Range = 4

    def refine(self, boards: Boards, actor: Actor, target: Pos) -> Urge | None:
        floor = boards.world.floor
        near = floor.land.steps_from(target).at(actor.at) <= self.near
        dark = "wick" in boards.world.catalog.rules and not oil_of(boards.world)
        if near or dark or not floor.land.inside(floor.stairs):
            return None
        return Urge(RACING, boards.to(actor.breed.gait, floor.stairs))


class KeepRange(Hunt, frozen=True, kw_only=True):
    """Hunts, but once it sees the hero it wants a clear shot from as far as its abilities reach."""

    def objection(self, breed: Breed) -> str:
        far_enough = any(ability.reach() > TOO_CLOSE for ability in breed.abilities)
        return "" if far_enough else f"keeping its range needs an ability that reaches {TOO_CLOSE + 1} tiles"

    def refine(self, boards: Boards, actor: Actor, target: Pos) -> Urge | None:
        pack, gait = boards.pack(actor), actor.breed.gait
        if pack.sense != "seen" or pack.age:
            return None
        land, farthest = boards.world.floor.land, max(ability.reach() for ability in actor.breed.abilities)

        def make() -> Board:
            tiles = [
                (place % land.width, place // land.width) for place in sorted(land.sightlines(target).places)
            ]
            apart = {at: (at[0] - target[0]) ** 2 + (at[1] - target[1]) ** 2 for at in tiles}
            nearest, most, ground = TOO_CLOSE * (TOO_CLOSE + 1), farthest * (farthest + 1), land.ground(gait)
            goals = tuple((at, 0) for at in tiles if nearest < apart[at] <= most and ground.cost(at) == 1)
            return land.board(gait, goals or ((target, 0),), None, boards.marks(gait))

        return Urge(AIMING, land.kept(("range", gait, target, farthest, boards.marks(gait)), make))


class Guard(Hunt, frozen=True, kw_only=True):
    """Hunts only a target within `leash` tiles of its lair, or one that has just struck it."""

    leashed: ClassVar[bool] = True
    leash: Range = 5

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        pack = boards.pack(actor)
        near_post = pack.target is not None and reach(pack.target, pack.lair) <= self.leash
        return Hunt.urge(self, boards, actor) if near_post or PROVOKED in actor.status else None
