"""The edits that can be made to a running world."""

from typing import NamedTuple

from game.bots.pilot import Pilot
from game.core import terrain as tile
from game.core.errors import InputError
from game.core.geometry import Pos
from game.engine.state.vocabulary import WAIT_TURN
from game.engine.state.world import World
from game.engine.turn.placing import pick_up, reshape
from game.floors.staging import LASTING, introduce

ERASER, TARGET = "erase", "target"


class Brush(NamedTuple):
    """`name` is a terrain, a breed, an item, `ERASER` or `TARGET`."""

    name: str
    states: tuple[str, ...] = ()

    def paint(self, at: Pos, world: World, pilot: Pilot) -> None:
        """Make the edit, or raise `InputError` with the reason why not."""
        floor = world.floor
        if not floor.land.inside(at):
            raise InputError("The rim cannot be changed.")
        if self.name == ERASER:
            _erase(world, at)
        elif self.name in world.catalog.tiles:
            _lay(world, at, world.catalog.tiles[self.name])
        elif floor.land.kind(at).solid:
            raise InputError("That tile is solid. Erase it first.")
        elif self.name == TARGET:
            _move_target(world, pilot, at)
        elif at in world:
            raise InputError("Someone is standing there.")
        else:
            _clear_items(world, at)
            introduce(world, at, self.name, self.states)


def _erase(world: World, at: Pos) -> None:
    floor = world.floor
    if at in floor.monsters:
        del floor.monsters[at]
    elif at in floor.items or at in floor.tokens:
        _clear_items(world, at)
    else:
        _lay(world, at, tile.FLOOR)


def _lay(world: World, at: Pos, terrain: int) -> None:
    if at == world.floor.stairs:
        raise InputError("The stairs cannot be changed.")
    if world.catalog.terrain[terrain].solid:
        if at in world:
            raise InputError("Someone is standing there.")
        _clear_items(world, at)
    reshape(world.floor, {at: terrain}, LASTING if terrain == tile.FIRE else 0)


def _clear_items(world: World, at: Pos) -> None:
    world.floor.tokens.pop(at, None)
    if at in world.floor.items:
        pick_up(world.floor, at)


def _move_target(world: World, pilot: Pilot, at: Pos) -> None:
    """Those who were after the hero hear where it has gone, so that their boards answer at once."""
    hero = world.hero
    if at in world.floor.monsters:
        raise InputError("Someone is standing there.")
    if hero.hp <= 0:
        hero.hp, world.outcome = hero.max_hp, ""
    hero.at, hero.delay, hero.last, hero.trail, world.noises = at, 0, WAIT_TURN, [], []
    for pack in world.floor.packs:
        if pack.target:
            pack.target, pack.sense, pack.age = at, "heard", 0
    if pilot.role != "bot":
        pilot.role = "still"
