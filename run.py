#!/usr/bin/env python3
"""Run Hollowstep from a checkout, installing what it needs into .venv the first time.

python3 run.py [ARGS]        the `hollowstep` command
python3 run.py test [ARGS]   the tests, with arguments for pytest
python3 run.py build         compile the core now, however long it takes
python3 run.py web [-o DIR]  build the site for a browser, and serve it unless -o is given
"""

import importlib
import os
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
INSTALLED = VENV / "installed.txt"  # There once pip has finished.
INSIDE = Path(sys.prefix).resolve() == VENV.resolve()


def provide(*extras: str) -> bool:
    """Have the dependencies and `extras`, or say why not. It may start this file again, under .venv."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = project["dependencies"] + [n for extra in extras for n in project["optional-dependencies"][extra]]
    unmet = unmet_of(needs)
    if not unmet:
        return True
    print(f"Installing into {VENV}, once: {' '.join(unmet if INSIDE else needs)}", file=sys.stderr)
    afresh = [] if PYTHON.exists() else ["--clear"]
    if not INSIDE and call([sys.executable, "-m", "venv", *afresh, str(VENV)]):
        print("run.py: could not make .venv. On Debian and Ubuntu, install python3-venv.", file=sys.stderr)
    elif call([str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *needs]):
        print("run.py: pip could not install them, as it says above. It needs the network.", file=sys.stderr)
    else:
        INSTALLED.touch()
        if not INSIDE:
            become([str(PYTHON), __file__, *sys.argv[1:]])
        importlib.invalidate_caches()
        return True
    return False


def unmet_of(needs: "list[str]") -> "list[str]":
    """Return those that this Python lacks, or has in a version that does not fit.

    Versions come from the names of pip's folders, since importlib.metadata would slow every launch.
    """
    versions = {}
    for folder in reversed([place for place in sys.path if os.path.isdir(place)]):
        for found in map(
            re.compile(r"([\w.]+)-(\d[^-]*).*\.(?:dist|egg)-info").fullmatch, os.listdir(folder)
        ):
            if found:
                versions[found[1].lower().replace("_", "-")] = numbers(found[2])

    def fits(need: str) -> bool:
        name, *bounds = re.split(",?(>=|<)", need)
        version = versions.get(name)
        return version is not None and all(
            (version < numbers(bound)) == (sign == "<")
            for sign, bound in zip(bounds[::2], bounds[1::2], strict=True)
        )

    return [need for need in needs if not fits(need)]


def numbers(version: str) -> "list[int]":
    return [*map(int, re.findall(r"\d+", version)), 0, 0][:3]


def call(command: "list[str]") -> int:
    import subprocess

    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def become(command: "list[str]") -> None:
    if sys.platform == "win32":  # It has no exec.
        import signal
        import subprocess

        # Ctrl-C reaches both. If it ended this wait, the game would be killed while it saved.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    from game.core.shell import locale_was_coerced

    if locale_was_coerced():
        del os.environ["LC_CTYPE"]  # Python's stand-in for the C locale must not pass for the user's choice.
    os.execv(command[0], command)


def main() -> None:
    if not INSIDE and INSTALLED.exists() and PYTHON.exists():
        become([str(PYTHON), __file__, *sys.argv[1:]])
    task = sys.argv[1:2] if sys.argv[1:2] in (["test"], ["build"]) else []
    if not provide(*task):
        sys.exit(1)
    if task == ["build"]:
        become([sys.executable, str(ROOT / "scripts" / "build_core.py")])
    if sys.argv[1:2] == ["web"]:
        from scripts.web.command import command

        command(sys.argv[2:], "run.py web")

    from game.core.compiled import is_compiled

    if not is_compiled():
        from scripts import build_core

        if build_core.is_wanted() and provide(*task, "build") and build_core.start(sys.argv[1:]):
            become([sys.executable, __file__, *sys.argv[1:]])
    if task == ["test"]:
        os.chdir(ROOT)
        become([sys.executable, "-m", "pytest", "-n", "auto", "--maxprocesses", "8", *sys.argv[2:]])

    from game.cli.main import main as hollowstep

    hollowstep()


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this file must start on any Python, to say so
        sys.exit(f"Hollowstep needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
