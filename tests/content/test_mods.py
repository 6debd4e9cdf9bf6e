import shutil

import pytest

from game.content.checks import COLORS
from game.content.editions import NEWEST, Content, load_catalog, read_tables
from game.content.sources import VERSION
from game.core.errors import InputError
from game.core.files import assets
from game.core.shell import shell_word
from game.engine.state.commands import WAIT, Command
from game.engine.turn.advance import advance
from game.engine.turn.run import new_run
from game.floors.staging import stage
from game.storage.replays import read_replay
from game.storage.scenes import read_scene
from game.storage.scores import read_scores
from game.storage.settings import Settings
from game.ui.play.autosave import continued_game
from game.ui.play.ending import play_again
from game.ui.play.menus import inventory_items
from game.ui.style import load_palette, palette_names
from tests.storage.trials import STYLE, begin, name_of, play

# As the first release's page on modding showed it.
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
DART = """
[dart]
name = "dart"
glyph = "/"
color = "grey"
rule = "Deals 3."
use = "throw"
effect = "missile"
power = 3
"""
EDITIONS = range(1, NEWEST + 1)


@pytest.fixture
def mod(tmp_path):
    def write(name="wolves", **files):
        (tmp_path / name).mkdir(exist_ok=True)
        for kind, text in files.items():
            (tmp_path / name / f"{kind}.toml").write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_monster_and_an_item_in_the_first_format_load_as_a_mod(mod, edition):
    catalog = load_catalog(edition, [mod(monsters=WOLF, items=DART)])
    world = stage(catalog, ["########", "#@....W#", "########"], {"W": "wolf"})
    world.hero.inventory = {"dart": 1}
    advance(world, Command("use", (6, 1), "dart"))
    assert [(at, wolf.hp) for at, wolf in world.floor.monsters.items()] == [((4, 1), 12)]


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({"monsters": WOLF.replace("[wolf]", "[toad]")}, "line 2: [toad]: this id is taken"),
        ({"monsters": '[rat]\ndesires = ["home", "hunt"]'}, "line 2: [rat]: `home` always applies"),
        ({"terrain": '[gulf]\nascii = "&"'}, "line 2: [gulf]: & is already the `ascii` of web"),
        ({"monsters": '[rat]\nglyph = "🐀"'}, "line 2: [rat]: its `glyph` is two cells wide"),
    ],
)
def test_what_loads_but_may_not_be_meant_gets_a_note(mod, caplog, files, says):
    load_catalog(2, [mod(**files)])
    (note,) = caplog.messages
    assert says in note


def test_sound_content_gets_no_note(mod, caplog):
    for edition in EDITIONS:
        load_catalog(edition, [mod(monsters=WOLF + '[rat]\nname = "mouse"', items=DART)])
    assert not caplog.messages


def test_a_scene_says_when_terrain_hides_a_monsters_letter(mod, tmp_path, caplog):
    folder, scene = mod(monsters=WOLF.replace('"W"', '"T"')), tmp_path / "den.toml"
    text = "version = 2\nedition = 2\nmap = '''\n######\n#@..T#\n######\n'''\n"
    scene.write_text(text + '[legend]\nT = "wolf"')
    read_scene(scene, (folder,))
    assert not caplog.messages
    scene.write_text(text)
    read_scene(scene, (folder,))
    assert 'T is read as the crusher; for the wolf, put T = "wolf" under [legend]' in caplog.text


def test_a_copy_of_the_first_releases_content_loads_as_a_mod():
    copy, original = load_catalog(1, [assets() / "editions" / "1"]), load_catalog(1)
    assert (copy.breeds, copy.items, copy.terrain) == (original.breeds, original.items, original.terrain)


def test_a_mod_changes_only_the_keys_that_it_gives(mod):
    folder = mod(
        monsters=WOLF + "[rat]\nhp = 99\n",
        acts="[cellars]\neasy = { wolf = 3, bat = 0 }",
        items="[decoy]\nturns = 3",
        tuning="lamp = 9",
    )
    catalog = load_catalog(1, [folder])
    assert (catalog.breeds["rat"].hp, catalog.breeds["rat"].damage, catalog.tuning.lamp) == (99, 3, 9)
    assert catalog.acts["cellars"].easy == {"rat": 3, "jackal": 4, "wolf": 3}
    assert (catalog.items["decoy"].effect.turns, catalog.items["decoy"].effect.noise) == (3, 9)
    assert catalog.digest != load_catalog(1).digest


