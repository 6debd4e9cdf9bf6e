"""The built site in headless Chromium, for the tests and the benchmark."""

import shutil
import threading
from contextlib import contextmanager

from game.bots.player import Bot
from game.content.editions import load_catalog
from game.engine.turn.run import new_run
from game.storage.settings import Settings
from game.ui.console import Console
from game.ui.inputs import STEP_KEYS, Key
from game.ui.play.autosave import new_game
from game.ui.screen import Stack
from game.ui.style import Style, load_palette
from scripts.web.command import server_of
from scripts.web.site import build

PATIENCE = 120_000  # Milliseconds. A busy machine must not fail a test.
_LETTERS = {direction: key for key, direction in STEP_KEYS.items() if key in "hjklyubn"}


@contextmanager
def serving(folder):
    """Build the site under a path, serve it on loopback, and yield its address."""
    build(folder / "some where" / "else")
    with server_of(folder, 0) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/some%20where/else/"
        finally:
            server.shutdown()


class Tab:
    def __init__(self, context, address):
        self.page, self.address = context.new_page(), address
        self.page.set_default_timeout(PATIENCE)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))

    def go(self, query=""):
        self.page.goto(self.address + query)
        self.page.wait_for_selector("#text:not(:empty), #again:not([hidden])", state="attached")
        return self

    @property
    def text(self):
        return self.page.text_content("#text")

    def expect(self, words, selector="#text"):
        either = self.page.locator(selector, has_text=words).or_(self.page.locator("#again:not([hidden])"))
        either.first.wait_for(state="attached")
        assert not self.faults
        assert self.page.locator(selector, has_text=words).count(), self.page.text_content("#status")
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self

    def place_of(self, words):
        """Return the pixel in the middle of their first letter."""
        rows = self.text.split("\n")
        y = next(y for y, row in enumerate(rows) if words in row)
        box = self.page.locator("canvas").bounding_box()
        across, down = (rows[y].index(words) + 0.5) / len(rows[y]), (y + 0.5) / len(rows)
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def download(self, ending, folder):
        self.page.click("#files")
        with self.page.expect_download() as coming:
            self.page.locator(f"a[download$='{ending}']").first.click()
        self.page.click("dialog >> text=Close")
        coming.value.save_as(path := folder / coming.value.suggested_filename)
        return path

    def open(self, *paths):
        self.press("F2").page.wait_for_selector("dialog[open]")
        self.page.set_input_files("input", paths)
        return self


def launched(playwright):
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))


def played_here(seed, keys, size=(80, 24)):
    """Let a bot press keys on the real screens. Yield each key that it pressed, and the world after it."""
    world, bot = new_run(load_catalog(), seed), Bot("reckless")
    stack, console = Stack(new_game(world, Style(load_palette()), Settings())), Console(*size)
    try:
        for _ in range(keys):
            stack.draw(console)
            stack.idle()
            command = None if stack.screens[1:] else bot.command(world)
            key = "Enter" if command is None else _LETTERS[command.at] if command.verb == "move" else "."
            stack.handle(Key(key.lower()))
            if world.outcome:
                return
            yield key, world
    finally:
        stack.close()
