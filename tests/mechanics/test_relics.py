"""Each relic and tier does what its text says: the same scene is played with it and without."""

from contextlib import suppress

import pytest

from game.content.editions import load_catalog
from game.engine.foresight.routes import Outlook
from game.engine.state.commands import Command, Refused
from game.engine.state.world import TIER
from game.engine.turn.advance import advance
from game.engine.turn.relics import deal_relics, grant, mastery_of
from game.engine.turn.run import new_run
from game.engine.turn.stairs import arrive
from game.engine.turn.verbs import price_of
from game.mechanics.actions.using import RECHARGE
from tests.engine.samples import modded
from tests.scene import Second

CATALOG = load_catalog(2)
FORK = "############# #A....?.....# #.#########@# #...........# #############"
YARD = "########## #........# #.@.....A# #........# ##########"


def lane(row, **legend):
    walls = "#" * (len(row) + 2)
    legend = {"A": "goblin hunting", "r": "rat hunting", "z": "goblin asleep"} | legend
    return Second(f"{walls} #{row}# {walls}", **{key: value for key, value in legend.items() if key in row})


def fork(hazard):
    return Second(FORK.replace("?", hazard), A="goblin hunting")


def told(kind, **fields):
    return lambda scene: len(scene.told(kind, **fields))


def lost(kind):
    return lambda scene: sum(event.amount for event in scene.told("hurt", whom=kind))


def tokens(item):
    return lambda scene: sum(token.item == item for token in scene.floor.tokens.values())


def chalk(at, turns=0):
    return lambda scene: scene.tool(at).wait(turns)


def wait(turns):
    return lambda scene: scene.wait(turns)


def strike(scene):
    return scene.give(Command("move", (-1, 0)))


def frail(scene):
    """Leave the ferret for a golem to kill."""
    scene.one("ferret").hp, scene.one("ferret").delay = 1, 9
    return scene.wait(2)


def reaches_far(scene):
    with suppress(Refused):
        scene.tool((1, 1))
    return scene


def next_floor(scene):
    arrive(scene.world, scene.floor)
    return scene


def carried(item):
    return lambda scene: scene.hero.inventory.get(item, 0)


def hurt_hero(scene):
    scene.hero.hp -= 9
    return scene.wait()


def step_back(scene):
    scene.one("goblin").delay = 4
    return scene.wait().go("e e e").wait(5)


def quickness(scene):
    return -scene.hero.status[RECHARGE]


