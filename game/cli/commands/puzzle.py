"""`hollowstep puzzle`."""

from __future__ import annotations

import json
import sys
from typing import TYPE_CHECKING

import click

from game.cli.options.content import mod_folders
from game.cli.options.display import Display, display_options, settings_in_force, show
from game.cli.options.encoding import encoding_option
from game.cli.options.seeds import hex_option, seed_of
from game.cli.output.progress import Progress, duration
from game.core.errors import InputError, printable

if TYPE_CHECKING:
    from game.bots.solver import Answer, Search
    from game.puzzles.puzzle import Puzzle
    from game.ui.screen import Screen
    from game.ui.style import Style

EXAMPLES = """\b
Examples:
  hollowstep puzzle
  hollowstep puzzle chalk
  hollowstep puzzle --seed 7
  hollowstep puzzle mine.toml --solve
"""


@click.command("puzzle", epilog=EXAMPLES)
@click.argument("name", metavar="[NAME|FILE]", required=False)
@click.option("--seed", metavar="S", help="Make a puzzle from a number or a word.")
@hex_option
@click.option("--list", "listing", is_flag=True, help="List the bundled puzzles, with par and your best.")
@click.option("--solve", is_flag=True, help="Search for a shortest win, and print it.")
@click.option(
    "--timeout", type=click.IntRange(1, 86400), metavar="SECONDS", help="When --solve gives up. Default: 60."
)
@click.option("--format", type=click.Choice(["text", "json"], case_sensitive=False))
@click.option("--mod", "mods", multiple=True, metavar="DIR", help="A folder of content for your own FILE.")
@encoding_option
@display_options
def command(
    name: str | None,
    seed: str | None,
    hex: bool,
    listing: bool,
    solve: bool,
    timeout: int | None,
    format: str | None,
    mods: tuple[str, ...],
    encoding: str | None,
    display: Display,
) -> None:
    """Play a puzzle, or solve one. With no name, choose from the list."""
    from game.puzzles.bundled import bundled_puzzles, find_puzzle

    if name is not None and seed is not None:
        raise InputError("give a puzzle's name or --seed, not both")
    if listing and (solve or name is not None or seed is not None):
        raise InputError("--list lists them all; leave out the name, --seed and --solve")
    if solve and name is None and seed is None:
        raise InputError("--solve needs a puzzle: a name, a file or --seed")
    if (format and not (listing or solve)) or (timeout and not solve):
        raise InputError("--format goes with --list or --solve, and --timeout with --solve")
    if (mods or encoding) and (name is None or name.lower() in bundled_puzzles()):
        raise InputError(
            "--mod and --encoding go with a puzzle file of your own; the others have fixed rules"
        )
    if listing:
        _print_list(format == "json")
        return
    number = None if seed is None else seed_of(seed, hex)
    puzzle = None if name is None else find_puzzle(name, mod_folders(mods), encoding)
    if solve:
        _solve(puzzle or _from_seed(number or 0), timeout or 60, format == "json")
        return

    def screen(style: Style) -> Screen:
        from game.ui.play.autosave import options_of
        from game.ui.puzzle.lists import Making, PuzzleList, puzzle_screen

        options = options_of(settings_in_force())
        if puzzle:
            return puzzle_screen(puzzle, style, options)
        return PuzzleList(style, options) if number is None else Making(number, style, options)

    show(display, screen)


def _print_list(as_json: bool) -> None:
    from game.puzzles.bundled import bundled_puzzles
    from game.storage.progress import read_progress

    (solved, trouble), chapter = read_progress(), ""
    if trouble:
        print(f"hollowstep: {printable(trouble)}", file=sys.stderr)
    for each in bundled_puzzles().values():
        best = solved.get(each.name)
        if as_json:
            fields = {"name": each.name, "par": each.par, "title": each.title, "chapter": each.chapter}
            print(json.dumps(fields | {"best": best}))
            continue
        if each.chapter != chapter:
            print(chapter := each.chapter)
        print(
            f"  {each.name:<14}{each.title:<24}par {each.par:<3}{f'solved in {best}' * bool(best)}".rstrip()
        )


def _from_seed(seed: int) -> Puzzle:
    from game.puzzles.endless import attempts

    with Progress(None, "floors") as progress:
        for found in attempts(seed):
            progress.advance()
            if found:
                break
    assert found
    return found


def _searched(search: Search, seconds: float) -> Answer:
    with Progress(None, "positions") as progress:
        while (answer := search.work(0.1)) is None:
            progress.advance(search.tried - progress.done, f"no win in {search.ruled_out}")
            if progress.seconds >= seconds:
                return search.give_up("time")
    return answer


def _solve(puzzle: Puzzle, seconds: int, as_json: bool) -> None:
    """Exit with 0 for a win, 1 for a proof that there is none, and 2 for giving up."""
    from time import monotonic

    from msgspec import to_builtins

    from game.bots.solver import MOST_BYTES, Search, plain_commands
    from game.core.wording import counted

    began, search = monotonic(), Search(puzzle.start, puzzle.goal)
    answer = _searched(search, seconds)
    plain = answer.result
    if answer.result == "won":
        left = seconds - (monotonic() - began)
        plain = _searched(Search(puzzle.start, puzzle.goal, plain_commands), left).result
    name, turns = printable(puzzle.name), puzzle.goal.last_turn
    if as_json:
        won = answer.result == "won"
        record = {
            "name": puzzle.name,
            "par": len(answer.line) if won else None,
            "solution": to_builtins(answer.line) if won else None,
            "result": answer.result,
            "walk_and_hit": plain,
            "turns": turns,
            "positions": search.tried,
        }
        print(json.dumps(record))
    elif answer.result == "won":
        _print_solution(puzzle, answer, plain)
    elif answer.result == "none":
        print(f"{name} cannot be won within its {counted(turns, 'turn')}: every line was tried.")
    if answer.result == "gave up":
        bound = duration(seconds) if answer.bound == "time" else f"{MOST_BYTES >> 20} MB"
        cure = "raise --timeout, or " * (answer.bound == "time") + "make it smaller"
        raise InputError(
            f"{name} is too large to search in {bound}: {search.tried:,} positions show only that "
            f"no win takes {counted(answer.ruled_out, 'move')} or fewer; {cure}"
        )
    sys.exit(answer.result != "won")


def _print_solution(puzzle: Puzzle, answer: Answer, plain: str) -> None:
    from game.engine.turn.advance import advance
    from game.ui.words.commands import command_words

    print(printable(f"{puzzle.name}: par {len(answer.line)}"))
    world = puzzle.start.fork()
    for number, each in enumerate(answer.line, 1):
        aim = f" (at {each.at[0]},{each.at[1]})" if each.at and each.verb != "move" else ""
        print(printable(f"{number:>3}  {command_words(world, each)}{aim}"))
        advance(world, each)
    verdicts = {
        "won": "It can be won by walking and hitting alone.",
        "none": "Walking and hitting alone cannot win it.",
        "gave up": "Whether walking and hitting alone can win it was not settled.",
    }
    print(verdicts[plain])
