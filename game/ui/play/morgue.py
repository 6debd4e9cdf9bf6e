"""A finished run in plain text, to keep or to paste."""

import time
from dataclasses import replace

from game.core.version import VERSION
from game.engine.state.costs import UNKNOWN
from game.engine.state.world import World
from game.engine.turn.belongings import supply
from game.engine.turn.run import score
from game.engine.turn.verbs import tools
from game.ui.map.actors import item_glyph
from game.ui.play.ending import epitaph, play_again
from game.ui.play.session import Session
from game.ui.play.summary import chart
from game.ui.play.view import message_text

LAST_MESSAGES = 20


def morgue(session: Session) -> str:
    world, hero, catalog = session.world, session.world.hero, session.world.catalog
    points = "practice, so no score" if world.practice else f"score {score(world)}"
    items = [catalog.items[name].name + f" x{count}" * (count > 1) for name, count in hero.inventory.items()]
    sections = {
        "Hero": [
            f"health {max(0, hero.hp)}/{hero.max_hp}, {supply(world)[0]} {supply(world)[1]}",
            f"{catalog.items[hero.weapon].name}, {catalog.items[hero.armour].name}",
        ],
        **(
            {"Abilities": [f"{held.item.name} +{held.level}, {held.note}" for held in tools(world)]}
            if hero.slots
            else {}
        ),
        "Relics": [catalog.relics[relic].name for relic in hero.relics],
        "Inventory": items,
        "On leaving each depth": ["".join(text for text, _ in row) for row in chart(session, " ")],
        f"Map of depth {world.floor.depth}": _map(session),
        "In sight": [
            f"{m.breed.glyph} {m.breed.name}, {m.hp}/{m.max_hp}, {m.mood.name}" for m in session.known
        ],
        "Last messages": [message_text(message) for message in session.log[-LAST_MESSAGES:]],
    }
    lines = [
        f"Hollowstep {VERSION}, {time.strftime('%Y-%m-%d %H:%M')}",
        "",
        epitaph(world),
        f"seed {world.seed}, {world.turn} turns, {hero.kills} kills, {points}",
        *([] if world.practice else [play_again(world)]),
    ]
    for title, rows in sections.items():
        lines += ["", title, *(f"  {row}".rstrip() for row in rows or ["none"])]
    return "\n".join(lines) + "\n"


def _map(session: Session) -> list[str]:
    """Return the floor as the hero knew it, without the empty margin."""
    world = session.world
    grid, plain = _ground(world), replace(session.style, ascii=True)
    marks = {at: item_glyph(world.catalog.items[name], plain) for at, name in world.floor.noted.items()}
    marks |= {monster.at: monster.breed.glyph for monster in session.known} | {world.hero.at: "@"}
    for (x, y), glyph in marks.items():
        grid[y][x] = glyph if glyph.isascii() else "*"
    rows = "\n".join("".join(row).rstrip() for row in grid).strip("\n").split("\n")
    margin = min(len(row) - len(row.lstrip()) for row in rows if row)
    return [row[margin:] for row in rows]


def _ground(world: World) -> list[list[str]]:
    glyphs = {tile: kind.ascii for tile, kind in enumerate(world.catalog.terrain)} | {UNKNOWN: " "}
    return [[glyphs[tile] for tile in row] for row in world.floor.known.tiles.tolist()]
