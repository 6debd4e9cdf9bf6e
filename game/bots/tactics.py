"""The careful bot in a fight. It tries a few plans on a rehearsal, as a player does by aiming and looking."""

from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf

from game.boards.flood import UNREACHED
from game.boards.step import next_step
from game.bots.choices import likely_aims, usable
from game.bots.playout import play_on
from game.bots.travel import HAZARD_COST, threats, travel_board
from game.core.geometry import DIRECTIONS, Pos, heading, moved, reach
from game.engine.foresight.forecast import rehearsal
from game.engine.foresight.routes import Outlook
from game.engine.state.catalog import Item
from game.engine.state.commands import WAIT, Command, Refused
from game.engine.state.land import Goals, positions
from game.engine.state.world import Actor, World
from game.engine.turn.advance import advance
from game.engine.turn.verbs import command_for, price_of

GOOD_ENOUGH = 2.5  # Health. A plan that costs no more is not worth bettering.
MOST_AIMS = 6
DEADLY_TURNS = 10
STAND_STEPS = 4  # How far it will walk to a better place, and three times as far from slow monsters.
MOST_STANDS = 6
MOST_POSITIONS = 150
_FREE = ("tool", "action")
_MOVES = (*(Command("move", way) for way in DIRECTIONS), WAIT)


@dataclass(frozen=True)
class Tactic:
    commands: tuple[Command, ...]
    cost: float  # In health: what it expects to lose, with the price of any item.


def best_tactic(world: World, known: list[Actor], edits: bool) -> Tactic:
    """Try the cheap plans first: stand and fight, the tool, a better place and the tool there, then items."""
    start = rehearsal(world, involved(world, known))
    kit = [item for item in usable(world) if edits or not (item.board or item.use == "action")]
    tools, items = [i for i in kit if i.use in _FREE], [i for i in kit if i.use not in _FREE]
    best, charge = _try(Tactic((), inf), start, (), ()), charge_price(world)
    if charge and best.cost <= charge:
        return best
    best = _uses(best, start, (), tools, charge)
    if best.cost > GOOD_ENOUGH and any(reach(m.at, world.hero.at) <= 2 for m in known):
        for way in DIRECTIONS:
            best = _try(best, start, (), (Command("move", way),))
    coming = threats(world, known)
    farthest = STAND_STEPS * (3 if all(monster.breed.pace == "slow" for monster in coming) else 1)
    for stand in _stands(world, farthest) if best.cost > GOOD_ENOUGH + charge else ():
        there, walk = walk_to(start, stand, farthest)
        if walk and not there.outcome:
            lost = world.hero.hp - there.hero.hp + 0.1 * len(walk)
            if lost < best.cost:
                ready = [item for item in usable(there) if item.use == "tool" and edits]
                best = _uses(_try(best, there, walk, (), lost), there, walk, ready, lost + charge)
        if best.cost <= GOOD_ENOUGH + charge:
            break
    price = max(3.0, world.hero.hp * (0.3 if sum(world.hero.inventory.values()) < 5 else 0.15))
    return _uses(best, start, (), items, price) if best.cost > price else best


def involved(world: World, known: list[Actor]) -> list[Actor]:
    """Leave out those who are far off on business of their own, which halves the work."""
    packs, here = world.floor.packs, world.hero.at
    return [
        m
        for m in known
        if not m.errand
        or (m.breed.damage and (packs[m.pack].target or reach(m.at, here) < 7))
        or reach(m.at, here) < 3
    ]


def charge_price(world: World) -> float:
    """Return the health that the oil for one charge would buy. Near death it counts for less."""
    fit = min(1.0, 2 * world.hero.hp / world.hero.max_hp - 0.3)
    return max(0.2, fit) * price_of(world, "fill") / max(1, price_of(world, "rest"))


def deadliest(world: World, known: list[Actor]) -> Command | None:
    """Return whichever aim of whichever tool leaves fewest alive, whatever it costs."""
    start, outlook, best = rehearsal(world, known), Outlook(world, WAIT, known), dict[int, Command]()
    for item in (item for item in usable(world) if item.use == "tool"):
        for at in likely_aims(world, item, known, outlook)[:MOST_AIMS]:
            advance(twin := start.fork(), command_for(item, at))
            for _ in range(DEADLY_TURNS):
                if not twin.outcome:
                    advance(twin, WAIT)
            best.setdefault(len(twin.floor.monsters), command_for(item, at))
    return best[min(best)] if best else None


