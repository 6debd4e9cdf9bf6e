"""The sidebar: one monster's mood, the nine values that it reads, and why it chose as it did."""

from game.boards.flood import UNREACHED, Board
from game.core.geometry import Pos, direction_name
from game.core.wording import capital
from game.engine.state.vocabulary import BATTER, STEP, STRIKE, WAIT_TURN
from game.engine.state.world import World
from game.ui.map.actors import arrow
from game.ui.style import Style
from game.ui.watch.monsters.frames import Reading, nine_tiles
from game.ui.watch.monsters.options import Subject
from game.ui.watch.monsters.rounds import round_lines
from game.ui.widgets import Line, Span, bar, wrapped
from game.ui.words.events import name_of
from game.ui.words.minds import intention

_CELL = 7


def reason(world: World, reading: Reading) -> str:
    """Return, in a sentence, how the nine values led to what the monster does."""
    decision, values = reading.decision, reading.values()
    here, action = values.pop(decision.start, None), decision.action
    way = direction_name(decision.start, decision.to)
    if action is STEP and decision.board is None:
        return f"It steps {way}, by a board that was not recorded."
    if action is STEP and decision.to not in values:
        return f"Its way is blocked, so it slips past, {way}."
    if action is STEP and decision.to in reading.taken:
        return f"It changes places with the one to the {way}."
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
        terms = decision.board.terms if decision.board else ()
        if len(terms) > 1 and all(term.at(decision.start) or weight <= 0 for _, weight, term in terms):
            return f"It is stuck in a local minimum: its pulls cancel, and no tile is below {here}."
        return f"It waits: nothing around it is lower than its {here}."
    attacks = action.shape in ("blow", "area") or action.betrays
    if attacks and way == "here":
        return f"It {action.words}."
    if attacks:
        return f"It {action.words} {way} instead of stepping."
    return f"It {intention(world.catalog, [decision], []).replace('you', 'the hero')}."


def mind_lines(
    world: World, subject: Subject, term: str, width: int, roomy: bool, style: Style
) -> list[Line]:
    """Return a heading, the nine values, and the reason. `term` is the part of a sum that is on the map."""
    lines, gap = _heading(world, subject, style), list[Line]([[]] * roomy)
    if not (subject.reading and subject.reading.decision.board):
        lines.append([])
    elif subject.board and subject.board.terms:
        lines += [*gap, *_term_table(subject.board, subject.reading, term, width, style), *gap]
    else:
        top, middle, bottom = _nine(subject, subject.reading, style)
        lines += [[], top, *gap, middle, *gap, bottom, []]
    if subject.monster and subject.legs:
        lines += [*round_lines(subject.monster, subject.legs, term, width, style), *gap]
    return lines + _reasons(world, subject, width)


def _heading(world: World, subject: Subject, style: Style) -> list[Line]:
    monster = subject.monster
    body = monster or world.hero
    glyph, name, color = (
        (monster.breed.glyph, monster.breed.name, monster.breed.color) if monster else ("@", "hero", "white")
    )
    title: Line = [(f"{glyph} {capital(name):<16}", color), *bar(body.hp, body.max_hp, 6, "good", style)]
    mood = subject.reading.decision.mood if subject.reading else monster.mood if monster else None
    board = f"{subject.board_name} board" if subject.board else "no board"
    return [title, [(mood.name, mood.color), (", ", "dim"), (board, "text")] if mood else [(board, "text")]]


def _reasons(world: World, subject: Subject, width: int) -> list[Line]:
    if subject.monster is None:
        return [*wrapped("It explores by a board too: steps to the nearest unseen ground.", width, "dim")]
    if subject.reading is None:
        return [*wrapped("It falls before its turn comes.", width)]
    lines = [*wrapped(reason(world, subject.reading), width, "white")]
    if not (subject.legs and subject.reading.decision.mood.roams):  # Its round says as much.
        lines += wrapped(subject.reading.decision.mood.reason, width, "dim")
    gait, at = subject.monster.breed.gait, subject.at
    if (
        subject.board
        and (extra := subject.board.ground.cost(at) - world.floor.land.ground(gait).cost(at)) > 0
    ):
        lines += wrapped(f"Its tile costs {extra} extra.", width, "dim")
    if quirk := world.catalog.quirks.get(subject.monster.quirk):
        lines += wrapped(f"It {quirk.rule}.", width, "cyan")
    if carried := ", ".join(name_of(world.catalog, name) for name in subject.monster.carrying):
        lines += wrapped(f"Has: {carried}.", width, "accent")
    return lines


