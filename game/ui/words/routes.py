"""What the routes come to, as a player would say it."""

from collections import Counter

from game.engine.foresight.routes import HORIZON, Outlook
from game.engine.state.catalog import Catalog
from game.engine.state.events import YOU
from game.engine.state.route import Route
from game.engine.state.vocabulary import AVENGED, HURT, PAUSE, STEP
from game.mechanics.ground.nooks import GLOWED, UNLOCKED
from game.mechanics.ground.objectives import Pen
from game.mechanics.monsters.broods import RISE
from game.mechanics.relics.carried import ROUSED
from game.ui.widgets import Span
from game.ui.words.events import capital, listed, name_of, with_article
from game.ui.words.minds import intention

_TOGETHER = 2  # Turns. Those who arrive this close together are given one time.


def fate(catalog: Catalog, outlook: Outlook, number: int, width: int) -> Span:
    """Return what becomes of one monster, in as many words as fit."""
    route, plans = outlook.routes[number], outlook.first.plans.get(number, [])
    verb, turn = route.actor.breed.verb, route.turn
    if route.fate == "attacks" and route.victim != YOU:
        victim = name_of(catalog, route.victim)
        return _fitting(
            width, f"{verb} {victim} in {turn}", f"{victim} in {turn}", f"hits in {turn}"
        ), "orange"
    if route.fate == "attacks" and route.hp <= 0 and turn > 1:
        return _fitting(width, f"deals {route.damage} in {turn}, dies", f"hits in {turn}"), "orange"
    if route.limps:
        when = "next" if turn == 2 else f"in {turn}"
        return _fitting(width, f"limps up {when}", f"limps {when}"), "yellow"
    if route.fate == "attacks":
        when = f"for {route.damage}" if turn == 1 else f"in {turn}"
        return _fitting(width, f"{verb} {when}", f"hits {when}"), "bad" if turn <= 2 else "orange"
    if route.actor.last is RISE:
        return f"rises in {turn}", "orange"
    if route.fate == "dies" and not route.cause:
        return f"{_how_gone(outlook, route)} in {turn}", "good"
    if route.fate == "dies":
        cause = name_of(catalog, route.cause).split()[-1]
        return _fitting(width, f"dies in {turn}: {cause}", f"dies: {cause}", "dies"), "good"
    if route.fate == "leaves":
        return f"leaves in {turn}", "good" if route.actor.breed.side == "hero" else "orange"
    if route.fate == "queues":
        return _fitting(width, "follows behind", "follows"), "orange"
    if plans and plans[0].mood.hunts and route.tiles:
        return _fitting(width, "takes a long way", "long way"), "dim"
    walks = plans and (plans[0].action is STEP or (plans[0].action is PAUSE and route.tiles))
    if plans and (walks or plans[0].mood.roams):
        return plans[0].mood.name, plans[0].mood.color
    return intention(catalog, plans, outlook.first.blows.get(number, [])), "dim"


def _how_gone(outlook: Outlook, route: Route) -> str:
    return "penned" if isinstance(outlook.first.after.floor.land.kind(route.end()).machine, Pen) else "gone"


def _fitting(width: int, *wordings: str) -> str:
    return next((words for words in wordings if len(words) <= width), wordings[-1])


