"""What the play screen shows of routes, aims, timers and the stairs, in edition 2."""

import pytest

from game.content.editions import load_catalog
from game.engine.state.rules import Offer
from game.engine.turn.placing import lay
from game.engine.turn.relics import grant, mastery_of
from game.engine.turn.run import new_run
from game.engine.turn.verbs import tools
from game.ui.play.detours import next_best
from game.ui.play.menus import inventory_items
from tests.scene import Scene, Second
from tests.ui.play.driver import Player

FORK = "############# #A....^.....# #.#########@# #...........# #############"
STAND = """
###################
#AAA.............@#
##########0########
##########.########
###################
"""
LONG = f"{'#' * 26} #{'@':.<23}A# {'#' * 26}"


def player(picture=FORK, style=None, **legend):
    scene = Second(picture, hero_hp=30, **({"A": "goblin hunting"} | legend))
    return Player(scene.world, **(style or {}))


def words(shown):
    """Return the text under the map as one line."""
    return " ".join(" ".join(row[:58] for row in shown.text.split("\n")[-7:-1]).split())


def test_a_route_is_drawn_whole_and_the_next_best_way_only_while_aiming():
    shown = player()
    assert shown.row(3, 1, 12) == "→→→→→→→→→→→" and "stabs in 12" in shown.text
    assert shown.row(1, 6, 11) == "▲····" and "+21" not in shown.text
    assert "Fears fire" in shown.text
    shown.press("t l l l l")  # An aim that changes nothing.
    assert shown.row(1, 6, 11) == "▲∘∘∘∘" and "+21" in shown.text


def test_the_margin_is_just_what_turns_it():
    shown = player()
    (decision,) = shown.session.outlook().first.plans[0]
    margin, land = next_best(shown.world.floor.land, decision).margin, shown.world.floor.land
    for toll, below in ((margin - 1, True), (margin + 1, False)):
        board = land.board("goblin", (((11, 2), 0),), None, (((5, 3), toll),))
        assert (board.at((1, 2)) < board.at((2, 1))) == below


def test_aiming_shows_the_old_route_faint_and_says_the_result():
    shown = player().press("t")
    assert "1 goblin dies (spikes). Nobody reaches you in 30 turns (was in 12)." in words(shown)
    assert "▲✗" in shown.text and shown.row(3, 5, 9) == "∘∘∘∘" and shown.world.turn == 0
    assert (
        f"chalk in {tools(shown.world)[0].item.recharge - 1}" in shown.press("enter").text
        and "chalk lasts 13" in shown.text
    )


def test_good_aims_are_suggested_only_to_those_who_ask_and_on_the_first_floor():
    for hints, suggestions, depth, helped in (
        (1, 0, 1, True),
        (1, 0, 2, False),
        (0, 1, 2, True),
        (0, 0, 1, False),
    ):
        shown = player("######### #...^...# #.#####.# #@.....A# #.##.#### #....#### #########")
        shown.session.options.hints, shown.session.options.suggestions = hints, suggestions
        shown.world.floor.depth = depth
        assert "dies" not in words(shown.press("t"))  # The first aim is never the answer.
        assert ("Tab suggestion" in shown.text) == helped
        assert not helped or "dies (spikes)" in words(shown.press("tab"))


def test_a_lone_confused_monster_arrives_just_when_it_is_said_to():
    shown = player("############ #@....A....# ############")
    shown.world.hero.inventory = {"madcap": 1}
    assert "1 goblin arrives in 10" in words(shown.press("i enter"))
    assert shown.press("enter" + " ." * 8).world.hero.hp == 30 > shown.press(".").world.hero.hp


def test_an_arrival_that_depends_on_staggering_is_said_to_be_rough():
    scene = Scene("############ #@....A....# ############", A="rat hunting")
    scene.one("rat").status["confused"] = 3
    assert "A random step may change this." in words(Player(scene.world).press("p"))


