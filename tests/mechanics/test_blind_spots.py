"""What each monster of edition 2 is said to get wrong, it does; and what it is said to do, it does."""

import pytest

from game.content.editions import load_catalog
from tests.scene import Second

BREEDS = load_catalog(2).breeds
# The way round is 12 steps longer than the way through the ?.
FORK = """
###########
#A...?...@#
#.#######.#
#.#######.#
#.#######.#
#.#######.#
#.#######.#
#.........#
###########
"""
# By monster: the hazards that it walks onto, and some that it goes round.
PRICES = {
    "rat": ("|Z", "^T"),
    "bat": ("T^0", "{Y"),
    "wasp": ("T^", "{"),
    "goblin": ("", "^|TY"),
    "hound": ("^T", ""),
    "chief": ("^T", ""),
    "golem": ("^T", ""),
    "ogre": ("^{", "T0"),
    "hedgehog": ("^{", "T"),
    "newt": ("TY", "^"),
    "seer": ("TY", ""),
    "crab": ("^U", "T"),
    "jelly": ("^T0", ""),
    "flow": ("^T0", ""),
    "keeper_raging": ("^T", ""),
    "keeper": ("", "^T"),
    "rat_king": ("", "^T"),
    "mole": ("^T", ""),
    "delver": ("^T", ""),
    "bride": ("", "^T"),
    "worm": ("", "^T"),
    "queen": ("|Z", "^"),
    "salamander": ("8Y", "^"),
    "spider": ("U}0", "^"),
    "sapper": ("^T", ""),
    "puffball": ("YZ", "{"),
    "moth": ("YZ", "T"),
    "shade": ("TYZ", ""),
    "bull": ("T", "^"),
    "tracker": ("^T", ""),
    "barghest": ("^T0", ""),
}


def unarmed(monster):
    monster.status |= {ability.timer_name(): 99 for ability in monster.breed.abilities}
    return monster


def hunt(monster, hazard):
    scene = Second(FORK.replace("?", hazard), A=f"{monster} hunting").sturdy()
    return scene, unarmed(scene.one(monster))


@pytest.mark.parametrize("monster", PRICES)
def test_what_it_walks_onto(monster):
    for hazards, crosses in zip(PRICES[monster], (True, False), strict=True):
        for hazard in hazards:
            scene, hunter = hunt(monster, hazard)
            assert (scene.wait(2).track(hunter)[0] == (2, 1)) == crosses, hazard


@pytest.mark.parametrize("monster", ["otter", "crier", "wight", "stalker", "ebb"])
def test_the_timid_cross_three_hazards_sooner_than_chalk(monster):
    def first_step(monster):
        scene = Second(FORK.replace("..?..", "^.^.^"), A=f"{monster} hunting")
        hunter = unarmed(scene.one(monster))
        return scene.tool((9, 2)).track(hunter)[0]

    assert (first_step(monster), first_step("jackal")) == ((2, 1), (1, 2))


@pytest.mark.parametrize("monster", ["goblin", "raider", "bomber"])
def test_goblins_fear_fire_more_than_chalk(monster):
    for hazard, step in (("Y", (1, 2)), ("^", (2, 1))):
        scene, hunter = hunt(monster, hazard)
        assert scene.tool((9, 2)).track(hunter)[0] == step


def test_a_flanker_takes_a_hazard_to_keep_out_of_its_leaders_lane():
    scene = Second(FORK.replace("?", "^").replace("#.#######.#", "#A#######.#", 1), A="jackal hunting")
    assert scene.wait(6).told("killed", whom="jackal")


def test_two_of_a_pack_who_meet_head_on_change_places():
    scene = Second(FORK.replace("A...?", "BA..^"), A="goblin hunting", B="ogre hunting")
    goblin, ogre = scene.one("goblin"), scene.one("ogre")
    goblin.pack = ogre.pack
    scene.wait()
    assert (goblin.at, ogre.at) == ((1, 1), (2, 1))


def test_an_imp_runs_blind_to_chalk_and_rubs_it_out():
    scene, _ = hunt("imp", "^")
    assert scene.tool((7, 1)).wait(7).told("hurt", what="spikes") and not scene.floor.tokens


