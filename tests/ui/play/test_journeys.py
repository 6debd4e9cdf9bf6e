"""Keys that go on for many turns, by themselves or because they are held."""

import pytest

from game.bots import keys
from game.engine.state.commands import WAIT, Command
from game.engine.turn.knowledge import known_monsters
from game.ui.inputs import Key, Mouse
from game.ui.play import autopilot
from tests.scene import Scene, Second
from tests.ui.play.driver import Player

CORRIDOR = f"{'#' * 40} #@{'.' * 36}># {'#' * 40}"


def player(picture, **legend):
    return Player(Scene(picture, 50, **legend).world)


@pytest.fixture
def short_stretches(monkeypatch):
    monkeypatch.setattr(autopilot, "STRETCH_TILES", 3 * 40 * 3)


def to_the_end(shown):
    while shown.stack.delay() == 0:
        shown.stack.tick()
    shown.stack.draw(shown.console)
    return shown


@pytest.mark.parametrize("key", ["o", ">", "L", "r"])
def test_a_journey_in_stretches_ends_as_one_taken_at_once(key, request):
    def begun():
        world = Scene(CORRIDOR, 50).world
        world.hero.hp = 5
        if key != "o":
            world.floor.known = world.floor.land
        return Player(world).press(key)

    at_once = begun()
    request.getfixturevalue("short_stretches")
    in_stretches = begun()
    assert in_stretches.world.turn <= 4 < at_once.world.turn
    assert to_the_end(in_stretches).text == at_once.text


@pytest.mark.parametrize("event", [Key("o"), Key("h"), Key("S"), Mouse((5, 5), "press", "left")], ids=str)
def test_any_key_stops_a_journey_and_does_nothing_else(short_stretches, event):
    shown = player(CORRIDOR).press("L").send(Mouse((5, 5), "move"))
    shown.stack.tick()
    assert "because a key was pressed" in to_the_end(shown.send(event)).text
    assert (shown.world.turn, shown.world.hero.at) == (6, (7, 1))


def test_a_run_round_a_ring_ends_and_says_why():
    shown = player("##### #@..# #.#.# #...# #####").press("L")
    assert shown.world.turn == autopilot.MOST_STEPS and f"You stop after {shown.world.turn}" in shown.text


@pytest.mark.parametrize("x", [2, 3, 8])
@pytest.mark.parametrize("side", [1, -1])
def test_a_run_stops_beside_the_first_opening(x, side):
    rows = ["#" * 12, ("#" * x + ".").ljust(12, "#"), "#@.........#", "#" * 12, "#" * 12][::side]
    assert player(" ".join(rows)).press("L").world.hero.at == (x, 2)


def test_a_run_crosses_a_room_from_its_wall_or_its_corner():
    room = "####### #@....# #.....# #.....# #.....# #.....# #######"
    assert player(room).press("N").world.hero.at == (5, 5)
    assert player(room).press("j j L").world.hero.at == (5, 3)


@pytest.mark.parametrize("key", [".", "a", "l"])
def test_a_held_key_stops_at_a_wound_until_it_is_pressed_afresh(key):
    shown = Player(Scene("####### #@...A# #######", 50, A="hound hunting").sturdy().world).press(key)
    for _ in range(20):
        shown.send(Key(key, held=True))
    bite = shown.world.catalog.breeds["hound"].damage
    assert shown.world.hero.hp == 50 - bite and shown.text.count("Let go") == 1
    assert shown.press(key).world.hero.hp == 50 - 2 * bite


def second(row, **legend):
    walls = "#" * (len(row) + 2)
    return Second(f"{walls} #{row}# {walls}", 50, **legend)


def test_travel_does_not_step_onto_a_marked_charge():
    scene = Second("######## #>...A.# ##@##### ########", 50, A="boar hunting")
    scene.one("boar").threat = ((4, 1), (3, 1), (2, 1))
    assert "has marked the next tile" in Player(scene.world).press(">").text and scene.hero.at == (2, 2)


def test_travel_waits_for_a_fire_to_die_rather_than_stop_at_it():
    scene = second("@.*.>")
    scene.floor.timers[3, 1] = 5, scene.catalog.tiles["ash"]
    Player(scene.world).press(">")
    assert scene.world.offer and not scene.taken


def test_the_heros_own_follower_does_not_keep_it_from_resting():
    scene = second("@.A..", A="mastiff confused").wait()
    scene.hero.hp -= 5
    Player(scene.world).press("r")
    assert not scene.taken


def test_a_flask_is_drunk_in_fire_without_a_question():
    scene = second("B.", B="hero on fire")
    scene.hero.hp, scene.hero.inventory = 20, {"flask": 1}
    Player(scene.world).press("i enter")
    assert not scene.hero.inventory


def test_the_fight_key_does_not_step_out_of_a_kill_that_waiting_would_make():
    picture = "############ #...B.....## #0#######.## #....@....S# ############"
    scene = Second(picture, 50, S="seer hunting", B="jelly hunting")
    assert keys.fight(scene.world, known_monsters(scene.world)) is WAIT
    scene.floor.monsters.pop((4, 1))
    assert keys.fight(scene.world, known_monsters(scene.world)) == Command("move", (1, 0))


def test_exploring_stops_when_a_packrat_runs_for_home():
    scene = second("@" + "." * 30 + "A" + "." * 20, A="packrat")
    scene.floor.packs[0].lair = (52, 1)
    assert "packrat run for home" in Player(scene.world).press("o o").text


def test_a_packrat_that_was_sensed_running_is_no_news_when_it_comes_into_view():
    scene = Second("######## #A...### ####.### #@.....# ########", A="packrat")
    scene.floor.packs[0].lair = (6, 3)
    shown, news = Player(scene.world), []
    for _ in range(7):
        shown.session.do(WAIT)
        news += filter(None, [shown.screen.autopilot.news()])
    assert scene.world.sees(scene.one("packrat").at) and news == ["You see a packrat run for home."]


@pytest.mark.parametrize(("lead", "steps"), [(20, 8), (4, 1)])
def test_in_the_escape_travel_goes_on_for_as_long_as_the_pursuit_is_far_behind(lead, steps):
    scene = second("A" + "." * lead + "@" + "." * 10, A="goblin hunting")
    scene.hero.inventory["lodestone"], start = 1, scene.hero.at
    del scene.wait().floor.monsters[scene.one("reeve").at]  # It would come from ahead.
    Player(scene.world).mouse((start[0] + 8, 1), "press")
    assert scene.hero.at == (start[0] + steps, 1)


def test_exploring_stops_when_the_lamp_is_nearly_out():
    scene = second("@" + "." * 60)
    scene.hero.stock["oil"] = 20
    assert "only 15 oil is left" in Player(scene.world).press("o").text and scene.hero.stock["oil"] == 15
