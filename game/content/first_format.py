"""A mod that is written in the first release's format, put into today's as it is read."""

from game.content.table import Fields, Table
from game.core.errors import unknown

# All of a monster's tricks shared one timer, and a brood had another.
_SHARED = {"timer": "reloading"}
_BROOD = {"timer": "ripening", "waits_for": "reloading"}
# Each knack's list, its type, the field that takes its number, and any other fields.
_KNACKS: dict[str, tuple[str, str, str, Fields]] = {
    "shoots": ("abilities", "shoot", "range", _SHARED),
    "pulls": ("abilities", "pull", "range", _SHARED),
    "spits": ("abilities", "spit", "range", _SHARED),
    "charges": ("abilities", "charge", "range", _SHARED),
    "shrieks": ("abilities", "shriek", "loudness", _SHARED),
    "heals": ("abilities", "heal", "amount", _SHARED),
    "spawns": ("abilities", "spawn", "cooldown", _BROOD),
    "ripens": ("abilities", "ripen", "cooldown", _BROOD),
    "smashes": ("abilities", "smash", "", {}),
    "mends": ("traits", "mend", "amount", {}),
    "smells": ("traits", "smell", "ahead", {}),
    "knows": ("traits", "know", "", {}),
    "flits": ("traits", "flit", "every", {}),
    "echoes": ("traits", "echo", "", {}),
    "steals": ("traits", "steal", "", {}),
    "drinks": ("traits", "drink", "oil", {}),
    "shoves": ("traits", "shove", "tiles", {}),
    "swarms": ("traits", "swarm", "amount", {}),
    "splits": ("traits", "split", "least", {}),
    "bursts": ("traits", "burst", "radius", {}),
    "spills": ("traits", "spill", "turns", {"terrain": "water"}),
    "kindles": ("traits", "trail", "turns", {"terrain": "fire"}),
}
_WANTS: dict[str, Fields] = {"coin": {"type": "loot", "item": "coin"}, "range": {"type": "keep_range"}}
# What each effect read of an item's fields, besides its reach, radius and turns. It ignored the rest.
_READS: dict[str, dict[str, str]] = {
    "lure": {"draws": "draws", "power": "noise"},
    **{name: {"terrain": "terrain"} for name in ("cover", "wall")},
    **{name: {"power": "power"} for name in ("noise", "missile", "blast", "heal")},
    "afflict": {"status": "status"},
}
_RENAMED = {"floors": {"surprise": "set_piece", "pedlar": "market"}, "heroes": {"pack": "inventory"}}


def upgrade(kind: str, adds_knacks: bool, table: Table, given: Fields, before: Fields) -> None:
    """Convert the keys that a file has just `given` an entry. Old keys tell themselves, whatever its version.

    An old key may stand for only a part of today's, and the rest then stays as it was `before`.
    """
    if kind == "monsters":
        _monster(table, _with_knacks_kept(given, before) if adds_knacks else given, before)
    elif kind == "items":
        _item(table, given, before)
    elif kind == "heroes" and isinstance(given.get("armour"), str):
        _put(table, "wears", table.fields.pop("armour"), "armour")
    for old, new in _RENAMED.get(kind, {}).items():
        if old in given and (old != "pack" or isinstance(given[old], dict)):
            _put(table, new, table.fields.pop(old), old)


def _put(table: Table, key: str, value: object, old_key: str) -> None:
    table.fields[key], table.spelled[key] = value, old_key


def _inherited(mechanics: object, key: str, default: object) -> object:
    listed = mechanics if isinstance(mechanics, list) else []
    return next((each[key] for each in listed if isinstance(each, dict) and key in each), default)


def _amended(mechanics: object, key: str, value: object) -> object:
    """Return a list of mechanics, in which each that has the key has another value for it."""
    if not isinstance(mechanics, list):
        return mechanics
    return [each | {key: value} if isinstance(each, dict) and key in each else each for each in mechanics]


