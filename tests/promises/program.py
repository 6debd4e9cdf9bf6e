"""A program written against version 1.0. It uses only what that release offered, and prints what it saw.

`seen.json` is its output there. To write that again, run it in an empty folder, with a checkout of 19dcd64
on PYTHONPATH. The game's floors are asked for in edition 1, which is the only one that the release had.
"""

import csv
import inspect
import io
import json
import re
import sys
from contextlib import redirect_stderr, redirect_stdout, suppress
from hashlib import sha256
from pathlib import Path

import click

import game
from game.cli import main as cli

MAZE = "#######\n#S..#.#\n#.#...#\n#...#G#\n#######\n"
SEEDS = "--seeds 3..6 --jobs 1"
COMMANDS = [
    *(f"gen {name} --seed 7 --route --format json" for name in ("rooms", "maze", "cave")),
    *(f"gen floor --seed 7 --depth {depth} --format json" for depth in (1, 5, 12)),
    "gen cave --seed 244 --set rooms=2 --facings --format json",
    "gen maze --seed lantern --size 9x7 --set braid=0.5",
    "solve maze.txt",
    "solve maze.txt --moves octile --from 1,3 --to 5,1 --format json",
    f"search maze route>=60&loops<9 {SEEDS}",
    f"search rooms --best route-dead_ends --lowest --limit 2 {SEEDS} --format csv",
    f"search cave gated(treasure)|walk(start,hole)>9 --kit embers --mode challenge {SEEDS} --format json",
    f"search floor 1..2:item>3&trap {SEEDS} --format json",
    f"stats maze route>60 --size 21x21 --versus order=scan --heat {SEEDS} --format json",
    f"stats cave --metric pieces {SEEDS} --format csv",
    f"check rooms {SEEDS}",
    "watch chase --trace 2",
    "bot --seeds 1 --style reckless --jobs 1 --format json",
]
# What a bot or a scene does was never promised, so only the names and types of their fields are kept.
SHAPE_ONLY = ("bot", "watch")


def hollowstep(line):
    words = line.split()
    if ("floor" in words[:2] or words[0] == "bot") and "--edition" in flags()[words[0]]:
        words += ["--edition", "1"]
    sys.argv, out = ["hollowstep", *words], io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n")
    with redirect_stdout(out), redirect_stderr(io.StringIO()), suppress(SystemExit):
        cli.main()
    out.seek(0)
    return out.read()


def flags():
    """For each command, each flag with its choices, and whether it takes a value."""
    group = next(value for value in vars(cli).values() if isinstance(value, click.Group))
    context = click.Context(group)
    commands = {"": group} | {name: group.get_command(context, name) for name in group.list_commands(context)}
    return {
        name: {
            spelling: dict.fromkeys(getattr(option.type, "choices", ()), True) | {"": not option.is_flag}
            for option in command.params
            if isinstance(option, click.Option)
            for spelling in (*option.opts, *option.secondary_opts)
        }
        for name, command in commands.items()
    }


def exports():
    """For each function, the place of each parameter, or else its kind. For each class, its attributes."""
    found = {}
    for name in game.__all__:
        value = getattr(game, name)
        if inspect.isfunction(value):
            found[name] = {
                each.name: place if each.kind is each.POSITIONAL_OR_KEYWORD else each.kind.name
                for place, each in enumerate(inspect.signature(value).parameters.values())
            }
        elif inspect.isclass(value):
            found[name] = {each: True for each in (*vars(value), *value.__annotations__) if each[0] != "_"}
        else:
            found[name] = value
    return found


def query_names(generator):
    """The names that `--metrics` lists, in its tables and in its lists."""
    text = hollowstep(f"search {generator} --metrics")
    names = re.findall(r"(?m)^  (\w+(?:\([AB, ]+\))?)  ", text)
    for line in re.findall(r"(?m)^  ((?:\w+,? ?)+)$", text):
        names += re.findall(r"\w+", line) if "," in line or " " not in line else []
    return dict.fromkeys(names, True)


def calls():
    maze = game.generate("maze", 7, size=(11, 7), braid=0.5)
    board, route = game.flood(maze, {maze.goal: -2}, moves=4, limit=99), game.shortest_route(maze, moves=8)
    rooms, read = game.generate("rooms", "lantern"), game.read_map("maze.txt", wall="#", goal=(5, 1))
    matches = game.search("cave", "hole in room & brute", "0..30", limit=2, kit="grotto")
    return {
        "maze": [maze.tiles.tolist(), maze.start, maze.goal, maze.walls, maze.generator, maze.version],
        "rooms": [rooms.seed, rooms.rooms, rooms.blocks, int(rooms.walkable.sum())],
        "board": [board.values.tolist(), str(board.values.dtype), game.next_step(board, maze.start)],
        "route": [route.tiles, route.length, route.touched],
        "map": [read.tiles.tolist(), read.start, read.goal, read.generator, read.seed],
        "matches": [[each.seed, each.generator, each.version, each.metrics] for each in matches],
        "an InputError is a ValueError": issubclass(game.InputError, ValueError),
    }


def output_of(line):
    text = hollowstep(line)
    if "csv" in line:  # By place, so that a new column can only come last.
        return [dict(enumerate(row)) for row in csv.reader(text.splitlines())]
    if not text.startswith("{"):
        return text
    records = [json.loads(each) for each in text.splitlines()]
    if line.startswith(SHAPE_ONLY):
        return [{name: type(value).__name__ for name, value in each.items()} for each in records]
    return records


def shortened(value):
    """A long list is kept as its hash. Objects stay whole, since they may gain fields."""
    if isinstance(value, dict):
        return {name: shortened(each) for name, each in value.items()}
    text = json.dumps(value)
    if isinstance(value, list) and "{" in text:
        return [shortened(each) for each in value]
    return sha256(text.encode()).hexdigest()[:16] if isinstance(value, list) and len(text) > 60 else value


def main():
    Path("maze.txt").write_text(MAZE)
    kits = [f"cave --kit {kit}" for kit in ("grotto", "galleries", "embers", "hollow")]
    seen = {
        **{f"export {name}": value for name, value in exports().items()},
        **{f"flags of {name or 'hollowstep'}": value for name, value in flags().items()},
        **{f"names in {each}": query_names(each) for each in ("rooms", "maze", "floor", *kits)},
        "scenes": {line.split()[0]: True for line in hollowstep("watch --list").splitlines() if line.strip()},
        **{f"python {name}": value for name, value in calls().items()},
        **{line: output_of(line) for line in COMMANDS},
    }
    lines = [f"{json.dumps(name)}: {json.dumps(shortened(value))}" for name, value in seen.items()]
    print("{\n" + ",\n".join(lines) + "\n}")


if __name__ == "__main__":
    main()
