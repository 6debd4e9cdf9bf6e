"""The monsters' half of a turn."""

from game.core.geometry import DIRECTIONS, moved, reach
from game.engine.state.boards import Boards
from game.engine.state.events import Decision, Watcher
from game.engine.state.vocabulary import BATTER, FLIT, HELD, SLEEP, STEP, STRIKE, WAIT_TURN, WAKE, WOKEN
from game.engine.state.world import WINDED, Actor, World
from game.engine.turn.decide import decide
from game.engine.turn.harm import strike
from game.engine.turn.moving import batter, can_slide, place
from game.engine.turn.noticing import by_id, perceive


def move_monsters(world: World, watcher: Watcher | None) -> None:
    monsters = by_id(world)
    perceive(world, monsters)
    boards = Boards(world, monsters)
    done: set[int] = set()
    for monster in _in_turn_order(world, monsters):
        if monster.hp <= 0 or monster.id in done:
            continue
        decision = decide(boards, monster)
        if decision.action is WAIT_TURN and _unblock(boards, monster, decision, done, watcher):
            continue
        carry_out(world, monster, decision, watcher)
        if monster.last is not WAIT_TURN:
            done.add(monster.id)
        if monster.last is STEP and monster.hp > 0 and (monster.sheet.pace == "fast" or monster.mood.hurries):
            # Speed is a second step, never a second blow.
            again = decide(boards, monster)
            if again.action is STEP:
                carry_out(world, monster, again, watcher)
        if monster.last is STEP and _has_company(world, monster):
            for rule in world.rules.on_stepping_up:
                rule.on_stepping_up(boards, monster, watcher)


def _unblock(boards: Boards, monster: Actor, own: Decision, done: set[int], watcher: Watcher | None) -> bool:
    return any(rule.unblock(boards, monster, own, done, watcher) for rule in boards.world.rules.unblock)


def _in_turn_order(world: World, monsters: list[Actor]) -> list[Actor]:
    """Nearest first, so that a queue moves as one. Random movers last, so that they spoil no forecast."""
    offstage, here, count = world.offstage, world.hero.at, len(monsters)
    felt = world.floor.land.steps_from(here) if world.rules.read else None
    ranks: list[int] = []
    for index, monster in enumerate(monsters):
        if offstage is None or monster.id not in offstage:
            distance = reach(monster.at, here) if felt is None else min(felt.at(monster.at), 5000)
            ranks.append((distance + (10_000 if _is_erratic(world, monster) else 0)) * count + index)
    return [monsters[rank % count] for rank in sorted(ranks)]


def _is_erratic(world: World, monster: Actor) -> bool:
    for name in monster.status:
        status = world.catalog.statuses.get(name)
        if status is not None and status.erratic:
            return True
    return monster.hooks().erratic


def _has_company(world: World, monster: Actor) -> bool:
    """Is there anyone beside it whom it might strike? This only spares deciding again."""
    return reach(monster.at, world.hero.at) == 1 or monster.grudge >= 0 or monster.mood.brawls


def carry_out(world: World, monster: Actor, decision: Decision, watcher: Watcher | None) -> None:
    if watcher is not None:
        watcher(decision)
    action, deed = decision.action, decision.plan.deed
    monster.mood, monster.last = decision.mood, action
    if deed is not None:
        deed(world, monster, decision.plan)
    elif action is STEP:
        place(world, monster, decision.to)
        if monster.sheet.pace == "slow":
            monster.status[WINDED] = 2
    elif action is SLEEP or action is HELD:
        monster.delay = max(0, monster.delay - 1)
    elif action is STRIKE:
        strike(world, monster, [decision.to])
    elif action is WAIT_TURN:
        monster.mood.on_blocked(world, monster)
    elif action is WAKE:
        monster.mood = WOKEN
    elif action is BATTER:
        batter(world, monster, decision.to)
    elif action is FLIT:
        _flit(world, monster)
    for trait in monster.hooks().after_action:
        if monster.hp > 0:
            trait.after_action(world, monster)


def _flit(world: World, monster: Actor) -> None:
    ways = [moved(monster.at, direction) for direction in DIRECTIONS]
    free = [at for at in ways if can_slide(world, monster, monster.at, at)]
    if free and world.offstage is None:  # A forecast must not give the draw away.
        place(world, monster, world.rng.pick(free))
