"""Pictures of the cave kits, the four facings and the square root's error."""

import math
from pathlib import Path

import numpy as np

from game.mapgen.cave.basics.arithmetic import f32, root
from game.mapgen.cave.generator import cave_generator
from game.mapgen.cave.kits.kit import kit_names
from game.ui.console import Console
from game.ui.facings import lined_up
from game.ui.pictures.image import png_of
from game.ui.pictures.picture import Picture
from game.ui.png import console_pixels, png_bytes
from game.ui.style import Rgb, load_palette


def draw(folder: Path) -> None:
    palette = load_palette()
    layouts = {kit: cave_generator(kit).build(3) for kit in kit_names()}
    kits = [
        Picture(kit, each.tiles, each.start, each.goal, things=each.things()) for kit, each in layouts.items()
    ]
    facings = lined_up(cave_generator(settings={"rooms": "2"}).facings(244), [[]] * 4)
    (folder / "cave-kits.png").write_bytes(png_of(kits, palette, heat=False))
    (folder / "cave-facings.png").write_bytes(png_of(facings, palette, heat=False))
    (folder / "cave-root.png").write_bytes(_root_error(palette))


def _root_error(palette: dict[str, Rgb]) -> bytes:
    """Plot the relative error from 1 to 4, after which it repeats."""
    columns, rows, margin, reach = 80, 15, 9, 0.0002
    console = Console(columns, rows)
    console.clear(fg=palette["text"], bg=palette["back"])
    console.print(margin, 0, "error of root(a)")
    for row, label in ((2, "+0.02%"), (7, "0"), (12, "-0.02%")):
        console.print(margin - 1 - len(label), row, label)
    span = columns - margin - 2
    for tick in range(1, 5):
        console.print(margin + (tick - 1) * span // 3, rows - 1, str(tick))
    pixels = console_pixels(console).copy()
    down, across = pixels.shape[0] / rows, pixels.shape[1] / columns
    left, width, zero = int((margin + 0.5) * across), int(span * across), int(7.5 * down)
    pixels[zero, left : left + width] = palette["dim"]
    for share in np.linspace(0, 1, 20_000, endpoint=False).tolist():
        square = f32(1 + 3 * share)
        error = root(square) / math.sqrt(square) - 1
        pixels[zero - round(error / reach * 5 * down), left + int(share * width)] = palette["route"]
    return png_bytes(pixels)
