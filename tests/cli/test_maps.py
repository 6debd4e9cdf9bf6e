"""`gen` and `solve`, and their pictures."""

import json
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.core.terrain import WALL
from game.ui.pictures.colors import terrain_color
from game.ui.style import load_palette
from tests.oracles import costs_of, is_walk
from tests.pty_driver import hollowstep

MAZE = "#####\n#S  #\n### #\n#G  #\n#####\n"


@pytest.fixture
def run(run):
    """Commands run in a folder that holds maze.txt."""
    Path("maze.txt").write_text(MAZE)
    return run


@pytest.mark.parametrize(
    ("generator", "own"),
    [
        ("rooms", {"rooms", "blocks"}),
        ("maze", {"walls"}),
        ("cave", {"cave"}),
        ("floor", {"monsters", "items"}),
    ],
)
def test_text_and_json_agree_and_solve_reads_both(run, generator, own):
    record = json.loads(run(f"gen {generator} --seed 5 --route --format json")[1])
    assert record.keys() >= own | {"version", "touched"} and (record["generator"], record["seed"]) == (
        generator,
        5,
    )
    route, tiles = record["route"], record["tiles"]
    assert (record["width"], record["height"]) == (len(tiles[0]), len(tiles))
    assert [route[0], route[-1]] == [record["start"], record["goal"]] and is_walk(
        route, costs_of(" ".join(tiles))
    )
    assert record["metrics"]["route"] == len(route) - 1 and set("".join(tiles)) <= set("#.,+~")

    status, text, message = run(f"gen {generator} --seed 5 --route")
    assert (
        status == 0
        and f"seed 5: route of {len(route) - 1} steps, {record['touched']} tiles touched" in message
    )
    assert "".join(text.split()[y][x] for x, y in route) == "S" + "$" * (len(route) - 2) + "G"
    for name in ("map.txt", "map.json"):
        run(f"gen {generator} --seed 5 --route -o {name}")
        assert json.loads(run(f"solve {name} --format json")[1])["length"] == len(route) - 1


def test_a_picked_seed_is_shown_and_gives_the_map_again(run):
    _, text, message = run("gen maze")
    assert run("gen maze --seed", message.split()[-1])[1] == text


def test_many_seeds_keep_their_order(run):
    lines = run("gen rooms --seeds 9,2..3 --method blocks --format json")[1].splitlines()
    assert [json.loads(line)["seed"] for line in lines] == [9, 2, 3]
    assert re.findall(r"seed (\d)", run("gen maze --seeds 9,2..3")[1]) == ["9", "2", "3"]


def test_solve(run):
    reading = "walls '#'; start 'S' at 1,1; goal 'G' at 1,3\n"
    assert run("solve maze.txt") == (0, MAZE.replace(" ", "$"), f"6 steps; 7 tiles touched\n{reading}")
    assert json.loads(run("solve maze.txt --from 3,1 --to 3,3 --format json")[1])["route"] == [
        [3, 1],
        [3, 2],
        [3, 3],
    ]
    Path("room.txt").write_text("S..\n..G\n")
    lengths = [run(f"solve room.txt --moves {moves}")[2].partition(";")[0] for moves in ("4", "8", "octile")]
    assert lengths == ["3 steps", "2 steps", "length 2.41421"]


def test_no_route_names_a_row_that_has_slipped(run):
    Path("slip.txt").write_text("#########\n#S..#...#\n #.#.#.#.#\n#.#...#G#\n#########\n")
    assert "no route from 1,1 to 7,3; line 3 is 10 wide, and most are 9" in run("solve slip.txt")[2]


def test_no_route_is_exit_1(run):
    Path("shut.txt").write_text("S#G\n")
    assert run("solve shut.txt") == (
        1,
        "",
        "no route from 0,0 to 2,0\nwalls '#'; start 'S' at 0,0; goal 'G' at 2,0\n",
    )
    status, text, _ = run("solve shut.txt --format json")
    assert status == 1 and json.loads(text)["length"] is None


def test_a_scenario_that_differs_is_exit_1(run):
    Path("cases").write_text("version 1\n0 m 5 5 1 1 1 3 6\n0 m 5 5 1 1 3 1 2.5\n")
    lines = "1,1\t1,3\t6\t6\tok\n1,1\t3,1\t2\t2.5\tdiffers\n"
    assert run("solve maze.txt --scen cases") == (1, lines, "1 of 2 lengths match\nwalls '#'\n")


def test_a_bad_case_is_reported_by_line_and_field_and_the_rest_run(run):
    cases = [
        "5 5 1 x 1 3 6",
        "5 5 0 0 1 3 6",
        "5 5 1 1 1 3 6.00",
        "5 5 1 1 9 3 6",
        "7 5 1 1 1 3 6",
        "5 5 1 1 1 3 far",
        "5",
    ]
    Path("cases").write_text("version 1\n" + "".join(f"0 my maps/m {case}\n" for case in cases))
    status, text, message = run("solve maze.txt --scen cases")
    assert (status, text) == (2, "1,1\t1,3\t6\t6\tok\n") and "1 of 1 lengths match; 6 more" in message
    for fault in (
        "2: the start y",
        "3: the start 0,0 is inside",
        "5: the goal 9,3 is outside",
        "6: the width",
        "7: the length",
        "8: a case is",
    ):
        assert f"cases, line {fault}" in message


