"""A game to be killed. It prints its run's name, and then each turn as it is reached."""

import builtins
import io
import os
import signal
import sys
from itertools import count

from game.bots.player import Bot
from game.content.editions import NEWEST
from game.engine.state.commands import WAIT, Refused
from game.storage import runs
from tests.storage.trials import begin, hardy_run, name_of


def die_in_write(number):
    writes, real_open = count(1), builtins.open

    class Doomed(io.FileIO):
        def write(self, data):
            if next(writes) == number:
                super().write(data[: len(data) // 2])
                os.kill(os.getpid(), signal.SIGKILL)
            return super().write(data)

    def doomed_open(path, mode="r", *rest, **named):
        return Doomed(path, mode) if mode in ("wb", "ab") else real_open(path, mode, *rest, **named)

    builtins.open = doomed_open


def main(seed, at_write):
    runs.BACKUP_SECONDS = 0.005  # So that kills fall in the writing of backups too.
    session = (screen := begin(hardy_run(seed, NEWEST, (1, 2, 4, 5, 7, 8, 10, 11)[seed % 8]))).session
    print(name_of(screen), flush=True)
    if at_write:
        die_in_write(at_write)
    bot = Bot("reckless")
    while not session.world.outcome:
        try:
            session.do(bot.command(session.world))
        except Refused:
            session.do(WAIT)
        print(session.world.turn, flush=True)
        screen.idle()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
