"""The engine beside the first release's, on the same recorded runs: `python -m benchmarks.engine RELEASE`.

RELEASE is a checkout of commit 19dcd64 with its core built. The two take turns, in processes of their own.
"""

import gc
import gzip
import json
import os
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
REPLAYS = [ROOT / "tests/engine/released" / f"{hero}.replay" for hero in ("warden", "thief", "tinker")]
ROUNDS = 3


def measure():
    """Print the microseconds for a command and for a fork, in whichever checkout is the working folder."""
    if Path("game/rules").is_dir():
        from game.rules.events import Command
        from game.rules.run import new_run
        from game.rules.turn import advance

        read_replay = None
    else:
        from game.engine.state.commands import Command
        from game.engine.turn.advance import advance
        from game.storage.replays import read_replay
        from game.storage.snapshot import snapshot_of
        from tests.first_edition import CONTENT, new_run
    advancing = forking = count = 0
    for path in REPLAYS:
        _, first, *steps = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
        world = new_run(first["snapshot"]["run"]["seed"], path.stem)
        # A monster that flees may now go another way, after which the recorded commands would not fit.
        strays, replay = set(), read_replay and read_replay(path, CONTENT)
        trial = replay and replay.world(0)
        for place in range(1, len(replay)) if replay else ():
            advance(trial, replay.command(place))
            if snapshot_of(trial) != replay.snapshot(place):
                trial = replay.world(place)
                strays.add(place)
        gc.freeze()  # Or both sides would pay for the collector's walks through the recording.
        for place, given in enumerate((step["command"] for step in steps), 1):
            command = Command(given["verb"], given.get("at") and tuple(given["at"]), given.get("what", ""))
            began = time.thread_time_ns()
            world.fork()
            forked = time.thread_time_ns()
            advance(world, command)
            ended = time.thread_time_ns()
            clock = time.thread_time_ns() - ended
            world = replay.world(place) if place in strays else world
            if command.verb != "choose":  # That builds a floor, which is timed with the generators.
                advancing, forking = advancing + ended - forked - clock, forking + forked - began - clock
                count += 1
    print(advancing / count / 1000, forking / count / 1000)


def timed(checkout):
    environ = os.environ | {"PYTHONPATH": str(checkout)}
    output = subprocess.check_output([sys.executable, "-P", __file__], cwd=checkout, env=environ)
    return [float(number) for number in output.split()]


def main(release):
    rounds = [(timed(release), timed(ROOT)) for _ in range(ROUNDS)]
    for place, work in enumerate(("advance", "fork")):
        then, now = (min(each[side][place] for each in rounds) for side in (0, 1))
        print(f"{work:<8} release {then:6.1f} us   now {now:6.1f} us   {then / now:.1f} times as fast")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve()) if sys.argv[1:] else measure()
