"""Pikmin 2's formats, on a small cave written for these tests."""

import pytest

from game.core.errors import InputError
from game.core.terrain import WATER
from game.mapgen.cave.generator import cave_generator

FLOOR = """
{ {f002} 4 3  {f003} 4 1  {f004} 4 1  {f005} 4 2  {f014} 4 100
  {f008} -1 set.txt  # 部屋
  {_eof} }
{ 2  $1Mole_coin 21 0  Moss 2 6 }
{ 1  ring 10 }
{ 1  gate 100.0 1 }
{ 1  0 $Egg 20 0 }
"""
FILES = {
    "caveinfo/forest_4.txt": "{ {c000} 4 2 {_eof} }\n2" + FLOOR * 2,
    "units/set.txt": """2
{ 1 item_end 1 1 0 0 0 1   0 2 0 0 0 }
{ 1 room_pond 3 3 1 0 0 3
  0 0 1 0 2  510.0 1 1  360.0 2 1
  1 2 1 1 2  510.0 0 1  360.0 2 1
  2 1 1 2 2  360.0 0 1  360.0 1 1 }
""",
    "arc/room_pond/texts.d/layout.txt": """3
{ 7 0 0 0 0 0 1 1 }
{ 0 90 0 90 0 40 2 3 }
{ 6 -90 0 9 0 0 1 1 }
""",
    "arc/room_pond/texts.d/waterbox.txt": "0\n{ 1\n-50 -9 -50 50 0 50 }\n",
}


def folder(path, rename=str, edit=str, encoding="utf-8"):
    for name, text in FILES.items():
        (path / rename(name)).parent.mkdir(parents=True, exist_ok=True)
        (path / rename(name)).write_bytes(edit(text).encode(encoding))
    return str(path)


def caveripper(name):
    return name.replace("units/", "unitfiles/").replace("arc/", "mapunits/").replace("texts.d", "texts")


def test_a_floor_has_its_pieces_water_and_creatures(tmp_path):
    layout = cave_generator(data=folder(tmp_path), floor="SH1").build(1)
    assert [piece.shape.name for piece in layout.cave.pieces] == ["room_pond"] * 2 + ["item_end"] * 4
    assert (layout.tiles == WATER).sum() == 2 * 9
    assert [(each.name, each.group) for each in layout.creatures] == [
        *[("Mole_coin", "easy")] * 2, *[("Moss", "plant")] * 2, *[("Egg", "dweller")] * 2,
    ]  # fmt: skip
    assert (layout.hole, layout.geyser) == (layout.goal, None)


def test_the_last_floor_has_a_geyser_for_its_goal(tmp_path):
    layout = cave_generator(data=folder(tmp_path), floor="SH2").build(1)
    assert (layout.hole, layout.geyser) == (None, layout.goal)


def test_a_floor_with_no_exit_has_a_goal_all_the_same(tmp_path):
    data = folder(tmp_path, edit=lambda text: text.replace("item_end", "end"))
    layout = cave_generator(data=data, floor="SH1").build(1)
    assert (layout.hole, layout.geyser) == (None, None)
    assert layout.cave.pieces[layout.piece_at[layout.goal[::-1]]].shape.name == "end"


@pytest.mark.parametrize(
    ("floor", "untidy"),
    [
        ("sh-1", {"rename": caveripper}),
        ("forest_4.txt:1", {"rename": str.upper}),
        ("Forest_4:1", {"encoding": "cp932", "edit": lambda text: text.replace("\n", "\r")}),
        ("SH1", {"encoding": "utf-8-sig", "edit": lambda text: text.replace("\n", "\r\n")}),
        ("SH1", {"encoding": "utf-16"}),
        ("SH1", {"edit": lambda text: text.replace("{f005}", "{mod1} -1 two words {F005}")}),
        ("SH1", {"edit": lambda text: text.replace("ring 10 }", "ring 10 unused 10}")}),
    ],
)
def test_an_untidy_folder_reads_like_a_clean_one(tmp_path, floor, untidy):
    clean = cave_generator(data=folder(tmp_path / "clean"), floor="SH1").build(7)
    other = cave_generator(data=folder(tmp_path / "other", **untidy), floor=floor).build(7)
    assert (other.own_fields(), other.tiles.tolist()) == (clean.own_fields(), clean.tiles.tolist())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("0 0 1 0 2", "0 0 3 0 2", "set.txt, line 4: connector 0 of 'room_pond' is not on an edge"),
        ("510.0 1 1", "510.0 7 1", "set.txt, line 4: a link's other connector"),
        ("{ 7 0", "{ 2 0", "set.txt: no start room"),
        ("2\n{ 1 item_end 1 1 0 0 0 1   0 2 0 0 0 }", "1", "set.txt: no cap"),
        ("2\n{ 1 item_end", "3\n{ 1 item_end", "set.txt, line 6: the file ends before"),
        ("{ 2  $1", "{ 3  $1", "forest_4.txt, line 6: expected the name of a creature"),
        ("{f005} 4 2", "{f005} 4 two", "forest_4.txt, line 3: {f005} must be a whole number"),
        ("set.txt", "../units/set.txt", "is not in units/ or unitfiles/"),
        ("90 0 90", "90 nan 90", "layout.txt, line 3: a spot's y must be a number"),
    ],
)
def test_a_broken_file_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(InputError) as caught:
        cave_generator(data=folder(tmp_path, edit=lambda text: text.replace(old, new)), floor="SH1")
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("floor", "message"),
    [
        ("SH3", "its floors go from 1 to 2"),
        ("SH", "not like SH6"),
        ("ch12", "not like SH6"),
        ("DD1", "no caveinfo/last_3.txt"),
        ("forst_4:1", "did you mean 'forest_4.txt'"),
    ],
)
def test_a_wrong_floor_is_refused(tmp_path, floor, message):
    with pytest.raises(InputError, match=message):
        cave_generator(data=folder(tmp_path), floor=floor)
