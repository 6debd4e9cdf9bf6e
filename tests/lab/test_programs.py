"""A generator in any language: `run:COMMAND`."""

import json
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

import game
from tests.pty_driver import ROOT

SOURCE = """
import json, os, sys, time

def answer(seed, length, as_text):
    print("remark", file=sys.stderr)
    if seed == 1:
        sys.exit("ValueError: no room")
    if seed == 2:
        open("pid", "w").write(str(os.getpid()))
        time.sleep(60)
    if seed == 3:
        print("placing rooms")
    rows = ["S" + "." * (length + seed) + "G"]
    print(rows[0] if as_text else json.dumps({"tiles": rows}))
    if seed == 4 and not sys.argv[1:]:
        print("done")

if sys.argv[1:]:
    answer(int(sys.argv[1]), int(sys.argv[2]), "text" in sys.argv)
else:
    for line in sys.stdin:
        asked = json.loads(line)
        answer(asked["seed"], asked["length"], False)
"""
PROGRAM = f"run:{shlex.quote(sys.executable)} -S make.py"


@pytest.fixture(autouse=True)
def program(run):
    Path("make.py").write_text(SOURCE)


@pytest.mark.parametrize("words", ["", " {seed} {length}", " {seed} {length} text"])
def test_a_crash_a_hang_or_stray_output_fails_only_that_seed(run, words):
    flags = "--set", "length=3", "--seeds", "0..6", "--timeout", "1", "--jobs", "2", "--format", "json"
    status, out, err = run("check", PROGRAM + words, *flags)
    found = {
        each["seed"]: f"{each['promise']}: {each['detail']}" for each in map(json.loads, out.splitlines())
    }
    assert status == 1 and list(found) == [1, 3, 2] and "remark" not in err
    assert found[1] == "finished: it ended its process (exit status 1): ValueError: no room"
    assert found[2].startswith("finished in time: after 1 s")
    assert "'placing rooms'" in found[3] or "is 8 tiles wide" in found[3]
    matches = game.search(PROGRAM + words, "route", [0, 1, 3, 4, 5, 6], length=3)
    assert [(each.seed, each.metrics["route"]) for each in matches] == [(0, 4), (4, 8), (5, 9), (6, 10)]


def test_a_value_is_one_word_whatever_it_holds(run):
    Path("say.py").write_text("import sys; print('.' * len(sys.argv[2]) + '#' + '.' * len(sys.argv[3:]))")
    command = f"run:{shlex.quote(sys.executable)} say.py {{seed}} {{name}}{{{{x}}}}"
    assert game.generate(command, 0, name="a b; $c {seed}").walkable.tolist() == [[True] * 17 + [False]]


@pytest.mark.parametrize(
    ("command", "flags", "words"),
    [
        ("run:", "", "needs a command"),
        ("run:./no-such-program {seed}", "", "cannot run './no-such-program'"),
        ("run:make 'a {seed}", "", "not closed"),
        ("run:make {seed} | head", "", "no shell"),
        ("run:make {seed} {rooms}", "", "--set rooms=VALUE"),
        ("run:make {seed}", "--set rooms=3", "no {rooms}"),
        ("run:make {seed}", "--size 9x9", "no {width}"),
        (PROGRAM + " 0 3 text", "", "with no {seed} in its command"),
    ],
)
def test_mistakes(run, command, flags, words):
    status, out, err = run(f"gen --seed 0 {flags}", command)
    assert (status, out) == (2, "") and words in err.splitlines()[-1]


def test_an_answer_for_another_seed_is_not_taken():
    Path("late.py").write_text('import sys\nfor _ in sys.stdin: print(\'{"seed": 5, "tiles": [".."]}\')')
    failures = game.check(f"run:{shlex.quote(sys.executable)} late.py", [5, 6])
    assert [(each.seed, "seed '5'" in each.detail) for each in failures] == [(6, True)]


@pytest.mark.skipif(sys.platform != "linux", reason="needs signals")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_stopping_the_command_ends_a_program_that_hangs(jobs):
    words = ["check", PROGRAM + " {seed} 3", "--seeds", "2", "--timeout", "50", "--jobs", jobs]
    with subprocess.Popen([sys.executable, ROOT / "hollowstep.py", *words]) as command:
        while not (Path("pid").exists() and Path("pid").read_text()):
            assert command.poll() is None
            time.sleep(0.05)
        command.terminate()
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("pid").read_text()), 0)
