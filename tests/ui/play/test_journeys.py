"""Keys that go on for many turns, by themselves or because they are held."""

import pytest

from game.bots import keys
from game.engine.state.commands import WAIT, Command
from game.engine.state.costs import UNKNOWN
from game.engine.turn.knowledge import known_monsters
from game.ui.inputs import Key, Mouse
from game.ui.play import autopilot
from tests.scene import Scene, Second, Third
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


def guarded():
    """Both ends of the passage turn a corner. A rat that stays where it is watches the nearer one."""
    ends = f"#.{'#' * 42}.#"
    scene = Third(
        f"{'#' * 46} #{'.' * 8}R{'.' * 8}@{'.' * 26}# {ends} {ends} {'#' * 46}", R="rat doing watch"
    )
    rat = scene.one("rat")
    rat.heading, rat.status["pinned"] = (1, 0), 999
    scene.floor.known = scene.floor.land.changed({(1, 3): UNKNOWN, (44, 3): UNKNOWN})
    return Player(scene.world)


def test_exploring_leaves_watched_ground_until_last_and_then_warns_before_it_goes_in():
    shown = guarded()
    world, warning = shown.world, "You stop: one more step, and the rat will notice you."
    for _ in range(5):
        if shown.session.log[-1].text != warning:
            shown.press("o")
    assert "You keep out of sight of the rat." in [message.text for message in shown.session.log]
    assert world.floor.known.tile((44, 3)) != UNKNOWN and shown.session.log[-1].text == warning
    assert not any(pack.target for pack in world.floor.packs)
    shown.press("o")
    assert any(pack.target for pack in world.floor.packs)


def test_the_first_step_of_a_journey_is_warned_of_too():
    shown = guarded()
    shown.press("h h").mouse((12, 1), "press")
    assert shown.world.hero.at == (16, 1) and "will notice you" in shown.session.log[-1].text


@pytest.mark.parametrize("way_round", [True, False])
def test_a_journey_goes_round_a_worker_who_will_not_move_if_it_can(way_round):
    rows = "#########", "#@..g..>#", "#.#####.#", "#.......#" if way_round else "#########", "#########"
    scene = Third(" ".join(rows), g="goat doing graze")
    scene.one("goat").status["pinned"], scene.floor.known = 999, scene.floor.land
    shown = Player(scene.world)
    shown.mouse((7, 1), "press")
    assert shown.world.hero.at == ((7, 1) if way_round else (3, 1))
    assert way_round or "The goat is in the way" in shown.session.log[-1].text


def test_a_journey_lets_the_hero_out_of_a_vault_that_has_closed():
    scene = Third("########## #vvvD..@># ##########", v="vault_floor", D="tally_door")
    scene.hero.at, scene.floor.known = (1, 1), scene.floor.land
    shown = Player(scene.world).mouse((7, 1), "press").mouse((7, 1), "press")
    assert shown.world.hero.at == (7, 1)
