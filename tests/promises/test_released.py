"""What version 1.0 offered to programs is all still there, and the files that it wrote are still read.

Its saves, replays, scores and settings are in tests/storage/fixtures/v1.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.pty_driver import ROOT

HERE = Path(__file__).parent
THEN = json.loads((HERE / "seen.json").read_text())


@pytest.fixture(scope="module")
def now(tmp_path_factory):
    folder = tmp_path_factory.mktemp("program")
    environment = os.environ | {"PYTHONPATH": str(ROOT), "HOLLOWSTEP_HOME": str(folder)}
    command = [sys.executable, HERE / "program.py"]
    return json.loads(subprocess.check_output(command, cwd=folder, env=environment, timeout=120))


def without_additions(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: without_additions(now[name], then[name]) for name in then if name in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(without_additions, now, then))
    return now


@pytest.mark.parametrize("what", THEN)
def test_the_program_sees_what_it_saw(now, what):
    assert without_additions(now[what], THEN[what]) == THEN[what]


@pytest.mark.parametrize("name", ["found.txt", "found.csv", "found.jsonl"])
def test_its_search_results_are_lists_of_seeds(run, name):
    out = run("search maze route>80 --jobs 1 --seeds", f"@{HERE / 'written' / name}")[1]
    assert out == (HERE / "written" / "found.txt").read_text() != ""


@pytest.mark.parametrize("name", ["cave.txt", "cave.json"])
def test_its_maps_are_solved(run, name):
    route = json.loads((HERE / "written" / "cave.json").read_text())["metrics"]["route"]
    assert json.loads(run("solve --format json", HERE / "written" / name)[1])["length"] == route
