"""Choosing the format by a file's name, and writing the file."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Final

from game.core.errors import InputError, printable
from game.core.files import write_file
from game.ui.export.slides import MOST_TURNS, Exportable
from game.ui.style import Style

MOST_STILL_TURNS: Final = 10_000


def check_export(path: str, turns: int | None) -> str:
    """Return the file's ending, or refuse before any work is done."""
    ending = Path(path).suffix.lower()
    if ending not in (".gif", ".png", ".html", ".htm"):
        raise InputError(
            f"cannot tell the format from the ending of {printable(path)}; use .gif, .png or .html"
        )
    most = MOST_STILL_TURNS if ending == ".png" else MOST_TURNS
    if turns is not None and turns > most:
        raise InputError(f"--turns {turns} is past the limit of {most} for a {ending} file")
    return ending


@contextmanager
def given_up_on_ctrl_c() -> Iterator[None]:
    """A front end holds Ctrl-C back until the screen has handled its key, and an export can take a minute."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, before)
    except KeyboardInterrupt:
        signal.raise_signal(signal.SIGINT)


def export(screen: Exportable, path: str, turns: int | None, style: Style) -> str:
    """Write the file, and return a line that says what it holds."""
    ending = check_export(path, turns)
    if ending == ".png":
        slides = [screen.still(turns)]
    else:
        slides = list(screen.slides(turns, choices=ending != ".gif"))
    if ending in (".png", ".gif"):
        from game.ui.export.image import gif_of, png_of

        data = (
            png_of(screen.title, slides[0], style)
            if ending == ".png"
            else gif_of(screen.title, slides, style)
        )
    else:
        from game.ui.export.page import page_of

        data = page_of(screen.title, slides, style)
    write_file(path, [data])
    first, last = (" ".join(slide.status.split()) for slide in (slides[0], slides[-1]))
    held = first if len(slides) == 1 else f"{len(slides)} frames, from {first} to {last}"
    return f"Wrote {printable(path)} ({-(-len(data) // 1000)} KB): {held}."
