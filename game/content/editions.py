"""An edition is a folder of content, and a mod is another laid over it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import fields, replace

from game.content.checks import Checker
from game.content.entries import entry_of, tuning_of
from game.content.sources import Tables
from game.content.table import Table
from game.core.errors import InputError, closest, quoted, unknown
from game.core.files import assets
from game.engine.state.catalog import (
    Act,
    Breed,
    Catalog,
    FloorPlan,
    Gait,
    Group,
    HeroAction,
    HeroClass,
    Item,
    Nook,
    Relic,
    SetPiece,
    Terrain,
)
from game.engine.state.mechanic import Status
from game.engine.state.rules import Stat
from game.engine.state.works import Errand, Quirk, Vault, Works
from game.engine.state.world import Floor
from game.mechanics.registry import perk_traits, types_of

NEWEST = 3
RENAMED = ("monsters", "items", "boons", "heroes", "terrain")


class Missing(InputError):
    """A file is sound, but was made with content that is not here. The message follows the file's name."""


@dataclass(frozen=True)
class Content:
    """The edition and the mods that the user has asked for."""

    edition: int | None = None
    mods: tuple[Path, ...] = ()

    def catalog(self) -> Catalog:
        return load_catalog(self.edition, self.mods)

    def recall(self, edition: int, mods: Sequence[str]) -> Catalog:
        """Return the catalog that a stored run was played with, whatever is asked for now."""
        if edition > NEWEST:
            raise Missing(f"is of edition {edition}, from a newer Hollowstep; upgrade to open it")
        folders = {mod_name(folder): folder for folder in self.mods}
        for name in mods:
            if name not in folders:
                raise Missing(f"needs the mod {quoted(name)}; give its folder with --mod")
        return load_catalog(edition, [folders[name] for name in mods])


def mod_name(folder: Path) -> str:
    return "".join(filter(str.isprintable, folder.resolve().name))[:80]


def load_catalog(edition: int | None = None, mods: Sequence[str | Path] = ()) -> Catalog:
    return _load(NEWEST if edition is None else edition, tuple(Path(mod) for mod in mods))


@cache
def _load(edition: int, mods: tuple[Path, ...]) -> Catalog:
    return catalog_of(read_tables(edition, mods), edition, mods)


def read_tables(edition: int, mods: Sequence[Path] = ()) -> Tables:
    if not 1 <= edition <= NEWEST:
        raise InputError(f"there is no edition {edition}; they go from 1 to {NEWEST}")
    names = [mod_name(mod) for mod in mods]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"two mods are called {quoted(name)}; rename or leave out one of their folders")
    tables = Tables()
    tables.read_edition(assets() / "editions" / str(edition))
    for folder in mods:
        tables.read_folder(folder)
    return tables


def catalog_of(tables: Tables, edition: int, mods: tuple[Path, ...]) -> Catalog:
    def entries(kind: str, shape: Any) -> dict[str, Any]:
        return {name: _entry(kind, table, shape, tables) for name, table in tables.files[kind].items()}

    plans: dict[str, FloorPlan] = {
        name: replace(plan, kit=str(tables.kits[plan.kit])) if plan.kit in tables.kits else plan
        for name, plan in entries("floors", FloorPlan).items()
    }
    tuning, rules = tuning_of(tables.files["tuning"][""])
    catalog = Catalog(
        edition=edition,
        mods=tuple(map(mod_name, mods)),
        folders=mods,
        digest=tables.digest,
        terrain=tuple(entries("terrain", Terrain).values()),
        gaits=entries("gaits", Gait),
        breeds=entries("monsters", Breed),
        groups=entries("groups", Group),
        items=entries("items", Item),
        relics=entries("boons", Relic),
        heroes=entries("heroes", HeroClass),
        acts=entries("acts", Act),
        set_pieces=entries("set_pieces", SetPiece),
        nooks=entries("nooks", Nook),
        errands=entries("errands", Errand),
        works=entries("works", Works),
        locks=entries("locks", Vault),
        quirks=entries("quirks", Quirk),
        tiers=tuple(entries("tiers", Relic).values()),
        plans=plans,
        floors=_by_depth(plans, tables),
        tuning=tuning,
        rules=rules,
        actions=entries("actions", HeroAction),
        renamed=_renamed(tables),
        statuses=_statuses(),
        stats={name: kind() for name, kind in types_of(Stat).items()},
        perk_traits=perk_traits(),
        build_floor=_build_floor,
    )
    Checker(catalog, tables).check()
    if mods:  # The bundled floors are known to be sound, and trying them would slow every launch.
        _try_generators(catalog, tables)
    return catalog


def _entry(kind: str, table: Table, shape: Any, tables: Tables) -> Any:
    """An entry that lacks what a new one needs may be a misspelling of one that it was meant to change."""
    try:
        return entry_of(kind, table, shape)
    except InputError as error:
        if {each.name for each in fields(shape) if each.required} <= {"id", *table.fields}:
            raise
        close = closest(table.id, tables.files[kind].keys() - {table.id}, cutoff=0.8)
        raise InputError(f"{error}; or did you mean {quoted(close)}?") if close else error from None


def _by_depth(plans: dict[str, FloorPlan], tables: Tables) -> tuple[FloorPlan, ...]:
    floors: list[FloorPlan] = []
    for plan in plans.values():
        for depth in plan.depths or (len(floors) + 1,):
            if depth > len(floors) + 1:
                raise tables.files["floors"][plan.id].error(
                    "depths", f"no floor before it has depth {depth - 1}"
                )
            floors += [plan] * (depth > len(floors))
    return tuple(floors)


def _statuses() -> dict[str, Status]:
    """Where a monster has two that give it a mood, the first in this order wins."""
    statuses = sorted(types_of(Status).items(), key=lambda each: (not each[1].erratic, each[0]))
    return {name: kind() for name, kind in statuses}


def _renamed(tables: Tables) -> dict[str, dict[str, str]]:
    for kind, table in tables.files["renamed"].items():
        if kind not in RENAMED:
            raise table.error("", str(unknown("heading", kind, RENAMED)))
        for old, new in table.fields.items():
            retires = kind not in ("heroes", "terrain")
            if not isinstance(new, str) or not (new in tables.files[kind] or (not new and retires)):
                otherwise = ', or "" if it is retired' * retires
                raise table.error(old, f"`{old}` must be given one of the {kind}{otherwise}")
    return {kind: table.fields for kind, table in tables.files["renamed"].items()}


def _try_generators(catalog: Catalog, tables: Tables) -> None:
    from game.floors.generator import layouts

    for plan in catalog.plans.values():
        try:
            layouts(catalog, plan.id)
        except InputError as error:
            raise tables.files["floors"][plan.id].error("", str(error)) from None


def _build_floor(catalog: Catalog, seed: int, depth: int, way: int) -> Floor:
    from game.floors.generator import FloorGenerator

    return FloorGenerator(catalog, depth, way).build(seed).floor
