"""Content made up on the spot for any mechanic, and the checks that every turn with it must pass."""

from typing import Literal, get_args, get_origin

from msgspec import structs

from game.content.editions import NEWEST, catalog_of, read_tables
from game.content.table import Source
from game.engine.foresight.forecast import forecast
from game.engine.turn.advance import advance
from game.storage.snapshot import snapshot_of, world_of
from game.ui.words.events import sentences
from game.ui.words.minds import intention

NAMES = {
    "monster": "rat",
    "gait": "walk",
    "errand": "rounds",
    "group or monster": "rat",
    "item": "coin",
    "item with an effect": "glass",
    "terrain": "fire",
    "status": "confused",
    "term": {"coin": 2, "hero": 1, "fire": -3},
}
BEAST = {"name": "beast", "glyph": "A", "color": "red", "rule": "", "side": "odd", "hp": 12, "damage": 2}
GEAR = {"name": "gear", "glyph": ")", "color": "red", "rule": "", "use": "weapon", "power": 3}
GROUND = {"name": "x", "glyph": "x", "ascii": "x", "color": "red", "damage": 1, "hazard": True}
PLAN = {"name": "x", "act": "cellars", "depths": [1], "generator": "maze"}


def sample(kind):
    """Return a mechanic as content would give it, with something for each field that it needs."""

    def value(field):
        if get_origin(field.type) is Literal:
            return get_args(field.type)[-1]
        return (
            NAMES[kind.refers[field.name]]
            if field.name in kind.refers
            else {bool: True, str: "x"}.get(field.type, 3)
        )

    return {"type": kind.type_name(), **{f.name: value(f) for f in structs.fields(kind) if f.required}}


def modded(edition=NEWEST, **files):
    """Return an edition with entries added to several of its files, read as a mod's would be."""
    tables = read_tables(edition)
    for kind, entries in files.items():
        tables.add(kind, entries, Source("test", "", 2))
    return catalog_of(tables, edition, ())


def play(world, command):
    """Foretell a turn, play it and word it. It may raise `Refused`."""
    assert all(intention(world.catalog, plans, []) for plans in forecast(world, command).plans.values())
    sentences(world.catalog, advance(world, command), unseen=True)
    monsters = world.floor.monsters
    assert all(at == each.at and 0 < each.hp <= each.max_hp for at, each in monsters.items())
    assert world.hero.at not in monsters


def assert_it_saves(world):
    snapshot = snapshot_of(world)
    assert snapshot_of(world_of(snapshot, world.catalog)) == snapshot
