"""Whoever only explores meets a first fight that an ability can improve."""

import pytest

from game.bots.keys import setting_out
from game.bots.tactics import helpful_aims
from game.bots.travel import close_with, threats
from game.content.editions import load_catalog
from game.engine.state.commands import WAIT
from game.engine.turn.run import new_run
from game.engine.turn.verbs import tools
from tests.ui.play.driver import Player


@pytest.mark.parametrize("seed", [730104, *range(2, 9)])
def test_the_first_fight_can_be_steered_before_its_first_blow(seed):
    catalog = load_catalog(3)
    shown = Player(world := new_run(catalog, seed, list(catalog.heroes)[seed % 4]))
    session, hp = shown.session, world.hero.hp
    for _ in range(200):
        if world.offer or not (threats(world, session.known) or setting_out(world, session.known)):
            shown.press("enter" if world.offer else "o")
            if session.log[-1].text.endswith(
                "step back to let it by."
            ):  # A runner, whom the hero has cut off.
                session.do(close_with(world, session.known[:1]))
        elif any(helpful_aims(world, held.item, session.known, session.outlook()) for held in tools(world)):
            break
        else:
            session.do(WAIT)
    else:
        pytest.fail("there was no fight")
    assert world.hero.hp >= hp
