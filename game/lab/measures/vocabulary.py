"""The words by which a query names things and pieces."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final, TypeAlias

Kind: TypeAlias = tuple[str, str]  # A thing's group and its name.
ANY: Final = "*"  # In place of a group: whatever has this word, in any case, as its name or its group.


@dataclass
class Vocabulary:
    """What each word, in lower case, stands for: things by group and name, and pieces by name."""

    things: defaultdict[str, set[Kind]] = field(default_factory=lambda: defaultdict(set))
    pieces: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    late: set[str] = field(default_factory=set)  # A cave's creatures that are placed after the others.
    notes: dict[str, str] = field(default_factory=dict)  # For a word that may mean less than its user thinks.

    def add_things(self, group: str, names: Iterable[str]) -> None:
        """The group's own word is known even where it is empty: no gates is an answer, not a mistake."""
        self.things.setdefault(group, set())
        for name in names:
            for word in (group, name.lower()):
                self.things[word].add((group, name))

    def add_group(self, word: str, group: str, names: Iterable[str]) -> None:
        """Add another word for some things. A thing that has this name itself keeps it."""
        if not any(name.lower() == word for _, name in self.things[word]):
            self.things[word] |= {(group, name) for name in names}

    def add_terrain(self, names: Iterable[str]) -> None:
        """Where a thing or a piece has the name, as the item `caltrops` does, the ground is NAME_tile."""
        for name in names:
            taken = self.things.get(name, {("terrain", name)}) != {("terrain", name)} or name in self.pieces
            self.things[f"{name}_tile" if taken else name].add(("terrain", name))
