"""Stored runs outlive their content: it may be renamed, retired, tuned, or in a mod that has gone."""

import shutil
import sys

import pytest
from msgspec.structs import replace

from game.cli.options.content import content_of
from game.content.editions import Content
from game.core.errors import InputError
from game.engine.state.commands import WAIT, Command
from game.engine.state.rules import Offer
from game.engine.turn.run import new_run
from game.floors.staging import stage
from game.storage.home import replay_file
from game.storage.replays import read_replay
from game.storage.saves import runs_in_progress
from game.storage.scores import add_score, read_scores, score_of
from game.storage.settings import Settings
from game.storage.verify import first_difference
from game.ui.play.autosave import continued_game
from game.ui.replay import ReplayScreen
from game.ui.runs import scores_screen, summary
from tests.first_edition import CATALOG, CONTENT
from tests.storage.trials import ROOT, STYLE, begin, name_of, play, replay_of, said, text_of

WOLF = 'name = "wolf"\nglyph = "W"\ncolor = "grey"\nrule = "Bites."\nside = "beasts"\nhp = 15\ndamage = 2\n'
ITEM = 'name = "thing"\nglyph = "/"\ncolor = "grey"\nrule = "Hurts."\npower = 3\n'
FIRST = {
    "monsters": f'[wolf]\n{WOLF}desires = ["hunt"]',
    "items": f'[dart]\n{ITEM}use = "throw"\neffect = "missile"\n[club]\n{ITEM}use = "weapon"',
    "boons": '[luck]\nname = "Luck"\nrule = "Hit harder."\nperks = { might = 1 }',
    "heroes": '[monk]\nname = "Monk"\nrule = "Walks."\nhp = 40\nweapon = "club"\narmour = "shirt"',
}
LEGEND = {"W": "wolf hunting", "d": "dart"}
RENAMED = """
monsters = { wolf = "hound" }
items = { dart = "javelin", club = "maul" }
boons = { luck = "keen_edge" }
heroes = { monk = "thief" }
"""
RETIRED = """
monsters = { wolf = "" }
items = { dart = "", club = "" }
boons = { luck = "" }
heroes = { monk = "thief" }
"""


def write_mod(folder, **files):
    folder.mkdir(parents=True)
    for kind, text in files.items():
        (folder / f"{kind}.toml").write_text(text)
    return Content(1, (folder,))


@pytest.fixture
def left(tmp_path):
    """A run that has the mod's content in every place where a file can name it."""
    catalog = write_mod(tmp_path / "then" / "mine", **FIRST).catalog()
    world = new_run(catalog, 1, "monk", floor=stage(catalog, ["#" * 9, "#@....Wd#", "#" * 9], LEGEND).floor)
    world.hero.inventory, world.hero.relics = {"dart": 3}, ("luck",)
    next(iter(world.floor.monsters.values())).carrying = ("dart",)
    screen = begin(world)
    for command in (Command("use", (6, 1), "dart"), *[WAIT] * 5):
        screen.session.do(command)
    screen.close()
    assert world.hero.hp < world.hero.max_hp and "dart" in world.floor.noted.values()
    return screen


def watched(replay):
    """Draw every frame, and return the last."""
    viewer = ReplayScreen(STYLE, replay)
    for index in range(len(replay)):
        viewer.seek(index)
        assert f"turn {replay.turns[index]} " in text_of(viewer)
    return viewer.source.frame().world


@pytest.mark.parametrize(
    ("table", "monsters", "weapon", "inventory", "boons"),
    [(RENAMED, ["hound"], "maul", {"javelin": 2}, ("keen_edge",)), (RETIRED, [], "knife", {}, ())],
    ids=["renamed", "retired"],
)
def test_a_save_and_its_replay_follow_the_content(left, tmp_path, table, monsters, weapon, inventory, boons):
    later = write_mod(tmp_path / "now" / "mine", renamed=table)
    screen = continued_game(name_of(left), STYLE, Settings(), later)
    for world in (screen.session.world, watched(replay_of(left, later))):
        hero = world.hero
        assert (hero.breed.id, hero.weapon, hero.inventory, hero.relics) == (
            "thief",
            weapon,
            inventory,
            boons,
        )
        assert [monster.label for monster in world.floor.monsters.values()] == monsters
        assert set(world.floor.items.values()) == set(inventory)
    play(screen, 3).close()
    assert (
        "damaged" not in said(screen) and watched(replay_of(screen, later)).turn == screen.session.world.turn
    )


