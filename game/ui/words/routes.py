"""What the routes come to, as a player would say it."""

from collections import Counter

from game.core.wording import capital, counted, listed, plural, with_article
from game.engine.foresight.routes import Outlook
from game.engine.state.catalog import Catalog
from game.engine.state.events import YOU, Decision, Event
from game.engine.state.route import Route
from game.engine.state.vocabulary import HURT, PAUSE, STEP
from game.ui.widgets import Span
from game.ui.words.events import name_of
from game.ui.words.minds import intention

_TOGETHER = 2  # Turns. Those who arrive this close together are given one time.


def fate(catalog: Catalog, outlook: Outlook, number: int, width: int) -> Span:
    """Return what becomes of one monster, in as many words as fit."""
    route, plans = outlook.routes[number], outlook.first.plans.get(number, [])
    verb, turn = route.actor.breed.verb, route.turn
    if route.fate == "attacks" and route.victim != YOU:
        victim = name_of(catalog, route.victim)
        return _fitting(width, f"{verb} {victim} in {turn}", f"brawls in {turn}"), "orange"
    if route.fate == "attacks" and route.hp <= 0 and turn > 1:
        return _fitting(width, f"{verb} you in {turn}, dies", f"hits you in {turn}", f"hits in {turn}"), "bad"
    if route.limps:
        when = "next" if turn == 2 else f"in {turn}"
        return _fitting(width, f"limps up {when}", f"limps {when}"), "yellow"
    if route.fate == "attacks":
        when = f"for {route.damage}" if turn == 1 else f"in {turn}"
        if turn == 1 and plans and plans[0].mood.flees:
            return _fitting(
                width, f"cornered: {verb} {when}", f"cornered: hits {route.damage}", f"hits {when}"
            ), "bad"
        return _fitting(width, f"{verb} {when}", f"hits {when}"), "bad" if turn <= 2 else "orange"
    if route.actor.last.transforms:
        return f"rises in {turn}", "orange"
    if route.fate == "dies" and not route.cause:
        return f"{_how_gone(outlook, route)} in {turn}", "good"
    if route.fate == "dies":
        cause = name_of(catalog, route.cause).split()[-1]
        return _fitting(width, f"dies in {turn}: {cause}", f"dies: {cause}", "dies"), "good"
    if route.fate == "leaves":
        return f"leaves in {turn}", "good" if route.actor.breed.side == "hero" else "orange"
    if route.fate == "queues":
        return "queues", "orange"
    if plans and plans[0].mood.hunts and (route.tiles or _is_catching_breath(route, plans)):
        words = _fitting(width, f"over {outlook.turns} turns off", "far off")
        return words if outlook.turns > _TOGETHER else "on its way", "dim"
    walks = plans and (plans[0].action is STEP or (plans[0].action is PAUSE and route.tiles))
    if plans and (walks or plans[0].mood.roams):
        return plans[0].mood.name, plans[0].mood.color
    words = intention(catalog, plans, outlook.first.blows.get(number, []))
    return _fitting(width, words, words.split(" to ")[0], " ".join(words.split()[:2])), "dim"


def _is_catching_breath(route: Route, plans: list[Decision]) -> bool:
    return plans[0].action is PAUSE and route.actor.breed.pace == "slow"


def _how_gone(outlook: Outlook, route: Route) -> str:
    machine = outlook.first.after.floor.land.kind(route.end()).machine
    return machine.takes if machine else "gone"


def _fitting(width: int, *wordings: str) -> str:
    return next((words for words in wordings if len(words) <= width), wordings[-1])


