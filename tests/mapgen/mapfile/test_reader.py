import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.boards.route import shortest_route
from game.core.errors import InputError
from game.core.terrain import DOOR, FLOOR, ROAD, WALL, WATER
from game.mapgen.mapfile.ends import map_layout, marked_ends
from game.mapgen.mapfile.movingai import read_scenario
from game.mapgen.mapfile.reader import parse_map, read_map_file
from game.mapgen.metrics import walking_ground

MAZE = """\
#######
#S#   #
# # # #
#   #G#
#######
"""
SOLVED = MAZE.replace(" ", "$")
ROWS = MAZE.splitlines()
WALLS = [[c == "#" for c in row] for row in ROWS]


def drawn(text, characters):
    return text.translate(str.maketrans("# SG$", characters))


def each_row(text, change):
    return "".join(change(row) + "\n" for row in text.splitlines())


def solved(text, wall=None):
    read = parse_map(text, "map", wall)
    route = shortest_route(walking_ground(read.tiles), *marked_ends(read))
    return read.grid.redrawn(read.characters(route.tiles))


def assert_is_the_maze(read):
    assert (read.tiles == WALL).tolist() == WALLS
    assert marked_ends(read) == ((1, 1), (5, 3))


CONVENTIONS = [
    *(wall + " SG$" for wall in "#*Xx%@█▓■1"),
    *("#" + floor + "SG$" for floor in ".0·_-"),
    *("# " + ends + "$" for ends in ["sg", "SE", "se", "AB", "ab", "SF", "@>", "SX"]),
    *[
        "% P.$",
        "% p.$",
        "%-P.$",
        "#.PG$",
        "10SG$",
        "X.AB$",
        "＃\u3000ＳＧ＄",
        "＊・ｓｇ＄",
        "■□ＳＧ＄",
        "壁・ＳＧ＄",
    ],
]
SHAPES = {
    "plain": lambda text: text,
    "indented": lambda text: each_row(text, lambda row: "    " + row),
    "tabbed in": lambda text: each_row(text, lambda row: "\t" + row),
    "trailing spaces": lambda text: each_row(text, lambda row: row + " " * (3 * (len(set(row)) % 3))),
    "title": lambda text: "Maze 1, by S. Example\n=====\n\n" + text,
    "Japanese title": lambda text: "迷路その１\n" + text,
    "comment": lambda text: "# a maze\n" + text + "\nGood luck!\n",
    "size": lambda text: "7 5\n" + text,
    "size as WxH": lambda text: "7x5\n" + text,
    "size on two lines": lambda text: "5\n7\n" + text,
    "fenced": lambda text: "```text\n" + text + "```\n",
    "double-spaced": lambda text: "\n\n".join(text.splitlines()) + "\n",
    "stray blank line": lambda text: text.replace("\n", "\n\n", 1),
    "commas": lambda text: each_row(text, ",".join),
    "semicolons": lambda text: "sep=;\n" + each_row(text, ";".join),
    "tabs": lambda text: each_row(text, "\t".join),
    "spreadsheet": lambda text: "Maze,,,,,,,,\n,,,,,,,,\n" + each_row(text, lambda row: f",{','.join(row)},"),
    "quoted": lambda text: each_row(text, lambda row: ",".join(f'"{c}"' for c in row)),
    "lists": lambda text: each_row(text, lambda row: f"{list(row)},".replace("\\u3000", "\u3000")),
    "spaced out": lambda text: each_row(text, " ".join),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_convention_is_read_and_written_back_in_every_shape(shape):
    for characters in CONVENTIONS:
        text = SHAPES[shape](drawn(MAZE, characters))
        assert_is_the_maze(parse_map(text, "map"))
        if shape != "trailing spaces":
            assert solved(text) == SHAPES[shape](drawn(SOLVED, characters))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp932"])
@pytest.mark.parametrize("characters", ["# SG$", "＊・ＳＧ＄", "■\u3000ＳＧ＄"])
def test_files_as_windows_saves_them(tmp_path, encoding, characters):
    mark = "\ufeff" if encoding == "utf-16-be" else ""
    (tmp_path / "map").write_bytes((mark + drawn(MAZE, characters)).replace("\n", "\r\n").encode(encoding))
    assert_is_the_maze(read_map_file(tmp_path / "map"))


@pytest.mark.parametrize("delimiter", [" ", ","])
def test_what_numpy_saves(tmp_path, delimiter):
    np.savetxt(tmp_path / "map", WALLS, delimiter=delimiter)
    assert (read_map_file(tmp_path / "map").tiles == WALL).tolist() == WALLS


def test_a_size_line_of_ones_and_zeros_is_no_row():
    grid = "1" * 11 + "\n" + "1S0000000G1\n" * 1 + ("1" * 11 + "\n") * 8
    for size in ("11 10", "10,11", "10"):
        assert parse_map(f"{size}\n{grid}", "map").tiles.shape == (10, 11)


def test_json():
    record = json.dumps({"tiles": drawn(MAZE, "#,,,$").split(), "start": [1, 1], "goal": [5, 3.0]}, indent=1)
    for text in (
        record,
        f"```json\n{record}\n```",
        json.dumps(ROWS),
        json.dumps([list(row) for row in ROWS]),
    ):
        assert_is_the_maze(parse_map(text, "map"))
        assert solved(text) == SOLVED


def test_our_own_text_keeps_its_terrain_and_loses_its_old_route():
    assert parse_map("#######\n#S,+~G#\n#######", "map").tiles[1, 1:6].tolist() == [
        FLOOR,
        ROAD,
        DOOR,
        WATER,
        FLOOR,
    ]
    assert solved("#####\n#S,G#\n#$#$#\n#$$$#\n#####\n") == "#####\n#S$G#\n#,#,#\n#,,,#\n#####\n"


def test_line_drawings():
    assert solved("+--+--+\n|S    |\n+--+ G+\n") == "+--+--+\n|S$$$$|\n+--+ G+\n"
    assert solved("┌───┐\n│S G│\n└───┘\n") == "┌───┐\n│S$G│\n└───┘\n"


def test_a_short_row_goes_on_as_floor_only_where_spaces_are_floor():
    assert solved("S #G\n  #\n\n####\n") == "S$#G\n $#$\n $$$\n####\n"
    assert parse_map("S.#G\n..#\n....\n", "map").tiles[1, 3] == WALL


def test_pacmans_ghosts_and_capsules_are_floor():
    assert solved("%%%%%%%\n%P Go.%\n%%%%%%%\n") == "%%%%%%%\n%P$$$.%\n%%%%%%%\n"


def test_the_only_two_gaps_in_the_outer_wall_are_the_ends():
    assert marked_ends(parse_map("10111\n10001\n11101\n", "map")) == ((1, 0), (3, 2))


def test_wall_names_the_walls_and_makes_the_rest_floor():
    assert solved("WWWWW\nWS?GW\nWWWWW\n", wall="w") == "WWWWW\nWS$GW\nWWWWW\n"
    assert solved("00000\n0S1G0\n00000\n", wall="0") == "00000\n0S$G0\n00000\n"


def test_a_title_cannot_steer_the_terminal():
    assert solved("maze \x1b[2J\n" + MAZE) == "maze \\x1b[2J\n" + SOLVED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "title\n  #####\n  #S S#\n  # G #",
            "line 3, column 6: a second start.*line 3, column 4.*--from 3,1",
        ),
        ("#####\n#SGE#", "line 2, column 4: a second goal.*--to"),
        ("%%%%%%\n%P ..%", "line 2, column 5: a second goal.*--to"),
        ("####\n#S #\n####", "no goal is marked from line 1 to line 3, column 4.*--to X,Y"),
        ("####\n#G #\n####", "no start.*--from X,Y"),
        ("#####\n#S?G#", r"line 2, column 3: unknown character '\?'; --wall '#\?'.*--wall '#'"),
        ("#####\n#S*G#\n#####", r"line 2, column 3: unknown character '\*'"),
        ("1, 1, 1\nS, 7, G", "line 2, column 4: unknown character '7'"),
        ("NaN,1,1,1\n1,S,G,1\n1,1,1,1", "line 1, column 1: the cell 'NaN'"),
        ("##EXIT##\n#S    G#\n########", "line 1, column 4: unknown character 'X'"),
        ("#####\n#S\tG#", "line 2, column 3: .*tab"),
        ("#####\n#S\x1bG#", "line 2, column 3: control character"),
        ("\n \n", "holds no map"),
        ("Dear diary,\nnothing today.", "holds no map"),
        ("#" * 4002, "wider than the limit of 4001"),
        ("#\n" * 4002, "taller than the limit of 4001"),
        ('{"tiles": ["S#"], "goal": [1, 0]}', "line 1, column 2: the goal 1,0 is inside a wall.*--to"),
        ('{"tiles": ["S."], "goal": [2, 0]}', "outside the map"),
        ('{"tiles": ["S."], "goal": "east"}', r"must be \[x, y\]"),
        ('{"tiles": 3}', "list of rows"),
        ('{"tiles": ["SG"]}\n{"tiles": ["SG"]}', "more than one"),
        ('\n{"tiles": [', "line 2, column 12: broken JSON"),
        ('{"tiles": ' + "[" * 1_000_000, "nests too deep"),
        ("[" + "[]," * 5000, "more lists than a map"),
        ("1," * 5000, "wider than the limit"),
        ("type octile\nheight 2\nwidth 2\nmap\n..", "says 2 rows"),
        ("type octile\nheight 1\nwidth 2\nmap\n...", "line 5: the header says 2 columns"),
        ("type octile\nheight 1\nwidth 2\nmap\n.?", "line 5, column 2.*--wall"),
    ],
    ids=lambda text: ascii(text[:24]),
)
def test_what_is_ambiguous_is_named(text, message):
    with pytest.raises(InputError, match=message):
        marked_ends(parse_map(text, "map"))


