"""What happened, in a sentence."""

import re

from game.content.catalog import Catalog
from game.content.kinds import Item
from game.rules.events import YOU, Event
from game.ui.widgets import Span

# A verb written as {a|b} is `a` after "you" and `b` after anyone else.
_SENTENCES: dict[str, Span] = {
    "noticed": ("{Who} notices you.", "orange"),
    "split": ("{Who} splits in two.", "orange"),
    "dropped": ("{Who} drops {a_thing}.", "text"),
    "burst": ("{Who} bursts in a cloud of spores.", "pink"),
    "caught": ("{Whom} {are|is} caught in the {thing}.", "text"),
    "knocked": ("{Whom} {are|is} driven back.", "text"),
    "found": ("Here lies {a_thing}. {rule}", "accent"),
    "equipped": ("You take up the {thing}.", "text"),
    "thawed": ("The sand runs out. They can sense you again.", "orange"),
    "spent": ("The {thing} is finished.", "dim"),
    "lamp_low": ("Your lamp gutters. Find oil, or the stairs.", "bad"),
    "lamp_out": ("Your lamp goes out. Things come in the dark.", "bad"),
    "haunted": ("A shade stirs in the rock nearby.", "violet"),
    "closed": ("You close the door.", "dim"),
    "drank": ("It drinks {amount} oil.", "bad"),
    "stole": ("{Who} steals your {thing} and turns for home!", "bad"),
    "stunned": ("{Who} runs headlong into something, and reels.", "good"),
    "pulled": ("{Who}'s tongue drags you in!", "bad"),
    "spat": ("{Who} spits webs behind you.", "orange"),
    "shrieked": ("{Who} shrieks. All in earshot know where you are.", "bad"),
    "spawned": ("{Who} brings forth {a_whom}.", "orange"),
    "became": ("{Who} becomes {a_whom}.", "orange"),
    "stowed": ("{Who} adds the {thing} to its hoard.", "text"),
    "died": ("You die.", "bad"),
    "won": ("You climb out with the Lodestone.", "good"),
}

_AFFLICTIONS = {"confused": "turns on its own side", "afraid": "takes fright", "musky": "reeks of musk"}

REFUSALS = {
    "over": "The run is over.",
    "choose_first": "Choose a boon first.",
    "no_offer": "That is not on offer.",
    "not_held": "You have none.",
    "no_use": "It only needs carrying, to the way out.",
    "unhurt": "You are not hurt.",
    "no_target": "Aim at a tile of the floor.",
    "too_far": "That is too far.",
    "at_self": "Aim away from yourself.",
    "unseen": "You cannot see that tile.",
    "solid": "That is solid.",
    "nobody": "Aim at a monster.",
    "taken": "Something is standing there.",
    "nothing_here": "There is nothing here to take.",
    "same_gear": "You have one just like it.",
    "corner": "Nobody can step or strike past a corner.",
    "wall": "A wall is in the way.",
    "no_oil": "Resting takes oil, and you have too little.",
    "door_blocked": "Something is in the doorway.",
    "no_door": "There is no open door beside you.",
    "no_stairs": "There are no stairs here.",
    "no_lodestone": "There is no leaving without the Lodestone.",
}


def name_of(catalog: Catalog, name: str) -> str:
    """Return what a breed, item or terrain is called. One from other rules keeps its bare id."""
    terrain = next((terrain for terrain in catalog.terrain if terrain.id == name), None)
    kind = catalog.breeds.get(name) or catalog.items.get(name) or terrain
    return kind.name if kind else name.replace("_", " ")


def item_rule(item: Item) -> str:
    return f"Deals {item.power}. {item.rule}" if item.use == "weapon" else item.rule


def with_article(name: str) -> str:
    if not name.islower():
        return f"the {name}"
    if name.endswith(("oil", "dust", "bait", "fire", "s")) and " of " not in name and name != "hourglass":
        return name
    return f"an {name}" if name.startswith((*"aeiou", "hour")) else f"a {name}"


