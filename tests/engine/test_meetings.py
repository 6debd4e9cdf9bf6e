"""Every mechanic meets every other on one floor, each with an owner of its own, and the world stays sound.

`test_combinations.py` has the pairs that share an owner.
"""

from contextlib import suppress
from functools import cache

import pytest

from game.core.geometry import heading, reach
from game.engine.state.commands import WAIT, Command, Refused
from game.engine.state.mechanic import Ability, Desire, Effect, Machine, Mechanic, Objective, Status, Trait
from game.engine.state.rules import Rule, Stat
from game.engine.turn.objectives import objective_of
from game.engine.turn.relics import grant
from game.engine.turn.verbs import command_for
from game.floors.staging import stage
from game.mechanics.registry import types_of
from tests.engine.samples import BEAST, GEAR, GROUND, PLAN, assert_it_saves, modded, play, sample

# The first of a pair owns A and 1, and the second B and 2. The way to the hero is over both grounds.
PICTURE = ["##########", "#@.12AB.r#", "#.##.###.#", "#.$..AB..#", "##########"]
OWNERS = {
    "desires": types_of(Desire),
    "abilities": types_of(Ability),
    "traits": {name: kind for name, kind in types_of(Trait).items() if kind.on_monsters},
    "relic": {name: kind for name, kind in types_of(Trait).items() if kind.on_heroes},
    "item": types_of(Effect),
    "ground": types_of(Machine),
    "floor": types_of(Objective),
    "status": types_of(Status),
}
CAST = [(owner, name) for owner, kinds in OWNERS.items() for name in kinds]


def beast(key, kind):
    fields = BEAST | {"hp": 6, "foes": ["rat"], "desires": [], "abilities": [], key: [sample(kind)]}
    fields["desires"] = [*fields["desires"], "hunt"]
    if kind.type_name() == "keep_range":
        fields["abilities"] = [{"type": "shoot", "range": 4}]
    return fields


@cache
def catalog():
    def entries(owner, entry):
        return {f"{owner}_{name}": entry(kind) for name, kind in OWNERS[owner].items()}

    monsters = {"plain": BEAST | {"hp": 6, "desires": ["hunt"]}}
    for key in ("desires", "abilities", "traits"):
        monsters |= entries(key, lambda kind, key=key: beast(key, kind))
    thrown, area = GEAR | {"use": "throw", "power": 0}, {"turns": 3, "radius": 1}
    return modded(
        monsters=monsters,
        boons=entries("relic", lambda kind: {"name": "x", "rule": "", "traits": [sample(kind)]}),
        items=entries("item", lambda kind: thrown | {"effect": sample(kind) | area}),
        terrain=entries("ground", lambda kind: GROUND | {"machine": sample(kind)}),
        floors=entries("floor", lambda kind: PLAN | {"objective": sample(kind)}),
    )


def staged(pair):
    legend = {"r": "rat hunting"}
    for (owner, name), body, tile in zip(pair, "AB", "12", strict=True):
        own = f"{owner}_{name}"
        legend[body] = f"{own if own in catalog().breeds else 'plain'} hunting"
        legend[tile] = f"coin on {own if owner == 'ground' else 'floor'}"
    world = stage(catalog(), PICTURE, legend)
    world.hero.hp, world.hero.max_hp = 400, 500
    for place, (owner, name) in enumerate(pair):
        if owner == "relic":
            grant(world, f"relic_{name}")
        elif owner == "floor":
            world.floor.plan = f"floor_{name}"
        elif owner == "status":
            numbs = OWNERS[owner][name].numbs
            for bearer in [world.floor] if numbs else [world.floor.monsters[5, 1 + 2 * place]]:
                bearer.status[name] = 4
    return world


def nearest(world):
    return sorted(world.floor.monsters, key=lambda at: reach(at, world.hero.at))


def throw(world, item):
    """Aim at a monster if the effect allows that, and otherwise at the ground. Fail if nothing will do."""
    world.hero.inventory[item] = 1
    for at in (*nearest(world), (3, 1), (2, 1), (1, 2), (1, 3), (2, 3), (8, 1)):
        with suppress(Refused):
            return play(world, command_for(world.catalog.items[item], at))
    raise AssertionError(f"{item} could not be used")


def meet(pair):
    world = staged(pair)
    play(world, WAIT)
    for owner, name in pair:
        if owner == "item":
            throw(world, f"item_{name}")
    with suppress(Refused):
        play(world, Command("tool", (1, 2)))
    for _ in range(4):
        try:
            play(world, Command("move", heading(world.hero.at, (nearest(world) or [(1, 1)])[0])))
        except Refused:
            play(world, WAIT)
    if objective := objective_of(world):
        assert isinstance(objective.progress(world), str)
        assert all(map(world.floor.land.inside, objective.goals(world)))
    assert_it_saves(world)


def test_no_mechanic_is_left_out():
    """Rules and stats are left to the editions that list them."""
    every = {kind for base in {*Mechanic.__subclasses__()} - {Rule, Stat} for kind in types_of(base).values()}
    assert {kind for kinds in OWNERS.values() for kind in kinds.values()} == every


@pytest.mark.parametrize("first", CAST, ids="-".join)
def test_every_pair_plays_on_one_floor(first):
    for second in CAST[CAST.index(first) :]:
        try:
            meet((first, second))
        except Exception as error:
            error.add_note(f"The other was {second}.")
            raise
