"""Bringing a pack onto a floor that is already being played."""

from game.core.geometry import Pos
from game.engine.placing import new_pack, spawn
from game.engine.senses import alert
from game.engine.world import Actor, World


def summon(world: World, name: str, door: Pos) -> list[Actor]:
    """Put a group or one monster beside `door`, hunting the hero. Return those that there was room for."""
    floor, land, group = world.floor, world.floor.land, world.catalog.groups.get(name)
    members = [name] if group is None else [each for each, n in group.members.items() for _ in range(n)]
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
