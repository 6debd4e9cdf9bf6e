"""A turn drawn as a map, from the ground up to the bodies. The screen, lessons and exports all draw so."""

from collections.abc import Sequence

import numpy as np

from game.boards.route import Route
from game.core import terrain as tile
from game.engine.state.events import Decision
from game.engine.state.vocabulary import ASLEEP, BATTER, STEP
from game.engine.state.world import World
from game.ui.map.actors import arrow, draw_items, draw_plans
from game.ui.map.ground import LIT, draw_ground
from game.ui.map.picture import NUMBER, Camera, Picture
from game.ui.map.routes import draw_counts, draw_fates, draw_routes
from game.ui.style import Style, blend
from game.ui.watch.monsters import overlays
from game.ui.watch.monsters.frames import Frame
from game.ui.watch.monsters.options import Subject, ViewOptions


def draw_turn(
    camera: Camera,
    frame: Frame,
    index: int,
    options: ViewOptions,
    subject: Subject | None,
    style: Style,
    route: Route | None = None,
    ringed: bool = True,
) -> Picture:
    world, still = frame.world, options.flooded is not None
    picture, board = ground_picture(camera, world, style), options.board_of(subject)
    if options.view == "worn" and not still:
        overlays.draw_board(
            picture, world, options.wear.board(frame), ViewOptions(), style, options.wear.most()
        )
    elif board:
        overlays.draw_board(picture, world, board, options, style)
    if options.ahead and not still:
        _draw_ahead(picture, frame, style)
    if options.trails and not still:
        overlays.draw_trails(picture, world, options, index, style)
    if route and not still:
        overlays.draw_route(picture, route, style)
    if subject and not still:
        overlays.draw_stops(picture, subject, style)
    chosen = subject.id if subject and ringed else None
    draw_bodies(
        picture, world, [] if still else [reading.decision for reading in frame.readings], style, chosen
    )
    return picture


def _draw_ahead(picture: Picture, frame: Frame, style: Style) -> None:
    land, numbered = frame.world.floor.land, picture.glyphs == NUMBER
    draw_routes(picture, land, frame.routes, style)
    draw_fates(picture, land, frame.routes, style)
    picture.write(numbered, picture.numbers[numbered])  # The lanes' colours still show the way.


def ground_picture(camera: Camera, world: World, style: Style) -> Picture:
    """Return the terrain in flat colours, so that a board is all that varies."""
    floor = world.floor
    picture = Picture(camera, (floor.land.width, floor.land.height))
    draw_ground(
        picture, floor.land, LIT, style, world.catalog.plan(floor.depth).act, floor.generator == "cave"
    )
    tiles = floor.land.tiles[picture.frame]
    picture.back[..., :3] = style["back"]
    for code in np.unique(tiles).tolist():
        cells, color = tiles == code, style[world.catalog.terrain[code].color]
        if code == tile.WALL:
            picture.fore[cells, :3] = blend(style["back"], color, 0.8)
            picture.fore[cells & (picture.glyphs == ord(" ")), :3] = blend(style["back"], color, 0.6)
            if style.shades and not style.ascii:
                picture.back[cells] = picture.fore[cells]
                picture.glyphs[cells] = picture.fillers[cells] = ord(" ")
        elif code in overlays.BARE:
            picture.fore[cells, :3], picture.back[cells, :3] = style["edge"], style["panel"]
        else:
            picture.fore[cells, :3] = color
            if style.shades:
                # The heat has every warm colour, so a hazard is told from it by being dark.
                share = 0.05 if world.catalog.terrain[code].dangerous else 0.45
                picture.back[cells, :3] = blend(style["back"], color, share)
                picture.fore[cells, :3] = blend(color, style["white"], 0.7 * share)
    counts = {
        at: kind.machine.count(world, at)
        for kind, places in floor.land.machines()
        for at in places
        if kind.machine
    }
    draw_counts(picture, counts, floor.land, style)
    return picture


def draw_bodies(
    picture: Picture, world: World, plans: Sequence[Decision], style: Style, chosen: int | None = None
) -> None:
    """Draw what is about to be done, then items, then everyone. An attacker is red, with a ! beside it."""
    for plan in plans:
        if plan.action in (STEP, BATTER):
            color = blend(style[world.catalog.breeds[plan.kind].color], style["white"], 0.3)
            picture.mark(plan.to, arrow(plan.start, plan.to, style), color, 0.35)
    draw_plans(picture, world, [plan for plan in plans if plan.action not in (STEP, BATTER)], style)
    draw_items(picture, world, world.floor.items, style)
    attackers = {plan.start for plan in plans if plan.action.shape or plan.action.warns}
    for at, monster in world.floor.monsters.items():
        sign = "!" if at in attackers else "z" if monster.mood is ASLEEP else ""
        color = style["bad" if at in attackers else monster.breed.color]
        picture.badge(at, monster.breed.glyph + sign, color, monster.id == chosen)
    if world.hero.hp > 0:
        picture.badge(world.hero.at, "@", style["white"])
