"""The monsters' half of a turn."""

from game.rules.events import Decision, Watcher
from game.rules.minds.acts import perform
from game.rules.minds.boards import Boards
from game.rules.minds.decide import decide
from game.rules.minds.senses import perceive
from game.rules.world import Monster, World


def monsters_act(world: World, watcher: Watcher | None) -> None:
    perceive(world)
    boards = Boards(world)
    x, y = world.hero.at

    def order(monster: Monster) -> tuple[bool, int]:
        # Nearest first, so that a queue moves as one. Random movers last, so that they spoil no forecast.
        erratic = "flits" in monster.breed.knacks or "confused" in monster.status
        return erratic, max(abs(monster.at[0] - x), abs(monster.at[1] - y))

    cast = boards.monsters if world.cast is None else [m for m in boards.monsters if m.id in world.cast]
    for monster in sorted(cast, key=order):
        if monster.hp <= 0:
            continue
        _carry_out(world, monster, decide(boards, monster), watcher)
        if monster.breed.pace == "fast" and monster.last == "step" and monster.hp > 0:
            # Speed is a second step, never a second blow: whatever comes near can be struck first.
            again = decide(boards, monster)
            if again.action == "step":
                _carry_out(world, monster, again, watcher)


def _carry_out(world: World, monster: Monster, decision: Decision, watcher: Watcher | None) -> None:
    if watcher:
        watcher(decision)
    perform(world, monster, decision)
