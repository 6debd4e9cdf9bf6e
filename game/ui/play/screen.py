"""The main screen: keys become commands."""

from collections.abc import Callable
from copy import copy
from math import hypot

from game.bots import keys
from game.bots.travel import strike_weakest, threats
from game.core.geometry import Pos, heading, moved, reach
from game.engine.foresight.forecast import Forecast
from game.engine.state import mechanic
from game.engine.state.catalog import Item
from game.engine.state.commands import WAIT, Command, Refused
from game.engine.state.costs import HANDS
from game.engine.state.events import YOU, Event
from game.engine.state.vocabulary import ARRIVED, HURT
from game.engine.state.world import Actor, World
from game.engine.turn.errands import keys as locks
from game.engine.turn.items import aim_of
from game.engine.turn.moving import ignores
from game.engine.turn.objectives import MET, alarms, standing, task_left
from game.engine.turn.stairs import why_not_leave
from game.engine.turn.verbs import tools, verb_of
from game.engine.turn.weapons import makes_way, reaches
from game.ui.console import Console
from game.ui.inputs import Input, Key, Mouse
from game.ui.map.flashes import FRAME_SECONDS, Flash, frames_for, turning
from game.ui.play.autopilot import Autopilot
from game.ui.play.cursor import Aim, Look, Preview
from game.ui.play.hints import give_hint
from game.ui.play.menus import OfferMenu, action_menu, inventory_menu
from game.ui.play.overview import Overview
from game.ui.play.pages import bestiary_page, help_page, hero_page, history_page
from game.ui.play.session import Session
from game.ui.play.view import Extras, View
from game.ui.play.vigil import Vigil
from game.ui.screen import Change, Guess, Pop, Push, Quit, Replace, Screen
from game.ui.widgets import draw_keys
from game.ui.words.events import name_of, sentences

_SHOWN_KEYS = ("explore", "tool", "fight", "preview", "look", "inventory", "rest", "help")
_SLOT_KEYS = (
    "explore",
    "fight",
    "look",
    "floor",
    "rest",
    "fill",
    "inventory",
    "help",
)  # The sidebar has the rest.
_LURKING = 10  # Tiles from a shut lock, within which the fight key waits for it.
_TURN_FRAMES = 3  # For each turn that passes by itself.
_SIMPLE = {"wait": WAIT, "take": Command("take"), "close": Command("close")}
_LET_GO = "You are hurt, so the key stops repeating. Let go, and press it again."
_OTHER_LAYOUT = "That letter is not a key here. Switch the keyboard to a Latin layout."


def _is_something_due(world: World) -> bool:
    """Would waiting bring the key of a lock near by, an alarm's next wave, or the stairs' opening?"""
    if standing(world):
        return standing(world) == MET and bool(alarms(world) or why_not_leave(world))
    return any(reach(key.door, world.hero.at) <= _LURKING for key in locks(world))


def _is_needed(world: World, monster: Actor) -> bool:
    """Is it a harmless key to a prize that is still there, with none to spare?"""
    scarce = (key.bearers for key in locks(world) if len(key.bearers) <= key.needs)
    return not (monster.breed.damage or standing(world)) and any(monster in bearers for bearers in scarce)


def _kind_of(key: str) -> tuple[bool, bool]:
    """Tell letters, digits and the keys that have names apart."""
    return len(key) == 1, key.isdigit()


