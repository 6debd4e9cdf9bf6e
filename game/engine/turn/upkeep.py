"""What time does at the end of every turn: machines, fading things, and the rules of the run."""

from game.core.geometry import Pos
from game.engine.state.events import YOU
from game.engine.state.vocabulary import SPENT, WAIT_TURN
from game.engine.state.world import Token, World
from game.engine.turn.objectives import decide_objective
from game.engine.turn.placing import reshape


def upkeep(world: World) -> None:
    floor, hero = world.floor, world.hero
    for ground, tiles in floor.land.machines():
        if ground.machine is not None:
            ground.machine.tick(world, tiles, ground)
    if floor.timers:
        _run_timers(world)
    if floor.tokens:
        for at in list(floor.tokens):
            if at in floor.tokens:
                wear_out(world, at)
    for monster in floor.monsters.values():
        if monster.status:
            monster.status = _counted_down(monster.status)
    if floor.status:
        _count_down_floor(world)
    alive = hero.hp > 0
    if alive:
        hero.waited = hero.last is WAIT_TURN
        if hero.status:
            hero.status = _counted_down(hero.status)
    for rule in world.rules.pass_time:
        rule.pass_time(world)
    for trait in hero.hooks().after_action if alive else ():
        trait.after_action(world, hero)
    for rule in world.rules.end_turn:
        rule.end_turn(world)
    world.turn += 1
    decide_objective(world, False)


def wear_out(world: World, at: Pos) -> None:
    tokens = world.floor.tokens
    token = tokens[at]
    if token.turns > 1:
        tokens[at] = Token(token.item, token.turns - 1)
    else:
        del tokens[at]
        item = world.catalog.items[token.item]
        if item.use == "throw":
            world.tell(SPENT, at, what=token.item)
        if item.effect is not None:
            item.effect.on_spent(world, at)


def _counted_down(timers: dict[str, int]) -> dict[str, int]:
    return {name: turns - 1 for name, turns in timers.items() if turns > 1}


def _count_down_floor(world: World) -> None:
    for name, turns in world.floor.status.items():
        status = world.catalog.statuses.get(name)
        if turns <= 1 and status is not None and status.ends is not None:
            world.tell(status.ends, world.hero.at, YOU)
    world.floor.status = _counted_down(world.floor.status)


def _run_timers(world: World) -> None:
    floor = world.floor
    floor.timers = {at: (turns - 1, under) for at, (turns, under) in floor.timers.items()}
    expired = {at: under for at, (turns, under) in floor.timers.items() if turns <= 0}
    # The hero knows that these do not last. Remembering them would close ways that are open again.
    remembered = {at: under for at, under in expired.items() if floor.known.tile(at) == floor.land.tile(at)}
    if remembered and world.offstage is None:
        floor.known = floor.known.changed(remembered)
    reshape(floor, expired)
