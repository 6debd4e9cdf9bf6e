"""The watch screen for a live world, which adds editing and saving."""

from collections.abc import Sequence
from functools import partial
from typing import Final, get_args

from msgspec.structs import replace

from game.bots.goals import GoalKind
from game.bots.pilot import Pilot, Role
from game.core.errors import InputError
from game.core.geometry import Pos, moved
from game.core.wording import capital, with_article
from game.engine.state.dials import FLEE, FLEE_TENTHS, MOST_WEIGHT, flee_factor, weight_counter
from game.engine.state.land import line
from game.engine.state.world import Actor, World
from game.storage.scenes import MOST_FLEE_FACTOR, Scene
from game.ui.console import Console
from game.ui.inputs import RUN_KEYS, STEP_KEYS, Input, Key, Mouse
from game.ui.menu import Entry, Menu
from game.ui.screen import Change, Pop, Push
from game.ui.style import Style
from game.ui.watch.monsters.brushes import ERASER, TARGET, Brush
from game.ui.watch.monsters.live import Live
from game.ui.watch.monsters.meddling import let_loose, predator_of, wall_off
from game.ui.watch.monsters.options import ViewOptions
from game.ui.watch.monsters.paintbox import Paintbox
from game.ui.watch.monsters.screen import WatchScreen
from game.ui.widgets import Box, Line, wrapped
from game.ui.words.events import name_of

_BRUSHES: Final = {
    "1": ("wall", Brush("wall")),
    "2": ("erase", Brush(ERASER)),
    "3": ("water", Brush("water")),
    "4": ("mud", Brush("mud")),
    "5": ("target", Brush(TARGET)),
    "6": ("loot", Brush("coin")),
    "7": ("decoy", Brush("decoy")),
}
_FLOOR_CAPTION = "A computer-driven adventurer explores a whole floor, and you see what it cannot."
ALONE_CAPTION: Final = (
    "Nobody has come, and the floor goes about its business. An errand is a round of boards, one for each "
    "numbered stop, and a monster only ever steps downhill on the one that it has got to."
)


def _busiest(world: World) -> Actor | None:
    """Return one who carries things to and fro, or else anyone with an errand."""
    errands = world.catalog.errands
    busy = [monster for monster in world.floor.monsters.values() if monster.errand in errands]
    return max(busy, key=lambda each: any(stop.takes for stop in errands[each.errand].stops), default=None)


def scene_screen(style: Style, scene: Scene) -> "Studio":
    return Studio(style, *scene.stage(), scene)


def floor_screen(style: Style, world: World, pilot: Pilot, title: str) -> "Studio":
    mods, caption = world.catalog.folders, _FLOOR_CAPTION if world.hero.hp > 0 else ALONE_CAPTION
    return Studio(
        style, world, pilot, Scene(title=title, caption=caption, seed=world.seed, map="", mods=mods)
    )


