"""A phial gives nothing away until it is thrown, and its look then stands for one thing all run."""

import pytest

from game.bots.choices import try_out
from game.content.editions import load_catalog
from game.engine.foresight.routes import Outlook
from game.engine.state.commands import WAIT, Command
from game.engine.turn.harm import hurt
from game.engine.turn.knowledge import look_around
from game.engine.turn.run import new_run
from game.ui.words.events import sentences
from tests.scene import Third
from tests.ui.play.driver import Player

CATALOG = load_catalog(3)
RULE = CATALOG.rules["phials"]
LOOK = "amber_phial"


def holding(inside, row="@...GG....."):
    """Return a scene in a run whose amber phials hold something."""
    scene = Third(f"{'#' * 13} #{row}# {'#' * 13}", G="goblin hunting", C="driver")
    for scene.world.seed in range(200):
        if RULE.dealt(scene.world)[LOOK] == inside:
            return scene
    raise AssertionError(f"no run has {inside}")


def state(scene):
    floor = scene.floor
    return [(m.at, m.hp, m.delay, m.mood, m.status) for m in floor.monsters.values()], floor.land.flat


def test_a_run_has_six_of_the_draughts_and_runs_differ():
    deals = [RULE.dealt(new_run(CATALOG, seed)) for seed in range(12)]
    assert all(len(set(deal.values())) == 6 for deal in deals)
    assert len({tuple(deal.values()) for deal in deals}) == len(deals)


@pytest.mark.parametrize("inside", RULE.draughts)
def test_it_does_what_it_holds_and_no_forecast_or_screen_tells_beforehand(inside):
    blind, knowing = holding(inside), holding(inside)
    blind.hero.inventory = {LOOK: 1}
    thrown, idle = (Outlook(blind.world, each) for each in (Command("use", (5, 1), LOOK), WAIT))
    assert [(r.tiles, r.fate) for r in thrown.everyone()] == [(r.tiles, r.fate) for r in idle.everyone()]
    aiming = Player(blind.world).press("i enter").text
    assert "Untried" in aiming and CATALOG.items[inside].name not in aiming and "arrive" not in aiming
    assert state(blind.give(Command("use", (5, 1), LOOK))) == state(knowing.use(inside, (5, 1)))
    assert any(CATALOG.items[inside].rule in text for text, _ in sentences(CATALOG, blind.events))


def test_once_tried_those_carried_lying_about_and_yet_to_be_dropped_are_known():
    scene = holding("birdlime", "@.........C")
    scene.hero.inventory = {LOOK: 1, "birdlime": 1, "rosy_phial": 1}
    scene.floor.items[3, 1] = LOOK
    look_around(scene.world)
    scene.use(LOOK, (2, 1))
    assert scene.hero.inventory == {"birdlime": 2, "rosy_phial": 1}
    assert scene.floor.items == scene.floor.noted == {(3, 1): "birdlime"}
    assert "pot of" in Player(scene.world).press("x").text
    hurt(scene.world, scene.one("driver"), 99, "spikes")
    assert list(scene.wait().floor.items.values()) == ["birdlime"] * 2


def test_a_balm_heals_whoever_is_under_it():
    scene = holding("balm", "@G...G.....")
    near, far = scene.all("goblin")
    near.hp = far.hp = 1
    near.delay, scene.hero.hp = 5, 100
    scene.use(LOOK, scene.hero.at)
    assert (scene.hero.hp, near.hp, far.hp) == (350, 5, 1)


@pytest.mark.parametrize(
    ("row", "throws"), [("@....GG....", True), ("@.GG.......", False), ("@....G.....", False)]
)
def test_a_bot_tries_one_only_on_a_knot_that_is_well_away(row, throws):
    scene = holding("firepot", row)
    scene.hero.inventory = {LOOK: 1}
    assert bool(try_out(scene.world, scene.all("goblin"))) == throws


def test_an_explosion_is_not_told_as_a_blow():
    scene = Third("###### #@.C.# ######", C="bombardier")
    hurt(scene.world, scene.one("bombardier"), 99, "spikes")
    assert ("You take 8 from the blast.", "bad") in sentences(CATALOG, scene.world.events)