@pytest.mark.parametrize("kind", FIRST)
def test_content_dropped_from_a_mod_is_named_and_nothing_is_called_damaged(left, tmp_path, home, kind):
    files = FIRST | {"heroes": FIRST["heroes"].replace("club", "sword"), kind: ""}
    later = write_mod(tmp_path / "now" / "mine", **files)
    before = {path: path.read_bytes() for path in home.glob("*/*")}
    for attempt in (
        lambda: continued_game(name_of(left), STYLE, Settings(), later),
        lambda: replay_of(left, later),
    ):
        with pytest.raises(InputError, match="which its mods no longer have") as refusal:
            attempt()
        assert "damaged" not in str(refusal.value).replace(str(home), "") and "sound" not in str(
            refusal.value
        )
    assert before == {path: path.read_bytes() for path in home.glob("*/*")}


def test_the_commands_ask_for_a_missing_mod_and_take_it(left, run, tmp_path):
    assert "needs the mod 'mine'" in run("replay --verify")[2]
    assert run("replay --verify --mod", tmp_path / "then" / "mine")[0] == 0
    assert summary(runs_in_progress()[0]).endswith("modded")


def test_a_run_of_a_newer_edition_asks_for_an_upgrade(monkeypatch):
    (screen := begin(new_run(CATALOG, 1))).close()
    monkeypatch.setattr("game.content.editions.NEWEST", 0)
    with pytest.raises(InputError, match="is of edition 1, from a newer Hollowstep"):
        continued_game(name_of(screen), STYLE, Settings(), CONTENT)


def test_a_released_replay_that_a_mended_rule_plays_otherwise_is_still_watched(run):
    """The release let those who flee run into hazards."""
    replays = (read_replay(path, CONTENT) for path in sorted(ROOT.glob("tests/engine/released/wild-*")))
    replay = next(each for each in replays if first_difference(each))
    status, output, _ = run("replay --verify", replay.name)
    assert status == 1 and "can still be watched" in output
    assert watched(replay).hero.at == replay.snapshot(len(replay) - 1).hero.at


def test_each_edition_and_set_of_mods_is_ranked_by_itself():
    world = new_run(CATALOG, 1)
    world.outcome, world.cause = "died", "rat"
    entries = [(500, 1, ()), (100, 2, ()), (900, 1, ("mine",)), (300, 1, ()), (200, 2, ())]
    for points, edition, mods in entries:
        add_score(replace(score_of(str(points), world), score=points, edition=edition, mods=mods))
    assert [each.score for each in read_scores()[0]] == [200, 100, 500, 300, 900]
    rows = [entry.label for entry in scores_screen(STYLE, CONTENT).entries]
    assert [int(row[0][0]) for row in rows] == [1, 2, 1, 2, 1] and rows[-1][-1][0] == " mod"


def test_the_mods_folder_is_laid_on_in_order_of_name_and_the_flag_last(home, tmp_path):
    write_mod(home / "mods" / "b", monsters="[rat]\nhp = 2\ndamage = 2")
    write_mod(home / "mods" / "a", monsters="[rat]\nhp = 1\ndamage = 1\nsight = 1")
    write_mod(home / "mods" / ".off", monsters="not TOML")
    (home / "mods" / "notes.txt").write_text("Mine.")
    write_mod(tmp_path / "c", monsters="[rat]\nhp = 3")
    catalog = content_of(1, (str(tmp_path / "c"), str(home / "mods" / "a"))).catalog()
    rat = catalog.breeds["rat"]
    assert (catalog.mods, rat.hp, rat.damage, rat.sight) == (("a", "b", "c"), 3, 2, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="needs XDG's folders")