class PlayScreen(Screen):
    def __init__(self, session: Session) -> None:
        self.session = session
        self.view = View(session)
        self.autopilot = Autopilot(session, self._give)
        self.frames: list[tuple[Session, list[Flash]]] = []
        self.hover: Pos | None = None
        # Enter gives it. The same key again would not do: it may be held down.
        self.warned: Command | None = None
        self._hurt = False  # By the last key, which therefore may not repeat itself.
        self._last_step = ""  # The last key, if that was a step or a wait.
        world = session.world
        self._on_stairs = bool(world.offer)  # A run that was left at a choice on the stairs goes on there.
        what = "practice" if world.practice else ""
        arrival = Event(ARRIVED, world.hero.at, True, "", world.floor.plan, what, world.floor.depth)
        session.say(*sentences(world.catalog, [arrival])[0])
        session.tell_of_locks()
        give_hint(session)

    def draw(self, console: Console) -> None:
        moment, flashes = self.frames[0] if self.frames else (self.session, None)
        view = self.view
        if moment is not self.session:
            view = type(view)(moment)
            view.camera = self.view.camera
        view.draw(console, Extras(looked_at=self.hover, trail=self.autopilot.trail, flashes=flashes))
        options, self.cursor_at = self.session.options, self.view.focus
        world = self.session.world
        shown = (
            _SLOT_KEYS
            if world.hero.slots
            else [each for each in _SHOWN_KEYS if each != "tool" or tools(world)]
        )
        shown = [action for action in shown if action in options.keys]
        draw_keys(console, [(options.key(action), action) for action in shown], self.session.style)

    def delay(self) -> float | None:
        if self.autopilot.under_way:
            return 0
        return FRAME_SECONDS if self.frames or self._on_stairs else None

    def tick(self) -> Change:
        if self.autopilot.under_way:
            return self._play(self.autopilot.go_on)
        del self.frames[:1]
        on_stairs, self._on_stairs = self._on_stairs, False
        return self._next_screen() if on_stairs else None

    def idle(self) -> bool:
        said = self.session.log[-1:]
        self.session.scribe.catch_up()
        return said != self.session.log[-1:]

    def guess(self, width: int, height: int) -> Guess | None:
        """Most keys strike whoever is in reach, or else go on as the one before did."""
        session, key = self.session, self._onward()
        if not key or session.world.offer or self.view.overlay.choice is not None:
            return None
        twin, console = copy(self), Console(width, height)
        twin.session = session.understudy()
        twin.view, twin.autopilot = View(twin.session), Autopilot(twin.session, twin._give)
        twin.view.camera = self.view.camera
        if twin.handle(Key(key)) or twin.session.world.turn == session.world.turn:
            return None
        twin.draw(console)
        del twin.autopilot  # It refers to the twin, which would otherwise wait for the cycle collector.
        session.expect(twin.session)
        return Guess(key, console, twin.cursor_at, if_held=not self._hurt)

    def _onward(self) -> str:
        """Return the key, of the last one's kind, that strikes a threat or else turns least."""
        key, steps, world = self._last_step, self.session.options.steps, self.session.world
        if key not in steps:
            return key
        here, (dx, dy) = world.hero.at, steps[key]
        blow = strike_weakest(world, threats(world, self.session.known))
        ground = world.floor.known.ground(HANDS)
        ways = [blow.at] if blow else [heading(here, at) for at in ground.neighbours(here)]
        kin = [name for name in steps if steps[name] in ways and _kind_of(name) == _kind_of(key)]
        return max(kin, key=lambda k: (steps[k][0] * dx + steps[k][1] * dy) / hypot(*steps[k]), default="")

    def close(self) -> None:
        self.farewell = self.session.scribe.close()

    def handle(self, event: Input) -> Change:
        if isinstance(event, Mouse) and event.action != "press":
            # The end of a click is no look: it would hide the threats that the journey stopped for.
            at = self.view.tile_at(event.at) if event.action != "release" else None
            self.hover = at if at and self._worth_a_look(at) else None
            return None
        self._last_step = ""
        if self.autopilot.under_way:
            self.autopilot.stop()
            return None
        if self._hurt and isinstance(event, Key) and event.held:
            if self.session.log[-1].text != _LET_GO:
                self.session.say(_LET_GO, "bad")
            return None
        self.frames, self.hover, self.autopilot.trail, self._hurt = [], None, [], False
        if self.session.world.offer:
            return self._quit() if self._action(event) == "quit" else self._next_screen()
        if isinstance(event, Mouse):
            at = self.view.tile_at(event.at)
            return self._turn(lambda: self._click(at)) if at else None
        action, options = self._action(event), self.session.options
        if action == "wait" or (action is None and event.name in options.steps):
            self._last_step = event.name
        if action is None and event.name in options.steps:
            return self._turn(lambda: self._give(Command("move", options.steps[event.name])))
        if action is None and event.name in options.runs:
            return self._turn(lambda: self.autopilot.run(options.runs[event.name]))
        if action == "fight":
            return self._turn(self._fight)
        if action in _SIMPLE:
            return self._turn(lambda: self._give(_SIMPLE[action]))
        meant, self.warned = self.warned, None
        if meant and event.name == "enter":
            return self._turn(lambda: self.session.do(meant))
        if event.name in ("esc", "shift+tab"):
            return self._step_boards(-1 if event.name != "esc" else 0)
        if action is None and event.is_non_latin():
            return self._turn(lambda: self.session.say(_OTHER_LAYOUT, "cyan"))
        return self._do(action) if action else None

    def _action(self, event: Input) -> str | None:
        return None if isinstance(event, Mouse) else self.session.options.action(event.name)

    def _do(self, action: str) -> Change:
        session, style, catalog = self.session, self.session.style, self.session.world.catalog
        actions: dict[str, Callable[[], Change]] = {
            "explore": lambda: self._turn(self.autopilot.explore),
            "rest": lambda: self._turn(self.autopilot.rest),
            "stairs": lambda: self._turn(self.autopilot.descend),
            "inventory": self._open_inventory,
            "tool": self._aim_tool,
            "second": lambda: self._aim_tool(1),
            "third": lambda: self._aim_tool(2),
            "floor": lambda: Push(Overview(self.view)),
            "again": self._throw_again,
            "boards": lambda: self._step_boards(1),
            "preview": lambda: Push(Preview(self.view, self._commit)),
            "look": lambda: Push(Look(self.view, lambda at: self._back(lambda: self.autopilot.travel(at)))),
            "hero": lambda: Push(hero_page(session)),
            "bestiary": lambda: Push(bestiary_page(style, catalog)),
            "history": lambda: Push(history_page(session)),
            "hints": self._toggle_hints,
            "help": lambda: Push(help_page(style, session.options, catalog, session.world.floor.known)),
            "quit": self._quit,
        }
        if action in actions:
            return actions[action]()
        return self._begin(catalog.actions[action]) if action in catalog.actions else None

    def _begin(self, action: Item) -> Change:
        """An edition's own action asks for a choice or an aim, if it needs one."""
        if verb_of(action).menu(self.session.world):
            return Push(action_menu(self.session, action, self._commit))
        if aim_of(action) is not mechanic.Aim.SELF:
            return Push(Aim(self.view, action, self._commit))
        return self._turn(lambda: self._give(Command(action.id)))

    def _turn(self, play: Callable[[], None]) -> Change:
        """Do something that may take time, and then show whatever it has led to."""
        self.session.key_press += 1
        self.warned = None
        return self._play(play)

    def _play(self, play: Callable[[], None]) -> Change:
        session, hero = self.session, self.session.world.hero
        start, hp, before, floor = hero.at, hero.hp, session.events, session.world.floor
        try:
            play()
        except Refused as refusal:
            session.say(str(refusal), "bad" if isinstance(refusal, keys.Unwise) else "dim")
        if session.world.floor is not floor:
            self.autopilot.trail, self.view.camera = [], None
        if session.events is not before:
            self._hurt = hero.hp < hp
            self.autopilot.news()
            give_hint(session)
            if session.options.animation and not self.autopilot.under_way:
                self._animate(session, start)
        return self._next_screen()

    def _animate(self, moment: Session, start: Pos, least: int = 0) -> None:
        frames = frames_for(moment.events, start, moment.world.catalog, moment.style)
        if moment.moments and moment.moments[-1][1].verb in ("tool", "use") and not moment.world.outcome:
            frames += turning(moment.outlook().everyone())
        self.frames += [(moment, flashes) for flashes in [*frames, *[[]] * least]]

    def _next_screen(self) -> Change:
        return Push(OfferMenu(self.session, self._commit)) if self.session.world.offer else None

    def _back(self, play: Callable[[], None]) -> Change:
        """As `_turn`, for a screen above this one that is finished."""
        change = self._turn(play)
        return Replace(change.screen) if isinstance(change, Push) else Pop()

    def _commit(self, command: Command) -> Change:
        """Give a command whose outcome the player has just been shown, and so needs no warning."""
        return self._back(lambda: self.session.do(command))

    def _give(self, command: Command) -> None:
        warning = self._warning(command)
        self.warned = command if warning else None
        if warning:
            self.session.say(f"{warning} Press Enter to do it anyway.", "bad")
        else:
            self._explain_passing(command)
            self.session.do(command)

    def _explain_passing(self, command: Command) -> None:
        world = self.session.world
        other = world.floor.monsters.get(moved(world.hero.at, command.at or (0, 0)))
        if other and other.is_enemy_of(world.hero) and makes_way(world, other):
            self.session.say(f"No blow can hurt the {other.breed.name}, so you push past.", "orange")

    def _warning(self, command: Command) -> str:
        session, world = self.session, self.session.world
        if command.verb == "descend":
            task = "" if why_not_leave(world) else task_left(world)
            return f"You have yet to {task}, so this gives up the prize." if task else ""
        to = moved(world.hero.at, command.at or (0, 0))
        ground = world.floor.land.kind(to)
        other = world.floor.monsters.get(to)
        enters = other is None or makes_way(world, other)
        # Whoever drinks where they stand has weighed that already.
        hazard = (
            ground.dangerous and not ignores(world, world.hero, ground) and enters and command.verb != "use"
        )
        seen = session.foresee(command) if session.known or hazard else None
        if seen is not None and seen.fatal:  # A lesser warning must not stand in for this.
            return "That would kill you."
        if ground.locked and to not in world.floor.wear and world.floor.land.in_reach(world.hero.at, to):
            return f"A blow on the {ground.name} is loud. {ground.blows} break it, and then the guard comes."
        if other and not enters and _is_needed(world, other):
            return f"The lock needs this {other.breed.name} alive."
        if seen is None:
            return ""
        if calls := sum(event.amount for event in seen.events if event.kind.summons and event.who == YOU):
            return f"The {ground.name} would call {calls} of its keepers."
        held = ground.delay and not hazard and seen.after.hero.at == to != world.hero.at
        if held and seen.damage > session.foresee().damage:
            return f"The {ground.name} would hold you while you take {seen.damage}."
        hurts = _hurts_by_ground(seen)
        if hazard and hurts:
            return f"The {ground.name} {'under you ' * (to == world.hero.at)}would hurt you."
        if hurts and not enters and not _hurts_by_ground(session.foresee()):
            cause = name_of(world.catalog, hurts[0].what)
            return f"After that blow you would take {hurts[0].amount} from the {cause}."
        return ""

    def _fight(self) -> None:
        """Waiting for them is over at once, and is then shown turn by turn, so any key can cut it short."""
        session, world = self.session, self.session.world
        try:
            command = keys.fight(world, session.known)
        except keys.AtPeace:
            if not _is_something_due(world) or any(m.mood.tame and m.breed.damage for m in session.known):
                raise  # Waiting would gain nothing, or would use up a charm.
            self.autopilot.lie_in_wait()
            return
        if command is WAIT and not self._warning(command):
            session.say("You let them come.", "dim")
        elif command.at and not reaches(world, command.at):
            session.say("They will not come to you, so you step toward them.", "dim")
        vigil = Vigil(session)
        self._give(command)
        while command is WAIT and not self.warned and vigil.goes_on():
            if session.options.animation:
                self._animate(session.still(), world.hero.at, _TURN_FRAMES)
            session.do(WAIT)

    def _aim_tool(self, slot: int = 0) -> Change:
        kit = tools(self.session.world)[slot:]
        if kit and kit[0].uses:
            return Push(Aim(self.view, kit[0].item, self._commit))
        why = kit[0].refusal if kit else "That slot is empty." if slot else "You have no tool."
        if kit and not kit[0].wait and "fill" in self.session.world.catalog.actions:
            why += f" {self.session.options.key('fill')} buys one."
        return self._turn(lambda: self.session.say(why, "dim"))

    def _click(self, at: Pos) -> None:
        here = self.session.world.hero.at
        if at == here:
            self.autopilot.descend() if at == self.session.world.floor.stairs else self._give(WAIT)
        elif reach(at, here) == 1 and self.session.world.floor.land.in_reach(here, at):
            self._give(Command("move", heading(here, at)))
        else:
            self.autopilot.travel(at)

    def _open_inventory(self) -> Change:
        if not self.session.world.hero.inventory:
            return self._turn(lambda: self.session.say("You are carrying nothing.", "dim"))
        return Push(inventory_menu(self.session, self._choose_item))

    def _choose_item(self, item: Item) -> Change:
        if item.use == "throw" or (item.use == "apply" and self.session.known and item.board):
            return Replace(Aim(self.view, item, self._commit))
        return self._back(lambda: self._give(Command("use", what=item.id)))

    def _throw_again(self) -> Change:
        world = self.session.world
        for name in (self.session.last_thrown, "javelin"):
            if name in world.hero.inventory:
                return Push(Aim(self.view, world.catalog.items[name], self._commit))
        return self._open_inventory()

    def _step_boards(self, by: int) -> Change:
        if by:
            self.view.overlay.step(by)
        else:
            self.view.overlay.choice = None
        return None

    def _toggle_hints(self) -> Change:
        options = self.session.options
        options.hints = not options.hints
        return self._turn(lambda: self.session.say(f"Hints are {'on' if options.hints else 'off'}."))

    def _worth_a_look(self, at: Pos) -> bool:
        floor = self.session.world.floor
        notable = self.session.world.sees(at) and floor.known.kind(at).rule
        return bool(notable or at in floor.noted or any(monster.at == at for monster in self.session.known))

    def _quit(self) -> Change:
        return Quit() if self.session.scribe.may_leave() else None


def _hurts_by_ground(seen: Forecast) -> list[Event]:
    return [event for event in seen.events if event.kind is HURT and event.whom == YOU and not event.who]
