"""Bringing a pack onto a floor that is already being played."""

from game.core.geometry import Pos
from game.engine.placing import new_pack, spawn
from game.engine.senses import alert
from game.engine.world import Actor, World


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


def stairhead(world: World) -> Pos:
    """Return where those who come up the stairs appear. A scene may have no stairs."""
    floor = world.floor
    return floor.stairs if floor.land.inside(floor.stairs) else floor.start


def _is_free(world: World, at: Pos) -> bool:
    ground = world.floor.land.kind(at)
    return at not in world and not (ground.avoided or ground.solid or ground.machine is not None)
