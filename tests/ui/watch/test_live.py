import gc
import tracemalloc
from functools import partial

import pytest

from game.bots.pilot import Pilot
from game.core import terrain as tile
from game.core.errors import InputError
from game.engine.turn.knowledge import look_around
from game.ui.watch.monsters.brushes import ERASER, TARGET, Brush
from game.ui.watch.monsters.history import History, Moment
from game.ui.watch.monsters.live import Live, play_turn
from tests.first_edition import new_run, stage

HALL = [
    "###########",
    "#.........#",
    "#r.......@#",
    "#.........#",
    "###########",
]


def hall():
    return Live(stage(HALL), Pilot("still", loud=True), "", "")


def paint(live, name, *tiles):
    for at in tiles:
        live.edit(partial(Brush(name, ("hunting",)).paint, at))


def state(live):
    frame = live.frame()
    deeds = [(turn, d.monster, d.action, d.start, d.to) for turn, d, _ in frame.readings]
    return frame.turn, frame.world.hero.at, frame.world.hero.hp, deeds, frame.events


def distance(live):
    decision = live.frame().readings[0].decision
    return decision.board.at(decision.start)


def crowd(count):
    cells = ("r" * count).ljust(58 * 40, ".")
    rows = ["#" + cells[start : start + 58] + "#" for start in range(0, len(cells), 58)]
    return stage(["#" * 60, *rows, "#@".ljust(59, ".") + "#", "#" * 60], {"r": "rat alone"})


def test_stepping_back_and_on_shows_the_same_turns_as_playing_straight_through():
    live, seen = Live(new_run(4, depth=3), Pilot(), "", ""), []
    for index in range(60):
        live.seek(index)
        seen.append(state(live))
    for index in (58, 30, 31, 32, 0, 45, 59):
        live.seek(index)
        assert state(live) == seen[index]
    world, pilot = new_run(4, depth=3), Pilot()
    assert [play_turn(world, pilot).events for _ in range(60)] == [each[-1] for each in seen]


@pytest.mark.parametrize(
    ("name", "tiles", "expected"),
    [
        ("water", [(5, 1), (5, 2), (5, 3)], 9),
        ("mud", [(5, 1), (5, 2), (5, 3)], 10),
        ("wall", [(4, 1), (4, 2), (6, 2), (6, 3)], 10),
        (TARGET, [(4, 2)], 3),
        ("decoy", [(3, 3)], 2),
    ],
)
def test_the_board_answers_an_edit_in_the_same_turn(name, tiles, expected):
    live = hall()
    assert distance(live) == 8
    paint(live, name, *tiles)
    assert (distance(live), live.frame().turn) == (expected, 0)


def test_walling_someone_in_is_fine_and_so_is_letting_them_out():
    live = hall()
    paint(live, "wall", (2, 1), (2, 2), (2, 3))
    live.seek(40)
    assert list(live.frame().world.floor.monsters) == [(1, 2)]
    paint(live, ERASER, (2, 2))
    live.seek(43)
    assert list(live.frame().world.floor.monsters) == [(4, 2)]


@pytest.mark.parametrize(
    ("name", "at"), [("wall", (1, 2)), ("rat", (9, 2)), (TARGET, (1, 2)), (ERASER, (0, 2))]
)
def test_a_refused_edit_changes_nothing(name, at):
    live = hall()
    before = state(live)
    with pytest.raises(InputError):
        paint(live, name, at)
    assert state(live) == before


def test_an_edit_belongs_to_its_turn():
    live = hall()
    live.seek(3)
    paint(live, "jackal", (1, 1))
    paint(live, "coin", (2, 3))
    for index, count in ((6, 2), (2, 1), (3, 2), (0, 1), (5, 2)):
        live.seek(index)
        assert len(live.frame().world.floor.monsters) == count
        assert len(live.frame().world.floor.items) == count - 1
    live.restart()
    paint(live, "water", (5, 1))
    live.seek(5)
    live.restart()
    assert len(live.frame().world.floor.monsters) == 1
    assert live.frame().world.floor.land.tile((5, 1)) == tile.WATER


def test_an_edit_does_not_move_a_walking_hero():
    live = Live(stage(HALL), Pilot("round", ((3, 1), (9, 1))), "", "")
    live.seek(2)
    here = live.frame().world.hero.at
    paint(live, "water", (1, 1), (1, 3))
    assert (live.frame().world.hero.at, live.frame().turn) == (here, 2)


def test_the_floor_goes_on_when_the_adventurer_has_left():
    world, pilot = stage(["#######", "#@.>#r#", "#######"]), Pilot()
    frames = [play_turn(world, pilot) for _ in range(10)]
    assert (world.hero.hp, world.outcome, world.floor.depth) == (0, "", 1)
    assert frames[-1].readings and frames[-1].turn == 9


@pytest.mark.parametrize("count", [5, 200])
def test_history_keeps_within_its_memory_however_the_ground_changes(count):
    most, world, pilot = 600_000, crowd(count), Pilot("still", loud=True)
    moments = []
    for turn in range(50 if count < 10 else 8):
        world.floor.land = world.floor.land.changed({(30, 30): tile.MUD if turn % 2 else tile.FLOOR})
        play_turn(world, pilot)
        moments.append(Moment(world, pilot).fork())
    tracemalloc.start()
    history = History(most)
    for moment in moments:
        look_around(moment.world)  # So that its view is counted, as in a real run.
        history.add(moment)
        history.recall(history.last).world.floor.land.board("walk", (((1, 1), 0),), 1)
    del moments, moment
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert history.first > 0 and most / 4 < held <= most


def test_a_thousand_hunters_cost_the_floods_of_ten():
    def floods(count):
        world = crowd(count)
        play_turn(world, Pilot("still", loud=True))
        assert {monster.mood.name for monster in world.floor.monsters.values()} == {"hunting"}
        return world.floor.land.floods

    assert floods(1000) == floods(10) == 2
