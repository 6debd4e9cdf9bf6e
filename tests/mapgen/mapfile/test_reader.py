import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.errors import InputError
from game.core.terrain import DOOR, FLOOR, ROAD, WALL, WATER
from game.mapgen.mapfile.doubt import Hints
from game.mapgen.mapfile.ends import map_layout, marked_ends
from game.mapgen.mapfile.reader import parse_map
from tests.mapgen.mapfile.answers import answer, solved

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


def assert_is_the_maze(read):
    assert (read.tiles == WALL).tolist() == WALLS
    ends = marked_ends(read, Hints())
    assert (ends.starts, ends.goals) == ([(1, 1)], [(5, 3)])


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
    "markdown": lambda text: each_row(text, lambda row: f"| {' | '.join(row)} |").replace(
        "\n", "\n" + "|---" * 7 + "|\n", 1
    ),
    "strings": lambda text: "maze = [\n" + each_row(text, lambda row: f'    "{row}",') + "]\n",
    "C arrays": lambda text: each_row(text, lambda row: "{" + ", ".join(f"'{c}'" for c in row) + "},"),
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
    named = encoding if encoding == "cp932" else None
    assert_is_the_maze(answer((tmp_path / "map").read_bytes(), encoding=named).read)


@pytest.mark.parametrize("delimiter", [" ", ","])
def test_what_numpy_saves(tmp_path, delimiter):
    np.savetxt(tmp_path / "map", WALLS, delimiter=delimiter)
    assert (parse_map((tmp_path / "map").read_text(), "map").tiles == WALL).tolist() == WALLS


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
        assert_is_the_maze(answer(text).read)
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
    assert answer("-------\n|S | G|\n|     |\n-------").route.length == 6
    assert answer("+-----+\n|@.#.X|\n|..#..|\n|.....|\n+-----+").route.length == 8


def test_a_short_row_goes_on_as_floor_only_where_spaces_are_floor():
    assert solved("S #G\n  #\n\n####\n") == "S$#G\n $#$\n $$$\n####\n"
    assert parse_map("S.#G\n..#\n....\n", "map").tiles[1, 3] == WALL


def test_pacmans_ghosts_and_capsules_are_floor():
    assert solved("%%%%%%%\n%P Go.%\n%%%%%%%\n") == "%%%%%%%\n%P$$$.%\n%%%%%%%\n"


def test_the_only_two_gaps_in_the_outer_wall_are_the_ends():
    assert answer("10111\n10001\n11101\n").route.tiles == [(1, 0), (1, 1), (2, 1), (3, 1), (3, 2)]
    assert answer("#  ######\n#       #\n#       #\n#####   #\n").route.length == 6


def test_wall_names_the_walls_and_makes_the_rest_floor():
    assert solved("WWWWW\nWS?GW\nWWWWW\n", wall="W") == "WWWWW\nWS$GW\nWWWWW\n"
    assert solved("00000\n0S1G0\n00000\n", wall="0") == "00000\n0S$G0\n00000\n"


def test_a_title_cannot_steer_the_terminal():
    assert solved("maze \x1b[2J\n" + MAZE) == "maze \\x1b[2J\n" + SOLVED


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "title\n  #####\n  #S S#\n  # G #",
            "line 3, column 6: a second start.*line 3, column 4.* 3,1 with --from",
        ),
        ("#####\n#SGE#", "line 2, column 4: a second goal.*--to"),
        ("####\n#S #\n####", "no goal is marked from line 1 to line 3.*--to X,Y"),
        ("####\n#G #\n####", "no start.*--from X,Y"),
        ("#####\n#S?G#", r"line 2, column 3: cannot tell whether '\?' is wall or floor"),
        ("#####\n#S*G#\n#####", r"line 2, column 3: cannot tell whether '\*'"),
        ("1, 1, 1\nS, 7, G", "line 2, column 4: cannot tell whether '7'"),
        ("NaN,1,1,1\n1,S,G,1\n1,1,1,1", "line 1, column 1: the cell 'NaN'"),
        ("##EXIT##\n#S    G#\n########", "line 1, column 4: cannot tell whether 'X'"),
        ("#####\n#S\tG#", "line 2, column 3: .*tab"),
        ("#####\n#S\x1bG#", "line 2, column 3: control character"),
        ("\n \n", "holds no map"),
        ("Dear diary,\nnothing today.", "holds no map"),
        ("#" * 4002, "wider than the limit of 4001"),
        ("#\n" * 4002, "taller than the limit of 4001"),
        ('{"tiles": ["S#"], "goal": [1, 0]}', "tile 1,0: the goal 1,0 is inside a wall.*--to"),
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
        answer(text)


@settings(max_examples=300)
@given(st.lists(st.text('##  ..,,SG10P$\t;[]{"||--_+ａx\u3000', max_size=7), max_size=6))
def test_any_text_is_solved_or_refused(lines):
    try:
        found = answer("\n".join(lines))
    except InputError as error:
        assert str(error).startswith("map") and "\n" not in str(error)
        return
    read, route = found.read, found.route
    if route:
        text = read.grid.redrawn(read.characters(route.tiles))
        titles = "".join(line for n, line in enumerate(read.grid.lines) if n not in read.grid.numbers)
        assert text.count("$") + text.count("＄") - titles.count("$") == len(read.in_file(route.tiles)) - 2


