"""The rooms generator: divide, furnish, join, then choose a start and a goal."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from game.boards.route import far_apart
from game.core.geometry import Pos
from game.core.rng import Rng, stream
from game.core.terrain import Tiles
from game.mapgen.canvas import tiles_of
from game.mapgen.layout import Layout, Report
from game.mapgen.metrics import walking_ground
from game.mapgen.rooms.block import Bounds, Rect
from game.mapgen.rooms.bounds import read_bounds
from game.mapgen.rooms.divide import divide
from game.mapgen.rooms.furnish import furnish
from game.mapgen.rooms.join import Site
from game.mapgen.rooms.steps import Narrator

VERSION: Final = 1
DEFAULT_SIZE: Final = (80, 45)


@dataclass(eq=False)
class RoomsLayout(Layout):
    rooms: list[Rect]
    blocks: list[Rect]
    joins: list[tuple[int, int]]  # Pairs of indices into `blocks`.
    hubs: list[Rect]  # For each block, its room or the one tile of its crossroads.
    crossings: list[list[Pos | None]]  # For each block, where its roads north, east, south and west leave it.

    def own_fields(self) -> dict[str, object]:
        return {"rooms": self.rooms, "blocks": self.blocks, "joins": self.joins}

    def own_metrics(self) -> dict[str, int]:
        return {
            "rooms": len(self.rooms),
            "blocks": len(self.blocks),
            "crossroads": len(self.blocks) - len(self.rooms),
            "joins": len(self.joins),
            "largest_room": max((width * height for _, _, width, height in self.rooms), default=0),
        }


@dataclass(frozen=True)
class RoomsGenerator:
    bounds: Bounds

    def build(self, seed: int, report: Report | None = None) -> RoomsLayout:
        bounds, rng = self.bounds, stream(seed, "rooms")
        narrator = None if report is None else Narrator(report, bounds.width, bounds.height)
        if narrator is not None:
            narrator.began()
        blocks = furnish(divide(bounds, rng, narrator), bounds, rng)
        site = Site(blocks, bounds, rng, narrator)
        site.dig_hubs()
        site.dig_roads()

        tiles = tiles_of(site.tiles, bounds.width)
        hubs = [block.hub.rect() for block in blocks]
        rooms = [hub for hub, block in zip(hubs, blocks, strict=True) if block.has_room]
        start, goal = _in_two_rooms(rooms, rng) if len(rooms) > 1 else _far_apart(tiles, hubs, rng)
        if narrator is not None:
            narrator.finished(start, goal, len(rooms))
        areas, crossings = [block.area.rect() for block in blocks], [block.crossings for block in blocks]
        return RoomsLayout(
            "rooms", VERSION, seed, tiles, start, goal, rooms, areas, site.joins, hubs, crossings
        )


def rooms_generator(
    size: tuple[int, int] | None = None, settings: Mapping[str, str] | None = None
) -> RoomsGenerator:
    return RoomsGenerator(read_bounds(size or DEFAULT_SIZE, settings))


def _in_two_rooms(rooms: list[Rect], rng: Rng) -> tuple[Pos, Pos]:
    first = rng.below(len(rooms))
    second = (first + rng.between(1, len(rooms) - 1)) % len(rooms)
    return _tile_in(rooms[first], rng), _tile_in(rooms[second], rng)


def _far_apart(tiles: Tiles, hubs: list[Rect], rng: Rng) -> tuple[Pos, Pos]:
    return far_apart(walking_ground(tiles), _tile_in(rng.pick(hubs), rng))


def _tile_in(rect: Rect, rng: Rng) -> Pos:
    x, y, width, height = rect
    return x + rng.below(width), y + rng.below(height)