@settings(max_examples=200)
@given(st.lists(st.text('##  ..,,SG10P$\t;[]{"|-ａx\u3000', max_size=7), max_size=6))
def test_any_text_is_solved_or_refused(lines):
    try:
        read = parse_map("\n".join(lines), "map")
        route = shortest_route(walking_ground(read.tiles), *marked_ends(read))
    except InputError as error:
        assert str(error).startswith("map") and "\n" not in str(error)
        return
    if route:
        text = read.grid.redrawn(read.characters(route.tiles))
        titles = "".join(line for n, line in enumerate(read.grid.lines) if n not in read.grid.numbers)
        assert text.count("$") + text.count("＄") - titles.count("$") == route.length - 1


def test_movingai_terrain_is_not_marks():
    read = parse_map("type octile\nheight 1\nwidth 7\nmap\n.GS@OTW\n", "map")
    assert (read.tiles == WALL).tolist() == [[False] * 3 + [True] * 4] and not read.starts and not read.goals


def test_scenarios(tmp_path):
    path = tmp_path / "cases"
    path.write_text("version 1.0\n\n0 my maps/a.map 7 5 1 1 5 3 4.83\n")
    (case,) = read_scenario(path, 7, 5)
    assert (case.start, case.goal) == ((1, 1), (5, 3)) and case.matches(4.8284) and not case.matches(4.9)
    with pytest.raises(InputError, match="line 3: the case is for a map of 7x5"):
        read_scenario(path, 5, 7)
    path.write_text("version 1\n0 a.map 7 5 1 1 5\n")
    with pytest.raises(InputError, match="line 2: a case is"):
        read_scenario(path, 7, 5)


@pytest.mark.parametrize(
    ("row", "ends"),
    [
        ("#.#S..G.#", {(3, 1), (6, 1)}),
        ("#.#.S...#", {(4, 1), (7, 1)}),
        ("#.#...G.#", {(3, 1), (6, 1)}),
        ("#...#.#.#", {(1, 1), (3, 1)}),
        ("%P  . . %", {(1, 1), (7, 1)}),
    ],
)
def test_a_map_to_play_on_gets_the_ends_it_lacks(tmp_path, row, ends):
    (tmp_path / "map").write_text(f"{row[0] * 9}\n{row}\n{row[0] * 9}\n")
    layout = map_layout(tmp_path / "map")
    assert {layout.start, layout.goal} == ends


def test_a_map_of_solid_wall_cannot_be_played(tmp_path):
    (tmp_path / "map").write_text("###\n###\n")
    with pytest.raises(InputError, match="no room for a start and a goal"):
        map_layout(tmp_path / "map")
