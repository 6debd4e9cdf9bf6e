"""What watch mode lays over the ground: a board, its flood, trails and the shortest route."""

from itertools import pairwise

import numpy as np

from game.boards.flood import UNREACHED, Board
from game.boards.route import Route, shortest_route
from game.boards.step import next_step
from game.boards.sums import local_minima
from game.core import terrain as tile
from game.core.geometry import Pos
from game.core.terrain import Mask
from game.engine.state.land import positions
from game.engine.state.world import World
from game.ui.map.actors import arrow
from game.ui.map.boards import draw_heat, draw_numbers
from game.ui.map.picture import Picture
from game.ui.style import Style, blend
from game.ui.watch.monsters.options import HERO, TRAIL_TURNS, Subject, ViewOptions
from game.ui.widgets import Line

HEAT_SPAN = 60  # Past this many steps from the goal all is equally cold.
BARE = (tile.FLOOR, tile.ROAD, tile.ASH, tile.RUBBLE)
_BANDS = "▓▒░∙·", "*=:,."  # Heat without colour, from hot to cold.
_BAND_INKS = ("yellow", "red", "pink", "blue", "edge")  # Heat in 16 colours, whose backgrounds are too loud.


def draw_board(
    picture: Picture, world: World, board: Board, options: ViewOptions, style: Style, coldest: int = 0
) -> None:
    tiles, values = world.floor.land.tiles, board.values
    shown = values != UNREACHED if options.flooded is None else values <= options.flooded
    if not shown.any() or (options.view == "plain" and options.flooded is None):
        return
    # The span is the whole board's, so that a tile keeps its colour as the flood goes by.
    span = (0, coldest) if coldest else heat_range(board)
    bare = shown & np.isin(tiles, BARE)
    if style.shades:
        _draw_heat(picture, world, board, shown, span, style)
    if options.view == "numbers":
        draw_values(picture, board, shown & (tiles != tile.WALL), style)
    elif options.view == "arrows":
        _draw_arrows(picture, board, bare, style)
    elif not style.shades:
        _draw_bands(picture, board, bare, span, style)
    if options.flooded is not None:
        draw_numbers(picture, board, values == options.flooded, style)
        ring = (values == options.flooded)[picture.frame]
        picture.fore[ring], picture.back[ring] = (0, 0, 0, 255), (235, 235, 235, 255)
    elif len(board.terms) > 1:
        for x, y in positions((local_minima(board) & bare)[picture.frame]):
            picture.mark((x + picture.left, y + picture.top), style.glyph("○", "o"), style["cyan"])


def heat_range(board: Board) -> tuple[int, int]:
    """Return the hottest value and the coldest."""
    values = board.values[board.values != UNREACHED]
    lowest = int(values.min()) if values.size else 0
    highest = int(values.max(initial=lowest))
    usual = int(np.percentile(values, 95)) if values.size else 0
    if lowest >= 0 and not board.terms and highest > 1.5 * usual:
        highest = usual  # A few dear hazards would leave all else one colour.
    whole = lowest < 0 or board.terms or values.size < 2000
    return lowest, max(lowest + 1, highest if whole else min(highest, HEAT_SPAN))


def heat_key(lowest: int, highest: int, style: Style) -> Line:
    if style.shades:
        swatches = [(style.glyph("██", "##"), f"heat{stop}") for stop in range(len(_BAND_INKS))]
    else:
        swatches = [(glyph * 2, ink) for glyph, ink in zip(*_bands(style), strict=True)]
    return [(f"{lowest} ", "text"), *swatches, (f" {highest}  ", "text")]


def _draw_heat(
    picture: Picture, world: World, board: Board, shown: Mask, span: tuple[int, int], style: Style
) -> None:
    tiles = world.floor.land.tiles[picture.frame]
    cells = shown[picture.frame]
    before, inks = picture.back.copy(), picture.fore.copy()
    draw_heat(picture, board, shown, style, span[1] - span[0], stretch=False)
    picture.glyphs[cells & np.isin(tiles, BARE)] = ord(" ")
    # Other ground keeps its colour under the heat, or nobody could see why a monster goes round.
    other = cells & ~np.isin(tiles, BARE)
    picture.back[other, :3] = picture.back[other, :3] // 4 + before[other, :3] // 4 * 3
    picture.fore[other] = inks[other]


