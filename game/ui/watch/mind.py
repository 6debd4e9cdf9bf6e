"""The sidebar: one monster's mood, the nine values that it reads, and why it chose as it did."""

from tcod.console import Console

from game.boards.flood import UNREACHED
from game.core.geometry import Pos, direction_name
from game.engine.terms import BATTER, STEP, STRIKE, WAIT_TURN
from game.engine.world import World
from game.ui.map.actors import arrow
from game.ui.style import Style
from game.ui.watch.lens import Subject
from game.ui.watch.reel import Reading, nine_tiles
from game.ui.widgets import Box, Line, bar, fill, wrapped, write
from game.ui.words.events import capital, name_of
from game.ui.words.minds import intention

_CELL = 7


def reason(world: World, reading: Reading) -> str:
    """Return, in a sentence, how the nine values led to what the monster does."""
    decision, values = reading.decision, reading.values()
    here, action = values.pop(decision.start, None), decision.action
    way = direction_name(decision.start, decision.to)
    if action is STEP and decision.board is None:
        return f"It steps {way}, by a board that was not recorded."
    if action in (STEP, BATTER):
        value = values[decision.to]
        best = min(values, key=values.__getitem__)
        deed = f"{'steps' if action is STEP else 'breaks through'} {way}"
        if values[best] < value:
            return f"The {values[best]} is taken, so it {deed} to {value}, the lowest that is free."
        tied = [at for at, other in values.items() if other == value and at not in reading.taken]
        if len(tied) > 1:
            straight = sum("-" not in direction_name(decision.start, at) for at in tied) == 1
            return f"It {deed}: {value} is lowest, and ties go {'straight' if straight else 'clockwise'}."
        return f"It {deed}: {value} is the lowest value around it."
    if action is WAIT_TURN:
        if here is None:
            return "It waits: no way leads from here to a goal."
        if any(value < here for value in values.values()):
            return f"It waits: every tile lower than its {here} is taken."
        return f"It waits: nothing around it is lower than its {here}."
    attacks = action.shape in ("blow", "area") or action.betrays
    if attacks and way == "here":
        return f"It {action.words}."
    if attacks:
        return f"It {action.words} {way} instead of stepping."
    return f"It {intention(world.catalog, [decision], []).replace('you', 'the hero')}."


def heading_lines(world: World, subject: Subject, style: Style) -> list[Line]:
    monster = subject.monster
    body = monster or world.hero
    glyph, name, color = (
        (monster.breed.glyph, monster.breed.name, monster.breed.color) if monster else ("@", "hero", "white")
    )
    title: Line = [(f"{glyph} {capital(name):<16}", color), *bar(body.hp, body.max_hp, 6, "good", style)]
    mood = subject.reading.decision.mood if subject.reading else monster.mood if monster else None
    board = f"{subject.board_name} board" if subject.board else "no board"
    return [title, [(mood.name, mood.color), (", ", "dim"), (board, "text")] if mood else [(board, "text")]]


def reason_lines(world: World, subject: Subject, width: int) -> list[Line]:
    if subject.monster is None:
        return [*wrapped("Press m, or click a monster, to read its mind.", width, "dim")]
    if subject.reading is None:
        return [*wrapped("It falls before its turn comes.", width)]
    lines = [*wrapped(reason(world, subject.reading), width, "white")]
    lines += wrapped(subject.reading.decision.mood.reason, width, "dim")
    gait, at = subject.monster.breed.gait, subject.at
    if (
        subject.board
        and (extra := subject.board.ground.cost(at) - world.floor.land.ground(gait).cost(at)) > 0
    ):
        lines += wrapped(f"Its tile costs {extra} extra.", width, "dim")
    if carried := ", ".join(name_of(world.catalog, name) for name in subject.monster.carrying):
        lines += wrapped(f"Has: {carried}.", width, "accent")
    return lines


def draw_nine(
    console: Console, corner: Pos, pitch: int, subject: Subject, reading: Reading, style: Style
) -> None:
    """Draw the values as a grid: [chosen], (taken by another), and # where there is no legal step."""
    decision, values = reading.decision, reading.values()
    legal = decision.board.ground.neighbours(decision.start) if decision.board else []
    struck = decision.board.at(decision.to) if decision.board else UNREACHED
    for row, tiles in enumerate(nine_tiles(decision.start)):
        for column, at in enumerate(tiles):
            value = str(values.get(at, "-"))
            if at == decision.start and subject.monster:
                text, color, back = (
                    f"{subject.monster.breed.glyph} {value}",
                    subject.monster.breed.color,
                    "select",
                )
            elif at == decision.to and decision.action in (STEP, BATTER):
                text, color, back = f"[{arrow(decision.start, at, style)}{value}]", "white", "safe"
            elif at == decision.to and decision.action is STRIKE:
                text, color, back = "[!]" if struck == UNREACHED else f"[!{struck}]", "white", "danger"
            elif at not in legal:
                text, color, back = "#", "edge", "back"
            elif at in reading.taken:
                text, color, back = f"({value})", "orange", "back"
            else:
                text, color, back = value, "text", "back"
            cell = Box(corner[0] + column * (_CELL + 1), corner[1] + row * pitch, _CELL, 1)
            fill(console, cell, style, back)
            write(console, cell.x, cell.y, [(f"{text:^{_CELL}}", color)], style)
