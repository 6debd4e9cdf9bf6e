"""What the play screen keeps from frame to frame is what it would have worked out afresh."""

import pytest

from game.bots.player import Bot
from game.content.editions import load_catalog
from game.engine.foresight.forecast import forecast
from game.engine.turn.run import new_run
from game.storage.snapshot import snapshot_of
from game.ui.console import Console
from game.ui.play import detours, menus
from game.ui.play.options import Options
from game.ui.play.session import Session
from game.ui.play.view import Extras, View
from game.ui.style import Style, load_palette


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
def test_anticipating_a_key_changes_no_frame_whether_or_not_it_comes(seed):
    one, other, repeats, last = Console(80, 24), Console(80, 24), 0, ""
    for eager, plain in zip(moments(seed), moments(seed), strict=True):
        View(eager).draw(one, Extras())
        View(plain).draw(other, Extras())
        assert one.rgba.tobytes() == other.rgba.tobytes()
        assert snapshot_of(eager.world) == snapshot_of(plain.world)
        eager.anticipate()
        command = eager.moments[-1][1] if eager.moments else None
        repeats, last = repeats + (command == last and bool(eager.known)), command
    assert repeats
