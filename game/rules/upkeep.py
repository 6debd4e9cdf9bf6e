"""What time does at the end of every turn: fire, fading things, the lamp."""

from game.core import terrain as tile
from game.core.geometry import DIRECTIONS, Pos, moved
from game.rules.belongings import has_lodestone
from game.rules.events import YOU
from game.rules.harm import hurt
from game.rules.moving import ignores
from game.rules.placing import cover, new_pack, reshape, spawn
from game.rules.world import Lure, World

WILDFIRE_TURNS = 4
LOW_OIL = 100
HAUNT_DISTANCE = 8


def upkeep(world: World) -> None:
    floor = world.floor
    if floor.timers:
        _burn(world)
        _run_timers(world)
    for at, lure in list(floor.lures.items()):
        wear_out(world, at, lure)
    for monster in floor.monsters.values():
        if monster.status:
            monster.status = {name: turns - 1 for name, turns in monster.status.items() if turns > 1}
    if floor.frozen:
        floor.frozen -= 1
        if not floor.frozen:
            world.tell("thawed", world.hero.at, YOU)
    if world.hero.hp > 0:
        _pass_time_for_hero(world)
    world.turn += 1


def wear_out(world: World, at: Pos, lure: Lure) -> None:
    if lure.turns > 1:
        world.floor.lures[at] = Lure(lure.item, lure.turns - 1)
    else:
        del world.floor.lures[at]
        world.tell("spent", at, what=lure.item)


def burn_oil(world: World, amount: int) -> None:
    hero = world.hero
    before, hero.oil = hero.oil, max(0, hero.oil - amount)
    if before and not hero.oil:
        world.tell("lamp_out", hero.at, YOU)
    elif hero.oil <= LOW_OIL < before:
        world.tell("lamp_low", hero.at, YOU)


def _burn(world: World) -> None:
    floor, fire = world.floor, world.catalog.terrain[tile.FIRE]
    flames = sorted(at for at in floor.timers if floor.land.tile(at) == tile.FIRE)
    for at in flames:
        if (body := world.body_at(at)) and not ignores(world, body, fire):
            hurt(world, body, fire.damage, fire.id)
    beside = [moved(at, direction) for at in flames for direction in DIRECTIONS[:4]]
    cover(floor, [at for at in beside if floor.land.kind(at).burns], tile.FIRE, WILDFIRE_TURNS)


def _run_timers(world: World) -> None:
    floor = world.floor
    floor.timers = {at: (turns - 1, under) for at, (turns, under) in floor.timers.items()}
    expired = {at: under for at, (turns, under) in floor.timers.items() if turns <= 0}
    # The hero knows that these do not last. Remembering them would close ways that are open again.
    remembered = {at: under for at, under in expired.items() if floor.known.tile(at) == floor.land.tile(at)}
    if remembered:
        floor.known = floor.known.changed(remembered)
    reshape(floor, expired)


def _pass_time_for_hero(world: World) -> None:
    hero, tuning = world.hero, world.catalog.tuning
    hero.braced = int(hero.last == "wait")
    scentless = world.floor.land.tile(hero.at) == tile.WATER or world.perk("scentless")
    hero.trail = (*hero.trail, None if scentless else hero.at)[-tuning.scent_turns :]
    burn_oil(world, 1)
    every = tuning.alarm_turns if has_lodestone(world) else 0 if hero.oil else tuning.haunt_turns
    if every and world.turn % every == 0:
        _haunt(world)


def _haunt(world: World) -> None:
    """Bring a haunt out of the rock, from a different side each time."""
    floor, (x, y) = world.floor, world.hero.at
    for turn in range(len(DIRECTIONS)):
        dx, dy = DIRECTIONS[(floor.next_id + turn) % len(DIRECTIONS)]
        at = x + dx * HAUNT_DISTANCE, y + dy * HAUNT_DISTANCE
        if floor.land.inside(at) and at not in world:
            haunt = spawn(floor, world.catalog.breeds[world.catalog.tuning.haunt], at, new_pack(floor, at))
            world.tell("haunted", at, haunt.label, YOU)
            return
