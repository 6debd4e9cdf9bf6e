"""The sidebar: the hero, what each known monster is about to do, and the inventory."""

from itertools import accumulate, groupby
from operator import itemgetter

from game.core.geometry import reach
from game.core.wording import capital, plural
from game.engine.foresight.routes import Outlook
from game.engine.state.catalog import Item
from game.engine.state.vocabulary import ASLEEP
from game.engine.state.world import Actor, World
from game.engine.turn.belongings import supply
from game.engine.turn.harm import is_mortal
from game.engine.turn.objectives import MET, alarms, objective_of, standing
from game.engine.turn.verbs import tools
from game.engine.turn.weapons import makes_way, plain_damage
from game.ui.map.actors import item_glyph
from game.ui.play.menus import inventory_items
from game.ui.play.options import SLOTS
from game.ui.play.session import Session
from game.ui.play.traffic import bears_on_a_fight, coming_mood, is_passing, traffic_lines
from game.ui.style import Style
from game.ui.widgets import Line, Span, bar, wrapped
from game.ui.words.routes import fate

INTRODUCED = 12  # Turns for which a breed that is new in a fight is described.


def hero_lines(session: Session, width: int) -> list[Line]:
    world, style = session.world, session.style
    hero, items, gauge = world.hero, world.catalog.items, width - 12
    health = "bad" if hero.hp * 3 <= hero.max_hp else "good"
    name, left, most = supply(world)
    lamp = "bad" if left * 5 <= most else "accent"
    lines: list[Line] = [
        [
            ("life ", "dim"),
            *bar(hero.hp, hero.max_hp, gauge, health, style),
            (f" {hero.hp}/{hero.max_hp}", health),
        ],
        [(f"{name:<5}", "dim"), *bar(left, most, gauge, lamp, style), (f" {left}", lamp)],
        [(items[hero.weapon].name, "text"), (f" deals {plain_damage(world)}", "dim")],
    ]
    if armour := hero.bonus().armour:
        lines.append([(items[hero.armour].name, "text"), (f" stops {armour}", "dim")])
    for action, held in zip(SLOTS, tools(world), strict=False):
        name = held.item.name + f"+{held.level}" * bool(held.level)
        full, empty = style.glyph("●", "#"), style.glyph("·", "-")
        pips = full * held.uses + empty * (held.item.charges - held.uses)
        note = pips if hero.slots and len(name) + len(pips) <= width - 4 else held.note
        state = note, held.item.color if held.uses and hero.slots else "good" if held.uses else "dim"
        key = f"{session.options.key(action)} ", "accent"
        lines.append(
            [key, *_spread(name, state, width - 3)] if hero.slots else [key, (f"{name} ", "text"), state]
        )
    lines += [[(note, "dim")] for rule in world.rules.all for note in rule.notes(world)]
    if objective := objective_of(world):
        if standing(world):
            done, failed = ("prize taken", "prize lost") if world.plan.lock else ("task done", "task failed")
            lines.append([(done, "good") if standing(world) == MET else (failed, "dim")])
        else:
            brief = objective.brief(world.catalog) * (not world.plan.lock)  # The prize is on the map.
            task = ": ".join(filter(None, (brief, objective.progress(world))))
            prize = "".join(f"{item_glyph(items[name], style)} " for name in world.plan.hoard[:1])
            lines += wrapped(prize + capital(task), width - 1, "accent")
    return lines + _alarm_lines(world, style, width) + [[(timer, "cyan")] for timer in _timers(world)]


def _alarm_lines(world: World, style: Style, width: int) -> list[Line]:
    lines: list[Line] = []
    for ground, tiles in alarms(world) if standing(world) in (0, MET) else ():
        soonest = min(ground.machine.count(world, at) for at in tiles) if ground.machine else 0
        name = ground.name.split()[-1]
        name = f"{len(tiles)} {plural(name)}" if tiles[1:] else name
        when = (f"in {soonest}", "bad") if soonest else ("alarm", "dim")
        glyph = style.glyph(ground.glyph, ground.ascii), ground.color
        lines.append([glyph, *_spread(f" {name}", when, width - 2)])
    return lines