# By relic: a scene, what is done in it, and a number that the relic makes larger.
SCENES = {
    "tinderbox": (lambda: lane("A......@"), chalk((3, 1), 2), lost("goblin")),
    "flint": (lambda: lane("z8......@"), chalk((4, 1)), lost("goblin")),
    "cracked_bell": (lambda: lane("..A.....@"), chalk((5, 1)), told("afflicted", what="panicked")),
    "mouldy_pouch": (lambda: lane(".AA.....@"), chalk((4, 1)), told("afflicted", what="confused")),
    "pitch_pot": (lambda: lane("..A.....@"), chalk((5, 1), 1), lambda s: -s.one("goblin").at[0]),
    "spool": (lambda: lane("A.......@"), chalk((5, 1), 4), told("caught")),
    "long_arm": (lambda: lane("............@"), reaches_far, tokens("chalk")),
    "quick_wrist": (lambda: lane("...@"), chalk((1, 1)), quickness),
    "slow_sand": (lambda: lane("...@"), chalk((1, 1), 20), tokens("chalk")),
    "judas_chalk": (lambda: lane("AA......@"), chalk((4, 1), 3), told("hurt", who="goblin", whom="goblin")),
    "turncoat": (lambda: lane("AA......@"), chalk((4, 1), 3), told("afflicted", what="confused")),
    "ground_glass": (lambda: lane("A......@"), chalk((3, 1), 2), lost("goblin")),
    "birdlime": (lambda: lane("A......@"), chalk((3, 1), 3), lambda s: -s.one("goblin").at[0]),
    "butchers_hook": (lambda: lane("r^.....@"), wait(1), tokens("carcass")),
    "slit_purse": (lambda: lane("r^.....@"), wait(1), tokens("spoils")),
    "powder_horn": (lambda: lane("r^z....@"), wait(1), lost("goblin")),
    "death_mask": (lambda: lane("Ar^....@"), wait(1), told("afflicted", what="panicked")),
    "corpse_candle": (lambda: lane("r^z....@"), wait(1), lost("goblin")),
    "grave_mould": (lambda: lane("r^z....@"), wait(1), told("afflicted", what="confused")),
    "tripwire": (lambda: lane("r^..8z.....@"), wait(1), lost("goblin")),
    "leech_jar": (lambda: lane("r^..@"), hurt_hero, lambda s: s.hero.hp),
    "tallow": (lambda: lane("r^.....@"), wait(1), lambda s: s.hero.stock["oil"]),
    "ratchet": (lambda: lane("r^.....@"), chalk((5, 1)), quickness),
    "hood": (lambda: lane("..Ar@"), strike, told("afflicted", what="panicked")),
    "dirge": (
        lambda: lane("Oe..@", O="golem hunting", e="ferret"),
        frail,
        told("afflicted", what="panicked"),
    ),
    "tarred_collars": (
        lambda: lane("Oe..@", O="golem hunting", e="ferret"),
        frail,
        lambda s: s.one("golem").delay,
    ),
    "red_hand": (lambda: lane("..r@"), strike, tokens("blood")),
    "skunk_gland": (lambda: lane("AA@"), wait(3), told("hurt", who="goblin", whom="goblin")),
    "briar_skin": (lambda: lane("A@"), wait(1), lost("goblin")),
    "firm_stance": (lambda: lane("A@"), wait(3), lambda s: -s.taken),
    "rams_horn": (lambda: lane(".{A@"), strike, lost("goblin")),
    "spur": (lambda: lane("A.@"), strike, lost("goblin")),
    "salt_shoes": (
        lambda: Second(
            FORK.replace("?", "^").replace("@", ".").replace("#...........#", "#.......@...#"),
            A="goblin hunting",
        ),
        step_back,
        lost("goblin"),
    ),
    "veil": (lambda: Second(FORK.replace("?.....", "....^."), A="goblin hunting"), wait(9), lost("goblin")),
    "painted_lid": (lambda: fork("0"), wait(6), lost("goblin")),
    "earplugs": (lambda: fork("T"), wait(2), lambda s: s.one("goblin").at[0]),
    "war_paint": (lambda: lane("Bz...@", B="stoat hunting", z="rat asleep").sturdy(), wait(1), lost("rat")),
    "metronome": (lambda: lane("B", B="hero on crusher"), wait(6), lost("you")),
    "oil_can": (lambda: lane("rrr^......@"), wait(3), told("killed")),
    "long_fuse": (lambda: lane("z...r|......@"), wait(1), lost("goblin")),
    "whetstone": (lambda: lane("A{.....@"), wait(1), lost("goblin")),
    "barbs": (lambda: lane("A{.....@"), wait(2), lambda s: -s.one("goblin").at[0]),
    "blindfold": (lambda: lane("A.{....@"), lambda s: s.use("coin", (5, 1)).wait(2), lost("goblin")),
    "cats_feet": (lambda: lane(".^@"), strike, lambda s: -s.taken),
    "salamander_skin": (lambda: lane(".*@"), strike, lambda s: -s.taken),
    "old_collar": (
        lambda: Second(YARD, A="goblin hunting"),
        lambda s: next_floor(s).wait(9),
        told("hurt", who="mastiff"),
    ),
    "goat_bell": (
        lambda: Second(YARD, A="goblin hunting"),
        lambda s: next_floor(s).wait(9),
        told("hurt", whom="scapegoat"),
    ),
    "larder": (lambda: lane("@"), next_floor, carried("bait")),
    "trappers_sack": (lambda: lane("@"), next_floor, carried("caltrops")),
    "pyromancer": (lambda: Second(FORK.replace("?", "*"), A="rat hunting"), wait(6), lost("rat")),
    "machinist": (lambda: lane("rrr^......@"), wait(3), told("killed")),
    "dreadlord": (
        lambda: lane("z....A.@"),
        lambda s: s.use("horn").wait(4),
        told("afflicted", what="panicked"),
    ),
    "puppeteer": (lambda: lane("Bz...@", B="stoat hunting", z="rat asleep"), wait(1), told("afflicted")),
    "master_trapper": (lambda: lane("A&.....@"), wait(3), lost("goblin")),
    "artificer": (lambda: lane("r^.....@"), chalk((5, 1)), lambda s: RECHARGE not in s.hero.status),
    "angler": (lambda: Second(FORK.replace("?.....", "..^..."), A="goblin hunting"), wait(9), lost("goblin")),
    "champion": (lambda: lane("r..@"), wait(3), lambda s: -s.taken),
}


@pytest.mark.parametrize("relic", CATALOG.relics)
def test_a_relic_does_what_it_says(relic):
    scene, play, measure = SCENES[relic]
    assert measure(play(scene().carrying(relic))) > measure(play(scene()))


def pack(row, **legend):
    return Second(FORK.replace("A....?", row), **({"A": "goblin hunting", "r": "rat hunting"} | legend))


def chalked():
    return lane("AAA.......@").sturdy()


PAIRS = {
    "butchers_hook blindfold": lambda: pack("BBB.r|", B="jackal hunting"),
    "slit_purse blindfold": lambda: pack("AAA.r|"),
    "painted_lid oil_can": lambda: pack("AAAAA^").sturdy(),
    "earplugs metronome": lambda: pack("AAAAAT").sturdy(),
    "earplugs barbs": lambda: pack("AAAAAT").sturdy(),
    "powder_horn whetstone": lambda: lane("AArr.|.........@"),
    "grave_mould war_paint": lambda: lane("AArr.|.........@"),
    "skunk_gland war_paint": lambda: lane("AAA@").sturdy(),
    "cracked_bell war_paint": chalked,
    "war_paint judas_chalk": chalked,
    "tinderbox birdlime": chalked,
}


