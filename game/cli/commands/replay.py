"""`hollowstep replay`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from game.cli.options.content import content_of, content_options
from game.cli.options.display import display_options
from game.cli.options.export import Destination, export_options
from game.core.errors import InputError

if TYPE_CHECKING:
    from game.storage.replays import Replay
    from game.ui.screen import Screen
    from game.ui.style import Style

EXAMPLES = """\b
Examples:
  hollowstep replay
  hollowstep replay friend.replay --depth 12
  hollowstep replay friend.replay --turn 200 --turns 40 -o fight.gif
  hollowstep replay friend.replay --verify
"""


@click.command(epilog=EXAMPLES)
@click.argument("file", required=False, type=click.Path(readable=False))
@click.option("--verify", is_flag=True, help="Play its commands again, and name the first turn that differs.")
@click.option("--turn", type=click.IntRange(0), metavar="N", help="Begin at this turn.")
@click.option("--depth", type=int, metavar="N", help="Begin on this floor.")
@content_options
@display_options
@export_options
def command(
    file: str | None,
    verify: bool,
    turn: int | None,
    depth: int | None,
    edition: int | None,
    mods: tuple[str, ...],
    destination: Destination,
) -> None:
    """Watch a recorded run, or check it. With no FILE, your latest."""
    from game.storage.replays import latest_replay, read_replay

    if verify + (turn is not None) + (depth is not None) > 1:
        raise InputError("give only one of --verify, --turn and --depth")
    if verify and destination.path is not None:
        raise InputError("--verify only prints its verdict; leave out -o")
    replay = read_replay(latest_replay() if file is None else file, content_of(edition, mods))
    if replay.cut_short:
        print(f"{replay.name} is cut short, and ends at turn {replay.turns[-1]}.", file=sys.stderr)
    if verify:
        sys.exit(_verify(replay))
    if depth is not None and depth not in replay.floors:
        raise InputError(f"that run went from depth {min(replay.floors)} to {max(replay.floors)}")
    if destination.path is not None and (turn or 0) > replay.turns[-1]:
        raise InputError(f"that run ended at turn {replay.turns[-1]}")
    index = replay.at_turn(turn or 0) if depth is None else replay.floors[depth]

    def screen(style: Style) -> Screen:
        from game.ui.replay import ReplayScreen

        return ReplayScreen(style, replay, index)

    destination.show(screen)


def _verify(replay: Replay) -> int:
    from game.storage.verify import first_difference, from_seed

    if difference := first_difference(replay):
        print(f"The replay differs at turn {difference.turn}: {difference.what}.")
        if not replay.same_rules:
            print(f"It was recorded under other rules or numbers, by Hollowstep {replay.heading.release}.")
            print("It can still be watched as it happened.")
        return 1
    end = replay.world(len(replay) - 1)
    start = "the seed" if from_seed(replay) else f"its own snapshot of turn {replay.turns[0]}"
    who = f"Seed {end.seed}, {end.hero.breed.id}{', practice' * end.practice}"
    print(f"The replay matches: {len(replay) - 1 - len(replay.gaps)} commands from {start}.")
    for first, last in replay.gaps:
        print(f"Turns {first} to {last} were not recorded, and so are not checked.")
    print(f"{who}: {end.outcome or 'unfinished'} at depth {end.floor.depth}, turn {end.turn}.")
    return 0
