"""What a puzzle asks, and how it has gone."""

from game.bots.goals import Goal
from game.core.wording import listed, with_article
from game.engine.state.world import World
from game.ui.words.events import name_of


def goal_words(goal: Goal, world: World) -> str:
    if goal.kind == "stairs":
        return "Reach the stairs"
    if goal.kind == "survive":
        return "Stay alive"
    names = [f"the {name_of(world.catalog, target)}" for target in goal.targets]
    return f"Kill {listed(names) or 'them all'}"


def loss_words(goal: Goal, world: World) -> str:
    if world.hero.hp <= 0:
        return f"You were killed by {with_article(name_of(world.catalog, world.cause))}."
    return "You left too soon." if world.offer or world.floor.depth != goal.depth else "Time is up."
