"""Each captain's rule holds for its pack, and lapses as its text says."""

import pytest

from game.content.editions import load_catalog
from game.engine.state.boards import Boards
from game.engine.state.commands import Command
from game.engine.state.works import captains_of
from game.engine.state.world import Slot
from game.engine.turn.decide import choose_urge
from game.engine.turn.harm import fellows, hurt, monster_damage
from game.engine.turn.noticing import by_id
from game.engine.turn.run import new_run
from tests.scene import Third
from tests.ui.play.driver import Player

CATALOG = load_catalog(3)
CAPTAINS = list(CATALOG.acts["cellars"].captains)


def led(picture, captain, **legend):
    """The captain is C, and every G is a goblin of its pack."""
    scene = Third(picture, hero="piper", C=f"{captain} hunting", G="goblin hunting", **legend)
    for goblin in scene.all("goblin"):
        goblin.pack = scene.one(captain).pack
    return scene


def passage(row, captain, **legend):
    return led(f"{'#' * (len(row) + 2)} #{row}# {'#' * (len(row) + 2)}", captain, **legend)


def test_a_driven_pack_takes_two_steps_a_turn_until_its_driver_is_held():
    scene = passage("@.....G.C", "driver").wait()
    goblin = scene.one("goblin")
    assert goblin.at == (5, 1)
    scene.one("driver").delay = 5
    assert scene.wait().one("goblin").at == (4, 1)


@pytest.mark.parametrize(("captain", "alive"), [("driver", 0), ("chief", 1)])
def test_a_driven_pack_runs_into_a_pit_that_any_other_goes_round(captain, alive):
    scene = led("########## #@.0..G.C# #.###.#### #.....#### ##########", captain).wait(3)
    assert len(scene.all("goblin")) == alive


@pytest.mark.parametrize(("captain", "ways"), [("huntsman", 2), ("chief", 1)])
def test_a_huntsmans_pack_comes_by_two_ways(captain, ways):
    scene = led("########### #@....GG.C# #.#####.### #.......### ###########", captain).wait(4)
    assert len({scene.track(goblin)[-1][1] for goblin in scene.all("goblin")}) == ways


@pytest.mark.parametrize(("captain", "blow", "ground"), [("shieldman", 1, 5), ("guide", 5, 1)])
def test_shelter_is_against_one_kind_of_harm_and_only_for_the_others_near_by(captain, blow, ground):
    scene = passage("@.G.C....G", captain).sturdy()
    near, far = scene.all("goblin")
    for victim, expected in ((near, (blow, ground)), (far, (5, 5)), (scene.one(captain), (5, 5))):
        for by, amount in zip((scene.hero, None), expected, strict=True):
            before = victim.hp
            hurt(scene.world, victim, 5, "spikes", by)
            assert before - victim.hp == amount


def test_a_captain_shelters_neither_the_hero_nor_another_pack():
    scene = passage("@CR", "guide", R="rat").sturdy()
    scene.one("guide").pack, scene.one("rat").pack = 0, 1
    for victim in (scene.hero, scene.one("rat")):
        hurt(scene.world, victim, 5, "spikes")
        assert victim.max_hp - victim.hp == 5


@pytest.mark.parametrize(("aims", "freed"), [((5,), True), ((9, 4), False)])
def test_a_drum_frees_the_pack_unless_the_drummer_is_swayed_first(aims, freed):
    scene = passage("@...G...C", "drummer")
    scene.hero.slots = (Slot("stake", 2),)
    for x in aims:
        scene.give(Command("tool", (x, 1), "stake"))
    assert ("pinned" not in scene.one("goblin").status) == freed == bool(scene.told("rallied"))


def test_one_who_hangs_back_keeps_behind_the_pack_and_comes_on_once_it_is_gone():
    scene = passage("@...GGC", "drummer").wait(8)
    assert scene.one("drummer").at == (6, 1)
    for goblin in scene.all("goblin"):
        hurt(scene.world, goblin, 99, "spikes")
    assert scene.wait(5).one("drummer").at == (2, 1)


