"""What those who will not fight do about the hero."""

from typing import ClassVar

from game.boards.flood import UNREACHED, Board
from game.core.geometry import reach
from game.engine.state.boards import Boards
from game.engine.state.costs import WARY
from game.engine.state.events import Plan, Urge
from game.engine.state.mechanic import Desire, Range, Trait
from game.engine.state.vocabulary import ASLEEP, DROPPED, REST, WAKING, Action, EventKind, Mood
from game.engine.state.world import Actor, World
from game.engine.turn.noticing import alert, is_deaf
from game.engine.turn.placing import drop
from game.mechanics.living.errands import goods
from game.mechanics.monsters.fleeing import WARY as KEEPING_AWAY
from game.mechanics.monsters.fleeing import away_from

RUNNING, SHAKEN = "running", "shaken"  # Timers.
RUNNING_TURNS, SHAKEN_TURNS = 60, 40
DREAD = 60  # Steps that a runner goes out of its way, so as not to pass where it saw the hero.
EARSHOT = 2  # Steps.

CRY = Action("cry", "cries out")
TELL = Action("tell", "tells the guards")
CRIED = EventKind("cried", "{Who} sees you, and runs for the guards!", "orange", halts=True)
TOLD = EventKind("told", "{Who} has told {a_whom} where you were.", "bad", halts=True)


def is_guard(world: World, monster: Actor) -> bool:
    errand = world.catalog.errands.get(monster.errand)
    return bool(errand and errand.guards and monster.breed.damage)


def _guards(world: World) -> list[Actor]:
    floor = world.floor
    idle = [m for m in floor.monsters.values() if is_guard(world, m) and floor.packs[m.pack].target is None]
    return [m for m in idle if not is_deaf(world, m)]


class Reporting(Mood):
    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        if RUNNING not in actor.status:
            return Plan(CRY, actor.at, deed=_cry)
        return Plan(TELL, actor.at, deed=_tell) if board and board.at(actor.at) <= EARSHOT else None


def _cry(world: World, actor: Actor, plan: Plan) -> None:
    """This takes its turn, so there is one in which to stop it."""
    actor.status[RUNNING] = RUNNING_TURNS
    world.tell(CRIED, actor.at, actor.label)
    for name in goods(world, actor):
        world.tell(DROPPED, drop(world.floor, name, actor.at), actor.label, what=name)
    actor.carrying = ()


def _tell(world: World, actor: Actor, plan: Plan) -> None:
    packs = world.floor.packs
    target = packs[actor.pack].target
    guard = min(_guards(world), key=lambda each: (reach(each.at, actor.at), each.id))
    if target:
        alert(packs[guard.pack], guard, target, "heard")
        world.tell(TOLD, actor.at, actor.label, guard.label)
    for other in world.floor.monsters.values():
        if other.pack == guard.pack and other.mood is ASLEEP and not other.delay:
            other.mood = WAKING
        elif other.pack == actor.pack:
            other.status.pop(RUNNING, None)
            other.status[SHAKEN] = SHAKEN_TURNS


REPORTING = Reporting(
    "reporting", "orange", "It is running to tell the nearest guards where it saw you.",
    board="guard", leads="steps to a guard", flees=True, wary=True, alarms=True,
)  # fmt: skip


class Report(Desire, frozen=True, kw_only=True):
    """Drops its goods and runs to tell a guard of the hero. A worker then keeps `distance` away."""

    alarms: ClassVar[bool] = True
    distance: Range = 3

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        pack = boards.pack(actor)
        if pack.target is None or (pack.sense not in ("seen", "felt") and RUNNING not in actor.status):
            return None
        if SHAKEN not in actor.status and (guards := _guards(boards.world)):
            gait, goals = WARY + actor.breed.gait, tuple(sorted((guard.at, 0) for guard in guards))
            tolls = (*boards.marks(gait), (pack.target, DREAD))
            board = boards.world.floor.land.board(gait, goals, None, tolls)
            if board.at(actor.at) != UNREACHED:
                return Urge(REPORTING, board)
        if pack.age or actor.breed.damage or reach(pack.target, actor.at) > self.distance:
            return None
        return Urge(KEEPING_AWAY, away_from(boards, WARY + actor.breed.gait, ((pack.target, 0),)))


class Tagging(Mood):
    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        return Plan(REST, actor.at) if reach(actor.at, world.hero.at) == 1 else None


TAGGING = Tagging(
    "drawn", "yellow", "It follows your lamp for as long as you keep near.",
    board="follow", leads="steps to you", roams=True, tame=True,
)  # fmt: skip


class TagAlong(Desire, frozen=True, kw_only=True):
    """Follows a hero who comes within `near` steps."""

    near: Range = 5

    def urge(self, boards: Boards, actor: Actor) -> Urge | None:
        hero = boards.world.hero
        # Once drawn it follows from twice as far, or the last of a queue would drop off in every passage.
        near = self.near * (2 if actor.mood is TAGGING else 1)
        if hero.hp <= 0 or boards.world.floor.land.steps_from(hero.at).at(actor.at) > near:
            return None
        return Urge(TAGGING, boards.stroll(actor.breed.gait, hero.at))


class Conspicuous(Trait, frozen=True, kw_only=True):
    """The hero always senses where it is."""

    on_heroes = False
    conspicuous = True
