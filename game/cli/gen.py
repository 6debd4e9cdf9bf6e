"""`hollowstep gen`: make maps and write them out."""

import sys
from collections.abc import Iterator

import click

from game.cli.map_output import Output, output_options
from game.cli.recipe import generator_argument, recipe_options
from game.core.errors import InputError
from game.core.seeds import fresh_seed, parse_seed
from game.lab.recipe import Recipe


@click.command("gen")
@generator_argument()
@click.option("--seed", metavar="S", help="A number or a word. Left out, one is picked and shown.")
@click.option("--seeds", metavar="RANGE", help="Many maps: A..B, a comma list, or @FILE.")
@recipe_options
@click.option("--route", is_flag=True, help="Add a shortest four-way route from start to goal.")
@click.option(
    "--method",
    type=click.Choice(["flood", "blocks"], case_sensitive=False),
    help="How to find the route; blocks is for rooms. Implies --route.",
)
@click.option("--facings", is_flag=True, help="Cave: the same rooms facing all four ways, side by side.")
@output_options
def command(
    recipe: Recipe,
    seed: str | None,
    seeds: str | None,
    route: bool,
    method: str | None,
    facings: bool,
    output: Output,
) -> None:
    """Generate a map. G is rooms, maze, cave or floor."""
    from game.cli.gen_output import Made, find_route, write_maps
    from game.lab.generators import prepare
    from game.lab.ranges import parse_range

    if seed is not None and seeds is not None:
        raise InputError("--seed and --seeds cannot go together; leave one out")
    if method == "blocks" and recipe.generator != "rooms":
        raise InputError(f"--method blocks is for rooms, not {recipe.generator}; use --method flood")
    generator = prepare(recipe)
    chosen = parse_range(seeds) if seeds is not None else [fresh_seed() if seed is None else parse_seed(seed)]
    if facings:
        from game.cli.facings import write_facings

        write_facings(generator, chosen, route or method is not None, output)
        return

    cut_off = False

    def maps() -> Iterator[Made]:
        nonlocal cut_off
        for number in chosen:
            layout = generator.build(number)
            found = find_route(layout, method or "flood") if route or method else None
            cut_off |= bool(route or method) and found is None
            yield Made(layout, found)

    write_maps(maps(), len(chosen), output)
    if cut_off:
        sys.exit(1)