def draw_values(picture: Picture, board: Board, shown: Mask, style: Style) -> None:
    cells, inks = shown[picture.frame].copy(), picture.fore.copy()
    written = draw_numbers(picture, board, shown, style)
    picture.fore[written, :3] = style["text"]
    if not style.shades:  # The colour of its number is all that is left to tell water from floor.
        colored = written & (np.ptp(inks[..., :3], axis=2) > 100)
        picture.fore[colored] = inks[colored]
    elif any(len(str(number)) == picture.camera.zoom for number in np.unique(picture.numbers[written])):
        cells[:, picture.left % 2 :: 2] = False  # With no gap between numbers, stripes must part them.
        picture.back[cells, :3] = picture.back[cells, :3] // 4 * 3
        if picture.camera.zoom == 2:
            picture.fore[cells & written, :3] = style["accent"]


def _draw_arrows(picture: Picture, board: Board, bare: Mask, style: Style) -> None:
    cells = bare[picture.frame]
    tiles = [(x + picture.left, y + picture.top) for x, y in positions(cells)]
    steps = [(at, next_step(board, at)) for at in tiles]
    picture.glyphs[cells] = [ord(arrow(at, to, style) if to else style.glyph("○", "o")) for at, to in steps]
    # They are the ground's, and must be fainter than any body.
    picture.fore[cells, :3] = picture.back[cells, :3] // 32 * 24 + 84 if style.shades else (110, 110, 110)


def _draw_bands(picture: Picture, board: Board, bare: Mask, span: tuple[int, int], style: Style) -> None:
    cells, (glyphs, inks) = bare[picture.frame], _bands(style)
    above = board.values[picture.frame][cells].astype(np.int64) - span[0]
    band = np.clip(above * len(glyphs) // (span[1] - span[0] + 1), 0, len(glyphs) - 1)
    picture.glyphs[cells] = np.array([*map(ord, glyphs)])[band]
    picture.fore[cells, :3] = np.array([blend(style["back"], style[ink], 0.7) for ink in inks])[band]
    if style.colors == "none":
        picture.fillers[cells] = picture.glyphs[cells]


def _bands(style: Style) -> tuple[str, tuple[str, ...]]:
    if style.colors == "none":
        return style.glyph(*_BANDS), ("text",) * len(_BAND_INKS)
    return style.glyph("·", ".") * len(_BAND_INKS), _BAND_INKS


def draw_trails(picture: Picture, world: World, options: ViewOptions, index: int, style: Style) -> None:
    colors = {monster.id: style[monster.breed.color] for monster in world.floor.monsters.values()}
    colors[HERO] = style["white"]
    marks: dict[Pos, tuple[int, int]] = {}
    for age in range(TRAIL_TURNS, 0, -1):
        marks.update(
            (at, (who, age)) for who, at in options.tracks.get(index - age, {}).items() if who in colors
        )
    for at, (who, age) in marks.items():
        if world.floor.land.tile(at) in BARE and at not in world:
            fresh = age <= TRAIL_TURNS // 2
            glyph = style.glyph("•", "*") if fresh else style.glyph("·", ":")
            picture.mark(at, glyph, colors[who], 0.3 if fresh else 0.15)


def draw_stops(picture: Picture, subject: Subject, style: Style) -> None:
    """Number the place where each stop of its errand would be made, going round from where it is."""
    legs, at = list(enumerate(subject.legs, 1)), subject.at
    first = next((place for place, leg in legs if leg.current), 1) - 1
    for place, leg in legs[first:] + legs[:first]:
        if leg.board and leg.board.at(at) != UNREACHED:
            at = foot_of(leg.board, at)
            if not picture.has_number(at):
                picture.put(at, f"{place:x}", style["back"], style["white" if leg.current else "grey"])


def foot_of(board: Board, at: Pos) -> Pos:
    """Return where stepping down a board from a tile ends."""
    while step := next_step(board, at):
        at = step
    return at


def true_route(world: World, subject: Subject) -> Route | None:
    """Return the route finder's way to the foot of the subject's board, over terrain with nobody on it."""
    if subject.board is None or subject.board.at(subject.at) == UNREACHED:
        return None
    ground = world.floor.land.ground((subject.monster or world.hero).breed.gait)
    return shortest_route(ground, subject.at, foot_of(subject.board, subject.at))


def draw_route(picture: Picture, route: Route, style: Style) -> None:
    for at, to in pairwise(route.tiles[1:]):
        if picture.has_number(at):
            picture.tint(at, style["safe"])
        else:
            picture.put(
                at, "$" if style.colors == "none" else arrow(at, to, style), style["white"], style["safe"]
            )
