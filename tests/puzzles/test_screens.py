import pytest

from game.cli.title import title_screen
from game.content.editions import Content, load_catalog
from game.core.geometry import heading
from game.engine.state.commands import Command
from game.engine.turn.run import new_run
from game.floors.staging import stage
from game.puzzles.bundled import bundled_puzzles, find_puzzle, rules
from game.storage.progress import progress_file, read_progress
from game.storage.saves import latest_run
from game.storage.scenes import Scene
from game.storage.settings import Settings
from game.ui.console import Console
from game.ui.inputs import Key
from game.ui.play.autosave import continued_game, new_game
from game.ui.play.ending import RunScreen
from game.ui.play.menus import inventory_items
from game.ui.play.morgue import morgue
from game.ui.play.options import Options
from game.ui.play.session import Session
from game.ui.puzzle.lists import Making, PuzzleList, puzzle_screen
from game.ui.screen import Stack
from game.ui.style import Style, load_palette
from game.ui.watch.monsters.studio import scene_screen

STYLE = Style(load_palette())
STEP = {way: key for key, way in Options().steps.items() if key in "hjklyubn"}


class Player:
    def __init__(self, screen):
        self.stack, self.console = Stack(screen), Console(80, 24)

    def press(self, keys=""):
        """Return the screen's words once it has come to rest."""
        for name in keys.split():
            self.stack.handle(Key(name))
        while self.stack.delay() is not None:
            self.stack.tick()
        self.stack.draw(self.console)
        return " ".join(" ".join("".join(map(chr, row)) for row in self.console.ch).split())

    @property
    def top(self):
        return self.stack.screens[-1]


def opened(name):
    return Player(puzzle_screen(find_puzzle(name), STYLE, Options()))


def test_the_tutorial_is_offered_first_and_is_won_by_the_keys_that_it_names():
    player = Player(title_screen(STYLE, Content()))
    assert "Tutorial" in player.press() and "q Quit" in player.press()
    lessons = [
        "t enter . . . . . . right right right right right",
        "t enter a a",
        "t enter a",
        "t enter . . . . . w enter right right",
        "F enter t enter a a",
        "t enter . . . . . left left left",
    ]
    for keys in lessons:
        assert "Solved in" in player.press(f"enter {keys}"), keys
    assert "finished the tutorial" in player.press("enter")
    assert "Tutorial" not in player.press("enter") and player.top.entries[player.top.selected].key == "n"
    assert len(read_progress()[0]) == 6


@pytest.mark.parametrize("listed", bundled_puzzles().values(), ids=lambda each: each.name)
def test_par_can_be_made_with_the_keys_and_the_caption_fits(listed):
    player = opened(listed.name)
    assert listed.open().caption.split()[-1].strip("{}.") in player.press()
    for command in listed.solution:
        letters = {item.id: letter for letter, item, _ in inventory_items(player.top.session.world)}
        slots = [slot.item for slot in player.top.session.world.hero.slots]
        tool = "twe"[slots.index(command.what)] if command.what in slots else "t"
        keys = {"wait": ".", "tool": tool, "fill": "F", "use": f"i {letters.get(command.what)}"}
        player.press(keys.get(command.verb) or STEP[command.at])
        while command.verb != "move" and command.at and player.top.at != command.at:
            player.stack.handle(Key(STEP[heading(player.top.at, command.at)]))
        if len(player.stack.screens) > 1 or player.top.warned:
            player.press("enter")
    assert f"Solved in {listed.par} moves! That is par." in player.press()


def test_the_tutorial_says_when_a_line_is_wasted():
    assert "There is no win from here." in opened("store").press(". . . . . . . . . . . .")


def test_undo_takes_back_a_key_and_restart_all_of_them():
    player = opened("chalk")
    start = player.press()
    assert "killed by a rat" in player.press("j a . enter")
    assert "move 1 " in player.press("z z") and not player.top.session.world.outcome
    assert player.press("R") == start and read_progress()[0] == {}


def test_time_runs_out():
    assert "Time is up." in opened("cutpurse").press(". " * 14)


