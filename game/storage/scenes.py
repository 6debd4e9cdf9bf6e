"""Scene files: a map drawn in ASCII, with a caption and a part for the hero, in TOML."""

import re
import textwrap
from collections.abc import Iterator
from functools import partial
from itertools import islice, repeat
from pathlib import Path
from typing import Annotated, Any, Final, Literal, TypeAlias, get_args

from msgspec import Meta, Struct

from game.boards.astar import Heuristic
from game.bots.goals import GoalKind
from game.bots.pilot import Pilot, Role
from game.content.editions import NEWEST, catalog_of, load_catalog, read_tables
from game.content.table import Source
from game.core.errors import InputError, printable, quoted, unknown
from game.core.files import assets, read_text
from game.core.geometry import Pos, reach
from game.core.notes import note, odd_row
from game.core.seeds import MAX_SEED
from game.core.tables import MAX_BYTES, checked, parse_toml
from game.engine.state.catalog import Catalog
from game.engine.state.costs import HANDS
from game.engine.state.dials import FLEE_TENTHS
from game.engine.state.land import positions
from game.engine.state.world import World
from game.floors.living.founding import found
from game.floors.staging import PictureError, stage
from game.storage.scene_floor import FloorState, restore_floor
from game.storage.scene_states import State, renumber, restore

VERSION: Final = 3
MOST_SIDE: Final = 1000
MOST_MONSTERS: Final = 5000
MOST_FLEE_FACTOR: Final = 9.9
MOST_COMPARED: Final = 60, 40  # The sides of a lesson's map.

BoardView: TypeAlias = Literal["heat", "numbers", "arrows", "worn", "plain"]
VIEWS: Final[tuple[BoardView, ...]] = get_args(BoardView)
Contrast: TypeAlias = Literal["search", "astar", "greedy"]
Entries: TypeAlias = Annotated[dict[str, dict[str, Any]], Meta(max_length=100)]  # As in a mod's file.
OWN_CONTENT: Final = ("monsters", "errands", "works")
_CHOICES = {"hero": get_args(Role), "view": VIEWS, "compare": get_args(Contrast), "goal": get_args(GoalKind)}
_CHOICES["heuristic"] = get_args(Heuristic)[:-1]
# What a scene's own monster is where it does not say. It knows where the hero is, so its mind can be studied.
_MONSTER: Final = {"color": "yellow", "rule": "", "hp": 10, "damage": 1, "traits": ["know"]}


class Scene(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    version: int = VERSION
    edition: Annotated[int, Meta(ge=1, le=NEWEST)] = NEWEST
    title: str = ""
    caption: str = ""
    hero: Role = "still"
    stops: tuple[Pos, ...] = ()
    loud: bool = False
    patrol: tuple[Pos, ...] = ()
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] = 0
    turns: Annotated[int, Meta(ge=0)] = 0  # After which playing pauses. 0 is never.
    view: BoardView = "heat"
    show: tuple[Literal["trails", "route", "ahead"], ...] = ()
    focus: Pos | None = None  # Where the monster stands whose mind is read first.
    flee_factor: Annotated[float, Meta(ge=0.1, le=MOST_FLEE_FACTOR)] | None = None
    compare: Contrast | None = None  # The other method that is shown beside the game's own.
    heuristic: Heuristic = "chebyshev"  # With which the lesson on searching begins.
    goal: GoalKind | None = None  # With one the scene is a puzzle, and `turns` is its limit.
    targets: tuple[str, ...] = ()
    hint: Annotated[str, Meta(max_length=400)] = ""
    hero_class: str | None = None
    health: Annotated[int, Meta(ge=1, le=1000)] | None = None
    inventory: dict[str, Annotated[int, Meta(ge=1, le=99)]] | None = None  # In place of the class's own.
    staff: Annotated[tuple[str, ...], Meta(max_length=8)] = ()  # The works that are set going on the map.
    map: str
    legend: dict[str, str] = {}
    monsters: Entries = {}
    errands: Entries = {}
    works: Entries = {}
    floor: FloorState = FloorState()
    states: tuple[State, ...] = ()
    mods: Any = ()  # The folders that it was opened with. No file may set this.

    def catalog(self) -> Catalog:
        own = {kind: getattr(self, kind) for kind in OWN_CONTENT}
        return _catalog(self.edition, self.mods, own, Source(self.title, "", VERSION))

    def rows(self) -> list[str]:
        return [row.rstrip() for row in textwrap.dedent(self.map).strip("\n").split("\n")]

    def stage(self) -> tuple[World, Pilot]:
        world = self.picture()
        renumber(world, self.states)
        for state in self.states:
            restore(world, state)
        restore_floor(world, self.floor)
        return world, Pilot(self.hero, self.stops, self.loud)

    def picture(self) -> World:
        """Return the world without its `states`. Its own monsters have first claim on their glyphs."""
        catalog = self.catalog()
        own = {
            catalog.breeds[name].glyph: name for name, fields in self.monsters.items() if "glyph" in fields
        }
        world = stage(catalog, self.rows(), own | self.legend, self.seed, self.hero_class)
        if self.health and world.hero.hp > 0:
            world.hero.hp = world.hero.max_hp = self.health
        if self.inventory is not None:
            world.hero.inventory = dict(self.inventory)
        for works in self.staff:
            found(world, catalog.works[works], _middle(world))
        world.floor.waypoints = self.patrol
        if self.flee_factor:
            world.floor.counters[FLEE_TENTHS] = round(self.flee_factor * 10)
        return world