@pytest.mark.parametrize("moves", ["4", "8", "octile"])
def test_movingai_water_is_crossed_and_left_but_not_entered(run, moves):
    Path("lake.map").write_text("type octile\nheight 3\nwidth 5\nmap\n.WWW.\nGT@OS\n.....\n")

    def length(start, goal):
        return json.loads(run(f"solve lake.map --format json --moves {moves} --from {start} --to {goal}")[1])[
            "length"
        ]

    assert [length("1,0", "3,0"), length("1,0", "4,0"), length("0,0", "4,0"), length("0,0", "1,0")] == [
        2,
        3,
        8,
        None,
    ]


def test_solve_says_what_it_left_out(run):
    Path("loot.txt").write_text("My map\n#######\n#S...G#\n#.$.$.#\n#######\n")
    message = run("solve loot.txt")[2]
    assert "the map is lines 2 to 5" in message and "2 '$' off the route" in message


def test_thin_walls_give_cells_and_positions_in_the_file(run):
    Path("thin.txt").write_text(" _____\n|S| | |\n| |_  |\n|_____|\n")
    record = json.loads(run("solve thin.txt --to 3,1 --format json")[1])
    assert (record["cells"], record["length"], record["route"][2], record["goal"]) == (7, 10, [1, 3], [3, 1])
    assert run("solve thin.txt --to 3,1 --colors 16")[2].startswith("7 cells, drawn in 10 steps")
    assert run("solve thin.txt --to 3,1 -o thin.png")[0] == 0


@pytest.mark.parametrize(
    ("name", "steps"),
    [("hiring-test.txt", 60), ("cs50-maze2.txt", 30), ("mediumMaze.lay", 68), ("openMaze.lay", 54)],
)
def test_other_peoples_mazes(run, reference_data, name, steps):
    path = reference_data / "maps" / name
    status, text, message = run("solve", path)
    assert status == 0 and message.startswith(f"{steps} steps") and text.count("$") == steps - 1
    assert text.replace("$", " ").splitlines() == path.read_text().splitlines()


