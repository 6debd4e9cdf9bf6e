"""Kits: TOML files in which each piece is a drawing."""

from functools import cache
from pathlib import Path
from typing import Annotated, Final, Literal, TypeAlias

import msgspec
from msgspec import Meta

from game.core.errors import InputError, printable, quoted, unknown
from game.core.files import assets
from game.core.tables import checked, read_toml
from game.mapgen.cave.basics.floor import MAX_COUNT, MAX_ROOMS, Entry, Plan
from game.mapgen.cave.basics.pieces import CAP, EXIT, GROUP_NAMES, MAX_PIECES, ROOM, START, Piece
from game.mapgen.cave.kits.drawing import Scale, read_drawing

DEFAULT_KIT: Final = "grotto"

_Count: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
_Chance: TypeAlias = Annotated[float, Meta(ge=0, le=1)]
_Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=100)]
_PackSize: TypeAlias = Annotated[int, Meta(ge=1, le=100)]


class _Kind(msgspec.Struct, forbid_unknown_fields=True):
    name: _Name
    minimum: _Count = 0
    weight: _Count = 1


class _Creature(_Kind):
    spot: Literal["easy", "hard", "special", "seam", "plant"] = "easy"


class _Dweller(_Kind):
    pair: bool = False
    falling: bool = False


class _KitFile(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1]
    tiles_per_cell: Annotated[int, Meta(ge=3, le=15)]
    rooms: Annotated[int, Meta(ge=1, le=MAX_ROOMS)] = 5
    corridor_chance: _Chance = 0.0
    cap_chance: _Chance = 0.5
    max_creatures: _Count = 0
    max_treasures: _Count = 0
    max_gates: _Count = 0
    pack_radius: Annotated[float, Meta(ge=0, le=100)] = 1.5
    pack_size: tuple[_PackSize, _PackSize] = (2, 3)
    creatures: list[_Creature] = []
    treasures: list[_Kind] = []
    gates: list[_Kind] = []
    dwellers: list[_Dweller] = []
    room: dict[_Name, str] = {}
    corridor: dict[_Name, str] = {}
    cap: dict[_Name, str] = {}
    alcove: dict[_Name, str] = {}


def kit_names() -> list[str]:
    return sorted(path.stem for path in (assets() / "kits").glob("*.toml"))


def load_kit(name: str, encoding: str | None = None) -> Plan:
    """Return the bundled kit of that name, or the kit in that file."""
    if name.lower() in kit_names():
        return _bundled(name.lower())
    path = Path(name)
    if len(name) < 100 and not path.suffix and len(path.parts) < 2 and not path.is_file():
        raise unknown("kit", name, kit_names())
    return _read_kit(path, printable(name), encoding)


@cache
def _bundled(name: str) -> Plan:
    return _read_kit(assets() / "kits" / f"{name}.toml", name)


def _read_kit(path: Path, name: str, encoding: str | None = None) -> Plan:
    tables = read_toml(path, encoding)
    _check_keys(tables, name)
    kit = checked(tables, _KitFile, name)
    if kit.tiles_per_cell % 2 == 0:
        raise InputError(f"{name}: tiles_per_cell must be odd, so that a cell's side has a middle tile")
    if kit.pack_size[0] > kit.pack_size[1]:
        raise InputError(f"{name}: pack_size is backwards; give the least size and then the most")
    return Plan(
        name=name,
        tiles_per_cell=kit.tiles_per_cell,
        pieces=_pieces(kit, name),
        rooms=kit.rooms,
        corridor_chance=kit.corridor_chance,
        cap_chance=kit.cap_chance,
        max_creatures=kit.max_creatures,
        max_treasures=kit.max_treasures,
        max_gates=kit.max_gates,
        creatures=[Entry(c.name, c.minimum, c.weight, GROUP_NAMES.index(c.spot)) for c in kit.creatures],
        treasures=[Entry(kind.name, kind.minimum, kind.weight) for kind in kit.treasures],
        gates=[Entry(kind.name, 0, kind.weight) for kind in kit.gates],
        dwellers=[Entry(d.name, d.minimum, d.weight, pair=d.pair, falling=d.falling) for d in kit.dwellers],
        needs_exit=True,
        source=repr(tables),
    )


def _check_keys(tables: dict[str, object], name: str) -> None:
    """Name the likely slips of editing by hand, of which a check of types would say too little."""
    version, known = tables.get("version"), _KitFile.__struct_fields__
    if type(version) is int and version > 1:
        raise InputError(f"{name} is a version {version} kit; update Hollowstep to open it")
    for key, value in tables.items():
        if key not in known:
            raise InputError(f"{name}: {unknown('key', key, known)}")
        for inner, entry in value.items() if isinstance(value, dict) else ():
            if inner in known and not isinstance(entry, str):
                raise InputError(f"{name}: `{inner}` is under [{key}]; move it above the first table")


def _pieces(kit: _KitFile, where: str) -> list[Piece]:
    scale = Scale(kit.tiles_per_cell, kit.pack_radius, kit.pack_size)
    sections = {"cap": kit.cap, "alcove": kit.alcove, "corridor": kit.corridor, "room": kit.room}
    if sum(map(len, sections.values())) > MAX_PIECES:
        raise InputError(f"{where}: more than the limit of {MAX_PIECES} pieces")
    pieces: dict[str, Piece] = {}
    for section, drawings in sections.items():
        for name, drawing in drawings.items():
            try:
                if name in pieces:
                    raise InputError("another piece has that name")
                pieces[name] = read_drawing(name, section, drawing, scale)
            except InputError as error:
                raise InputError(f"{where}: {section} {quoted(name)}: {error}") from None

    groups = {spot.group for piece in pieces.values() if piece.kind == ROOM for spot in piece.spots}
    if START not in groups:
        raise InputError(f"{where}: no start room; draw an S in a piece under [room]")
    joinable = any(piece.connectors for piece in pieces.values())
    if joinable and not any(piece.kind == CAP for piece in pieces.values()):
        raise InputError(f"{where}: no cap to close a connector with; draw one under [cap] or [alcove]")
    if EXIT not in groups and not kit.alcove and not kit.corridor:
        raise InputError(f"{where}: no place for the exit; draw a G in a room, or add an alcove")
    return list(pieces.values())
