"""The tables of an edition with those of its mods laid over them, each remembering where it was written."""

import zlib
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import Any

from game.content.first_format import upgrade
from game.content.table import Source, Table
from game.core.errors import InputError, printable, unknown
from game.core.files import read_text
from game.core.notes import note
from game.core.tables import MAX_BYTES, parse_toml

VERSION = 2
OUTLINE = "edition.toml"
MOST_ENTRIES = 2000  # In one kind of file, mods included.
FILES = (
    *("terrain", "gaits", "monsters", "groups", "items", "boons", "heroes", "acts", "set_pieces", "floors"),
    *("nooks", "errands", "works", "locks", "quirks", "tiers", "actions", "tuning", "renamed"),
)
_OTHER_NAMES = {"surprises": "set_pieces", "relics": "boons"}
_LEFT_BY_EDITORS = (".toml~", ".bak", ".swp")


@dataclass
class Tables:
    """By kind of file, its entries in order. `tuning` is one entry with no name."""

    files: dict[str, dict[str, Table]] = field(default_factory=lambda: {name: {} for name in FILES})
    kits: dict[str, Path] = field(default_factory=dict)  # The cave kits that mods bring.
    digest: int = 0
    adds_knacks: bool = False
    _dropped: dict[tuple[str, str], Table] = field(default_factory=dict)

    def read_edition(self, folder: Path) -> None:
        """Its `edition.toml`, if it has one, names the edition that it `extends` and what to `drop`."""
        path = folder / OUTLINE
        outline = parse_toml(read_text(path, MAX_BYTES), str(path)) if path.exists() else {}
        self.adds_knacks = folder.name == "1"
        if "extends" in outline:
            self.read_edition(folder.parent / str(outline["extends"]))
        else:
            self.read_folder(folder.parent / "base")
        dropped = {}
        for kind, patterns in outline.get("drop", {}).items():
            for name in [name for name in self.files[kind] if any(fnmatch(name, each) for each in patterns)]:
                dropped[kind, name] = self.files[kind].pop(name)
        self.read_folder(folder, OUTLINE)
        self._dropped |= dropped

    def read_folder(self, folder: Path, skip: str = "") -> None:
        try:
            paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        except OSError as error:
            raise InputError(
                f"cannot read the mod {printable(str(folder))}: {error.strerror}".lower()
            ) from None
        files = [path for path in paths if ".toml" in path.name.lower() and path.name != skip]
        kits = sorted(folder.glob("kits/[!.]*.toml"))
        for path in paths:
            kind = _OTHER_NAMES.get(path.stem.lower(), path.stem.lower())
            if kind in FILES and path not in files and path.suffix.lower() not in _LEFT_BY_EDITORS:
                cure = f"content is TOML, in a file named {kind}.toml"
                note(f"{printable(str(path))} is not read: {cure}")
        if not files and not kits:
            raise InputError(f"{printable(str(folder))} has no content in it, such as monsters.toml")
        for path in files:
            kind = _OTHER_NAMES.get(path.stem.lower(), path.stem.lower())
            if kind not in FILES and path.suffix.lower() not in _LEFT_BY_EDITORS:
                wrong = unknown("content file", path.name, [f"{name}.toml" for name in FILES])
                raise InputError(f"{printable(str(folder))}: {wrong}")
            if path.suffix.lower() == ".toml":
                self.read_text(kind, read_text(path, MAX_BYTES), str(path))
        for path in kits:
            self.kits[path.stem] = path
            self._digest(read_text(path, MAX_BYTES))

    def read_text(self, kind: str, text: str, name: str) -> None:
        fields = parse_toml(text, name)
        version = fields.pop("version", 1)
        source = Source(name, text, version)
        if type(version) is not int or not 1 <= version <= VERSION:
            problem = f"`version` must be a number from 1 to {VERSION}; a higher one needs a newer Hollowstep"
            raise Table("", {}, {"": source}).error("version", problem)
        self.add(kind, {"": fields} if kind == "tuning" else fields, source)

    def add(self, kind: str, entries: dict[str, Any], source: Source) -> None:
        self._digest(repr((kind, entries)))
        for name, fields in entries.items():
            if not isinstance(fields, dict) or len(self.files[kind]) > MOST_ENTRIES:
                problem = f"`{name}` must come under a heading in single brackets, such as [wolf]"
                too_many = f"there are more than the limit of {MOST_ENTRIES} entries"
                raise Table("", {}, {"": source}).error(
                    name, too_many if isinstance(fields, dict) else problem
                )
            # A mod that changes a dropped entry was written for the edition that had it, and gets it back.
            old = self._dropped.pop((kind, name), Table(name, {}))
            self.files[kind].setdefault(name, old).overlay(
                fields, source, partial(upgrade, kind, self.adds_knacks)
            )

    def _digest(self, text: str) -> None:
        self.digest = zlib.crc32(text.encode(errors="replace"), self.digest)
