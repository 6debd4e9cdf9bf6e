"""SIGTERM, and a killed worker, keep the results so far."""

import os
import signal
import subprocess
import sys

import pytest

from tests.pty_driver import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals, and workers that are forked")

# The question is wrapped so that, well into the range, it signals the command or the worker that runs it.
PROGRAM = """
import os, sys
from game.cli.main import main
from game.lab.check.audit import Audit
from game.lab.search import Hunt
from game.lab.stats.survey import Survey

command, number = os.getpid(), int(sys.argv.pop())
kind = {"search": Hunt, "stats": Survey, "check": Audit}[sys.argv[1]]
work = kind.__call__

def stopping(question, seeds):
    if 400 in seeds:
        os.kill(command if number == 15 else os.getpid(), number)
    return work(question, seeds)

kind.__call__ = stopping
main()
"""


@pytest.mark.parametrize(("number", "status"), [(15, 143), (9, 2)])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("search maze --best route", "  route="),
        ("stats maze --metric route", "mean"),
        ("check maze", "no failure in"),
    ],
)
def test_the_results_so_far_are_printed(line, words, number, status):
    command = [
        sys.executable,
        "-c",
        PROGRAM,
        *line.split(),
        "--seeds",
        "0..99999999",
        "--jobs",
        "2",
        str(number),
    ]
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=60, env=os.environ | {"PYTHONPATH": str(ROOT)}
    )
    assert (done.returncode, words in done.stdout, "Traceback" in done.stderr) == (status, True, False), done
    assert ("was killed" in done.stderr) == (number == signal.SIGKILL)
