"""Try Hollowstep on Windows Python under Wine: `python -m scripts.wine [ARGUMENTS FOR PYTEST]`.

It needs `wine` and `micromamba`. In a copy of the checkout it makes a first launch, plays a short game in a
console, and runs the tests that depend on the system. All that it installs stays in `build/wine`.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from game.content.editions import Content
from game.storage.replays import read_replay
from game.storage.saves import read_save
from game.storage.verify import first_difference
from tests.pty_driver import ROOT, Session

WORK = ROOT / "build" / "wine"
PYTHON = WORK / "python"  # 3.11, since later ones call functions that Wine 8 lacks.
COPY = WORK / "a chëckout"  # Users' folders have spaces and accents.
RUN = ["wine", str(PYTHON / "python.exe"), "run.py"]
TESTS = (
    *("core", "cli", "storage", "frontends", "mapgen/mapfile", "mapgen/test_golden.py", "web/test_app.py"),
    *("ui/test_canvas.py", "ui/test_tiled.py", "lab/test_batches.py", "test_platforms.py", "test_running.py"),
)


def prepare() -> None:
    os.environ.update(
        WINEPREFIX=str(WORK / "prefix"),
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b",  # No prompts to install, and Python's own C library.
        WINEPATH=f"Z:{PYTHON};Z:{PYTHON}/Library/bin".replace("/", "\\"),
        LC_ALL="C.UTF-8",
    )
    if not (PYTHON / "python.exe").exists():
        WORK.mkdir(parents=True, exist_ok=True)
        where = ["--prefix", str(PYTHON), "--platform", "win-64", "--channel", "conda-forge"]
        call(["micromamba", "create", "--yes", "--quiet", *where, "python=3.11"], ROOT)
    call(["winecfg", "-v", "win10"], ROOT)
    for old in COPY.glob("*"):
        if old.name != ".venv":  # Delete build/wine for a first launch again.
            shutil.rmtree(old) if old.is_dir() else old.unlink()
    left_out = shutil.ignore_patterns(".*", "build", "__pycache__")
    shutil.copytree(ROOT, COPY, ignore=left_out, dirs_exist_ok=True)


def call(command: list[str], folder: Path = COPY) -> None:
    """Through a pipe, since Python under Wine cannot start with every kind of file as its output."""
    with subprocess.Popen(
        command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        assert process.stdout
        while said := os.read(process.stdout.fileno(), 4096):
            os.write(1, said)
    if process.returncode:
        sys.exit(f"{' '.join(command)} failed")


def short_game() -> None:
    """Wine's console garbles the picture, so the game is judged by the files that it leaves."""
    home = COPY / "home"
    for flags, turns in ((["--seed", "7"], 3), (["--continue"], 6)):
        settings = {"HOLLOWSTEP_HOME": "home", "PYTHONPATH": None}
        with Session([*RUN, "play", *flags], size=(100, 30), env=settings, cwd=COPY) as game:
            game.expect(lambda: b"explore" in game.output, 300)
            for _ in range(3):
                game.press(".")
                game.settle(2)
            game.press("ctrl+c")
            status = game.wait()
        save = read_save(next(home.glob("saves/*.save")), Content())
        if (status, save.snapshot.run.turn) != (130, turns):
            sys.exit(f"the game ended with {status} at turn {save.snapshot.run.turn}, not 130 at {turns}")
    if first_difference(read_replay(next(home.glob("replays/*.replay")), Content())):
        sys.exit("the replay from Windows differs from the same game here")
    print("A game was played, saved by Ctrl-C and carried on, and its replay matches here.", flush=True)


if __name__ == "__main__":
    if missing := [program for program in ("wine", "micromamba") if not shutil.which(program)]:
        sys.exit(f"This needs {' and '.join(missing)} on the PATH.")
    prepare()
    call([*RUN, "--version"])
    short_game()
    call([*RUN, "test", "-q", *(sys.argv[1:] or [f"tests/{name}" for name in TESTS])])