def _middle(world: World) -> Pos:
    land = world.floor.land
    open_ = positions(land.ground(HANDS).cost_array() > 0)
    return min(open_, key=lambda at: reach(at, (land.width // 2, land.height // 2)), default=(1, 1))


def _catalog(edition: int, mods: tuple[Path, ...], own: dict[str, Entries], source: Source) -> Catalog:
    """Return the content with a scene's own laid over it, as one more mod."""
    if not any(own.values()):
        return load_catalog(edition, mods)
    tables, monsters = read_tables(edition, mods), own["monsters"]
    for kind, key in (("errands", "rule"), ("works", "name")):
        blank = {name: {key: name} for name in own[kind] if name not in tables.files[kind]}
        tables.add(kind, {name: blank.get(name, {}) | fields for name, fields in own[kind].items()}, source)
    entries = {
        name: fields
        if name in tables.files["monsters"]
        else {"name": name, "side": name, **_MONSTER, **fields}
        for name, fields in monsters.items()
    }
    tables.add("monsters", entries, source)
    catalog = catalog_of(tables, edition, mods)
    taken = {*catalog.tile_glyphs(), "@", "$"}
    for name in (name for name, fields in monsters.items() if "glyph" in fields):
        if (glyph := catalog.breeds[name].glyph) in taken:
            raise tables.files["monsters"][name].error(
                "glyph", f"{quoted(glyph)} means something else in the map"
            )
        taken.add(glyph)
    return catalog


_KEYS = [key for key in Scene.__struct_fields__ if key != "mods"]


def bundled_scenes() -> dict[str, Path]:
    """Return the bundled scenes by name, in the order of the numbers that their files begin with."""
    return {path.stem.partition("-")[2]: path for path in sorted((assets() / "scenes").glob("*.toml"))}


def find_scene(name: str, mods: tuple[Path, ...] = (), encoding: str | None = None) -> Scene:
    """Return a bundled scene by name, or else a user's own by path."""
    bundled = bundled_scenes()
    if name.lower() in bundled:
        return read_scene(bundled[name.lower()])
    if re.fullmatch(r"[\w-]{0,100}", name) and name != "-" and not Path(name).is_file():
        if not Path(f"{name}.toml").is_file():
            raise unknown("scene", name, bundled)
        name += ".toml"
    return read_scene(name, mods, encoding)


def read_scene(path: str | Path, mods: tuple[Path, ...] = (), encoding: str | None = None) -> Scene:
    return parse_scene(read_text(path, MAX_BYTES, encoding), str(path), mods)


def parse_scene(text: str, name: str, mods: tuple[Path, ...] = ()) -> Scene:
    """Return a scene that is known to stage, or say on which line it is wrong."""
    source = _Source(text, name)
    if (
        text.lstrip().startswith("###")
        and "=" not in text.lstrip().partition("\n")[0]
        and not source.find("map")
    ):
        raise InputError(f"{printable(name)} is a bare map, not a scene; open it with --map")
    table = parse_toml(text, name)
    if "version" not in table or type(table["version"]) is not int or table["version"] < 1:
        raise source.error("version", f"a scene must begin with `version = {VERSION}`")
    if table["version"] > VERSION:
        raise source.error(
            "version", f"this is a version {table['version']} scene; update Hollowstep to open it"
        )
    if "map" not in table:
        raise source.error("map", "a scene needs a `map`, above its [legend]")
    # A scene that names no edition is of the one that was newest when its version of the format was.
    table = {"edition": table["version"]} | table
    for key, value in table.items():  # One at a time, so that a fault has a line.
        if key not in _KEYS:
            raise source.error(key, str(unknown("key", key, _KEYS)))
        if key == "legend" and isinstance(value, dict):
            continue
        if key in _CHOICES and isinstance(value, str) and value not in _CHOICES[key]:
            raise source.error(key, str(unknown(key, value, _CHOICES[key])))
        if key == "states" and isinstance(value, list):
            for state, line in zip(value, source.of_states(), strict=False):
                checked(state, State, source.place(line))
        checked({"map": "", key: value}, Scene, source.place(source.find(key)))
    own = {kind: table.get(kind, {}) for kind in OWN_CONTENT}
    catalog = _catalog(table["edition"], mods, own, Source(name, text, VERSION))
    _check_legend(table.get("legend", {}), source, catalog)
    scene = checked({"title": Path(name).stem, **table, "mods": mods}, Scene, name)
    _check_kit(scene, source, catalog)
    _check_picture(scene, source)
    return scene


class _Source:
    """Finds the lines of things, which the TOML reader forgets."""

    def __init__(self, text: str, name: str) -> None:
        self.lines, self.name = text.split("\n"), printable(name)

    def find(self, key: str, after: int = 0) -> int:
        """Return the number of the line that sets `key`, or 0."""
        pattern = re.compile(rf"""[\s\[]*+["']?{re.escape(key[:100])}["']?\s*[=\].]""")
        return next(
            (number for number, line in enumerate(self.lines[after:], after + 1) if pattern.match(line)), 0
        )

    def of_row(self, rows: list[str], y: int) -> int:
        """Return the line of a row of the map. Where the map is not laid out in lines, that of its key."""
        key, top = self.find("map"), rows[0].strip()
        lines = enumerate(self.lines[max(0, key - 1) :], key)
        first = next((number for number, line in lines if line.rstrip().endswith(top)), 0)
        return first + y if first else key

    def of_states(self) -> Iterator[int]:
        """Yield the line of each [[states]], and then for ever that of the key, for any written otherwise."""
        yield from (n for n, line in enumerate(self.lines, 1) if re.match(r"\s*\[\[\s*states\s*]]", line))
        yield from repeat(self.find("states"))

    def place(self, line: int) -> str:
        return f"{self.name}, line {max(1, line)}"

    def error(self, where: str | int, message: str) -> InputError:
        return InputError(f"{self.place(self.find(where) if isinstance(where, str) else where)}: {message}")


def _check_legend(legend: dict[str, object], source: _Source, catalog: Catalog) -> None:
    if len(legend) > MOST_MONSTERS:
        raise source.error("legend", f"the legend has more than the limit of {MOST_MONSTERS} entries")
    heading, tried = source.find("legend"), set[str]()
    for glyph, meaning in legend.items():
        try:
            if glyph in _KEYS:
                raise InputError(f"`{glyph}` belongs above [legend]")
            if len(glyph) != 1 or not isinstance(meaning, str):
                raise InputError(
                    f'{quoted(glyph)} must be one character with words in quotes, like r = "rat"'
                )
            if meaning not in tried:
                stage(catalog, ["###", "#x#", "###"], {"x": meaning if meaning.strip() else "''"})
                tried.add(meaning)
        except InputError as error:
            raise source.error(source.find(glyph, heading) or heading, str(error)) from None


def _check_kit(scene: Scene, source: _Source, catalog: Catalog) -> None:
    if scene.hero_class is not None and scene.hero_class not in catalog.heroes:
        raise source.error("hero_class", str(unknown("hero", scene.hero_class, catalog.heroes)))
    for name in scene.staff:
        if name not in catalog.works:
            raise source.error("staff", str(unknown("works", name, catalog.works)))
    carried = [name for name, item in catalog.items.items() if item.use in ("throw", "apply")]
    for name in scene.inventory or ():
        if name not in carried:
            raise source.error("inventory", str(unknown("item to carry", name, carried)))


def _note_hidden_glyphs(scene: Scene, source: _Source, catalog: Catalog) -> None:
    """A mod may give a monster a letter that already stands for a terrain."""
    terrain = catalog.tile_glyphs()
    for name, breed in catalog.breeds.items():
        glyph = breed.glyph
        unclaimed = name not in scene.monsters and glyph not in scene.legend
        if unclaimed and glyph.isalnum() and glyph in terrain and glyph in scene.map:
            read_as = catalog.terrain[terrain[glyph]].name
            cure = f'for the {breed.name}, put {glyph} = "{name}" under [legend]'
            note(printable(str(source.error("map", f"{glyph} is read as the {read_as}; {cure}"))))


def _check_picture(scene: Scene, source: _Source) -> None:
    rows = scene.rows()
    width, height = max(map(len, rows)), len(rows)
    if not (3 <= width <= MOST_SIDE and 3 <= height <= MOST_SIDE):
        raise source.error("map", f"the map is {width}x{height}; its sides must be from 3 to {MOST_SIDE}")
    if sum(len(re.sub(r"[#., ~\"-]", "", row)) for row in rows) > 10 * MOST_MONSTERS:
        raise source.error("map", f"the map has more than the limit of {10 * MOST_MONSTERS} things on it")
    try:
        world = scene.picture()
    except PictureError as error:
        raise source.error(
            source.of_row(rows, error.at[1]), f"{error} (at {error.at[0]},{error.at[1]})"
        ) from None
    except InputError as error:
        raise source.error("staff", str(error)) from None
    if len(world.floor.monsters) > MOST_MONSTERS:
        raise source.error("map", f"the map has more than the limit of {MOST_MONSTERS} monsters")
    _note_hidden_glyphs(scene, source, world.catalog)
    if odd := odd_row(rows):
        doubt = f"this row of the map {odd[1]}; a space is floor, and all past a row's end is wall"
        note(printable(str(source.error(source.of_row(rows, odd[0]), doubt))))
    for key, places in (("stops", scene.stops), ("patrol", scene.patrol)):
        for x, y in places:
            if not world.floor.land.inside((x, y)):
                raise source.error(key, f"{x},{y} is not inside the {width}x{height} map")
    renumber(world, scene.states)
    steps = [partial(restore, world, state) for state in scene.states]
    lines = [*islice(source.of_states(), len(steps)), source.find("floor")]
    for step, line in zip([*steps, partial(restore_floor, world, scene.floor)], lines, strict=True):
        try:
            step()
        except InputError as error:
            raise source.error(line, str(error)) from None
    if scene.flee_factor and round(scene.flee_factor, 1) != scene.flee_factor:
        raise source.error("flee_factor", "the flee factor goes in tenths, such as 1.2")
    if scene.compare and not (world.hero.hp > 0 and world.floor.monsters):
        raise source.error("compare", "a comparison needs a hero and a monster on the map")
    crowd = len(world.floor.monsters)
    if scene.compare and (
        width > MOST_COMPARED[0] or height > MOST_COMPARED[1] or crowd > 50 or scene.turns > 250
    ):
        raise source.error("compare", "a comparison is limited to a map of 60x40, 50 monsters and 250 turns")
    if scene.hero in ("walk", "round") and not scene.stops:
        raise source.error("hero", f'a hero who is to "{scene.hero}" needs `stops`, like [[3, 1], [9, 4]]')
    if scene.focus and scene.focus not in world.floor.monsters:
        raise source.error("focus", f"no monster stands at {scene.focus[0]},{scene.focus[1]}")
