"""`hollowstep gen`: make maps and write them out."""

import sys
from collections.abc import Iterator

import click

from game.cli.options.generator import GENERATOR_HELP, generator_argument, lab_options
from game.cli.options.map_output import Output, output_options
from game.cli.options.seeds import RANGE_HELP, hex_option, seed_of, seeds_of
from game.core.errors import InputError
from game.core.seeds import fresh_seed
from game.lab.recipe import Recipe


@click.command("gen", epilog=GENERATOR_HELP)
@generator_argument()
@click.option("--seed", metavar="S", help="A number or a word. Left out, one is picked and shown.")
@click.option("--seeds", metavar="RANGE", help=f"Many maps: {RANGE_HELP}")
@hex_option
@lab_options
@click.option("--route", is_flag=True, help="Add a shortest four-way route from start to goal.")
@click.option(
    "--method",
    type=click.Choice(["flood", "blocks"], case_sensitive=False),
    help="How to find the route; blocks is for rooms. Implies --route.",
)
@click.option("--facings", is_flag=True, help="Cave: the same rooms facing all four ways, side by side.")
@click.option(
    "--overlay",
    "overlays",
    type=click.Choice(["carry", "waypoints", "spots", "scores", "none"], case_sensitive=False),
    multiple=True,
    help="Cave: draw this on a PNG or a page. Repeatable. By default carry, where there are carry paths.",
)
@output_options
def command(
    recipe: Recipe,
    seed: str | None,
    seeds: str | None,
    hex: bool,
    route: bool,
    method: str | None,
    facings: bool,
    overlays: tuple[str, ...],
    output: Output,
) -> None:
    """Generate a map.

    With --data, --floor may name a whole cave, such as SH, for the seed on each of its floors.
    """
    from game.cli.output.gen import Made, find_route, write_maps
    from game.lab.generators import subjects_of
    from game.lab.seeds.ranges import joined
    from game.mapgen.layout import Unfinished

    if seed is not None and seeds is not None:
        raise InputError("--seed and --seeds cannot go together; leave one out")
    if method == "blocks" and recipe.generator != "rooms":
        raise InputError(f"--method blocks is for rooms, not {recipe.generator}; use --method flood")
    if overlays and (facings or output.format not in ("png", "html")):
        raise InputError("--overlay is drawn on a PNG or a page, without --facings; add -o FILE.png")
    subjects = subjects_of(recipe)
    one = fresh_seed() if seed is None else seed_of(seed, hex)
    only = range(one, one + 1)
    chosen = seeds_of(seeds, hex, subjects[0], only) if seed is None else joined([only])
    if facings:
        from game.cli.output.facings import write_facings

        if subjects[1:]:
            raise InputError("--facings shows one floor, not a whole cave; add the floor's number")
        write_facings(subjects[0], chosen, route or method is not None, output, hex)
        return

    count = sys.maxsize if chosen.total is None else chosen.total * len(subjects)
    cut_off = left_out = False

    def maps() -> Iterator[Made]:
        nonlocal cut_off, left_out
        made_any = False
        for number in chosen:
            for subject in subjects:
                try:
                    layout, made_any = subject.generator.build(number), True
                except Unfinished as error:
                    if count == 1:
                        raise
                    left_out = True
                    print(error, file=sys.stderr)
                    continue
                found = find_route(layout, method or "flood") if route or method else None
                cut_off |= bool(route or method) and found is None
                yield Made(layout, found, subject, hex)
        if left_out and not made_any:  # An empty file must not replace the one that -o names.
            raise InputError("none of the seeds gives a map")

    write_maps(maps(), count, output, [name for name in overlays if name != "none"] if overlays else None)
    if left_out or cut_off:
        sys.exit(2 if left_out else 1)
