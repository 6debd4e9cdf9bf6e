"""The modding page's works, errand and lock are played, and mistakes in them are named."""

import pytest

from game.content.editions import load_catalog
from game.core.errors import InputError
from game.engine.state.commands import WAIT
from game.engine.turn.advance import advance
from game.engine.turn.run import new_run
from scripts.reference import PAGE
from tests.test_docs import write_files


@pytest.mark.parametrize("seed", [3, 4, 8])
def test_beekeepers_open_the_wax_door_and_carry_oil_into_the_vault(seed, tmp_path):
    write_files(PAGE, tmp_path)
    world = new_run(load_catalog(mods=[tmp_path / "apiary"]), seed)
    floor, opened = world.floor, []
    assert len(floor.land.find(world.catalog.tiles["hive"])) == 2
    assert {"harvest", "watch"} <= {monster.errand for monster in floor.monsters.values()}
    hoard, world.hero.hp, world.hero.max_hp = len(floor.hoarded), 1000, 1000  # A patrol may come by.
    while len(floor.hoarded) == hoard and world.turn < 200:
        opened += [(event.who, event.what) for event in advance(world, WAIT) if event.kind.name == "unbarred"]
    assert ("beekeeper", "wax_door") in opened
    assert len(floor.hoarded) == hoard + 1


def altered(folder, file, old, new):
    write_files(PAGE, folder)
    path = folder / "apiary" / f"{file}.toml"
    text = path.read_text("utf-8") if old else ""
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")
    return load_catalog(mods=[path.parent])


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("errands", '"hive"', '"hyve"', "did you mean 'hive'"),
        ("errands", '["oil"]', '[""]', "an empty name"),
        ("errands", "stays = 3", 'does = "kill"', "must go `to` a monster"),
        ("errands", 'to = "hive"', 'to = "lair", makes = "wall"', "must go `to` a terrain"),
        ("locks", "apart = true", 'carries = [""]', "an empty name"),
        ("works", 'at = "hive"', 'at = "seam"', "unknown site 'seam'"),
        ("floors", 'works = ["apiary"]', 'hoard = [""]', "an empty name"),
        ("terrain", "laden = true", 'doing = "wrok"', "did you mean 'work'"),
        ("quirks", "", '[sly]\nrule = "x"\ntraits = ["disguised"]', "only a hero can have"),
    ],
)
def test_a_mistake_is_refused_with_its_file_and_line(tmp_path, file, old, new, said):
    with pytest.raises(InputError, match=rf"{file}\.toml, line \d+: .*{said}"):
        altered(tmp_path, file, old, new)


def test_a_member_that_would_never_run_its_errand_gets_a_note(tmp_path, caplog):
    altered(tmp_path, "monsters", '"home"', '"patrol"')
    assert "runs no errand without the desire `home`" in caplog.text


def test_a_heavy_quirk_is_dealt_to_the_first_breed_and_to_no_other(tmp_path):
    catalog = altered(tmp_path, "quirks", "", '[sly]\nrule = "x"\nweight = 1000')
    for seed in range(4):
        dealt = list(catalog.rules["quirks"]._dealt(new_run(catalog, seed)).values())
        assert dealt[0] == "sly" and "sly" not in dealt[1:]
