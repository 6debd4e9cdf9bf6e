"""What monsters make of their boards, and the faults that players of other roguelikes report."""

import heapq

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game.core import terrain as tile
from game.core.geometry import DIRECTIONS, reach
from game.engine.state.commands import Command
from game.engine.turn.placing import reshape
from tests.scene import Scene


def test_a_hunter_does_not_wait_at_a_hazards_corner():
    scene = Scene("###### #A^..# #^#^.# #.^@.# ######", A="hound hunting").sturdy()
    scene.until(lambda: scene.taken, 10)
    assert "wait" not in [each.action.name for each in scene.decisions]


def test_a_hunter_does_not_strike_round_a_corner():
    scene = Scene("#### #A.# ##@# ####", A="hound hunting").wait()
    assert scene.taken == 0 and scene.one("hound").at == (2, 1)


def test_a_crowd_does_not_freeze_behind_its_leader():
    scene = Scene("####### #.....# #.###.# #AAA@.# #######", A="hound hunting")
    scene.until(lambda: (5, 3) in scene.floor.monsters, 12)
    scene = Scene("######### #.......# #.......# #AAAAA@.# #.......# #########", A="hound hunting").wait(11)
    assert all(reach(hound.at, scene.hero.at) == 1 for hound in scene.all("hound"))


def test_a_queue_with_no_way_round_stands_still():
    scene = Scene("######## #.AAA.@# ########", A="hound hunting").wait(2)
    scene.decisions.clear()
    assert "step" not in [each.action.name for each in scene.wait(6).decisions]


def test_a_ring_of_traps_is_crossed_without_jitter():
    scene = Scene("######### #...^^^.# #A..^@^.# #...^^^.# #########", A="hound hunting").sturdy()
    scene.until(lambda: scene.taken)
    track = scene.track(scene.one("hound"))
    assert len(track) == len(set(track)) == 3


def test_the_hurt_slip_out_of_a_corner_and_run_round_a_loop():
    scene = Scene(
        """
        ####################
        #A...#############.#
        #..................#
        #..@.#.###########.#
        #....#.............#
        ####################
        """,
        A="rat hurt hunting",
    ).wait(12)
    assert scene.one("rat").at[0] > 10 and scene.taken == 0


def test_the_truly_cornered_fight():
    scene = Scene("###### #A@..# ######", A="rat hurt hunting").wait()
    assert scene.taken == scene.damage("rat")


def test_a_board_does_not_outlive_its_terrain():
    scene = Scene("####### #.....# #.###.# #A...@# #######", A="hound hunting").wait()
    reshape(scene.floor, {(3, 3): tile.WALL})
    scene.until(lambda: scene.taken, 12)
    assert (3, 1) in scene.track(scene.one("hound"))


def test_a_hunter_loses_you_searches_and_gives_up():
    scene = Scene(f"{'#' * 18} #A{'.' * 15}# {'#' * 18} #@{'#' * 16} {'#' * 18}", A="rat")
    pack = scene.floor.packs[0]
    pack.target, pack.sense, pack.origin = (5, 1), "seen", (1, 1)
    scene.wait(14)
    assert scene.moods(scene.one("rat")) == ["hunting", "searching", "idle"] and scene.one("rat").at == (
        11,
        1,
    )


def test_noise_goes_by_walking_distance():
    assert Scene("###### #@..A# ######", A="rat asleep").go("e").one("rat").mood.name == "woken"
    assert Scene("###### #@.#A# #....# ######", A="rat asleep").go("e").one("rat").mood.name == "asleep"


def test_rivals_fight_with_no_player_near():
    scene = Scene("########## #a......G# ##########")
    scene.until(lambda: len(scene.floor.monsters) == 1)
    assert scene.told("hurt", who="ant") and scene.told("hurt", who="raider")