def test_the_preview_says_when_the_shrine_will_open():
    picture = "########### #AA.5....@# #######3### #######6### ###########"
    assert "The shrine opens." in words(player(picture).press("p"))
    assert "1 over the sigil." in words(player(picture.replace("AA", ".A")).press("p"))


def test_one_who_strikes_and_then_dies_is_said_to_die():
    scene = Second("###### #.A.@# ######", A="rat hunting")
    scene.hero.perks["thorns"] = 9
    assert words(Player(scene.world).press("p")).startswith("1 rat arrives in 1. It then dies (thorns).")


def test_a_death_in_a_brawl_after_the_first_blow_is_not_promised():
    shown = player("############ #zB.....A.@# ############", z="goblin asleep", B="goblin confused")
    assert "may die later" in words(shown.press("p")) and " dies " not in words(shown)


def test_a_token_does_not_hide_the_hazard_that_it_lies_on():
    assert "▲%" in player("####### #@..r.# #######", r="remains on spikes").text


def test_the_piper_is_shown_how_a_fight_with_his_ferrets_ends():
    shown = player("########### #A....eee@# ###########", hero="piper", A="rat hunting")
    assert "1 rat dies (ferret). Nobody reaches you" in words(shown.press("p"))


def test_a_beginner_with_no_good_aim_is_told_where_to_stand():
    shown = player(STAND, hero="thief", A="rat hunting")
    shown.session.options.hints = True
    assert "Try first going 4 west" in words(shown.press("t"))
    assert "die (pit)" in words(shown.press("esc h h h h t tab"))


def test_every_relic_on_offer_is_shown_whole_with_what_it_leads_to():
    world = new_run(load_catalog(2), 1)
    dealt = [boon for boon in world.catalog.relics.values() if not boon.mastery]
    for first in range(0, len(dealt), 3):
        world.offer = tuple(Offer("", boon.id) for boon in dealt[first : first + 3])
        text = " ".join(Player(world).press(".").text.replace("│", " ").split())
        for boon in dealt[first : first + 3]:
            assert boon.rule in text and mastery_of(world, boon.family).rule in text


def test_a_wound_that_will_make_it_limp_is_foretold_and_spares_the_hero():
    shown = player("######### #A.|...@# #########")
    assert "limps up in" in shown.text
    assert not shown.press("a a").world.floor.monsters and shown.world.hero.hp == 30


def test_a_death_by_the_first_blows_is_foretold_while_there_is_time():
    shown = player("######### #A.....@# #########")
    assert "die in" not in shown.text
    shown.world.hero.hp = 5
    assert "stay, and die in 5" in shown.press(".").text


def test_a_machines_count_is_shown_beside_whoever_stands_on_it():
    shown = player("######### #A.....@# #########", A="goblin asleep on crusher")
    x, y = shown.cell((1, 1))
    assert chr(shown.console.ch[y, x]) == "g" and chr(shown.console.ch[y, x + 1]) in "123"


def test_a_hunter_that_is_stuck_does_not_prevent_rest():
    shown = player("############ #AB.......@# ############", B="bones alone")
    shown.world.floor.monsters[2, 1].status["ripen"] = 99
    shown.world.hero.hp = 20
    assert "is blocked" in shown.press(".").text and shown.press("r").world.hero.hp > 20


def test_the_fight_key_stops_when_two_more_such_blows_would_kill():
    shown = player("###### #A@..# ######", A="jelly hunting")
    shown.world.hero.hp, shown.world.hero.max_hp = 8, 12
    assert "too hurt to fight by rote" in words(shown.press("a")) and shown.world.turn == 0


def test_an_items_first_aim_is_not_one_that_hurts():
    shown = player("########## #@0....A.# #........# ##########")
    shown.world.hero.inventory = {"feather": 1}
    letter = inventory_items(shown.world)[0][0]
    assert shown.press(f"i {letter} enter").world.hero.hp == 30


def test_a_relic_is_listed_and_is_named_when_it_acts():
    shown = player("############ #A.....@...# ############")
    grant(shown.world, "pitch_pot")
    assert "Pitch pot" in shown.press("t").mouse((2, 1), "move").text
    assert "Your Pitch pot acts." in words(shown.press("enter"))


