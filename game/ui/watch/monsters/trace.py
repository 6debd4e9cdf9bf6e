"""Decisions as JSON lines, with all that it takes to check each step."""

import json
from collections.abc import Iterator

from game.bots.pilot import Pilot
from game.engine.state.world import World
from game.ui.watch.monsters.frames import Reading, nine_tiles
from game.ui.watch.monsters.live import play_turn


def trace(world: World, pilot: Pilot, turns: int) -> Iterator[str]:
    end = world.turn + turns
    while world.turn < end:
        if not world.floor.monsters and world.hero.hp <= 0:
            return
        frame = play_turn(world, pilot)
        errands = {m.id: m.errand for each in (world, frame.world) for m in each.floor.monsters.values()}
        for reading in frame.readings:
            if reading.turn < end:
                yield json.dumps(_fields(reading, errands.get(reading.decision.monster)))


def _fields(reading: Reading, errand: str | None) -> dict[str, object]:
    decision, values = reading.decision, reading.values()
    rows = nine_tiles(decision.start)
    return {
        "turn": reading.turn,
        "monster": decision.monster,
        "kind": decision.kind,
        "mood": decision.mood.name,
        "errand": errand or None,
        "board": decision.board_name or None,
        "action": decision.action.name,
        "from": decision.start,
        "to": decision.to,
        "values": [[values.get(at) for at in row] for row in rows],
        "free": [[at not in reading.taken for at in row] for row in rows],
    }
