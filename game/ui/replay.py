"""A replay as frames for the watch screen, and the keys that seek in it."""

from collections.abc import Sequence

from game.core.geometry import Pos, reach
from game.engine.state.commands import Refused
from game.engine.state.events import Decision, Plan, Urge
from game.engine.state.vocabulary import ASLEEP, REST, SLEEP, STEP, Action, Mood
from game.engine.state.world import Actor, World
from game.storage.replays import Replay
from game.storage.snapshot import snapshot_of
from game.ui.inputs import Input, Key
from game.ui.play.ending import epitaph
from game.ui.screen import Change
from game.ui.style import Style
from game.ui.watch.monsters.frames import Frame, FrameSource, Reading, record_turn
from game.ui.watch.monsters.options import ViewOptions
from game.ui.watch.monsters.screen import WatchScreen
from game.ui.widgets import Line, bar

_OTHER_RULES = (
    "Today's rules would play this turn otherwise: it is shown as recorded, and some boards are not."
)


class ReplayFrames(FrameSource):
    """Frame n is the command after step n; the last frame is how things were left.

    Every frame starts from the recorded state, so nothing can drift. Boards are not recorded: they
    come from playing that one command again, and are shown where it comes out as it did then.
    """

    def __init__(self, replay: Replay, index: int = 0) -> None:
        self.replay, self.last = replay, len(replay) - 1
        self.length = self.last
        self.title = f"Replay: {replay.catalog.heroes[replay.world(0).hero.breed.id].name}"
        self.seek(index)

    def frame(self) -> Frame:
        return self._frame

    def seek(self, index: int) -> None:
        self.index, self.caption = max(0, min(self.last, index)), ""
        world = self.replay.world(self.index)
        if self.index < self.last:
            self._frame = self._turn(world)
        else:
            self._frame = Frame(world, world.turn, _recorded(world, world), [])
            why = "because the file is cut short" if self.replay.cut_short else "with the run going on"
            self.caption = epitaph(world) if world.outcome else f"The recording ends here, {why}."

    def turn_floor(self, by: int) -> int:
        """Return where the next floor begins. Going back, this one's beginning comes first."""
        starts = [*self.replay.floors.values(), self.last]
        if by > 0:
            return min((start for start in starts if start > self.index), default=self.last)
        return max((start for start in starts if start < self.index), default=0)

    def _turn(self, before: World) -> Frame:
        replay, place, now = self.replay, self.index + 1, before.fork()
        if not (command := replay.command(place)):
            self.caption = f"Nothing was recorded from here to turn {replay.turns[place]}."
            return Frame(before, before.turn, _recorded(before, before), [])
        try:
            today = record_turn(now, command)
        except Refused:
            today = None
        if today and today.readings and snapshot_of(now) == replay.snapshot(place):
            return today
        then, events = replay.world(place), replay.events(place)
        if then.turn == before.turn or then.floor.depth != before.floor.depth:  # The stairs take no time.
            return Frame(before, before.turn, _recorded(before, before), events)
        if then.floor.monsters or before.floor.monsters:
            self.caption = _OTHER_RULES
        if before.floor.land.inside(then.hero.at) and then.hero.at not in before.floor.monsters:
            before.hero.at = then.hero.at
        alike = {
            m.id for m in then.floor.monsters.values() if _deed(m) == _deed(now.floor.monsters.get(m.at))
        }
        readings = [each for each in (today.readings if today else []) if each.decision.monster in alike]
        read = {each.decision.monster for each in readings}
        readings += [each for each in _recorded(before, then) if each.decision.monster not in read]
        return Frame(before, before.turn, readings, events)


def _deed(monster: Actor | None) -> tuple[int, Mood, Action] | None:
    return (monster.id, monster.mood, monster.last) if monster else None


def _recorded(before: World, after: World) -> list[Reading]:
    """Return what can be told of each monster's turn from where it stood before and after."""
    starts = {monster.id: at for at, monster in before.floor.monsters.items()}
    return [
        Reading(before.turn, _decision(monster, starts[monster.id], after is not before), ())
        for monster in after.floor.monsters.values()
        if monster.id in starts
    ]


def _decision(monster: Actor, start: Pos, acted: bool) -> Decision:
    action = SLEEP if monster.mood is ASLEEP else REST
    if acted and reach(start, monster.at):
        action = STEP
    elif acted and (monster.last.shape == "blow" or monster.last.betrays):
        action = monster.last
    return Decision(monster.id, monster.breed.id, start, Urge(monster.mood), Plan(action, monster.at))


class ReplayScreen(WatchScreen):
    def __init__(self, style: Style, replay: Replay, index: int = 0) -> None:
        self.frames = ReplayFrames(replay, index)
        # Where minds are felt through walls, the game was played by its routes, so they are shown.
        options = ViewOptions(ahead=True)
        super().__init__(style, self.frames, options, speed=8)
        self.transport.playing = index == 0
        self.typed: str | None = None  # The digits so far of a turn to go to.

    def note(self, width: int) -> Sequence[Line]:
        source = self.frames
        if self.typed is not None:
            ask = f"Go to turn ({source.replay.turns[0]} to {source.replay.turns[-1]}): "
            return [[(ask, "text"), (f"{self.typed}_", "accent")], [("Enter goes; Esc stays.", "dim")]]
        keys: Line = [
            *(("g", "accent"), (" turn  ", "dim"), ("[ ]", "accent"), (" floor  ", "dim")),
            *(("Home End", "accent"), (" ends", "dim")),
        ]
        progress = bar(source.index, source.last, max(8, width - 50), "accent", self.style)
        gauge = [*progress, (f" {source.replay.turns[-1]} turns  ", "dim"), *keys]
        return [gauge, *super().note(width)]

    def handle(self, event: Input) -> Change:
        key, source = event.name if isinstance(event, Key) else "", self.frames
        if self.typed is not None:
            self._type(key, self.typed)
        elif key == "g":
            self.typed, self.transport.playing = "", False
        elif key in ("[", "]", "home", "end"):
            self._jump({"home": 0, "end": source.last}.get(key, source.turn_floor(1 if key == "]" else -1)))
        else:
            return super().handle(event)
        return None

    def _type(self, key: str, typed: str) -> None:
        if key in ("enter", "esc"):
            self.typed = None
            if key == "enter" and typed:
                self._jump(self.frames.replay.at_turn(int(typed)))
        elif key == "backspace":
            self.typed = typed[:-1]
        elif key.isascii() and key.isdigit():
            self.typed = (typed + key)[:9]

    def _jump(self, index: int) -> None:
        self.transport.playing, self.message = False, ""
        self.options.flooded, self.options.chosen, self.options.tracks = None, None, {}
        self.view.centre = self.view.camera = None
        self.seek(index)