def test_ghouls_follow_their_dead_onto_the_hazard():
    scene = Second(FORK.replace("A...?", "AAB.{"), A="ghoul hunting", B="ghoul hunting hurt")
    assert len(scene.tool((9, 2)).wait(9).told("hurt", what="brambles")) > 1
    assert "ravenous" in scene.moods(scene.all("ghoul")[0])


@pytest.mark.parametrize(
    ("eater", "prey"),
    [("stoat", "rat"), ("toad", "rat"), ("spider", "bat"), ("ant", "goblin"), ("raider", "ant")],
)
def test_it_turns_on_its_prey_before_the_hero(eater, prey):
    scene = Second("############ #B.A......@# ############", A=f"{eater} hunting", B=f"{prey} asleep")
    assert scene.wait(4).told("hurt", who=eater, whom=prey) and not scene.taken


@pytest.mark.parametrize("archer", ["slinger", "seer"])
def test_an_archer_hits_whoever_is_in_the_way(archer):
    scene = Second("####### #A.B.@# #######", A=f"{archer} hunting", B="ogre hunting")
    assert scene.wait().told("hurt", who=archer, whom="ogre")


def test_an_ogre_hits_its_friends_and_cannot_be_dodged():
    scene = Second("##### #..B# #A@.# #...# #####", A="ogre hunting", B="goblin hunting").go("e")
    assert scene.told("hurt", who="ogre", whom="you")
    assert scene.wait(2).told("hurt", who="ogre", whom="goblin")


def test_a_pack_bolts_when_its_chief_falls():
    scene = Second("######## #..BA@.# ########", A="chief hunting hurt", B="goblin hunting")
    scene.one("goblin").pack = scene.one("chief").pack
    assert scene.hit(scene.one("chief")).moods(scene.one("goblin")) == ["panicked"]


def test_a_bomber_hurts_all_beside_it():
    scene = Second("###### #BA@.# ######", A="bomber hunting", B="goblin hunting")
    assert {event.whom for event in scene.hit(scene.one("bomber")).told("hurt", who="bomber")} == {
        "you",
        "goblin",
    }


@pytest.mark.parametrize("monster", ["sapper", "bull"])
def test_it_jams_a_trap_but_not_a_machine_on_a_beat(monster):
    for glyph, after in (("^", "rubble"), ("Y", "vent")):
        scene = (
            Second(f"############ #A{glyph}.......@# ############", A=f"{monster} hunting").sturdy().wait()
        )
        assert scene.ground((2, 1)) == after


def test_the_delver_digs_the_straight_way_over_whatever_is_on_it():
    scene = Second(
        "######### #A#.^.#@# #.#####.# #.#####.# #.#####.# #.#####.# #.......# #########", A="delver hunting"
    )
    scene.wait(20)
    assert scene.told("hurt", whom="delver", what="spikes") and scene.ground((2, 1)) != "wall"


def test_the_bride_takes_a_hazard_only_while_her_groom_leads():
    def hurt(picture):
        scene = Second(picture, A="bride hunting", B="groom hunting")
        scene.one("bride").pack = scene.one("groom").pack
        return bool(scene.wait(24).told("hurt", whom="bride", what="spikes"))

    assert hurt("############ #A....^...@# #B########.# #..........# ############")
    assert not hurt("############ #B....^...@# #A########.# #..........# ############")


def test_the_worm_burns_when_it_is_led_back_over_its_tail():
    scene = Second("######### #.A....@# #########", A="worm hunting").wait(4)
    assert not scene.told("hurt", whom="worm")
    scene.hero.at = (1, 1)
    scene.floor.packs[scene.one("worm").pack].target = (1, 1)
    assert scene.wait(8).told("hurt", whom="worm", what="fire")


def test_the_groom_cannot_be_hurt():
    scene = Second("######## #.A@.#B# ########", A="groom on crusher", B="bride").wait(3)
    assert scene.one("groom").hp == scene.catalog.breeds["groom"].hp


def test_a_mender_leaves_the_hero_for_a_wounded_friend():
    scene = Second("########## #B..A...@# ##########", A="mender hunting", B="ogre hurt asleep")
    assert scene.wait(4).told("healed", who="mender", whom="ogre")