def test_the_fight_key_does_not_walk_at_an_archer_while_others_are_coming():
    picture = "########### #@......B.# #........A# ###########"
    shown = player(picture, B="slinger hunting")
    assert shown.press("a").world.hero.at == (1, 1) and shown.world.turn > 0


def test_a_step_into_water_that_would_cost_extra_blows_is_questioned():
    shown = player("###### #A@~.# #....# ######").press("right")
    assert "water would hold you while you take" in words(shown) and shown.world.turn == 0


def test_pushing_past_is_explained():
    shown = player("###### #.A@.# ######", A="sentinel").press("left")
    assert "No blow can hurt the sentinel, so you push past." in words(shown)


def test_the_pedlars_wares_keep_their_letters_and_a_relic_names_its_kin():
    world = new_run(load_catalog(2), 1)
    grant(world, "flint")
    world.hero.inventory["coin"], world.offer = (
        9,
        (Offer("leave"), *(Offer("buy", name) for name in ("horn", "flask", "oil_can"))),
    )
    shown = Player(world).press(".")
    assert "machines, 2 of 3 for Machinist" in shown.text
    shown.press("b b")
    assert [offer.name for offer in world.offer] == ["leave", "buy flask", "buy oil_can"]
    assert shown.press("d").world.hero.relics == ("flint", "oil_can")


def test_the_fight_key_waits_for_one_who_is_bolting_to_its_death_and_exploring_does_not_follow():
    shown = player("################ #@.A...0.......# ################")
    shown.world.hero.inventory["horn"] = 1
    assert "Not with the goblin near" in words(shown.press("i c enter o"))
    assert not shown.press("a").world.floor.monsters and shown.world.hero.at == (1, 1)


def test_exploring_a_known_floor_leads_to_the_monster_that_the_task_is_about():
    shown = player(f"{'#' * 27} #{'@>':.<25}# {'#' * 25}.# #{'A':.<25}# {'#' * 27}", A="rat_king")
    floor = shown.world.floor
    floor.plan, floor.depth, floor.known = "ratways", 3, floor.land
    assert not shown.session.known and shown.press("o o").session.known


def test_the_stairs_key_asks_before_it_leaves_a_task_undone():
    shown = player("####### #@>..A# #######", A="idol")
    shown.world.floor.plan, shown.world.floor.depth = "strongroom", 2
    assert "You have yet to steal the idol" in words(shown.press(">")) and shown.world.floor.depth == 2
    assert not shown.press("> > >").world.offer  # The key that is repeated to get there must not confirm.
    assert "Two stairs lead down" in shown.press("enter").text


def test_the_mouse_aims_and_a_click_uses_the_tool():
    shown = player().press("t").mouse((8, 3), "move")
    assert "dies (spikes)" in words(shown) and not shown.world.floor.tokens
    assert list(shown.mouse((8, 3), "press").world.floor.tokens) == [(8, 3)]


def test_the_fight_key_lets_it_play_out_and_stops_before_the_first_blow():
    assert not player().press("t enter a").world.floor.monsters
    shown = player().press("a")
    assert (shown.world.turn, shown.world.hero.hp) == (11, 30)
    assert len({moment.world.turn for moment, _ in shown.screen.frames}) >= 10


def test_a_preview_warns_of_the_next_turn_too():
    scene = Scene("####### #..A..# #@..AA# #..A..# #######", hero_hp=30, A="jackal hunting")
    assert "next turn if you stay" in words(Player(scene.world).press("p l"))


def test_the_inventory_stays_in_the_sidebar_in_a_crowd():
    kinds = ["rat", "bat", "goblin", "newt", "crab", "ant", "wasp", "moth", "imp", "ghoul", "hound", "wight"]
    letters = "ABCDEFGJKLMO"
    rows = f"{'#' * 16} #@.{letters}# #..{letters}# {'#' * 16}"
    shown = player(rows, **{letter: f"{kind} hunting" for letter, kind in zip(letters, kinds, strict=True)})
    shown.world.hero.inventory = {"flask": 1, "horn": 1}
    assert "horn" in shown.press("esc").text and "flask" in shown.text


