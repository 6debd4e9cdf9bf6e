"""The desires that have nothing to do with the hero: prey, food, loot, home and a round to walk."""

from collections.abc import Callable, Hashable
from typing import ClassVar

from game.boards.flood import Board
from game.core.geometry import DIRECTIONS, Pos, reach
from game.engine.state.boards import NOSE, Boards
from game.engine.state.catalog import Breed
from game.engine.state.events import Plan, Urge
from game.engine.state.land import Goals
from game.engine.state.mechanic import Cost, Desire, Status
from game.engine.state.vocabulary import FLIT, STRIKE, TAKE, TOOK, Action, EventKind, Mood
from game.engine.state.world import PROVOKED, Actor, World
from game.engine.turn.placing import drop, pick_up
from game.engine.turn.weapons import beside
from game.mechanics.living.errands import on_errand
from game.mechanics.monsters.hunting import Tempted

COUNTING_TURNS = 4  # Spent over a coin.
POST_RADIUS = 5

STOW = Action("stow", "stows its prize")
REEL = Action("reel", "reels")
STOWED = EventKind("stowed", "{Who} adds the {thing} to its hoard.")


class _Temptation(Desire, frozen=True, kw_only=True):
    """A temptation works on any monster within `nose` on its board, but not on one that was just struck."""

    nose: Cost = NOSE

    def tempt(
        self, boards: Boards, actor: Actor, mood: Mood, key: Hashable, goals: Callable[[], Goals]
    ) -> Urge | None:
        board = None if PROVOKED in actor.status else boards.near(key, actor, goals, self.nose)
        return Urge(mood, board) if board else None


class Stalking(Mood):
    def hates(self, actor: Actor, board: Board | None, other: Actor) -> bool:
        return other.id == actor.grudge or actor.preys_on(other)


STALKING = Stalking(
    "stalking", "violet", "It is after another monster.", board="prey", leads="steps to its prey", brawls=True
)


class Prey(_Temptation, frozen=True, kw_only=True):
    """Goes after the nearest of its `foes`."""

    def objection(self, breed: Breed) -> str:
        return "" if breed.foes else "wanting prey needs `foes`"

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        return self.tempt(boards, actor, STALKING, ("prey", actor.breed.foes), lambda: boards.foes_of(actor))


class Brawling(Mood):
    def hates(self, actor: Actor, board: Board | None, other: Actor) -> bool:
        return other.breed.side == actor.breed.side if board else other.id == actor.grudge

    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        """With none of its side in reach, it staggers about or reels where it stands."""
        if board is not None or actor.breed.pace == "still":
            return None
        if "staggers" in world.catalog.rules:
            return Plan(FLIT, actor.at)
        # On chalk or a hazard, its own tile costs more than its board reaches, though a friend is beside it.
        for other in filter(None, (beside(world, actor.at, way) for way in DIRECTIONS)):
            if other.breed.side == actor.breed.side and actor.breed.damage:
                return Plan(STRIKE, other.at)
        return Plan(REEL, actor.at)


CONFUSED = Brawling(
    "confused", "pink", "It takes its own side for the enemy.",
    board="prey", leads="steps to the nearest of its own side", wild=True, brawls=True,
)  # fmt: skip


class Confused(Status, frozen=True):
    """Goes after its own side."""

    words: ClassVar[str] = "confused"
    onset: ClassVar[str] = "turns on its own side"
    erratic: ClassVar[bool] = True

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        def goals() -> Goals:
            # Only those who can bear on the nine tiles that it reads, so that a large map costs no more.
            (x, y), side, far = actor.at, actor.breed.side, NOSE + 1
            near = [m for m in boards.monsters if abs(m.at[0] - x) <= far and abs(m.at[1] - y) <= far]
            return tuple((m.at, 0) for m in near if m.breed.side == side and m.hp > 0 and m is not actor)

        # A monster must not be its own goal, so this small board is shared with nobody.
        return Urge(CONFUSED, boards.near(actor.id, actor, goals))


class Musky(Status, frozen=True):
    """Other monsters hunt it in place of the hero, and strike it."""

    words: ClassVar[str] = "reeks"
    onset: ClassVar[str] = "reeks of musk"
    wakes: ClassVar[bool] = False
    draws: ClassVar[str] = "hunt"


FEEDING = Tempted("feeding", "cyan", "It wants the bait.", board="bait", leads="steps to the bait")