def _nine(subject: Subject, reading: Reading, style: Style) -> list[Line]:
    """Return the values as a grid: [chosen], (taken by another), and # where there is no legal step."""
    decision, values = reading.decision, reading.values()
    legal = decision.board.ground.neighbours(decision.start) if decision.board else []
    struck = decision.board.at(decision.to) if decision.board else UNREACHED

    def cell(at: Pos) -> Span:
        value = str(values.get(at, "-"))
        if at == decision.start and subject.monster:
            return f"{subject.monster.breed.glyph} {value}", subject.monster.breed.color
        if at == decision.to and decision.action in (STEP, BATTER):
            return f"[{arrow(decision.start, at, style)}{value}]", "good"
        if at == decision.to and decision.action is STRIKE:
            return "[!]" if struck == UNREACHED else f"[!{struck}]", "bad"
        if at not in legal:
            return "#", "edge"
        return (f"({value})", "orange") if at in reading.taken else (value, "text")

    return [
        [(f"{text:^{_CELL}} ", ink) for text, ink in map(cell, row)] for row in nine_tiles(decision.start)
    ]


def _term_table(board: Board, reading: Reading, chosen: str, width: int, style: Style) -> list[Line]:
    """Return a row for each of the nine tiles: each term times its weight, and their total."""
    decision, totals = reading.decision, reading.values()
    tiles = [at for row in nine_tiles(decision.start) for at in row]
    columns = [
        (name, f"x{weight}", {at: weight * term.at(at) for at in totals})
        for name, weight, term in board.terms
    ]
    wide = max(
        5, *(1 + len(str(n)) for _, _, values in columns for n in [0, *values.values(), *totals.values()])
    )
    room = max(2, (width - 3) // wide - 1)
    if len(columns) > room:  # Those that do not fit are added up, so that each row still sums to its total.
        first = min(
            next((n for n, each in enumerate(columns) if each[0] == chosen), 0), len(columns) - room + 1
        )
        columns = columns[first : first + room - 1]
        columns.append(
            ("rest", "", {at: n - sum(each[2][at] for each in columns) for at, n in totals.items()})
        )
    wide = max(wide, min(10, (width - 3) // (len(columns) + 1)))
    inks = ["accent" if name == chosen else "dim" for name, _, _ in columns]
    names = [_fitted(name, wide) for name, _, _ in columns]
    weights = [_fitted(weight, wide) for _, weight, _ in columns]
    lines: list[Line] = [
        [("  ", "dim"), *zip(names, inks, strict=True), (f"{'sum':>{wide}}", "text")],
        [("  ", "dim"), *zip(weights, inks, strict=True)],
    ]
    for at in tiles:
        way = "=" if at == decision.start else arrow(decision.start, at, style)
        if at not in totals:
            lines.append([(f"{way} {'#':>{wide * (len(columns) + 1)}}", "edge")])
            continue
        taken, picked = at in reading.taken, at == decision.to != decision.start
        ink = ("bad" if decision.action is STRIKE else "good") if picked else "orange" if taken else "text"
        total = f"[{totals[at]}]" if picked else f"({totals[at]})" if taken else f"{totals[at]} "
        parts = "".join(f"{values[at]:>{wide}}" for _, _, values in columns)
        lines.append([(f"{way} {parts}{total:>{wide + 1}}", "white" if at == decision.start else ink)])
    return lines


def _fitted(name: str, width: int) -> str:
    return name[: width - 1].rjust(width)