def test_a_monster_that_goes_out_of_mind_leaves_a_mark():
    shown = player(
        "############## #......@.....# #.############ #........A#### ##############", A="rat asleep"
    )
    rat = shown.world.floor.monsters[9, 3]
    assert rat not in shown.session.known and rat in shown.press("h h h").session.known
    assert "r?" not in shown.text and "r?" in shown.press("l l").text


def test_timers_are_shown_for_the_held():
    shown = player(LONG)
    shown.world.floor.monsters[24, 1].delay = 4
    assert "held for 3" in shown.press(".").text


def test_a_token_under_a_body_still_shows():
    plain, marked = player(LONG, A="goblin asleep"), player(LONG, A="goblin asleep")
    marked.world.hero.inventory["bait"] = 1
    marked.press("i enter")
    marked.stack.screens[-1].at = marked.world.hero.at
    x, y = marked.press("enter esc").cell(marked.world.hero.at)
    assert marked.world.floor.tokens and (marked.console.bg[y, x] != plain.console.bg[y, x]).any()


def test_a_monster_beyond_the_edge_of_the_view_is_pointed_to():
    shown = player(f"{'#' * 80} #{'@':.<77}A# {'#' * 80}", A="stalker").press(". .")
    assert shown.text.split("\n")[shown.cell((1, 1))[1]][57] == "F"


def test_without_colour_the_cursor_is_the_only_reversed_tile_of_a_blast():
    shown = player("######### #@......# #....A..# #.......# #########", {"colors": "none"}, A="rat asleep")
    shown.world.hero.inventory = {"blasting_pot": 1}
    shown.press("i enter")
    assert (shown.console.bg.min(axis=2) > 200).sum() == 2 and "//" in shown.text


@pytest.mark.parametrize("edition", [1, 2])
def test_aiming_starts_where_it_can_be_done(edition):
    for seed in range(1, 9):
        shown = Player(new_run(load_catalog(edition), seed, "tinker", 8)).press("o o a")
        for keys in ("i enter", "t"):
            shown.press(f"esc esc {keys}")
            assert not any(
                refusal in shown.text for refusal in ("cannot see", "too far", "is solid", "Aim away")
            )


def test_exploring_stops_before_it_wakes_a_sleeper_and_before_an_eels_reach():
    shown = player(LONG, A="goblin asleep")
    shown.world.floor.items[23, 1] = shown.world.floor.noted[23, 1] = "flask"
    assert "one more step, and the goblin will notice you" in words(shown.press("o o"))
    assert shown.world.floor.monsters[24, 1].mood.name == "asleep"
    scene = Scene("########### #@.......B# ######A#### ###########", A="eel on water", B="flask")
    scene.floor.noted = dict(scene.floor.items)
    scene.floor.known = scene.floor.land.bare()
    Player(scene.world).press("o")
    assert not scene.taken and 1 < scene.hero.at[0] < 6


def test_the_stairs_show_each_relic_whole_and_say_what_lies_below():
    world = new_run(load_catalog(2), 1)
    world.floor.monsters.clear()
    world.floor.counters["objective"], world.hero.at = 1, world.floor.stairs
    world.floor.known = world.floor.land.bare()
    shown = Player(world).press(">")
    text = " ".join(shown.text.replace("│", " ").split())
    assert all(world.catalog.relics[offer.thing].rule[:60] in text for offer in world.offer)
    ways = world.catalog.ways(1, 2)
    shown.press("a")
    assert all(plan.name in shown.text and plan.danger in shown.text for plan in ways)
    assert shown.press("b").world.plan is ways[1] and "task:" in shown.text