def listed(names: list[str]) -> str:
    """Join names as a sentence would, without repeats."""
    distinct = list(dict.fromkeys(names))
    return " and ".join(filter(None, (", ".join(distinct[:-1]), *distinct[-1:])))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentences(catalog: Catalog, events: list[Event]) -> list[Span]:
    """Word the events that were seen. A blow and the death that it deals make one sentence."""
    said = []
    for index, event in enumerate(events):
        before = events[index - 1].kind if index else ""
        after = events[index + 1].kind if index + 1 < len(events) else ""
        if not event.seen:
            continue
        if event.kind == "hurt":
            said.append(_wound(catalog, event, before == "surprised", after == "killed"))
        elif template := _template(catalog, event):
            said.append((_fill(catalog, event, template[0]), template[1]))
    return said


def _wound(catalog: Catalog, event: Event, unawares: bool, fatal: bool) -> Span:
    color = "bad" if event.whom == YOU else "good" if fatal and event.who == YOU else "text"
    if event.what == "thorns":
        text = "{Whom} dies on your thorns." if fatal else "{Whom} takes {amount} from your thorns."
    elif event.who == YOU:
        verb = "kill" if fatal else "hit"
        text = f"You {verb} {{whom}}{' unawares' * unawares}{'' if fatal else ' for {amount}'}."
    elif event.who:
        breed = catalog.breeds.get(event.who)
        text = (
            "{Who} kills {whom}."
            if fatal
            else f"{{Who}} {breed.verb if breed else 'hits'} {{whom}} for {{amount}}."
        )
    else:
        text = "{Whom} dies of the {thing}." if fatal else "{Whom} {take|takes} {amount} from the {thing}."
    return _fill(catalog, event, text), color


def _template(catalog: Catalog, event: Event) -> Span | None:
    mine, item = event.who == YOU, catalog.items.get(event.what)
    match event.kind:
        case "took" if mine and item and item.use in ("gain", "quest"):
            return "{Thing}: {rule}", "good"
        case "took":
            return ("You pick up {a_thing}.", "good") if mine else ("{Who} snatches the {thing}.", "orange")
        case "used":
            thrown = item and item.use == "throw" and item.effect not in ("leap", "swap")
            return "You throw the {thing}." if thrown else "You use the {thing}.", "text"
        case "healed":
            return ("{Who} heals {whom} by {amount}." if event.who else "You heal {amount}."), "text"
        case "windup":
            return (
                "{Who} lowers its head." if event.what else "{Who} winds up."
            ) + " Get off the marked tiles!", "bad"
        case "smash" if not event.amount:
            return "{Who} strikes empty ground.", "good"
        case "afflicted":
            return f"{{Whom}} {_AFFLICTIONS.get(event.what, 'falls asleep')}.", "good"
        case "battered" if event.amount:
            return ("You batter the {thing}: {amount} more.", "text") if mine else None
        case "battered":
            return "{Who} {break|breaks} through the {thing}.", "text"
        case "blessed" if event.what in catalog.boons:
            return f"{catalog.boons[event.what].name}: {catalog.boons[event.what].rule}", "good"
        case "arrived" if event.amount <= len(catalog.floors):
            plan = catalog.plan(event.amount)
            planned = plan.surprise and (plan.last or event.what != "practice")  # Its map may be another.
            rumour = catalog.surprises[plan.surprise].rumour if planned else ""
            return (
                f"{plan.name}, in {catalog.acts[plan.act].name.replace('The', 'the')}. {rumour}".strip(),
                "accent",
            )
    return _SENTENCES.get(event.kind)


def _fill(catalog: Catalog, event: Event, template: str) -> str:
    who, whom = (name if name == YOU else f"the {name_of(catalog, name)}" for name in (event.who, event.whom))
    subject = who if template.startswith("{Who}") else whom
    text = re.sub(r"\{(\w+)\|(\w+)\}", r"\1" if subject == YOU else r"\2", template)
    thing, item = name_of(catalog, event.what), catalog.items.get(event.what)
    return text.format(
        who=who,
        Who=capital(who),
        whom="yourself" if event.who == event.whom == YOU else whom,
        Whom=capital(whom),
        a_whom=with_article(name_of(catalog, event.whom)),
        thing=thing,
        Thing=capital(thing),
        a_thing=with_article(thing),
        rule=item_rule(item) if item else "",
        amount=event.amount,
    )