def test_a_mod_brings_its_own_kit_to_a_floor(mod):
    folder = mod(floors='[2]\nkit = "mine"')
    (folder / "kits").mkdir()
    (folder / "kits" / "mine.toml").write_bytes((assets() / "kits" / "embers.toml").read_bytes())
    mine, embers = load_catalog(1, [folder]), load_catalog(1, [mod("other", floors='[2]\nkit = "embers"')])
    lands = [catalog.build_floor(catalog, 5, 2, 0).land.flat for catalog in (mine, embers, load_catalog(1))]
    assert lands[0] == lands[1] != lands[2]


@pytest.mark.parametrize(
    ("old", "new", "line", "says"),
    [
        ("hp = 15", 'hp = "lots"', 8, "expected `int`.*hp"),
        ("hp = 15", "", 2, "missing required field `hp`"),
        ("hp = 15", "hp = 15\nsigth = 2", 9, "did you mean 'sight'"),
        ('"flank"', '"flunk"', 10, "did you mean 'flank'"),
        ('"flank"', '"prey"', 10, "needs `foes`"),
        ('"flank"', '"range"', 10, "needs an ability"),
        ("smells", "spawns", 12, "needs `brood`"),
        ("smells = 5", 'smells = "far"', 12, "expected `int`"),
        ("smells", "smels", 12, "did you mean 'smells'"),
        ('pace = "fast"', 'gait = "flyy"', 11, "did you mean 'fly'"),
        ('pace = "fast"', 'abilities = [{ type = "pull" }]', 11, "pull: missing required field `range`"),
        ('pace = "fast"', 'traits = ["cleave"]', 11, "only a hero"),
        ('"grey"', '"gray"', 5, "did you mean 'grey'"),
        ('name = "wolf"', 'name = "wo\\u001blf"', 3, "printable text"),
    ],
)
def test_a_mistake_names_its_file_and_line(mod, old, new, line, says):
    with pytest.raises(InputError, match=rf"wolves.monsters.toml, line {line}: \[wolf\]: .*{says}"):
        load_catalog(1, [mod(monsters=WOLF.replace(old, new))])


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({}, "has no content in it"),
        ({"monster": WOLF}, "did you mean 'monsters.toml'"),
        ({"acts": "[cellar]\ntraps = 1"}, "missing required field `name`; or did you mean 'cellars'"),
        ({"monsters": '[rat]\nabilities = ["thorns"]'}, "line 2: .*thorns belongs in `traits`"),
        ({"monsters": "[[rat]]\nhp = 3"}, "in single brackets"),
        ({"monsters": "version = 9"}, "line 1: .*newer Hollowstep"),
        ({"monsters": "\nhp = 3"}, "line 2: `hp` must come under a heading"),
        ({"floors": '[2]\nkit = "nowhere"'}, r"floors.toml, line 1: \[2\]: .*nowhere"),
        ({"items": "[flask]\nperks = { might = 1 }"}, "line 2: .*only gear, a tool or a gain"),
        ({"surprises": '[dam]\nname = "dam"\nrumour = ""\npicture = ".#. .#. .#."'}, "line 4: .*its rim"),
    ],
)
def test_a_faulty_mod_is_refused_with_its_cause(mod, files, says):
    with pytest.raises(InputError, match=says):
        load_catalog(1, [mod(**files)])


def test_a_file_that_needs_a_missing_mod_says_so_and_is_left_alone(mod, home):
    content = Content(1, (mod(monsters=WOLF),))
    screen = play(begin(new_run(content.catalog(), 3)), 5)
    screen.close()
    before = {path: path.read_bytes() for path in home.glob("*/*")}
    for attempt in (
        lambda: continued_game(name_of(screen), STYLE, Settings(), Content()),
        lambda: read_replay(next(home.glob("replays/*")), Content()),
    ):
        with pytest.raises(InputError, match="needs the mod 'wolves'") as error:
            attempt()
        assert "damaged" not in str(error.value) and "sound" not in str(error.value)
    assert before == {path: path.read_bytes() for path in home.glob("*/*")}
    again = continued_game(name_of(screen), STYLE, Settings(), Content(None, content.mods))
    assert (again.session.world.catalog.edition, again.session.world.turn) == (1, 5)
    again.close()


def test_a_save_follows_content_that_was_renamed_or_retired(mod):
    old = Content(1, (mod("one", monsters=WOLF + WOLF.replace("wolf", "dodo"), items=DART),))
    world = stage(old.catalog(), ["#######", "#@.W.D#", "#######"], {"W": "wolf", "D": "dodo"})
    world.hero.inventory = {"dart": 2, "javelin": 1}
    (screen := begin(world)).close()
    renamed = '[monsters]\nwolf = "warg"\ndodo = ""\n[items]\ndart = "javelin"'
    (old.mods[0].parent / "later").mkdir()
    later = Content(1, (mod("later/one", monsters=WOLF.replace("wolf", "warg"), renamed=renamed),))
    again = continued_game(name_of(screen), STYLE, Settings(), later)
    world = again.session.world
    assert ([m.label for m in world.floor.monsters.values()], world.hero.inventory) == (
        ["warg"],
        {"javelin": 3},
    )
    again.close()


