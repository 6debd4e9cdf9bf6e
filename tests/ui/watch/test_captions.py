"""Each bundled scene shows what its caption says, within its turns."""

from functools import cache
from itertools import groupby, pairwise
from textwrap import wrap

import pytest

from game.boards.astar import Search
from game.boards.flood import UNREACHED
from game.boards.sums import local_minima
from game.core import terrain as tile
from game.core.geometry import reach
from game.engine.state.dials import weight_counter
from game.engine.state.land import positions
from game.storage.scenes import bundled_scenes, find_scene
from game.ui.style import Style, load_palette
from game.ui.watch.lessons.lesson import Lesson
from game.ui.watch.lessons.searching import CHOICES
from game.ui.watch.monsters.live import play_turn
from game.ui.watch.monsters.options import ViewOptions
from game.ui.watch.monsters.overlays import true_route


@cache
def frames(name):
    scene = find_scene(name)
    world, pilot = scene.stage()
    return [play_turn(world, pilot) for _ in range(scene.turns)]


def field(decision, key):
    """Moods and actions are asked for by name."""
    value = getattr(decision, key)
    return value.name if key in ("mood", "action") else value


def decisions(name, **wanted):
    made = [reading.decision for frame in frames(name) for reading in frame.readings]
    return [each for each in made if all(field(each, key) == value for key, value in wanted.items())]


def walked(name, **wanted):
    return [each.to for each in decisions(name, action="step", **wanted)]


def events(name, kind):
    return [event for frame in frames(name) for event in frame.events if event.kind.name == kind]


def boards(frame):
    return {reading.decision.board for reading in frame.readings}


def zeros(board):
    return set(positions(board.values == 0))


@pytest.mark.parametrize("name", bundled_scenes())
def test_a_scene_fits_the_smallest_screen_and_keeps_its_hero(name):
    scene, land = find_scene(name), frames(name)[0].world.floor.land
    assert land.width <= 27 and land.height <= 17
    assert len(wrap(scene.caption, 78)) <= 3 and len(wrap(scene.caption, 50)) <= 5 and len(scene.title) <= 23
    assert not events(name, "died")
    assert f"test_{name}" in globals()


def test_chase():
    for frame in frames("chase"):
        (reading,) = frame.readings
        assert zeros(reading.decision.board) == {frame.world.hero.at}
        if reading.decision.action.name == "step":
            assert reading.values()[reading.decision.to] == min(reading.values().values())
    assert len({frame.world.hero.at for frame in frames("chase")}) > 20
    assert decisions("chase", action="strike")


def test_doorway():
    assert all(len(frame.readings) == 9 and len(boards(frame)) == 1 for frame in frames("doorway"))
    assert walked("doorway").count((13, 4)) == 1
    assert walked("doorway").count((13, 9)) >= 5


def test_flight():
    way = walked("flight", board_name="flee")
    assert len(way) == len(frames("flight")) and not decisions("flight", action="strike")
    assert {(19, 2), (19, 10), (5, 10), (5, 2)} <= set(way)
    assert all(x in (5, 19) or (y in (2, 10) and 5 < x < 19) for x, y in way)


def test_looters():
    first, last = frames("looters")[0], frames("looters")[-1]
    (board,) = boards(first)
    assert zeros(board) == set(first.world.floor.items)
    assert len(last.world.floor.hoarded) == len(first.world.floor.items)
    assert {each.board_name for each in decisions("looters", mood="hoarding")} == {"home"}
    races = [pair for magpie in range(3) for pair in pairwise(decisions("looters", monster=magpie))]
    assert any(
        a.mood.name == "looting"
        and a.action.name == "step"
        and (b.mood.name == "homing" or b.board.at(b.start) > a.board.at(a.start))
        for a, b in races
    )


def test_brawl():
    first = frames("brawl")[0]
    assert len(boards(first)) == 5
    for _, decision, _ in first.readings:
        assert len(zeros(decision.board)) == 4 and decision.start not in zeros(decision.board)
    assert len(events("brawl", "hurt")) >= 4


def test_predator():
    assert frames("predator")[0].world.hero.hp == 0
    assert decisions("predator", kind="magpie", board_name="flee")
    assert decisions("predator", kind="rat", board_name="patrol")
    assert len(zeros(decisions("predator", kind="stoat")[0].board)) == 4
    assert any(event.who == "stoat" for event in events("predator", "hurt"))


def test_decoy():
    first = frames("decoy")[0]
    board = decisions("decoy", mood="lured")[0].board
    assert (zeros(board), board.at(first.world.hero.at)) == (set(first.world.floor.tokens), 8)
    assert sorted(reading.decision.mood.name for reading in first.readings) == ["hunting"] * 2 + ["lured"] * 2
    assert events("decoy", "spent")
    assert {reading.decision.mood.name for reading in frames("decoy")[-1].readings} == {"hunting"}