class Studio(WatchScreen):
    def __init__(self, style: Style, world: World, pilot: Pilot, scene: Scene) -> None:
        focus = world.floor.monsters[scene.focus].id if scene.focus else None
        self.scene, self.live = scene, Live(world, pilot, scene.title, scene.caption, scene.turns or None)
        options = ViewOptions(
            scene.view, "trails" in scene.show, "route" in scene.show, focus, pilot.role == "bot"
        )
        options.ahead = "ahead" in scene.show
        super().__init__(
            style, self.live, options, 8 if pilot.role == "bot" else 2 if scene.turns < 30 else 4
        )
        if focus is None and world.hero.hp <= 0 and (worker := _busiest(world)):
            options.chosen = worker.id
        self.brush = _BRUSHES["1"][1]
        self._stroke: Pos | None = None  # Where the mouse last painted.
        self._had_hero = world.hero.hp > 0

    def draw(self, console: Console) -> None:
        posts = self.source.frame().world.floor.waypoints
        self.view.marks = dict.fromkeys(posts, "p") | dict.fromkeys(self.live.pilot.stops, "s")
        if self.brush.kind not in ("stop", "post") and self.brush.name != ERASER:
            self.view.marks = {}
        super().draw(console)

    def draw_map(self, console: Console, box: Box) -> None:
        self.view.draw_alone(console, box)

    def note(self, width: int) -> Sequence[Line]:
        if self.view.cursor:
            return self._palette(width)
        frame, lines = self.source.frame(), super().note(width)
        if self._had_hero and frame.world.hero.hp <= 0 and not self.message:
            cause = with_article(name_of(frame.world.catalog, frame.world.cause))
            fate = f"was killed by {cause}" if frame.world.outcome == "died" else "has taken the stairs"
            return wrapped(f"The adventurer {fate}. The floor goes on without it; r starts again.", width)
        return lines

    def _palette(self, width: int) -> list[Line]:
        world, brushes = self.source.frame().world, list[tuple[str, str]]()
        for key, (label, brush) in _BRUSHES.items():
            chosen = brush == self.brush
            brushes += [
                (key, "accent"),
                (f"[{label}] " if chosen else f" {label}  ", "white" if chosen else "dim"),
            ]
        x, y = self.view.cursor or (0, 0)
        ground = world.floor.land.kind((x, y))
        here = f"At {x},{y}: {ground.name}, {f'cost {ground.cost}' if ground.cost else 'impassable'}."
        holding = " ".join([*self.brush.states, name_of(world.catalog, self.brush.name)])
        return [
            brushes,
            [
                ("8", "accent"),
                (" monsters...  ", "dim"),
                ("9", "accent"),
                (" ground...  ", "dim"),
                ("0", "accent"),
                (" items, errands, more...  ", "dim"),
                ("g", "accent"),
                (f" goal: {self.scene.goal or 'none'}", "dim"),
            ],
            [(self.message, "accent")]
            if self.message
            else [(f"Brush: {holding}.  ", "white"), (here, "dim")],
        ]

    def key_rows(self) -> list[list[tuple[str, str]]]:
        first, second = super().key_rows()
        if not self.view.cursor:
            subject = self.options.subject(self.source.frame())
            if subject and subject.board and subject.board.terms:
                second[4:6] = [("w", "term"), ("[ ]", "weight")]
            elif subject and subject.legs:
                second[:6] = [
                    ("m", "follow"),
                    ("w", "stop"),
                    ("v", "view"),
                    ("x", "wall"),
                    ("d", "predator"),
                    ("z", "zoom"),
                ]
            elif subject and subject.board_name == "flee":
                second[5] = "[ ]", "factor"
            return [first, [*second[:-2], ("e", "edit"), second[-1]]]
        paint = [("arrows", "move"), ("Enter click", "paint"), ("Shift+arrows", "draw"), ("x", "erase")]
        return [[*paint, ("s", "save")], [*first[:4], *second[:1], ("v", "view"), ("Esc", "done")]]

    def handle(self, event: Input) -> Change:
        cursor, key = self.view.cursor, event.name if isinstance(event, Key) else ""
        if key:
            self.message, self.view.held = "", False
        if key == "s":
            return self._save()
        if key in ("[", "]"):
            self.message = self._tune(1 if key == "]" else -1)
        elif key == "d" or (key == "x" and not cursor):
            self.message = self._meddle(key)
        elif key == "e" or (cursor and key == "esc"):
            self.view.cursor = None if cursor else self._middle()
        elif cursor is None or (isinstance(event, Mouse) and event.action.startswith("wheel")):
            return super().handle(event)
        elif isinstance(event, Mouse):
            self._drag(event)
        elif key in _BRUSHES:
            self.brush = _BRUSHES[key][1]
        elif key == "g":
            self.message = self._next_goal()
        elif key in ("8", "9", "0"):
            return Push(self._paintbox(key))
        elif key in ("enter", "x", "delete", "backspace"):
            self._paint([cursor], self.brush if key == "enter" else Brush(ERASER))
        elif way := STEP_KEYS.get(key) or RUN_KEYS.get(key):
            to = moved(cursor, way)
            self.view.cursor = to if self.source.frame().world.floor.land.inside(to) else cursor
            if key in RUN_KEYS:
                self._paint([cursor, self.view.cursor], self.brush)
        else:
            return super().handle(event)
        return None

    def seek(self, index: int) -> None:
        super().seek(index)
        if self.view.cursor and not self.source.frame().world.floor.land.inside(self.view.cursor):
            self.view.cursor = self._middle()  # The hero has gone down to a smaller floor.

    def _tune(self, by: int) -> str:
        """Change the chosen term's weight or, with none chosen, the flee factor. Return what to say."""
        frame, term = self.source.frame(), self.options.term
        subject = self.options.subject(frame)
        terms = subject.board.terms if subject and subject.board else ()
        weights = {name: weight for name, weight, _ in terms}
        self.options.flooded = None
        if subject and subject.monster and term in weights:
            weight = max(0 if term.startswith(FLEE) else -MOST_WEIGHT, min(MOST_WEIGHT, weights[term] + by))
            self.live.tune(weight_counter(subject.monster.breed.id, term), weight)
            return f"Every {subject.monster.breed.name} now weighs {term} by {weight}."
        if (subject and subject.board_name == "flee") or any(name.startswith(FLEE) for name in weights):
            tenths = max(1, min(round(10 * MOST_FLEE_FACTOR), round(10 * flee_factor(frame.world)) + by))
            self.live.tune(FLEE_TENTHS, tenths)
            return f"The flee factor is now {tenths / 10}. The higher it is, the more a far refuge draws."
        return "Press w to choose a term first." if terms else "Choose a monster that flees, or reads a sum."

    def _next_goal(self) -> str:
        goals = [None, *get_args(GoalKind)]
        goal = goals[(goals.index(self.scene.goal) + 1) % len(goals)]
        self.scene = replace(
            self.scene, goal=goal, targets=(), turns=self.scene.turns * bool(self.scene.goal)
        )
        return "It will be saved as a puzzle." if goal else ""

    def _middle(self) -> Pos:
        land = self.source.frame().world.floor.land
        x, y = self.view.camera.middle() if self.view.camera else (land.width // 2, land.height // 2)
        return max(1, min(land.width - 2, x)), max(1, min(land.height - 2, y))

    def _drag(self, mouse: Mouse) -> None:
        at = self.view.tile_at(mouse.at)
        if mouse.action != "drag":
            self._stroke = None
        if at is None or mouse.action not in ("press", "drag") or at == self._stroke:
            return
        if self.source.frame().world.floor.land.inside(at):
            # A quick mouse skips tiles, and a wall with gaps in it is no wall.
            tiles, self._stroke = line(self._stroke, at) if self._stroke else [at], at
            self.view.cursor, self.view.held, self.message = at, True, ""
            self._paint(tiles, Brush(ERASER) if mouse.button == "right" else self.brush)

    def _paint(self, tiles: list[Pos], brush: Brush) -> None:
        for at in tiles:
            try:
                self.live.edit(partial(brush.paint, at))
            except InputError as error:
                self.message = str(error)
        self.options.flooded = None

    def _take_up(self, brush: Brush) -> Change:
        self.brush = brush
        return Pop()

    def _paintbox(self, key: str) -> Menu:
        box, pilot = Paintbox(self.style, self.source.frame().world.catalog, self._take_up), self.live.pilot
        if key != "0":
            return box.monsters() if key == "8" else box.grounds()
        roles = [role for role in get_args(Role) if pilot.stops or role in ("still", "bot")]
        role = roles[(roles.index(pilot.role) + 1) % len(roles)]

        def direct(role: Role, loud: bool) -> Change:
            def change(world: World, pilot: Pilot) -> None:
                if pilot.loud and not loud:
                    world.hero.perks.pop("noise", None)
                pilot.role, pilot.loud = role, loud

            self.live.edit(change)
            return Pop()

        return box.more(
            [
                Entry(
                    "h",
                    [(f"hero: {pilot.role}, change to {role}", "text")],
                    partial(direct, role, pilot.loud),
                ),
                Entry(
                    "l",
                    [(f"all hear the hero: {'yes' if pilot.loud else 'no'}", "text")],
                    partial(direct, pilot.role, not pilot.loud),
                ),
            ]
        )

    def _meddle(self, key: str) -> str:
        """Drop a wall or a predator on whoever is being followed. Return what to say."""
        frame = self.source.frame()
        if not (subject := self.options.subject(frame)):
            return "There is nobody here."
        self.options.chosen, self.options.flooded = subject.id, None
        try:
            if key == "x":
                self.live.edit(partial(wall_off, subject))
                return "A wall drops across its way, and the boards flood round it. Stepping back lifts it."
            name, states = predator_of(frame.world, subject)
            self.live.edit(partial(let_loose, name, states, subject.at))
        except InputError as error:
            return str(error)
        return f"{capital(with_article(name_of(frame.world.catalog, name)))} is let loose nearby."

    def _save(self) -> Change:
        from game.storage.scene_writer import scene_of
        from game.ui.watch.saving import ask_to_save

        frame = self.source.frame()
        subject = self.options.subject(frame)
        like = replace(
            self.scene,
            turns=self.scene.turns if self.scene.goal else 0,
            view=self.options.view,
            show=("trails",) * self.options.trails
            + ("route",) * self.options.route
            + ("ahead",) * self.options.ahead,
            focus=subject.at if subject and subject.monster else None,
        )
        return Push(ask_to_save(self.style, scene_of(frame.world, self.live.pilot, like), self.tell))
