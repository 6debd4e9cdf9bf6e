"""From a world to a scene file. The map shows where things stand, and `states` hold what they know."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from msgspec import structs, to_builtins

from game.bots.pilot import Pilot
from game.core import terrain as tile
from game.core.errors import InputError, printable
from game.core.geometry import Pos
from game.core.tables import MAX_BYTES
from game.engine.state.dials import FLEE_TENTHS, flee_factor
from game.engine.state.vocabulary import ASLEEP
from game.engine.state.world import Actor, World
from game.storage.scene_floor import floor_state
from game.storage.scene_states import states_of
from game.storage.scenes import OWN_CONTENT, VERSION, Scene, parse_scene


def scene_of(world: World, pilot: Pilot, like: Scene) -> Scene:
    """Return `like` with the world as its picture."""
    floor, catalog = world.floor, world.catalog
    things: dict[Pos, tuple[str, str, int]] = {}  # The glyph wanted, the meaning, and the pack.
    drawn = catalog.tile_glyphs()
    for code, kind in enumerate(catalog.terrain):
        if drawn[kind.ascii] != code:  # Its character stands for another terrain.
            things |= dict.fromkeys(floor.land.find(code), (kind.id[0], "", -1))
    for at, name in (floor.items | {at: lure.item for at, lure in floor.tokens.items()}).items():
        things[at] = "$", name, -1
    sizes = Counter(monster.pack for monster in floor.monsters.values())
    for at, monster in floor.monsters.items():
        alone = sizes[monster.pack] == 1
        meaning = " ".join([monster.breed.id, *_states(world, monster), *["alone"] * alone])
        things[at] = monster.breed.glyph, meaning, -1 if alone else monster.pack
    if world.hero.hp > 0:
        things[world.hero.at] = "@", "hero", -1

    rows = [[catalog.terrain[code].ascii for code in row] for row in floor.land.tiles.tolist()]
    used, spare = {*drawn, " "}, _spare_glyphs()
    glyphs: dict[tuple[str, int], str] = {}
    for (x, y), (glyph, meaning, pack) in sorted(things.items()):
        ground = floor.land.tile((x, y))
        key = meaning if ground == tile.FLOOR else f"{meaning} on {catalog.terrain[ground].id}".strip(), pack
        if key not in glyphs:
            glyphs[key] = next(each for each in spare if each not in used) if glyph in used else glyph
            used.add(glyphs[key])
        rows[y][x] = glyphs[key]
    ahead = pilot.stops[pilot.reached :] + pilot.stops[: pilot.reached] * (pilot.role == "round")
    bare = structs.replace(
        like,
        version=VERSION,
        edition=catalog.edition,
        hero=pilot.role,
        hero_class=like.hero_class
        if world.hero.breed.id == next(iter(catalog.heroes))
        else world.hero.breed.id,
        staff=(),  # Their members are on the map now.
        stops=ahead if pilot.role != "still" else (),
        loud=pilot.loud,
        patrol=floor.waypoints,
        focus=like.focus if like.focus in floor.monsters else None,
        map="".join("".join(row) + "\n" for row in rows),
        legend={glyph: meaning for (meaning, _), glyph in glyphs.items() if meaning != "hero"},
        flee_factor=float(flee_factor(world)) if FLEE_TENTHS in floor.counters else None,
        monsters=_with_weights(like.monsters, world),
    )
    staged, world = bare.picture(), world.fork()
    if pilot.role != "bot":  # Its health and stock are the pilot's doing, and so is the din of a loud one.
        hero, plain = world.hero, staged.hero
        hero.hp, hero.max_hp, hero.stock = plain.hp, plain.max_hp, plain.stock
    if pilot.loud:
        perks = {name: amount for name, amount in world.hero.perks.items() if name != "noise"}
        world.hero.perks = perks | {name: n for name, n in staged.hero.perks.items() if name == "noise"}
    return structs.replace(bare, states=states_of(world, staged), floor=floor_state(world, staged))


def _with_weights(monsters: dict[str, dict[str, Any]], world: World) -> dict[str, dict[str, Any]]:
    """Return a scene's monsters, with any weights that the viewer has changed."""
    monsters = dict(monsters)
    for name, breed in world.catalog.breeds.items():
        desires = tuple(each.as_dialled(world, name) for each in breed.desires)
        if desires != breed.desires:
            tables = [{"type": each.type_name(), **to_builtins(each)} for each in desires]
            short = len(tables) == 1 and not tables[0].get("within")
            monsters[name] = monsters.get(name, {}) | {"desires": tables[0]["weights"] if short else tables}
    return monsters


