"""A lesson on a map that has nobody on it: a user's file, or what a generator made."""

from typing import Final

import numpy as np

from game.boards.flood import UNREACHED, flood
from game.core import terrain as tile
from game.core.errors import InputError
from game.core.geometry import Pos, moved
from game.mapgen.layout import Layout
from game.mapgen.metrics import walking_ground
from game.storage.scenes import MOST_COMPARED, Contrast, Scene, find_scene

_MODELS: Final = {"search": "search", "astar": "astar", "greedy": "corner"}  # The bundled scene of each.
_CROWD: Final = 9
_HEAD_START: Final = 3
_CAPTIONS: Final = {"greedy": "One rat always steps farther from @, and the other reads the flee board."}


def lesson_on(layout: Layout, compare: Contrast, title: str) -> Scene:
    """Put the hero at the start. Rats stand round the goal, or one that flees a few steps from the hero."""
    model, rim = find_scene(_MODELS[compare]), layout.walkable
    border = int(rim[[0, -1]].any() or rim[:, [0, -1]].any())
    tiles = np.pad(layout.tiles, border, constant_values=tile.WALL)
    if tiles.shape[1] > MOST_COMPARED[0] or tiles.shape[0] > MOST_COMPARED[1]:
        raise InputError(
            "a lesson's map may be up to {}x{}, and this is {}x{}".format(*MOST_COMPARED, *tiles.shape[::-1])
        )
    start, goal = (moved(at, (border, border)) for at in (layout.start, layout.goal))
    steps = flood(walking_ground(tiles), {start if compare == "greedy" else goal: 0}).values
    near: list[Pos] = [(x, y) for y, x in np.argwhere(steps != UNREACHED).tolist() if (x, y) != start]
    near.sort(key=lambda at: abs(steps[at[1], at[0]] - _HEAD_START * (compare == "greedy")))
    if not near:
        raise InputError("a lesson needs a start and a goal that are apart")
    terrain = model.catalog().terrain
    rows = [[terrain[code].ascii for code in row] for row in tiles.tolist()]
    for x, y in near[: _CROWD if compare == "astar" else 1]:
        rows[y][x] = "r"
    rows[start[1]][start[0]] = "@"
    return Scene(
        edition=model.edition,
        title=title,
        caption=_CAPTIONS.get(compare, model.caption),
        compare=compare,
        loud=True,
        view=model.view,
        map="\n".join(map("".join, rows)),
        legend=model.legend,
    )
