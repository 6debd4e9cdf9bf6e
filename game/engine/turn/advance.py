"""The turn: a command goes in, the monsters answer, and events come out."""

from typing import Final

from game.engine.state.catalog import Item
from game.engine.state.commands import Command, Refused
from game.engine.state.events import Event, Watcher
from game.engine.state.vocabulary import HELD
from game.engine.state.world import World
from game.engine.turn.belongings import gather
from game.engine.turn.knowledge import light_radius, look_around, note_items, read_minds
from game.engine.turn.round import move_monsters
from game.engine.turn.upkeep import upkeep
from game.engine.turn.verbs import Verb, verb_of

RULES_VERSION: Final = 2  # Raised whenever the same commands could play out differently.


def advance(world: World, command: Command, watcher: Watcher | None = None) -> list[Event]:
    """Carry out one command, or raise `Refused` with the world untouched."""
    action = world.catalog.actions.get(command.verb)
    if world.outcome:
        raise Refused("The run is over.")
    if world.offer and command.verb != "choose":
        raise Refused("Choose first.")
    if action is None:
        raise Refused("There is no such command.")
    verb = verb_of(action)
    if verb.takes_turn:
        _take_turn(world, verb, action, command, watcher)
    else:
        verb.perform(world, action, command)
    return _take_events(world)


def pass_time(world: World, watcher: Watcher | None = None) -> list[Event]:
    """Let the monsters have a turn in a world whose hero is dead, or was never there."""
    _play_round(world, watcher)
    look_around(world)
    return _take_events(world)


def _take_turn(world: World, verb: Verb, action: Item, command: Command, watcher: Watcher | None) -> None:
    """The view is worked out again only when the hero's place, the terrain or the light has changed."""
    hero = world.hero
    at, land, light = hero.at, world.floor.land, light_radius(world)
    hero.last = verb.perform(world, action, command)
    if hero.at != at:
        gather(world)
    if hero.at != at or world.floor.land is not land or light_radius(world) != light:
        at, land, light = hero.at, world.floor.land, light_radius(world)
        look_around(world)
    _play_round(world, watcher)
    while hero.delay and not world.outcome:
        hero.delay -= 1
        hero.last = HELD
        _play_round(world, watcher)
    if world.offstage is not None:
        return
    if hero.at != at or world.floor.land is not land or light_radius(world) != light:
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
