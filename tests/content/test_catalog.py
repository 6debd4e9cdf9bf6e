import shutil

import pytest

from game.content.checks import COLORS
from game.content.editions import load_catalog
from game.core.errors import InputError
from game.core.files import assets
from game.engine.commands import WAIT
from game.engine.turn import advance
from game.ui.style import load_palette, palette_names
from tests.first_edition import stage

WOLF = """
[wolf]
name = "wolf"
glyph = "W"
color = "grey"
rule = "Fast, and follows your scent."
side = "beasts"
hp = 15
damage = 5
wants = ["bait", "flank", "patrol"]
pace = "fast"
knacks = { smells = 5 }
"""


@pytest.fixture
def folder(tmp_path):
    for path in assets().glob("*.toml"):
        shutil.copy(path, tmp_path)
    return tmp_path


def add(folder, name, text):
    with open(folder / name, "a", encoding="utf-8") as file:
        file.write(text)


def test_a_new_monster_needs_no_code(folder):
    add(folder, "monsters.toml", WOLF)
    world = stage(["#######", "#@...W#", "#######"], catalog=load_catalog(folder))
    advance(world, WAIT)
    assert list(world.floor.monsters) == [(3, 1)]


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("hp = 15", 'hp = "lots"', "expected `int`.*hp"),
        ("hp = 15", "", "missing required field `hp`"),
        ("hp = 15", "hp = 15\nspeed = 2", "unknown field `speed`"),
        ('"flank"', '"flunk"', "flunk"),
        ('"flank"', '"prey"', "needs `foes`"),
        ("smells", "spawns", "needs `brood`"),
        ('pace = "fast"', 'gait = "flyy"', "did you mean 'fly'"),
        ('"grey"', '"gray"', "did you mean 'grey'"),
    ],
)
def test_a_mistake_names_its_file_and_entry(folder, old, new, says):
    add(folder, "monsters.toml", WOLF.replace(old, new))
    with pytest.raises(InputError, match=rf"monsters.toml: \[wolf\]: .*{says}"):
        load_catalog(folder)


def test_a_set_piece_that_could_cut_a_floor_in_two_is_refused(folder):
    add(folder, "surprises.toml", '[dam]\nname = "dam"\nrumour = ""\npicture = ".#. .#. .#."\n')
    with pytest.raises(InputError, match=r"surprises.toml: \[dam\]: its rim"):
        load_catalog(folder)


@pytest.mark.parametrize("name", palette_names())
def test_each_palette_has_the_colours_of_each_act(name):
    wanted = {f"{act}_{part}" for act in load_catalog().acts for part in ("wall", "floor", "light")}
    assert wanted | set(COLORS) <= set(load_palette(name))