def test_a_boar_charges_into_a_hazard_that_it_knows():
    scene = Second("######### #A..@.^.# #.......# #########", A="boar hunting").wait().go("s")
    assert scene.told("hurt", whom="boar", what="spikes")


def test_bones_rise_unless_they_are_broken():
    scene = Second("#### #A@# ####", A="revenant hunting hurt")
    assert scene.hit(scene.one("revenant")).all("bones") and scene.wait(9).all("revenant")


def test_a_sentinel_can_be_led_from_its_post():
    scene = Second("############# #A....@.....# #############", A="sentinel hunting").wait(3)
    assert scene.one("sentinel").at[0] > 2
    assert scene.go("e e e").wait(12).one("sentinel").at[0] <= 2


@pytest.mark.parametrize(("monster", "column"), [("goat", 1), ("cutpurse", 3)])
def test_the_shy_keep_away(monster, column):
    scene = Second("########## #.....A.@# ##########", A=f"{monster} hunting").wait(9)
    assert scene.one(monster).at == (column, 1)


def test_the_limping_keeper_runs_and_drops_the_lodestone():
    scene = Second("###### #.A@.# ######", A="keeper_fleeing hunting hurt")
    keeper = scene.one("keeper_fleeing")
    assert scene.wait().moods(keeper) == ["fleeing"]
    assert scene.go("w").hit(keeper).hit(keeper).hero.inventory == {"lodestone": 1}


def test_a_reeve_makes_for_the_stairs_and_not_for_the_hero():
    scene = Second("################ #>...A........@# ################", A="reeve hunting").wait(5)
    assert scene.one("reeve").at == (1, 1)
    scene.hero.stock["oil"] = 0  # Or a hero who dared not pass would stand there for ever.
    assert scene.wait(5).one("reeve").at == (6, 1)


def test_hunters_want_the_pilgrim_more_than_the_hero():
    scene = Second("######### #P..A..@# #########", A="jackal hunting", P="pilgrim").wait(4)
    assert scene.told("hurt", who="jackal", whom="pilgrim")


@pytest.mark.parametrize(
    "boss", ["rat_king", "delver", "ebb", "flow", "bride", "bull", "worm", "keeper", "keeper_raging", "golem"]
)
def test_no_weapon_hurts_a_boss_but_the_ground_does(boss):
    scene = Second("###### #.A@.# ######", A=f"{boss} on crusher")
    monster = scene.one(boss)
    monster.delay = 9
    assert scene.use("blasting_pot", (1, 1)).told("hurt", who="you", whom=boss)[0].amount == 0
    assert scene.wait(3).told("hurt", whom=boss, what="crusher")


def test_every_monster_has_a_blind_spot_of_its_own_or_a_rule_of_its_own():
    lines = [(breed.rule, breed.blind_spot) for breed in BREEDS.values()]
    assert all(all(pair) for pair in lines) and len(set(lines)) == len(lines)


@pytest.mark.parametrize(("monster", "swayed"), [("goblin", True), ("tracker", False), ("barghest", False)])
@pytest.mark.parametrize("trick", ["trail", "horn", "madcap", "musk", "pilgrim"])
def test_nothing_fools_frightens_or_turns_the_steadfast(monster, swayed, trick):
    last = "P" if trick == "pilgrim" else "."
    scene = Second(
        f"############# #{last}...A.....@# #############", hero="thief", A=f"{monster} hunting", P="pilgrim"
    )
    hunter = scene.one(monster)
    if trick == "trail":
        scene.tool((8, 1))
    elif trick == "pilgrim":
        scene.wait(2)
    else:
        scene.wait(3).use(trick, hunter.at)
    assert (hunter.mood.name != "hunting" or "musky" in hunter.status) == swayed


def test_the_shy_are_not_afraid_of_a_hunter_in_a_cage():
    scene = Second("########## #B7A...#@# ##########", A="cutpurse", B="falcon").wait(4)
    assert scene.one("falcon").mood.name == "caged" and scene.one("cutpurse").mood.name != "wary"
