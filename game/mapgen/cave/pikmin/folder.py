"""Finding a floor's files, in CaveGen's folder layout or Caveripper's, whatever their letter case."""

import re
from pathlib import Path
from typing import Final

from game.core.errors import InputError, printable, quoted, unknown

# The names by which players know the caves.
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
SHORT_NAMES: Final = _STORY | {f"CH{number}": f"ch_{name}" for number, name in enumerate(_CHALLENGE, 1)}


class DataFolder:
    def __init__(self, path: str) -> None:
        self.root = Path(path)
        self._listings: dict[Path, dict[str, Path]] = {}
        if self.find("caveinfo") is None:
            raise InputError(f"{quoted(path)} is not a folder with caveinfo/ in it; give that as --data")

    def find(self, *parts: str) -> Path | None:
        """Follow names down from the root. Only what a folder lists is found, so none leads out of it."""
        path = self.root
        for part in parts:
            listing = self._listing(path)
            found = listing.get(part) or listing.get(part.lower())
            if found is None:
                return None
            path = found
        return path

    def _listing(self, folder: Path) -> dict[str, Path]:
        if folder not in self._listings:
            try:
                paths = sorted(folder.iterdir())
            except (FileNotFoundError, NotADirectoryError, ValueError):
                paths = []
            except OSError as error:
                raise InputError(f"cannot read {printable(str(folder))}: {error.strerror}") from None
            self._listings[folder] = {p.name.lower(): p for p in paths} | {p.name: p for p in paths}
        return self._listings[folder]

    def piece_list(self, name: str) -> Path | None:
        return self.find("units", name) or self.find("unitfiles", name)

    def piece_file(self, piece: str, name: str) -> Path | None:
        return self.find("arc", piece, "texts.d", name) or self.find("mapunits", piece, "texts", name)

    def floor(self, name: str) -> tuple[Path, int]:
        """Return the cave file and the floor, from 1, for a name like SH6, ch12-1 or forest_4.txt:6."""
        parts = re.fullmatch(r"(.+?)[-: ]([0-9]{1,6})|([A-Za-z]+)([0-9]{1,6})", name.strip()[:300])
        if parts is None or (parts[3] or "").lower() == "ch":
            raise InputError(f"floor {quoted(name)} is not like SH6, ch12-1 or forest_4.txt:6")
        cave = (parts[1] or parts[3]).strip()
        stem = {short.lower(): stem for short, stem in SHORT_NAMES.items()}.get(cave.lower(), cave)
        path = self.find("caveinfo", stem) or self.find("caveinfo", f"{stem}.txt")
        if path is None and stem != cave:
            raise InputError(f"{printable(str(self.root))} has no caveinfo/{stem}.txt, which is {cave}")
        if path is None:
            files = {path.name for path in self._listing(self.find("caveinfo") or self.root).values()}
            shorts = [short for short, stem in SHORT_NAMES.items() if self.find("caveinfo", f"{stem}.txt")]
            raise unknown("cave", cave, [*shorts, *sorted(files)])
        return path, int(parts[2] or parts[4])
