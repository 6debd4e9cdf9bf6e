"""`hollowstep solve`: a shortest route through a map file."""

import re
import sys
import unicodedata

import click

from game.cli.options.encoding import encoding_option, layer_option, wall_option
from game.cli.options.map_output import Output, output_options
from game.core.errors import InputError, quoted
from game.core.geometry import Pos


@click.command("solve")
@click.argument("file", metavar="FILE|-")
@click.option(
    "--moves",
    type=click.Choice(["4", "8", "octile"], case_sensitive=False),
    help="Four-way (the default), eight-way, or with diagonals at the root of 2 (the default with --scen).",
)
@click.option("--from", "start", metavar="X,Y", help="The start, counted from 0,0 at the map's top left.")
@click.option("--to", "goal", metavar="X,Y", help="The goal.")
@wall_option
@layer_option
@encoding_option
@click.option("--scen", metavar="FILE", help="Run every case of a MovingAI scenario file.")
@output_options
def command(
    file: str,
    moves: str | None,
    start: str | None,
    goal: str | None,
    wall: str | None,
    layers: tuple[str, ...],
    encoding: str | None,
    scen: str | None,
    output: Output,
) -> None:
    """Find a shortest route through a map file."""
    from game.cli.output.solve import run_scenario, solve_map
    from game.mapgen.mapfile.doubt import Hints

    ends = _position("--from", start), _position("--to", goal)
    if scen is not None and ends != (None, None):
        raise InputError("--scen gives each case's start and goal; leave out --from and --to")
    if scen is not None and output.format not in ("text", "json"):
        raise InputError(
            f"--scen writes text or json, not {output.format}; draw one case with --from and --to"
        )
    if file == "-" and scen == "-":
        raise InputError("the map and the scenario cannot both come from standard input; name a file for one")
    hints = Hints(wall, encoding, *ends, layers)
    if scen is None:
        sys.exit(solve_map(file, hints, moves or "4", output))
    sys.exit(run_scenario(file, scen, hints, moves or "octile", output))


def _position(flag: str, text: str | None) -> Pos | None:
    if text is None:
        return None
    numbers = re.fullmatch(
        r"[ (\[]*(-?[0-9]{1,9}) *, *(-?[0-9]{1,9})[ )\]]*", unicodedata.normalize("NFKC", text)
    )
    if numbers is None:
        raise InputError(f"{flag} takes X,Y, counted from 0,0 at the top left, not {quoted(text)}")
    return int(numbers[1]), int(numbers[2])
