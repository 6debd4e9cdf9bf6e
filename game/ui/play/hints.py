"""Hints on the first floor. Each comes once, at the moment when trying it will show something."""

from collections.abc import Callable

from game.engine.terms import ASLEEP
from game.ui.play.session import Session


def _hunters(session: Session) -> int:
    return sum(plans[0].mood.hunts for plans in session.foresee().plans.values()) if session.known else 0


_HINTS: dict[str, Callable[[Session], bool]] = {
    "Move with arrows, keypad or hjklyubn. {explore} explores for you.": lambda s: True,
    "An arrow is a monster's next step. {boards} shows the board that it walks down.": lambda s: (
        _hunters(s) > 0
    ),
    "Walk into a monster to strike, or press {fight}. Let it step up, and you hit first.": lambda s: (
        _hunters(s) > 0
    ),
    "{preview} previews how they would answer a move. Green is where you get first.": lambda s: (
        _hunters(s) > 0
    ),
    "Outnumbered? Open the pack ({pack}) and change their board with what you throw.": lambda s: (
        _hunters(s) > 1
    ),
    "A monster asleep, held or busy takes double damage. {look} looks at it.": lambda s: any(
        monster.mood is ASLEEP for monster in s.known
    ),
    "Time heals nothing. Resting ({rest}) does, but burns the oil that keeps the dark away.": lambda s: (
        s.world.hero.hp * 3 < s.world.hero.max_hp * 2 and not s.known
    ),
    "{stairs} takes the stairs, but oil and a heartstone lie somewhere off the way.": lambda s: s.world.sees(
        s.world.floor.stairs
    ),
}


def give_hint(session: Session) -> None:
    world = session.world
    if not session.options.hints or world.floor.depth > 1 or world.outcome or world.offer:
        return
    for text, applies in _HINTS.items():
        if text not in session.hinted and applies(session):
            session.hinted.add(text)
            session.say(
                text.format_map({action: session.options.key(action) for action in session.options.keys}),
                "cyan",
            )
            return