@pytest.mark.parametrize(("name", "cases"), [("den009d.map", 200), ("lak104d.map", 130)])
def test_movingai_scenarios(run, reference_data, name, cases):
    path = reference_data / "maps" / name
    status, text, _ = run("solve --format json", path, "--scen", f"{path}.scen")
    records = [json.loads(line) for line in text.splitlines()]
    assert status == 0 and len(records) == cases
    assert [r["length"] for r in records] == pytest.approx([r["expected"] for r in records], abs=1e-3)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("gen room", "did you mean 'rooms'"),
        ("gen maze --size 25", "like 81x45"),
        ("gen maze --size 24x24", "23x23 or 25x25"),
        ("gen rooms --size 5000x50", "4001"),
        ("gen rooms --set loop_chance", "NAME=VALUE"),
        ("gen rooms --kit hollows", "--kit belongs to the cave"),
        ("gen rooms --seed 1 --seeds 1..2", "leave one out"),
        ("gen maze --method blocks", "is for rooms"),
        ("gen maze --palette none", "palette"),
        ("gen maze -o maze.bmp", "add --format"),
        ("gen maze -o absent/maze.png", "cannot write"),
        ("gen maze --seeds 0..4294967295 -o maze.png", "at most 400 maps"),
        ("gen maze --size 4x4 -o maze.txt", "out of range"),
        ("solve absent.txt", "cannot read"),
        ("solve maze.txt --from 1", "X,Y"),
        ("solve maze.txt --from 0,0 -o maze.txt", "line 1, column 1: the start 0,0 is inside a wall"),
        ("solve maze.txt --to 9,-1", "outside the map"),
        ("solve maze.txt --scen maze.txt --to 1,1", "leave out"),
        ("solve maze.txt --scen maze.txt --format png", "text or json"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(run, line, cause):
    status, text, message = run(line)
    assert (status, text) == (2, "") and cause in message.splitlines()[-1]
    assert Path("maze.txt").read_text() == MAZE


def png_pixels(path):
    with Image.open(path, formats=["PNG"]) as image:
        return np.asarray(image)


def test_a_png_shows_the_route_and_the_ends_where_they_are(run):
    run("solve maze.txt -o maze.png")
    pixels, palette = png_pixels("maze.png"), load_palette()
    top, left = np.argwhere((pixels == terrain_color(WALL, palette)).all(axis=2))[0]

    def color(x, y, inset=10):
        return tuple(pixels[top + 20 * y + 10, left + 20 * x + inset])

    assert color(2, 1) == color(3, 2) == palette["route"] and color(2, 2) == terrain_color(WALL, palette)
    assert (color(1, 1, inset=2), color(1, 3, inset=2)) == (palette["start"], palette["goal"])
    run("solve maze.txt --heat -o heat.png")
    assert palette["heat0"] in map(tuple, png_pixels("heat.png").reshape(-1, 3))


def test_a_page_stands_alone_and_keeps_a_files_name_as_text(run):
    name = "&lt;'.txt" if sys.platform == "win32" else '<script a="&lt;">.txt'
    Path(name).write_text(MAZE)
    page, tags, words = run("solve --format html", name)[1], [], []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = (
        lambda tag, given: tags.append((tag, dict(given))),
        words.append,
    )
    parser.feed(page)
    assert name in words and not {"script", "link"} & {tag for tag, _ in tags}
    assert all(given["href"].startswith("data:") for _, given in tags if "href" in given)
    assert [given["points"] for tag, given in tags if tag == "polyline"] == [
        "1.5,1.5 3.5,1.5 3.5,3.5 1.5,3.5"
    ]
    assert {"start", "goal", "route", "wall", "6 steps from the start"} <= {word.strip() for word in words}


def test_a_page_of_several_caves_names_what_stands_in_them(run):
    page = run("gen cave --seeds 1..3 --format html")[1]
    assert page.count("<figure>") == 3 and "<title>treasure at" in page


@pytest.mark.parametrize("depth", ["true", "256", "16"])
def test_colour_adds_nothing_but_colour(run, depth):
    Path("grid.csv").write_text("".join(",".join(row) + "\n" for row in MAZE.splitlines()))
    colored = run(f"solve grid.csv --heat --colors {depth}")[1]
    assert "\x1b[" in colored and re.sub(r"\x1b\[[0-9;]*m", "", colored) == run("solve grid.csv")[1]


def test_a_terminal_gets_colour_and_a_legend():
    with hollowstep("gen", "maze", "--seed", "1", "--size", "11x7", "--route") as terminal:
        terminal.expect("S start  G goal  $ route")
        assert terminal.wait() == 0
        colors = {cell.data: cell.fg for row in terminal.screen.buffer.values() for cell in row.values()}
    assert colors["$"] == bytes(load_palette()["route"]).hex()


def test_a_real_pipe_from_gen_to_solve():
    def program(*arguments, given=None):
        command = [sys.executable, "-m", "game", *arguments]
        return subprocess.run(
            command, input=given, capture_output=True, check=True, cwd=Path(__file__).parents[2]
        )

    made = program("gen", "maze", "--seed", "1", "--route").stdout
    assert b"\x1b" not in made and program("solve", "-", given=made).stdout == made


@pytest.mark.parametrize("what", ["maze --seed 7", "floor --seeds 7,8", "rooms --seed 7 --format html"])
def test_every_title_has_the_version(run, what):
    _, out, err = run(f"gen {what}")
    assert re.search(rf"{what.split()[0]} v1 \d+x\d+, seed 7\b", err if what.endswith("7") else out)


@pytest.mark.parametrize("command", ["play", "watch --trace 1"])
@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("#####\n#S.W#\n#..G#\n#####", "'W' is wall or floor"),
        ("#####\n#S..#\n#S.G#\n#####", "remove one"),
        ("WWWWW\nWSoGW\nWWWWW", "--wall"),
        ("type octile\nheight 1\nwidth 3\nmap\n.Q.", "write @ for a wall"),
        ('{"tiles": ["####", "#..#", "####"], "start": [0, 0]}', "move it to open ground"),
        ('{"tiles": ["####", "#..#", "####"], "goal": [9, 9]}', "move it onto the map"),
        ("#####\n#S#G#\n#####", "no way leads from the start at 1,1 to the goal at 3,1"),
    ],
)
def test_a_map_to_play_on_is_refused_without_naming_the_flags_of_solve(run, command, text, cure):
    Path("maze.txt").write_text(text)
    status, _, message = run(f"{command} --map maze.txt")
    assert status == 2 and cure in message and "--from" not in message and "--to" not in message


def test_play_and_watch_are_told_how_to_read_a_map(run, tmp_path):
    (tmp_path / "plus.txt").write_text("+++++\n+S G+\n+++++\n")
    (tmp_path / "dos.txt").write_bytes("███████\n█S  █ █\n███ █ █\n█    G█\n███████\n".encode("cp437"))
    for file, flag in (("plus.txt", "--wall +"), ("dos.txt", "--encoding cp437")):
        status, _, message = run(f"watch --map {file} --trace 1")
        assert status == 2 and flag.split()[0] in message
        assert run(f"watch --map {file} --trace 1 {flag}")[0] == 0
        assert "terminal" in run(f"play --map {file} {flag}")[2]
    assert "the file of --map" in run("play --wall +")[2]
