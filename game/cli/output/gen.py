"""Generated maps as text, JSON and pictures."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Final

from game.boards.route import Route, shortest_route
from game.cli.options.map_output import Output
from game.core.errors import InputError
from game.core.geometry import MAX_SIDE
from game.core.terrain import text_rows
from game.lab.seeds.spelling import seed_text
from game.lab.subject import Subject
from game.mapgen.layout import Layout
from game.mapgen.metrics import all_metrics, ground_under
from game.mapgen.rooms.generator import RoomsLayout
from game.mapgen.rooms.route import route_by_blocks
from game.ui.pictures.picture import Picture, title_of
from game.ui.pictures.text import colored_text, plain_text

MAX_PICTURES: Final = 400


@dataclass(frozen=True)
class Made:
    layout: Layout
    route: Route | None
    subject: Subject
    hex: bool = False

    @property
    def title(self) -> str:
        return title_of(self.layout, self.subject.remark, self.hex)

    def summary(self) -> str:
        if self.route is None:
            return self.title
        finding = f"route of {self.route.length} steps, {self.route.touched} tiles touched"
        return title_of(self.layout, self.subject.remark, self.hex, finding)

    def picture(self, facts: bool) -> Picture:
        layout = self.layout
        tiles = self.route.tiles if self.route else []
        measured = all_metrics(layout) if facts else {}
        metrics: dict[str, int | float] = {name: n for name, n in measured.items() if n is not None}
        ends, names = (layout.start, layout.goal), self.subject.tile_names
        return Picture(
            self.title,
            layout.outline,
            *ends,
            tiles,
            layout.landmarks() + layout.things(),
            metrics,
            8 if layout.diagonal else 4,
            terrain=names,
        )

    def record(self) -> dict[str, object]:
        layout = self.layout
        return {
            "generator": layout.generator,
            "version": layout.version,
            "seed": layout.seed,
            **({"hex": seed_text(layout.seed, hex=True)} if self.hex else {}),
            **self.subject.fields,
            "width": layout.width,
            "height": layout.height,
            "tiles": text_rows(layout.outline),
            "start": layout.start,
            "goal": layout.goal,
            "metrics": all_metrics(layout),
            **({"route": self.route.tiles, "touched": self.route.touched} if self.route else {}),
            **layout.own_fields(),
        }


def find_route(layout: Layout, method: str) -> Route | None:
    if method == "blocks" and isinstance(layout, RoomsLayout):
        route = route_by_blocks(layout)
    else:
        route = shortest_route(ground_under(layout), layout.start, layout.goal)
    if route is None:
        print(f"seed {layout.seed}: no route from the start to the goal", file=sys.stderr)
    return route


def write_maps(maps: Iterable[Made], count: int, output: Output, overlays: Sequence[str] | None) -> None:
    """Write `count` maps. Text and JSON go out one by one, so there can be any number of them."""
    if output.format == "json":
        output.write(json.dumps(made.record()) + "\n" for made in maps)
    elif output.format == "text":
        output.write(_texts(maps, count, output))
    elif output.format == "tmj" and count > 1:
        raise InputError("a Tiled file holds one map; give one seed and one floor")
    else:
        output.write_pictures(_pictures(maps, count, overlays))


def _texts(maps: Iterable[Made], count: int, output: Output) -> Iterator[str]:
    ink = output.ink()
    palette = output.palette() if ink else {}
    for index, made in enumerate(maps):
        picture = made.picture(facts=False)
        text = colored_text(picture, palette, ink, output.heat) if ink else plain_text(picture)
        if count == 1:
            yield text
            print(made.summary(), file=sys.stderr)
        else:
            yield ("\n" if index else "") + f"{made.summary()}\n{text}"


def _pictures(maps: Iterable[Made], count: int, overlays: Sequence[str] | None) -> list[Picture]:
    from game.ui.pictures.overlays import overlays_of

    too_many = InputError(
        f"one picture holds at most {MAX_PICTURES} maps, and {MAX_SIDE}x{MAX_SIDE} tiles in all; "
        "give fewer seeds, or use text or JSON"
    )
    pictures = []
    for made in maps:
        if count > MAX_PICTURES or count * made.layout.tiles.size > MAX_SIDE**2:
            raise too_many
        pictures.append(replace(made.picture(facts=True), overlays=overlays_of(made.layout, overlays)))
        if count == 1:
            print(made.summary(), file=sys.stderr)
    return pictures
