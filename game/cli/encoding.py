"""The options that say how to read a user's file: `--encoding` for any text, and `--wall` for a map."""

import click

from game.core.files import checked_encoding

# The command gets `encoding`, a codec's name or None, to pass on to `read_text`.
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=lambda _context, _option, name: None if name is None else checked_encoding(name),
    help="The encoding of the files read, such as cp437. UTF-8, UTF-16 and Shift-JIS need no flag.",
)
wall_option = click.option(
    "--wall",
    metavar="CHARS",
    help="The map file's wall characters, or numbers with commas between. All else can then be walked on.",
)
