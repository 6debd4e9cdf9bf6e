"""Rewrite the tables of mechanics in docs/modding.md from the classes. Run `python -m scripts.reference`."""

import json
import re
from pathlib import Path
from typing import Literal, get_args, get_origin

from msgspec import structs

from game.engine.state.mechanic import Mechanic, Perk, Status, Trait
from game.engine.state.rules import Stat
from game.engine.turn.verbs import Verb
from game.mechanics.registry import types_of

PAGE = Path(__file__).parents[1] / "docs" / "modding.md"


def parameters(kind, base):
    """List a mechanic's own fields, and those of its kind for which it has another default."""
    shared = {field.name: field.default for field in structs.fields(base)}
    for field in structs.fields(kind):
        if field.name in shared and field.default == shared[field.name]:
            continue
        plain = isinstance(field.default, int | str) and field.default != ""
        default = "" if field.required else f"={json.dumps(field.default)}" if plain else "?"
        choices = f" ({', '.join(get_args(field.type))})" if get_origin(field.type) is Literal else ""
        yield f"`{field.name}{default}`{choices}"


def owners(kind):
    who = "both" if kind.on_heroes and kind.on_monsters else "hero" if kind.on_heroes else "monster"
    return f"{who}, perk" if issubclass(kind, Perk) else who


def table(base):
    rows = [
        {
            base.__name__: f"`{name}`",
            **({"For": owners(kind)} if base is Trait else {}),
            **({} if base in (Status, Stat) else {"Parameters": ", ".join(parameters(kind, base))}),
            "What it does": kind.__doc__.splitlines()[0],
        }
        for name, kind in sorted(types_of(base).items())
    ]
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(row.values() for row in rows)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def refreshed(page):
    """Each table is found by its first heading, which is the name of a kind of mechanic."""
    for base in (*Mechanic.__subclasses__(), Verb):
        old = re.search(rf"^\| {base.__name__} \|.*\n(?:\|.*\n)*", page, re.M)
        if not old:
            raise SystemExit(f"{PAGE.name} has no table that begins with `| {base.__name__} |`")
        page = page.replace(old[0], table(base))
    return page


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