def test_tab_takes_the_aim_through_the_gap_in_the_middle_of_a_route():
    shown = player(
        "################# #@.............A# ######.###.###### ######..^..###### #################"
    )
    shown.press("t")
    kills = ["dies (spikes)" in words(shown.press(key)) for key in ("", "tab", "tab", "tab")]
    assert any(kills) and not kills[0]


def test_the_warning_says_when_the_hazard_is_underfoot():
    scene = Second("############ #@........A# ############", hero_hp=30, A="goblin hunting")
    lay(scene.floor, [(1, 1)], "fire", 5)
    said = words(Player(scene.world).press("a"))
    assert "The fire under you would hurt" in said and "let them come" not in said
    assert scene.world.hero.hp == 30


def test_the_stairs_key_waits_for_the_pilgrim():
    shown = player("############ #>@.......A# ############", A="pilgrim")
    shown.world.floor.plan, shown.world.floor.depth = "drowned_stair", 4
    assert "On the stairs: choose one" in shown.press(">").text


def test_the_explore_key_keeps_close_to_the_pilgrim_until_he_has_left():
    shown = player(f"{'#' * 22} #@A................>.# {'#' * 22}", A="pilgrim")
    shown.world.floor.plan, shown.world.floor.depth = "drowned_stair", 4
    shown.press("o o")
    assert "task done" in shown.text and shown.world.hero.at[0] >= 16


def test_a_step_onto_the_sigil_is_questioned():
    shown = player("########## #@5.....># ##########").press("l")
    assert "would call 3 of its keepers" in words(shown) and not shown.world.floor.monsters
    assert len(shown.press("enter").world.floor.monsters) == 3


def test_aiming_says_how_long_the_tool_lasts_if_a_relic_has_changed_that():
    scene = Second(FORK, A="goblin hunting").carrying("slow_sand")
    assert ", 28 turns:" in Player(scene.world, size=(120, 40)).press("t").text


@pytest.mark.parametrize(("monster", "rows"), [("goblin hunting", 4), ("goblin asleep", 6)])
def test_in_a_fight_the_news_does_not_cover_the_routes(monster, rows):
    shown = player(A=monster)
    for number in range(6):
        shown.session.say(f"News {number}.")
    shown.stack.draw(shown.console)
    assert "News 5." in shown.text and shown.text.count("News") + shown.text.count("v shows more") == rows


def test_a_preview_follows_bones_that_rise():
    scene = Second("############## #@......A...B# ##############", hero_hp=30, A="bones", B="goblin hunting")
    scene.one("bones").status["ripen"] = 2
    shown = Player(scene.world)
    said = words(shown.press("p"))
    assert "rises in 3" in shown.text and "gone" not in said
    assert "1 revenant will appear." in said and "1 goblin and 1 revenant arrive in" in said


def test_a_preview_counts_the_half_of_a_jelly_that_a_blow_splits_off():
    said = words(player("####### #@A...# #######", A="jelly hunting").press("p l"))
    assert "1 jelly will appear." in said and "2 jellies arrive" in said


def test_pushing_past_onto_a_hazard_is_questioned():
    shown = player("####### #@A...# #######", A="golem hunting on spikes").press("l")
    assert "The spikes would hurt you." in words(shown) and "no blow hurts it" in shown.text
    assert shown.world.hero.at == (1, 1)


def test_a_blow_that_would_set_the_hero_alight_is_questioned():
    scene = Second("####### #@A...# #######", hero_hp=30, A="torchbearer hunting")
    scene.one("torchbearer").hp = 1
    shown = Player(scene.world).press("a")
    assert "After that blow you would take 4 from the fire." in words(shown) and scene.all("torchbearer")


def test_a_lure_on_a_crusher_does_not_hide_its_count():
    shown = player("######### #@.....A# #########", A="bait on crusher")
    assert "▼" in shown.text and shown.text.partition("▼")[2][0].isdigit()


def test_one_who_is_about_to_leave_is_not_shown_losing_its_health():
    assert "P 20♥ leaves in" in player("########## #@A....>.# ##########", A="pilgrim").text
