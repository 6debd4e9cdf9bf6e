"""What a monster means to do, and why."""

from game.boards.flood import UNREACHED
from game.content.catalog import Catalog
from game.core.geometry import direction_name
from game.rules.events import YOU, Decision, Event
from game.ui.words.events import name_of

# A mood's colour, and the reason for it.
MOODS: dict[str, tuple[str, str]] = {
    "asleep": ("blue", "It wakes to noise."),
    "waking": ("yellow", "It needs a turn to come to itself."),
    "woken": ("yellow", "It has just come to itself."),
    "idle": ("dim", "It wants nothing that it can reach."),
    "wandering": ("dim", "It walks its round."),
    "guarding": ("dim", "It is at its post."),
    "homing": ("dim", "It is going back to its post."),
    "hunting": ("bad", "It makes for where it last sensed its target."),
    "flanking": ("bad", "It keeps out of its leader's lane, to come from another side."),
    "ambushing": ("bad", "It makes for a tile ahead of its target."),
    "aiming": ("bad", "It wants a clear shot from a distance."),
    "searching": ("orange", "The trail is cold, so it looks farther on."),
    "lured": ("cyan", "A false goal is lower on its board. It strikes whoever blocks the way there."),
    "misled": ("cyan", "Its board is frozen on where its target was."),
    "fleeing": ("good", "It is hurt, and wants a way out rather than a corner."),
    "afraid": ("good", "It is frightened, and wants a way out rather than a corner."),
    "wary": ("good", "It keeps its distance from danger."),
    "looting": ("yellow", "It wants the nearest thing worth taking."),
    "hoarding": ("yellow", "It is taking its prize home."),
    "feeding": ("cyan", "It wants the bait."),
    "stalking": ("violet", "It is after another monster."),
    "tending": ("cyan", "It is going to a wounded friend."),
    "confused": ("pink", "It takes its own side for the enemy."),
}

BOARDS = {
    "hunt": "steps to its target",
    "flank": "the hunt board, with the leader's lane made dear",
    "ambush": "steps to a tile ahead of its target",
    "flee": "the hunt board turned over; larger digits are safer",
    "range": "steps to a tile with a clear shot",
    "loot": "steps to something worth taking",
    "prey": "steps to another monster",
    "tend": "steps to a wounded friend",
    "bait": "steps to the bait",
    "home": "steps to its lair",
    "patrol": "steps to the next stop on its round",
    "explore": "steps to unseen ground or an item, over what it knows",
}

_DEEDS = {
    "sleep": "sleeps on",
    "wake": "stirs",
    "rest": "stays put",
    "wait": "can get no lower",
    "pause": "does not step",
    "flit": "moves at random",
    "windup": "will wind up",
    "pull": "drags you in",
    "spit": "spits webs",
    "shriek": "shrieks",
    "heal": "heals a friend",
    "spawn": "calls up another",
    "rise": "rises",
    "take": "grabs it",
    "stow": "stows its prize",
    "eat": "worries the lure",
}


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
    if plan.action in ("smash", "charge", "strike", "shoot"):
        return "misses"
    if plan.action == "held":
        return "is held"
    if plan.action == "batter":
        return f"breaks {_compass(plan)}"
    if plan.action != "step":
        return _DEEDS[plan.action]
    steps = [each for each in plans if each.action == "step"]
    ways, last = " ".join(map(_compass, steps)), steps[-1]
    # Not the value where it stands, which may count its own body.
    left = last.board.at(last.to) if last.board and last.board_name != "flee" else UNREACHED
    return f"steps {ways}" if left == UNREACHED else f"steps {ways}, to {left}"


def _compass(plan: Decision) -> str:
    return "".join(word[0] for word in direction_name(plan.start, plan.to).upper().split("-"))