def test_hints_go_from_the_idea_to_the_next_move_and_know_a_lost_position():
    player = opened("trowel")
    assert "Make the way through the pit" in player.press("T")
    assert "Next move: aim the trowel at the wall 3 east." in player.press("T")
    assert "Next move:" in player.press("l T") and player.top.session.par.line[0] == Command("move", (1, 0))
    assert "There is no win from here." in opened("feather").press("i enter enter T T")


def test_a_win_that_cannot_be_kept_says_so():
    progress_file().mkdir()
    assert "progress cannot be saved" in opened("chalk").press("t enter a")


def test_the_list_shows_what_is_solved_and_moves_on():
    player = Player(PuzzleList(STYLE, Options()))
    assert "1 of" in player.press("down down enter t enter a esc") and "at par" in player.press()
    assert "Two moves" in player.press("enter")


def test_a_seeds_par_is_proved_behind_the_screen():
    player = Player(Making(3, STYLE, Options()))
    assert "Seed 3" in player.press() and f"par {player.top.session.par.moves}" in player.press()


def test_the_editor_makes_a_puzzle(run):
    picture = "#######\n#@...r#\n#######\n"
    stack = Stack(scene_screen(STYLE, Scene(edition=1, title="Mine", turns=1, map=picture)))
    for name in ("e", "g", "s", "enter"):
        stack.draw(Console(80, 24))
        stack.handle(Key(name))
    assert run("puzzle mine-1.toml --solve")[1].startswith("mine-1.toml: par ")


def doomed(rows, **inventory):
    world = stage(load_catalog(2, [rules()]), rows, {"r": "rat hunting"})
    world.hero.hp, world.hero.inventory = 2, inventory
    return Player(RunScreen(Session(world, STYLE, Options(hints=False, animation=False))))


def test_a_death_shows_the_last_chance_and_it_can_be_watched_and_tried():
    player = doomed(["#########", "#......r#", "#@#####.#", "#...0...#", "#########"])
    text = player.press(". . . . . . enter")
    assert "killed by a rat" in text and "Unused: chalk (ready)" in text and "last chance" in text
    chance = player.top.hindsight.chance
    assert f"{6 - chance.world.turn} turn" in text
    assert "Next: wait." in player.press("left") and "(4 of 6)" in player.press("left")
    assert "You are alive." in player.press("esc w")
    assert "Second chance" in player.press("esc p")
    for command in chance.line:
        player.top.session.do(command)
    assert "Solved" in player.press() and "The lamp goes dark" in player.press("enter")
    assert read_progress()[0] == {}


def test_a_death_on_a_living_floor_names_the_unused_charges_and_a_last_chance():
    world = stage(
        load_catalog(3),
        ["#########", "#......r#", "#@#####.#", "#...0...#", "#########"],
        {"r": "goblin hunting"},
    )
    world.hero.hp, world.hero.inventory = 1, {}
    player = Player(RunScreen(Session(world, STYLE, Options(hints=False, animation=False))))
    for _ in range(12):
        if not world.outcome:
            player.press(". enter")
    text = player.press()
    assert "killed by a goblin" in text and "Unused: chalk" in text and "last chance" in text
    assert "You are alive." in player.press("w")


def test_a_hopeless_death_says_so():
    player = doomed(["#####", "#@.r#", "#####"])
    player.top.session.world.hero.status["recharge"] = 9
    assert "Nothing in the last 1 turn would have saved you." in player.press(". enter")


def test_health_and_oil_by_depth_last_through_a_save():
    world = new_run(load_catalog(1), 1)
    world.hero.at, world.hero.hp, world.hero.stock["oil"] = world.floor.stairs, 11, 222
    screen = new_game(world, STYLE, Settings())
    screen.session.do(Command("descend"))
    while world.offer:
        screen.session.do(Command("choose", what=world.offer[0].name))
    screen.close()
    screen = continued_game(latest_run(None), STYLE, Settings(), Content())
    screen.close()
    assert [depth for depth, *_ in screen.session.depths()] == [1, 2]
    assert "life 11" in " ".join(morgue(screen.session).split()) and "oil    222" in morgue(screen.session)
