"""Pages to read: help, the bestiary, the hero and the message history."""

from game.engine.state.catalog import Catalog
from game.engine.state.land import Land
from game.engine.turn.relics import mastery_of, relics_of
from game.engine.turn.verbs import tools
from game.ui.map.actors import item_glyph
from game.ui.menu import Page
from game.ui.play.options import ACTIONS, YIELDING, Options
from game.ui.play.session import Session
from game.ui.play.sidebar import hero_lines
from game.ui.play.view import message_text
from game.ui.style import Style
from game.ui.widgets import Line, flowed, wrapped

_IDEAS = (
    "Take the Lodestone from the Keeper on the last floor, and carry it to the way out.",
    "Every monster steps downhill on a board of distances, so its route is known. Arrows are the route if "
    "you wait, and dots are where it is bound after that. An orange tile is where it will be hurt (-) or "
    "killed (x). Nothing is rolled: what is shown happens, unless something unseen steps in.",
    "Monsters go round the hazards that they know. Your abilities, what you throw, and where you stand all "
    "change their boards. A digit beside a hazard is its count. A monster that is asleep, held, lured or "
    "busy takes double damage from you.",
)
_LIVING = (
    "Capitals fight, and small letters run to tell them. Until they notice you, both see only the tinted "
    "ground ahead of them. Each floor's coffer is behind a lock whose key is alive: look at the door. "
    "A C is a captain, who changes how its pack fights. A sign beside a worker is its load. While you "
    "aim, small rings are the routes as they were."
)


def help_page(style: Style, options: Options, catalog: Catalog, known: Land | None = None) -> Page:
    """With the `known` ground of a floor, it explains only what is there."""
    options.adopt(catalog.actions.values())

    def lines(width: int) -> list[Line]:
        keys = [(options.key(action), meaning) for action, (_, meaning) in (ACTIONS | YIELDING).items()]
        keys += [
            (options.key(a.id), a.name) for a in catalog.actions.values() if a.key and a.id not in ACTIONS
        ]
        cells: list[Line] = [[(f"{key:>4} ", "accent"), (f"{meaning:<32}", "text")] for key, meaning in keys]
        moving = f"{options.moving()}.", "accent"
        half = (len(cells) + 1) // 2
        page: list[Line] = [
            *flowed([("Move and strike:", "text"), moving, ("Shift runs; a click travels.", "text")], width),
            *([*left, *right] for left, right in zip(cells[:half], [*cells[half:], []], strict=False)),
            [],
        ]
        for idea in (
            *_IDEAS,
            *[_LIVING] * bool(catalog.works),
            *(rule.lesson for rule in catalog.rules.values()),
        ):
            page += wrapped(idea, width, "text" if idea is _IDEAS[0] else "dim")
        page += [[], *wrapped(_things(style, catalog), width), []]
        for tile, kind in enumerate(catalog.terrain):
            if kind.rule and (not catalog.works or (known and tile in known.flat)):
                glyph = style.glyph(kind.glyph, kind.ascii)
                first, *rest = wrapped(kind.rule, width - 21, "dim")
                page.append([(f" {glyph} ", kind.color), (f"{kind.name:<18}", "text"), *first])
                page += [[(" " * 21, "dim"), *row] for row in rest]
        return page

    return Page(style, "Help", lines)


def _things(style: Style, catalog: Catalog) -> str:
    gains = (
        f"{item_glyph(item, style)} {item.name}" for item in catalog.items.values() if item.use == "gain"
    )
    return f"? ! / $ are to throw or use, ) a weapon, [ armour, {', '.join(gains)}."


def bestiary_page(style: Style, catalog: Catalog) -> Page:
    def lines(width: int) -> list[Line]:
        page: list[Line] = [[(f"{'':<18}life hit  rule", "dim")]]
        for breed in map(catalog.breeds.__getitem__, catalog.cast):
            first, *rest = wrapped(f"{breed.rule} {breed.blind_spot}", width - 28, "dim")
            numbers = f"{breed.emblem:1} {breed.name:<15}{breed.hp:>4}{breed.damage:>4}  "
            page += [
                [(breed.glyph, breed.color), (numbers, "text"), *first],
                *([(" " * 28, "dim"), *row] for row in rest),
            ]
        return page

    return Page(style, "Monsters", lines)


def hero_page(session: Session) -> Page:
    hero, catalog = session.world.hero, session.world.catalog
    hero_class = catalog.heroes[hero.breed.id]

    def lines(width: int) -> list[Line]:
        page = [*hero_lines(session, 40), []]
        gear = [
            *(held.item for held in tools(session.world)),
            catalog.items[hero.weapon],
            catalog.items[hero.armour],
        ]
        for name, rule in [
            (hero_class.name, hero_class.rule),
            *((item.name, item.rule) for item in gear),
            *(
                (f"Tier {n}, {tier.name}", tier.rule)
                for n, tier in enumerate(catalog.tiers[: session.world.tier], 1)
            ),
            *((catalog.relics[relic].name, catalog.relics[relic].rule) for relic in hero.relics),
        ]:
            page += wrapped(f"{name}: {rule}", width)
        for family in dict.fromkeys(catalog.relics[relic].family for relic in hero.relics):
            if mastery := mastery_of(session.world, family):
                more = mastery.mastery - relics_of(session.world, family)
                page += wrapped(f"With {more} more of {family}, {mastery.name}: {mastery.rule}", width, "dim")
        return page

    return Page(session.style, hero_class.name, lines)


def history_page(session: Session) -> Page:
    def lines(width: int) -> list[Line]:
        return [
            row for message in session.log for row in wrapped(message_text(message), width, message.color)
        ]

    return Page(session.style, "Messages", lines, from_end=True)