class Bait(_Temptation, frozen=True, kw_only=True):
    """Goes to the nearest bait, and eats it."""

    def needs(self) -> str:
        return "bait"

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        bait = boards.goals("bait")
        tokens = boards.world.floor.tokens  # Another may have finished one this turn.
        return self.tempt(boards, actor, FEEDING, "bait", lambda: tuple(b for b in bait if b[0] in tokens))


class Looting(Mood):
    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        there = board and board.at(actor.at) == 0 and actor.at in world.floor.items
        return Plan(TAKE, actor.at, deed=self.take) if there else None

    def take(self, world: World, actor: Actor, plan: Plan) -> None:
        name = pick_up(world.floor, actor.at)
        self.keep(actor, name)
        world.tell(TOOK, actor.at, actor.label, what=name)

    def keep(self, actor: Actor, item: str) -> None:
        if any(isinstance(desire, Hoard) for desire in actor.breed.desires):
            actor.carrying += (item,)
        else:  # The coin is gone for good, or one would buy every fight.
            actor.delay = COUNTING_TURNS


LOOTING = Looting(
    "looting", "yellow", "It wants the nearest thing worth taking.",
    board="loot", leads="steps to something worth taking",
)  # fmt: skip


class Loot(_Temptation, frozen=True, kw_only=True):
    """Goes to the nearest loose item, or the nearest `item` if one is named, and takes it."""

    refers: ClassVar[dict[str, str]] = {"item": "item"}
    item: str = ""

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        floor = boards.world.floor

        def goals() -> Goals:
            kinds, hoarded, wanted = boards.world.catalog.items, floor.hoarded, self.item
            loose = [
                (at, 0)
                for at, name in floor.items.items()
                if (not wanted or name == wanted) and at not in hoarded and kinds[name].use != "quest"
            ]
            return tuple(loose)

        return self.tempt(boards, actor, LOOTING, ("loot", self.item), goals)


class Hoarding(Mood):
    def strikes_hero(self, world: World, actor: Actor, board: Board | None, step: Pos | None) -> bool:
        return step is None and not (board and board.at(actor.at) == 0)

    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        return Plan(STOW, actor.at, deed=_stow) if board and board.at(actor.at) == 0 else None


def _stow(world: World, actor: Actor, plan: Plan) -> None:
    for name in actor.carrying:
        spot = drop(world.floor, name, actor.at)
        world.floor.hoarded |= {spot}
        world.tell(STOWED, spot, actor.label, what=name)
    actor.carrying = ()


HOARDING = Hoarding(
    "hoarding", "yellow", "It is taking its prize home.", board="home", leads="steps to its lair"
)


class Hoard(Desire, frozen=True, kw_only=True):
    """Takes whatever it carries to its lair."""

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        return (
            Urge(HOARDING, boards.to(actor.breed.gait, boards.pack(actor).lair)) if actor.carrying else None
        )


GUARDING = Mood("guarding", "dim", "It is at its post.", roams=True)
HOMING = Mood(
    "homing", "dim", "It is going back to its post.", board="home", leads="steps to its lair", roams=True
)


class Home(Desire, frozen=True, kw_only=True):
    """Runs its errand if it has one, or else goes back to its lair and stays there."""

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        if actor.errand:
            return on_errand(boards, actor)
        lair, land, gait = boards.pack(actor).lair, boards.world.floor.land, actor.breed.gait
        if actor.breed.pace == "still":
            return Urge(GUARDING)
        if land.kind(lair).glows or land.kind(actor.at).glows:  # It waits for the flames to die, near by.
            posts = [at for at in land.around(lair, POST_RADIUS) if land.ground(gait).cost(at) == 1]
            if posts and actor.at not in posts:
                return Urge(HOMING, land.board(gait, tuple((at, 0) for at in posts)))
            return Urge(GUARDING)
        return Urge(GUARDING) if reach(actor.at, lair) <= 1 else Urge(HOMING, boards.stroll(gait, lair))


class Wandering(Mood):
    def on_blocked(self, world: World, actor: Actor) -> None:
        """It has arrived, or the way is blocked: on to the next."""
        world.floor.packs[actor.pack].waypoint += 1


WANDERING = Wandering(
    "wandering", "dim", "It walks its round.",
    board="patrol", leads="steps to the next stop on its round", roams=True,
)  # fmt: skip


class Patrol(Desire, frozen=True, kw_only=True):
    """Walks the floor's round."""

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        waypoints = boards.world.floor.waypoints
        if not waypoints:
            return None
        waypoint = waypoints[boards.pack(actor).waypoint % len(waypoints)]
        return Urge(WANDERING, boards.stroll(actor.breed.gait, waypoint))
