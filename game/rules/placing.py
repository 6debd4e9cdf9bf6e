"""Putting monsters, items and terrain on a floor."""

from collections.abc import Callable

import numpy as np

from game.content.kinds import Breed
from game.core import terrain as tile
from game.core.geometry import Pos
from game.core.terrain import Mask
from game.rules.land import UNKNOWN, Land
from game.rules.world import Floor, Monster, Pack


def bare_floor(land: Land, depth: int, start: Pos, stairs: Pos, lit: Mask) -> Floor:
    unknown = Land(np.full_like(land.tiles, UNKNOWN), land.catalog)
    return Floor(depth=depth, land=land, start=start, stairs=stairs, lit=lit, known=unknown)


def new_pack(floor: Floor, lair: Pos) -> int:
    floor.packs.append(Pack(lair=lair, waypoint=len(floor.packs)))
    return len(floor.packs) - 1


def spawn(floor: Floor, breed: Breed, at: Pos, pack: int, mood: str = "idle") -> Monster:
    monster = Monster(
        id=floor.next_id, breed=breed, at=at, hp=breed.hp, max_hp=breed.hp, pack=pack, mood=mood
    )
    if "ripens" in breed.knacks:
        monster.status["ripening"] = breed.knacks["ripens"]
    floor.next_id += 1
    floor.monsters[at] = monster
    return monster


def nearest(land: Land, at: Pos, suits: Callable[[Pos], bool], radius: int) -> Pos | None:
    """Return `at` if it suits, or else the nearest tile that does."""
    if suits(at):
        return at
    return next((near for near in land.around(at, radius) if suits(near)), None)


def drop(floor: Floor, item: str, at: Pos) -> Pos:
    """Lay an item on the nearest free ground, so that none is lost in rock or hides a trap or another."""
    land = floor.land

    def suits(near: Pos) -> bool:
        ground = land.kind(near)
        return not (near in floor.items or ground.solid or ground.id == "trap" or near == floor.stairs)

    spot = nearest(land, at, suits, 3) or nearest(land, floor.start, suits, land.tiles.size) or at
    floor.items[spot] = item
    return spot


def pick_up(floor: Floor, at: Pos) -> str:
    floor.hoarded -= {at}
    return floor.items.pop(at)


def reshape(floor: Floor, changes: dict[Pos, int], turns: int = 0) -> None:
    """Change tiles: for good, or for `turns`, after which fire leaves ash and a wall what it stood on."""
    changes = {at: new for at, new in changes.items() if floor.land.inside(at) and at != floor.stairs}
    if not changes:
        return
    for at, new in changes.items():
        _, under = floor.timers.pop(at, (0, floor.land.tile(at)))
        floor.wear.pop(at, None)
        if turns:
            floor.timers[at] = turns, tile.ASH if new == tile.FIRE else under
    floor.land = floor.land.changed(changes)


def cover(floor: Floor, tiles: list[Pos], new: int, turns: int = 0) -> None:
    """Lay terrain on open ground. Water takes nothing on top of it, and only fire takes a door."""

    def takes(at: Pos) -> bool:
        kind = floor.land.kind(at)
        if new == tile.FIRE and kind.burns:
            return True
        return not kind.solid and kind.id not in ("water", "open_door")

    reshape(floor, {at: new for at in tiles if takes(at)}, turns)
