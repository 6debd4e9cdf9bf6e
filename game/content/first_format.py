"""Content written in version 1 of the format, put into today's. Edition 1 is written so, and mods may be."""

from typing import Any

from game.content.sources import Table
from game.core.errors import unknown

Fields = dict[str, Any]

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
# What the first release knew of each terrain by its name.
_TERRAIN: dict[str, Fields] = {
    "water": {"washes": True, "fixed": True},
    "open_door": {"fixed": True},
    "grass": {"hides": True},
    "trap": {"holds_items": False},
    "fire": {"glows": True, "fades_to": "ash", "machine": "blaze"},
}


def upgraded(kind: str, table: Table) -> Fields:
    """Return an entry's fields in today's form. The old keys tell themselves, so no version need be given."""
    fields = dict(table.fields)
    if kind == "monsters":
        _monster(table, fields)
    elif kind == "items":
        _item(fields)
        if "oil" in fields:
            fields["gives"], table.spelled["gives"] = {"oil": fields.pop("oil")}, "oil"
        table.spelled["traits"] = "style"
    elif kind == "terrain":
        fields = _TERRAIN.get(table.id, {}) | fields
    elif kind == "floors":
        for old, new in (("surprise", "set_piece"), ("pedlar", "market")):
            if old in fields:
                fields[new], table.spelled[new] = fields.pop(old), old
    elif kind == "heroes":
        if isinstance(fields.get("armour"), str):
            fields["wears"], table.spelled["wears"] = fields.pop("armour"), "armour"
        if isinstance(fields.get("pack"), dict):
            fields["inventory"], table.spelled["inventory"] = fields.pop("pack"), "pack"
    return fields


def _monster(table: Table, fields: Fields) -> None:
    knacks, brood = fields.pop("knacks", {}), fields.pop("brood", "")
    if not isinstance(knacks, dict):
        raise table.error("knacks", "`knacks` is a table, such as { smells = 5 }")
    if "wants" in fields:
        if "desires" in fields:
            raise table.error("wants", "give `desires` or `wants`, and not both")
        wants, flee = (
            fields.pop("wants"),
            {"type": "flee", "below": min(100, _number(knacks.get("flees", 0)))},
        )
        known = _WANTS | {"flee": flee}
        fields["desires"] = (
            [known.get(str(want), want) for want in wants] if isinstance(wants, list) else wants
        )
        table.spelled["desires"] = "wants"
    for knack, number in knacks.items():
        if knack in ("flees", "sweeps"):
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
            mechanic["sweeps"] = "sweeps" in knacks
        given = fields.get(where, [])
        fields[where] = [*given, mechanic] if isinstance(given, list) else given
        table.spelled[where] = "knacks"


def _number(value: object) -> int:
    return value if isinstance(value, int) else -1


def _item(fields: Fields) -> None:
    if (style := fields.pop("style", "plain")) != "plain" and isinstance(fields.get("traits", []), list):
        fields["traits"] = [*fields.get("traits", []), style]
    keys = [
        "reach",
        "radius",
        "turns",
        "terrain",
        "status",
        "draws",
        *["power"] * (fields.get("use") != "weapon"),
    ]
    loose = {key: fields.pop(key) for key in keys if key in fields}
    effect = {"type": fields["effect"]} if isinstance(fields.get("effect"), str) else fields.get("effect")
    if isinstance(effect, dict):
        reads = {"reach": "reach", "radius": "radius", "turns": "turns"} | _READS.get(
            str(effect.get("type")), {}
        )
        fields["effect"] = effect | {reads[key]: value for key, value in loose.items() if key in reads}
