"""The trials of durability. The tests run a few of each, and benchmarks/durability.py runs many."""

import random
import signal
import subprocess
import sys
import time
from dataclasses import replace as replace_fields
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from game.bots.player import Bot
from game.bots.trial import play_out
from game.content.editions import NEWEST, Content, load_catalog
from game.core.rng import Rng
from game.engine.state.catalog import Breed
from game.engine.state.commands import WAIT, Refused
from game.engine.state.fov import Field
from game.engine.state.land import Land
from game.engine.state.rules import Offer
from game.engine.state.sheets import Sheet
from game.engine.state.vocabulary import STEP, Action, Mood
from game.engine.state.world import Actor, Floor, Pack, Slot, Token, World
from game.engine.turn.advance import advance
from game.engine.turn.run import new_run
from game.frontends import loop
from game.frontends.signals import Stop
from game.mechanics.monsters.hunting import HUNTING
from game.storage.home import replay_file
from game.storage.replays import read_replay
from game.storage.saves import latest_run
from game.storage.settings import Settings
from game.storage.verify import first_difference
from game.ui.console import Console
from game.ui.inputs import RUN_KEYS, STEP_KEYS, Key, Mouse
from game.ui.play.autosave import continued_game, new_game
from game.ui.play.options import ACTIONS
from game.ui.screen import Stack
from game.ui.style import Style, load_palette
from tests.first_edition import CONTENT, stage

ROOT = Path(__file__).parents[2]
STYLE = Style(load_palette())


def fields_of(thing):
    names = [name for name in dir(thing) if not name.startswith("_")]
    return [name for name in names if not callable(getattr(thing, name))]


def dump(thing):
    """Everything in a world, in order, found by looking and not by the storage code's own lists."""
    match thing:
        case Breed() | Sheet():
            return thing.id
        case Mood() | Action():
            return thing.name
        case Actor() | Floor() | Pack() | Token() | World():
            return [
                (name, dump(getattr(thing, name)))
                for name in fields_of(thing)
                if name not in ("catalog", "rules")
            ]
        case Land():
            return dump(thing.tiles)
        case Field():
            return sorted(thing.places)
        case np.ndarray():
            return thing.shape, str(thing.dtype), thing.tobytes()
        case Rng():
            return thing.state()
        case dict():
            return "dict", [(key, dump(value)) for key, value in thing.items()]
        case list() | tuple():
            return type(thing).__name__, [dump(each) for each in thing]
    return thing


def begin(world):
    return new_game(world, STYLE, Settings())


def carry_on(name=None):
    return continued_game(name or latest_run(), STYLE, Settings(), CONTENT)


def name_of(screen):
    return screen.session.scribe.run.name


def replay_of(screen, content=CONTENT):
    return read_replay(replay_file(name_of(screen)), content)


def text_of(screen):
    screen.draw(console := Console(80, 24))
    return "\n".join("".join(map(chr, row)) for row in console.ch)


def said(screen):
    return " ".join(message.text for message in screen.session.log)


def play(screen, commands, bot=None):
    """Let a bot give so many commands, with a frame after each."""
    bot, session = bot or Bot("reckless"), screen.session
    for _ in range(commands):
        if session.world.outcome:
            break
        try:
            session.do(bot.command(session.world))
        except Refused:
            session.do(WAIT)
        screen.idle()
    return screen


def hardy_run(seed, edition=1, depth=1):
    """A run that a careless bot survives for a long time."""
    world = new_run(load_catalog(edition), seed, depth=depth)
    world.practice, world.hero.hp, world.hero.max_hp = True, 9000, 9000
    return world


def with_tougher_monsters(catalog, sight=-3):
    """The content of some later release."""
    breeds = {
        name: replace(breed, hp=breed.hp + 3, damage=breed.damage + 1, sight=max(0, breed.sight + sight))
        for name, breed in catalog.breeds.items()
    }

    class Later(Content):
        def recall(self, edition, mods):
            return replace_fields(catalog, breeds=breeds, digest=catalog.digest + 1)

    return Later()


