import random

import pytest

from game.bots.travel import threats
from game.content.editions import NEWEST, load_catalog
from game.core.wording import listed, with_article
from game.engine.state.world import Token
from game.engine.turn import run
from game.engine.turn.knowledge import look_around
from game.engine.turn.placing import cover
from game.ui.inputs import RUN_KEYS, STEP_KEYS, Key, Mouse
from game.ui.play.options import ACTIONS
from tests.first_edition import CATALOG, new_run, stage
from tests.scene import Scene
from tests.ui.play.driver import Player

BITE = CATALOG.breeds["hound"].damage
CHASE = "########## #@.....A.# ##########"


def player(picture=CHASE, hero_hp=50, **legend):
    return Player(Scene(picture, hero_hp, **(legend or {"A": "hound hunting"})).world)


def test_the_screen_always_has_depth_seed_and_turn():
    text = Player(new_run(4294967295)).press(". .").text
    assert "Depth 1" in text and "seed 4294967295" in text and "turn 2" in text


def test_a_monster_shows_its_mood_and_route():
    shown = player()
    assert shown.row(1, 1, 9) == "@←←←←←h·"
    assert "hunting" in shown.text and "bites in 6" in shown.text


def test_tab_lays_its_board_on_the_map_and_esc_takes_it_off():
    shown = player().press("tab")
    assert shown.row(1, 1, 9) == "@1234←h7" and "hound's hunt board" in shown.text
    assert shown.press("tab").row(1, 1, 9) == "@··×·←h·"
    assert shown.press("esc").row(1, 1, 9) == "@←←←←←h·" and shown.world.turn == 0


def test_a_board_shows_nothing_of_the_unknown():
    shown = player("########## #@..A#...# ####...#.# ##########").press("tab")
    assert shown.row(1, 6, 9) == "   "


def test_a_preview_takes_no_turn_until_it_is_confirmed():
    shown = player("###### #@.A.# ######").press("p l")
    assert f"You take {BITE} now, and {BITE} next" in shown.text and shown.world.turn == 0
    assert shown.press("enter").world.hero.hp == 50 - BITE


def test_aiming_previews_the_new_steps():
    shown = player()
    shown.world.hero.inventory["decoy"] = 1
    shown.press("i a l")
    assert "lured" in shown.text and shown.world.turn == 0
    assert list(shown.press("enter").world.floor.tokens) == [(8, 1)]


def test_looking_gives_the_rule_and_the_damage_both_ways():
    side = " ".join(line[56:].strip() for line in player().press("x").text.splitlines())
    assert "Follows your scent" in side and "You deal 5, and kill in 3." in side
    assert f"It deals {BITE}, and kills in {-(-50 // BITE)}." in side


def test_hovering_describes_and_clicking_travels():
    shown = player("######## #@...F.# ########", F="firepot")
    assert "Firepot" in shown.mouse((5, 1), "move").text
    assert shown.mouse((6, 1), "press").world.hero.at == (6, 1) and shown.world.hero.inventory == {
        "firepot": 1
    }


def test_a_fatal_step_must_be_confirmed_and_the_end_names_the_killer():
    shown = player("###### #@.A.# ######", hero_hp=2).press("l l l")
    assert "That would kill you" in shown.text and shown.world.turn == 0
    text = shown.press("enter l l").text
    assert "killed by a hound on depth 1" in text and "--seed 0" in text
    assert not shown.press("enter").stack.screens


def test_a_warning_lapses_when_something_else_is_done():
    shown = player("##### #.@^# #####").press("l . enter")
    assert shown.world.hero.at == (2, 1)


def test_exploring_stops_for_real_danger_only():
    assert player().press("o").world.turn == 0
    shown = player("########### #@......$.# ########..# #~A~......# ###########", A="eel on water")
    for _ in range(4):
        shown.press("o")
    assert shown.world.hero.inventory == {"coin": 1}


def test_travel_stops_short_of_a_trap():
    shown = player("####### #@.^.># #######").press(">")
    assert shown.world.hero.at == (2, 1) and "stop short of the spike trap" in shown.text


def test_running_follows_a_corridor_to_its_fork():
    shown = player("####### #@..### ###.### #.....# #######").press("L")
    assert shown.world.hero.at == (3, 3)