def test_looters_race_and_the_nearer_wins():
    scene = Scene("########### #A..F....B# ###########", A="magpie", B="magpie", F="flask").wait(4)
    assert [magpie.carrying for magpie in scene.all("magpie")] == [("flask",), ()]


def test_a_looter_drops_its_loot_at_death():
    scene = Scene("#### #@A# ####", A="magpie asleep")
    scene.one("magpie").carrying = ("flask", "coin")
    assert sorted(scene.go("e").floor.items.values()) == ["coin", "flask"]


def test_a_lone_confused_monster_is_not_its_own_goal():
    scene = Scene("##### #...# #.A.# #...# #####", A="hound confused").wait()
    assert scene.decisions[0].action.name == "flit" and scene.one("hound").at != (2, 2)


def test_beasts_are_stopped_by_doors_and_goblins_are_not():
    for kind, gets_in in (("hound", False), ("raider", True)):
        scene = Scene("######## #.@'..A# ########", A=f"{kind} hunting").give(Command("close")).wait(8)
        assert (scene.taken > 0) == gets_in


def test_a_gate_takes_a_monster_as_many_blows_as_the_hero():
    theirs = Scene("###### #@.=A# ######", A="hound hunting")
    mine = Scene("##### #@=.# #####").go("e e")
    assert mine.ground((2, 1)) == "gate" and mine.go("e").ground((2, 1)) == "rubble"
    assert theirs.until(lambda: theirs.ground((3, 1)) == "rubble") == 3


def test_wading_gives_monsters_a_second_turn():
    assert Scene("#### #@~# ####").go("e").world.turn == 2


def test_a_thousand_hunters_cost_the_floods_of_ten():
    def floods(hunters):
        rows = ["#" + ("A" * min(50, max(0, hunters - 50 * y))).ljust(50, ".") + "#" for y in range(40)]
        scene = Scene(
            " ".join(["#" * 52, *rows, "#@" + "." * 49 + "#", "#" * 52]), A="newt hunting alone"
        ).wait()
        assert len(scene.decisions) == hunters
        return scene.floor.land.floods

    assert floods(10) == floods(1000) == 1


def cheapest(rows, start, goal):
    """An independent Dijkstra: the least cost of the tiles entered, short of the goal itself."""
    price = {".": 1, "A": 1, "~": 2, "-": 3, "@": 0}
    heap, done = [(0, start)], set()
    while heap:
        cost, (x, y) = heapq.heappop(heap)
        if (x, y) == goal:
            return cost
        if (x, y) not in done:
            done.add((x, y))
            for dx, dy in DIRECTIONS:
                if "#" not in (rows[y + dy][x + dx], rows[y][x + dx], rows[y + dy][x]):
                    heapq.heappush(heap, (cost + price[rows[y + dy][x + dx]], (x + dx, y + dy)))
    return None


@settings(max_examples=120)
@given(
    st.sampled_from(["...#", "....#~~-"]).flatmap(
        lambda tiles: st.lists(st.sampled_from(tiles), min_size=46, max_size=46)
    )
)
def test_a_hunter_comes_by_a_cheapest_way_in_its_board_distance(cells):
    inner = "".join(["A", *cells, "@"])
    rows = ["#" * 10, *(f"#{inner[y * 8 : y * 8 + 8]}#" for y in range(6)), "#" * 10]
    cost = cheapest(rows, (1, 1), (8, 6))
    assume(cost is not None and cost < 28)
    scene = Scene(" ".join(rows), A="rat hunting")
    turns = scene.until(lambda: scene.taken)
    assert turns == cost + 1 == scene.decisions[0].board.at((1, 1))


def test_a_hunter_goes_round_one_that_is_at_bay():
    scene = Scene("######### #@.m.A..# #.#####.# #.......# #########", A="jackal hunting", m="magpie afraid")
    scene.one("magpie").status["afraid"] = 99
    scene.until(lambda: scene.told("hurt", who="jackal", whom="you"), most=25)