def _states(world: World, monster: Actor) -> list[str]:
    states = {
        "asleep": monster.mood is ASLEEP,
        "hunting": monster.mood is not ASLEEP and world.floor.packs[monster.pack].target is not None,
        "hurt": monster.hp * 2 <= monster.max_hp,
        "confused": "confused" in monster.status,
        "afraid": "afraid" in monster.status,
    }
    return [state for state, holds in states.items() if holds]


def _spare_glyphs() -> Iterator[str]:
    yield from "123456789!?()<{}/|"
    yield from (glyph for glyph in map(chr, range(ord("A"), 0xA000)) if glyph.isalpha())


def scene_text(scene: Scene) -> str:
    blank = structs.asdict(Scene(map=""))
    given = {key: value for key, value in structs.asdict(scene).items() if value != blank[key]}
    lines = [f"version = {scene.version}", *[f"edition = {scene.edition}"] * (scene.version > 1)]
    lines += [
        f"{key} = {_toml(value)}"
        for key, value in given.items()
        if key not in ("version", "edition", "mods", "map", "legend", *OWN_CONTENT, "floor", "states")
    ]
    if "'''" in scene.map:  # Three open doors in a row would end a literal string.
        lines.append('map = """\n' + scene.map.replace('"', '\\"') + '"""')
    else:
        lines.append(f"map = '''\n{scene.map}'''")
    if scene.legend:
        lines += [
            "",
            "[legend]",
            *(f"{_toml(glyph)} = {_toml(text)}" for glyph, text in scene.legend.items()),
        ]
    tables = [
        (f"[{kind}.{_key(name)}]", fields)
        for kind in OWN_CONTENT
        for name, fields in getattr(scene, kind).items()
    ]
    tables += [("[floor]", to_builtins(scene.floor))] * ("floor" in given)
    tables += [("[[states]]", to_builtins(state)) for state in scene.states]
    for heading, fields in tables:
        lines += ["", heading, *(f"{_key(key)} = {_toml(value)}" for key, value in fields.items())]
    return "\n".join(lines) + "\n"


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _toml(name)


def _toml(value: object) -> str:
    """JSON's strings and numbers are TOML's too, but for the one control character that it spares."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_toml(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def write_scene(scene: Scene, path: Path, overwrite: bool = False) -> None:
    """Write a scene that is sure to open again. Raise `FileExistsError` rather than overwrite unasked."""
    text = scene_text(scene)
    data = text.encode(errors="replace")
    if len(data) > MAX_BYTES:
        raise InputError(f"the scene would be larger than the limit of {MAX_BYTES >> 20} MB")
    parse_scene(text, str(path), scene.mods)
    created = None
    try:
        # An old file is replaced only by a whole new one, so a full disk loses nothing.
        target = path.with_name(f".{path.name}.{os.getpid()}.part") if overwrite else path
        with open(target, "xb") as file:
            created = target
            file.write(data)
        if overwrite:
            os.replace(target, path)
    except (OSError, ValueError) as error:
        if created:
            created.unlink(missing_ok=True)
        if isinstance(error, FileExistsError) and not overwrite:
            raise
        reason = (getattr(error, "strerror", None) or "not a valid file name").lower()
        raise InputError(f"cannot write {printable(str(path))}: {reason}") from None
