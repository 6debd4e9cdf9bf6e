"""The fight key waits for several turns, but never through something that the player would have stopped."""

from game.content.editions import load_catalog
from game.engine.turn.run import new_run
from tests.scene import Second
from tests.ui.play.driver import Player


def test_it_stops_when_a_companion_who_cannot_fight_is_struck():
    scene = Second("############## #@..P......r.# ##############", P="pilgrim", r="rat hunting")
    pilgrim = scene.one("pilgrim")
    Player(scene.world).press("a")
    assert pilgrim.hp >= pilgrim.max_hp - scene.damage("rat")


def test_the_pilgrim_of_seed_481516_lives_through_it():
    shown = Player(new_run(load_catalog(2), 481516, "tinker", 7)).press("o o o t tab tab tab enter a a")
    assert any(monster.label == "pilgrim" for monster in shown.world.floor.monsters.values())


def test_it_burns_no_more_than_a_fifth_of_the_last_oil():
    scene = Second(f"{'#' * 16} #@............O# {'#' * 16}", O="ogre hunting")
    scene.hero.stock["oil"] = 20
    assert "only 15 oil is left" in Player(scene.world).press("a").session.log[-1].text
