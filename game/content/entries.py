"""From a table to a typed entry, with its mechanics."""

import re
from typing import Any, TypeVar

import msgspec

from game.content.table import Table
from game.core.errors import unknown
from game.engine.state.catalog import Tuning
from game.engine.state.mechanic import Ability, Desire, Effect, Machine, Mechanic, Objective, Trait
from game.engine.state.rules import Rule
from game.engine.turn.verbs import Verb
from game.mechanics.registry import types_of

T = TypeVar("T", bound=msgspec.Struct)

MOST_MECHANICS = 32  # In one list.
_LISTS: dict[str, type[Mechanic]] = {"desires": Desire, "abilities": Ability, "traits": Trait}
_SINGLES: dict[str, type[Mechanic]] = {"effect": Effect, "machine": Machine, "objective": Objective}


def entry_of(kind: str, table: Table, shape: type[T]) -> T:
    fields, own = dict(table.fields), shape.__struct_fields__
    mechanics: dict[str, object] = {}
    for key in [key for key in fields if key in own]:
        if key in _SINGLES:
            base = Verb if kind == "actions" else _SINGLES[key]
            mechanics[key] = _mechanic(table, key, base, fields.pop(key))
        elif key in _LISTS:
            given = fields.pop(key)
            if key == "desires" and isinstance(given, dict) and "type" not in given:
                given = [{"type": "sum", "weights": given}]
            if not isinstance(given, list) or len(given) > MOST_MECHANICS:
                raise table.error(key, f"`{key}` is a list in [square brackets], of at most {MOST_MECHANICS}")
            mechanics[key] = tuple(_mechanic(table, key, _LISTS[key], each) for each in given)
    named = {"id": table.id} if "id" in own else {}
    return msgspec.structs.replace(_converted(table, "", fields | named, shape), **mechanics)


def tuning_of(table: Table) -> tuple[Tuning, dict[str, Rule]]:
    """Each rule takes the keys that are named as its fields. Its own name, as a key, turns it on or off."""
    fields, types = dict(table.fields), types_of(Rule)
    names = fields.pop("rules", [])
    if not isinstance(names, list):
        raise table.error("rules", "`rules` is a list in [square brackets]")
    for name in names:
        if not isinstance(name, str) or name not in types:
            raise table.error("rules", str(unknown("rule", str(name), types)))
    for name in [name for name in fields if name in types]:
        if not isinstance(wanted := fields.pop(name), bool):
            raise table.error(name, f"`{name}` is true or false")
        names = [*names, name] if wanted else [each for each in names if each != name]
    owners = {key: name for name in (*types, *names) for key in types[name].__struct_fields__}
    for key in fields:
        if key not in owners and key not in Tuning.__struct_fields__:
            raise table.error(key, str(unknown("field", key, [*Tuning.__struct_fields__, *owners, *types])))
        if key in owners and owners[key] not in names and not table.sources[key].is_bundled():
            table.note(key, f"`{key}` does nothing in this edition without `{owners[key]} = true`")

    def part(shape: type[T]) -> T:
        return _converted(
            table, "", {key: fields[key] for key in shape.__struct_fields__ if key in fields}, shape
        )

    return part(Tuning), {name: part(types[name]) for name in names}


def _mechanic(table: Table, key: str, base: type[Mechanic], given: object) -> Mechanic:
    """One with no numbers of its own to give may be written as its bare name."""
    fields = {"type": given} if isinstance(given, str) else given
    if not isinstance(fields, dict) or not isinstance(name := fields.get("type"), str):
        raise table.error(
            key, f'each of `{key}` is a name, or a table such as {{ type = "name", range = 4 }}'
        )
    types = types_of(base)
    if name not in types:
        for home, kind in (_LISTS | _SINGLES).items():
            if name in types_of(kind):
                raise table.error(key, f"{name} belongs in `{home}`, and not in `{key}`")
        raise table.error(key, str(unknown(base.__name__.lower(), name, types)))
    return _converted(table, key, {k: value for k, value in fields.items() if k != "type"}, types[name])


def _converted(table: Table, within: str, fields: dict[str, Any], shape: type[T]) -> T:
    what = f"{shape.type_name()}: " if issubclass(shape, Mechanic) and within else ""
    for key in fields:
        if key not in shape.__struct_fields__:
            raise table.error(within or key, f"{what}{unknown('field', key, shape.__struct_fields__)}")
    try:
        return msgspec.convert(fields, shape)
    except msgspec.ValidationError as error:
        reason = str(error).replace("`$.", "`").replace("Object ", "").replace(" - at ", " at ")
        reason = re.sub(r"`str` matching regex '.*'", "printable text (for a glyph, one character)", reason)
        found = re.search(r"`\$\.(\w+)", str(error))
        key = within or (found[1] if found else "")
        raise table.error(key, f"{what}{reason[0].lower()}{reason[1:200]}") from None