def _with_knacks_kept(given: Fields, before: Fields) -> Fields:
    """Edition 1 was written with knacks, so a mod's add to a monster's there, and replace them elsewhere."""
    knacks = given.get("knacks")
    if not (before and isinstance(knacks, dict)):
        return given
    named = {_KNACKS[knack][1] for knack in knacks if knack in _KNACKS}
    kept = {
        where: [
            each
            for each in before.get(where, [])
            if (each["type"] if isinstance(each, dict) else each) not in named
        ]
        for where in ("abilities", "traits")
    }
    if "sweeps" in knacks:
        smash = {"type": "smash", "sweeps": bool(knacks["sweeps"])}
        kept["abilities"] = [smash if "smash" in str(each) else each for each in kept["abilities"]]
    return kept | given


def _monster(table: Table, given: Fields, before: Fields) -> None:
    fields = table.fields
    knacks, brood = fields.pop("knacks", {}), fields.pop("brood", None)
    if not isinstance(knacks, dict):
        raise table.error("knacks", "`knacks` is a table, such as { smells = 5 }")
    flee = {"type": "flee", "below": _inherited(before.get("desires"), "below", 0)}
    if "flees" in knacks:
        flee["below"] = min(100, knacks["flees"]) if isinstance(knacks["flees"], int) else -1
        _put(table, "desires", _amended(fields.get("desires", []), "below", flee["below"]), "knacks")
    if "wants" in given:
        if "desires" in given:
            raise table.error("wants", "give `desires` or `wants`, and not both")
        wants, known = fields.pop("wants"), _WANTS | {"flee": flee}
        listed = isinstance(wants, list)
        _put(table, "desires", [known.get(str(want), want) for want in wants] if listed else wants, "wants")
    if "knacks" in given:
        _knacks(table, given, knacks, brood or _inherited(before.get("abilities"), "brood", ""))
    elif brood:
        _put(table, "abilities", _amended(fields.get("abilities", []), "brood", brood), "brood")


def _knacks(table: Table, given: Fields, knacks: Fields, brood: object) -> None:
    for where in ("abilities", "traits"):
        _put(table, where, given.get(where, []), where if where in given else "knacks")
    for knack, number in knacks.items():
        if knack in ("flees", "sweeps") or number == 0:
            continue
        if knack not in _KNACKS:
            raise table.error("knacks", str(unknown("knack", knack, [*_KNACKS, "flees", "sweeps"])))
        where, name, takes, more = _KNACKS[knack]
        mechanic = {"type": name, **more, **({takes: number} if takes else {})}
        if more is _BROOD:
            if not brood:
                raise table.error("knacks", "spawning or ripening needs `brood`")
            mechanic["brood"] = brood
        if knack == "smashes":
            mechanic["sweeps"] = bool(knacks.get("sweeps"))
        if isinstance(table.fields[where], list):
            table.fields[where] = [*table.fields[where], mechanic]


def _item(table: Table, given: Fields, before: Fields) -> None:
    fields = table.fields
    if "oil" in given:
        _put(table, "gives", {"oil": fields.pop("oil")}, "oil")
    if "style" in given and isinstance(traits := given.get("traits", []), list):
        style = fields.pop("style")
        _put(table, "traits", [*traits, *[style] * (style != "plain")], "style")
    keys = [
        "reach",
        "radius",
        "turns",
        "terrain",
        "status",
        "draws",
        *["power"] * (fields.get("use") != "weapon"),
    ]
    loose = {key: fields.pop(key) for key in keys if key in given}
    effect, was = fields.get("effect"), before.get("effect")
    if isinstance(effect, str):  # A bare name leaves as they are the numbers that stood beside it.
        effect = was if isinstance(was, dict) and was.get("type") == effect else {"type": effect}
    if isinstance(effect, dict):
        reads = {key: key for key in keys[:3]} | _READS.get(str(effect.get("type")), {})
        fields["effect"] = effect | {reads[key]: value for key, value in loose.items() if key in reads}
        if loose and "effect" not in given:
            table.spelled["effect"] = next(iter(loose))
