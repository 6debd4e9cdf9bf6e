"""Monsters that cross the floor on business of their own, and leave it. They put the hero on their clock."""

from typing import ClassVar

from game.boards.flood import UNREACHED, Board
from game.core.geometry import reach
from game.engine.state.boards import Boards
from game.engine.state.events import Plan, Urge
from game.engine.state.mechanic import Desire, Range, Trait
from game.engine.state.vocabulary import ASLEEP, DEPART, STEP, EventKind, Mood
from game.engine.state.world import Actor, Floor, World
from game.engine.turn.placing import dismiss
from game.mechanics.monsters.followers import CROWD, slip_by
from game.mechanics.monsters.hunting import on_trail
from game.mechanics.monsters.temptations import COUNTING_TURNS, Looting

DEPARTED = EventKind("departed", "{Who} leaves by the stairs.", "orange")


def has_left(floor: Floor, breed: str) -> bool:
    return f"left {breed}" in floor.counters


class Leaving(Mood):
    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        """Beside the stairs is near enough, or a hero who stood on them would hold it there for ever."""
        if board and board.at(actor.at) <= board.ground.cost(actor.at):
            return Plan(DEPART, actor.at, deed=_depart)
        friend = actor.breed.side == world.hero.breed.side
        return slip_by(world, actor, board, CROWD) if board and friend else None


def _depart(world: World, actor: Actor, plan: Plan) -> None:
    world.floor.counters[f"left {actor.breed.id}"] = 1
    dismiss(world.floor, actor)
    world.tell(DEPARTED, actor.at, actor.label)


WALKING = Leaving(
    "walking", "white", "It is on its way to the stairs, and will not wait for you.",
    board="exit", leads="steps to the stairs",
)  # fmt: skip
KNEELING = Mood("kneeling", "dim", "It will go on when no hunter is near.", roams=True)


class Pilgrimage(Desire, frozen=True, kw_only=True):
    """Walks to the stairs and leaves the floor. It stops while a hunter is within `caution` tiles."""

    caution: Range = 12

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        world = boards.world
        for other in boards.monsters:
            hunts = boards.pack(other).target is not None and other.breed.damage and other.hp > 0
            idle = other.mood is ASLEEP or other.mood.roams or other.mood.flees
            if hunts and not idle and reach(other.at, actor.at) <= self.caution:
                return Urge(KNEELING)
        board = boards.stroll(actor.breed.gait, world.floor.stairs)
        return None if board.at(actor.at) == UNREACHED else Urge(WALKING, board)


class Noisy(Trait, frozen=True, kw_only=True):
    """Each of its steps is heard `loudness` steps away."""

    on_heroes = False
    loudness: Range

    def after_action(self, world: World, actor: Actor) -> None:
        if actor.last is STEP:
            world.noises.append((actor.at, self.loudness))


class Thieving(Looting):
    def keep(self, actor: Actor, item: str) -> None:
        actor.carrying += (item,)
        actor.delay = COUNTING_TURNS


THIEVING = Thieving(
    "thieving", "yellow", "It is gathering what it came for, and will then make off.",
    board="loot", leads="steps to something worth taking",
)  # fmt: skip
ESCAPING = Leaving(
    "escaping", "yellow", "It is making off by the stairs that you came down.",
    board="exit", leads="steps to the stairs",
)  # fmt: skip


class Plunder(Desire, frozen=True, kw_only=True):
    """Once it has sensed the hero, takes every `item` and leaves the way that the hero came, at a `gait`."""

    refers: ClassVar[dict[str, str]] = {"item": "item", "gait": "gait"}
    item: str
    gait: str

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        floor = boards.world.floor
        if boards.pack(actor).target is None and not actor.carrying:
            return None
        if fooled := on_trail(boards, actor):
            return fooled
        loose = [at for at, name in floor.items.items() if name == self.item and at not in floor.hoarded]
        for mood, goals in ((THIEVING, sorted(loose)), (ESCAPING, [floor.start])):
            board = boards.flood(self.gait, tuple((at, 0) for at in goals)) if goals else None
            if board and board.at(actor.at) != UNREACHED:
                return Urge(mood, board)
        return None