def _timers(world: World) -> list[str]:
    """Return how long each thing of the hero's doing will last, and a lock will stay open."""
    floor, catalog = world.floor, world.catalog
    tokens = [(catalog.items[token.item], token.turns) for token in floor.tokens.values()]
    left = {item.name: turns for item, turns in tokens if item.use != "token"}
    doors = []
    for at, (turns, under) in floor.timers.items():
        ground = floor.land.kind(at)
        doors += [f"door open for {turns}"] * (catalog.terrain[under].locked and not ground.solid)
        if floor.known.tile(at) == floor.land.tile(at) and ground.solid and ground.blows != 1:
            left[ground.name.split()[-1]] = turns
    timers = doors + [f"{name} lasts {turns}" for name, turns in left.items()]
    timers += [note for trait in world.hero.traits() for note in trait.notes(world.hero)]
    statuses = [
        (catalog.statuses.get(name), turns) for name, turns in (floor.status | world.hero.status).items()
    ]
    return timers + [f"{status.words} for {turns}" for status, turns in statuses if status]


def sidebar_lines(
    session: Session, outlook: Outlook | None, width: int, height: int, fates: bool = True
) -> list[Line]:
    """However large the crowd, the inventory keeps a place at the foot."""
    told = outlook if fates else None
    top = [*hero_lines(session, width + 1), _warning(session.world, told)]
    carried = inventory_items(session.world)
    items, brief = _inventory_lines(session, carried), _brief_inventory(session, carried, width)
    room = height - len(top) - len(brief)
    passing = [monster for monster in session.known if is_passing(monster, outlook)]
    others = [monster for monster in session.known if monster not in passing]
    if outlook and any(coming_mood(monster, outlook).hunts for monster in others):
        passing = [monster for monster in passing if bears_on_a_fight(outlook.routes[monster.id])]
    traffic = traffic_lines(session, passing, outlook, width, room)
    minds = _minds(session, others, outlook, told, width, room, len(traffic))
    crowded = len(minds) + len(traffic) >= room
    minds += traffic_lines(session, passing, outlook, width, room - len(minds)) if crowded else traffic
    feet = [*_relic_lines(session, width), *items], items, brief
    foot = next((foot for foot in feet if len(top) + len(minds) + len(foot) < height), brief)
    return [*top, *minds, *[[]] * (height - len(top) - len(minds) - len(foot)), *foot]


def _warning(world: World, outlook: Outlook | None) -> Line:
    """Say what waiting costs now or, while there is still time to act, that their first blows would kill."""
    if not outlook or not any(outlook.damage):
        return []
    if outlook.first.fatal:
        return [(f"FATAL: you take {outlook.first.damage}", "bad")]
    begins = next(turn for turn, damage in enumerate(outlook.damage) if damage)
    for turn, total in enumerate(accumulate(outlook.damage[: begins + 2]), 1):
        if total >= world.hero.hp:
            return [(f"stay, and die in {turn}", "bad")]
    return [(f"you would take {outlook.first.damage}", "bad")] if outlook.first.damage else []


def _minds(
    session: Session,
    monsters: list[Actor],
    outlook: Outlook | None,
    told: Outlook | None,
    width: int,
    room: int,
    kept: int,
) -> list[Line]:
    """List the monsters by kind, the soonest to strike first. Descriptions leave `kept` lines for others.

    Their fates are those of `told`.
    """
    routes = outlook.routes if outlook else {}

    def urgency(monster: Actor) -> tuple[bool, int]:
        route = routes.get(monster.id)
        idle = not (route and (route.busy or route.fate))
        return idle, route.turn if route and route.fate == "attacks" else 99

    kinds: dict[tuple[str, bool, bool], list[Actor]] = {}
    for (idle, _), monster in sorted([(urgency(each), each) for each in monsters], key=itemgetter(0)):
        kinds.setdefault((monster.breed.id, idle, coming_mood(monster, outlook).tame), []).append(monster)
    blocks = [_kind_lines(session, members, outlook, told, width) for members in kinds.values()]
    spare = room - sum(map(len, blocks))
    if spare < 0:  # Without their headings, monsters are told apart by glyph.
        lines = [line for block in blocks for line in block[1:] or block]
        return (
            lines
            if len(lines) <= room
            else [*lines[: room - 1], [(f"and {len(lines) - room + 1} more", "dim")]]
        )
    world = session.world
    # A captain's rule decides the fight, so it comes before the traffic, and is never taken as known.
    for (name, idle, _), block in zip(kinds, blocks, strict=True):
        words = wrapped(world.catalog.breeds[name].rule, width, "text", " ")
        if world.catalog.breeds[name].emblem and len(words) < spare and not idle:
            block += words
            spare -= len(words)
    spare -= kept
    for field in ("blind_spot", "rule")[bool(world.hero.slots) :]:
        for (name, idle, _), block in zip(kinds, blocks, strict=True):
            breed = world.catalog.breeds[name]
            words = wrapped(getattr(breed, field), width, "dim", " ")
            first = world.turn if idle else session.first_fought.setdefault(name, world.turn)
            needless = breed.emblem or (idle and ((name, False, False) in kinds or field == "rule"))
            if world.turn - first <= INTRODUCED and len(words) <= spare and not needless:
                block += words
                spare -= len(words)
    return [line for block in blocks for line in [*block, *[[]] * (spare >= len(blocks))]]