def test_one_who_hangs_back_stops_up_no_passage():
    assert passage("@...CG", "drummer").wait(4).taken


def test_a_sexton_raises_his_pack_for_as_long_as_his_life_lasts():
    scene = passage("@...G.C..", "sexton")
    sexton, kills = scene.one("sexton"), 0
    while goblins := scene.all("goblin"):
        hurt(scene.world, goblins[0], 99, "spikes")
        kills += 1
    assert (kills, sexton.hp) == (4, 1)


def test_a_sexton_raises_nobody_while_held_and_never_another_captain():
    scene = passage("@.GDC.", "sexton", D="drummer")
    scene.one("drummer").pack = scene.one("sexton").pack
    hurt(scene.world, scene.one("drummer"), 99, "spikes")
    scene.one("sexton").delay = 2
    hurt(scene.world, scene.one("goblin"), 99, "spikes")
    assert list(scene.floor.monsters) == [(5, 1)]


def test_a_champion_grows_with_each_loss_of_his_own_pack():
    scene = passage("@.GGRC", "champion", R="rat")
    champion = scene.one("champion")
    for victim in (*scene.all("goblin"), scene.one("rat")):
        hurt(scene.world, victim, 99, "spikes")
    assert champion.hp == champion.max_hp == champion.breed.hp + 6
    assert monster_damage(scene.world, champion, scene.hero) == champion.breed.damage + 2


def test_a_herald_fetches_another_pack_and_then_fights():
    scene = passage("@..C" + "." * 12 + "J.", "herald", J="jackal doing watch")
    scene.until(lambda: scene.told("told"))
    assert scene.floor.packs[scene.one("jackal").pack].target == scene.hero.at
    scene.until(lambda: "hunting" in scene.moods(scene.one("herald")))
    assert "wary" not in scene.moods(scene.one("herald"))


@pytest.mark.parametrize("captain", CAPTAINS)
def test_a_captain_is_marked_and_explained_on_the_smallest_screen_and_leaves_something(captain):
    scene = passage("@.....GC", captain)
    breed = CATALOG.breeds[captain]
    shown = Player(scene.world).press(".")
    sidebar = " ".join(line[58:].strip() for line in shown.text.splitlines())
    assert breed.rule in sidebar and shown.text.count(f"C{breed.emblem}") >= 2
    assert any(breed.rule in message.text for message in shown.session.log)
    hurt(scene.world, scene.one(captain), 99, "spikes")
    assert list(scene.floor.items.values()) == [breed.drops]


def test_no_two_captains_share_an_emblem():
    assert len({CATALOG.breeds[name].emblem for name in CAPTAINS}) == len(CAPTAINS)


def test_each_act_keeps_the_captains_of_the_one_before_and_runs_differ():
    hands = [[set(captains_of(act, seed)) for act in CATALOG.acts.values()] for seed in range(30)]
    assert all(hand[0] < hand[1] < hand[2] < hand[3] for hand in hands)
    assert len({frozenset(hand[0]) for hand in hands}) > 20


@pytest.mark.parametrize("depth", [1, 4, 10])
def test_guards_are_led_by_the_runs_captains_and_no_pack_by_two_of_a_kind(depth):
    world = new_run(CATALOG, 5, depth=depth)
    captains = [m for m in world.floor.monsters.values() if m.breed.emblem]
    assert {m.breed.id for m in captains} <= set(captains_of(CATALOG.acts[world.plan.act], 5))
    assert not any(other.breed is m.breed for m in captains for other in fellows(world, m))
    assert len({m.pack for m in captains}) >= 2


def test_one_who_is_raised_in_the_turn_that_its_pack_dies_has_a_mind():
    scene = passage("@...J.C..", "sexton", J="jackal hunting")
    scene.one("jackal").pack = scene.one("sexton").pack
    boards = Boards(scene.world, by_id(scene.world))
    for name in ("jackal", "sexton"):
        hurt(scene.world, scene.one(name), 99, "spikes")
    assert choose_urge(boards, scene.one("jackal")).mood.hunts
