"""A world from an ASCII picture, for watch mode's scenes and for tests."""

from collections.abc import Mapping, Sequence

import numpy as np

from game.core import terrain as tile
from game.core.errors import InputError, quoted, unknown
from game.core.geometry import Pos
from game.engine.state.catalog import Catalog
from game.engine.state.land import Land, land_of
from game.engine.state.vocabulary import ASLEEP, MOODS
from game.engine.state.world import Actor, Floor, Token, World
from game.engine.turn.knowledge import look_around
from game.engine.turn.placing import new_pack, spawn
from game.engine.turn.run import new_run

STATES = ("asleep", "hunting", "hurt", "confused", "afraid", "alone")
LASTING = 9999  # Turns, for what a picture shows as simply being so.


class PictureError(InputError):
    """Something wrong at one tile of a picture."""

    def __init__(self, message: str, at: Pos) -> None:
        super().__init__(message)
        self.at = at


def stage(
    catalog: Catalog,
    rows: Sequence[str],
    legend: Mapping[str, str] | None = None,
    seed: int = 0,
    hero: str | None = None,
) -> World:
    """Return the lit world that a picture with a wall all round shows.

    Terrain is drawn by its ASCII glyph, the hero as @ and a monster by its own glyph. `legend` gives other
    characters a meaning: a monster with any of `STATES` and "doing ERRAND", an item, or nothing, followed
    perhaps by "on TERRAIN". Monsters drawn with one character are one pack, unless "alone".
    With no @ there is no hero.
    """
    terrain = catalog.tile_glyphs() | {" ": tile.FLOOR}
    meanings = {breed.glyph: name for name, breed in reversed(catalog.breeds.items())}
    meanings |= {catalog.breeds[name].glyph: name for name in reversed(catalog.cast)}
    meanings |= {"@": "hero", "$": "coin", **(legend or {})}
    tiles = np.full((len(rows), max(map(len, rows))), tile.WALL, dtype=np.uint8)
    cast: list[tuple[Pos, str, list[str]]] = []
    for y, row in enumerate(rows):
        for x, glyph in enumerate(row):
            if glyph in terrain and glyph not in (legend or {}):
                tiles[y, x] = terrain[glyph]
                continue
            if not meanings.get(glyph, "").split():
                raise PictureError(f"{quoted(glyph)} is not in the legend", (x, y))
            words, _, ground = f" {meanings[glyph]}".partition(" on ")
            if words.strip() in catalog.tiles.keys() - catalog.items.keys() - catalog.breeds.keys():
                words, ground = "", words.strip()
            if ground and ground not in catalog.tiles:
                raise PictureError(str(unknown("terrain", ground, catalog.tiles)), (x, y))
            tiles[y, x] = catalog.tiles[ground or "floor"]
            cast += [((x, y), glyph, words.split())] * bool(words.split())
    world = _empty_world(
        land_of(tiles, catalog), [at for at, _, words in cast if words[0] == "hero"], seed, hero
    )
    packs: dict[str, int] = {}
    for at, glyph, (name, *states) in cast:
        try:
            if monster := introduce(world, at, name, states, None if "alone" in states else packs.get(glyph)):
                packs[glyph] = monster.pack
        except InputError as error:
            raise PictureError(str(error), at) from None
    look_around(world)
    return world


def introduce(
    world: World, at: Pos, name: str, states: Sequence[str] = (), pack: int | None = None
) -> Actor | None:
    """Put a monster or an item on a tile. A lure is set going, and any other item just lies there."""
    floor, catalog = world.floor, world.catalog
    if not floor.land.inside(at):
        raise InputError("nothing can stand on the rim; draw a wall all round")
    for before, state in zip(["", *states], states, strict=False):
        if before == "doing" and state not in catalog.errands:
            raise unknown("errand", state, catalog.errands)
        if before != "doing" and state not in (*STATES, *["doing"] * (states[-1] != "doing")):
            raise unknown("state", state, [*STATES, "doing ERRAND"])
    if name in catalog.items:
        if (effect := catalog.items[name].effect) and effect.token_glyphs():
            floor.tokens[at] = Token(name, effect.turns * 4)
        else:
            floor.items[at] = name
    elif name in catalog.breeds:
        return put_in_state(
            world,
            spawn(floor, catalog.breeds[name], at, new_pack(floor, at) if pack is None else pack),
            states,
        )
    elif name != "hero":
        raise unknown("monster or item", name, [*catalog.breeds, *catalog.items, *catalog.tiles])
    return None


def put_in_state(world: World, monster: Actor, states: Sequence[str]) -> Actor:
    if "doing" in states:
        monster.errand = states[states.index("doing") + 1]
    if "asleep" in states:
        monster.mood = ASLEEP
    if "hurt" in states:
        monster.hp = max(1, monster.hp // 4)
    if "confused" in states:
        monster.status["confused"] = LASTING
    if "afraid" in states:
        monster.status["afraid"] = LASTING
    if "hunting" in states and world.hero.hp > 0:
        pack = world.floor.packs[monster.pack]
        monster.mood = MOODS["hunting"]
        pack.target, pack.sense, pack.origin = world.hero.at, "heard", monster.at
    return monster


def _empty_world(land: Land, heroes: list[Pos], seed: int, hero: str | None) -> World:
    if len(heroes) > 1:
        raise PictureError("there is a second hero", heroes[1])
    stairs = np.argwhere(land.tiles == tile.STAIRS).tolist()
    start = heroes[0] if heroes else (0, 0)
    floor = Floor(
        1, land, start, (stairs[0][1], stairs[0][0]) if stairs else (0, 0), np.ones_like(land.tiles, bool)
    )
    floor.timers = {(x, y): (LASTING, tile.ASH) for y, x in np.argwhere(land.tiles == tile.FIRE).tolist()}
    world = new_run(land.catalog, seed, hero, floor=floor)
    if not heroes:
        world.hero.hp = 0
    return world
