"""What the sidebar says of whatever is looked at."""

from game.core.geometry import Pos
from game.core.wording import capital, with_article
from game.engine.state.costs import UNKNOWN
from game.engine.state.world import PROVOKED, Actor
from game.engine.turn.errands import keys, known_errand
from game.engine.turn.harm import limps, monster_damage, off_guard
from game.engine.turn.knowledge import known_quirk
from game.engine.turn.weapons import blows_to_kill, hero_damage
from game.ui.play.session import Session
from game.ui.play.sidebar import mind_lines
from game.ui.widgets import Line, wrapped
from game.ui.words.events import item_rule, name_of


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
        hero_class = world.catalog.heroes[world.hero.breed.id]
        lines += [[(f"You, the {hero_class.name}", "white")], *wrapped(hero_class.rule, width, "dim")]
    for name in filter(None, (floor.noted.get(at), floor.tokens[at].item if at in floor.tokens else None)):
        item = world.catalog.items[name]
        lines += [[(capital(item.name), item.color)], *wrapped(item_rule(item), width, "dim")]
    if floor.known.tile(at) == UNKNOWN:
        return lines or list(wrapped("You have not seen that.", width, "dim"))
    ground = floor.known.kind(at)
    if ground.rule or not lines:
        lines += [[(capital(ground.name), "text")], *wrapped(ground.rule, width, "dim")]
    if ground.machine and floor.land.kind(at) is ground:
        lines += wrapped(ground.machine.count_words(ground.machine.count(world, at)), width, "cyan")
    for mark, breed, _ in session.last_seen.values():
        lines += wrapped(f"You last knew of {with_article(breed.name)} here." * (mark == at), width, "dim")
    return lines


def _monster_lines(session: Session, monster: Actor, width: int) -> list[Line]:
    world, breed = session.world, monster.breed
    outlook = None if world.outcome else session.outlook()
    plans = outlook.first.plans.get(monster.id, []) if outlook else []
    lines: list[Line] = [[(capital(breed.name), breed.color)]]
    lines += [*mind_lines(world, monster, outlook, session.style, width), *wrapped(breed.rule, width)]
    quirk, errand = world.catalog.quirks.get(known_quirk(world, monster)), known_errand(world, monster)
    lines += wrapped(f"It {quirk.rule}." if quirk else breed.blind_spot, width, "cyan")
    if monster.errand in world.catalog.errands:
        habit = world.catalog.errands[errand].rule if errand else "Watch it, to learn its errand."
        lines += wrapped(habit, width, "yellow")
    if any(monster in key.bearers for key in keys(world)):
        lines += wrapped("It is the key to a lock.", width, "accent")
    lines += wrapped((plans[0].mood if plans else monster.mood).reason, width, "dim")
    guard = f" (on guard for {monster.status[PROVOKED]})" if PROVOKED in monster.status else ""
    guard = " (off guard)" if off_guard(world, monster) else guard
    blows = blows_to_kill(world, monster)
    once = " at first" * (off_guard(world, monster) and blows > 2)
    toll = f"You deal {hero_damage(world, monster)}{once}{guard}, and kill in {blows}."
    lines += (
        wrapped(toll, width, "good")
        if blows
        else wrapped("You cannot hurt it, but you can push past it.", width, "bad")
    )
    if monster.breed.damage:
        damage = monster_damage(world, monster, world.hero)
        lines += wrapped(f"It deals {damage}, and kills in {-(-world.hero.hp // damage)}.", width, "bad")
    if limps(world, monster):
        lines += wrapped("It limps, so it cannot strike as it steps up.", width, "good")
    if left := breed.drops:
        for rule in world.rules.all:
            left = rule.known_as(world, left)
        lines += wrapped(f"It leaves: {name_of(world.catalog, left)}.", width, "accent")
    if monster.carrying:
        lines += wrapped(
            f"Has: {', '.join(name_of(world.catalog, name) for name in monster.carrying)}.", width, "accent"
        )
    return lines
