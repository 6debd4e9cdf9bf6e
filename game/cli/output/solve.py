"""Solving a map file, or its scenario, and writing the answer."""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.boards.route import Route
from game.cli.options.map_output import Output
from game.core.errors import quoted
from game.core.geometry import Pos
from game.core.notes import odd_row
from game.core.terrain import DOOR, WATER
from game.mapgen.mapfile.doubt import Hints
from game.mapgen.mapfile.ends import fault_of_end, marked_ends
from game.mapgen.mapfile.movingai import read_scenario
from game.mapgen.mapfile.reader import MapFile, read_map
from game.mapgen.mapfile.solving import Answer, Ends, ground_for, load, route_on, solve
from game.ui.pictures.picture import Picture
from game.ui.pictures.text import color_characters

_MOST_FAULTS = 50  # Of a scenario's bad cases, to be listed.


def solve_map(path: str, hints: Hints, moves: str, output: Output) -> int:
    """Write the map with its route, and say how the file was read. Return the exit status."""
    answer = solve(*load(path), hints, marked_ends, moves)
    read, found = answer.read, answer.route
    start, goal = read.to_file(answer.start), read.to_file(answer.goal)
    route = found
    if found and read.underscored:
        tiles = read.in_file(found.tiles)
        route = Route(tiles, len(tiles) - 1, found.touched)
    facts = {"route": route.length, "tiles touched": route.touched} if route else {}
    facts |= {} if answer.cells is None else {"cells": answer.cells}
    title = Path(read.grid.name).name + ("" if route else ": no route")
    ends = answer.start, answer.goal
    picture = Picture(
        title, read.tiles, *ends, found.tiles if found else [], facts=facts, moves=4 if moves == "4" else 8
    )

    if output.format == "json":
        cells = {"cells": answer.cells} if read.lattice else {}
        output.write([json.dumps(_record(route, start, goal) | cells) + "\n"])
    elif output.format != "text":
        output.write_pictures([picture])
    elif found and route:
        rows = read.characters(found.tiles)
        if ink := output.ink():
            if read.underscored:  # Colour goes by the file's rows, which are every other row of tiles.
                shown = read.tiles[[0, *range(1, len(read.tiles), 2)]]
                picture = replace(picture, tiles=shown, start=start, goal=goal, route=route.tiles)
            color_characters(rows, picture, output.palette(), ink, output.heat and not read.underscored)
        output.write([read.grid.redrawn(rows)])

    if route is None:
        odd = odd_row(read.grid.rows)
        doubt = f"; line {read.grid.numbers[odd[0]] + 1} {odd[1]}" if odd else ""
        print(f"no route from {_xy(start)} to {_xy(goal)}{doubt}", file=sys.stderr)
    else:
        steps = "1 step" if route.length == 1 else f"{route.length} steps"
        length = f"length {_figure(route.length)}" if moves == "octile" else steps
        length = f"{answer.distance()}, drawn in {length}" if read.lattice else length
        note = ", between the two gaps in the outer wall" if answer.ends.by_gaps else ""
        print(f"{length}{note}; {route.touched} tiles touched", file=sys.stderr)
    print("; ".join([*_reading(read), *_ends_taken(answer, hints)]), file=sys.stderr)
    if (
        route
        and output.format == "text"
        and (wiped := set(read.grid.find_all(read.old_route())) - set(route.tiles))
    ):
        print(f"{len(wiped)} '$' off the route were taken for an old route, and left out", file=sys.stderr)
    return 0 if route else 1


def _reading(read: MapFile) -> list[str]:
    """Say what was taken for walls, and for the map itself where the file holds more."""
    grid, parts = read.grid, [read.walls]
    if read.one_way_water:
        parts.append("water 'W'")
    elif crossed := read.legend.characters(DOOR) + read.legend.characters(WATER):
        parts.append(f"{quoted(crossed)} can be walked on")
    first, last = grid.numbers[0], grid.numbers[-1]
    if any(line.strip() for line in grid.lines[:first] + grid.lines[last + 1 :]):
        parts.append(f"the map is lines {first + 1} to {last + 1}")
    return parts


def _ends_taken(answer: Answer, hints: Hints) -> Iterator[str]:
    read = answer.read
    for what, at, given, spot in (
        ("start", answer.start, hints.start, "green"),
        ("goal", answer.goal, hints.goal, "red"),
    ):
        at = read.to_file(at)
        mark = f"the {spot} spot" if read.picture else read.grid.quoted_at(at)
        yield (
            f"{what} {'as given' if given else 'in a gap' if answer.ends.by_gaps else mark} at {_xy(at)}"
            + (
                f", {'the nearest' if answer.route else 'the first'} of {len(answer.ends.goals)}"
                if what == "goal" and len(answer.ends.goals) > 1 and not answer.ends.by_gaps
                else ""
            )
        )


def run_scenario(map_path: str, path: str, hints: Hints, moves: str, output: Output) -> int:
    """Write a line for each good case, and report the bad ones. Return the exit status."""
    read = read_map(*load(map_path), hints)
    ground = ground_for(read, moves)
    cases, faults = read_scenario(
        path, (ground.width, ground.height), partial(fault_of_end, read), hints.encoding
    )
    matched = 0

    def lines() -> Iterator[str]:
        nonlocal matched
        for case in cases:
            route = route_on(ground, Ends([case.start], [case.goal]), moves)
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
    for fault in faults[:_MOST_FAULTS]:
        print(f"hollowstep: {fault}", file=sys.stderr)
    hint = "" if matched == len(cases) or moves == "octile" else "; a scenario expects --moves octile"
    hint += f"; {len(faults)} more could not be run" if faults else ""
    print(f"{matched} of {len(cases)} lengths match{hint}", file=sys.stderr)
    print("; ".join(_reading(read)), file=sys.stderr)
    return 2 if faults else int(matched < len(cases))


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
