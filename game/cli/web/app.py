"""What `assets/web/worker.js` calls. A worker cannot wait for input, so it drives the loop from outside."""

from collections.abc import Callable
from pathlib import Path

from game.cli.options.display import settings_in_force
from game.cli.title import title_screen
from game.cli.web.address import asked_for
from game.cli.web.opening import opened
from game.content.editions import Content
from game.core.errors import InputError
from game.frontends.browser import Browser
from game.frontends.loop import frames
from game.frontends.signals import Stop
from game.storage import runs
from game.ui.runs import notice
from game.ui.screen import Screen, Stack
from game.ui.style import Style, load_palette


class App:
    """`step` and `open` return the seconds after which to step again without input, or None."""

    def __init__(self, show: Callable[[bytes, int, int], None], query: str, messages: str) -> None:
        runs.SAVE_EVERY = 0  # A tab is closed without warning, so every command is saved.
        self._browser, self._content, self._settings = Browser(show), Content(), settings_in_force()
        self._style = Style(load_palette(), desktop=False)
        self._browser.hear(messages)
        self.stack = Stack(title_screen(self._style, self._content))
        self._push("That address cannot be opened", lambda: asked_for(query, self._style, self._settings))
        self._frames = frames(self.stack, self._browser, Stop())
        next(self._frames)

    def step(self, messages: str) -> float | None:
        try:
            return self._frames.send(self._browser.hear(messages))
        except StopIteration:  # There is no shell to leave to.
            self.stack = Stack(title_screen(self._style, self._content))
            self._frames = frames(self.stack, self._browser, Stop())
            return next(self._frames)

    def open(self, *paths: str) -> float | None:
        files = list(map(Path, paths))
        self._push("That cannot be opened", lambda: opened(files, self._style, self._settings, self._content))
        return self.step("[]")

    def _push(self, title: str, make: Callable[[], Screen | None]) -> None:
        try:
            screen = make()
        except InputError as error:
            screen = notice(self._style, title, f"{str(error).rstrip('.')}.")
        if screen:
            self.stack.screens.append(screen)
