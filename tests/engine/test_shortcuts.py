"""Each thing that the engine works out its own quick way, against the plain way."""

from collections import Counter
from random import Random
from zlib import crc32

import numpy as np
import pytest
import tcod.constants
import tcod.los
import tcod.map
from msgspec import structs

from game.boards.flood import UNREACHED, between, flood
from game.boards.ground import ground_of
from game.bots.player import Bot
from game.content.editions import NEWEST, load_catalog
from game.engine.state.boards import Boards
from game.engine.state.fov import SIGHT, field_of_view
from game.engine.state.land import line, positions
from game.engine.state.mechanic import Aim, Trait
from game.engine.state.sheets import Hooks, Sheet
from game.engine.turn.advance import advance
from game.engine.turn.items import aim_of, all_aims, can_aim
from game.engine.turn.noticing import by_id
from game.engine.turn.run import new_run
from game.floors.staging import stage
from game.mechanics.monsters.natures import Flit, Know, Smell
from game.mechanics.registry import types_of

pytestmark = pytest.mark.golden


@pytest.mark.parametrize(
    ("walls", "digest"), [(0.01, 2031373872), (0.05, 950644004), (0.15, 2881221574), (0.4, 3556261146)]
)
def test_the_field_of_view_is_tcods(walls, digest):
    """The digest is of just what 21.2.2 sees. Others differ at a shadow's edge, and 21.2.5 sees less."""
    random, seen = np.random.default_rng(1), 0
    for _ in range(60):
        height, width = random.integers(1, 60, 2).tolist()
        clear = random.random((height, width)) > walls
        x, y = int(random.integers(width)), int(random.integers(height))
        theirs = tcod.map.compute_fov(clear, (y, x), algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
        near = [at for at in positions(theirs) if max(abs(at[0] - x), abs(at[1] - y)) <= SIGHT]
        ours = field_of_view(clear.tobytes(), width, b"\0\1", b"\0\0", (x, y))
        held = [at for at in positions(np.ones_like(clear)) if ours.holds(at)]
        assert sorted(ours.places) == [row * width + column for column, row in held]
        assert not [at for at in set(near) - set(held) if clear[at[::-1]]]
        seen = crc32(str(held).encode(), seen)
    assert seen == digest


def test_a_line_is_tcods():
    for end in np.ndindex(43, 43):
        assert line((21, 20), end) == [tuple(at) for at in tcod.los.bresenham((21, 20), end).tolist()[1:]]


@pytest.mark.parametrize("side", [20, 200])  # On the larger, the second board has only a window.
def test_the_tiles_between_two_goals_are_those_whose_sum_is_small_enough(side):
    ground = ground_of(np.random.default_rng(1).integers(0, 4, (side, side), dtype=np.uint8))
    one, other = flood(ground, {(5, 6): 0}), flood(ground, {(14, 12): 0}, 60)
    sums = one.values.astype(np.int64) + other.values
    assert list(between(one, other, 60)) == np.flatnonzero(sums <= 60).tolist() != []


def test_a_desire_wants_nothing_while_the_goals_that_it_needs_are_missing():
    for seed in range(12):
        world = new_run(load_catalog(), seed, depth=seed % 6 + 1)
        boards = Boards(world, by_id(world))
        for monster in boards.monsters:
            for desire in monster.breed.desires:
                if desire.needs() and not boards.goals(desire.needs()):
                    assert desire.urge(boards, monster) is None


def test_the_steps_from_a_tile_are_never_those_from_the_last():
    floor = new_run(load_catalog(), 1).floor
    for at in (floor.start, floor.start, floor.stairs, floor.start):
        assert np.array_equal(floor.land.steps_from(at).values, floor.land.bare().steps_from(at).values)


def test_hooks_leave_out_only_the_traits_that_do_not_override_them():
    hooks = [name for name in vars(Trait) if not name.startswith("_") and callable(getattr(Trait, name))]
    for kind in types_of(Trait).values():
        trait = kind(**{field.name: 1 for field in structs.fields(kind) if field.required})
        own = {name for base in kind.__mro__[: kind.__mro__.index(Trait)] for name in vars(base)}
        for hook in hooks:
            assert getattr(Hooks((trait,)), hook, None) in (None, (trait,) if hook in own else ())


def test_a_sheet_is_its_breeds_and_follows_a_change_of_breed():
    catalog = load_catalog()
    for breed in catalog.breeds.values():
        sheet = Sheet(breed)
        assert all(getattr(sheet, name, value) == value for name, value in structs.asdict(breed).items())
    rat = by_id(stage(catalog, ["####", "#@r#", "####"], {"r": "rat"}))[0]
    assert not rat.hooks().knows_hero
    rat.breed = structs.replace(rat.breed, traits=(Know(), Smell(ahead=1), Flit(every=2)))
    assert rat.hooks().knows_hero and rat.clone().hooks().erratic and rat.hooks().track == (Smell(ahead=1),)


def test_a_clones_timers_and_counters_are_its_own_even_while_empty():
    hero = new_run(load_catalog(), 1).hero
    assert hero.status == hero.counters == {}
    twin = hero.clone()
    twin.status["a"] = twin.counters["a"] = 1
    twin.clone().status["a"] = twin.clone().counters["a"] = 2
    assert hero.status == hero.counters == {} and twin.status == twin.counters == {"a": 1}


def test_a_near_board_is_given_to_just_those_whom_its_flood_reaches():
    for seed in range(10):
        world = new_run(load_catalog(), seed, depth=3)
        boards, goals = Boards(world, by_id(world)), ((world.floor.stairs, 2), (world.floor.start, 0))
        for monster in boards.monsters:
            for limit in range(0, 30, 3):
                reached = boards.flood(monster.breed.gait, goals, limit).at(monster.at) != UNREACHED
                assert bool(boards.near("ends", monster, lambda: goals, limit)) == reached  # noqa: B023


def test_steps_that_are_mended_after_each_change_are_those_of_a_fresh_land():
    catalog, random = load_catalog(2), Random(3)
    land = new_run(catalog, 1).floor.land
    for _ in range(300):
        spots = [(random.randrange(land.width), random.randrange(land.height)) for _ in range(2)]
        land = land.changed({at: random.randrange(len(catalog.terrain)) for at in spots})
        gait, fresh, (x, y) = random.choice(list(catalog.gaits)), land.bare(), spots[0]
        assert land.ground(gait).steps == fresh.ground(gait).steps
        if land.inside((x, y)):
            ends = (x - 1, y), (x, y + 1)
            assert land.in_reach(*ends, gait) == fresh.in_reach(*ends, gait)


@pytest.mark.parametrize("edition", range(1, NEWEST + 1))
def test_all_aims_are_those_that_trying_every_tile_finds(edition):
    catalog, bot, found = load_catalog(edition), Bot("rote"), Counter()
    world = new_run(catalog, 5, depth=3)
    for turn in range(60):
        land, shared = world.floor.land, {}
        tiles = [(x, y) for y in range(land.height) for x in range(land.width)]
        for item in catalog.items.values() if turn % 15 == 14 else ():
            if item.effect and aim_of(item) is not Aim.SELF:
                aims = all_aims(world, item, shared)
                assert aims == [at for at in tiles if can_aim(world, item, at)], item.id
                found[aim_of(item)] += len(aims)
        world.hero.hp = world.hero.max_hp
        advance(world, bot.command(world))
    assert len(+found) >= 3
