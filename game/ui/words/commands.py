"""A command, as one player would tell another to give it."""

from game.core.geometry import Pos, moved
from game.engine.state.commands import Command
from game.engine.state.world import World
from game.engine.turn.verbs import tools


def command_words(world: World, command: Command) -> str:
    """`world` is as it stands before the command."""
    action = world.catalog.actions[command.verb]
    if command.at is None and command.verb not in ("tool", "use"):
        return action.name
    at = command_tile(world, command)
    monster = world.floor.monsters.get(at)
    if command.verb == "move":
        way = "-".join(side for _, side in offsets(world.hero.at, at))
        hostile = monster and monster.is_enemy_of(world.hero)
        return f"strike the {monster.breed.name} to the {way}" if monster and hostile else f"step {way}"
    kit = [held.item for held in tools(world)] if command.verb == "tool" else []
    name = (world.catalog.items.get(command.what) or (*kit, action)[0]).name
    if command.at is None:
        return f"use the {name}"
    where = " and ".join(f"{far} {side}" for far, side in offsets(world.hero.at, at)) or "underfoot"
    target = monster.breed.name if monster else world.floor.land.kind(at).name
    return f"aim the {name} at the {target} {where}"


def command_tile(world: World, command: Command) -> Pos:
    here = world.hero.at
    return here if command.at is None else moved(here, command.at) if command.verb == "move" else command.at


def offsets(start: Pos, end: Pos) -> list[tuple[int, str]]:
    across, down = end[0] - start[0], end[1] - start[1]
    ways = (-down, "north"), (down, "south"), (across, "east"), (-across, "west")
    return [(far, side) for far, side in ways if far > 0]
