"""A puzzle: a position and a goal, played by the game's own rules."""

from dataclasses import dataclass
from typing import Final

from game.bots.goals import Goal
from game.core.errors import InputError, printable
from game.engine.state.commands import Command
from game.engine.state.world import World
from game.engine.turn.knowledge import look_around
from game.storage.scenes import Scene

USUAL_TURNS: Final = 20
MOST_TURNS: Final = 200
MOST_SIZE: Final = 80, 40
MOST_MONSTERS: Final = 40


@dataclass(frozen=True, eq=False)
class Puzzle:
    name: str
    title: str
    start: World  # It is only ever forked.
    goal: Goal
    caption: str = ""
    hint: str = ""
    solution: tuple[Command, ...] = ()  # A known win, if there is one.
    par: int | None = None  # The fewest commands that win, where that has been proved.
    kept: bool = False  # Solving it is remembered.
    coached: bool = False  # The player is told as soon as it can no longer be won.


def puzzle_of(scene: Scene, name: str) -> Puzzle:
    """Raise `InputError` if the scene is no puzzle. The whole map is known from the start."""

    def refusal(why: str) -> InputError:
        return InputError(f"{printable(name)} {why}")

    if scene.goal is None:
        raise refusal('has no goal; add goal = "kill", "stairs" or "survive" above its map')
    world, _ = scene.stage()
    floor, land = world.floor, world.floor.land
    goal = Goal(scene.goal, world.turn + (scene.turns or USUAL_TURNS), scene.targets, floor.depth)
    if land.width > MOST_SIZE[0] or land.height > MOST_SIZE[1] or len(floor.monsters) > MOST_MONSTERS:
        raise refusal(
            f"is too large to search: it is {land.width}x{land.height} with {len(floor.monsters)} monsters, "
            f"and the limit is {MOST_SIZE[0]}x{MOST_SIZE[1]} with {MOST_MONSTERS}"
        )
    if scene.turns > MOST_TURNS:
        raise refusal(f"is too long to search: `turns` is {scene.turns}, and the limit is {MOST_TURNS}")
    if world.hero.hp <= 0:
        raise refusal("has no hero; put an @ on its map")
    if goal.kind == "stairs" and not land.inside(floor.stairs):
        raise refusal("has the stairs for its goal, but no > inside its walls")
    if goal.kind == "stairs" and len(land.find(land.tile(floor.stairs))) > 1:
        raise refusal("has more than one >, and a floor has one flight of stairs")
    if goal.targets and goal.kind != "kill":
        raise refusal('has `targets`, which go only with goal = "kill"')
    for target in goal.targets:
        if all(monster.breed.id != target for monster in floor.monsters.values()):
            raise refusal(f"has no {printable(target)} on its map, though that is one of its `targets`")
    if goal.outcome(world):
        raise refusal("is won before it begins")
    floor.known = land
    look_around(world)
    return Puzzle(name, printable(scene.title), world, goal, printable(scene.caption), printable(scene.hint))
