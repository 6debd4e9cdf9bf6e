"""`Run.commands()` along four runs of edition 2: `python -m benchmarks.commands`.

It uses only the API, so a copy of it times any release.
"""

import time

import game

TURNS, TRIES = 150, 3


def seconds(run):
    twin, began = run.fork(), time.process_time()
    twin.commands()
    return time.process_time() - began


def main():
    times = []
    for seed, hero in enumerate(("warden", "thief", "tinker", "piper")):
        run = game.start(seed, hero, edition=2)
        for _ in range(TURNS):
            if not run.outcome:
                times.append(min(seconds(run) for _ in range(TRIES)))
                run.do(run.auto("fight") or run.auto("explore") or run.auto("stairs") or run.commands()[0])
    print(f"{1000 * sum(times) / len(times):.2f} ms, over {len(times)} positions")


if __name__ == "__main__":
    main()
