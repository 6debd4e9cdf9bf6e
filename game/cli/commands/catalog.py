"""`hollowstep catalog`: what each floor of a seed's run holds."""

import json
import re
from collections import Counter
from textwrap import fill
from typing import Any

import click

from game.cli.options.content import content_of, content_options
from game.cli.options.seeds import hex_option, seed_of
from game.cli.output.csv_rows import print_row
from game.core.errors import InputError, printable, quoted
from game.lab.seeds.spelling import seed_text

EXAMPLES = """\b
Examples:
  hollowstep catalog --seed 90210
  hollowstep catalog --seed lantern --depths 1..3 --format csv
"""


@click.command("catalog", epilog=EXAMPLES)
@click.option("--seed", required=True, metavar="S", help="A number or a word.")
@hex_option
@click.option("--depths", metavar="A..B", help="Only these depths, or one. By default, all.")
@click.option("--format", type=click.Choice(["text", "json", "csv"], case_sensitive=False), default="text")
@content_options
def command(
    seed: str, hex: bool, depths: str | None, format: str, edition: int | None, mods: tuple[str, ...]
) -> None:
    """List the works, locks, monsters and items on every floor of a seed's run."""
    from game.lab.run_catalog import floor_records

    catalog, number = content_of(edition, mods).catalog(), seed_of(seed, hex)
    records = floor_records(catalog, number, None if depths is None else _depths(depths))
    if format == "json":
        for record in records:
            print(json.dumps({"seed": number, "edition": catalog.edition, **record}))
    elif format == "csv":
        print_row(["seed", "edition", *records[0]])
        for record in records:
            cells = [_counted(value) if isinstance(value, list) else value for value in record.values()]
            print_row([seed_text(number, hex), catalog.edition, *cells])
    else:
        with_mods = f", with {', '.join(catalog.mods)}" if catalog.mods else ""
        print(printable(f"seed {seed_text(number, hex)}, edition {catalog.edition}{with_mods}"))
        for record in records:
            _print_floor(record)


def _depths(text: str) -> range:
    ends = re.fullmatch(r"\s*([0-9]{1,6})\s*(?:\.\.\s*([0-9]{1,6})\s*)?", text)
    if ends is None or int(ends[1]) > int(ends[2] or ends[1]):
        raise InputError(f"{quoted(text)} is not a range of depths; write one like 1..3")
    return range(int(ends[1]), int(ends[2] or ends[1]) + 1)


def _counted(things: list[list[Any] | str]) -> str:
    counts = Counter(thing if isinstance(thing, str) else thing[0] for thing in things)
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in sorted(counts.items()))


def _print_floor(record: dict[str, Any]) -> None:
    way = ", by the second stairs" * (record["stairs"] > 1)
    print()
    print(printable(f"{record['depth']:>2}  {record['name']} ({record['generator']}){way}"))
    for group in (*filter(record.get, ("works", "locks")), "monsters", "items"):
        names = printable(_counted(record[group])).replace(" x", "\0x") or "none"
        print(
            fill(names, 79, initial_indent=f"    {group:<10}", subsequent_indent=" " * 14).replace("\0", " ")
        )
