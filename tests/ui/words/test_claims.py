"""Whatever the screen says of the coming turns comes true, if the hero waits and nobody unknown is about."""

import re
from collections import Counter

import pytest

from game.bots.choices import likely_aims, usable
from game.bots.player import Bot
from game.content.editions import NEWEST, load_catalog
from game.engine.foresight.forecast import Forecast
from game.engine.foresight.routes import HORIZON, Outlook
from game.engine.state.commands import WAIT, Command
from game.engine.state.events import YOU
from game.engine.state.vocabulary import HURT
from game.engine.turn.advance import advance
from game.engine.turn.knowledge import known_monsters
from game.engine.turn.run import new_run
from game.engine.turn.verbs import command_for
from game.floors.staging import stage
from game.ui.words.routes import fate, verdict
from tests.scene import Second
from tests.ui.play.driver import Player

SEEDS = range(24, 36)  # One for each depth. On the last, a death calls others, who arrive first.


class Future:
    """What really happens. The hero is kept alive after the first turn, as routes run on past its death."""

    def __init__(self, world, command, turns):
        real = world.fork()
        self.monsters = {monster.id: monster for monster in real.floor.monsters.values()}
        self.wounds, self.blows, self.gone, self.turns = [], [], {}, 0
        while self.turns < turns and not real.outcome:
            played = Forecast(real, WAIT if self.turns else command)  # It is no rehearsal, so all take part.
            self.turns += 1
            self.wounds += [(self.turns, event) for event in played.events if event.kind is HURT]
            self.blows += [(self.turns, n, each.whom) for n, blows in played.blows.items() for each in blows]
            self.monsters |= {monster.id: monster for monster in real.floor.monsters.values()}
            self.gone = {n: self.turns for n, monster in self.monsters.items() if monster.hp <= 0} | self.gone
            real.hero.hp = real.hero.max_hp = 10**6
            real.offer = ()  # A choice, such as of an ability to hone, takes no turn.
        self.died_at_once = real.outcome == "died" and self.turns == 1

    def taken(self, first, last, by=""):
        wounds = (each for turn, each in self.wounds if first <= turn <= last and each.whom == YOU)
        return [wound.amount for wound in wounds if not by or bool(wound.who) == (by == "monster")]

    def first_blow(self, victim, striker=None):
        return next(turn for turn, who, whom in self.blows if whom == victim and striker in (None, who))


# Each kind of sentence that gives a turn or an amount, and when it is true.
CLAIMS = {
    r"Nobody reaches you in (\d+) turn": lambda future, turns: not future.taken(1, turns, "monster"),
    r"Nothing that you know of hurts you in (\d+) turn": lambda future, turns: not future.taken(1, turns),
    r"arrives? in (\d+)": lambda future, turn: future.first_blow(YOU) == turn,
    r"arrives? at the \D+ in (\d+)": lambda future, turn: turn in [each[0] for each in future.blows],
    r"gets? away in (\d+)": lambda future, turn: turn in future.gone.values(),
    r"^(\d+) \D+ dies? \(": lambda future, count: len(future.gone) >= count,
    r"You take (\d+)(?: \(| now)": lambda future, amount: sum(future.taken(1, 1)) == amount,
    r"(\d+) next turn if you stay": lambda future, amount: sum(future.taken(2, 2)) == amount,
    r"You take (\d+) from": lambda future, amount: sum(future.taken(1, HORIZON, "ground")) >= amount,
}


def check(world, command, horizon, met):
    outlook = Outlook(world, command, None, horizon)
    said = [sentence for sentence, _ in verdict(world.catalog, outlook)]
    if not outlook.sure:
        assert said[-1] == "A random step may change this."
        return
    future, case = Future(world, command, outlook.turns), (world.seed, world.turn, command, said)
    assert future.turns == outlook.turns and ("You would die." in said) == future.died_at_once, case
    for sentence in said:
        assert not sentence.startswith("No") or f" in {outlook.turns} turn" in sentence, case
        for pattern, holds in CLAIMS.items():
            if found := re.search(pattern, sentence):
                assert holds(future, int(found[1])), (sentence, case)
                met[pattern] += 1
    for number, route in outlook.routes.items():
        words, _ = fate(world.catalog, outlook, number, 40)
        if found := re.match(r"(?:dies|leaves|gone|penned) in (\d+)", words):
            assert future.gone.get(number) == int(found[1]), (words, case)
        if route.fate == "attacks":
            assert future.first_blow(route.victim, number) == route.turn, (words, case)
        if not route.fate:
            assert number not in future.gone and future.monsters[number].at == route.end(), (words, case)


