"""A whole run played by a bot."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from game.rules.bot.player import Bot
from game.rules.events import Command
from game.rules.run import new_run
from game.rules.turn import advance
from game.rules.world import World

STUCK_AFTER = 3000  # Commands on one floor.


@dataclass
class Result:
    seed: int
    hero: str
    outcome: str
    depth: int
    turns: int
    cause: str | None
    used: dict[str, int]
    floor_turns: list[int]
    boons: tuple[str, ...]
    weapon: str


def play_seed(seed: int, hero: str | None = None, style: str = "careful") -> Result:
    return play_out(new_run(seed, hero), Bot(style))


def play_out(world: World, bot: Bot, give: Callable[[World, Command], object] = advance) -> Result:
    """Let a bot play until the run ends, or until it has plainly stopped getting anywhere."""
    used: Counter[str] = Counter()
    arrivals, commands = [world.turn], 0
    while not world.outcome and commands < STUCK_AFTER:
        command = bot.command(world)
        give(world, command)
        commands += 1
        if command.verb == "use":
            used[command.what] += 1
        elif command.verb == "choose":
            arrivals.append(world.turn)
            commands = 0
    hero = world.hero
    return Result(
        seed=world.seed,
        hero=hero.calling,
        outcome=world.outcome or "stuck",
        depth=world.floor.depth,
        turns=world.turn,
        cause=world.cause or None,
        used=dict(used),
        floor_turns=[end - start for start, end in pairwise([*arrivals, world.turn])],
        boons=hero.boons,
        weapon=hero.weapon,
    )
