"""The real program, left in every way and carried on."""

import shutil
import signal

from game.storage.saves import runs_in_progress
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
    arguments = ["--seed", "5"]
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
