"""The automatic keys, and the sidebar, round a prize and its alarm."""

from game.bots.travel import explore_goals, threats
from game.content.editions import load_catalog
from game.core.geometry import reach
from game.engine.state.commands import Command
from game.engine.state.vocabulary import STANDING
from game.engine.turn.errands import keys
from game.engine.turn.objectives import MET, alarms, standing
from game.engine.turn.placing import lay
from game.engine.turn.run import new_run
from tests.mechanics.test_alarms import hall, tripped
from tests.scene import Third
from tests.ui.play.driver import Player


def emptied(seed=3):
    """A first floor with nobody on it, and nothing but its prize."""
    world = new_run(load_catalog(3), seed)
    world.floor.monsters = {}
    world.floor.items = {at: name for at, name in world.floor.items.items() if name == "coffer"}
    world.floor.noted = dict(world.floor.items)
    return world


def explored(world):
    shown = Player(world)
    while "You stop: the next" not in shown.text and "everywhere" not in shown.text:
        assert shown.press("o").session.key_press < 20
    return shown


def test_exploring_ends_at_the_lock():
    explored(world := emptied())
    assert reach(world.hero.at, keys(world)[0].spot) <= 2


def test_exploring_finds_the_stairs_first_and_stops_once_before_the_prize():
    world = emptied()
    lay(world.floor, [keys(world)[0].door], "floor")
    world.floor.known = world.floor.known.changed({at: world.floor.land.tile(at) for at in world.floor.items})
    assert not set(world.floor.items) & dict(explore_goals(world)).keys()
    shown = explored(world)
    assert "trips the" in " ".join(shown.text.split()) and not standing(world)
    assert shown.press("o") and standing(world) == MET


def test_the_sidebar_names_the_alarm_and_then_counts_down():
    world = emptied()
    assert "3 holes" in Player(world).text and "alarm" in Player(world).text
    ((ground, tiles),) = alarms(world)
    world.floor.counters[STANDING] = MET
    ground.machine.on_prize(world, tiles, ground)
    assert "in 2" in next(line for line in Player(world).text.splitlines() if "3 holes" in line)


def test_the_fight_key_waits_for_an_alarm_to_go_off():
    scene = tripped(hall("@" + "." * 9 + "1", **{"1": "rat_hole"}))
    scene.floor.counters[STANDING], scene.world.events = MET, []
    Player(scene.world).press("a")
    assert scene.all("rat")


def test_a_guard_who_notices_this_turn_stops_exploring_and_is_waited_for():
    scene = hall("@...G", G="goblin doing watch")
    scene.one("goblin").heading = (-1, 0)
    shown = Player(scene.world)
    assert "Not with the goblin near" in shown.press("o").text
    assert shown.press("a").session.moments[0][1] == Command("wait")


def test_running_for_the_stairs_goes_round_a_hunter():
    scene = Third("########### #>..Q...@.# #.#######.# #.........# ###########", Q="statue hunting")
    scene.floor.known = scene.floor.land
    Player(scene.world).press(">")
    assert scene.hero.at == (9, 1)


def test_looking_visits_each_kind_of_hazard():
    shown = Player(Third("######## #@..1.1# #..2...# ########", **{"1": "pit", "2": "deadfall"}).world)
    shown.press("x")
    assert sorted(shown.stack.screens[-1].stops) == [(3, 2), (4, 1)]


def test_an_archer_with_its_back_turned_is_no_threat_even_without_an_errand():
    scene = hall("@..S", S="slinger")
    scene.one("slinger").heading = (1, 0)
    assert not threats(scene.world)


def test_a_monster_does_not_hide_the_stairs_and_an_aim_names_it():
    scene = hall("@..G", G="goblin", hero="thief")
    scene.floor.stairs, scene.floor.plan = scene.one("goblin").at, "oil_cellars"
    shown = Player(scene.world)
    assert "G>" in shown.text and "Hush on the goblin" in shown.press("w").text
