import re

import pytest

from game.cli.options.display import Display, settings_in_force, with_settings
from game.content.editions import load_catalog
from game.core.geometry import DIRECTION_NAMES
from game.storage.settings import Settings, hints_wanted
from game.ui.inputs import Key
from game.ui.play.autosave import new_game, options_of
from game.ui.play.options import BINDABLE
from tests.first_edition import stage
from tests.storage.trials import ROOT, STYLE, said, text_of


@pytest.fixture
def configure(home):
    def write(text, encoding="utf-8"):
        (home / "config.toml").write_bytes(text.encode(encoding))
        return settings_in_force()

    return write


def room(settings):
    return new_game(stage(["#######", "#.....#", "#@....#", "#######"]), STYLE, settings)


def examples():
    return re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / "settings.md").read_text("utf-8"), re.S)


def test_the_example_in_the_manual_is_the_defaults_and_names_every_action(configure):
    options = options_of(Settings())
    options.adopt(load_catalog().actions.values())
    keys = {action: options.keys[action] for action in BINDABLE if action not in DIRECTION_NAMES}
    assert configure(examples()[0]) == Settings("lamplight", keys=keys)


def test_the_manuals_wasd_steps_and_runs_in_all_eight_directions(configure):
    options = options_of(configure(examples()[1]))
    assert len({options.steps[key] for key in "wasdqezc"}) == 8
    assert all(options.runs[key.upper()] == options.steps[key] for key in "wasdqezc")
    assert not any(map(options.action, "wasdqezcWASDQEZC"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_reads_as_people_write_it(configure, encoding):
    text = "colors =\u00a0256\r\nglyphs = 'ASCII'\r\n[keys]\r\nboards = 'Space' # é\r\nlook = 'é'"
    assert configure(text, encoding) == Settings(None, "ascii", "256", keys={"boards": " ", "look": "é"})


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        ("# hints\n\nhint = true", 3, "did you mean 'hints'"),
        ("hints = true\nanimation = 'no'", 2, "true or false"),
        ("hints = True", 1, "true and false"),
        ("\npalette = lamplight\n", 2, "quotes"),
        ("\npalette = 'lamplihgt'", 2, "did you mean 'lamplight'"),
        ("colors = 8", 1, "256"),
        ("colors = [1]", 1, "256"),
        ("hints = true\nhints = false\n", 2, "overwrite"),
        ("hints = true\n[keys]\nhints = 'ctrl+t'", 3, "not a key"),
        ("[keys]\nlook = 'e'\nhints = false", 3, "above [keys]"),
        ("[keys]\nexplor = 'e'", 2, "did you mean 'explore'"),
        ("[keys]\n\nlook = 'o'", 3, "both `look` and `explore`"),
        ("[keys]\ninventory = 'e'\npack = 'z'", 3, "one action"),
        ("[keys]\n\npack = 'o'", 3, "both `pack` and `explore`"),
        ("[keys]\nlook = 5", 2, "quotes"),
        ("keys = { look = '' }", 1, "not a key"),
        ("keys = 3", 1, "table"),
        ("explore = 'e'", 1, "under [keys]"),
        ("\n[keys", 2, "expected ']'"),
        ("\nversion = 2\nnovelty = 1", 2, "newer Hollowstep"),
    ],
)
def test_a_mistake_names_its_line_and_the_defaults_are_used(configure, home, text, line, cure):
    settings = configure(text)
    assert f"config.toml, line {line}: " in settings.mistake and cure in settings.mistake
    assert settings == Settings(mistake=settings.mistake)
    (screen := room(settings)).close()
    assert settings.mistake in said(screen) and (home / "config.toml").read_text() == text


def test_flags_come_before_the_file():
    settings = Settings("lamplight", "ascii", "16")
    assert with_settings(Display(), settings) == Display(False, True, "16", "lamplight")
    assert with_settings(flags := Display(True, False, "256", "other"), settings) == flags
    assert with_settings(Display(), Settings()) == Display()


def test_keys_can_be_swapped_and_directions_given_more(configure):
    screen = room(configure("[keys]\nwait = 'o'\nexplore = '.'\neast = 'd'\nnorth = ','"))
    world = screen.session.world
    for key, at, turn in [
        ("o", (1, 2), 1),
        ("d", (2, 2), 2),
        (",", (2, 1), 3),
        ("D", (5, 1), 6),
        ("h", (4, 1), 7),
    ]:
        screen.handle(Key(key))
        assert (world.hero.at, world.turn) == (at, turn)
    screen.close()


def test_toggled_hints_are_remembered_until_the_file_says_otherwise(configure, home):
    screen = room(configure("hints = true"))
    screen.handle(Key("T"))
    screen.close()
    (screen := room(settings_in_force())).close()
    assert not screen.session.options.hints and (home / "config.toml").read_text() == "hints = true"
    screen = room(configure("hints = false"))
    screen.handle(Key("T"))
    screen.close()
    assert hints_wanted(settings_in_force())
    (home / "choices.json").write_text("{")
    assert not hints_wanted(settings_in_force())


def test_an_accented_key_may_be_spelled_in_two_parts(configure):
    assert configure("[keys]\nlook = 'e\u0301'").keys == {"look": "\u00e9"}


def test_keys_written_for_the_first_release_still_work(configure):
    settings = configure("[keys]\npack = 'e'\nexplore = 't'")
    assert settings == Settings(keys={"inventory": "e", "explore": "t", "tool": "z"})
    assert [options_of(settings).action(key) for key in "etz"] == ["inventory", "explore", "tool"]


def test_help_and_hints_name_the_keys_that_move_now(configure):
    screen = room(configure('[keys]\nnorth = "i"\nwest = "j"\nsouth = "k"\neast = "l"\ninventory = "e"'))
    moving = "arrows or keypad; i north, l east, k south, j west, h west, u north-east,"
    page = " ".join(text_of(screen.handle(Key("?")).screen).replace("│", " ").split())
    assert moving in said(screen) and moving in page and "hjkl" not in page + said(screen)
    screen.close()
    assert options_of(Settings()).moving() == "arrows, keypad or hjklyubn"


def test_a_caption_names_another_key_for_an_arrow_that_was_given_away(configure):
    names = options_of(configure('[keys]\nexplore = "right"\neast = "d"')).names()
    assert (names["Right"], names["Left"], names["moving"]) == ("d", "Left", "keypad or hjklyubn; d east")
