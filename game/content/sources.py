"""The tables of an edition with those of its mods laid over them, each remembering where it was written."""

import re
import zlib
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from game.core.errors import InputError, printable, unknown
from game.core.files import assets, read_text
from game.core.notes import note
from game.core.tables import MAX_BYTES, parse_toml

VERSION = 2
OUTLINE = "edition.toml"
MOST_ENTRIES = 2000  # In one kind of file, mods included.
FILES = (
    *("terrain", "gaits", "monsters", "groups", "items", "boons", "heroes", "acts", "set_pieces", "floors"),
    *("nooks", "tiers", "actions", "tuning", "renamed"),
)
_OTHER_NAMES = {"surprises": "set_pieces", "relics": "boons"}
# A key that a later file gives takes the place of these, which say the same thing in the other version.
_REPLACES = {"wants": ("desires",), "desires": ("wants",), "knacks": ("abilities", "traits")}
_LEFT_BY_EDITORS = (".toml~", ".bak", ".swp")
_LOOKS = {"name", "glyph", "color", "rule"}
_MERGED = ("easy", "hard", "odd", "hazards", "patches", "nooks", "costs", "settings", "knacks", "perks")


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    version: int

    def is_bundled(self) -> bool:
        return Path(self.name).is_relative_to(assets())

    def line(self, entry: str, key: str) -> int:
        """Return the line that sets a key of an entry, or else the entry's first. tomllib keeps neither."""
        lines = self.text.split("\n")

        def find(word: str, opens: str, after: int) -> int:
            pattern = re.compile(rf"""{opens}["']?{re.escape(word[:100])}["']?\s*[=\].]""")
            return next((at for at in range(after, len(lines)) if pattern.search(lines[at])), -1)

        first = max(0, find(entry, r"^\s*\[+\s*(?:monsters\.)?", 0), -1) if entry else 0
        first = first or max(0, find(entry, r"^\s*", 0) if entry else 0)
        return 1 + max(first, find(key, r"(?:^|[\s{,.])", first) if key else -1)


@dataclass
class Table:
    """One entry, such as a monster. A later file changes only the keys that it gives."""

    id: str
    fields: dict[str, Any]
    sources: dict[str, Source] = field(default_factory=dict)  # By key. "" is the last file to touch it.
    spelled: dict[str, str] = field(default_factory=dict)  # Today's keys, as a version 1 file wrote them.

    def overlay(self, fields: dict[str, Any], source: Source) -> None:
        seems_new = fields.keys() >= _LOOKS and fields["name"] != self.fields.get("name")
        for key in fields:
            for other in _REPLACES.get(key, ()):
                self.fields.pop(other, None)
                self.sources.pop(other, None)
        for key, value in fields.items():
            old = self.fields.get(key)
            if isinstance(old, dict) and isinstance(value, dict) and key in _MERGED:
                value = {name: n for name, n in (old | value).items() if n != 0 or key == "costs"}
            self.fields[key], self.sources[key] = value, source
        self.sources[""] = source
        if seems_new and (kept := [key for key in self.fields if key not in fields]):
            taken = f"this id is taken, so this changes that entry and keeps its {', '.join(kept)}"
            self.note("", f"{taken}; to add one, use another id")

    def note(self, key: str, message: str) -> None:
        note(str(self.error(key, message)))

    def error(self, key: str, message: str) -> InputError:
        key = key if key in self.sources else self.spelled.get(key, key)
        source = self.sources.get(key, self.sources[""])
        entry = f"[{self.id[:60]}]: " if self.id else ""
        return InputError(printable(f"{source.name}, line {source.line(self.id, key)}: {entry}{message}"))


@dataclass
class Tables:
    """By kind of file, its entries in order. `tuning` is one entry with no name."""

    files: dict[str, dict[str, Table]] = field(default_factory=lambda: {name: {} for name in FILES})
    kits: dict[str, Path] = field(default_factory=dict)  # The cave kits that mods bring.
    digest: int = 0
    _dropped: dict[tuple[str, str], Table] = field(default_factory=dict)

    def read_edition(self, folder: Path) -> None:
        """Its `edition.toml`, if it has one, names the edition that it `extends` and what to `drop`."""
        path = folder / OUTLINE
        outline = parse_toml(read_text(path, MAX_BYTES), str(path)) if path.exists() else {}
        if "extends" in outline:
            self.read_edition(folder.parent / str(outline["extends"]))
        else:
            self.read_folder(folder.parent / "base")
        for kind, patterns in outline.get("drop", {}).items():
            for name in [name for name in self.files[kind] if any(fnmatch(name, each) for each in patterns)]:
                self._dropped[kind, name] = self.files[kind].pop(name)
        self.read_folder(folder, OUTLINE)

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
            self.files[kind].setdefault(name, old).overlay(fields, source)

    def _digest(self, text: str) -> None:
        self.digest = zlib.crc32(text.encode(errors="replace"), self.digest)
