"""`hollowstep info`: what a cave's floor is made from."""

import json

import click

from game.cli.options.encoding import encoding_option
from game.cli.options.names import complete_kits, complete_modes
from game.lab.recipe import Recipe

EXAMPLES = """\b
Examples:
  hollowstep info --data DIR --floor SH6
  hollowstep info --data DIR
  hollowstep info --kit embers --format json
"""


@click.command("info", epilog=EXAMPLES)
@click.option("--data", metavar="DIR", type=click.Path(readable=False), help="A folder of Pikmin 2's files.")
@click.option("--floor", metavar="NAME", help="A floor in --data, like SH6, or a whole cave, like SH.")
@click.option("--kit", metavar="NAME|FILE", shell_complete=complete_kits, help="A kit, in place of --data.")
@click.option("--mode", metavar="story|challenge", shell_complete=complete_modes, help="In place of its own.")
@encoding_option
@click.option("--format", type=click.Choice(["text", "json"], case_sensitive=False), default="text")
def command(
    data: str | None, floor: str | None, kit: str | None, mode: str | None, encoding: str | None, format: str
) -> None:
    """List a cave floor's roster, weights and pieces. With --data alone, list the caves."""
    from game.cli.output.info import print_caves, print_floor
    from game.lab.cave_info import cave_records, floor_record
    from game.lab.generators.cave import CaveSubject

    if data is not None and floor is None and kit is None:
        records = cave_records(data, encoding)
        if format == "text":
            print_caves(records)
    else:
        recipe = Recipe("cave", kit=kit, data=data, floor=floor, mode=mode, encoding=encoding)
        records = [floor_record(CaveSubject(each).plan) for each in CaveSubject.expanded(recipe)]
        for number, record in enumerate(records if format == "text" else ()):
            print(end="\n" if number else "")
            print_floor(record)
    for record in records if format == "json" else ():
        print(json.dumps(record))
