"""`gen cave --facings`: the same rooms facing all four ways, and where their corridors differ."""

import json
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from game.cli.options.map_output import Output
from game.cli.output.gen import Made, find_route
from game.core.errors import InputError
from game.lab.seeds.spelling import seed_text
from game.lab.subject import Subject
from game.mapgen.cave.facings import differences
from game.mapgen.cave.generator import CaveGenerator
from game.mapgen.cave.layout import CaveLayout
from game.ui.facings import lined_up, plans, side_by_side
from game.ui.pictures.picture import Picture
from game.ui.pictures.text import color_characters, map_characters


def write_facings(subject: Subject, seeds: Iterable[int], route: bool, output: Output, hex: bool) -> None:
    generator = subject.generator
    if not isinstance(generator, CaveGenerator):
        raise InputError("--facings belongs to the cave generator; use `gen cave --facings`")
    caves = (generator.facings(seed) for seed in seeds)
    if output.format == "json":
        output.write(line for layouts in caves for line in _records(layouts, route, subject, hex))
    elif output.format == "text":
        output.write(
            ("\n" if n else "") + _text(layouts, route, output, hex) for n, layouts in enumerate(caves)
        )
    else:
        layouts = next(caves)
        if next(caves, None) is not None:
            raise InputError("a picture holds the facings of one seed; use --seed, or text or JSON")
        output.write_pictures(_pictures(layouts, route))
        print("\n".join(_verdict(layouts, hex)), file=sys.stderr)


def _records(layouts: Sequence[CaveLayout], route: bool, subject: Subject, hex: bool) -> Iterator[str]:
    """Each facing as it really lies, with north at the top."""
    told = differences([layout.cave for layout in layouts])
    for turns, layout in enumerate(layouts):
        record = Made(layout, find_route(layout, "flood") if route else None, subject, hex).record()
        yield json.dumps(record | {"turns": turns, "differences": told}) + "\n"


def _pictures(layouts: Sequence[CaveLayout], route: bool) -> list[Picture]:
    routes = [find_route(layout, "flood") if route else None for layout in layouts]
    return lined_up(layouts, [found.tiles if found else [] for found in routes])


def _verdict(layouts: Sequence[CaveLayout], hex: bool) -> list[str]:
    return [
        f"Seed {seed_text(layouts[0].seed, hex)} of cave v{layouts[0].version}, with its rooms turned 0 to 3 "
        "quarter turns clockwise and drawn turned back. Turned 0 is the real cave.",
        *(differences([layout.cave for layout in layouts]) or ["All four facings get the same corridors."]),
    ]


def _text(layouts: Sequence[CaveLayout], route: bool, output: Output, hex: bool) -> str:
    """A terminal too narrow for two maps side by side gets sketches, unless the route is wanted."""
    columns = shutil.get_terminal_size().columns if output.path is None and sys.stdout.isatty() else None
    pictures = _pictures(layouts, route)
    width = pictures[0].tiles.shape[1]
    lines = _verdict(layouts, hex)
    if columns is not None and columns < 2 * width + 3 and not route:
        blocks = plans(layouts)
        width = len(blocks[0][0])
        lines.insert(1, "Letters are rooms, lines are corridors, and dots are caps.")
    else:
        blocks = [_rows(picture, output) for picture in pictures]
    if columns is not None:
        lines = [textwrap.fill(line, max(columns, 20), subsequent_indent="  ") for line in lines]
    return side_by_side(blocks, width, columns) + "\n" + "".join(line + "\n" for line in lines)


def _rows(picture: Picture, output: Output) -> list[str]:
    rows = map_characters(picture, with_things=True)
    if ink := output.ink():
        color_characters(rows, picture, output.palette(), ink, output.heat)
    return ["".join(row) for row in rows]