def verdict(catalog: Catalog, outlook: Outlook, before: Outlook | None = None) -> list[Span]:
    """Return sentences on who dies, who arrives and when, and what the hero takes meanwhile.

    Whatever says that something does not happen also says for how many turns that was played out.
    """
    friends = [route for route in outlook.everyone() if route.actor.breed.side == "hero"]
    routes = [
        route for route in outlook.everyone() if route not in friends and not route.actor.last.transforms
    ]
    said: list[Span] = []
    if gone := [route for route in routes if route.fate == "dies" and not route.cause]:
        said.append((f"{_counted(gone)} will be {_how_gone(outlook, gone[0])}.", "good"))
    fallen = [route for route in routes if route.fate == "dies" and route.cause]
    # Once the hero is under attack it will hardly go on waiting, and a brawl will not go as foretold.
    contact = min((route.turn for route in routes if route.victim == YOU), default=outlook.turns)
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
        weapons = [catalog.items.get(route.cause) for route in wounded]
        # Or the hero's own first strike would pass for the work of the aim.
        mine = all(item and item.use == "weapon" for item in weapons)
        said.append((f"{_counted(wounded)} {loss}{' to your blow' * mine}.", "good"))
    if away := [route for route in routes if route.fate == "leaves"]:
        verb = "gets" if len(away) == 1 else "get"
        said.append((f"{_counted(away)} {verb} away in {min(route.turn for route in away)}.", "bad"))
    coming = [route for route in routes if route.fate in ("attacks", "queues")]
    victims = sorted({route.victim for route in coming if route.victim}, key=lambda each: (each != YOU, each))
    for victim in victims:  # Those that queue are counted with the first.
        group = [route for route in coming if (route.victim or victims[0]) == victim]
        said.append((_arrival(catalog, group, victim, _first_blow(before, victim)), "orange"))
    if spent := [route for route in coming if route.hp <= 0]:
        whom = f"{len(spent)} of them" if len(spent) < len(coming) else "They" if spent[1:] else "It"
        causes = listed([name_of(catalog, route.cause) for route in spent])
        said.append((f"{whom} then {'die' if spent[1:] else 'dies'} ({causes}).", "text"))
    span = counted(outlook.turns, "turn")
    if not coming and (other := next((wound.who for wound in _wounds(outlook) if wound.who), "")):
        here = any(route.actor.label == other for route in outlook.routes.values())  # It bursts, say.
        name = with_article(name_of(catalog, other))
        late = f"Later, {name} who is not yet here reaches you."
        said.append((f"{capital(name)} hurts you." if here else late, "orange"))
    elif routes and not coming:
        was = _first_blow(before, YOU)
        said.append((f"Nobody reaches you in {span}{f' (was in {was})' * bool(was)}.", "good"))
    if left := [route for route in routes if _is_under_way(route, outlook)]:
        when = f"after {span}" if coming else "then"
        said.append((f"{_counted(left)} {'are' if left[1:] else 'is'} still on the way {when}.", "text"))
    if lost := [route for route in friends if route.fate == "dies"]:
        said.append((f"{_counted(lost)} of yours would die.", "bad"))
    said += _side_effects(outlook) + harm(catalog, outlook)
    said = said or [(f"Nothing that you know of hurts you in {span}.", "good")]
    return said + [("A random step may change this.", "text")] * (not outlook.sure)


def _arrival(catalog: Catalog, routes: list[Route], victim: str, was: int) -> str:
    turns = [route.turn for route in routes if route.victim]
    first, last = min(turns), max(turns)
    where = f" at the {name_of(catalog, victim)}" * (victim != YOU)
    when = f"{first}{f' to {last}' * (last > first + _TOGETHER)}{f' (was {was})' * (was not in (0, first))}"
    return f"{_counted(routes)} {'arrive' if routes[1:] else 'arrives'}{where} in {when}."


def _is_under_way(route: Route, outlook: Outlook) -> bool:
    """Is it hunting and walking still when the outlook ends? A slow one steps every other turn."""
    walking = bool(route.turns) and route.turns[-1] >= outlook.turns - 1
    return walking and not route.fate and route.actor.mood.hunts


def _side_effects(outlook: Outlook) -> list[Span]:
    """Say each omen once."""
    said = []
    for kind in dict.fromkeys(event.kind for event in outlook.events if event.kind.omen):
        events = [event for event in outlook.events if event.kind is kind]
        said.append(kind.omen.format(count=len(events), amount=sum(event.amount for event in events)))
    return [(sentence, "violet") for sentence in said]


def harm(catalog: Catalog, outlook: Outlook) -> list[Span]:
    first, second = (*outlook.damage, 0)[:2]
    if outlook.first.fatal:
        return [("You would die.", "bad")]
    if second:
        lethal = ", which would kill you" * (second >= outlook.first.after.hero.hp)
        now = f"You take {first} now, and" if first else "You take"
        return [(f"{now} {second} next turn if you stay{lethal}.", "bad")]
    if first:
        hurts = (event for event in outlook.first.events if event.kind is HURT and event.whom == YOU)
        causes = listed(list(dict.fromkeys(name_of(catalog, event.what) for event in hurts)))
        return [(f"You take {first} ({causes}).", "bad")]
    if outlook.by_ground:
        cause = next(wound.what for wound in _wounds(outlook) if not wound.who)
        return [(f"You take {outlook.by_ground} from the {name_of(catalog, cause)}.", "bad")]
    return []


def _wounds(outlook: Outlook) -> list[Event]:
    return [event for event in outlook.events if event.kind is HURT and event.whom == YOU]


def _first_blow(outlook: Outlook | None, victim: str) -> int:
    routes = outlook.everyone() if outlook else []
    return min((route.turn for route in routes if route.victim == victim), default=0)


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
