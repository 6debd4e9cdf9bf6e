"""What happened, in a sentence."""

import re

from game.core.wording import capital, with_article
from game.engine.state.catalog import Catalog, Item
from game.engine.state.events import YOU, Event
from game.engine.state.vocabulary import ARRIVED, BATTERED, BLESSED, HURT, KILLED, SURPRISED, TOOK, USED, WON
from game.engine.turn.stairs import prize_of
from game.ui.widgets import Span


def name_of(catalog: Catalog, name: str) -> str:
    """Return what a breed, item, terrain or relic is called. One from other rules keeps its bare id."""
    terrain = next((terrain for terrain in catalog.terrain if terrain.id == name), None)
    kind = catalog.breeds.get(name) or catalog.items.get(name) or terrain or catalog.relics.get(name)
    return kind.name if kind else name.replace("_", " ")


def item_rule(item: Item) -> str:
    return f"Deals {item.power}. {item.rule}" if item.use == "weapon" else item.rule


def sentences(catalog: Catalog, events: list[Event], unseen: bool = False) -> list[Span]:
    """Word the events that were seen, or all of them. A blow and its kill make one sentence."""
    said, burst = [], set[str]()
    for index, event in enumerate(events):
        before = events[index - 1].kind if index else None
        after = events[index + 1].kind if index + 1 < len(events) else None
        if event.kind.name == "detonated":
            burst.add(event.who)
        if not (event.seen or unseen):
            continue
        if event.kind is HURT:
            if event.who in burst:  # The event blames the one who burst, as if for a blow.
                event = Event(HURT, event.at, True, "", event.whom, "blast", event.amount)
            if event.amount or YOU in (event.who, event.whom):  # A stalker may stand in a fire for long.
                said.append(_wound(catalog, event, before is SURPRISED, after is KILLED))
        elif template := _template(catalog, event):
            said.append((_fill(catalog, event, template[0]), template[1]))
    return said


def _wound(catalog: Catalog, event: Event, unawares: bool, fatal: bool) -> Span:
    color = "bad" if event.whom == YOU else "good" if fatal and event.who == YOU else "text"
    if not event.amount:
        text = "It does {whom} no harm."
    elif event.what == "thorns" and event.who == YOU:
        text = "{Whom} dies on your thorns." if fatal else "{Whom} takes {amount} from your thorns."
    elif event.who == YOU:
        verb = "kill" if fatal else "hit"
        text = f"You {verb} {{whom}}{' off guard' * unawares}{'' if fatal else ' for {amount}'}."
    elif event.who:
        breed = catalog.breeds.get(event.who)
        text = (
            "{Who} kills {whom}."
            if fatal
            else f"{{Who}} {_literal(breed.verb) if breed else 'hits'} {{whom}} for {{amount}}."
        )
    else:
        text = (
            "{Whom} is killed by the {thing}." if fatal else "{Whom} {take|takes} {amount} from the {thing}."
        )
    return _fill(catalog, event, text), color


def _template(catalog: Catalog, event: Event) -> Span | None:
    mine, item = event.who == YOU, catalog.items.get(event.what)
    kind = event.kind
    if kind is TOOK and mine:
        return (
            "{Thing}: {rule}" if item and item.use in ("gain", "quest") else "You pick up {a_thing}."
        ), "good"
    if kind is TOOK:
        return "{Who} snatches the {thing}.", "orange"
    if kind is WON:
        return _literal(f"You climb out with the {prize_of(catalog)}."), "good"
    if kind is USED and event.what in catalog.actions:
        return _literal(f"You {catalog.actions[event.what].name}."), "text"
    if kind is USED:
        thrown = item and item.use == "throw" and item.effect and item.effect.flies
        return "You throw the {thing}." if thrown else "You use the {thing}.", "text"
    if kind is BATTERED and event.amount:
        return ("You batter the {thing}: {amount} more.", "text") if mine else None
    if kind is BATTERED:
        return "{Who} {break|breaks} through the {thing}.", "text"
    if kind is BLESSED and (relic := catalog.relics.get(event.what)):
        return _literal(f"{relic.name}: {relic.rule}"), "good"
    if kind is ARRIVED and 1 <= event.amount <= len(catalog.floors):
        plan = catalog.plans.get(event.whom) or catalog.plan(event.amount)
        planned = plan.set_piece and (plan.last or event.what != "practice")  # Its map may be another.
        rumour = catalog.set_pieces[plan.set_piece].rumour if planned else ""
        task = (
            f" Your task: {plan.objective.brief(catalog)}."
            if plan.objective and event.whom and not plan.lock
            else ""
        )
        task += " Doing it brings a reprisal." * bool(task and plan.reprisal)
        act = catalog.acts[plan.act].name.replace("The", "the")
        return _literal(f"{plan.name}, in {act}. {rumour}".strip() + task), "accent"
    sentence = kind.sentence if event.amount or not kind.for_nothing else kind.for_nothing
    return (sentence, kind.color) if sentence else None


def _rule_of(catalog: Catalog, event: Event) -> str:
    habit = catalog.errands.get(event.what) or catalog.quirks.get(event.what)
    item = catalog.items.get(event.what)
    return habit.rule if habit and event.who != YOU else item_rule(item) if item else ""


def _literal(text: str) -> str:
    """Keep a mod's words from being read as a template."""
    return text.replace("{", "{{").replace("}", "}}").replace("|", "/")


def _fill(catalog: Catalog, event: Event, template: str) -> str:
    who, whom = (name if name == YOU else f"the {name_of(catalog, name)}" for name in (event.who, event.whom))
    subject = who if template.startswith("{Who}") else whom
    text = re.sub(r"\{(\w+)\|(\w+)\}", r"\1" if subject == YOU else r"\2", template)
    thing = name_of(catalog, event.what)
    return text.format(
        who=who,
        Who=capital(who),
        whom="yourself" if event.who == event.whom == YOU else whom,
        Whom=capital(whom),
        a_whom=with_article(name_of(catalog, event.whom)),
        A_who=capital(with_article(name_of(catalog, event.who))),
        onset=catalog.statuses[event.what].onset if event.what in catalog.statuses else "falls asleep",
        thing=thing,
        Thing=capital(thing),
        a_thing=with_article(thing),
        rule=_rule_of(catalog, event),
        amount=event.amount,
    )