def busy_world():
    """A world in which as many fields as can be are not at their defaults."""
    world = stage(["#########", '#@.j.."~#', "#.$..m..#", "#...r..>#", "#########"], seed=0xFFFFFFFF)
    hero, floor = world.hero, world.floor
    hero.relics, hero.perks, hero.trail = ("vigour",), {"might": 1, "lamp": 2}, [(2, 1), None, (1, 1)]
    hero.delay, hero.last, hero.waited, hero.heading, hero.kills = 1, STEP, True, (-1, 0), 3
    monster, pack = floor.monsters[3, 1], floor.packs[0]
    monster.delay, monster.last, monster.mood, monster.grudge = 2, STEP, HUNTING, 1
    monster.status, monster.carrying, monster.threat = {"musky": 3, "afraid": 2}, ("coin",), ((2, 1),)
    pack.waypoint, pack.target, pack.sense, pack.origin, pack.age = 1, (1, 1), "heard", (4, 1), 5
    floor.waypoints, floor.hoarded, floor.status = ((1, 3), (7, 2)), frozenset({(2, 2)}), {"frozen": 4}
    hero.status, hero.counters, monster.counters, floor.counters = (
        {"recharge": 2},
        {"a": 1},
        {"b": 2},
        {"c": 3},
    )
    floor.tokens, floor.timers, floor.wear = {(4, 2): Token("decoy", 6)}, {(7, 1): (9, 1)}, {(6, 1): 1}
    world.noises = [((3, 1), 6)]
    hero.stock["sand"], hero.slots = 2, (Slot("horn", 2, 1),)
    monster.heading, monster.errand, monster.quirk = (1, 0), "haul", "dry"
    floor.plan = next(iter(world.catalog.plans))
    world.turn, world.offer, world.cause = 77, (Offer("", "keen_edge"), Offer("", "trimmed_wick")), "rat"
    return world


def interrupted_run(seed, style, stops=6):
    """Play a run straight through, and again with stops at random turns. Return its last world."""
    straight, commands = new_run(load_catalog(), seed), []

    def give(world, command):
        advance(world, command)
        commands.append(command)

    play_out(straight, Bot(style), give)
    breaks = set(random.Random(seed).sample(range(len(commands)), min(stops, len(commands))))
    breaks |= {place for place, command in enumerate(commands) if command.verb == "choose" and seed % 2}
    screen = begin(new_run(load_catalog(), seed))
    for place, command in enumerate(commands):
        if place in breaks:
            screen.close()
            screen = carry_on(name_of(screen))
        screen.session.do(command)
    screen.close()
    assert dump(screen.session.world) == dump(straight), f"seed {seed} ends otherwise"
    replay = replay_of(screen)
    assert (len(replay), first_difference(replay)) == (len(commands) + 1, None), f"seed {seed}"
    return straight


def killed_run(seed, after_seconds=None, at_write=0):
    """Kill a game after a time, or have it die halfway through a write. Return the turns that were lost."""
    command = [sys.executable, "-m", "tests.storage.victim", str(seed), str(at_write)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as victim:
        name = victim.stdout.readline().strip()
        if after_seconds is not None:
            time.sleep(after_seconds)
            victim.kill()
        reached = int((["0", *victim.stdout.read().split()])[-1])
    assert victim.returncode == -9
    screen = carry_on(name)
    lost = reached - screen.session.world.turn
    assert "damaged" not in said(screen) and lost <= 20, f"seed {seed} lost {lost} turns: {said(screen)}"
    play(screen, 20).close()
    assert first_difference(replay_of(screen)) is None, f"seed {seed}"
    return lost


class Masher:
    """A front end whose user presses anything, and now and then drags the window's corner."""

    KEYS = (
        *STEP_KEYS,
        *RUN_KEYS,
        *"abcdefghilmnopqrstuvwxyz",
        *["o", "a", "t", "tab", "enter", "enter", "esc"] * 6,
        *(key for action, (key, _) in ACTIONS.items() if action != "quit"),
    )

    def __init__(self, seed, presses):
        self.dice, self.left, self.stop, self.cells = random.Random(seed), presses, Stop(), (80, 24)

    def size(self):
        return self.cells

    def present(self, console, cursor=None):
        assert (console.width, console.height) == self.cells

    def wait(self, timeout):
        dice, (width, height) = self.dice, self.cells
        if width < 80 or height < 24 or dice.random() < 0.03:
            self.cells = dice.randint(70, 200), dice.randint(20, 60)
            return []
        self.left -= 1
        self.stop.signal = signal.SIGTERM * (self.left < 0)
        if dice.random() < 0.1:
            cell = dice.randrange(width), dice.randrange(height)
            return [Mouse(cell, dice.choice(["move", "press", "wheel_up"]), "left")]
        return [Key(dice.choice(self.KEYS))]


def mashed_run(seed, presses):
    """Send random keys to a run, and find all of it in its save and its replay. Return how many were sent."""
    screen, masher = begin(hardy_run(seed, NEWEST, seed % 12 + 1)), Masher(seed, presses)
    loop.run(Stack(screen), masher, masher.stop)
    assert first_difference(replay_of(screen)) is None, f"seed {seed}"
    if not screen.session.world.outcome:
        (again := carry_on(name_of(screen))).close()
        assert dump(again.session.world) == dump(screen.session.world), f"seed {seed}"
    return presses - max(0, masher.left)
