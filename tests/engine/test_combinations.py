"""Any two mechanics on one owner work, or are refused with the reason. And everything has its words."""

import random
import re
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import combinations_with_replacement
from typing import get_args

import pytest
from msgspec import structs

from game.content.checks import Checker
from game.content.editions import NEWEST, load_catalog, read_tables
from game.content.entries import entry_of
from game.content.table import Source, Table
from game.core.errors import InputError
from game.core.geometry import DIRECTIONS
from game.engine.foresight.routes import Outlook
from game.engine.state import vocabulary as terms
from game.engine.state.catalog import Breed, Item
from game.engine.state.commands import WAIT, Command, Refused
from game.engine.state.events import Event
from game.engine.state.mechanic import (
    Ability,
    Desire,
    Effect,
    Machine,
    Mechanic,
    Objective,
    Perk,
    Status,
    Trait,
)
from game.engine.turn.advance import advance
from game.engine.turn.belongings import equip
from game.engine.turn.objectives import LOST, MET, standing
from game.engine.turn.relics import grant
from game.engine.turn.stairs import why_not_leave
from game.engine.turn.verbs import Verb, command_for
from game.floors.staging import stage
from game.mechanics.registry import types_of
from game.ui.words.events import sentences
from tests.engine.samples import BEAST, GEAR, GROUND, PLAN, assert_it_saves, modded, play, sample

CATALOG, TABLES = load_catalog(NEWEST), read_tables(NEWEST)
KEYS = {Desire: "desires", Ability: "abilities", Trait: "traits"}
RING = ["###########", "#@...A...r#", "#.##.~.##.#", "#..$.^.A..#", "###########"]
MECHANICS = [(key, sample(kind)) for base, key in KEYS.items() for kind in types_of(base).values()]


def loaded(kind, shape, fields):
    """Return the catalog with one more entry, checked as a mod's would be."""
    table = TABLES.files[kind]["new"] = Table("new", fields, {"": Source("test", "", 2)})
    entry, group = entry_of(kind, table, shape), "breeds" if kind == "monsters" else kind
    catalog = replace(CATALOG, **{group: getattr(CATALOG, group) | {"new": entry}})
    checker = Checker(catalog, TABLES)
    checker.place = kind, "new"
    checker.monster(entry) if kind == "monsters" else checker.item(entry)
    return catalog


def brawl(world, seed, turns=10):
    """Play at random. Each turn is foretold and worded, and the last can be saved."""
    dice = random.Random(seed)
    world.hero.hp = world.hero.max_hp = 500
    for _ in range(turns):
        command = dice.choice([WAIT, Command("move", (1, 0)), Command("move", dice.choice(DIRECTIONS))])
        with suppress(Refused):
            play(world, command)
    assert_it_saves(world)


@pytest.mark.parametrize("first", range(len(MECHANICS)), ids=lambda place: MECHANICS[place][1]["type"])
def test_every_pair_on_a_monster_plays_or_is_refused_with_a_reason(first):
    for seed, second in enumerate(MECHANICS[first:]):
        fields = BEAST | {"foes": ["rat"], "desires": [], "abilities": [], "traits": []}
        for key, mechanic in (MECHANICS[first], second):
            fields[key] = [*fields[key], mechanic]
        fields["desires"] += ["hunt"]
        try:
            catalog = loaded("monsters", Breed, fields)
        except InputError as error:
            assert "only a hero can have" in str(error) or "needs an ability" in str(error)
        else:
            brawl(stage(catalog, RING, {"A": "new hunting", "r": "rat"}), seed)


def test_every_pair_of_traits_on_gear_plays_or_is_refused_with_a_reason():
    for seed, pair in enumerate(
        combinations_with_replacement([m for key, m in MECHANICS if key == "traits"], 2)
    ):
        try:
            catalog = loaded("items", Item, GEAR | {"traits": list(pair)})
        except InputError as error:
            assert "only a monster can have" in str(error)
        else:
            world = stage(catalog, RING, {"A": "jackal hunting", "r": "rat"})
            equip(world, "new")
            brawl(world, seed, 6)


