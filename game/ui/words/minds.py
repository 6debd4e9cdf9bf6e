"""What a monster means to do, and why."""

from game.boards.flood import UNREACHED
from game.core.geometry import direction_name
from game.engine.state.catalog import Catalog
from game.engine.state.events import YOU, Decision, Event
from game.engine.state.vocabulary import BATTER, STEP, WAIT_TURN
from game.ui.words.events import name_of

EXPLORE_BOARD = "steps to unseen ground or an item, over what it knows"


def intention(catalog: Catalog, plans: list[Decision], blows: list[Event]) -> str:
    """Return a few words on a monster's next move, given its decisions and the wounds that they deal."""
    if not plans:
        return "falls"
    plan = plans[0]
    if blows:
        whom = YOU if any(blow.whom == YOU for blow in blows) else blows[0].whom
        amount = sum(blow.amount for blow in blows if blow.whom == whom)
        name = name_of(catalog, whom).split()[-1]
        # The number must come before any name that a narrow sidebar could cut.
        return f"hits you for {amount}" if whom == YOU else f"deals {amount} to {name}"
    if plan.action.shape in ("blow", "area") or plan.action.betrays:
        return "misses"
    if plan.action is WAIT_TURN:
        return "is blocked"
    if plan.action is BATTER:
        return f"breaks {_compass(plan)}"
    if plan.action is not STEP:
        return plan.action.words
    steps = [each for each in plans if each.action is STEP]
    ways, last = " ".join(map(_compass, steps)), steps[-1]
    # Not the value where it stands, which may count its own body.
    left = last.board.at(last.to) if last.board and last.board_name != "flee" else UNREACHED
    return f"steps {ways}" if left == UNREACHED else f"steps {ways}, to {left}"


def _compass(plan: Decision) -> str:
    return "".join(word[0] for word in direction_name(plan.start, plan.to).upper().split("-"))
