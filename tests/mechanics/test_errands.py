"""A floor that goes about its business: errands, sight, runners and scars."""

import pytest

from game.content.editions import load_catalog
from game.engine.foresight.routes import Outlook
from game.engine.turn.advance import pass_time
from game.engine.turn.errands import known_errand
from game.engine.turn.harm import hurt
from game.engine.turn.noticing import watched
from game.engine.turn.run import new_run
from game.mechanics.living.errands import DELIVERED, YIELD_TURNS
from tests.scene import Third

SITES = {"s": "seam", "c": "chute", "p": "post"}


def mine(*rows, **legend):
    return Third(" ".join(rows), **SITES | {"h": "hauler doing haul"} | legend)


def test_a_hauler_reads_one_board_while_empty_and_another_while_laden():
    scene = mine("#########", "#s.h...c#", "#########")
    hauler = scene.one("hauler")
    scene.until(lambda: hauler.carrying)
    assert hauler.at == (2, 1)
    scene.until(lambda: not hauler.carrying)
    assert hauler.at == (6, 1) and scene.floor.counters[DELIVERED] == 1
    assert {each.board_name for each in scene.decisions} == {"errand"}


def test_real_goods_come_slowly_and_run_out_while_the_traffic_goes_on():
    scene = mine("#########", "#s.h...c#", "#.......#", "#########")
    goods = scene.catalog.errands["haul"].stops[0].yields
    assert len(scene.wait(YIELD_TURNS).floor.items) == 1
    assert sorted(scene.wait(10 * YIELD_TURNS).floor.items.values()) == sorted(goods)
    assert scene.floor.counters[DELIVERED] > 3 * len(goods)


def test_haulers_who_meet_in_a_passage_pass_each_other():
    scene = mine("#" * 14, "#s.h..h..h..c#", "#" * 14, h="hauler alone doing haul")
    scene.wait(100)
    assert all(len(scene.track(hauler)) > 40 for hauler in scene.all("hauler"))


def test_one_on_an_errand_goes_round_a_hazard_that_it_would_cross_when_hunting():
    rows = "#########", "#p.|.R.@#", "#.###.###", "#.....###", "#########"
    scene = Third(" ".join(rows).replace("@", "."), p="post", R="rat doing rounds")
    scene.wait(12)
    assert (3, 3) in scene.track(scene.one("rat")) and not scene.told("hurt")


def test_chalk_turns_a_hauler_by_another_way():
    scene = mine(
        "#############", "#c.....h...s#", "##.#######.##", "##.........##", "####@########", "#############"
    )
    hauler, scene.floor.known = scene.one("hauler"), scene.floor.land
    scene.hero.status["unseen"], scene.hero.slots = (
        99,
        (*scene.hero.slots, scene.hero.slots[0]._replace(item="guise")),
    )
    scene.until(lambda: hauler.carrying)
    scene.tool((4, 1)).wait(10)
    assert (6, 3) in scene.track(hauler)


def test_a_monster_that_suspects_nothing_sees_only_ahead_and_the_tint_is_just_that():
    scene = Third("######### #.......# #.@.G...# #.......# #########", G="goblin")
    goblin = scene.one("goblin")
    goblin.heading = 1, 0
    assert all(x > goblin.at[0] for x, _ in watched(scene.world, goblin))
    assert not scene.go("e n").told("noticed")
    assert not scene.go("e").told("noticed") and scene.go("e").told("noticed")


def alarm():
    rows = "#" * 30, "#@.h" + "." * 23 + "Gp#", "#s" + "#" * 28, "#" * 30
    scene = mine(*rows, G="goblin doing rounds")
    scene.one("hauler").carrying, scene.one("goblin").heading = ("oil",), (1, 0)
    return scene


def test_a_worker_who_sees_the_hero_drops_its_goods_and_fetches_a_guard():
    scene = alarm().wait()
    assert scene.told("cried") and list(scene.floor.items.values()) == ["oil"]
    scene.until(lambda: scene.told("told"))
    scene.until(lambda: scene.taken)
    assert len(scene.told("cried")) == 1