def _kind_lines(
    session: Session, members: list[Actor], outlook: Outlook | None, told: Outlook | None, width: int
) -> list[Line]:
    breed, count = members[0].breed, len(members)
    mood = coming_mood(members[0], outlook)
    resting = mood.roams or mood is ASLEEP
    route = outlook.routes[members[0].id] if outlook else None
    if resting and not (route and (route.busy or route.fate)):
        name = breed.name.split()[-1]
        name = f"{count} {plural(name)}" if count > 1 else name
        return [[(breed.glyph, breed.color), *_spread(f" {name}", (mood.name, mood.color), width - 1)]]
    name = breed.name if len(breed.name) + len(mood.name) < width else breed.name.split()[-1]
    lines: list[Line] = [_spread(name, (mood.name, mood.color), width, breed.color)]
    world, style = session.world, session.style
    for words, group in groupby(members, lambda monster: mind_lines(world, monster, told, style, width)):
        alike = list(group)
        times = f" x{len(alike)}" * (len(alike) > 1)
        first, *timers = mind_lines(world, alike[0], told, style, width - len(times)) if times else words
        lines += [[*first, (times, "text")], *timers]
    return lines


def _spread(left: str, right: Span, width: int, color: str = "text") -> list[Span]:
    room = width - len(right[0]) - 1
    return [(f"{left[:room]:<{room}} ", color), right]


def mind_lines(world: World, monster: Actor, outlook: Outlook | None, style: Style, width: int) -> list[Line]:
    """Return its health, now and after its route, and what it comes to. A timer gets a second line."""
    route = outlook.routes.get(monster.id) if outlook else None
    health = f" {monster.hp}"
    if route and route.fate != "dies" and 0 < route.hp < monster.hp:
        health += f"{style.glyph('→', '>')}{route.hp}"
    health = health + style.glyph("♥ ", "hp ") if is_mortal(world, monster) else " "
    sign = monster.breed.glyph + monster.breed.emblem
    line: list[Span] = [(sign, monster.breed.color), (health, "text")]
    if route and outlook:
        line.append(fate(world.catalog, outlook, monster.id, width - len(sign + health)))
    statuses = world.catalog.statuses
    timers = [
        f"{statuses[name].words} for {turns}" for name, turns in monster.status.items() if name in statuses
    ]
    timers += [f"held for {monster.delay}"] * bool(monster.delay)
    friend = monster.breed.side == "hero" or coming_mood(monster, outlook).tame
    if not friend and reach(monster.at, world.hero.at) <= 3 and makes_way(world, monster):
        timers.append("no blow hurts it")  # Its rule says so too, but a crowd leaves no room for that.
    return [line, *([(f"  {timer}", "cyan")] for timer in timers)]


def _relic_lines(session: Session, width: int) -> tuple[Line, ...]:
    relics, held = session.world.catalog.relics, session.world.hero.relics
    return wrapped(", ".join(relics[name].name for name in dict.fromkeys(held)), width, "violet")


def _inventory_lines(session: Session, carried: list[tuple[str, Item, Line]]) -> list[Line]:
    return [
        [(f"{letter:1} ", "dim"), (item_glyph(item, session.style), item.color), *name]
        for letter, item, name in carried
    ]


def _brief_inventory(session: Session, carried: list[tuple[str, Item, Line]], width: int) -> list[Line]:
    words = [item.name.split() for _, item, _ in carried]
    nouns = [each[-1] for each in words]
    names = [each[-1 if nouns.count(each[-1]) == 1 else 0] for each in words]
    return (
        list(wrapped(f"{session.options.key('inventory')}: {', '.join(names)}", width)[:2]) if names else []
    )
