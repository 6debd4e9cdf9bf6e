"""Those who flee go round what would hurt them."""

import pytest

from game.engine.turn.placing import lay
from tests.scene import Scene

HALL = "############## #............# #@.A.........# #............# ##############"
HAZARDS = ["fire", "trap", "caltrops"]


def fleeing(hazard, at, who):
    scene = Scene(HALL, A=who)
    lay(scene.floor, [at], hazard, 50)
    (monster,) = scene.floor.monsters.values()
    if "hurt" not in who:
        monster.status["afraid"] = 20
    return scene, monster


@pytest.mark.parametrize("hazard", HAZARDS)
@pytest.mark.parametrize("at", [(6, 1), (6, 2), (4, 3), (12, 1), (12, 2)], ids=str)
@pytest.mark.parametrize("who", ["rat hurt hunting", "raider hunting"])
def test_it_gets_away_unharmed(hazard, at, who):
    scene, monster = fleeing(hazard, at, who)
    hp = monster.hp
    scene.wait(10)
    assert at not in scene.track(monster) and monster.hp == hp
    assert max(x for x, _ in scene.track(monster)) >= 10


@pytest.mark.parametrize("hazard", HAZARDS)
@pytest.mark.parametrize("at", [(6, 1), (12, 2)], ids=str)
def test_a_hazard_is_higher_on_the_flee_board_than_the_floor_beside_it(hazard, at):
    scene, _ = fleeing(hazard, at, "rat hurt hunting")
    decision = scene.wait().decisions[0]
    assert decision.board_name == "flee"
    assert decision.board.at(at) > max(decision.board.at(each) for each in [(at[0] - 1, 2), (at[0], 3)])
