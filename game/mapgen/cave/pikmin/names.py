"""The names by which players know the caves, and a data folder's own names in `caves.toml`."""

from pathlib import Path
from typing import Annotated, Final, Literal

import msgspec

from game.core.errors import InputError, printable, quoted
from game.core.tables import checked, read_toml

FILE: Final = "caves.toml"

_STORY: Final = {
    "EC": "tutorial_1", "SCx": "tutorial_2", "FC": "tutorial_3",
    "HoB": "forest_1", "WFG": "forest_2", "BK": "forest_3", "SH": "forest_4",
    "CoS": "yakushima_1", "GK": "yakushima_2", "SR": "yakushima_3", "SC": "yakushima_4",
    "CoC": "last_1", "HoH": "last_2", "DD": "last_3",
}  # fmt: skip
_CHALLENGE: Final = (
    "ABEM_tutorial", "NARI_07whitepurple", "NARI_03toy", "NARI_01kusachi", "ABEM_LeafChappy",
    "NARI_05start3easy", "MUKI_metal", "MAT_limited_time", "MAT_t_hunter_hana", "MUKI_damagumo",
    "MAT_t_hunter_enemy", "MAT_conc_cave", "NARI_04series", "MAT_t_hunter_otakara", "MUKI_bigfoot",
    "MIYA_oopan", "MAT_yellow_purple_white", "MUKI_redblue", "NARI_08tobasare", "NARI_02tile",
    "MAT_crawler", "MAT_route_rover", "MUKI_enemyzero", "NARI_09suikomi", "MUKI_houdai",
    "NARI_06start3hard", "MAT_flier", "MIYA_trap", "MUKI_bombing", "MUKI_king",
)  # fmt: skip
# Each is the stem of a file in caveinfo/.
SHORT_NAMES: Final = _STORY | {f"CH{number}": f"ch_{name}" for number, name in enumerate(_CHALLENGE, 1)}
# Caveripper also knows these, most of them the initials of a cave's English name.
ALIASES: Final = {
    "StC": "SCx", "SmC": "SC", "ExC": "CH1", "NT": "CH2", "LTB": "CH3", "CG": "CH4", "GH": "CH5",
    "HH": "CH6", "BA": "CH7", "RC": "CH8", "TG": "CH9", "TwG": "CH10", "TlG": "CH10", "CC": "CH11",
    "CM": "CH12", "CR": "CH13", "DN": "CH14", "CA": "CH15", "SP": "CH16", "TCT": "CH17", "HT": "CH18",
    "CSN": "CH19", "CoSN": "CH19", "GB": "CH20", "TGB": "CH20", "RG": "CH21", "SL": "CH22", "StL": "CH22",
    "HG": "CH23", "AD": "CH24", "StR": "CH25", "BG": "CH26", "CoP": "CH27", "CP": "CH27", "BD": "CH28",
    "SnR": "CH29", "ER": "CH30",
}  # fmt: skip


class Listing(msgspec.Struct, forbid_unknown_fields=True):
    """What a folder says of one of its cave files."""

    names: list[Annotated[str, msgspec.Meta(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,39}\Z")]] = []
    mode: Literal["story", "challenge"] | None = None


class _File(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1]
    caves: dict[str, object] = {}


def read_listings(path: Path, encoding: str | None) -> dict[str, Listing]:
    """Return each cave file's listing, by the name that the file is given there."""
    where = printable(str(path))
    tables = read_toml(path, encoding)
    if type(version := tables.get("version")) is int and version > 1:
        raise InputError(f"{where} is of version {version}; update Hollowstep to read it")
    listings = {
        file: checked(table, Listing, f"{where}, cave {quoted(file)}")
        for file, table in checked(tables, _File, where).caves.items()
    }
    owners: dict[str, str] = {}
    for file, listing in listings.items():
        for name in listing.names:
            if owners.setdefault(name.lower(), file) != file:
                raise InputError(f"{where}: {quoted(name)} names two caves; give one another name")
    return listings