def test_maze():
    first = frames("maze")[0]
    (board,) = boards(first)
    assert (board.values != UNREACHED).sum() == (first.world.floor.land.tiles != tile.WALL).sum()
    for rat in range(3):
        route, way = (
            true_route(first.world, ViewOptions(chosen=rat).subject(first)),
            walked("maze", monster=rat),
        )
        assert way == route.tiles[1 : len(way) + 1] and len(way) >= len(route.tiles) - 3


def test_archers():
    moves = []
    for frame in frames("archers"):
        hero = frame.world.hero.at
        for _, decision, _ in frame.readings:
            if decision.board_name == "range":
                assert all(reach(at, hero) > 1 and frame.world.sees(at) for at in zeros(decision.board))
            if decision.action.name == "step":
                moves.append((decision.board_name, reach(decision.to, hero) - reach(decision.start, hero)))
    assert {("range", 1), ("range", -1)} <= set(moves)
    assert len(events("archers", "shot")) > 5


def test_pincer():
    assert (12, 1) in walked("pincer", board_name="hunt")
    assert (12, 11) in walked("pincer", board_name="flank")
    assert len({each.monster for each in decisions("pincer", action="strike")}) == 3


def test_scent():
    assert any(frame.world.floor.packs[0].sense == "smelled" for frame in frames("scent"))
    assert (9, 11) in walked("scent") or (9, 10) in walked("scent")  # Not the short cut at 9,6.
    assert [mood for mood, _ in groupby(each.mood.name for each in decisions("scent"))] == [
        "hunting",
        "searching",
        "idle",
    ]


def test_gaits():
    first = frames("gaits")[0]
    ground = {
        kind: {first.world.floor.land.tile(at) for at in walked("gaits", kind=kind)}
        for kind in ("rat", "moth", "eel", "mole")
    }
    assert len(boards(first)) == 4
    assert ground["rat"] == {tile.FLOOR} and ground["eel"] == {tile.WATER}
    assert tile.WATER in ground["moth"] and tile.WALL in ground["mole"]
    assert len({each.kind for each in decisions("gaits", action="strike")}) == 4


def test_rivals():
    assert len(boards(frames("rivals")[0])) == 2
    assert {(event.who, event.whom) for event in events("rivals", "hurt")} == {
        ("ant", "raider"),
        ("raider", "ant"),
    }


def test_miser():
    made = decisions("miser")
    assert [name for name, _, _ in made[0].board.terms] == ["coin", "hero", "fire"]
    deeds = [each.action.name for each in made if each.action.name in ("take", "strike")]
    assert deeds[:4] == ["take", "take", "take", "strike"]
    fires = frames("miser")[0].world.floor.land.find(tile.FIRE)
    assert all(reach(at, fire) > 1 for at in walked("miser") for fire in fires)


def test_minimum():
    for _, decision, _ in frames("minimum")[-1].readings:
        assert decision.action.name == "wait" and local_minima(decision.board)[decision.start[::-1]]
    world, pilot = find_scene("minimum").stage()
    world.floor.counters[weight_counter("miser", "coin")] = 4
    farthest = {}
    for _ in range(20):
        for _, decision, _ in play_turn(world, pilot).readings:
            farthest[decision.monster] = max(farthest.get(decision.monster, 0), decision.to[0])
    assert not world.floor.items and min(farthest.values()) > 12


def counts(name):
    """Return the first number of each side's running count, at each step of a lesson."""
    lesson = Lesson(Style(load_palette()), find_scene(name))
    steps = [lesson.step(index) for index in range(lesson.last + 1)]
    return [
        [int(side.notes[1][0].split()[0].replace(",", "")) for side in s.sides] for s in steps if not s.slow
    ]


def test_astar():
    first, *_, last = counts("astar")
    (board,) = boards(frames("astar")[0])
    searches = [Search(board.ground, at, *zeros(board)) for at in frames("astar")[0].world.floor.monsters]
    assert first == [sum(len(each.touched) for each in searches), board.reached()]
    assert all(len(each.route) - 1 == board.at(each.route[0]) for each in searches)
    assert all(len(each.touched) < board.reached() for each in searches)
    assert last[0] > 2 * last[1] > 2 * first[1]


def test_search():
    lesson = Lesson(Style(load_palette()), find_scene("search"))
    ends = {name: lesson.step(lesson.last, name).sides for name in CHOICES}
    taken = {name: [int(side.notes[1][0].split()[0]) for side in sides] for name, sides in ends.items()}
    assert taken["double"][0] < taken["chebyshev"][0] < taken["chebyshev"][1]
    assert "the least" in ends["chebyshev"][0].notes[0][0] and "too many" in ends["double"][0].notes[0][0]


def test_corner():
    greedy, fleeing = counts("corner")[-1]
    assert greedy > 20 and fleeing == 0
