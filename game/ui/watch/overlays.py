"""What watch mode lays over the ground: a board, its flood, trails and the shortest route."""

from itertools import pairwise

import numpy as np

from game.boards.flood import UNREACHED, Board
from game.boards.route import Route, shortest_route
from game.boards.step import next_step
from game.core import terrain as tile
from game.core.geometry import Pos
from game.core.terrain import Mask
from game.engine.land import positions
from game.engine.world import World
from game.ui.map.actors import arrow
from game.ui.map.boards import draw_heat, draw_numbers
from game.ui.map.picture import Picture
from game.ui.style import Style, blend
from game.ui.watch.lens import HERO, TRAIL_TURNS, Lens, Subject

HEAT_SPAN = 60  # Past this many steps from the goal all is equally cold.
_BARE = (tile.FLOOR, tile.ROAD, tile.ASH, tile.RUBBLE)
_BANDS = "▓▒░∙·", "*=:,."  # Heat without colour, from hot to cold.


def draw_board(picture: Picture, world: World, board: Board, lens: Lens, style: Style) -> None:
    tiles, values = world.floor.land.tiles, board.values
    reached = values != UNREACHED
    shown = reached if lens.flooded is None else values <= lens.flooded
    if not shown.any() or (lens.view == "plain" and lens.flooded is None):
        return
    # The span is the whole board's, so that a tile keeps its colour as the flood goes by.
    span = heat_range(board)
    if style.colors != "none":  # Or the hottest tiles would turn to reverse video, like a cursor.
        draw_heat(picture, board, shown, style, span[1] - span[0], stretch=False)
    bare = shown & np.isin(tiles, _BARE)
    if lens.view == "numbers":
        _draw_values(picture, board, shown & (tiles != tile.WALL), style)
    elif lens.view == "arrows":
        _draw_arrows(picture, board, bare, style)
    elif style.colors == "none":
        _draw_bands(picture, board, bare, span, style)
    for terrain in np.unique(tiles[picture.frame][(shown & ~bare)[picture.frame]]).tolist():
        # Dear ground keeps its colour under the heat, or nobody could see why a monster goes round.
        color, cells = (
            style[world.catalog.terrain[terrain].color],
            (shown & (tiles == terrain))[picture.frame],
        )
        picture.back[cells, :3] = picture.back[cells, :3] * 0.55 + np.array(color) * 0.25
        picture.fore[cells, :3] = blend(color, style["white"], 0.4)
    if lens.flooded is not None:
        draw_numbers(picture, board, values == lens.flooded, style)
        ring = (values == lens.flooded)[picture.frame]
        picture.fore[ring], picture.back[ring] = (0, 0, 0, 255), (235, 235, 235, 255)


def heat_range(board: Board) -> tuple[int, int]:
    """Return the hottest value and the coldest."""
    values = board.values[board.values != UNREACHED]
    lowest = int(values.min()) if values.size else 0
    highest = int(values.max(initial=lowest))
    return lowest, max(lowest + 1, highest if lowest < 0 or values.size < 2000 else min(highest, HEAT_SPAN))


def _draw_values(picture: Picture, board: Board, shown: Mask, style: Style) -> None:
    draw_numbers(picture, board, shown, style)
    cells = shown[picture.frame].copy()
    picture.fore[cells, :3] = style["text"]
    if picture.camera.zoom == 2:  # With no gap between numbers, stripes must part them.
        cells[:, picture.left % 2 :: 2] = False
        picture.back[cells, :3] = picture.back[cells, :3] // 2
        picture.fore[cells, :3] = style["accent"]


def _draw_arrows(picture: Picture, board: Board, bare: Mask, style: Style) -> None:
    cells = bare[picture.frame]
    tiles = [(x + picture.left, y + picture.top) for x, y in positions(cells)]
    steps = [(at, next_step(board, at)) for at in tiles]
    picture.glyphs[cells] = [ord(arrow(at, to, style) if to else style.glyph("○", "o")) for at, to in steps]
    picture.fore[cells, :3] = picture.back[cells, :3] // 2 + 115


def _draw_bands(picture: Picture, board: Board, bare: Mask, span: tuple[int, int], style: Style) -> None:
    cells, bands = bare[picture.frame], np.array([ord(glyph) for glyph in heat_bands(style)])
    band = (board.values[picture.frame][cells] - span[0]) * len(bands) // (span[1] - span[0] + 1)
    picture.glyphs[cells] = picture.fillers[cells] = bands.take(band, mode="clip")


def heat_bands(style: Style) -> str:
    return style.glyph(*_BANDS)


def draw_trails(picture: Picture, world: World, lens: Lens, index: int, style: Style) -> None:
    colors = {monster.id: style[monster.breed.color] for monster in world.floor.monsters.values()}
    colors[HERO] = style["white"]
    marks: dict[Pos, tuple[int, int]] = {}
    for age in range(TRAIL_TURNS, 0, -1):
        marks.update(
            (at, (who, age)) for who, at in lens.tracks.get(index - age, {}).items() if who in colors
        )
    for at, (who, age) in marks.items():
        if world.floor.land.tile(at) in _BARE:
            glyph = style.glyph("●", "*") if age <= TRAIL_TURNS // 2 else style.glyph("•", ":")
            picture.put(at, glyph, blend(colors[who], style["dim"], 0.6 * age / TRAIL_TURNS))


def true_route(world: World, subject: Subject) -> Route | None:
    """Return the route finder's way to the foot of the subject's board, over terrain with nobody on it."""
    board, goal = subject.board, subject.at
    if board is None or board.at(goal) == UNREACHED:
        return None
    while step := next_step(board, goal):
        goal = step
    return shortest_route(
        world.floor.land.ground((subject.monster or world.hero).breed.gait), subject.at, goal
    )


def draw_route(picture: Picture, route: Route, style: Style) -> None:
    for at, to in pairwise(route.tiles[1:]):
        glyph = "$" if style.colors == "none" else arrow(at, to, style)
        picture.put(at, glyph, style["white"], style["safe"])
