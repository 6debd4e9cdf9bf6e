"""A boss comes soon, hurts a hero who ignores it, and does not die of its own accord."""

import pytest

from game.content.editions import load_catalog
from game.core.geometry import reach
from game.engine.state.commands import WAIT, Command
from game.engine.turn.advance import advance
from game.engine.turn.run import new_run

BOSSES = {3: "rat_queen", 6: "tide_reeve", 9: "ironmaster", 12: "keeper"}


@pytest.mark.parametrize("seed", [481516, *range(2001, 2009)])
@pytest.mark.parametrize("depth", BOSSES)
def test_a_hero_who_waits_in_an_arena(depth, seed):
    world = new_run(load_catalog(3), seed, "thief", depth)
    world.hero.hp = world.hero.max_hp = health = 10**4
    boss = next(monster for monster in world.floor.monsters.values() if monster.breed.id == BOSSES[depth])

    def wait_until(turn):
        while world.turns_here() < turn:
            advance(world, Command("choose", what=world.offer[0].name) if world.offer else WAIT)

    wait_until(10)
    assert reach(boss.at, world.hero.at) <= 3  # The Queen may be behind her rats.
    wait_until(30)
    assert health - world.hero.hp > 30 and boss.hp > boss.max_hp // 2