@pytest.mark.parametrize(
    ("text", "wall", "steps"),
    [
        ("+++++++++\n+S  +  G+\n+++ + +++\n+       +\n+++++++++", "+", 10),
        ("000000000\n0S  0  G0\n000 0 000\n0       0\n000000000", "0", 10),
        (".........\n.S  .  G.\n... . ...\n.       .\n.........", ".", 10),
        ("$$$$$$$$$\n$S..$..G$\n$$$.$.$$$\n$.......$\n$$$$$$$$$", "$", 10),
        ("WWWWWWWWW\nWS  W  GW\nWWW W WWW\nW       W\nWWWWWWWWW", "W", 10),
        ("#######\n#S-O-O#\n#####|#\n#E-O-O#\n#######", "#", 10),
        ("01000\n01110\n00010", "0", 4),
        ("12,-1,12,12\n12,-1,-1,12\n12,12,-1,12", "12", 3),
    ],
)
def test_a_cure_that_is_offered_gives_the_right_answer(text, wall, steps):
    with pytest.raises(
        InputError, match=f"with --wall ['\"]{re.escape(wall)}['\"] it has a route of {steps} steps$"
    ):
        answer(text)
    assert answer(text, wall=wall).route.length == steps


@pytest.mark.parametrize(
    "text",
    [
        "-----   -----\n|.@.+#  |...|\n|...|#  |.>.|\n-----#  --+--\n     #    #\n     ######",
        "#######\n#S * G#\n#     #\n#######",
        "#######\n#S ~ G#\n#     #\n#######",
        "~~~~~\n~S~G~\n~.#.~\n~...~",
        "#######\n#S?#?G#\n#######",
        "S11G\n0110\n0000",
        " #####\nS    #\n ### #\n #   #\n # ###\n  G",
        "S. .G\n .#.\n ...",
        "   S#\n ####\n    G",
        "S   \n### \nG   ",
        ",0,1,2,3\n0,1,1,1,1\n1,S,0,0,G",
    ],
)
def test_no_cure_is_offered_where_readings_differ_or_none_helps(text):
    with pytest.raises(InputError) as refusal:
        answer(text)
    assert "it has a route" not in str(refusal.value)


def test_a_margin_that_changes_nothing_is_no_doubt():
    assert answer("    S #G\n      # \n    #   ").route.length == 7


def test_widths_may_be_mixed():
    assert answer("１1111\n1S1G1\n10０01\n11111").route.length == 4


def test_wall_respects_case():
    assert answer("#######\n#S.g.E#\n#.GGG.#\n#######", wall="#G").route.length == 4
    with pytest.raises(InputError, match=r"no tile is 'w'; with --wall .W."):
        answer("WWWWW\nWSWGW\nW   W\nWWWWW", wall="w")


def test_an_encoding_must_be_named():
    data = MAZE.replace("#", "█").encode("cp437")
    with pytest.raises(InputError, match="name its encoding, as in --encoding"):
        answer(data)
    assert answer(data, encoding="cp437").route.length == 10


@pytest.mark.parametrize("moves", ["4", "8", "octile"])
def test_several_goals_mean_the_nearest(moves):
    assert answer("#########\n#G   S G#\n#########", moves).goal == (7, 1)
    assert answer("%%%%%%%%%\n%..  P .%\n%%%%%%%%%", moves).goal == (7, 1)


NUMBERS = [[12, 12, 12, 12, 12], [12, -1, 345, 2, 12], [12, 1, -1, -1, 2147483660], [12, 12, 12, 12, 12]]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(",".join(map(str, row)) for row in NUMBERS),
        ",\n".join(",".join(map(str, row)) for row in NUMBERS),
        "\n".join(";".join(f"{cell}.0" for cell in row) for row in NUMBERS),
        "\n".join(" ".join(f"{cell:3}" for cell in row) for row in NUMBERS),
        "\n".join(",".join(map(str, row)) for row in NUMBERS).replace("-", "−").replace("12", "１２", 1),
        str(np.array(NUMBERS)),
        json.dumps(NUMBERS),
        json.dumps({"layers": [{"width": 5, "data": np.ravel(NUMBERS).tolist()}, {"objects": []}]}),
    ],
    ids=["csv", "tmx", "decimals", "aligned", "typeset", "numpy", "json", "tmj"],
)
def test_numbers_of_any_length_and_flipped_tiles(text):
    found = answer(text, wall="12,345", start=(1, 1), goal=(3, 1))
    assert found.route.length == 4 and (found.read.tiles == WALL).sum() == 15
    drawn = found.read.grid.redrawn(found.read.characters(found.route.tiles))
    assert drawn.count("$") == 3 and "345" in drawn and ("2147483660" in drawn or "layers" in text)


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
