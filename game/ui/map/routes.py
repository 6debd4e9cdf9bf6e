"""Routes on the map: where each monster will walk, where the ground will hurt it, and when it arrives."""

from collections.abc import Iterable, Sequence
from typing import Final

from game.boards.step import descent
from game.core.geometry import Pos, moved
from game.core.terrain import STAIRS
from game.engine.state.costs import UNKNOWN
from game.engine.state.land import Land
from game.engine.state.route import Route
from game.engine.state.world import Actor, World
from game.ui.map.actors import arrow, body
from game.ui.map.picture import Picture
from game.ui.style import Style, blend

_STROLL_STEPS: Final = 3


def _is_bare(known: Land, at: Pos) -> bool:
    """Is there nothing on a tile that a route would hide?"""
    ground = known.kind(at)
    return not (ground.rule or ground.solid) or known.tile(at) == UNKNOWN


def _is_underfoot(known: Land, at: Pos) -> bool:
    """Is a tile at most a covering, such as grass or water, that matters less than who crosses it?"""
    ground = known.kind(at)
    landmark = ground.solid or ground.dangerous or ground.machine or known.tile(at) == STAIRS
    return _is_bare(known, at) or not landmark


def draw_routes(picture: Picture, known: Land, routes: Sequence[Route], style: Style) -> None:
    """Where routes share a tile, the first of them is on top, as is the first visit of each."""
    for route in reversed(routes):
        color = style[
            "bad" if route.actor.errand and route.fate in ("attacks", "queues") else route.actor.breed.color
        ]
        lane = blend(style["back"], color, 0.24)
        ways = [route.start, *route.tiles]
        for index, at in reversed(list(enumerate(route.tiles, 1))):
            step = ways[index : index + 2] if index < len(route.tiles) else ways[-2:]
            if _is_bare(known, at):
                picture.put(at, arrow(step[0], step[1], style), color, lane)
            elif picture.camera.zoom > 1 and _is_underfoot(known, at):
                ground = style.glyph(known.kind(at).glyph, known.kind(at).ascii)
                picture.put(at, arrow(step[0], step[1], style) + ground, color, lane)
            elif not known.kind(at).dangerous:
                picture.tint(at, lane)
    for route in reversed(routes):
        if route.fate == "attacks" and route.tiles and _is_underfoot(known, route.end()):
            picture.tint(route.end(), style["danger"])


def _one_a_pack(routes: Sequence[Route]) -> list[Route]:
    """Return the route of each pack's foremost. The rest would only repeat it."""
    leading: dict[int, tuple[int, Route]] = {}
    for route in routes:
        left = route.board.at(route.start) if route.board is not None else 0
        if route.tiles and (route.actor.pack not in leading or left < leading[route.actor.pack][0]):
            leading[route.actor.pack] = left, route
    return [route for _, route in leading.values()]


def draw_strolls(picture: Picture, known: Land, routes: Sequence[Route], style: Style) -> None:
    """Draw the next few steps of those who are about their own business, fading as they go."""
    for route in _one_a_pack(routes):
        ways = [route.start, *route.tiles[:_STROLL_STEPS]]
        for index in range(len(ways) - 1, 0, -1):
            if _is_underfoot(known, ways[index]):
                share = 0.8 - 0.1 * index if style.shades else 1.0
                color = blend(style["back"], style[route.actor.breed.color], share)
                picture.put(ways[index], arrow(ways[index - 1], ways[index], style), color)


def draw_bound(picture: Picture, known: Land, routes: Sequence[Route], style: Style) -> None:
    """Beyond its exact route, show only where the board that a monster last reads would lead it."""
    drawn: set[Pos] = set()
    for route in _one_a_pack(routes):
        board = route.board
        if board is not None and route.tiles and not route.fate and route.end() not in drawn:
            onward = descent(board, route.end())[1:-1]
            drawn.update(onward)
            _dot(picture, known, route, onward, style)