@pytest.mark.parametrize("use", ["throw", "apply"])
@pytest.mark.parametrize("effect", types_of(Effect).values(), ids=lambda kind: kind.type_name())
def test_every_effect_works_on_every_monster_or_is_refused_with_a_reason(effect, use):
    try:
        catalog = loaded(
            "items", Item, GEAR | {"use": use, "power": 0, "effect": sample(effect) | {"turns": 3}}
        )
    except InputError as error:
        assert 'needs use = "throw"' in str(error)
        return
    used = 0
    for seed, breed in enumerate(catalog.breeds):
        world = stage(catalog, RING, {"A": f"{breed} hunting", "r": "rat"})
        world.hero.inventory, world.hero.hp, world.hero.max_hp = {"new": 2}, 400, 500
        for at in ((5, 1), (3, 1), (1, 2)):
            try:
                sentences(catalog, advance(world, command_for(catalog.items["new"], at)))
                used += 1
            except Refused:
                pass
        brawl(world, seed, 3)
    assert used >= len(catalog.breeds)


def test_every_effect_works_in_every_reflex():
    whens = get_args(next(f.type for f in structs.fields(types_of(Trait)["reflex"]) if f.name == "when"))
    items = {
        f"new_{name}": GEAR | {"use": "token", "power": 0, "effect": sample(kind) | {"turns": 3}}
        for name, kind in types_of(Effect).items()
    }
    boons = {
        f"{item}_{when}": {
            "name": "x",
            "rule": "",
            "traits": [{"type": "reflex", "when": when, "item": item}],
        }
        for item in items
        for when in whens
    }
    catalog = modded(items=items, boons=boons, monsters={"new": BEAST | {"hp": 1, "desires": ["hunt"]}})
    for seed, boon in enumerate(boons):
        # One monster crosses the chalk and dies on the spikes, and the others trade blows with the hero.
        legend = {"A": "new hunting", "j": "jackal hunting", "s": "coin on spikes"}
        world = stage(catalog, ["###########", "#jA@A.s..A#", "###########"], legend, hero="warden")
        grant(world, boon)
        world.hero.hp, world.hero.max_hp = 400, 500
        for command in (Command("tool", (8, 1)), Command("move", (-1, 0)), *[WAIT] * 3):
            with suppress(Refused):
                sentences(catalog, advance(world, command), unseen=True)
        brawl(world, seed, 4)


def test_a_reflex_is_refused_an_item_with_no_effect():
    with pytest.raises(InputError, match="item with an effect 'oil'"):
        modded(
            boons={
                "new": {
                    "name": "x",
                    "rule": "",
                    "traits": [sample(types_of(Trait)["reflex"]) | {"item": "oil"}],
                }
            }
        )


def test_every_pair_of_machines_plays_side_by_side():
    grounds = {f"new_{name}": GROUND | {"machine": sample(kind)} for name, kind in types_of(Machine).items()}
    catalog = modded(terrain=grounds)
    for seed, (one, other) in enumerate(combinations_with_replacement(grounds, 2)):
        legend = {"1": f"coin on {one}", "2": f"coin on {other}", "r": "rat hunting", "j": "jackal hunting"}
        world = stage(catalog, ["###########", "#@1212rjjr#", "###########"], legend)
        assert Outlook(world).routes
        brawl(world, seed, 12)
        for at in ((2, 1), (3, 1)):
            if machine := world.floor.land.kind(at).machine:
                count = machine.count(world, at)
                assert at in machine.area(world, at) and (machine.count_words(count) or not count)


@pytest.mark.parametrize("bars", [False, True])
@pytest.mark.parametrize("kind", types_of(Objective).values(), ids=lambda kind: kind.type_name())
def test_every_objective_is_worded_and_decided_on_any_floor(kind, bars):
    try:
        catalog = modded(floors={"new": PLAN | {"objective": sample(kind) | {"bars": bars}}})
    except InputError as error:
        assert bars and "might never open" in str(error)
        return
    objective = catalog.plans["new"].objective
    for legend in ({"A": "jackal hunting", "r": "rat"}, {"A": "oil", "r": "coin"}):
        world = stage(catalog, RING, legend)
        world.floor.plan = "new"
        assert objective.brief(catalog) and isinstance(objective.obstacle(world.floor), str)
        brawl(world, 1)
        assert all(map(world.floor.land.inside, objective.goals(world)))
        assert standing(world) in (0, MET, LOST) and isinstance(objective.progress(world), str)
        assert bool(why_not_leave(world)) == (bars and standing(world) != MET)


def monster(**fields):
    catalog = loaded("monsters", Breed, BEAST | {"desires": ["hunt"], "hp": 99} | fields)
    catalog = replace(catalog, rules={name: rule for name, rule in catalog.rules.items() if name != "pounce"})
    world = stage(catalog, ["########", "#@..A..#", "########"], {"A": "new hunting"})
    return world, [event.kind.name for _ in range(8) for event in advance(world, WAIT)]


