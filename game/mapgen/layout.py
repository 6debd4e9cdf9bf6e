"""What every generator makes, and how it reports its work."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol, SupportsIndex, TypeAlias

from game.core.errors import InputError, printable
from game.core.geometry import Pos
from game.core.terrain import Mask, Tiles, walkable


class Unfinished(InputError):
    """This seed gives no whole map. Other seeds may."""

    @classmethod
    def of(cls, generator: str, seed: int, reason: str) -> "Unfinished":
        return cls(f"{printable(generator)}: seed {seed} cannot be finished: {reason}")

    @property
    def reason(self) -> str:
        return str(self).split("cannot be finished: ", 1)[-1]


class Hung(Unfinished):
    """A user's generator ran out of time on this seed."""


@dataclass(frozen=True)
class Thing:
    """Something that stands on a layout."""

    group: str  # "creature", "treasure", "gate", "exit", "monster", "item"...
    name: str
    at: Pos
    needs: str | None = None  # It is a lock, which the thing of this name opens.


@dataclass(eq=False)
class Layout:
    """A map: terrain indexed [y, x], a start and a goal. Each generator's subclass adds what it knows."""

    generator: str
    version: int
    seed: int
    tiles: Tiles
    start: Pos
    goal: Pos
    # Where a subclass holds a generator's own objects, a copy or a pickle makes them again with this.
    remake: Callable[[], "Layout"] | None = field(default=None, kw_only=True, repr=False)

    diagonal = False  # Tiles that touch at a corner are connected, as --diagonal says of a user's maps.

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        if self.remake is None:
            return super().__reduce_ex__(protocol)
        return self.remake, (), {"tiles": self.tiles, "start": self.start, "goal": self.goal}

    @property
    def width(self) -> int:
        return int(self.tiles.shape[1])

    @property
    def height(self) -> int:
        return int(self.tiles.shape[0])

    @property
    def outline(self) -> Tiles:
        """The tiles as walls and ways: what a generator has built on them is a wall, or a gate."""
        return self.tiles

    @property
    def walkable(self) -> Mask:
        return walkable(self.outline)

    def landmarks(self) -> list[Thing]:
        """Return what `outline` has made anonymous, for a picture to name."""
        return []

    def things(self) -> list[Thing]:
        return []

    def own_fields(self) -> dict[str, object]:
        """Return the JSON fields that only this generator has."""
        return {}

    def own_metrics(self) -> dict[str, int]:
        """Return the metrics that only this generator has."""
        return {}

    def own_promises(self) -> dict[str, bool]:
        """Return whether this map keeps each promise that only its generator makes, for `check`."""
        return {}


@dataclass(frozen=True)
class Mark:
    """A tile that a step points out."""

    at: Pos
    role: str  # "new", "focus", "target" or "guide"
    glyph: str = ""  # Empty tints the tile and keeps its own glyph.


@dataclass(frozen=True, eq=False)
class Step:
    """One moment of a generator's work: the map so far, and a sentence on what just happened."""

    caption: str
    tiles: Tiles
    marks: tuple[Mark, ...] = ()
    origin: Pos = (0, 0)  # Where tiles[0, 0] lies, for a map that grows; marks are in the same frame.


def ends_step(caption: str, tiles: Tiles, start: Pos, goal: Pos) -> Step:
    """Return a generator's last step, which shows the start and the goal."""
    return Step(caption, tiles, (Mark(start, "target", "S"), Mark(goal, "target", "G")))


Report: TypeAlias = Callable[[Step], None]


class Generator(Protocol):
    """A generator whose parameters have been checked, ready for any number of seeds."""

    def build(self, seed: int, report: Report | None = None) -> Layout: ...
