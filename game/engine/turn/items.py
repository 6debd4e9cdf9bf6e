"""Using an item, a tool or an action: what may be aimed at."""

from game.core.geometry import Pos, reach
from game.engine.state.catalog import Item
from game.engine.state.commands import Refused
from game.engine.state.costs import UNKNOWN, flag_bytes
from game.engine.state.events import YOU
from game.engine.state.land import line
from game.engine.state.mechanic import Aim, Effect
from game.engine.state.vocabulary import USED
from game.engine.state.world import World
from game.engine.turn.knowledge import hidden, in_view, is_known

# Every tile in range is checked against these, and finding a member of an enum is most of what that costs.
_SELF, _GROUND, _FREE, _ROCK = Aim.SELF, Aim.GROUND, Aim.FREE, Aim.ROCK
_MONSTER, _MIND, _KNOWN, _KNOWN_GROUND = Aim.MONSTER, Aim.MIND, Aim.KNOWN, Aim.KNOWN_GROUND


def apply_at(world: World, item: Item, target: Pos | None, tiles: list[Pos]) -> Pos:
    """Let an item's effect act on its `footprint`, and return where it landed."""
    effect = _effect(item)
    at = world.hero.at if target is None or aim_of(item) is Aim.SELF else effect.landing(target, tiles)
    world.tell(USED, at, YOU, what=item.id, tiles=tuple(tiles))
    effect.apply(world, item, at, tiles)
    return at


def _effect(item: Item) -> Effect:
    if item.effect is None:
        raise Refused("It only needs carrying.")
    return item.effect


def aim_of(item: Item) -> Aim:
    return Aim.SELF if item.effect is None or item.use == "apply" else item.effect.aim()


def range_of(world: World, item: Item) -> int:
    farthest: int = _effect(item).reach
    return farthest + (world.hero.bonus().reach if item.use == "tool" else 0)


def footprint(world: World, item: Item, target: Pos | None) -> list[Pos]:
    """Return the tiles that an item would act on, or refuse the aim. Aiming shows just these."""
    effect, aim = _effect(item), aim_of(item)
    target = world.hero.at if aim is Aim.SELF else target
    if target is None:
        raise Refused("Aim at a tile of the floor.")
    why = _why_not(world, aim, range_of(world, item), target) or effect.refusal(world, target)
    if why:
        raise Refused(why)
    return effect.area(world, target)


def can_aim(world: World, item: Item, target: Pos | None) -> bool:
    try:
        footprint(world, item, target)
    except Refused:
        return False
    return True


def all_aims(world: World, item: Item, shared: dict[tuple[Aim, int], list[Pos]] | None = None) -> list[Pos]:
    """Return every tile that an item can be aimed at, in reading order.

    Items that are aimed alike can have a table `shared` between them, for as long as the world stays still.
    """
    effect, aim = _effect(item), aim_of(item)
    far = 0 if aim is Aim.SELF else range_of(world, item)
    allowed = None if shared is None else shared.get((aim, far))
    if allowed is None:
        allowed = [at for at in _likely(world, aim, far) if not _why_not(world, aim, far, at)]
        if shared is not None:
            shared[aim, far] = allowed
    refusal, floor = effect.refusal, world.floor
    if type(effect).refusal is Effect.refusal:
        return allowed.copy()
    if not effect.by_terrain:
        return [at for at in allowed if not refusal(world, at)]
    busy = {world.hero.at, floor.stairs, *floor.monsters, *floor.items, *floor.tokens}
    solid, verdicts, aims = flag_bytes(world.catalog, "solid"), dict[int, str](), list[Pos]()
    for at in allowed:
        tile = floor.land.tile(at)
        if solid[tile] or at in busy:
            why = refusal(world, at)
        elif tile in verdicts:
            why = verdicts[tile]
        else:
            why = verdicts[tile] = refusal(world, at)
        if not why:
            aims.append(at)
    return aims


def _likely(world: World, aim: Aim, far: int) -> list[Pos]:
    """Return the tiles in range, in reading order, less many that `_why_not` is sure to refuse."""
    floor, (x, y), width = world.floor, world.hero.at, world.floor.land.width
    left, right, top, bottom = max(0, x - far), min(width, x + far + 1), y - far, y + far + 1
    solid = flag_bytes(world.catalog, "solid")
    if aim is Aim.SELF:
        return [(x, y)]
    if aim is Aim.ROCK or aim is Aim.KNOWN or aim is Aim.KNOWN_GROUND:
        known, blind = floor.known.flat, aim is Aim.ROCK
        rows = range(max(0, top), min(floor.land.height, bottom))
        return [(c, r) for r in rows for c in range(left, right) if blind or known[r * width + c] != UNKNOWN]
    places = {at[1] * width + at[0] for at in floor.monsters}
    if aim is not Aim.MIND and aim is not Aim.MONSTER:
        flat = floor.land.flat
        places.update([int(place) for place in world.seen.places if not solid[flat[place]]])
    return [
        (n % width, n // width)
        for n in sorted(places)
        if left <= n % width < right and top <= n // width < bottom
    ]


def _why_not(world: World, aim: Aim, far: int, target: Pos) -> str:
    floor, here = world.floor, world.hero.at
    if aim is _SELF:
        return ""
    if not floor.land.inside(target):
        return "Aim at a tile of the floor."
    if reach(here, target) > far:
        return "That is too far."
    if target == here and aim is not _GROUND:
        return "Aim away from yourself."
    if aim is _MIND:
        monster = floor.monsters.get(target)
        return "" if monster is not None and is_known(world, monster) else "Aim at a monster."
    if aim is _KNOWN or aim is _KNOWN_GROUND:
        if floor.known.tile(target) == UNKNOWN:
            return "You do not know that tile."
        return "Aim at open ground." if aim is _KNOWN_GROUND and floor.land.kind(target).solid else ""
    return "" if aim is _ROCK else _why_not_throw(world, aim, target)


def _why_not_throw(world: World, aim: Aim, target: Pos) -> str:
    land, monster = world.floor.land, world.floor.monsters.get(target)
    if monster is not None and not in_view(world, monster):  # Or aiming would find what is hidden.
        monster = None
    if (monster is None and not world.sees(target)) or (aim is _FREE and hidden(land, target, world.hero.at)):
        return "You cannot see that tile."
    if land.kind(target).solid:
        return "That is solid."
    if monster is None and aim is _MONSTER:
        return "Aim at a monster."
    return "Something is standing there." if monster is not None and aim is _FREE else ""


def flight(world: World, start: Pos, target: Pos) -> list[Pos]:
    """Return a missile's way to a target in view, as far as the first body."""
    tiles = line(start, target)
    struck = next((index for index, at in enumerate(tiles) if at in world), len(tiles))
    return tiles[: struck + 1]
