"""A monster's mind: pick a board by mood, read the nine tiles around, and choose. It changes nothing."""

from typing import Final

from game.boards.step import next_step
from game.core.geometry import DIRECTIONS, Pos, moved
from game.engine.state.boards import Boards
from game.engine.state.events import Decision, Plan, Urge
from game.engine.state.vocabulary import (
    ASLEEP,
    BATTER,
    HELD,
    IDLE,
    PAUSE,
    REST,
    SLEEP,
    STEP,
    STRIKE,
    WAIT_TURN,
    WAKE,
    WAKING,
)
from game.engine.state.world import WINDED, Actor, World
from game.engine.turn.moving import blows_to_enter

MARKED_BY: Final = "marked by"  # Counts which of several marking abilities has marked the actor's `threat`.


def decide(boards: Boards, monster: Actor) -> Decision:
    here, mood = monster.at, monster.mood
    plan: Plan | None = None
    if mood is ASLEEP:
        plan = Plan(SLEEP, here)
    elif monster.delay:
        plan = Plan(HELD, here)
    elif mood is WAKING:
        plan = Plan(WAKE, here)
    elif monster.threat:
        plan = _release(monster)
    if plan is not None:
        return Decision(monster.id, monster.sheet.id, here, Urge(mood), plan)
    urge = choose_urge(boards, monster)
    plan = _use_ability(boards.world, monster, urge) or _follow(boards.world, monster, urge)
    return Decision(monster.id, monster.sheet.id, here, urge, plan)


def choose_urge(boards: Boards, monster: Actor) -> Urge:
    """Return the first of the breed's desires that applies, unless a status or an order overrules them."""
    if monster.status:
        for name, status in boards.world.catalog.statuses.items():
            if name in monster.status:
                urge = status.urge(boards, monster)
                if urge is not None:
                    return urge
    for captain in boards.captains:
        if captain.pack == monster.pack and captain is not monster and captain.hp > 0:
            for trait in captain.hooks().order:
                urge = trait.order(boards, captain, monster)
                if urge is not None:
                    return urge
    sheet = monster.sheet
    for desire, needs in zip(sheet.desires, sheet.needs):  # noqa: B905 - mypyc unrolls only a plain zip
        urge = desire.urge(boards, monster) if not needs or boards.goals(needs) else None
        if urge is not None:
            return urge
    return Urge(IDLE)


def _release(monster: Actor) -> Plan | None:
    """There may be no such ability, if the content has changed since the run was saved."""
    markers = [ability for ability in monster.sheet.abilities if ability.marks]
    return markers[monster.counters.get(MARKED_BY, 0) % len(markers)].release(monster) if markers else None


def _use_ability(world: World, monster: Actor, urge: Urge) -> Plan | None:
    for ability in monster.sheet.abilities:
        if not urge.mood.wild and ability.ready(monster):
            plan = ability.plan(world, monster, urge)
            if plan is not None:
                return plan
    return None


def _follow(world: World, monster: Actor, urge: Urge) -> Plan:
    here, board, hooks = monster.at, urge.board, monster.hooks()
    for trait in hooks.interrupt:
        plan = trait.interrupt(world, monster)
        if plan is not None:
            return plan
    step = None if board is None else next_step(board, here, world)
    victim = _victim(world, monster, urge, step) if monster.sheet.damage else None
    if victim is not None:
        return _blow(world, monster, victim)
    plan = urge.mood.arrive(world, monster, board)
    if plan is not None:
        return plan
    if board is None:
        return Plan(REST, here)
    if step is None:
        return Plan(WAIT_TURN, here)
    if monster.sheet.pace == "still" or WINDED in monster.status:
        return Plan(PAUSE, here)
    for trait in hooks.may_step:
        if not trait.may_step(world, monster):
            return Plan(PAUSE, here)
    return Plan(BATTER if blows_to_enter(world, monster, step) else STEP, step)


def _blow(world: World, monster: Actor, at: Pos) -> Plan:
    for ability in monster.sheet.abilities:
        plan = ability.blow(world, monster, at) if ability.ready(monster) else None
        if plan is not None:
            return plan
    return Plan(STRIKE, at)


def _victim(world: World, monster: Actor, urge: Urge, step: Pos | None) -> Pos | None:
    """Return the tile to strike, if any."""
    land, hero, mood = world.floor.land, world.hero, urge.mood
    gait = monster.sheet.gait
    in_reach = hero.hp > 0 and land.in_reach(monster.at, hero.at, gait)
    if in_reach and mood.strikes_hero(world, monster, urge.board, step):
        return hero.at
    blocked = step is None and urge.board is not None and not mood.roams and monster.is_enemy_of(hero)
    if monster.grudge >= 0 or mood.brawls or blocked:
        for direction in DIRECTIONS:
            other = world.floor.monsters.get(moved(monster.at, direction))
            if other is None or not land.in_reach(monster.at, other.at, gait):
                continue
            if mood.hates(monster, urge.board, other) or (blocked and other.is_enemy_of(monster)):
                return other.at
    return None
