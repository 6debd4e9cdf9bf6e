"""The steps of the lessons that set another method beside the game's own, on a scene's map."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Final, cast

import numpy as np
from msgspec import structs

from game.boards.astar import Search
from game.boards.flee import turned_over
from game.boards.flood import UNREACHED, Board, board_of, flood
from game.boards.sums import weighted_sum
from game.bots.pilot import Pilot
from game.core.errors import InputError
from game.core.geometry import Pos
from game.engine.state.dials import flee_factor
from game.engine.state.events import Decision
from game.engine.state.vocabulary import STEP
from game.engine.state.world import World
from game.storage.scenes import BoardView, Scene
from game.ui.map.picture import Camera, Picture
from game.ui.style import Style, blend
from game.ui.watch.lessons.steps import Side, Step
from game.ui.watch.monsters import overlays
from game.ui.watch.monsters.drawing import draw_bodies, ground_picture
from game.ui.watch.monsters.frames import Frame
from game.ui.watch.monsters.live import play_turn
from game.ui.watch.monsters.options import ViewOptions
from game.ui.widgets import Span

USUAL_TURNS: Final = 30
STAGES: Final = 3  # Of the making of a flee board.

_GREEDY: Final = {"desires": {"hero": -1}, "traits": ["know"]}


def searches_beside_a_board(scene: Scene) -> Iterator[Step]:
    """Both sides show the same monsters, who walk by the board. The searches are run only to be counted."""
    world, pilot = scene.stage()
    searched = flooded = 0
    while True:
        frame = play_turn(world, pilot)
        readers = {each.monster: each for each in reversed(_plans(frame)) if _has_value(each)}
        touched, routes = Counter[Pos](), list[Pos]()
        for plan in readers.values():
            assert plan.board
            search = Search(plan.board.ground, plan.start, overlays.foot_of(plan.board, plan.start))
            touched.update(search.touched.keys())
            routes += search.route
        boards = list(dict.fromkeys(plan.board for plan in readers.values() if plan.board))
        now = touched.total(), sum(board.reached() for board in boards)
        searched, flooded = searched + now[0], flooded + now[1]
        left = _tally(f"{len(readers)} search{'es' * (len(readers) != 1)}", now[0], searched)
        right = _tally(f"{len(boards)} flood{'s' * (len(boards) != 1)}", now[1], flooded)
        hero, shared = frame.world.hero.at, boards[0] if boards else None
        yield Step(
            f"turn {frame.turn}",
            scene.caption,
            (
                Side("A* for each monster", left, partial(_draw_searches, frame, touched, routes), hero),
                Side("One Dijkstra map for all", right, partial(_draw_board, frame, shared), hero),
            ),
            [("on a route found", "good"), ("numbers: how many searches touched the tile", "dim")],
        )


def _tally(work: str, now: int, total: int) -> list[Span]:
    return [(f"{work}: {now:,} tiles this turn", "text"), (f"{total:,} tiles touched so far", "accent")]


def _plans(frame: Frame) -> list[Decision]:
    return [reading.decision for reading in frame.readings]


def _has_value(plan: Decision) -> bool:
    return plan.board is not None and plan.board.at(plan.start) != UNREACHED


def _draw_searches(
    frame: Frame, touched: Counter[Pos], routes: list[Pos], camera: Camera, style: Style, view: str
) -> Picture:
    land = frame.world.floor.land
    picture = ground_picture(camera, frame.world, style)
    counts = np.full(land.tiles.shape, UNREACHED, dtype=np.int32)
    most = max(touched.values(), default=1)
    for (x, y), count in touched.items():
        counts[y, x] = count
        if style.shades:
            picture.tint((x, y), blend(style["heat3"], style["heat1"], count / most))
    overlays.draw_values(picture, board_of(land.ground("hands"), counts), counts != UNREACHED, style)
    for at in routes:
        picture.tint(at, style["safe"])
    draw_bodies(picture, frame.world, [], style)
    return picture


def _draw_board(frame: Frame, board: Board | None, camera: Camera, style: Style, view: str) -> Picture:
    picture = ground_picture(camera, frame.world, style)
    if board:
        overlays.draw_board(picture, frame.world, board, ViewOptions(cast(BoardView, view)), style)
    draw_bodies(picture, frame.world, _plans(frame), style)
    return picture


def running_beside_fleeing(scene: Scene) -> Iterator[Step]:
    """Two worlds, in each of which the hero walks after the first monster that flees."""
    opening = play_turn(scene.stage()[0], Pilot("still", loud=True))
    fleers = [plan for plan in _plans(opening) if plan.board_name == "flee"]
    if not fleers:
        raise InputError('compare = "greedy" needs a monster that flees, such as r = "rat afraid"')
    yield from _stages(opening, fleers[0])
    worlds, runner = (scene.stage()[0], scene.stage()[0]), fleers[0].monster
    minds = {plan.kind: scene.monsters.get(plan.kind, {}) | _GREEDY for plan in fleers}
    greedy = structs.replace(scene, monsters=scene.monsters | minds).catalog().breeds
    for monster in worlds[0].floor.monsters.values():
        if any(plan.monster == monster.id for plan in fleers):
            monster.status = {}
            monster.breed = greedy[monster.breed.id]
    stuck = [0, 0]
    while True:
        sides = []
        for number, (world, label) in enumerate(
            zip(worlds, ("Straight away", "By the flee board"), strict=True)
        ):
            frame = play_turn(world, _chaser(world, runner))
            plan = next((each for each in _plans(frame) if each.monster == runner), None)
            stuck[number] += plan is not None and plan.action is not STEP
            doing = (
                "It has fallen."
                if plan is None
                else "It runs."
                if plan.action is STEP
                else "No tile beside it is lower."
            )
            notes = [
                (doing, "text"),
                (f"{stuck[number]} of {frame.turn + 1} turns at a standstill", "accent"),
            ]
            draw = partial(_draw_board, frame, plan.board if plan else None)
            sides.append(Side(label, notes, draw, plan.start if plan else frame.world.hero.at))
        yield Step(f"turn {frame.turn}", scene.caption, (sides[0], sides[1]))


def _chaser(world: World, runner: int) -> Pilot:
    places = tuple(at for at, monster in world.floor.monsters.items() if monster.id == runner)
    return Pilot("walk", places, loud=True)


def _stages(frame: Frame, plan: Decision) -> Iterator[Step]:
    world, still = frame.world, replace(frame, readings=[])
    factor, ground = flee_factor(world), world.floor.land.ground(world.catalog.breeds[plan.kind].gait)
    steps = flood(ground.levelled(), {world.hero.at: 0})
    scaled = turned_over(steps.values.astype(np.int64), factor)
    turned = board_of(ground, np.where(steps.values == UNREACHED, UNREACHED, scaled).astype(np.int32))
    away = weighted_sum(ground, [("hero", -1, steps)])
    times = f"times -{float(factor):g}"
    stages = [
        (steps, steps, "steps from @", "Both begin with a Dijkstra map: the steps from @ to every tile."),
        (away, turned, times, f"Turn it over, {times}, and lower is farther. But every dead end is "
         "now a pit, with no lower tile beside it. Running straight away stops at this stage."),
        (away, plan.board, "flooded again", "Flood it again, so that no tile is more than a step above its "
         "lowest neighbour. The farthest refuge spills over the nearer pits, and the way out is downhill."),
    ]  # fmt: skip
    for number, (left, right, name, caption) in enumerate(stages, 1):
        own = "steps from @" if number == 1 else "times -1"
        sides = (
            Side("Straight away", [(own, "text")], partial(_draw_board, still, left), plan.start),
            Side(
                "By the flee board",
                [(name, "text")],
                partial(_draw_board, still, right),
                plan.start,
            ),
        )
        yield Step(f"stage {number} of {STAGES}", caption, sides, slow=True)
