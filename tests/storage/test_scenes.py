from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.bots.pilot import Pilot
from game.core import terrain as tile
from game.core.errors import InputError
from game.engine.state.dials import flee_factor, weight_counter
from game.storage.scene_writer import scene_of, scene_text, write_scene
from game.storage.scenes import Scene, find_scene, parse_scene, read_scene
from game.ui.watch.monsters.live import play_turn
from tests.first_edition import new_run, stage

FIXTURE = Path(__file__).parent / "scenes" / "v1.toml"
TEXT = FIXTURE.read_text()


def picture(world):
    floor = world.floor
    monsters = {at: (m.breed.id, m.mood.name == "asleep") for at, m in floor.monsters.items()}
    items = {at: name for at, name in floor.items.items() if at not in world}
    items |= {at: lure.item for at, lure in floor.tokens.items()}
    return floor.land.tiles.tolist(), world.hero.at, monsters, items, floor.waypoints


def test_version_1_opens():
    scene = read_scene(FIXTURE)
    world, pilot = scene.stage()
    assert (scene.title, scene.turns, scene.view, scene.show) == (
        "Every key",
        12,
        "numbers",
        ("trails", "route"),
    )
    assert (pilot.role, pilot.stops, pilot.loud, world.seed) == ("round", ((7, 1), (3, 1)), True, 9)
    assert picture(world)[1:] == (
        (3, 1),
        {(1, 1): ("rat", False), (1, 2): ("rat", False), (7, 2): ("eel", False), (1, 3): ("jackal", True)},
        {(3, 3): "coin", (6, 3): "decoy"},
        ((1, 3),),
    )
    assert [world.floor.land.tile(at) for at in ((6, 1), (3, 2), (7, 2))] == [tile.MUD, tile.DOOR, tile.WATER]


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("#\n", "#  \n").encode(),
        TEXT.replace("\n#", "\n    #").encode(),
        TEXT.replace("'''\n#", "'''\n\n#").encode(),
    ],
)
def test_a_file_as_editors_save_it_reads_the_same(tmp_path, data):
    (tmp_path / "mine.toml").write_bytes(data)
    assert picture(read_scene(tmp_path / "mine.toml").stage()[0]) == picture(read_scene(FIXTURE).stage()[0])


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("version = 1", "version = 99", 1, "update Hollowstep"),
        ("version = 1", "", 1, "must begin with `version = 3`"),
        ("caption =", "captoin =", 3, "did you mean 'caption'?"),
        ('"round"', '"rond"', 4, "did you mean 'round'?"),
        ("stops = [[7, 1], [3, 1]]", "", 4, "needs `stops`"),
        ("[7, 1]", "[70, 1]", 5, "70,1 is not inside the 10x5 map"),
        ("loud = true", 'loud = "very"', 6, "expected `bool`"),
        ("loud = true", "loud = yes", 6, "invalid value"),
        ("turns = 12", "turns = -1", 9, ">= 0"),
        ("focus = [1, 1]", "focus = [2, 1]", 12, "no monster stands at 2,1"),
        ("#r#+#", "#r#!#", 16, "'!' is not in the legend (at 3,2)"),
        ("#z.$", "#z@$", 17, "second hero"),
        ("#z.$", "rz.$", 17, "rim"),
        ("eel on water", "eal on water", 22, "did you mean 'eel'?"),
        ("eel on water", "eel on lava", 22, "unknown terrain 'lava'"),
        ("asleep hurt", "aslep", 23, "did you mean 'asleep'?"),
        ('z = "jackal asleep hurt"', "z = 3", 23, "in quotes"),
        ('"?" =', "dd =", 24, "one character"),
        ('"?" = "decoy"', '"?" = "decoy"\nturns = 3', 25, "above [legend]"),
    ],
)
def test_a_broken_scene_names_its_line(old, new, line, cause):
    with pytest.raises(InputError) as refusal:
        parse_scene(TEXT.replace(old, new), "mine.toml")
    message = str(refusal.value)
    assert message.startswith("mine.toml") and f"line {line}" in message and cause in message


def test_a_bare_map_and_a_vast_one_are_refused():
    with pytest.raises(InputError, match="open it with --map"):
        parse_scene("#####\n#S.G#\n#####\n", "maze.txt")
    with pytest.raises(InputError, match="is 200000x100001; its sides"):
        parse_scene("version = 1\nmap = '''\n" + "#" * 200_000 + "\n#" * 100_000 + "'''", "vast.toml")


@settings(max_examples=150)
@given(st.integers(0, len(TEXT)), st.integers(0, 6), st.text("#@r.'\"=[]\n \t\x1b,9é", max_size=4))
def test_any_damage_gives_a_scene_or_one_clean_line(start, length, junk):
    try:
        assert parse_scene(TEXT[:start] + junk + TEXT[start + length :], "x").stage()[0].floor.land.width >= 3
    except InputError as error:
        assert str(error).isprintable()


def test_a_scene_is_found_by_name_or_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.toml").write_text(TEXT)
    assert [find_scene(name).title for name in ("mine", "mine.toml", "Chase")] == ["Every key"] * 2 + [
        "A chase"
    ]
    with pytest.raises(InputError, match="did you mean 'doorway'"):
        find_scene("dorway")


@pytest.mark.parametrize("depth", [1, 2, 3, 8, 12])
def test_a_whole_floor_is_saved_as_it_stands(depth):
    world = new_run(depth, depth=depth)
    like = Scene(title='"Odd" \\ \x7f é', caption="two\nlines", map="")
    scene = parse_scene(scene_text(scene_of(world, Pilot(), like)), "saved")
    again = scene.stage()[0]
    assert picture(again) == picture(world)
    assert (scene.title, scene.caption, scene.hero) == (like.title, like.caption, "bot")


