"""Bringing a pack onto a floor that is already being played."""

from typing import Final

from game.core.geometry import Pos
from game.core.rng import stream
from game.engine.state.events import YOU
from game.engine.state.land import positions
from game.engine.state.vocabulary import AVENGED
from game.engine.state.works import TABLES
from game.engine.state.world import Actor, World
from game.engine.turn.noticing import alert
from game.engine.turn.placing import new_pack, spawn

LEAST_WARNING: Final = 8  # Steps.


def summon(world: World, name: str, doors: list[Pos]) -> list[Actor]:
    """Share a group or one monster among `doors`, hunting the hero. Return those that there was room for."""
    group = world.catalog.groups.get(name)
    members = [name] if group is None else [each for each, n in group.members.items() for _ in range(n)]
    come: list[Actor] = []
    for index, door in enumerate(doors[: len(members)]):
        come += _send(world, members[index :: len(doors)], door)
    return come


def _send(world: World, members: list[str], door: Pos) -> list[Actor]:
    floor, land = world.floor, world.floor.land
    spots = [at for at in land.around(door, 3) if _is_free(world, at)]
    if not spots:
        return []
    pack = new_pack(floor, spots[0])
    breeds = [world.catalog.breeds[member] for member in members]
    come = [spawn(floor, breed, at, pack) for breed, at in zip(breeds, spots, strict=False)]
    alert(floor.packs[pack], come[0], world.hero.at, "heard")
    return come


def avenge(world: World, name: str) -> None:
    """Bring a reprisal by both stairs, so that one edit will not do, but by none too near to be read."""
    land = world.floor.land
    steps = land.steps_from(world.hero.at)
    doors = [
        at for at in dict.fromkeys([stairhead(world), world.floor.start]) if steps.at(at) >= LEAST_WARNING
    ]
    if not doors:
        far = [at for at in positions(steps.values <= 2 * LEAST_WARNING) if _is_free(world, at)]
        doors = [max(far, key=steps.at)] if far else []
    come = summon(world, name, doors)
    if come:
        world.tell(AVENGED, come[0].at, whom=YOU, amount=len(come))


def reinforcement(world: World, table: str) -> str:
    """Return a group from a table of the floor's act, the same all through a floor. Any other name stands."""
    if table not in TABLES:
        return table
    names: list[str] = list(getattr(world.catalog.acts[world.plan.act], table))
    return stream(world.seed, "reinforcement", world.floor.depth).pick(names)


def stairhead(world: World) -> Pos:
    """Return where those who come up the stairs appear. A scene may have no stairs."""
    floor = world.floor
    return floor.stairs if floor.land.inside(floor.stairs) else floor.start


def _is_free(world: World, at: Pos) -> bool:
    ground = world.floor.land.kind(at)
    return at not in world and not (ground.avoided or ground.solid or ground.machine is not None)
