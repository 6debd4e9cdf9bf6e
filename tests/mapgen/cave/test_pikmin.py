"""Pikmin 2's formats, on a small cave written for these tests."""

from math import dist
from pathlib import Path

import pytest

from game.core.errors import InputError
from game.core.terrain import WATER
from game.mapgen.cave.generator import cave_generator
from tests.pikmin import folder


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
    assert other.own_fields() | {"floor": ""} == clean.own_fields() | {"floor": ""}
    assert other.tiles.tolist() == clean.tiles.tolist()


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


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2\n{ 1 item_end", "2\n}\n{ 1 item_end"),
        ("0 2 0 0 0 }", "0 2 0 0 0"),
        ("ring 10 }", "ring 10"),
        ("{ 1  gate", "} { 1  gate"),
        ("{ 0 90 0 90", "{ 0 90 } 0 90"),
    ],
)
def test_a_stray_or_missing_closing_brace_is_harmless(tmp_path, old, new):
    clean = cave_generator(data=folder(tmp_path / "clean"), floor="SH2")
    data = folder(tmp_path / "other", edit=lambda text: text.replace(old, new))
    other = cave_generator(data=data, floor="SH2")
    assert other.plan.source != clean.plan.source
    assert other.build(7).own_fields() == clean.build(7).own_fields()


@pytest.mark.parametrize(("corridor", "holds"), [("item_way", True), ("way", False)])
def test_a_corridor_named_item_can_hold_a_treasure(tmp_path, corridor, holds):
    way = f"3\n{{ 1 {corridor} 1 1 2 0 0 2  0 0 0 0 1 170 1 1  1 2 0 0 1 170 0 1 }}\n{{ 1 end"
    data = folder(tmp_path, edit=lambda text: text.replace("2\n{ 1 item_end", way))
    generator = cave_generator(data=data, floor="SH1", settings={"corridor_chance": "0.4"})
    caves = [generator.cave(seed) for seed in range(20)]
    assert {each.piece.shape.name for cave in caves for each in cave.treasures} == (
        {corridor} if holds else set()
    )
    assert "Egg" not in {each.name for cave in caves for each in cave.creatures}


@pytest.mark.parametrize(
    ("file", "floor", "mode"),
    [
        ("ch11_bugs", "ch11-1", "challenge"),
        ("CH_MAT_conc_cave", "cm1", "challenge"),
        ("chasm", "chasm:1", "story"),
    ],
)
def test_the_file_name_gives_the_mode(tmp_path, file, floor, mode):
    data = folder(tmp_path, rename=lambda name: name.replace("forest_4", file))
    assert cave_generator(data=data, floor=floor).plan.mode == mode


def test_a_folder_names_its_own_caves(tmp_path):
    data = folder(tmp_path)
    (tmp_path / "caves.toml").write_bytes(Path(__file__).with_name("caves_v1.toml").read_bytes())
    plans = [cave_generator(data=data, floor=name).plan for name in ("pond2", "CH2", "ec-2", "SH2")]
    assert {(plan.name, plan.mode) for plan in plans} == {("forest_4.txt:2", "challenge")}
    assert cave_generator(data=data, floor="pond2", mode="story").plan.mode == "story"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2", "update Hollowstep"),
        ("version = 1\ncaves.forest4.names = ['A']", "did you mean 'forest_4.txt'"),
        ("version = 1\ncaves.forest_4.mode = 'hard'", "cave 'forest_4': invalid enum value 'hard'"),
        ("version = 1\ncaves.forest_4.name = 'A'", "unknown field `name`"),
        ("version = 1\ncaves.forest_4.names = ['A']\ncaves.b.names = ['a']", "'a' names two caves"),
    ],
)
def test_a_wrong_table_of_names_is_refused(tmp_path, text, message):
    (tmp_path / "caves.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        cave_generator(data=folder(tmp_path), floor="SH1")


def test_things_are_carried_from_hub_to_hub(tmp_path):
    """Every doorway is 255 from its room's hub, and the middle of an alcove is 85 from its doorway."""
    generator = cave_generator(data=folder(tmp_path), floor="SH1")
    for seed in range(10):
        layout = generator.build(seed)
        hole, ring, *coins = layout.own_fields()["carry"]
        assert [each[0] for each in (hole, ring, *coins)] == ["hole", "ring", "coin", "coin"]
        assert (hole[3], ring[3]) == (85 + 3 * 255, 85 + 3 * 255)
        start = layout.own_fields()["cave"]["start"]
        assert all(coin[3] >= dist(coin[1:3], start) - 0.02 for coin in coins)
        # The one gate shuts one of those two alcoves.
        gate = layout.own_fields()["cave"]["gates"][0]
        assert [each[4] for each in (hole, ring)] == [dist(each[1:3], gate) == 85 for each in (hole, ring)]


def test_without_routes_there_are_no_carry_paths(tmp_path):
    data = folder(tmp_path, rename=lambda name: name.replace("route.txt", "other.txt"))
    assert cave_generator(data=data, floor="SH1").build(1).own_fields()["carry"] is None
