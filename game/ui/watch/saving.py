"""Asking for the name of a file to write, and asking again before any file is replaced."""

import os
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

from game.core.errors import InputError, printable
from game.storage.home import command_line
from game.storage.scene_writer import write_scene
from game.storage.scenes import Scene
from game.ui.console import Console
from game.ui.export.slides import Exportable
from game.ui.inputs import Input, Key
from game.ui.screen import Change, Pop, Screen
from game.ui.style import Style
from game.ui.watch.chrome import draw_key_rows
from game.ui.widgets import panel, wrapped, write_lines

_WIDTH = 64


def ask_to_save(style: Style, scene: Scene, tell: Callable[[str], None]) -> Screen:
    def write(path: Path, overwrite: bool) -> None:
        write_scene(scene, path, overwrite)
        command = command_line(scene.catalog(), "puzzle" if scene.goal else "watch", str(path))
        tell(f"Saved. `{command}` opens it." if style.desktop else "Saved. It is under Files.")

    hint = "A file in the folder that you started from." if style.desktop else "It is kept in this browser."
    return FilePrompt(style, "Save as a scene", hint, scene.title, ".toml", write)


def ask_to_export(style: Style, screen: Exportable, tell: Callable[[str], None]) -> Screen:
    from game.ui.export.files import export, given_up_on_ctrl_c

    def write(path: Path, overwrite: bool) -> None:
        if os.path.lexists(path) and not overwrite:
            raise FileExistsError
        with given_up_on_ctrl_c():
            tell(export(screen, str(path), None, style.in_full()))

    hint = "End it in .gif for an animation, .png for what is on show, or .html for a page to step through."
    return FilePrompt(style, "Export", hint, screen.title, ".gif", write)


class FilePrompt(Screen):
    """`write` is told whether it may replace a file, and raises `FileExistsError` if it would have to."""

    overlay = True

    def __init__(
        self,
        style: Style,
        title: str,
        hint: str,
        subject: str,
        ending: str,
        write: Callable[[Path, bool], None],
    ) -> None:
        self.style, self.title, self.hint, self.ending, self.write = style, title, hint, ending, write
        stem = "-".join(re.findall(r"[a-z0-9]+", subject.lower()))[:40] or "scene"
        self.name = next(name for n in count(1) if not os.path.lexists(name := f"{stem}-{n}{ending}"))
        self.problem = ""
        self._offered = True  # The first letter typed replaces the name that was offered.
        self._asking = False

    def draw(self, console: Console) -> None:
        box = panel(console, _WIDTH, 4, self.title, self.style)
        note = wrapped(self.problem or self.hint, _WIDTH, "accent")
        name = [(printable(self.name)[1 - _WIDTH :], "white"), ("_", "accent")]
        write_lines(console, box, [name, [], *note], self.style)
        keys = (
            [("y", "replace it"), ("n", "keep it")] if self._asking else [("Enter", "save"), ("Esc", "back")]
        )
        draw_key_rows(console, [[], keys], self.style)

    def handle(self, event: Input) -> Change:
        if not isinstance(event, Key):
            return None
        key, asking = event.name, self._asking
        self.problem, self._asking = "", False
        if asking:
            return self._save(overwrite=True) if key in ("y", "Y") else None
        if key == "enter" and self.name.strip():
            return self._save(overwrite=False)
        if key == "backspace":
            self.name, self._offered = self.name[:-1], False
        elif len(key) == 1:
            self.name, self._offered = key if self._offered else self.name + key, False
        return Pop() if key == "esc" else None

    def _save(self, overwrite: bool) -> Change:
        name = os.path.expanduser(self.name.strip())
        path = Path(name if Path(name).suffix else name + self.ending)
        try:
            self.write(path, overwrite)
        except FileExistsError:
            self.problem, self._asking = f"{printable(str(path))} exists already. Replace it?", True
            return None
        except InputError as error:
            self.problem = str(error)
            return None
        return Pop()