def test_a_runner_who_is_stopped_brings_nobody():
    scene = alarm().wait().go("e")
    scene.hero.slots = (scene.hero.slots[0]._replace(item="hush"),)
    scene.tool(scene.one("hauler").at).wait(9)
    assert not scene.told("told") and scene.one("hauler").mood.roams


def test_an_errand_is_unknown_until_it_has_been_watched():
    scene = mine("#########", "#s.h...c#", "#########", "#@#######", "#########")
    scene.hero.perks["sense"] = 9
    assert known_errand(scene.world, scene.one("hauler")) == ""
    scene.until(lambda: scene.told("learned"))
    assert known_errand(scene.world, scene.one("hauler")) == "haul" and scene.floor.counters[DELIVERED] == 1


def test_the_route_of_an_errand_comes_true():
    scene = mine("#########", "#s.h...c#", "#.......#", "#########", "#@#######", "#########")
    hauler = scene.one("hauler")
    outlook = Outlook(scene.world, known=[hauler])
    assert scene.wait(outlook.turns).track(hauler) == outlook.routes[hauler.id].tiles != []


def test_a_death_leaves_a_scar_that_turns_those_who_come_later():
    scene = mine("##########", "#s.hg...c#", "##.####.##", "##......##", "##########", g="goat")
    goat, hauler = scene.one("goat"), scene.one("hauler")
    hurt(scene.world, goat, 99, "pit")
    scene.until(lambda: scene.floor.tokens[goat.at].item == "scar")
    scene.decisions.clear()
    assert goat.at not in scene.wait(40).track(hauler) and (4, 3) in scene.track(hauler)


def test_a_crow_clears_a_scar_away_and_a_mason_resets_a_spent_hazard():
    scene = Third("######### #c..;..a# #y..x..k# #########", **{";": "scar"}, x="spent", y="yard", k="crypt",
                  c="crow doing scavenge", a="mason doing mend")  # fmt: skip
    scene.until(lambda: not scene.floor.tokens and scene.ground((4, 2)) == "spikes")


def test_a_lynx_kills_one_goat_and_goes_home():
    scene = Third("########### #d.L...ggg# #w.......q# ###########", d="den", w="spring", q="pasture",
                  L="lynx doing prowl", g="goat doing graze")  # fmt: skip
    scene.until(lambda: scene.told("killed"), 200)
    assert len(scene.wait(40).all("goat")) == 2


def test_a_magpie_robs_a_hauler():
    scene = mine(
        "###########", "#s.h.....c#", "#n......j.#", "###########", n="nest", j="magpie doing pilfer"
    )
    scene.until(lambda: scene.told("robbed"), 100)
    assert scene.one("magpie").carrying and not scene.one("hauler").carrying


@pytest.mark.parametrize("hazard", Third("### #@# ###").catalog.acts["cellars"].hazards)
def test_every_hazard_fills_up_or_breaks(hazard):
    scene = Third(
        "############ #@......xGG# #########GG# ############", x=hazard, G="goblin hunting"
    ).sturdy()
    scene.until(lambda: scene.ground((8, 1)) != hazard, 40)


@pytest.mark.parametrize(("seed", "depth"), [(20, 7), (30, 4)])
def test_packs_that_meet_in_a_passage_get_by_each_other(seed, depth):
    world, waited = new_run(load_catalog(3), seed, depth=depth), {}
    world.hero.hp = 0
    for _ in range(260):
        pass_time(world)
        waited = {m: waited.get(m, 0) + 1 for m in world.floor.monsters.values() if m.last.name == "wait"}
        assert max(waited.values(), default=0) < 30


def test_a_moth_that_is_drawn_follows_from_farther_off():
    scene = Third(f"{'#' * 16} #m..@..........# {'#' * 16}", m="lamp_moth").wait()
    scene.hero.at = 10, 1
    assert scene.wait().one("lamp_moth").mood.tame
