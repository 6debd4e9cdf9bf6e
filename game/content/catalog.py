"""Everything in the assets that the rules need, read once and checked against itself."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from game.content.kinds import Act, Boon, Breed, Calling, FloorPlan, Gait, Item, Surprise, Terrain, Tuning
from game.core import terrain as tile
from game.core.errors import InputError, unknown
from game.core.files import assets
from game.core.tables import checked, read_toml

T = TypeVar("T")

VERSION = 1
# Every palette gives these.
COLORS = (
    *("white", "grey", "red", "orange", "yellow", "green", "cyan", "blue", "violet", "pink", "brown"),
    *("accent", "dim", "wall", "floor", "road", "door", "water", "grass"),
)
PRIZE = "prize"  # In a surprise's legend: an item picked for that depth.


@dataclass(frozen=True, eq=False)
class Catalog:
    terrain: tuple[Terrain, ...]  # Indexed by tile.
    gaits: dict[str, Gait]
    breeds: dict[str, Breed]
    items: dict[str, Item]
    boons: dict[str, Boon]
    heroes: dict[str, Calling]
    acts: dict[str, Act]
    surprises: dict[str, Surprise]
    floors: tuple[FloorPlan, ...]  # From depth 1.
    tuning: Tuning

    def plan(self, depth: int) -> FloorPlan:
        if not 1 <= depth <= len(self.floors):
            raise InputError(f"there is no depth {depth}; the floors go from 1 to {len(self.floors)}")
        return self.floors[depth - 1]

    def tile_glyphs(self) -> dict[str, int]:
        """Return the tile that each character stands for in a picture."""
        return {kind.ascii: code for code, kind in reversed(list(enumerate(self.terrain)))}


@cache
def load_catalog(folder: Path | None = None) -> Catalog:
    folder = folder or assets()
    terrain = _entries(folder / "terrain.toml", Terrain)
    if tuple(terrain) != tile.NAMES:
        raise InputError(f"terrain.toml: the entries must be, in order, {', '.join(tile.NAMES)}")
    catalog = Catalog(
        terrain=tuple(terrain.values()),
        gaits=_entries(folder / "gaits.toml", Gait),
        breeds=_entries(folder / "monsters.toml", Breed),
        items=_entries(folder / "items.toml", Item),
        boons=_entries(folder / "boons.toml", Boon),
        heroes=_entries(folder / "heroes.toml", Calling),
        acts=_entries(folder / "acts.toml", Act),
        surprises=_entries(folder / "surprises.toml", Surprise),
        floors=tuple(_entries(folder / "floors.toml", FloorPlan).values()),
        tuning=checked(_tables(folder / "tuning.toml"), Tuning, "tuning.toml"),
    )
    _check_creatures(catalog)
    _check_belongings(catalog)
    _check_places(catalog)
    _check_colors(catalog)
    return catalog


def _tables(path: Path) -> dict[str, object]:
    tables = read_toml(path)
    if tables.pop("version", None) != VERSION:
        raise InputError(f"{path.name}: it must begin with `version = {VERSION}`")
    return tables


def _entries(path: Path, shape: type[T]) -> dict[str, T]:
    return {
        name: checked(
            table | {"id": name} if isinstance(table, dict) else table, shape, f"{path.name}: [{name}]"
        )
        for name, table in _tables(path).items()
    }


def _refer(where: str, entry: str, what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name and name not in known:
            raise InputError(f"{where}.toml: [{entry}]: {unknown(what, name, known)}")


def _need(where: str, entry: str, holds: object, otherwise: str) -> None:
    if not holds:
        raise InputError(f"{where}.toml: [{entry}]: {otherwise}")


def _check_creatures(catalog: Catalog) -> None:
    sides = {breed.side for breed in catalog.breeds.values()}
    for name, breed in catalog.breeds.items():
        _refer("monsters", name, "gait", [breed.gait], catalog.gaits)
        _refer("monsters", name, "monster", [breed.brood, breed.becomes], catalog.breeds)
        _refer("monsters", name, "monster or side", breed.foes, sorted({*sides, *catalog.breeds}))
        _refer("monsters", name, "item", [breed.drops], catalog.items)
        _need("monsters", name, breed.pack[0] <= breed.pack[1], "`pack` is [least, most]")
        _need("monsters", name, breed.foes or "prey" not in breed.wants, "wanting prey needs `foes`")
        _need("monsters", name, {breed.id, breed.side}.isdisjoint(breed.foes), "it is one of its own `foes`")
        breeds = {"spawns", "ripens"} & set(breed.knacks)
        _need("monsters", name, breed.brood or not breeds, "spawning or ripening needs `brood`")
        _need(
            "monsters", name, "shoots" in breed.knacks or "range" not in breed.wants, "range needs `shoots`"
        )
    for name, gait in catalog.gaits.items():
        _refer("gaits", name, "terrain", [*gait.costs, *gait.only, *gait.ignores], tile.NAMES)
    _refer("tuning", "haunt", "monster", [catalog.tuning.haunt], catalog.breeds)


def _check_belongings(catalog: Catalog) -> None:
    for name, item in catalog.items.items():
        _refer("items", name, "terrain", [item.terrain], tile.NAMES)
        _need("items", name, item.effect or item.use not in ("throw", "apply"), "it needs an `effect`")
        _need("items", name, item.terrain or item.effect not in ("cover", "wall"), "it needs a `terrain`")
        _need("items", name, item.status or item.effect != "afflict", "it needs a `status`")
    for name, boon in catalog.boons.items():
        _refer("boons", name, "item", boon.supplies, catalog.items)
    for name, hero in catalog.heroes.items():
        _refer("heroes", name, "item", [hero.weapon, hero.armour, *hero.pack, *hero.supplies], catalog.items)


def _check_places(catalog: Catalog) -> None:
    for kind in catalog.terrain:
        _refer("terrain", kind.id, "terrain", [kind.leaves], tile.NAMES)
    for name, act in catalog.acts.items():
        _refer("acts", name, "monster", [*act.easy, *act.hard, *act.odd], catalog.breeds)
        _refer("acts", name, "terrain", act.patches, tile.NAMES)
    for name, surprise in catalog.surprises.items():
        placeable = [*catalog.breeds, *catalog.items, PRIZE]
        _refer("surprises", name, "monster or item", surprise.legend.values(), placeable)
        _refer("surprises", name, "terrain", surprise.ground.values(), tile.NAMES)
        rows = surprise.picture.split()
        _refer("surprises", name, "character", "".join(rows), [*catalog.tile_glyphs(), *surprise.legend])
        _need("surprises", name, len({len(row) for row in rows}) == 1, "its rows differ in length")
        rim = rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)
        _need("surprises", name, "#" not in rim, "its rim must be open, or it could cut a floor in two")
    for plan in catalog.floors:
        _refer("floors", plan.id, "act", [plan.act], catalog.acts)
        _refer("floors", plan.id, "item", plan.staples, catalog.items)
        _refer("floors", plan.id, "surprise", [plan.surprise], catalog.surprises)


def _check_colors(catalog: Catalog) -> None:
    painted: dict[str, Iterable[Breed | Item | Terrain]] = {
        "monsters": catalog.breeds.values(),
        "items": catalog.items.values(),
        "terrain": catalog.terrain,
    }
    for where, kinds in painted.items():
        for kind in kinds:
            _refer(where, kind.id, "colour", [kind.color], COLORS)
