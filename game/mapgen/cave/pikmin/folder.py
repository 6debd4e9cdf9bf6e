"""Finding a floor's files, in CaveGen's folder layout or Caveripper's, whatever their letter case."""

import re
from functools import cached_property
from pathlib import Path

from game.core.errors import InputError, printable, quoted, unknown
from game.mapgen.cave.pikmin import names
from game.mapgen.cave.pikmin.tokens import Tokens


class DataFolder:
    def __init__(self, path: str, encoding: str | None = None) -> None:
        self.root, self._encoding = Path(path), encoding
        self._listings: dict[Path, dict[str, Path]] = {}
        self.texts: list[str] = []  # Of the files read so far.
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
                paths = sorted(folder.iterdir(), key=str)
            except (FileNotFoundError, NotADirectoryError, ValueError):
                paths = []
            except OSError as error:
                raise InputError(f"cannot read {printable(str(folder))}: {error.strerror}") from None
            self._listings[folder] = {p.name.lower(): p for p in paths} | {p.name: p for p in paths}
        return self._listings[folder]

    def piece_list(self, name: str) -> Path | None:
        return self.find("units", name) or self.find("unitfiles", name)

    def read(self, path: Path) -> Tokens:
        tokens = Tokens(path, self._encoding)
        self.texts.append(tokens.text)
        return tokens

    def piece_file(self, piece: str, name: str) -> Tokens | None:
        path = self.find("arc", piece, "texts.d", name) or self.find("mapunits", piece, "texts", name)
        return None if path is None else self.read(path)

    def cave_files(self) -> list[Path]:
        paths = self._listing(self.find("caveinfo") or self.root).values()
        return sorted({path for path in paths if path.suffix.lower() == ".txt"})

    def _cave_file(self, name: str) -> Path | None:
        return self.find("caveinfo", name) or self.find("caveinfo", f"{name}.txt")

    @cached_property
    def _own(self) -> dict[Path, names.Listing]:
        table, own = self.find(names.FILE), {}
        for file, listing in names.read_listings(table, self._encoding).items() if table else ():
            path = self._cave_file(file)
            if path is None:
                known = [each.name for each in self.cave_files()]
                raise InputError(f"{printable(str(table))}: {unknown('cave file', file, known)}")
            own[path] = listing
        return own

    @cached_property
    def short_names(self) -> dict[str, Path]:
        """The folder's own names come first, and hide the usual ones that are spelled the same."""
        found = [(name, path) for path, listing in self._own.items() for name in listing.names]
        usual = {name: path for name, stem in names.SHORT_NAMES.items() if (path := self._cave_file(stem))}
        found += usual.items()
        found += [(alias, usual[name]) for alias, name in names.ALIASES.items() if name in usual]
        for path in self.cave_files():
            if numbered := re.match(r"ch([0-9]+)_", path.name, re.IGNORECASE):
                found.append((f"CH{numbered[1]}", path))
        first = {name.lower(): (name, path) for name, path in reversed(found)}
        return dict(pair for pair in found if first[pair[0].lower()] == pair)

    def is_challenge(self, path: Path) -> bool:
        if path in self._own and self._own[path].mode:
            return self._own[path].mode == "challenge"
        return re.match(r"ch[_0-9]", path.name, re.IGNORECASE) is not None

    def cave(self, name: str) -> Path | None:
        """Return the cave file that has this short name, or this name."""
        shorts = {short.lower(): path for short, path in self.short_names.items()}
        return shorts.get(name.strip().lower()) or self._cave_file(name.strip())

    def floor(self, name: str) -> tuple[Path, int]:
        """Return the cave file and the floor, from 1, for a name like SH6, ch12-1 or forest_4.txt:6."""
        parts = re.fullmatch(r"(.+?)[-: ]([0-9]{1,6})|([A-Za-z_]+)([0-9]{1,6})", name.strip()[:300])
        if parts is None or ((parts[3] or "").lower() == "ch" and not self.cave("ch")):
            if self.cave(name):
                first = quoted(f"{name.strip()}-1")
                raise InputError(f"{quoted(name)} is a whole cave, not like SH6; name a floor, like {first}")
            raise InputError(f"floor {quoted(name)} is not like SH6, ch12-1 or forest_4.txt:6")
        cave = (parts[1] or parts[3]).strip()
        if path := self.cave(cave):
            return path, int(parts[2] or parts[4])
        for short, stem in names.SHORT_NAMES.items():
            if short.lower() == cave.lower():
                raise InputError(f"{printable(str(self.root))} has no caveinfo/{stem}.txt, which is {cave}")
        raise unknown("cave", cave, [*self.short_names, *(path.name for path in self.cave_files())])
