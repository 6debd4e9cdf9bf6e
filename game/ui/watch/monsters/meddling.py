"""Two edits that need no cursor: a wall across a monster's way, and a predator among its neighbours."""

from typing import Final

from game.boards.flood import UNREACHED
from game.boards.step import next_step
from game.bots.pilot import Pilot
from game.core import terrain as tile
from game.core.errors import InputError
from game.core.geometry import Pos, reach
from game.engine.foresight.gaps import gap_at
from game.engine.state.land import positions
from game.engine.state.world import World
from game.engine.turn.placing import reshape
from game.floors.staging import introduce
from game.ui.watch.monsters.options import Subject

_AHEAD: Final = slice(1, 12)  # The steps of its way on which a wall may fall.
_HALF_WALL: Final = 2
_ELBOW_ROOM: Final = 3  # So that it is seen coming.
_STALKS: Final = 8  # Steps from its prey at which a predator lands.


def wall_off(subject: Subject, world: World, pilot: Pilot) -> None:
    """Close the narrowest gap that is a little way down its board."""
    way, floor = [subject.at], world.floor
    while subject.board and (step := next_step(subject.board, way[-1])):
        way.append(step)

    def is_free(at: Pos) -> bool:
        taken = at in world or at in floor.items or at in floor.tokens or at == floor.stairs
        return not (taken or floor.land.kind(at).machine)

    gaps = [gap_at(world, at, _HALF_WALL) for at in way[1:-1][_AHEAD] if not floor.land.kind(at).solid]
    if not (gaps := [gap for gap in gaps if all(map(is_free, gap))]):
        raise InputError("It has no clear way ahead to drop a wall on. Wait until it sets off, or press e.")
    gaps.sort(key=len)
    reshape(floor, dict.fromkeys(gaps[0], tile.WALL))


def predator_of(world: World, subject: Subject) -> tuple[str, tuple[str, ...]]:
    """Return a breed that hunts this monster's kind, or else any that is here, and its legend's states."""
    catalog = world.catalog
    hunters = [
        (stop.to, member.who, ("doing", member.errand))
        for works in catalog.works.values()
        for member in works.members
        if member.errand and member.who in catalog.breeds
        for stop in catalog.errands[member.errand].stops
        if stop.does == "kill"
    ]
    others = [(foe, name, ()) for name in catalog.cast for foe in catalog.breeds[name].foes]
    for prey in filter(None, [subject.monster]), world.floor.monsters.values():
        kinds = {kind for monster in prey for kind in (monster.breed.id, monster.breed.side)}
        for kind, name, states in (*hunters, *others):
            if kind in kinds:
                return name, states
    raise InputError("Nothing preys on these. Press e and 8 to drop any monster.")


def let_loose(name: str, states: tuple[str, ...], near: Pos, world: World, pilot: Pilot) -> None:
    land = world.floor.land
    steps = land.board(world.catalog.breeds[name].gait, ((near, 0),))
    spots = [at for at in positions(steps.values != UNREACHED) if at not in world and land.inside(at)]
    if not (spots := [at for at in spots if not (land.kind(at).solid or land.kind(at).dangerous)]):
        raise InputError("There is no room for it.")

    def unfitness(at: Pos) -> tuple[bool, int]:
        return any(reach(at, other) <= _ELBOW_ROOM for other in world.floor.monsters), abs(
            steps.at(at) - _STALKS
        )

    monster = introduce(world, min(spots, key=unfitness), name, states)
    if monster and monster.errand:  # It comes hungry.
        kills = [stop.does == "kill" for stop in world.catalog.errands[monster.errand].stops]
        world.floor.packs[monster.pack].waypoint = kills.index(True)
