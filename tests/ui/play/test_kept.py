"""What the play screen keeps from frame to frame is what it would have worked out afresh."""

import pytest

from game.bots.player import Bot
from game.content.editions import load_catalog
from game.engine.foresight.forecast import forecast
from game.engine.turn.run import new_run
from game.storage.snapshot import snapshot_of
from game.ui.console import Console
from game.ui.inputs import STEP_KEYS
from game.ui.play import detours, menus
from game.ui.play.options import Options
from game.ui.play.session import Session
from game.ui.play.view import Extras, View
from game.ui.style import Style, load_palette
from tests.scene import Third
from tests.ui.play.driver import Player

KEYS = {way: key for key, way in STEP_KEYS.items()}


def moments(seed):
    session, bot = Session(new_run(load_catalog(), seed), Style(load_palette()), Options()), Bot("reckless")
    while session.world.turn < 80 and not (session.world.outcome or session.world.offer):
        yield session
        session.do(bot.command(session.world))


@pytest.mark.parametrize("seed", [1, 2])
def test_the_first_turn_of_the_routes_is_the_forecast_of_a_wait(seed):
    for session in moments(seed):
        kept, fresh = session.foresee(), forecast(session.world)
        assert (kept.events, kept.damage, kept.fatal) == (fresh.events, fresh.damage, fresh.fatal)
        assert (kept.after.turn, kept.after.hero.hp) == (fresh.after.turn, fresh.after.hero.hp)
        assert list(kept.after.floor.monsters) == list(fresh.after.floor.monsters)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_frame_is_the_same_with_nothing_kept(seed):
    kept = Console(80, 24)
    for session in moments(seed):
        View(session).draw(kept, Extras())
        detours._narrows.cache_clear()
        menus._lettered.cache_clear()
        fresh = Console(80, 24)
        View(session).draw(fresh, Extras())
        assert kept.rgba.tobytes() == fresh.rgba.tobytes()


@pytest.mark.parametrize("seed", [1, 2])
def test_a_guess_is_the_frame_that_comes_and_changes_nothing_if_it_does_not(seed):
    eager, plain = (Player(new_run(load_catalog(), seed), hints=True) for _ in range(2))
    bot, right, wrong = Bot("reckless"), 0, 0
    while plain.world.turn < 120 and not (plain.world.outcome or plain.world.offer):
        command, guess = bot.command(plain.world), eager.screen.guess(80, 24)
        key = KEYS.get(command.at, ".")
        assert eager.press(key).console.rgba.tobytes() == plain.press(key).console.rgba.tobytes()
        assert snapshot_of(eager.world) == snapshot_of(plain.world)
        if guess and guess.key == key:
            assert guess.console.rgba.tobytes() == plain.console.rgba.tobytes()
            assert guess.cursor_at == plain.screen.cursor_at
        right, wrong = right + bool(guess and guess.key == key), wrong + bool(guess and guess.key != key)
        if plain.screen.warned:
            break
    assert right and wrong


@pytest.mark.parametrize(("last", "guessed"), [("l", "j"), ("right", "down"), ("6", "2")])
def test_at_a_bend_the_guess_is_the_way_on_by_the_same_kind_of_key(last, guessed):
    shown = Player(Third("#### #@.# ##.# ##.# ####").world).press(last)
    assert shown.screen.guess(80, 24).key == guessed


def test_with_a_threat_in_reach_the_guess_is_a_blow_but_not_for_a_key_held_through_a_wound():
    shown = Player(Third("###### #@...# #..G.# ######").world).press("l")
    guess = shown.screen.guess(80, 24)
    assert shown.world.hero.hp < shown.world.hero.max_hp
    assert (guess.key, guess.if_held) == ("n", False)
    assert guess.console.rgba.tobytes() == shown.press("n").console.rgba.tobytes()