def test_packs_and_awkward_terrain_survive_saving():
    rows = ["#########", "#'''\"\"\"@#", "#jjkk.rr#", "#########"]
    world = stage(rows, {"k": "jackal", "r": "rat alone confused"})
    again = parse_scene(scene_text(scene_of(world, Pilot("still"), Scene(map=""))), "saved").stage()[0]
    assert picture(again) == picture(world)
    assert [m.pack for m in again.floor.monsters.values()] == [0, 0, 1, 1, 2, 3]
    assert "confused" in again.floor.monsters[6, 2].status


def test_no_file_is_replaced_unasked(tmp_path):
    scene, path = read_scene(FIXTURE), tmp_path / "kept.toml"
    path.write_text("precious")
    with pytest.raises(FileExistsError):
        write_scene(scene, path)
    assert path.read_text() == "precious"
    write_scene(scene, path, overwrite=True)
    assert read_scene(path) == scene
    assert list(tmp_path.iterdir()) == [path]
    with pytest.raises(InputError, match="no such file or directory"):
        write_scene(scene, tmp_path / "missing" / "new.toml")


def test_the_manuals_examples_open():
    manual = (Path(__file__).parents[2] / "docs" / "watching.md").read_text(encoding="utf-8")
    worlds = [
        parse_scene(part.split("```")[0], "manual").stage()[0] for part in manual.split("```toml\n")[1:]
    ]
    casts = [sorted(m.breed.id for m in world.floor.monsters.values()) for world in worlds]
    assert casts == [["eel", "jackal", "jackal"], ["hauler", "hauler"], ["miser"]]


SECOND = FIXTURE.with_name("v2.toml").read_text()


def test_version_2_opens():
    scene = parse_scene(SECOND, "v2.toml")
    world, _ = scene.stage()
    miser, rat = world.floor.monsters.values()
    assert (scene.edition, scene.compare, flee_factor(world)) == (1, "greedy", 2.5)
    assert (miser.breed.id, miser.breed.desires[0].weights) == ("miser", {"coin": 2, "hero": 1, "fire": -3})
    assert (rat.hp, rat.status, rat.grudge, rat.breed.desires[1].within) == (
        2,
        {"afraid": 4},
        0,
        {"miser": 3},
    )
    assert (world.floor.packs[rat.pack].target, world.floor.tokens[6, 2].turns) == ((3, 2), 3)


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("2.5", "1.25", 5, "in tenths"),
        ('"greedy"', '"astra"', 6, "did you mean 'astar'"),
        ('glyph = "M"', 'glyph = "#"', 18, "means something else"),
        ('glyph = "M"\n', "", 17, "missing required field `glyph`"),
        ("coin = 2", "cion = 2", 19, "did you mean 'coin'"),
        ("at = [8, 1]", "at = [7, 1]", 24, "nothing stands at 7,1"),
        ("target = [3, 2]", "target = [30, 2]", 24, "not a tile of the map"),
        ("hp = 2", 'mood = "huntin"', 24, "did you mean 'hunting'"),
        ("turns = 3", "hp = 3", 32, "has no `hp`"),
        ("turns = 3", "turns = 0", 32, ">= 1"),
    ],
)
def test_a_broken_version_2_names_its_line(old, new, line, cause):
    with pytest.raises(InputError, match=f"mine.toml, line {line}: .*{cause}"):
        parse_scene(SECOND.replace(old, new), "mine.toml")


@pytest.mark.parametrize("name", ["brawl", "looters", "scent", "decoy", "rivals"])
def test_a_saved_scene_keeps_health_and_memories(name):
    def minds(world):
        floor = world.floor
        packs = {at: floor.packs[m.pack] for at, m in floor.monsters.items()}
        return (
            {at: (m.hp, m.mood, m.last, m.delay, m.status, m.carrying) for at, m in floor.monsters.items()},
            {at: (p.lair, p.target, p.sense, p.age, p.origin, p.waypoint) for at, p in packs.items()},
            {at: token.turns for at, token in floor.tokens.items()},
            {at for at in floor.hoarded if at not in world},
            world.hero.trail,
        )

    scene = find_scene(name)
    world, pilot = scene.stage()
    for _ in range(3):
        for _ in range(scene.turns // 3):
            play_turn(world, pilot)
        again = parse_scene(scene_text(scene_of(world, pilot, scene)), "saved").stage()[0]
        assert minds(again) == minds(world)


def test_changed_weights_are_saved():
    scene = parse_scene(SECOND, "v2.toml")
    world, pilot = scene.stage()
    world.floor.counters |= {weight_counter("miser", "coin"): 7, weight_counter("rat", "miser"): 1}
    text = scene_text(scene_of(world, pilot, scene))
    again = parse_scene(text, "saved")
    assert "desires = { coin = 7, hero = 1, fire = -3 }" in text and again.flee_factor == 2.5
    assert again.catalog().breeds["rat"].desires[1].weights == {"flee_hero": 1, "miser": 1}


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_scene_that_names_no_edition_keeps_the_one_that_it_meant(version):
    scene = parse_scene(f"version = {version}\nmap = '''\n####\n#@r#\n####\n'''", "old.toml")
    assert scene.stage()[0].catalog.edition == parse_scene(scene_text(scene), "again").edition == version
