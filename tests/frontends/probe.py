"""A small program on the real front ends, which shows its input and records when it is closed.

Keys: q quits, ! crashes, z takes a while over it, t starts and stops the ticking.
"""

import os
import sys
import time
from pathlib import Path

import click

from game.cli.options.display import display_options, show
from game.ui.inputs import Key
from game.ui.screen import Quit, Screen

HOME = Path(os.environ["HOLLOWSTEP_HOME"])


class Probe(Screen):
    def __init__(self, style):
        self.style = style
        self.seen = []
        self.frames = self.ticks = self.held = 0
        self.ticking = self.busy = False

    def draw(self, console):
        self.frames += 1
        self.cursor_at = 7, 5
        console.print(x=0, y=0, text=f"size {console.width}x{console.height} colors {self.style.colors} ┌→")
        console.print(x=0, y=1, text=f"inputs {len(self.seen)}; frames {self.frames}; ticks {self.ticks};")
        console.print(x=0, y=2, text="last " + " ".join(self.seen[-8:]) + ";")
        console.print(x=0, y=3, text=f"held {self.held};")
        console.print(x=console.width - 1, y=console.height - 1, text="@")

    def handle(self, event):
        name = (
            event.name
            if isinstance(event, Key)
            else "{}:{}:{},{}".format(event.action, event.button, *event.at)
        )
        self.seen.append(name)
        self.held += isinstance(event, Key) and event.held
        if name == "!":
            raise RuntimeError("the probe crashed")
        if name == "z":
            self.busy = True
            (HOME / "busy").touch()
            time.sleep(0.4)
            self.busy = False
        self.ticking ^= name == "t"
        return Quit("Farewell.") if name == "q" else None

    def delay(self):
        return 0.02 if self.ticking else None

    def tick(self):
        self.ticks += 1

    def close(self):
        with (HOME / "closed").open("a") as file:
            print("in the middle" if self.busy else "closed", *self.seen, file=file)


@click.command()
@click.option("--portable", is_flag=True, help="Use the device that Windows would.")
@display_options
def probe(portable, display):
    if portable:
        from game.frontends.terminal import frontend, portable

        frontend.open_device = portable.open_device
    show(display, Probe)


if __name__ == "__main__":
    sys.exit(probe())
