"""Hints on the first two floors. Each comes once, at the moment when trying it will show something."""

from collections.abc import Callable

from game.core.geometry import reach
from game.engine.state.vocabulary import ASLEEP
from game.engine.turn.errands import keys
from game.engine.turn.objectives import alarms, standing
from game.engine.turn.verbs import price_of, tools
from game.ui.play.session import Session


def _hunters(session: Session) -> int:
    return sum(plans[0].mood.hunts for plans in session.foresee().plans.values()) if session.known else 0


def _has_tool(session: Session) -> bool:
    return bool(tools(session.world))


def _has_edited(session: Session) -> bool:
    return any(command.verb == "tool" for _, command in session.moments)


_HINTS: dict[str, Callable[[Session], bool]] = {
    "Move with {moving}. {explore} explores for you.": lambda s: True,
    "Capitals fight. Small letters run to tell them. Both see only the tinted ground.": lambda s: any(
        monster.errand for monster in s.known
    ),
    "A runner can be cut off, or left to fetch its guards. It drops what it carried.": lambda s: any(
        monster.mood.alarms for monster in s.known
    ),
    "A fight often takes both {tool} and {second}. {fill} buys a charge with oil.": lambda s: (
        "fill" in s.options.keys and _has_edited(s)
    ),
    "Walk into a charmed monster to change places with it. It turns on you after one kill.": lambda s: any(
        monster.mood.tame and monster.breed.damage and monster.errand for monster in s.known
    ),
    "{floor} shows the whole floor, and where its prize is.": lambda s: (
        bool(s.world.plan.lock) and s.world.turn > 25
    ),
    "Before you take the prize, find the stairs and a hazard or two. Its alarm is marked on the map.": (
        lambda s: bool(alarms(s.world)) and not standing(s.world) and s.world.turn > 10
    ),
    "Near a lock, press {fight} to wait for its key. Or break it down, and face the guard.": lambda s: (
        not (standing(s.world) or s.world.floor.land.kind(s.world.hero.at).indoors)
        and any(reach(key.door, s.world.hero.at) <= 4 for key in keys(s.world))
    ),
    "The arrows are their route. Press {tool} to change it. On this floor, Tab suggests good aims.": (
        lambda s: _has_tool(s) and _hunters(s) > 0
    ),
    "Now {fight} lets them come, and strikes whoever arrives.": _has_edited,
    "{stepping_up}": lambda s: bool(s.world.rules.on_stepping_up and s.known and s.foresee().damage),
    "The arrows are their route. Walk into a monster to strike it, or press {fight}.": lambda s: (
        not _has_tool(s) and _hunters(s) > 0
    ),
    "Where you stand changes their route too. {preview} shows what a step would do.": lambda s: (
        _hunters(s) > 0 and not _has_edited(s) and s.world.turn > 40
    ),
    "Outnumbered? Use an item ({inventory}): what you throw changes their boards.": lambda s: (
        _hunters(s) > 1 and bool(s.foresee().damage)
    ),
    "{look} looks at a monster or a hazard, and {boards} shows the numbers that they walk down.": lambda s: (
        any(monster.mood is ASLEEP for monster in s.known)
    ),
    "Time heals nothing. Resting ({rest}) does, for {rest_oil} oil a point.": lambda s: (
        s.world.hero.hp * 3 < s.world.hero.max_hp * 2 and not s.known
    ),
    "{stairs} takes the stairs, but oil lies somewhere off the way.": lambda s: (
        s.world.sees(s.world.floor.stairs) and not _hunters(s) and "oil" in s.world.floor.items.values()
    ),
}
_WEANING: dict[str, Callable[[Session], bool]] = {
    "From here on, an aim shows the new routes and no verdict. Read them: orange marks harm.": lambda s: (
        not s.is_aided() and _hunters(s) > 0
    ),
}


def give_hint(session: Session) -> None:
    world = session.world
    if not session.options.hints or world.floor.depth > 2 or world.outcome or world.offer:
        return
    for text, applies in (_HINTS if world.floor.depth == 1 else _WEANING).items():
        if text not in session.hinted and applies(session):
            session.hinted.add(text)
            lessons = " ".join(rule.lesson for rule in world.rules.on_stepping_up)
            names = session.options.names()
            session.say(text.format(**names, stepping_up=lessons, rest_oil=price_of(world, "rest")), "cyan")
            return
