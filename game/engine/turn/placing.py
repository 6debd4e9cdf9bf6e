"""Putting monsters, items and terrain on a floor."""

from game.core.geometry import Pos
from game.engine.state.catalog import Breed
from game.engine.state.vocabulary import IDLE, Mood
from game.engine.state.world import Actor, Floor, Pack, World


def new_pack(floor: Floor, lair: Pos) -> int:
    floor.packs.append(Pack(lair, len(floor.packs)))
    return len(floor.packs) - 1


def spawn(floor: Floor, breed: Breed, at: Pos, pack: int, mood: Mood = IDLE) -> Actor:
    monster = Actor(floor.next_id, breed, at, pack, mood)
    for ability in breed.abilities:
        ability.on_spawn(monster)
    floor.next_id += 1
    floor.monsters[at] = monster
    return monster


def dismiss(floor: Floor, monster: Actor) -> None:
    """Take a monster off the floor without its dying. It has no health left, so the round passes it by."""
    monster.hp = 0
    del floor.monsters[monster.at]


def free_beside(world: World, actor: Actor) -> Pos | None:
    land = world.floor.land
    for at in land.ground(actor.breed.gait).neighbours(actor.at):
        if at not in world and not land.kind(at).solid:
            return at
    return None


def drop(floor: Floor, item: str, at: Pos) -> Pos:
    """Lay an item on the nearest free ground, so that none is lost in rock or hides a trap or another."""
    spot = _room_for_item(floor, at, 3) or _room_for_item(floor, floor.start, len(floor.land.flat)) or at
    floor.items[spot] = item
    return spot


def _room_for_item(floor: Floor, at: Pos, radius: int) -> Pos | None:
    if _holds_item(floor, at):
        return at
    return next((near for near in floor.land.around(at, radius) if _holds_item(floor, near)), None)


def _holds_item(floor: Floor, at: Pos) -> bool:
    ground = floor.land.kind(at)
    return ground.holds_items and not (ground.solid or at in floor.items or at == floor.stairs)


def pick_up(floor: Floor, at: Pos) -> str:
    floor.hoarded = floor.hoarded - {at}
    return floor.items.pop(at)


def reshape(floor: Floor, changes: dict[Pos, int], turns: int = 0) -> None:
    """Change tiles: for good, or for `turns`, after which they fade or are what they were before."""
    land = floor.land
    changes = {at: new for at, new in changes.items() if land.inside(at) and at != floor.stairs}
    if not changes:
        return
    for at, new in changes.items():
        _, under = floor.timers.pop(at, (0, land.tile(at)))
        floor.wear.pop(at, None)
        if turns:
            floor.timers[at] = turns, land.catalog.tiles.get(land.catalog.terrain[new].fades_to, under)
    floor.land = land.changed(changes)


def lay(floor: Floor, tiles: list[Pos], terrain: str, turns: int = 0) -> None:
    reshape(floor, dict.fromkeys(tiles, floor.land.catalog.tiles[terrain]), turns)


def cover(floor: Floor, tiles: list[Pos], terrain: str, turns: int = 0) -> None:
    """Lay terrain on open ground that is not fixed. Fire also replaces whatever burns, even a door."""
    land = floor.land
    hot = land.catalog.terrain[land.catalog.tiles[terrain]].glows
    grounds = [(at, land.kind(at)) for at in tiles]
    lay(
        floor,
        [at for at, old in grounds if (hot and old.burns) or not (old.solid or old.fixed)],
        terrain,
        turns,
    )
