"""The turn: a command goes in, the monsters answer, and events come out."""

from typing import Final

from game.core.geometry import DIRECTIONS, Pos, moved, reach
from game.core.terrain import DOOR, OPEN_DOOR
from game.engine.state.commands import Command, Refused
from game.engine.state.costs import HANDS
from game.engine.state.events import YOU, Event, Watcher
from game.engine.state.vocabulary import (
    BATTER,
    CLOSE,
    CLOSED,
    HELD,
    REST,
    STEP,
    STRIKE,
    TAKE,
    USE,
    WAIT_TURN,
    Action,
)
from game.engine.state.world import World
from game.engine.turn.belongings import burn_oil, gather, swap_gear
from game.engine.turn.harm import heal
from game.engine.turn.items import use_item, use_tool
from game.engine.turn.knowledge import lamp_radius, look_around, note_items, read_minds
from game.engine.turn.moving import batter, blows_to_enter, place, tread
from game.engine.turn.placing import reshape
from game.engine.turn.round import move_monsters
from game.engine.turn.stairs import choose, descend
from game.engine.turn.upkeep import upkeep
from game.engine.turn.weapons import attack, land_blow, passing_blows

RULES_VERSION: Final = 2  # Raised whenever the same commands could play out differently.


def advance(world: World, command: Command, watcher: Watcher | None = None) -> list[Event]:
    """Carry out one command, or raise `Refused` with the world untouched."""
    verb: str = command.verb
    if world.outcome:
        raise Refused("The run is over.")
    if verb == "choose":
        choose(world, command.what)
    elif world.offer:
        raise Refused("Choose first.")
    elif verb == "descend":
        descend(world)
    else:
        _take_turn(world, command, watcher)
    return _take_events(world)


def pass_time(world: World, watcher: Watcher | None = None) -> list[Event]:
    """Let the monsters have a turn in a world whose hero is dead, or was never there."""
    _play_round(world, watcher)
    look_around(world)
    return _take_events(world)


def rest_cost(world: World) -> int:
    """Return the oil that resting burns for each point of health."""
    price: int = world.catalog.tuning.rest_oil
    return max(0, price - world.hero.perk("thrift"))


def _take_turn(world: World, command: Command, watcher: Watcher | None) -> None:
    """The view is worked out again only when the hero's place, the terrain or the lamp has changed."""
    hero = world.hero
    at, land, lamp = hero.at, world.floor.land, lamp_radius(world)
    hero.last = _do_command(world, command)
    if hero.at != at or world.floor.land is not land or lamp_radius(world) != lamp:
        at, land, lamp = hero.at, world.floor.land, lamp_radius(world)
        look_around(world)
    _play_round(world, watcher)
    while hero.delay and not world.outcome:
        hero.delay -= 1
        hero.last = HELD
        _play_round(world, watcher)
    if world.offstage is not None:
        return
    if hero.at != at or world.floor.land is not land or lamp_radius(world) != lamp:
        look_around(world)
    else:
        read_minds(world)
        note_items(world)


def _play_round(world: World, watcher: Watcher | None) -> None:
    start = world.hero.at
    move_monsters(world, watcher)
    if world.hero.at != start:
        gather(world)
    upkeep(world)


def _take_events(world: World) -> list[Event]:
    events, world.events = world.events, []
    return events


def _do_command(world: World, command: Command) -> Action:
    """Do it, and return the action that it turned out to be."""
    verb: str = command.verb
    if verb == "move":
        return _move(world, command.at)
    if verb == "wait":
        return WAIT_TURN
    if verb == "rest":
        _rest(world)
        return REST
    if verb == "take":
        swap_gear(world)
        return TAKE
    if verb == "close":
        _close_doors(world)
        return CLOSE
    start = world.hero.at
    if verb == "use":
        use_item(world, command.what, command.at)
    elif verb == "tool":
        use_tool(world, command.at)
    else:
        raise Refused("There is no such command.")
    if world.hero.at != start:
        gather(world)
    return USE


def _move(world: World, direction: Pos | None) -> Action:
    hero, land = world.hero, world.floor.land
    if direction is None or reach(direction, (0, 0)) != 1:
        raise Refused("A move is one step, in one of the eight directions.")
    if attack(world, direction):
        return STRIKE
    start, to = hero.at, moved(hero.at, direction)
    if not land.ground(HANDS).allows(start, to):
        ground = land.seems(to)
        raise Refused(
            "Nobody can step or strike past a corner." if ground.cost else f"A {ground.name} is in the way."
        )
    if blows_to_enter(world, hero, to):
        batter(world, hero, to)
        return BATTER
    blows = passing_blows(world, direction)
    hero.heading = direction
    other = world.floor.monsters.pop(to, None)  # Only one who makes way is left there unstruck.
    place(world, hero, to)
    if other is not None:
        other.threat = ()
        other.at, world.floor.monsters[start] = start, other
        tread(world, other)
    noise: int = world.catalog.tuning.step_noise + hero.perk("noise") + land.kind(to).noise
    world.noises.append((to, max(1, noise)))
    if hero.hp > 0:
        for victim, times in blows:
            land_blow(world, victim, times)
    gather(world)
    return STEP


def _rest(world: World) -> None:
    hero, price = world.hero, rest_cost(world)
    if hero.hp == hero.max_hp:
        raise Refused("You are not hurt.")
    if hero.oil <= price:
        raise Refused("Resting takes oil, and you have too little.")
    affordable = (hero.oil - 1) // max(1, price)
    burn_oil(world, price * heal(hero, min(affordable, world.catalog.tuning.rest_heal)))


def _close_doors(world: World) -> None:
    floor, here = world.floor, world.hero.at
    doors = [moved(here, way) for way in DIRECTIONS if floor.land.tile(moved(here, way)) == OPEN_DOOR]
    clear = [at for at in doors if at not in world and at not in floor.items]
    if not clear:
        raise Refused("Something is in the doorway." if doors else "There is no open door beside you.")
    reshape(floor, dict.fromkeys(clear, DOOR))
    world.tell(CLOSED, clear[0], YOU)
