"""A puzzle from a seed: small floors are drawn until the solver finds one that is winnable and not trivial.

Every bound here counts positions and not seconds, so a seed gives the same puzzle on any machine.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import count
from typing import Final

import numpy as np

from game.boards.flood import flood
from game.bots.choices import likely_aims, usable
from game.bots.playout import plain_move
from game.bots.solver import Choices, Search, edits, plain_commands
from game.content.editions import load_catalog
from game.core import terrain as tile
from game.core.geometry import Pos
from game.core.rng import Rng, stream
from game.engine.foresight.routes import Outlook
from game.engine.state.commands import Command
from game.engine.turn.knowledge import known_monsters
from game.engine.turn.verbs import command_for
from game.floors.draft import Draft
from game.floors.forks import narrow_areas
from game.floors.loops import open_loops
from game.floors.survey import within
from game.mapgen.layout import Generator
from game.mapgen.maze.generator import maze_generator
from game.mapgen.rooms.generator import rooms_generator
from game.puzzles.bundled import rules
from game.puzzles.puzzle import Puzzle, puzzle_of
from game.storage.scenes import Scene

EDITION: Final = 2
TURNS: Final = 12
LONGEST_WIN: Final = 9  # Each command more makes the par about twice as slow to prove.
MOST_PLAIN: Final = 2000  # Positions, to prove that walking and hitting cannot win.
_HEROES: Final = ("warden", "thief", "tinker")
_BREEDS: Final = ("rat", "jackal", "bat", "goblin", "imp", "newt", "ghoul", "bomber")
_HAZARDS: Final = ("pit", "pit", "spikes", "crusher", "darts", "blastcap", "jaws", "vent")
_STEPS_AWAY: Final = 5, 9


def attempts(seed: int) -> Iterator[Puzzle | None]:
    """Yield None for each floor that is turned down, and at last the seed's puzzle."""
    for attempt in count():
        scene = draw_scene(stream(seed, "puzzle", attempt), _HEROES[seed % len(_HEROES)])
        if scene is not None:
            puzzle = puzzle_of(scene, f"seed-{seed}")
            if line := _worthy_win(puzzle):
                yield replace(puzzle, title=f"Seed {seed}", solution=line, kept=True)
                return
        yield None


@cache
def _generators() -> tuple[Generator, ...]:
    rooms = {"min_room_count": "2", "min_room_size": "2", "max_room_size": "3", "loop_chance": "1"}
    mazes = [maze_generator(size, {"braid": "1"}) for size in ((9, 7), (11, 7), (9, 9))]
    return (*mazes, rooms_generator((13, 11), rooms))


def draw_scene(rng: Rng, hero: str) -> Scene | None:
    """Return a floor with hazards in its narrows and a pack a few steps off, if there is room for them."""
    catalog, layout = load_catalog(EDITION, [rules()]), rng.pick(list(_generators())).build(rng.word())
    tiles = np.where(layout.tiles == tile.WALL, tile.WALL, tile.FLOOR).astype(np.uint8)
    draft = Draft(rng, tiles.tobytes(), layout.width, layout.start, layout.goal)
    open_loops(draft, 1)
    free = draft.open()
    rows = [["." if each else "#" for each in row] for row in free.mask().tolist()]

    def put(glyph: str, at: Pos) -> None:
        nonlocal free
        rows[at[1]][at[0]], free = glyph, free.without(free.place(at))

    (across, down), start = narrow_areas(free), rng.pick(free.positions())
    put("@", start)
    steps = flood(draft.ground(), {start: 0})
    for _ in range(2 + rng.below(2)):
        if at := draft.pick(free & (across | down) & within(steps, 0, _STEPS_AWAY[1] - 1)):
            put(catalog.terrain[catalog.tiles[rng.pick(list(_HAZARDS))]].ascii, at)
    lair = draft.pick(free & within(steps, *_STEPS_AWAY))
    if lair is None:
        return None
    near = within(flood(draft.ground(), {lair: 0}), 0, 2) & within(steps, _STEPS_AWAY[0])
    kinds, legend = [catalog.breeds[rng.pick(list(_BREEDS))] for _ in range(2)], {}
    for breed in [*kinds, kinds[0]][: 2 + rng.below(2)]:
        if (at := draft.pick(free & near)) is None:
            return None
        put(breed.glyph, at)
        legend[breed.glyph] = f"{breed.id} hunting"
    who = catalog.heroes[hero]
    return Scene(
        edition=EDITION,
        caption=f"You are the {who.name}, who {who.rule[0].lower()}{who.rule[1:]}",
        goal="kill",
        turns=TURNS,
        hero_class=hero,
        health=2 + rng.below(3),
        inventory={},
        map="".join("".join(row) + "\n" for row in rows),
        legend=legend,
        mods=(rules(),),
    )


def _worthy_win(puzzle: Puzzle) -> tuple[Command, ...]:
    """Return a win, unless standing still, the tool's first aim, or walking and hitting is enough."""
    world, goal = puzzle.start, puzzle.goal
    known, tool = known_monsters(world), usable(world)[0]
    first = [command_for(tool, at) for at in likely_aims(world, tool, known, Outlook(world))[:1]]
    if Search(world, goal, _opening([plain_move(world), *first])).finish().line:
        return ()
    brief = replace(goal, last_turn=LONGEST_WIN)
    line = Search(world, brief, _opening(list(edits(world)))).finish().line
    return line if line and Search(world, goal, plain_commands, MOST_PLAIN).finish().result == "none" else ()


def _opening(firsts: list[Command]) -> Choices:
    """Offer some first commands, and after them only to wait and to strike whoever comes."""
    return lambda world: iter([plain_move(world)] if world.turn else firsts)