def test_scores_are_kept_apart_by_edition_and_mods(mod):
    catalogs = [load_catalog(1, [mod(monsters=WOLF)]), *(load_catalog(edition) for edition in EDITIONS)]
    for catalog in catalogs:
        screen = play(begin(new_run(catalog, 1)), 3000)
        assert screen.session.scribe.standing == "Your best run yet."
    tables = [(score.edition, score.mods) for score in read_scores()[0]]
    assert tables == [*((edition, ()) for edition in reversed(EDITIONS)), (1, ("wolves",))]


def test_the_mods_folder_and_the_flag_reach_a_command(run, home, mod):
    (home / "mods" / "weak").mkdir(parents=True)
    (home / "mods" / "weak" / "heroes.toml").write_text("[warden]\nhp = 0")
    assert "weak/heroes.toml, line 2" in run("bot --edition 1 --seeds 1 --style reckless")[2]
    assert run("bot --edition 1 --seeds 1 --style reckless --mod", mod(heroes="[warden]\nhp = 1"))[0] == 0


def test_inventory_letters_do_not_run_out(mod):
    darts = [f"dart{number}" for number in range(100)]
    catalog = load_catalog(1, [mod(items="".join(DART.replace("dart", name) for name in darts))])
    world = stage(catalog, ["####", "#@.#", "####"])
    world.hero.inventory = dict.fromkeys(darts[-30:], 1)
    advance(world, WAIT)
    assert len({letter for letter, _, _ in inventory_items(world)} - {""}) == 30


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("name", palette_names())
def test_each_palette_has_the_colours_of_each_act(name, edition):
    wanted = {f"{act}_{part}" for act in load_catalog(edition).acts for part in ("wall", "floor", "light")}
    assert wanted | set(COLORS) <= set(load_palette(name))


def test_a_content_file_with_another_ending_is_not_passed_over_in_silence(mod, caplog):
    (mod(items=DART) / "monsters.txt").write_text(WOLF)
    (mod() / "README.txt").touch()
    load_catalog(mods=[mod()])
    (message,) = caplog.messages
    assert message.endswith("monsters.txt is not read: content is TOML, in a file named monsters.toml")


def test_the_commands_that_a_modded_run_prints_name_its_folder(mod, home):
    installed = home / "mods" / "darts"
    shutil.copytree(mod("darts", items=DART), installed)
    folder = mod("my wolves", monsters=WOLF)
    (screen := begin(world := new_run(load_catalog(mods=[installed, folder]), 5, tier=1))).close()
    flags = f"--mod {shell_word(str(folder))}"
    assert screen.farewell.endswith(f"hollowstep play --continue {flags}")
    assert play_again(world) == f"hollowstep play --seed 5 --hero warden --tier 1 {flags}"


def test_a_key_of_the_first_format_changes_only_its_part_of_todays(mod):
    monsters = '[rat]\nknacks = { flees = 20 }\n[queen]\nbrood = "rat"\n[bones]\nknacks = { ripens = 2 }\n'
    monsters += '[keeper_fleeing]\nwants = ["flee"]'
    items = '[decoy]\npower = 3\n[spear]\nstyle = "cleave"\n[oil]\noil = 5'
    catalog = load_catalog(1, [mod(monsters=monsters, items=items)])
    breeds, decoy = catalog.breeds, catalog.items["decoy"].effect
    assert [breeds[name].desires[0].below for name in ("rat", "keeper_fleeing")] == [20, 100]
    broods = [(each.brood, each.cooldown) for name in ("queen", "bones") for each in breeds[name].abilities]
    assert broods == [("rat", 7), ("revenant", 2)] and (decoy.noise, decoy.turns) == (3, 16)
    assert [each.type_name() for each in catalog.items["spear"].traits] == ["cleave"]
    assert catalog.items["oil"].gives == {"oil": 5}


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_bundled_edition_needs_no_converting(edition):
    entries = [table for kind in read_tables(edition).files.values() for table in kind.values()]
    assert not [table.id for table in entries if table.spelled or table.sources[""].version != VERSION]


def test_a_first_release_mods_knacks_add_to_those_of_edition_1(tmp_path):
    plain = load_catalog(1).breeds
    name = next(name for name, breed in plain.items() if breed.traits and breed.abilities == ())
    (tmp_path / "monsters.toml").write_text(f"[{name}]\nknacks = {{ shrieks = 9 }}\n")
    changed = load_catalog(1, [tmp_path]).breeds[name]
    assert changed.traits == plain[name].traits and [each.loudness for each in changed.abilities] == [9]