def test_resting_says_what_it_cost():
    shown = player("### #@# ###")
    shown.world.hero.hp = 42
    assert "You rest: 8 health for 27 oil." in shown.press("r").text


def test_the_stairs_offer_a_boon():
    shown = player("###### #@..># ######").press(">")
    assert "On the stairs: choose one" in shown.text
    assert "Depth 2" in shown.press("a").text and len(shown.world.hero.relics) == 1
    assert "∘" not in shown.text


def test_a_boon_cannot_be_skipped():
    assert "On the stairs: choose one" in player("###### #@..># ######").press("> esc l").text


def test_victory():
    world = new_run(1, depth=12)
    world.hero.inventory["lodestone"] = 1
    assert "escaped with the Lodestone" in Player(world).press(">").text


def test_hints_can_be_turned_off():
    assert "The arrows are" in Player(Scene(CHASE, A="hound hunting").world, hints=True).press(".").text
    assert "The arrows are" not in Player(Scene(CHASE, A="hound hunting").world, hints=True).press("T .").text


@pytest.mark.parametrize(
    ("key", "says"), [("?", "Lodestone"), ("m", "jackal"), ("v", "Messages"), ("@", "Warden")]
)
def test_each_page_opens_and_esc_closes_it(key, says):
    shown = Player().press(key)
    assert says in shown.text and len(shown.press("esc").stack.screens) == 1


def test_a_long_log_never_covers_the_hero():
    rows = ["#" * 9, *["#.......#"] * 30, "#..AAA..#", "#..A@A..#", "#" * 9]
    shown = player(" ".join(rows), 500, A="raider hunting alone").press(".")
    assert shown.row(shown.world.hero.at[1], shown.world.hero.at[0], shown.world.hero.at[0] + 1) == "@"


def mash(seed, presses, edition=1, **looks):
    dice = random.Random(seed)
    world = run.new_run(load_catalog(edition), seed, depth=seed % 12 + 1)
    world.hero.inventory = {
        name: 3 for name, item in world.catalog.items.items() if item.use in ("throw", "apply")
    }
    shown = Player(world, **looks)
    keys = [*STEP_KEYS, *RUN_KEYS, *"abcdefghilmnopqrstuvwx", *["o", "i", "enter", "esc"] * 8]
    keys += [key for action, (key, _) in ACTIONS.items() if action != "quit"]
    keys += ["z", "R", "tab", "t", "w", "e"] * (edition > 2)
    for _ in range(presses):
        cell = dice.randrange(shown.console.width), dice.randrange(shown.console.height)
        mouse = Mouse(cell, dice.choice(["move", "press", "wheel_up"]), "left")
        shown.send(mouse if dice.random() < 0.1 else Key(dice.choice(keys)))
        if not shown.stack.screens:
            break
    return shown


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("edition", [1, NEWEST])
def test_random_keys_never_crash(edition, seed):
    looks = [{}, {"size": (170, 50)}, {"ascii": True, "colors": "none"}][seed % 3]
    shown = mash(seed, 300, edition, **looks)
    assert shown.world.turn > 0
    assert shown.text.isascii() or not looks.get("ascii")


def test_the_same_seed_and_keys_give_the_same_game():
    assert mash(0, 150).text == mash(0, 150).text


def test_the_fight_key_lets_them_come_and_strikes_first():
    shown = player().press("a a")
    assert shown.world.hero.hp == 50 - BITE and [
        m.max_hp - m.hp for m in shown.world.floor.monsters.values()
    ] == [5]


def test_a_whole_run_by_the_automatic_keys():
    world = new_run(2)
    world.hero.hp = world.hero.max_hp = 10**6
    world.hero.perks |= {"might": 99, "surefoot": 1, "fireproof": 1}
    shown = Player(world)
    for _ in range(900):
        world.hero.stock["oil"] = 500
        shown.press(
            "a"
            if world.offer or threats(world) or "in the way" in shown.session.log[-1].text
            else "> o"
            if world.catalog.rules["counts_finds"].is_all_found(world)
            or "Nothing is left" in shown.session.log[-1].text
            else "o"
        )
        if world.floor.depth == 5:
            break
    assert world.floor.depth == 5


