"""The main screen's layout: a heading, the map, the sidebar and the log. Looking and aiming draw it too."""

from collections.abc import Sequence
from dataclasses import dataclass

from tcod.console import Console

from game.core.geometry import Pos
from game.engine.forecast import Forecast
from game.engine.sight import lamp_radius
from game.ui.map.actors import draw_hero, draw_items, draw_monsters, draw_plans, highlight, mark_attackers
from game.ui.map.flashes import Flash, draw_flashes
from game.ui.map.ground import draw_ground, lamplight
from game.ui.map.picture import Camera, Picture, follow
from game.ui.play.describe import hero_lines, look_lines, mind_lines, pack_lines
from game.ui.play.overlay import Overlay
from game.ui.play.session import Message, Session
from game.ui.widgets import Box, Line, fill, whole, wrapped, write, write_lines

MOST_LOG_ROWS = 8  # A busy turn's messages may cover the foot of the map rather than be lost.


@dataclass(frozen=True)
class Extras:
    """What one mode of the screen adds to the usual picture."""

    seen: Forecast | None = None  # The forecast to show, where it is not for waiting.
    cursor: Pos | None = None
    looked_at: Pos | None = None
    area: Sequence[Pos] = ()
    race_from: Pos | None = None
    trail: Sequence[Pos] = ()
    flashes: list[Flash] | None = None
    note: Sequence[Line] = ()  # In place of the log.


class View:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.overlay = Overlay(session)
        self.camera: Camera | None = None
        self.focus: Pos | None = None  # The cell of the hero, or of the tile pointed at, as last drawn.

    def tile_at(self, cell: Pos) -> Pos | None:
        at = self.camera.tile_at(cell) if self.camera else None
        return at if at and self.session.world.floor.land.inside(at) else None

    def log_width(self, console: Console) -> int:
        return console.width - _side_width(console) - 2

    def draw(self, console: Console, extras: Extras) -> None:
        session, style = self.session, self.session.style
        world = session.world
        side, rows = _side_width(console), 3 if console.height < 34 else 5
        left = console.width - side
        fill(console, whole(console), style)
        seen = extras.seen
        if seen is None and session.known and not (world.outcome or world.offer):
            seen = session.foresee()
        caption = self._draw_map(console, Box(0, 1, left, console.height - 2 - rows), seen, extras)
        self._draw_heading(console)
        self._draw_side(console, Box(left, 1, side, console.height - 2), seen, extras.looked_at)
        note = [*wrapped(caption, left - 2, "accent"), *extras.note]
        lines = note if extras.note else [*self._log(left - 2, rows - len(note)), *note]
        strip = Box(0, console.height - 1 - max(rows, len(lines)), left, max(rows, len(lines)))
        if len(lines) > rows and self.camera and world.hero.at[1] - self.camera.corner[1] + 3 >= strip.y:
            strip = strip._replace(y=1)  # The fight is down there, so the news goes to the top.
        fill(console, strip, style)
        write_lines(console, strip._replace(x=1, width=left - 2), lines, style)

    def _draw_map(self, console: Console, box: Box, seen: Forecast | None, extras: Extras) -> str:
        session, style = self.session, self.session.style
        world, floor = session.world, session.world.floor
        size = floor.land.width, floor.land.height
        self.camera = follow(self.camera, box, size, extras.cursor or world.hero.at)
        self.focus = self.camera.cell_of(extras.cursor or world.hero.at)
        picture = Picture(self.camera, size)
        light = lamplight(picture, world.view, floor.lit, world.hero.at, lamp_radius(world))
        draw_ground(
            picture, floor.known, light, style, world.catalog.plan(floor.depth).act, floor.generator == "cave"
        )
        if extras.race_from:
            caption = self.overlay.draw_race(picture, extras.race_from)
        else:
            reader = next((monster.id for monster in session.known if monster.at == extras.looked_at), None)
            caption = self.overlay.draw(picture, seen, reader if extras.cursor else None)
        for at in extras.trail:
            if not floor.known.kind(at).rule and not caption:
                picture.put(at, style.glyph("∘", ":"), style["dim"])
        draw_items(picture, world, floor.noted, style)
        plans = [plan for each in seen.plans.values() for plan in each] if seen else []
        draw_plans(picture, world, plans, style)
        draw_monsters(picture, session.known, style)
        draw_hero(picture, world, style)
        mark_attackers(picture, plans, style)
        for at in extras.area:
            highlight(picture, at, "safe", style)
        if extras.flashes:
            draw_flashes(picture, extras.flashes, style)
        if extras.cursor:
            picture.invert(extras.cursor)
        picture.blit(console)
        return caption

    def _draw_heading(self, console: Console) -> None:
        world, style = self.session.world, self.session.style
        plan = world.catalog.plan(world.floor.depth)
        fill(console, Box(0, 0, console.width, 1), style, "panel")
        name = "Practice" if world.practice else plan.name
        write(
            console,
            1,
            0,
            [
                (f"Depth {world.floor.depth}  ", "white"),
                (name + "  (modded)" * bool(world.catalog.mods), "accent"),
            ],
            style,
        )
        count = f"seed {world.seed}   turn {world.turn:<5}"
        write(console, console.width - len(count), 0, [(count, "dim")], style)

    def _draw_side(self, console: Console, box: Box, seen: Forecast | None, looked_at: Pos | None) -> None:
        session, style = self.session, self.session.style
        fill(console, box, style, "panel")
        inside = Box(box.x + 1, box.y, box.width - 1, box.height)
        lines = [*hero_lines(session.world, style, inside.width), []]
        if looked_at:
            lines += look_lines(session, looked_at, inside.width - 1)
        else:
            if seen and seen.damage:
                warning = "  FATAL" if seen.fatal else ""
                lines[-1] = [(f"you would take {seen.damage}{warning}", "bad")]
            room = (inside.height - len(lines) - 1) // 2
            for monster in session.known[:room]:
                lines += mind_lines(monster, seen, style, inside.width - 1)
            if len(session.known) > room:
                lines.append([(f"and {len(session.known) - room} more", "dim")])
            pack = pack_lines(session)
            spare = inside.height - len(lines) - 1
            if spare >= min(len(pack), 4):
                pack = (
                    pack
                    if len(pack) <= spare
                    else [*pack[: spare - 1], [(f"  and {len(pack) - spare + 1} more", "dim")]]
                )
                lines += [[]] * (spare + 1 - len(pack)) + pack
        write_lines(console, inside, lines, style)

    def _log(self, width: int, rows: int) -> list[Line]:
        """Return the last rows of the log, and more if that is what it takes to show all of the news."""
        lines: list[Line] = []
        for message in reversed(self.session.log):
            fresh = message.key_press == self.session.key_press
            if len(lines) >= (MOST_LOG_ROWS if fresh else rows):
                break
            more = wrapped(message_text(message), width, message.color if fresh else "dim")
            if not fresh and len(lines) + len(more) > rows:
                break
            lines[:0] = more
        return lines


def message_text(message: Message) -> str:
    return message.text if message.times == 1 else f"{message.text} (x{message.times})"


def _side_width(console: Console) -> int:
    return 25 if console.width < 100 else 30
