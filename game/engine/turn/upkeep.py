"""What time does at the end of every turn: machines, fading things, the lamp."""

from typing import Final

from game.core.geometry import DIRECTIONS, Pos
from game.engine.state.events import YOU
from game.engine.state.vocabulary import HAUNTED, SPENT, WAIT_TURN
from game.engine.state.world import Token, World
from game.engine.turn.belongings import burn_oil, has_prize
from game.engine.turn.objectives import decide_objective
from game.engine.turn.placing import new_pack, reshape, spawn

HAUNT_DISTANCE: Final = 8


def upkeep(world: World) -> None:
    floor = world.floor
    for ground, tiles in floor.land.machines():
        if ground.machine is not None:
            ground.machine.tick(world, tiles, ground)
    if floor.timers:
        _run_timers(world)
    if floor.tokens:
        for at in list(floor.tokens):
            wear_out(world, at)
    for monster in floor.monsters.values():
        if monster.status:
            monster.status = _counted_down(monster.status)
    if floor.status:
        _count_down_floor(world)
    if world.hero.hp > 0:
        _pass_time_for_hero(world)
    world.turn += 1
    decide_objective(world, False)


def wear_out(world: World, at: Pos) -> None:
    tokens = world.floor.tokens
    token = tokens[at]
    if token.turns > 1:
        tokens[at] = Token(token.item, token.turns - 1)
    else:
        del tokens[at]
        if world.catalog.items[token.item].use == "throw":
            world.tell(SPENT, at, what=token.item)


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


def _pass_time_for_hero(world: World) -> None:
    hero, tuning = world.hero, world.catalog.tuning
    hero.waited = hero.last is WAIT_TURN
    if hero.status:
        hero.status = _counted_down(hero.status)
    scentless = world.floor.land.kind(hero.at).washes or hero.perk("scentless") != 0
    hero.trail.append(None if scentless else hero.at)
    del hero.trail[: -tuning.scent_turns]
    burn_oil(world, 1)
    for trait in hero.hooks().after_action:
        trait.after_action(world, hero)
    every: int = tuning.alarm_turns if has_prize(world) else 0 if hero.oil else tuning.haunt_turns
    if every and world.turn % every == 0:
        _haunt(world, (tuning.alarm if has_prize(world) else "") or tuning.haunt)


def _haunt(world: World, breed: str) -> None:
    """Bring a haunt out of the rock, from a different side each time."""
    floor, (x, y) = world.floor, world.hero.at
    for turn in range(len(DIRECTIONS)):
        dx, dy = DIRECTIONS[(floor.next_id + turn) % len(DIRECTIONS)]
        at = x + dx * HAUNT_DISTANCE, y + dy * HAUNT_DISTANCE
        if floor.land.inside(at) and at not in world:
            haunt = spawn(floor, world.catalog.breeds[breed], at, new_pack(floor, at))
            world.tell(HAUNTED, at, haunt.label, YOU)
            return
