"""What the hero sees, reads and remembers."""

from typing import Final, cast

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from game.boards.flood import UNREACHED, between
from game.core.geometry import Pos, reach
from game.core.terrain import WALL
from game.engine.state.costs import AIR, UNKNOWN, flag_bytes
from game.engine.state.fov import Field
from game.engine.state.land import Land
from game.engine.state.vocabulary import ASLEEP, STANDING
from game.engine.state.world import Actor, World

QUIRK_TURNS: Final = 10  # In view, after which a quirk is known.
HIDING_SIGHT: Final = 2  # Whoever stands in tall grass is seen from no farther than this.


def light_radius(world: World) -> int:
    radius: int = world.catalog.tuning.lamp
    radius = max(1, radius + world.hero.bonus().light)
    for rule in world.rules.light:
        radius = rule.light(world, radius)
    return radius


def look_around(world: World) -> None:
    """Work out the hero's view, and commit it to memory."""
    floor, here = world.floor, world.hero.at
    land, radius = floor.land, light_radius(world)
    width: i64 = land.width
    lamplit: i64 = radius * (radius + 1)
    lit: bytes = floor.lit.tobytes()
    flat, glows = land.flat, flag_bytes(world.catalog, "glows")
    seen = Field(here, width)
    for each in land.sightlines(here).places:
        place: i64 = int(each)
        y = place // width
        x = place - y * width
        across, down = x - here[0], y - here[1]
        if across * across + down * down <= lamplit or lit[place] or glows[flat[place]]:
            seen.add(x, y)
    world.seen = seen
    if world.offstage is None:
        _remember(world, seen.places)
        read_minds(world)
        note_items(world)


def _remember(world: World, places: vec[i32]) -> None:
    """The walls round known ground are known too, or every corner would need a visit."""
    floor = world.floor
    flat, known = floor.land.apparent(), floor.known.flat
    width: i64 = floor.land.width
    height: i64 = floor.land.height
    news: dict[Pos, int] = {}
    for each in places:
        place: i64 = int(each)
        y = place // width
        x = place - y * width
        if known[place] != flat[place]:
            news[x, y] = flat[place]
        if flat[place] != WALL:
            for row in range(max(0, y - 1), min(height, y + 2)):
                for column in range(max(0, x - 1), min(width, x + 2)):
                    near = row * width + column
                    if known[near] != WALL and flat[near] == WALL:
                        news[column, row] = WALL
    if news:
        floor.known = floor.known.changed(news)


def read_minds(world: World) -> None:
    """Learn the ground that each hunting pack might cross, so that there is always enough map to plan on."""
    if not world.rules.read or world.hero.hp <= 0:
        return
    floor = world.floor
    land = floor.land
    if floor.known.flat == land.flat:
        return
    mine = land.steps_from(world.hero.at)
    places = vec[i32]()
    packs: set[int] = set()
    for monster in floor.monsters.values():
        steps = mine.at(monster.at)
        if steps == UNREACHED or not is_known(world, monster):
            continue
        places = append(places, monster.at[1] * land.width + monster.at[0])
        hunter = floor.packs[monster.pack].target is not None and (monster.mood.hunts or not monster.errand)
        if hunter and monster.pack not in packs:
            packs.add(monster.pack)
            longest = steps + world.catalog.tuning.detour_read
            for place in between(mine, land.board(AIR, ((monster.at, 0),), longest), longest):
                places = append(places, place)
    _remember(world, places)


def learn(world: World, tiles: list[Pos]) -> None:
    """Let the hero know how some tiles now stand, wherever they are."""
    if world.offstage is None:
        _remember(world, vec[i32]([y * world.floor.land.width + x for x, y in tiles]))


def note_items(world: World) -> None:
    """Items on known ground are known, even as looters move them, so that no floor is searched twice."""
    floor = world.floor
    items = cast("dict[object, str]", floor.items)  # A key typed as `Pos` would be built afresh.
    noted = {at: item for at, item in items.items() if floor.known.tile(cast(Pos, at)) != UNKNOWN}
    floor.noted = cast("dict[Pos, str]", noted)


def hidden(land: Land, at: Pos, looker: Pos) -> bool:
    return land.kind(at).hides and reach(at, looker) > HIDING_SIGHT


def in_view(world: World, monster: Actor) -> bool:
    """Can the hero see it? One that shoots or marks a tile gives itself away."""
    if monster.threat or monster.last.betrays:
        return world.floor.land.clear_line(world.hero.at, monster.at)
    return world.sees(monster.at) and not hidden(world.floor.land, monster.at, world.hero.at)


def is_known(world: World, monster: Actor) -> bool:
    """Does the hero see it or sense it? Where minds are read at all, a hunting monster is always sensed."""
    if in_view(world, monster) or bears_prize(world, monster) or monster.hooks().conspicuous:
        return True
    if reach(monster.at, world.hero.at) <= world.hero.bonus().awareness:
        return True
    if not world.rules.read:
        return False
    errand = world.catalog.errands.get(monster.errand)
    if errand is not None and errand.conspicuous and not world.floor.counters.get(STANDING):
        return True
    hunting = monster.mood is not ASLEEP and world.floor.packs[monster.pack].target is not None
    return hunting or monster.sheet.side == world.hero.sheet.side or world.feels(monster.at)


def known_monsters(world: World) -> list[Actor]:
    """Return the monsters that the hero sees or senses, nearest first."""
    here = world.hero.at
    known = [(reach(m.at, here), m.id, m) for m in world.floor.monsters.values() if is_known(world, m)]
    return [monster for _, _, monster in sorted(known)]


def bears_prize(world: World, monster: Actor) -> bool:
    """Does it carry what the run is for? The hero can feel that move, so its bearer cannot hide."""
    drops: str = monster.breed.drops
    return drops != "" and world.catalog.items[drops].use == "quest"


def studying(monster: Actor) -> str:
    """Return the hero's counter of the turns for which a monster's quirk has been on show."""
    return f"quirk {monster.quirk}"


def known_quirk(world: World, monster: Actor) -> str:
    return monster.quirk if world.hero.counters.get(studying(monster), 0) >= QUIRK_TURNS else ""