def draw_dotted(picture: Picture, known: Land, routes: Sequence[Route], style: Style) -> None:
    """Draw exact routes as quietly as the ways beyond them."""
    for route in routes:
        _dot(picture, known, route, [at for at in route.tiles if _is_underfoot(known, at)], style)


def _dot(picture: Picture, known: Land, route: Route, tiles: Sequence[Pos], style: Style) -> None:
    color = blend(style["back"], style[route.actor.breed.color], 0.7 if style.shades else 1.0)
    for at in tiles:
        if _is_underfoot(known, at):
            picture.put(at, style.glyph("•", ":"), color)
        elif known.kind(at).dangerous:
            picture.wash(at, style["blaze"], 0.6)


def _fates(routes: Sequence[Route], style: Style) -> dict[Pos, str]:
    marks = {at: "-" for route in routes if route.cause for at in route.hurts}
    return marks | {route.end(): style.glyph("✗", "x") for route in routes if route.fate == "dies"}


def draw_fates(picture: Picture, known: Land, routes: Sequence[Route], style: Style) -> None:
    """Mark where monsters are hurt, or die. A hazard keeps its glyph if there is room for both."""
    for at, mark in _fates(routes, style).items():
        keeps = picture.camera.zoom > 1 and not _is_bare(known, at)
        ground = style.glyph(known.kind(at).glyph, known.kind(at).ascii) if keeps else ""
        picture.put(at, ground + mark, style["white"], style["blaze"])


def draw_fates_beneath(
    picture: Picture, routes: Sequence[Route], monsters: Iterable[Actor], style: Style
) -> None:
    """A body would hide the mark on its own tile, which is where a blast or a brawl leaves it."""
    marks = _fates(routes, style)
    for monster in monsters:
        if mark := marks.get(monster.at):
            picture.put(monster.at, monster.breed.glyph + mark, style["white"], style["blaze"])


def draw_hunters(picture: Picture, world: World, monsters: Iterable[Actor], style: Style) -> None:
    """A body must stand out from its own route, so it is a block. Among workers, a block means danger."""
    for monster in monsters if style.colors != "none" else ():
        color = "bad" if monster.errand and not monster.mood.tame else monster.breed.color
        picture.put(monster.at, body(world, monster, style), style["back"], style[color])


def draw_faint(picture: Picture, known: Land, tiles: Iterable[Pos], style: Style) -> None:
    """Draw a way that is not being taken: an old route, or a next-best one."""
    for at in tiles:
        if _is_bare(known, at):
            picture.put(at, style.glyph("∘", ":"), style["text"])


def draw_margin(picture: Picture, at: Pos, margin: int, style: Style) -> None:
    """Write how much dearer a way is, from a tile on it toward the right."""
    text, zoom = f"+{margin}", min(2, picture.camera.zoom)
    text = text[-2:] if picture.camera.zoom > 2 else text  # Wide tiles would part its digits.
    for index in range(0, len(text), zoom):
        picture.put(moved(at, (index // zoom, 0)), text[index : index + zoom], style["accent"], style["back"])


def draw_counts(picture: Picture, counts: dict[Pos, int], known: Land, style: Style) -> None:
    """Write each machine's number beside it, where tiles are wide enough."""
    for at, count in counts.items():
        ground = known.kind(at)
        if (
            0 < count < 10
            and picture.camera.zoom > 1
            and not style.glyph(ground.glyph, ground.ascii).isdigit()
        ):
            picture.put(at, f"{style.glyph(ground.glyph, ground.ascii)}{count}", style[ground.color])


def draw_counts_beneath(picture: Picture, tiles: Iterable[Pos], counts: dict[Pos, int]) -> None:
    """A machine's number matters most when someone, or a lure, is on it."""
    for at in tiles:
        if 0 < counts.get(at, 0) < 10 and picture.camera.zoom > 1:
            picture.sign(at, str(counts[at]))
