"""The sidebar's lines for those who are about their own business: one group, one line."""

from collections import Counter

from game.core.wording import plural
from game.engine.foresight.routes import Outlook
from game.engine.state.costs import WARY
from game.engine.state.route import Route
from game.engine.state.vocabulary import Mood
from game.engine.state.world import Actor, World
from game.engine.turn.errands import keys, known_errand, next_stop
from game.engine.turn.noticing import minds_the_hero
from game.engine.turn.objectives import standing
from game.ui.play.session import Session
from game.ui.widgets import Line, Span
from game.ui.words.commands import offsets

SOON = 4  # Turns. One who will see the hero within these is said to.
_GLYPHS = 4


def is_passing(monster: Actor, outlook: Outlook | None) -> bool:
    """Is it harmless, or on its errand for the next turn at least?"""
    return bool(monster.errand) and (coming_mood(monster, outlook).roams or not monster.breed.damage)


def bears_on_a_fight(route: Route) -> bool:
    """The rest of the traffic would only crowd the hunters out of the sidebar."""
    return bool(route.actor.breed.damage or route.alarms or route.fate)


def coming_mood(monster: Actor, outlook: Outlook | None) -> Mood:
    plans = outlook.first.plans.get(monster.id) if outlook else None
    return plans[0].mood if plans else monster.mood


def errand_words(world: World, monster: Actor) -> str:
    if not known_errand(world, monster):
        return "?"
    bound = next_stop(world, monster, WARY)
    return bound.stop.words if bound else "idle"


def traffic_lines(
    session: Session, monsters: list[Actor], outlook: Outlook | None, width: int, room: int
) -> list[Line]:
    """Fighters are grouped by pack, and workers by their doings. Keys come first, and then the nearest."""
    world, groups = session.world, dict[object, list[Actor]]()
    bearers = [] if standing(world) else [bearer for key in keys(world) for bearer in key.bearers]
    for monster in monsters:
        doing = _news([monster], outlook) or monster in bearers or errand_words(world, monster)
        alike = monster.pack if monster.breed.damage else (monster.breed.id, doing)
        groups.setdefault(alike, []).append(monster)
    parts = [
        (_who(group, group[0] in bearers), _doing(world, group, outlook, group[0] in bearers))
        for group in sorted(groups.values(), key=lambda group: group[0] not in bearers)
    ]
    lines: list[Line] = []
    for left, (who, doing) in zip(range(len(parts), 0, -1), parts, strict=True):
        gap = width - 1 - len(doing[0]) - sum(len(text) for text, _ in who)
        if gap > 0:
            lines.append([*who, (" " * gap, "dim"), doing])
        elif len(lines) + left < room:
            lines += [who, [("  ", "dim"), doing]]
        else:
            lines.append([*who[:-1], (" ", "dim"), doing])
    return (
        lines if len(lines) <= room else [*lines[: max(0, room - 1)], [("and more", "dim")]][: max(0, room)]
    )


def _who(group: list[Actor], is_key: bool) -> list[Span]:
    kinds = Counter(monster.breed.name.split()[-1] for monster in group)
    name = kinds.most_common(1)[0][0]
    name = f"{len(group)} {plural(name if len(kinds) == 1 else 'guard')}" if group[1:] else name
    if captains := [monster for monster in group if monster.breed.emblem]:
        name = captains[0].breed.name + f" +{len(group) - 1}" * (len(group) > 1)
        return [*((m.breed.glyph + m.breed.emblem, m.breed.color) for m in captains), (f" {name}", "text")]
    shown = list({monster.breed.id: monster for monster in group}.values())[:_GLYPHS]
    glyphs = [(monster.breed.glyph, monster.breed.color) for monster in shown]
    return [*glyphs, (f" {name}", "accent" if is_key else "text")]


def _news(group: list[Actor], outlook: Outlook | None) -> Span | None:
    """Return whatever matters more than where it is going."""
    routes, mood = [outlook.routes[m.id] for m in group] if outlook else [], coming_mood(group[0], outlook)
    if dying := [route.turn for route in routes if route.fate == "dies"]:
        who = f"{len(dying)} die" if dying[1:] else "one dies" if group[1:] else "dies"
        return f"{who} in {max(dying)}", "good"
    if mood.alarms:
        return "to the guards", "orange"
    if turns := [r.notices for r in routes if 0 < r.notices <= SOON and minds_the_hero(r.actor)]:
        return f"sees you in {min(turns)}", "orange"
    if mood.flees and not mood.wild:  # The player may well be what holds up a lock's key.
        return "keeps away", mood.color
    return (mood.name, mood.color) if mood.tame or not mood.roams else None


def _doing(world: World, group: list[Actor], outlook: Outlook | None, is_key: bool) -> Span:
    first = group[0]
    if news := _news(group, outlook):
        return news
    if is_key and not world.sees(first.at):
        tiles, side = max(offsets(world.hero.at, first.at))
        return f"key, {tiles} {side}", "accent"
    if known_errand(world, first) or not outlook:
        return errand_words(world, first), "dim"
    if is_key:
        return "the key", "accent"
    way = offsets(first.at, [first.at, *outlook.routes[first.id].tiles[:SOON]][-1])
    return f"going {max(way)[1]}" if way else "stopped", "dim"
