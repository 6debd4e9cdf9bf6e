"""Where a map goes and in what form: the options that `gen` and `solve` share."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game.cli.options.names import complete_palettes
from game.core.errors import InputError, printable
from game.core.files import write_file, writing

if TYPE_CHECKING:
    from game.ui.pictures.colors import Palette
    from game.ui.pictures.picture import Picture
    from game.ui.pictures.text import Ink
    from game.ui.style import Rgb

FORMATS = ("text", "json", "html", "png", "tmj")
_ENDINGS = {"": "text", ".txt": "text", ".jsonl": "json", ".htm": "html"} | {
    f".{name}": name for name in FORMATS
}


@dataclass(frozen=True)
class Output:
    format: str
    path: str | None
    heat: bool
    colors: str | None
    palette_name: str | None

    def palette(self) -> Palette:
        from game.ui.style import DEFAULT_PALETTE, load_palette

        return load_palette(self.palette_name or DEFAULT_PALETTE)

    def ink(self) -> Ink | None:
        """Return how to colour text, or None where it is to be plain."""
        if self.colors is None and (self.path is not None or not sys.stdout.isatty()):
            return None
        from game.frontends.terminal.detect import detect_colors, enable_escapes

        dumb = os.environ.get("TERM") == "dumb"
        depth = self.colors or ("none" if dumb else detect_colors(os.environ))
        if depth == "none":
            return None
        enable_escapes()
        return cache(lambda fore, back: _escape(fore, back, depth))

    def write_pictures(self, pictures: Sequence[Picture]) -> None:
        """Write an HTML page, a PNG, or one map for Tiled."""
        if self.format == "tmj":
            self._write_tiled(pictures)
        elif self.format == "html":
            from game.ui.pictures.page import page_of

            self.write([page_of(pictures, self.palette(), self.heat)])
        else:
            from game.ui.pictures.image import png_of

            self.write([png_of(pictures, self.palette(), self.heat)])

    def _write_tiled(self, pictures: Sequence[Picture]) -> None:
        """Tiled keeps a tileset's image in a file of its own, which goes beside the map."""
        import json

        from game.ui.pictures.tiled import tiled_map, tileset_image, tileset_path

        if pictures[1:]:
            raise InputError("a Tiled file holds one map; use a PNG or a page for several")
        image = tileset_path(self.path or "map")
        self.write([json.dumps(tiled_map(pictures[0], image.name)) + "\n"])
        if self.path is None or not os.path.isfile(self.path):
            print("the tileset's image is written only beside a file; use -o FILE.tmj", file=sys.stderr)
        else:
            write_file(image, [tileset_image(pictures[0], self.palette())])

    def write(self, parts: Iterable[str | bytes]) -> None:
        """Write text as UTF-8. A file is replaced only when all of the new one is written."""
        chunks = (part.encode("utf-8", "replace") if isinstance(part, str) else part for part in parts)
        if self.path is not None:
            write_file(self.path, chunks)
            return
        for chunk in chunks:
            with writing("the output"):
                sys.stdout.buffer.write(chunk)
                sys.stdout.buffer.flush()


def output_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command these options, which reach it as one argument, `output`."""

    @click.option(
        "--format",
        type=click.Choice(FORMATS, case_sensitive=False),
        help="By default text, or what the ending of -o says.",
    )
    @click.option(
        "-o", "--output", "path", metavar="FILE", type=click.Path(readable=False), help="Write to a file."
    )
    @click.option("--heat", is_flag=True, help="Colour the ground by its distance from the start.")
    @click.option(
        "--colors",
        type=click.Choice(["true", "256", "16", "none"], case_sensitive=False),
        help="The depth of colour for text. By default, the terminal's, and none when piped.",
    )
    @click.option("--palette", metavar="NAME", shell_complete=complete_palettes, help="The colour scheme.")
    @wraps(command)
    def with_output(
        format: str | None, path: str | None, heat: bool, colors: str | None, palette: str | None, **rest: Any
    ) -> None:
        path = None if path == "-" else path
        output = Output(format or _format_of(path), path, heat, colors, palette)
        if output.format == "png" and path is None and sys.stdout.isatty():
            raise InputError("a PNG cannot be shown in the terminal; add -o FILE.png")
        if palette is not None:
            output.palette()  # A wrong name is refused even where no colour is used.
        command(output=output, **rest)

    return with_output


def _format_of(path: str | None) -> str:
    ending = Path(path or "").suffix.lower()
    if ending not in _ENDINGS:
        raise InputError(
            f"cannot tell the format from the ending of {printable(path or '')}; "
            "use .txt, .json, .html, .png or .tmj, or add --format"
        )
    return _ENDINGS[ending]


def _escape(fore: Rgb, back: Rgb, depth: str) -> str:
    from game.frontends.terminal.colors import back_16, back_256, fore_16, fore_256

    if depth == "true":
        return "\x1b[38;2;{};{};{};48;2;{};{};{}m".format(*fore, *back)
    if depth == "256":
        return f"\x1b[38;5;{fore_256(fore, back_256(back))};48;5;{back_256(back)}m"
    behind = back_16(back)
    front = fore_16(fore, behind)
    # The Linux console shows a bright colour by turning bold on, and only 22 turns that off.
    ink = f"22;{30 + front}" if front < 8 else 82 + front
    return f"\x1b[{ink};{behind + (40 if behind < 8 else 92)}m"
