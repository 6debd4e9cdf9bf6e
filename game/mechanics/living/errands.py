"""Running an errand: a board for each stop, and the work that is done there."""

from game.boards.flood import UNREACHED, Board
from game.boards.step import next_step
from game.core.geometry import Pos, reach
from game.engine.state.boards import Boards
from game.engine.state.costs import WARY
from game.engine.state.events import Plan, Urge
from game.engine.state.vocabulary import DEPART, REST, WAIT_TURN, Action, EventKind, Mood
from game.engine.state.works import Stop
from game.engine.state.world import Actor, World
from game.engine.turn.errands import STOPS_TO_LEARN, next_stop, quarry, watching
from game.engine.turn.harm import strike
from game.engine.turn.knowledge import is_known, learn
from game.engine.turn.placing import dismiss, drop, lay, pick_up
from game.mechanics.monsters.hunting import LURED, on_trail

CURIOSITY = 10  # Steps within which a false trail or a decoy draws one who is on an errand.
PATIENCE = 10  # Turns for which it waits to get by, before it gives a stop up.
CROWD_STEPS = 5
YIELD_TURNS = 45  # Between one of a stop's real goods and the next.
DELIVERED = "delivered"  # The floor's counter.
_STAYED = "stayed"  # An actor's counter.
BLOCKED = "blocked"  # An actor's timer.

WORK = Action("work", "is at work", planted=True)
MAUL = Action("maul", "strikes its prey", shape="blow", planted=True)
LEARNED = EventKind("learned", "You see what {who} is about. {rule}", "cyan")
STRUCK_RICH = EventKind("yielded", "{Who} sets off with {a_thing}.", "accent")
ROBBED = EventKind("robbed", "{Who} robs {whom} of {a_thing}.", "orange")
CARRIED_OFF = EventKind("carried_off", "{Who} carries the {thing} off the floor.", "orange")
REMADE = EventKind("remade", "{Who} has seen to the {thing}.", "dim")


class Busy(Mood):
    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        if board is None:
            return Plan(REST, actor.at, deed=_skip_round)
        value = board.at(actor.at)
        if not value:
            return Plan(WORK, actor.at, deed=_work)
        if value > CROWD_STEPS or next_step(board, actor.at, world):
            return None
        # The goal is crowded. It waits for its own pack, but not for strangers.
        if any(
            m.last is WORK and m.pack == actor.pack and m is not actor for m in world.floor.monsters.values()
        ):
            return Plan(REST, actor.at)
        return Plan(WORK, actor.at, deed=_work) if value == 1 and _is_roomless(world, actor) else None

    def on_blocked(self, world: World, actor: Actor) -> None:
        """Timers run down by one a turn, so this one grows only while it is blocked more often than not."""
        actor.status[BLOCKED] = actor.status.get(BLOCKED, 0) + 2
        errand = world.catalog.errands.get(actor.errand)
        if actor.status[BLOCKED] > PATIENCE and errand and not errand.opens:
            del actor.status[BLOCKED]
            if bound := next_stop(world, actor, WARY):
                _go_on(world, actor, bound.number)


def _is_roomless(world: World, actor: Actor) -> bool:
    """An item has to be reached, and so is always worth the wait."""
    bound = next_stop(world, actor, WARY)
    waited = BLOCKED in actor.status or actor.last is WORK
    return waited and bound is not None and bound.stop.to not in world.catalog.items


class Keyed(Busy):
    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        """It waits for a lock to open, and never breaks one."""
        step = board and next_step(board, actor.at, world)
        shut = step and world.floor.land.kind(step).locked
        return Plan(WAIT_TURN, actor.at) if shut else super().arrive(world, actor, board)


class Prowling(Busy):
    def arrive(self, world: World, actor: Actor, board: Board | None) -> Plan | None:
        bound, land = next_stop(world, actor, WARY), world.floor.land
        for other in quarry(world, actor, bound.stop) if bound else ():
            if bound and land.in_reach(actor.at, other.at):
                return Plan(MAUL if bound.stop.does == "kill" else WORK, other.at, deed=_work)
        return None


_LEADS = "steps to the next stop of its errand"
BUSY = Busy("busy", "dim", "It is on an errand.", board="errand", leads=_LEADS, roams=True)
KEYED = Keyed("calling", "dim", "Its errand leads through a lock.", board="errand", leads=_LEADS, roams=True)
PROWLING = Prowling(
    "prowling",
    "violet",
    "Its errand is another monster.",
    board="errand",
    leads=_LEADS,
    roams=True,
    brawls=True,
)


def on_errand(boards: Boards, actor: Actor, manner: str = WARY) -> Urge:
    world = boards.world
    if boards.has_goals and (distracted := _distraction(boards, actor)):
        return distracted
    bound = next_stop(world, actor, manner)
    if bound is None:
        return Urge(BUSY)
    board = world.floor.land.board(bound.gait, bound.goals, None, boards.marks(bound.gait))
    visits = bound.goals[0][0] in world.floor.monsters and quarry(world, actor, bound.stop)
    return Urge(PROWLING if visits else KEYED if world.catalog.errands[actor.errand].keyed else BUSY, board)