def verdict(catalog: Catalog, outlook: Outlook, before: Outlook | None = None) -> list[Span]:
    """Return sentences on who dies, who arrives and when, and what the hero takes meanwhile."""
    friends = [route for route in outlook.everyone() if route.actor.breed.side == "hero"]
    routes = [route for route in outlook.everyone() if route not in friends and route.actor.last is not RISE]
    said: list[Span] = []
    if gone := [route for route in routes if route.fate == "dies" and not route.cause]:
        said.append((f"{_counted(gone)} will be {_how_gone(outlook, gone[0])}.", "good"))
    fallen = [route for route in routes if route.fate == "dies" and route.cause]
    # Once the hero is under attack it will hardly go on waiting, and a brawl will not go as foretold.
    contact = min((route.turn for route in routes if route.victim == YOU), default=HORIZON)
    doubtful = [route for route in fallen if route.turn > contact and route.cause in catalog.breeds]
    if dead := [route for route in fallen if route not in doubtful]:
        causes = listed([name_of(catalog, route.cause) for route in dead])
        said.append((f"{_counted(dead)} {'dies' if len(dead) == 1 else 'die'} ({causes}).", "good"))
    if new := [route for route in routes if route.actor.id not in outlook.routes]:
        said.append((f"{_counted(new)} will appear.", "orange"))
    if doubtful:
        said.append((f"{_counted(doubtful)} may die later.", "text"))
    wounded = [route for route in routes if route.hp > 0 and route.cause]
    if hurt := sum(sum(route.hurts.values()) for route in wounded):
        loss = f"loses {hurt}" if len(wounded) == 1 else f"lose {hurt} in all"
        said.append((f"{_counted(wounded)} {loss}.", "good"))
    if away := [route for route in routes if route.fate == "leaves"]:
        verb = "gets" if len(away) == 1 else "get"
        said.append((f"{_counted(away)} {verb} away in {min(route.turn for route in away)}.", "bad"))
    coming = [route for route in routes if route.fate in ("attacks", "queues")]
    now, was = _first_blow(outlook), _first_blow(before) if before else 0
    if coming:
        change = f" (was {was})" * (was not in (0, now))
        verb = "arrives" if len(coming) == 1 else "arrive"
        if len(victims := {route.victim for route in coming if route.victim}) == 1 and YOU not in victims:
            verb += f" at the {name_of(catalog, victims.pop())}"
        last = max((route.turn for route in coming if route.fate == "attacks"), default=0)
        about = "" if all(route.sure for route in coming) else "about "
        when = f" in {about}{now}" * bool(now) + f" to {last}" * (last > now + _TOGETHER)
        said.append((f"{_counted(coming)} {verb}{when}{change}.", "orange"))
        if spent := [route for route in coming if route.hp <= 0]:
            whom = f"{len(spent)} of them" if len(spent) < len(coming) else "They" if spent[1:] else "It"
            causes = listed([name_of(catalog, route.cause) for route in spent])
            said.append((f"{whom} then {'die' if spent[1:] else 'dies'} ({causes}).", "text"))
    if left := [r for r in routes if r.busy and not r.fate and r.tiles and _is_hunter(r)]:
        said.append((f"{_counted(left)} {'takes' if len(left) == 1 else 'take'} a long way round.", "text"))
    elif not coming and sum(outlook.damage) > outlook.by_ground:
        stranger = with_article(_first_to_hurt(catalog, outlook, True))
        said.append((f"Later, {stranger} who is not yet here reaches you.", "orange"))
    elif routes and not coming:
        said.append((f"Nobody reaches you{f' (was in {was})' * bool(was)}.", "good"))
    if lost := [route for route in friends if route.fate == "dies"]:
        said.append((f"{_counted(lost)} of yours would die.", "bad"))
    return said + _side_effects(catalog, outlook) + _harm(catalog, outlook)


def _is_hunter(route: Route) -> bool:
    return bool(route.actor.breed.damage) and any(desire.hostile for desire in route.actor.breed.desires)


def _side_effects(catalog: Catalog, outlook: Outlook) -> list[Span]:
    """Say what becomes of the shrine, who is called, and which relics act if they are few enough to name."""
    kinds, said = [event.kind for event in outlook.events], []
    if UNLOCKED in kinds or GLOWED in kinds:
        said.append("The shrine opens." if UNLOCKED in kinds else f"{kinds.count(GLOWED)} over the sigil.")
    said += [f"That calls {event.amount} more." for event in outlook.events if event.kind is AVENGED]
    relics = sorted({name_of(catalog, event.what) for event in outlook.events if event.kind is ROUSED})
    said += [f"Your {listed(relics)} will act."] * (0 < len(relics) <= 2)
    return [(sentence, "violet") for sentence in said]


def _harm(catalog: Catalog, outlook: Outlook) -> list[Span]:
    first, second = (*outlook.damage, 0)[:2]
    if outlook.first.fatal:
        return [("You would die.", "bad")]
    if second:
        lethal = ", which would kill you" * (second >= outlook.first.after.hero.hp)
        now = f"You take {first} now, and" if first else "You take"
        return [(f"{now} {second} next turn if you stay{lethal}.", "bad")]
    if first:
        return [(f"You take {first}.", "bad")]
    if outlook.by_ground:
        return [(f"You take {outlook.by_ground} from the {_first_to_hurt(catalog, outlook, False)}.", "bad")]
    return []


def _first_to_hurt(catalog: Catalog, outlook: Outlook, monster: bool) -> str:
    """Name the first monster, or else the first other thing, that hurts the hero."""
    wounds = (e for e in outlook.events if e.kind is HURT and e.whom == YOU and bool(e.who) == monster)
    return name_of(catalog, next((wound.what for wound in wounds), "monster" if monster else "ground"))


def _first_blow(outlook: Outlook) -> int:
    return min((route.turn for route in outlook.everyone() if route.fate == "attacks"), default=0)


def _counted(routes: list[Route]) -> str:
    """Name them if they are of one or two kinds."""
    kinds = Counter(route.actor.breed.name for route in routes)
    if len(kinds) > 2:
        return str(len(routes))
    return capital(listed([_named(name, count) for name, count in kinds.items()]))


def _named(name: str, count: int) -> str:
    if not name.islower():
        return f"the {name}"
    word = name.split()[-1]
    return f"{count} {plural(word) if count > 1 else name if word == plural(word) else word}"


def plural(name: str) -> str:
    return name if name.endswith("s") else f"{name[:-1]}ies" if name.endswith(("ly", "ry")) else f"{name}s"