def test_the_mods_folder_is_beside_the_settings_and_not_the_saves(tmp_path, monkeypatch):
    monkeypatch.delenv("HOLLOWSTEP_HOME")
    for kind in ("CONFIG", "DATA"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(tmp_path / kind))
        write_mod(tmp_path / kind / "hollowstep" / "mods" / kind, tuning="lamp = 9")
    assert content_of(1, ()).catalog().mods == ("CONFIG",)


def test_a_run_keeps_the_mods_that_it_began_with_whatever_is_installed_since(home, tmp_path):
    (plain := begin(new_run(CATALOG, 1))).close()
    shutil.copytree(write_mod(tmp_path / "mine", tuning="lamp = 9").mods[0], home / "mods" / "mine")
    (modded := begin(new_run(content_of(1, ()).catalog(), 1))).close()
    for screen, mods in ((plain, ()), (modded, ("mine",))):
        (again := continued_game(name_of(screen), STYLE, Settings(), content_of(None, ()))).close()
        assert again.session.world.catalog.mods == mods and ("(modded)" in text_of(again)) == bool(mods)
        assert first_difference(read_replay(replay_file(name_of(screen)), content_of(None, ()))) is None


def ground(name, glyph):
    return f'[{name}]\nname = "{name}"\nglyph = "{glyph}"\nascii = "{glyph}"\ncolor = "green"\n'


def names_on(world):
    land, known, terrain = world.floor.land, world.floor.known, list(world.catalog.tiles)
    return [land.kind((3, 1)).id, known.kind((3, 1)).id, terrain[world.floor.timers[4, 1][1]]]


@pytest.fixture
def mossy(tmp_path):
    catalog = write_mod(
        tmp_path / "then" / "mine", terrain=ground("moss", "(") + ground("fern", "{")
    ).catalog()
    world = stage(catalog, ["#######", "#@.(..#", "#######"])
    world.floor.timers[4, 1] = 50, catalog.tiles["moss"]
    (screen := begin(world)).session.do(WAIT)
    screen.close()
    return screen


@pytest.mark.parametrize("name", ["moss", "lichen"])
def test_terrain_stays_itself_when_a_mod_reorders_renames_or_drops_another(mossy, tmp_path, name):
    terrain, renamed = ground("lava", "}") + ground(name, "("), f'terrain = {{ moss = "{name}" }}'
    later = write_mod(tmp_path / "now" / "mine", terrain=terrain, renamed=renamed)
    screen = continued_game(name_of(mossy), STYLE, Settings(), later)
    screen.session.do(WAIT)
    screen.close()
    replay = replay_of(screen, later)
    worlds = screen.session.world, *map(replay.world, range(3))
    assert [names_on(world) for world in worlds] == [[name] * 3] * 4 and first_difference(replay) is None


def test_a_terrain_that_is_gone_is_named(mossy, tmp_path):
    later = write_mod(tmp_path / "now" / "mine", terrain=ground("lava", "}"))
    with pytest.raises(InputError, match="needs the terrain 'moss', which its mods no longer have"):
        continued_game(name_of(mossy), STYLE, Settings(), later)
    with pytest.raises(InputError, match="needs the terrain 'moss'"):
        replay_of(mossy, later)


@pytest.mark.parametrize(
    ("table", "wares"), [(RENAMED, ["leave", "buy javelin", "buy keen_edge"]), (RETIRED, ["leave"])]
)
def test_a_save_at_the_pedlar_follows_its_wares(tmp_path, table, wares):
    world = new_run(write_mod(tmp_path / "then" / "mine", **FIRST).catalog(), 1)
    world.offer = Offer("leave"), Offer("buy", "dart"), Offer("buy", "luck")
    (screen := begin(world)).close()
    later = write_mod(tmp_path / "now" / "mine", renamed=table)
    (screen := continued_game(name_of(screen), STYLE, Settings(), later)).close()
    assert [offer.name for offer in screen.session.world.offer] == wares
