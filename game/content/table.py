"""One entry of content as the files give it, and where each of its keys was written."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from game.core.errors import InputError, printable
from game.core.files import assets
from game.core.notes import note

Fields: TypeAlias = dict[str, Any]

_LOOKS = {"name", "glyph", "color", "rule"}
_MERGED = ("easy", "hard", "odd", "captains", "hazards", "patches", "nooks", "costs", "settings", "perks")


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

        first = max(0, find(entry, r"^\s*\[+\s*(?:(?:monsters|errands|works)\.)?", 0), -1) if entry else 0
        first = first or max(0, find(entry, r"^\s*", 0) if entry else 0)
        return 1 + max(first, find(key, r"(?:^|[\s{,.])", first) if key else -1)


@dataclass
class Table:
    """One entry, such as a monster. A later file changes only the keys that it gives."""

    id: str
    fields: dict[str, Any]
    sources: dict[str, Source] = field(default_factory=dict)  # By key. "" is the last file to touch it.
    spelled: dict[str, str] = field(default_factory=dict)  # Today's keys, as a version 1 file wrote them.

    def overlay(
        self, fields: Fields, source: Source, convert: "Callable[[Table, Fields, Fields], None]"
    ) -> None:
        """`convert` turns an older format's keys into today's, given `fields` and what was here before."""
        before = dict(self.fields)
        seems_new = fields.keys() >= _LOOKS and fields["name"] != self.fields.get("name")
        for key, value in fields.items():
            old = self.fields.get(key)
            if isinstance(old, dict) and isinstance(value, dict) and key in _MERGED:
                value = {name: n for name, n in (old | value).items() if n != 0 or key == "costs"}
            self.fields[key], self.sources[key] = value, source
            self.spelled.pop(key, None)
        self.sources[""] = source
        convert(self, fields, before)
        if seems_new and (kept := [key for key in self.fields if self.spelled.get(key, key) not in fields]):
            taken = f"this id is taken, so this changes that entry and keeps its {', '.join(kept)}"
            self.note("", f"{taken}; to add one, use another id")

    def note(self, key: str, message: str) -> None:
        note(str(self.error(key, message)))

    def error(self, key: str, message: str) -> InputError:
        key = self.spelled.get(key, key)
        source = self.sources.get(key, self.sources[""])
        entry = f"[{self.id[:60]}]: " if self.id else ""
        return InputError(printable(f"{source.name}, line {source.line(self.id, key)}: {entry}{message}"))
