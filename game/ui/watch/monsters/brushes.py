"""The edits that can be made to a running world."""

from typing import Literal, NamedTuple

from game.bots.pilot import Pilot
from game.core import terrain as tile
from game.core.errors import InputError
from game.core.geometry import Pos
from game.engine.state.vocabulary import WAIT_TURN
from game.engine.state.world import World
from game.engine.turn.placing import new_pack, pick_up, reshape
from game.floors.living.founding import found
from game.floors.staging import LASTING, introduce, put_in_state

ERASER, TARGET = "erase", "target"


class Brush(NamedTuple):
    """With no `kind`, `name` is a terrain, or else a breed or an item; or `ERASER` or `TARGET`."""

    name: str
    states: tuple[str, ...] = ()
    kind: Literal["", "thing", "state", "errand", "works", "stop", "post"] = ""

    def paint(self, at: Pos, world: World, pilot: Pilot) -> None:
        """Make the edit, or raise `InputError` with the reason why not."""
        floor = world.floor
        if not floor.land.inside(at):
            raise InputError("The rim cannot be changed.")
        if self.name == ERASER and not self.kind:
            _erase(world, pilot, at)
        elif self.kind in ("state", "errand"):
            self._change(world, at)
        elif self.name in world.catalog.tiles and not self.kind:
            _lay(world, at, world.catalog.tiles[self.name])
        elif floor.land.kind(at).solid:
            raise InputError("That tile is solid. Erase it first.")
        elif self.kind == "works":
            found(world, world.catalog.works[self.name], at)
        elif self.kind == "stop":
            pilot.stops += (at,)
            pilot.role = "round" if pilot.role in ("still", "bot") else pilot.role
        elif self.kind == "post":
            floor.waypoints += (at,)
        elif self.name == TARGET and not self.kind:
            _move_target(world, pilot, at)
        elif at in world and self.name not in world.catalog.items:
            raise InputError("Someone is standing there.")
        else:
            _clear_items(world, at)
            introduce(world, at, self.name, self.states)

    def _change(self, world: World, at: Pos) -> None:
        if not (monster := world.floor.monsters.get(at)):
            raise InputError("Paint it on a monster.")
        if self.name == "alone" or self.kind == "errand":  # A pack shares its place in an errand.
            monster.pack = new_pack(world.floor, at)
        put_in_state(world, monster, ("doing", self.name) if self.kind == "errand" else (self.name,))


def _erase(world: World, pilot: Pilot, at: Pos) -> None:
    floor = world.floor
    if at in floor.monsters:
        del floor.monsters[at]
    elif at in world:
        world.hero.hp = 0
    elif at in pilot.stops or at in floor.waypoints:
        floor.waypoints = tuple(each for each in floor.waypoints if each != at)
        pilot.stops, pilot.reached = tuple(each for each in pilot.stops if each != at), 0
        pilot.role = "still" if pilot.role != "bot" and not pilot.stops else pilot.role
    elif at in floor.items or at in floor.tokens:
        _clear_items(world, at)
    else:
        _lay(world, at, tile.FLOOR)


def _lay(world: World, at: Pos, terrain: int) -> None:
    floor = world.floor
    if world.catalog.terrain[terrain].solid:
        if at in world:
            raise InputError("Someone is standing there.")
        _clear_items(world, at)
    old = floor.stairs
    if terrain == tile.STAIRS or at == old:  # A floor has one flight or none, which is then at its corner.
        floor.stairs = 0, 0
        reshape(floor, {old: tile.FLOOR})
    reshape(floor, {at: terrain}, LASTING if terrain == tile.FIRE else 0)
    floor.stairs = at if terrain == tile.STAIRS else floor.stairs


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