def _distraction(boards: Boards, actor: Actor) -> Urge | None:
    near = [goal for goal in boards.goals("trail") if reach(goal[0], actor.at) <= CURIOSITY]
    if near and (urge := on_trail(boards, actor)) and urge.board and urge.board.at(actor.at) <= 2 * CURIOSITY:
        return urge
    decoys = tuple(goal for goal in boards.goals("hunt") if goal[0] in boards.world.floor.tokens)
    board = boards.flood(WARY + actor.breed.gait, decoys, CURIOSITY) if decoys else None
    return Urge(LURED, board) if board and board.at(actor.at) != UNREACHED else None


def _skip_round(world: World, actor: Actor, plan: Plan) -> None:
    """No stop of this round can be reached, but one of the next may be."""
    if errand := world.catalog.errands.get(actor.errand):
        world.floor.packs[actor.pack].waypoint += len(errand.stops)


def _go_on(world: World, actor: Actor, number: int) -> None:
    world.floor.packs[actor.pack].waypoint = number + 1
    for member in world.floor.monsters.values():
        if member.pack == actor.pack:
            member.counters.pop(_STAYED, None)


def _work(world: World, actor: Actor, plan: Plan) -> None:
    if (bound := next_stop(world, actor, WARY)) is None:
        return
    stop = bound.stop
    actor.counters[_STAYED] = actor.counters.get(_STAYED, 0) + 1
    if actor.counters[_STAYED] < stop.stays:
        return
    if stop.does == "leave":
        _hand_over(world, actor, "away")
        actor.last = DEPART
        dismiss(world.floor, actor)
    elif _visit(world, actor, stop, plan.to) if plan.to != actor.at else _labour(world, actor, stop):
        _go_on(world, actor, bound.number)
        _show(world, actor)


def _visit(world: World, actor: Actor, stop: Stop, at: Pos) -> bool:
    """Return whether it has done what it came to another monster for."""
    other = world.floor.monsters[at]
    if stop.does == "kill":
        strike(world, actor, [at])
        return other.hp <= 0
    if stop.does == "rob":
        world.tell(ROBBED, at, actor.label, other.label, other.carrying[0])
        actor.carrying, other.carrying = (*actor.carrying, other.carrying[0]), other.carrying[1:]
    return True


def _labour(world: World, actor: Actor, stop: Stop) -> bool:
    floor, here = world.floor, actor.at
    if stop.gives:
        _hand_over(world, actor, stop.gives)
    if floor.items.get(here) == stop.to:
        actor.carrying += (pick_up(floor, here),)
    elif here in floor.tokens and floor.tokens[here].item == stop.to:
        del floor.tokens[here]
    if stop.takes and not actor.carrying:
        actor.carrying = (_produce(world, actor, stop),)
    if stop.makes and stop.to in world.catalog.tiles:
        sites = [at for at in floor.land.find(world.catalog.tiles[stop.to]) if reach(at, here) <= 2][:1]
        if stop.makes in world.catalog.tiles and sites:
            _remake(world, actor, sites[0], stop)
    return True


def _remake(world: World, actor: Actor, at: Pos, stop: Stop) -> None:
    floor = world.floor
    lay(floor, [at], stop.makes, stop.lasts)
    world.tell(REMADE, at, actor.label, what=stop.makes)
    if is_known(world, actor):
        learn(world, [at])


def _produce(world: World, actor: Actor, stop: Stop) -> str:
    """Real goods are few and come slowly, so there is always traffic and never a farm."""
    counters, name = world.floor.counters, f"yield of {stop.to}"
    made = counters.get(name, 0)
    if made >= len(stop.yields) or made * YIELD_TURNS > world.turns_here():
        return stop.takes
    counters[name] = made + 1
    world.tell(STRUCK_RICH, actor.at, actor.label, what=stop.yields[made])
    return stop.yields[made]


def _hand_over(world: World, actor: Actor, where: str) -> None:
    floor, prize = world.floor, world.plan.hoard[:1]
    hoard = next((at for at, name in floor.items.items() if name in prize and at in floor.hoarded), actor.at)
    for name in goods(world, actor):
        if where == "away":
            floor.counters[f"lost {name}"] = 1
            world.tell(CARRIED_OFF, actor.at, actor.label, what=name)
        else:
            floor.hoarded |= {drop(floor, name, hoard if where == "hoard" else actor.at)}
    floor.counters[DELIVERED] = floor.counters.get(DELIVERED, 0) + len(actor.carrying)
    actor.carrying = ()


def goods(world: World, actor: Actor) -> list[str]:
    """Return what it carries that is of any use to the hero."""
    return [name for name in actor.carrying if world.catalog.items[name].use != "load"]


def _show(world: World, actor: Actor) -> None:
    hero, name = world.hero, watching(actor)
    if (
        hero.hp > 0
        and actor.hp > 0
        and hero.counters.get(name, 0) < STOPS_TO_LEARN
        and is_known(world, actor)
    ):
        hero.counters[name] = hero.counters.get(name, 0) + 1
        if hero.counters[name] == STOPS_TO_LEARN:
            world.tell(LEARNED, actor.at, actor.label, what=actor.errand)