def test_the_fight_key_stops_when_you_are_badly_hurt():
    shown = player("#### #@A# ####")
    shown.world.hero.hp = 16
    assert "too hurt" in shown.press("a").text and shown.world.turn == 0


def test_the_fight_key_stops_on_a_marked_tile():
    assert player("#### #@A# ####", A="sentry hunting").press("a a a").world.turn == 1


def test_nobody_rests_in_a_fire():
    world = stage(["#####", "#@..#", "#####"])
    cover(world.floor, [world.hero.at], "fire", 9)
    world.hero.hp = 2
    assert "you would be hurt" in Player(world).press("r").text and world.turn == 0


def test_a_board_does_not_point_out_unseen_prey():
    world = stage(
        ["########", "#@...s.#", "######.#", "#....r.#", "########"], {"s": "stoat", "r": "rat asleep"}
    )
    world.floor.known = world.floor.land
    player = Player(world).press("tab")
    assert "steps to its prey, out of" in player.text and player.row(3, 1, 7) == "······"


def test_the_fight_key_gives_a_safe_last_blow_however_hurt():
    shown = player("#### #@A# ####")
    shown.world.hero.hp = shown.world.floor.monsters[2, 1].hp = 1
    assert not shown.press("a").world.floor.monsters


def test_the_fight_key_keeps_off_a_decoy():
    shown = player("####### #@...A# #######", A="sentry asleep")
    shown.world.floor.tokens[2, 1] = Token("bait", 9)
    assert shown.press("a").world.hero.at == (1, 1) and shown.world.turn == 1


def test_exploring_leaves_what_lies_in_harm_and_names_it():
    world = stage(["#######", "#@.;.>#", "#######"])
    world.floor.items |= {(3, 1): "javelin", (4, 1): "mail", (2, 1): "sword"}
    look_around(world)
    shown = Player(world).press("o")
    assert "Nothing is left but a javelin and a mail shirt" in shown.text and world.turn == 0
    assert "just like it" in shown.press("l g").text


def test_aiming_says_what_they_would_lose():
    shown = player("####### #@...A# #######", A="rat asleep")
    shown.world.hero.inventory = {"blasting_pot": 1}
    assert "1 rat dies (blasting pot)." in shown.press("i enter").text


def test_the_stairs_key_stays_put_without_the_lodestone():
    shown = Player(new_run(1, depth=12))
    shown.world.hero.at = shown.world.floor.land.ground("hands").neighbours(shown.world.hero.at)[0]
    assert "no leaving without" in shown.press(">").text and shown.world.turn == 0


@pytest.mark.parametrize("key", ["a", ">"])
def test_no_key_of_convenience_walks_into_a_web_under_attack(key):
    shown = player("######## #@&>.A.# ########", A="slinger hunting")
    assert "short of the web" in shown.press(key).text and shown.world.turn == 0


def test_the_fight_key_spends_no_turn_on_what_it_cannot_reach():
    shown = player("###### #@#.A# ######", A="rat asleep")
    shown.world.hero.perks["sense"] = 5
    shown.press(".")
    assert "nothing in sight" in shown.press("a").text and shown.world.turn == 1


def test_names_are_listed_as_in_a_sentence():
    assert [listed(list(names)) for names in ("", "a", "aba", "abc")] == ["", "a", "a and b", "a, b and c"]
    assert with_article("hourglass") == "an hourglass"


@pytest.mark.parametrize("size", [(80, 24), (170, 50)])
@pytest.mark.parametrize(
    ("keys", "under"), [("", "@"), ("l", "@"), ("x", "h"), ("p l", "·"), ("i", "▸"), ("x esc", "@")]
)
def test_the_cursor_rests_on_what_is_in_focus(size, keys, under):
    world = Scene(CHASE, A="hound asleep").world
    world.hero.inventory["decoy"] = 1
    shown = Player(world, size).press(keys)
    x, y = shown.stack.cursor_at()
    assert chr(shown.console.ch[y, x]) == under


def test_a_letter_of_another_alphabet_gets_a_hint_unless_it_is_bound():
    assert "Latin layout" in player().press("щ").text and "Latin" not in player().press("é z").text
    shown = player()
    shown.session.options.bind("wait", "ю")
    assert "Latin" not in shown.press("ю").text and shown.world.turn == 1