@pytest.mark.parametrize("pair", PAIRS)
def test_two_relics_together_do_more_than_the_sum_of_each(pair):
    def harm(*relics):
        scene = PAIRS[pair]().carrying(*relics)
        if PAIRS[pair] is chalked:
            scene.tool((5, 1))
        return sum(event.amount for event in scene.wait(8).told("hurt") if event.whom != "you")

    one, other = pair.split()
    assert harm(one, other) - harm() > max(0, harm(one) - harm()) + max(0, harm(other) - harm())


@pytest.mark.parametrize("hero", CATALOG.heroes)
def test_the_first_offer_opens_three_families_and_later_ones_follow_the_choice(hero):
    for seed in range(12):
        world = new_run(CATALOG, seed, hero)
        first = [CATALOG.relics[name] for name in deal_relics(world, 1)]
        assert all(boon.opens for boon in first) and len({boon.family for boon in first}) == 3
        grant(world, first[1].id)
        later = deal_relics(world, 2)
        assert len(set(later) - {first[1].id}) == 3
        assert CATALOG.relics[later[0]].family == first[1].family


def test_a_relic_that_is_passed_over_is_not_the_next_of_its_family_to_be_offered():
    for seed in range(12):
        world = new_run(CATALOG, seed)
        grant(world, "flint")
        grant(world, "oil_can")
        passed = deal_relics(world, 3)[0]
        grant(world, "larder")
        assert deal_relics(world, 4)[0] != passed


def test_the_third_relic_of_a_family_brings_its_mastery_and_offers_then_follow_another():
    world = lane("@").carrying("flint", "larder", "oil_can").world
    assert "machinist" not in world.hero.relics
    grant(world, "metronome")
    grant(world, "whetstone")
    assert world.hero.relics[3:] == ("metronome", "machinist", "whetstone")
    assert CATALOG.relics[deal_relics(world, 5)[0]].family == "lures"


@pytest.mark.parametrize("hero", CATALOG.heroes)
def test_every_hero_can_earn_every_mastery_and_is_never_offered_one(hero):
    world = new_run(CATALOG, 1, hero)
    assert not any(
        CATALOG.relics[name].mastery for depth in range(1, 40) for name in deal_relics(world, depth)
    )
    assert all(mastery_of(world, boon.family) for boon in CATALOG.relics.values())


def test_a_mastery_is_not_promised_to_a_hero_who_cannot_be_offered_enough():
    strict = modded(2, boons={"artificer": {"mastery": 20}})
    assert mastery_of(new_run(strict, 1), "craft") is None


def test_grave_mould_does_not_feed_on_the_kills_that_it_causes():
    scene = lane("zBy...@", B="stoat hunting", y="rat asleep").carrying("grave_mould").wait(1)
    assert scene.told("killed", who="stoat") and not scene.told("afflicted")


def test_a_champion_strikes_first_only_after_a_wait_and_once_in_three_turns():
    assert lane("rr..@").carrying("champion").wait(3).taken == CATALOG.breeds["rat"].damage
    assert lane("r..@").carrying("champion").go("w").taken == CATALOG.breeds["rat"].damage


def test_a_forecast_includes_relics():
    scene = fork("0").carrying("painted_lid")
    assert [route.fate for route in Outlook(scene.world).routes.values()] == ["dies"]


def test_each_tier_adds_its_rule_and_keeps_the_others():
    worlds = [new_run(CATALOG, 1, tier=tier) for tier in range(6)]
    assert [world.hero.perk("recharge") > 0 for world in worlds] == [False, *[True] * 5]
    assert [price_of(world, "rest") > price_of(worlds[0], "rest") for world in worlds] == [False] * 3 + [
        True
    ] * 3
    assert [world.hero.perk("armour") for world in worlds] == [0] * 5 + [-1]
    for world in worlds[3:5]:
        world.floor.monsters.clear()
        advance(
            world,
            next(
                Command("move", (x - world.hero.at[0], y - world.hero.at[1]))
                for x, y in world.floor.land.ground("hands").neighbours(world.hero.at)
            ),
        )
        for _ in range(111):
            advance(world, Command("wait"))
        assert [m.breed.id for m in world.floor.monsters.values()] == ["stalker"] * (world.tier == 4)


def test_at_the_second_tier_monsters_learn_where_the_ground_kills():
    for tier, survivors in ((0, 0), (2, 1)):
        scene = Second(FORK.replace("A....?", "A...r|"), A="rat hunting", r="rat hunting")
        scene.hero.counters[TIER], scene.hero.relics = tier, ("larder",)
        scene.floor.monsters[1, 1].delay = 6
        assert len(scene.wait(14).all("rat")) == survivors
