"""Vaults are puzzles set into floors, so the puzzles' solver holds them to their promise."""

import pytest

from game.bots.goals import Goal
from game.bots.solver import Search, plain_commands
from game.bots.travel import explore_goals
from game.content.editions import load_catalog
from game.core.geometry import moved
from game.mechanics.actions.using import RECHARGE
from tests.scene import Second

CATALOG = load_catalog(2)
VAULTS = [name for name, piece in CATALOG.set_pieces.items() if "/" in piece.picture]


def at_the_seal(name):
    """Return a scene in which the hero, whom one blow would kill, has no tool and one tile outside."""
    piece = CATALOG.set_pieces[name]
    rows = [f"#{'@' if '/' in row else '#'}{row[1:-1]}" for row in piece.picture.split()[1:-1]]
    legend = {
        glyph: f"{what} asleep" if what in CATALOG.breeds else what for glyph, what in piece.legend.items()
    }
    scene = Second(" ".join(rows), hero_hp=1, **legend)
    scene.hero.status[RECHARGE] = 999
    scene.floor.items, scene.floor.tokens = {moved(scene.hero.at, (2, 0)): piece.legend["1"]}, {}
    return scene


@pytest.mark.parametrize("name", VAULTS)
def test_a_vault_is_won_unhurt_with_its_item_and_not_without(name):
    world, goal = at_the_seal(name).wait(3).go("e e").world, Goal("kill", 24)
    assert Search(world, goal).finish().result == "won"
    assert Search(world, goal, plain_commands).finish().result == "none"


def test_a_vault_sleeps_until_it_is_opened_and_exploring_leaves_it_shut():
    scene = at_the_seal("larder_vault").wait(5)
    assert not scene.told("noticed") and not explore_goals(scene.world)
    assert scene.go("e").told("noticed")
