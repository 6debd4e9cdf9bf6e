"""Where two generators' maps differ, in text and on a page."""

from typing import TYPE_CHECKING, Final

from game.cli.options.report import this_command
from game.core.files import write_file
from game.lab.command_lines import command_on, title_of
from game.lab.diff import Comparison, Difference
from game.lab.seeds.spelling import seed_text
from game.mapgen.layout import Layout

if TYPE_CHECKING:
    from game.ui.pictures.picture import Picture

_PICTURED: Final = 12
_LARGEST_TEXT: Final = 160  # Tiles a side.


def first_as_text(comparison: Comparison, differences: list[Difference], hex: bool) -> str:
    """Return the second generator's map of the first seed that differs, with the changes marked."""
    if not differences or not differences[0].tiles:
        return ""
    from game.ui.report.maps import as_text

    picture = _pictures(comparison, differences[0].seed)[1]
    if picture is None or not picture.marked or max(picture.tiles.shape) > _LARGEST_TEXT:
        return ""
    return f"\n    Seed {seed_text(differences[0].seed, hex)} of {picture.title}:\n{as_text(picture)}\n\n"


def write_report(
    path: str, comparison: Comparison, differences: list[Difference], summary: str, hex: bool
) -> None:
    from game.ui.report.page import Page

    recipes = comparison.first.recipe, comparison.second.recipe
    page = Page("What changed from {} to {}".format(*map(title_of, recipes)), this_command())
    page.words(f"{summary}.")
    for each in differences[:_PICTURED]:
        seed = seed_text(each.seed, hex)
        page.heading(f"Seed {seed}")
        page.words(each.detail)
        sides = zip(_pictures(comparison, each.seed), recipes, strict=True)
        page.maps(
            (picture, command_on("gen", recipe, "--seed", seed)) for picture, recipe in sides if picture
        )
    if rest := differences[_PICTURED:]:
        page.heading(f"The next {len(rest)}")
        page.table(("Seed", "Change"), ((seed_text(each.seed, hex), each.detail) for each in rest))
    write_file(path, [page.html()])


def _pictures(comparison: Comparison, seed: int) -> "list[Picture | None]":
    from game.ui.report.maps import marked

    old, new = maps = comparison.maps(seed)
    changed = comparison.changed(old, new) if isinstance(old, Layout) and isinstance(new, Layout) else None
    return [
        marked(title_of(subject.recipe), made, subject, changed, why="changed")
        if isinstance(made, Layout)
        else None
        for made, subject in zip(maps, comparison.subjects, strict=True)
    ]