def test_a_monster_that_smashes_and_drinks_does_both():
    assert {"smash", "drank"} <= set(monster(abilities=["smash"], traits=[{"type": "drink", "oil": 5}])[1])


def test_a_monster_that_charges_and_smashes_does_both():
    assert {"smash", "charge"} <= set(monster(abilities=["smash", {"type": "charge", "range": 4}])[1])


def test_each_ability_has_a_cooldown_of_its_own():
    shoot, spit = {"type": "shoot", "range": 5, "cooldown": 9}, {"type": "shriek", "loudness": 5}
    assert [kind for kind in monster(abilities=[shoot, spit])[1] if kind != "hurt"][:2] == [
        "shot",
        "shrieked",
    ]


def test_armour_with_a_health_perk_gives_it_while_it_is_worn():
    world = stage(loaded("items", Item, GEAR | {"use": "armour", "perks": {"health": 5}}), RING, {"A": "rat"})
    plain = world.hero.max_hp
    old = equip(world, "new")
    assert world.hero.max_hp == plain + 5
    equip(world, old)
    assert world.hero.max_hp == plain


def test_the_bot_judges_a_weapon_by_what_it_does():
    from game.bots.sparring import is_upgrade

    for power, better in ((99, True), (1, False)):
        world = stage(loaded("items", Item, GEAR | {"power": power}), RING, {"A": "rat"})
        assert is_upgrade(world, "new") == better


def test_everything_has_its_words():
    for base in (Desire, Ability, Trait, Effect, Machine, Objective, Status):
        assert [name for name, kind in types_of(base).items() if not kind.__doc__] == []
    assert all(status.words for status in CATALOG.statuses.values())
    assert all(mood.reason and bool(mood.leads) == bool(mood.board) for mood in terms.MOODS.values())
    assert all(action.words for action in terms.ACTIONS.values())
    assert all(plan.objective.brief(CATALOG) for plan in CATALOG.plans.values() if plan.objective)
    events = [Event(kind, (1, 1), True, "rat", "you", "coin", 1) for kind in terms.EVENT_KINDS.values()]
    silent = {event.kind for event in events if not sentences(CATALOG, [event])}
    # These are flashed on the map, are part of another's sentence, or need details that a rat cannot give.
    assert {kind.name for kind in silent if not kind.shape} <= {
        "killed",
        "surprised",
        "charge",
        "battered",
        "blessed",
        "forced",
    }


def test_all_content_and_every_status_and_machine_have_their_words():
    kinds = [*CATALOG.breeds.values(), *CATALOG.items.values(), *CATALOG.relics.values(), *CATALOG.tiers]
    kinds += [*CATALOG.heroes.values(), *(ground for ground in CATALOG.terrain if ground.dangerous)]
    assert [kind.id for kind in kinds if not kind.rule] == []
    for name in [name for name, status in CATALOG.statuses.items() if not status.numbs]:
        event = Event(terms.EVENT_KINDS["afflicted"], (1, 1), True, whom="rat", what=name)
        assert re.fullmatch(r"The rat \w.*\.", sentences(CATALOG, [event])[0][0]), name
    counting = [kind for kind in types_of(Machine).values() if kind.count is not Machine.count]
    assert [kind for kind in counting if kind.count_words is Machine.count_words] == []


def test_a_floors_status_is_refused_for_a_monster():
    effect = {"type": "afflict", "status": "frozen"}
    with pytest.raises(InputError, match="unknown status 'frozen'"):
        loaded("items", Item, GEAR | {"use": "throw", "power": 0, "effect": effect})


def test_no_two_share_a_name_that_files_store():
    registers = {terms.Mood: terms.MOODS, terms.Action: terms.ACTIONS, terms.EventKind: terms.EVENT_KINDS}
    modules = [module for name, module in sys.modules.items() if name.startswith("game.mechanics.")]
    declared = [value for module in (terms, *modules) for value in vars(module).values()]
    for kind, register in registers.items():
        assert [each for each in declared if isinstance(each, kind) and register[each.name] is not each] == []
    for base in (*Mechanic.__subclasses__(), Verb):
        kinds = {each for each in declared if isinstance(each, type) and base in each.__mro__[1:]}
        kinds = {kind for kind in kinds if issubclass(kind, Verb) == (base is Verb)}
        public = {
            kind
            for kind in kinds
            if kind is not Perk and kind is not Verb and not kind.__name__.startswith("_")
        }
        assert public == set(types_of(base).values())
