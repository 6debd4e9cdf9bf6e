"""Commands that the lab offers for its user to paste: to see a seed, to play it, to go on searching."""

from collections.abc import Iterable

from game.core.errors import printable
from game.core.shell import shell_word
from game.lab.recipe import Recipe


def flags(recipe: Recipe) -> list[str]:
    words = ["--size", "{}x{}".format(*recipe.size)] if recipe.size else []
    for flag in ("kit", "data", "floor", "mode", "depth", "edition", "encoding", "wall", "order"):
        if (value := getattr(recipe, flag)) is not None:
            words += [f"--{flag}", str(value)]
    words += ["--diagonal"] * recipe.diagonal
    words += [] if recipe.timeout is None else ["--timeout", f"{recipe.timeout:g}"]
    for mod in recipe.mods:
        words += ["--mod", mod]
    for name, value in recipe.settings:
        words += ["--set", f"{name}={value}"]
    return words


def title_of(recipe: Recipe) -> str:
    return printable(" ".join([recipe.generator, *flags(recipe)]))


def command_line(words: Iterable[object]) -> str:
    return printable(" ".join(shell_word(str(word)) for word in ["hollowstep", *words]))


def command_on(command: str, recipe: Recipe, *more: object) -> str:
    return command_line([command, recipe.generator, *flags(recipe), *more])


def play_command(recipe: Recipe, seed: str) -> str:
    """A seed of `floor` is a whole run, and is played from the top."""
    if recipe.generator == "floor":
        where = flags(Recipe("floor", edition=recipe.edition, mods=recipe.mods))
    else:
        where = ["--generator", recipe.generator, *flags(recipe)]
    return command_line(["play", *where, "--seed", seed])
