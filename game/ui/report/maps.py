"""Pictures of maps with something pointed out."""

import numpy as np

from game.core.geometry import Pos
from game.core.terrain import Mask
from game.lab.subject import Subject
from game.mapgen.layout import Layout
from game.ui.pictures.picture import Overlay, Picture
from game.ui.pictures.text import map_characters


def marked(
    title: str,
    layout: Layout,
    subject: Subject,
    tiles: Mask | None = None,
    at: Pos | None = None,
    why: str = "",
) -> Picture:
    """`tiles` are tinted, and `at` has a frame that can be found on a large map."""
    overlays = []
    if at is not None:
        reach = max(1, max(layout.tiles.shape) / 40)
        corners = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
        frame = [(at[0] + 0.5 + dx * reach, at[1] + 0.5 + dy * reach) for dx, dy in corners]
        overlays.append(Overlay("fault", "", "accent", [frame]))
    tint = None if tiles is None else tiles[: layout.height, : layout.width]
    return Picture(
        title,
        layout.outline,
        layout.start,
        layout.goal,
        things=layout.landmarks() + layout.things(),
        overlays=overlays,
        terrain=subject.tile_names,
        marked=(tint, why) if tint is not None and tint.any() else None,
    )


def as_text(picture: Picture, indent: str = "    ") -> str:
    """Return the map with its things and a legend. X is on each marked tile that has nothing on it."""
    rows = map_characters(picture, with_things=True)
    legend = [f"{sign.glyph} {sign.label}" for sign in picture.legend()]
    if picture.marked:
        for y, x in np.argwhere(picture.marked[0]).tolist():
            rows[y][x] = rows[y][x] if (x, y) in picture.signs else "X"
        legend.append(f"X {picture.marked[1]}")
    return "\n".join(indent + line for line in (*map("".join, rows), "   ".join(legend)))
