"""The real program, left in every way and carried on."""

import re
import shutil
import signal

from game.storage.saves import runs_in_progress
from game.ui.play.autopilot import MOST_STEPS
from tests.first_edition import stage
from tests.pty_driver import hollowstep
from tests.storage.trials import begin
from tests.storage.write_fixtures import FIXTURES

LEAVINGS = {
    "S": lambda game: game.press("S"),
    "ctrl+c": lambda game: game.press("ctrl+c"),
    "hang up": lambda game: game.hang_up(),
    "SIGTERM": lambda game: game.process.send_signal(signal.SIGTERM),
}


def test_every_way_of_leaving_saves_the_very_turn():
    arguments = ["--edition", "1", "--seed", "5"]
    for turn, (how, leave) in enumerate(LEAVINGS.items()):
        with hollowstep("play", *arguments) as game:
            game.expect(f"seed 5   turn {turn} ")
            game.press(".")
            game.expect(f"turn {turn + 1} ")
            leave(game)
            game.wait()
            if how in ("S", "ctrl+c"):
                assert f"turn {turn + 1}. To carry on: hollowstep play --continue".encode() in game.output
        assert [run.heading.turn for run in runs_in_progress()] == [turn + 1], how
        arguments = ["--continue"]


def test_a_long_journey_is_drawn_as_it_goes_and_stops_at_a_key_and_at_a_signal():
    world = stage(["#" * 1000, "#@".ljust(999, ".") + "#", *["#" * 1000] * 998])
    begin(world).close()
    with hollowstep("play", "--continue") as game:
        game.expect("turn 0 ")
        game.press("o")
        game.expect(lambda: "turn 0 " not in game.text())
        game.press("l")
        stopped = int(re.findall(r"turn (\d+)", game.expect("because a key was pressed"))[0])
        game.press("o")
        game.expect(lambda: f"turn {stopped} " not in game.text())
        game.process.send_signal(signal.SIGTERM)
        assert game.wait() == 128 + signal.SIGTERM
    assert 0 < stopped < runs_in_progress()[0].heading.turn < stopped + MOST_STEPS


def test_the_terminals_cursor_is_on_the_hero_and_a_held_key_stops_at_a_wound(home):
    (home / "config.toml").write_text("cursor = true")
    begin(stage(["######", "#@..j#", "######"], {"j": "jackal hunting"})).close()
    with hollowstep("play", "--continue") as game:
        game.expect(lambda: "turn 0 " in game.text() and 25 in game.switched_on())
        assert game.lines()[game.screen.cursor.y][game.screen.cursor.x] == "@"
        game.press("." * 30)
        assert "turn 3 " in game.expect("Let go")


def test_with_nothing_to_continue_it_says_so_and_writes_nothing(home):
    with hollowstep("play", "--continue") as game:
        assert game.wait() == 2 and "no run in progress" in game.text()
    assert not list(home.iterdir())


def test_the_title_offers_every_run_and_is_where_a_finished_one_returns():
    for seed in (41, 42):
        world = stage(["####", "#@j#", "####"], {"j": "jackal hunting"}, seed=seed)
        world.hero.hp, world.practice = 1, False
        begin(world).close()
    with hollowstep() as game:
        game.expect("Continue (2 in progress)")
        game.press("c")
        game.expect("turn 0, seed 41")
        game.press("down", "enter")
        game.expect("seed 41   turn 0")
        game.press(".")
        game.expect("That would kill you")
        game.press("enter")
        game.expect("The lamp goes dark")
        game.press("enter")
        assert "in progress" not in game.expect("New game") and "Continue" in game.text()
        game.press("s")
        game.expect("killed by a jackal on depth 1")
        game.press("enter")
        game.expect("Morgue")
        game.press("esc", "w")
        game.expect("Replay: Warden")


def test_a_replay_is_watched_without_writing_anything(home, tmp_path):
    shutil.copy(FIXTURES / "v1" / "replays" / "finished.replay", tmp_path)
    with hollowstep("replay", str(tmp_path / "finished.replay"), "--depth", "2") as game:
        game.expect("depth 2")
        game.press("g7", "enter")
        assert "depth 1" in game.expect("turn 7 ")
        game.press("end")
        game.expect("was killed by")
        game.press("q")
        assert game.wait() == 0 and game.is_restored()
    assert not list(home.iterdir())


def test_a_mistake_in_the_settings_is_shown_and_the_game_starts(home):
    (home / "config.toml").write_text("glyphs = 'ascii'\nhint = false\n")
    with hollowstep("play", "--seed", "5", size=(160, 40)) as game:
        game.expect(lambda: "turn 0" in game.text() and "line 2" in game.text())
        assert not game.text().isascii()