def without_strangers(world):
    twin = world.fork()
    twin.floor.monsters = {monster.at: monster for monster in known_monsters(twin)}
    return twin


def open_gifts(world, bot):
    """A hero who begins deep may be owed some choices, each of which stops the game for an answer."""
    if any(name.startswith("unopened") for name in world.hero.counters):
        advance(world, WAIT)
    while world.offer:
        advance(world, bot.command(world))


@pytest.mark.parametrize("horizon", [8, HORIZON])
@pytest.mark.parametrize("edition", range(1, NEWEST + 1))
def test_every_claim_comes_true(edition, horizon):
    catalog, met = load_catalog(edition), Counter()
    heroes = list(catalog.heroes)
    # An untried phial is given no verdict.
    thrown = [item for item in catalog.items.values() if item.use == "throw" and not item.effect.gamble]
    for seed in SEEDS:
        world, bot = new_run(catalog, seed, heroes[seed % len(heroes)], 1 + seed % 12), Bot("rote")
        open_gifts(world, bot)
        for turn in range(80):
            if world.outcome:
                break
            if turn % 5 == 0 and not world.offer and known_monsters(world):
                alone = without_strangers(world)
                alone.hero.inventory = {thrown[(seed + turn // 5) % len(thrown)].id: 1}
                known, commands = known_monsters(alone), [WAIT]
                for item in usable(alone):
                    aims = likely_aims(alone, item, known, Outlook(alone, horizon=horizon))
                    commands += [command_for(item, at) for at in aims[:1]]
                for command in commands:
                    check(alone, command, horizon, met)
            advance(world, bot.command(world))
    assert len(met) >= 4 and met.total() > 100, met


def said(world, command=WAIT, horizon=HORIZON):
    return " ".join(words for words, _ in verdict(world.catalog, Outlook(world, command, None, horizon)))


def test_a_sleeper_that_will_wake_is_played_out():
    scene = Second("########## #@.....r.# ##########", r="rat hunting")
    scene.hero.inventory = {"sandman": 1}
    throw = Command("use", (7, 1), "sandman")
    bite, _ = Future(scene.world, throw, HORIZON).wounds[0]
    assert bite > 12 and said(scene.world, throw) == f"1 rat arrives in {bite}."
    assert said(scene.world, throw, 8) == "Nobody reaches you in 8 turns."


def test_a_hunter_beyond_a_short_horizon_is_still_on_the_way():
    scene = Second(f"{'#' * 16} #{'@':.<13}r# {'#' * 16}", r="rat hunting")
    assert said(scene.world, horizon=8) == "Nobody reaches you in 8 turns. 1 rat is still on the way then."
    assert fate(scene.catalog, Outlook(scene.world, horizon=8), 0, 20)[0] == "over 8 turns off"


@pytest.mark.parametrize("side", [20, 250, 600])
def test_the_look_ahead_is_the_same_on_a_map_of_any_size(side):
    rows = ["#" * side, "#@...........r".ljust(side, "#"), *["#" * side] * (side - 2)]
    assert said(stage(load_catalog(2), rows, {"r": "rat hunting"})) == "1 rat arrives in 11."


def test_the_horn_fills_a_circle_that_walls_stop_and_says_so():
    scene = Second("######### #@...a..# #.#####.# #.#b....# #########", a="rat", b="rat").use("horn")
    assert [monster.mood.name == "panicked" for monster in scene.all("rat")] == [True, False]
    assert "in a radius of 4, unless walled off" in scene.catalog.items["horn"].rule


@pytest.mark.parametrize("keys", ["p l", "p n", "n"])
def test_a_false_wall_is_previewed_and_refused_as_a_true_one_is(keys):
    true, false = (
        Player(Second(f"##### #@{wall}.# ##{wall}.# #####", hero_hp=30).world).press(keys).text
        for wall in "#2"
    )
    assert true == false and "A wall is in the way" in false
