import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
HOLLOWSTEP = [sys.executable, "-m", "game"]


def run(*arguments, stdout=subprocess.PIPE, **env):
    return subprocess.run(
        [*HOLLOWSTEP, *arguments],
        cwd=ROOT,
        env=os.environ | env,
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
    )


@pytest.mark.parametrize(
    ("arguments", "cure"),
    [
        (["paly"], "did you mean 'play'?"),
        (["--vresion"], "--version"),
        (["play", "--colors", "8"], "'256'"),
        (["play", "--palette", "lamplihgt"], "did you mean 'lamplight'?"),
    ],
)
def test_a_mistake_gets_one_line(arguments, cure):
    result = run(*arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cure in result.stderr


@pytest.mark.parametrize("line", ["gen rooms --seeds 1", "gen rooms --seeds 1..500", "--help", "--version"])
def test_a_closed_pipe_is_quiet(line):
    reader, writer = os.pipe()
    os.close(reader)
    result = run(*line.split(), stdout=writer)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_gets_one_line():
    with open("/dev/full", "w") as full:
        result = run("--version", stdout=full)
    assert (result.returncode, result.stderr) == (
        2,
        "hollowstep: cannot write the output: the disk is full\n",
    )


@pytest.mark.parametrize(("typed", "offered"), [("pl", "play"), ("play --palette lamp", "lamplight")])
def test_the_shell_can_complete(typed, offered):
    words = {"COMP_WORDS": f"hollowstep {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert f"plain,{offered}" in run(_HOLLOWSTEP_COMPLETE="bash_complete", **words).stdout.split()


def test_nothing_that_windows_imports_needs_posix():
    script = """
import pkgutil, sys
for name in "termios tty fcntl pty curses resource pwd grp".split():
    sys.modules[name] = None
import click, msgspec, platformdirs, tcod, game
sys.platform = "win32"
for module in pkgutil.walk_packages(game.__path__, "game."):
    # matplotlib would look for fonts in the registry.
    if not module.name.endswith(("terminal.posix", "report.charts", "stats_report")):
        __import__(module.name)
print("game.frontends.terminal.portable" in sys.modules)
"""
    early = "import asyncio, concurrent.futures.process, multiprocessing.pool, tempfile, uuid"
    result = subprocess.run([sys.executable, "-c", early + script], cwd=ROOT, capture_output=True, text=True)
    assert result.stdout == "True\n", result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("watch --list >&-", 0, ""),
        ("solve - <&-", 2, "hollowstep: standard input holds no map\n"),
        ("paly 2>&-", 2, ""),
    ],
)
def test_a_stream_that_is_closed_at_launch_is_an_empty_one(line, status, message):
    result = subprocess.run(
        ["sh", "-c", f'"$@" {line}', "sh", *HOLLOWSTEP], cwd=ROOT, capture_output=True, text=True
    )
    assert (result.returncode, result.stdout, result.stderr) == (status, "", message)
