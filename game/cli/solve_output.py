"""Solving a map file, or its scenario, and writing the answer."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from game.boards.ground import Ground
from game.boards.octile import octile_route
from game.boards.route import Route, shortest_route
from game.cli.map_output import Output
from game.core.geometry import Pos
from game.mapgen.mapfile.ends import check_end, marked_ends
from game.mapgen.mapfile.movingai import read_scenario
from game.mapgen.mapfile.reader import MapFile
from game.mapgen.metrics import walking_ground
from game.ui.pictures.picture import Picture
from game.ui.pictures.text import color_characters


def solve_map(read: MapFile, start: Pos | None, goal: Pos | None, moves: str, output: Output) -> bool:
    """Write the map with its route. Return whether there is one."""
    by_gaps = not (start or goal or read.starts or read.goals)
    start, goal = marked_ends(read, start, goal)
    route = _route(_ground(read, moves), start, goal, moves)
    facts = {"route": route.length, "tiles touched": route.touched} if route else {}
    title = Path(read.grid.name).name + ("" if route else ": no route")
    tiles = route.tiles if route else []
    picture = Picture(title, read.tiles, start, goal, tiles, facts=facts, moves=4 if moves == "4" else 8)

    if output.format == "json":
        output.write([json.dumps(_record(route, start, goal)) + "\n"])
    elif output.format != "text":
        output.write_pictures([picture])
    elif route:
        rows = read.characters(route.tiles)
        if ink := output.ink():
            color_characters(rows, picture, output.palette(), ink, output.heat)
        output.write([read.grid.redrawn(rows)])

    if route is None:
        print(f"no route from {_xy(start)} to {_xy(goal)}", file=sys.stderr)
    else:
        steps = "1 step" if route.length == 1 else f"{route.length} steps"
        length = f"length {_figure(route.length)}" if moves == "octile" else steps
        note = ", between the two gaps in the outer wall" if by_gaps else ""
        print(f"{length}{note}; {route.touched} tiles touched", file=sys.stderr)
    return route is not None


def run_scenario(read: MapFile, path: str, moves: str, output: Output) -> bool:
    """Write a line for each case. Return whether all have the length that they expect."""
    ground = _ground(read, moves)
    cases = read_scenario(path, ground.width, ground.height)
    for case in cases:
        for what, at in (("the start", case.start), ("the goal", case.goal)):
            check_end(read, at, what, f"correct {case.place}")
    matched = 0

    def lines() -> Iterator[str]:
        nonlocal matched
        for case in cases:
            route = _route(ground, case.start, case.goal, moves)
            matches = route is not None and case.matches(route.length)
            matched += matches
            if output.format == "json":
                record = _record(route, case.start, case.goal) | {
                    "expected": case.expected,
                    "matches": matches,
                }
                yield json.dumps(record) + "\n"
            else:
                length = _figure(route.length) if route else "none"
                fields = [_xy(case.start), _xy(case.goal), length, _figure(case.expected)]
                yield "\t".join([*fields, "ok" if matches else "differs"]) + "\n"

    output.write(lines())
    hint = "" if matched == len(cases) or moves == "octile" else "; a scenario expects --moves octile"
    print(f"{matched} of {len(cases)} lengths match{hint}", file=sys.stderr)
    return matched == len(cases)


def _ground(read: MapFile, moves: str) -> Ground:
    return walking_ground(read.tiles, 4 if moves == "4" else 8)


def _route(ground: Ground, start: Pos, goal: Pos, moves: str) -> Route | None:
    return (octile_route if moves == "octile" else shortest_route)(ground, start, goal)


def _record(route: Route | None, start: Pos, goal: Pos) -> dict[str, object]:
    return {
        "length": route and route.length,
        "route": route and route.tiles,
        "start": start,
        "goal": goal,
        "touched": route and route.touched,
    }


def _figure(length: float) -> str:
    return f"{length:.5f}".rstrip("0").rstrip(".")


def _xy(at: Pos) -> str:
    return f"{at[0]},{at[1]}"
