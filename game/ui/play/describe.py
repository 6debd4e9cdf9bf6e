"""The sidebar's text: the hero, the minds in sight, and whatever is looked at."""

from string import ascii_letters, digits

from game.bots.travel import unfound
from game.core.geometry import Pos
from game.engine.belongings import LOW_OIL
from game.engine.events import YOU, Decision
from game.engine.forecast import Forecast
from game.engine.harm import monster_damage, off_guard
from game.engine.kinds import Item
from game.engine.tables import UNKNOWN
from game.engine.terms import Mood
from game.engine.weapons import blows_to_kill, hero_damage, plain_damage
from game.engine.world import Actor, World
from game.ui.map.actors import item_glyph
from game.ui.play.session import Session
from game.ui.style import Style
from game.ui.widgets import Line, bar, wrapped
from game.ui.words.events import capital, item_rule, name_of
from game.ui.words.minds import intention


def hero_lines(world: World, style: Style, width: int) -> list[Line]:
    hero, items = world.hero, world.catalog.items
    gauge = width - 13
    health = "bad" if hero.hp * 3 <= hero.max_hp else "good"
    lamp = "bad" if hero.oil <= LOW_OIL else "accent"
    lines: list[Line] = [
        [
            ("life ", "dim"),
            *bar(hero.hp, hero.max_hp, gauge, health, style),
            (f" {hero.hp}/{hero.max_hp}", health),
        ],
        [
            ("oil  ", "dim"),
            *bar(hero.oil, world.catalog.tuning.oil_most, gauge, lamp, style),
            (f" {hero.oil}", lamp),
        ],
        [(items[hero.weapon].name, "text"), (f" deals {plain_damage(world)}", "dim")],
        [(items[hero.armour].name, "text"), (f" stops {world.hero.perk('armour')}", "dim")],
    ]
    if left := unfound(world):
        lines.append([(f"{left} left to find here", "dim")])
    for name, turns in world.floor.status.items():
        if name in world.catalog.statuses:
            lines.append([(f"{world.catalog.statuses[name].words} for {turns}", "cyan")])
    return lines


def mind_lines(monster: Actor, seen: Forecast | None, style: Style, width: int) -> list[Line]:
    """Return two lines: who it is and how it feels, then its health and what it will do."""
    plans = seen.plans.get(monster.id, []) if seen else []
    mood = _mood(monster, plans)
    name = monster.breed.name
    room = width - 3 - len(mood.name)
    name = name if len(name) <= room else name.split()[-1][:room]
    heading: Line = [
        (monster.breed.glyph, monster.breed.color),
        (f" {name:<{room}} ", "text"),
        (mood.name, mood.color),
    ]
    deed = intention(seen.after.catalog, plans, seen.blows.get(monster.id, [])) if seen else ""
    color = "bad" if seen and any(blow.whom == YOU for blow in seen.blows.get(monster.id, [])) else "dim"
    health = "good" if monster.hp == monster.max_hp else "orange"
    return [heading, [(f"{monster.hp:>3}", health), (style.glyph("♥ ", "hp "), health), (deed, color)]]


def pack_items(world: World) -> list[tuple[str, Item, Line]]:
    """Return each item carried, with its name and a letter that is the same in every run."""
    usable = [item for item in world.catalog.items.values() if item.use in ("throw", "apply", "quest")]
    letters = [letter for letter in ascii_letters + digits if letter not in "jk"]  # Those two scroll.
    if len(usable) > len(letters):  # With so many kinds, only those carried can have one.
        usable = [item for item in usable if item.id in world.hero.inventory]
    letters += [""] * len(usable)
    return [
        (letter, item, [(f" {item.name}", "text"), (f" x{count}" * (count > 1), "dim")])
        for letter, item in zip(letters, usable, strict=False)
        if (count := world.hero.inventory.get(item.id))
    ]


def pack_lines(session: Session) -> list[Line]:
    return [
        [(f"{letter:1} ", "dim"), (item_glyph(item, session.style), item.color), *name]
        for letter, item, name in pack_items(session.world)
    ]


def look_lines(session: Session, at: Pos, width: int) -> list[Line]:
    world = session.world
    floor = world.floor
    if not floor.land.ground("hands").contains(at):
        return []
    lines: list[Line] = []
    for monster in session.known:
        if monster.at == at:
            lines += _monster_lines(session, monster, width)
    if at == world.hero.at:
        calling = world.catalog.heroes[world.hero.breed.id]
        lines += [[(f"You, the {calling.name}", "white")], *wrapped(calling.rule, width, "dim")]
    for name in filter(None, (floor.noted.get(at), floor.tokens[at].item if at in floor.tokens else None)):
        item = world.catalog.items[name]
        lines += [[(capital(item.name), item.color)], *wrapped(item_rule(item), width, "dim")]
    if floor.known.tile(at) == UNKNOWN:
        return lines or [[("You have not seen that.", "dim")]]
    ground = floor.known.kind(at)
    if ground.rule or not lines:
        lines += [[(capital(ground.name), "text")], *wrapped(ground.rule, width, "dim")]
    return lines


def _monster_lines(session: Session, monster: Actor, width: int) -> list[Line]:
    world, seen = session.world, None if session.world.outcome else session.foresee()
    lines = [*mind_lines(monster, seen, session.style, width), *wrapped(monster.breed.rule, width)]
    lines += wrapped(_mood(monster, seen.plans.get(monster.id, []) if seen else []).reason, width, "dim")
    guard = " (just struck, so on guard)" * ("provoked" in monster.status)
    guard = " (off guard)" if off_guard(world, monster) else guard
    lines += wrapped(
        f"You deal {hero_damage(world, monster)}{guard}, and kill in {blows_to_kill(world, monster)}.",
        width,
        "good",
    )
    if monster.breed.damage:
        damage = monster_damage(world, monster, world.hero)
        lines += wrapped(f"It deals {damage}, and kills in {-(-world.hero.hp // damage)}.", width, "bad")
    if monster.carrying:
        lines += wrapped(
            f"Has: {', '.join(name_of(world.catalog, name) for name in monster.carrying)}.", width, "accent"
        )
    return lines


def _mood(monster: Actor, plans: list[Decision]) -> Mood:
    return plans[0].mood if plans else monster.mood