def helpful_aims(world: World, item: Item, known: list[Actor], outlook: Outlook) -> list[Pos]:
    """Return the likely aims that turn out better than waiting, the best first and no two alike."""
    start = rehearsal(world, known)
    waiting = _try(Tactic((), inf), start, (), (WAIT,))
    aims: dict[float, Pos] = {}
    for at in likely_aims(world, item, known, outlook)[: 2 * MOST_AIMS]:
        if (tactic := _try(waiting, start, (), (command_for(item, at),), 0.5)) is not waiting:
            aims.setdefault(tactic.cost, at)
    return [aims[cost] for cost in sorted(aims)]


def better_stand(world: World, known: list[Actor]) -> Pos | None:
    """Return where the careful bot would walk before it used the tool, if that is its plan."""
    commands, at = best_tactic(world, known, edits=True).commands, world.hero.at
    for command in commands[:-1]:
        at = moved(at, command.at or (0, 0))
    return at if len(commands) > 1 and commands[-1].verb == "tool" and at != world.hero.at else None


def slip_past(world: World, known: list[Actor], goals: Goals, health_in_steps: int) -> list[Command]:
    """Return the moves to a goal that lose least health to the known monsters, by a short search."""
    board, start = travel_board(world, goals), rehearsal(world, known)
    waiting, met = [(0, 0, start, list[Command]())], set[object]()
    best: tuple[int, list[Command]] = UNREACHED, []
    for count in range(MOST_POSITIONS):
        if not waiting:
            break
        _, _, here, moves = heappop(waiting)
        if moves and next_step(board, here.hero.at) is None:
            return moves
        for number, command in enumerate(_MOVES):
            twin = here.fork()
            try:
                advance(twin, command)
            except Refused:
                continue
            lost, left = world.hero.hp - twin.hero.hp, board.at(twin.hero.at)
            position = twin.hero.at, lost, *((m.at, len(m.status)) for m in twin.floor.monsters.values())
            if not twin.outcome and position not in met:
                met.add(position)
                line, cost = [*moves, command], health_in_steps * lost + left
                heappush(waiting, (len(line) // 2 + cost, count * len(_MOVES) + number, twin, line))
                best = min(best, (cost, line), key=lambda each: each[0])
    return best[1]


def _try(
    best: Tactic, world: World, before: tuple[Command, ...], commands: tuple[Command, ...], price: float = 0
) -> Tactic:
    """Return the cheaper of `best` and a new plan."""
    twin = world.fork()
    try:
        for command in commands:
            advance(twin, command)
    except Refused:
        return best
    cost = price + play_on(world, twin, best.cost - price)
    return Tactic((*before, *commands), cost) if cost < best.cost else best


def _uses(best: Tactic, world: World, before: tuple[Command, ...], items: list[Item], price: float) -> Tactic:
    """Return the cheapest of `best` and each item at its likeliest aims."""
    if not items:
        return best
    cast = [m for m in world.floor.monsters.values() if m.id not in (world.offstage or ())]
    cast.sort(key=lambda monster: reach(monster.at, world.hero.at))
    outlook = Outlook(world, WAIT, cast, 16)
    for item in items:
        cost = price * (0.1 if item.lands else 1) + 0.1  # What can be picked up again is nearly free.
        for at in likely_aims(world, item, cast, outlook)[: MOST_AIMS if item.use == "tool" else 4]:
            best = _try(best, world, before, (command_for(item, at),), cost)
    return best


def _stands(world: World, farthest: int) -> list[Pos]:
    """Return a few places to wait in: beside hazards and in narrows first, no two of them close."""
    known, here = world.floor.known, world.hero.at
    steps, ground = travel_board(world, ((here, 0),)), known.ground(world.hero.breed.gait)
    near = positions(steps.values <= farthest)

    def appeal(at: Pos) -> tuple[int, int]:
        around = ground.neighbours(at)
        return -3 * any(known.kind(each).dangerous for each in around) - (len(around) <= 2), steps.at(at) * (
            1 if farthest > STAND_STEPS else -1
        )

    stands: list[Pos] = []
    for at in sorted(near, key=appeal):
        if all(reach(at, other) > 1 for other in (*stands, here)) and not known.kind(at).avoided:
            stands.append(at)
    return stands[:MOST_STANDS]


def walk_to(world: World, goal: Pos, farthest: int) -> tuple[World, tuple[Command, ...]]:
    twin, walk = world.fork(), list[Command]()
    board = travel_board(world, ((goal, 0),))
    while twin.hero.at != goal and not twin.outcome and len(walk) < farthest:
        step = next_step(board, twin.hero.at, twin)
        if step is None or board.at(step) >= min(UNREACHED, HAZARD_COST):
            return twin, ()
        walk.append(Command("move", heading(twin.hero.at, step)))
        try:
            advance(twin, walk[-1])
        except Refused:
            return twin, ()
    return twin, tuple(walk)
