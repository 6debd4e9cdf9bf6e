"""`-o` never replaces a file that the command read."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

import pytest

FILES = {
    "m.txt": "#####\n#S.G#\n#####\n",
    "s.txt": "1\n2\n",
    "maps.jsonl": '{"seed": 2, "tiles": ["S.G"]}\n',
    "mine.py": "def make(seed):\n    return ['S.G']\n",
}


@pytest.mark.parametrize("link", [None, os.link, os.symlink], ids=["itself", "hard link", "symbolic link"])
@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("solve m.txt", "m.txt"),
        ("gen maze --seeds @s.txt", "s.txt"),
        ("gen maps.jsonl --seed 2", "maps.jsonl"),
        ("gen mine.py:make --seed 2", "mine.py"),
    ],
)
def test_an_input_is_refused_and_kept(run, line, name, link):
    Path(name).write_text(FILES[name])
    if link:
        with suppress(OSError):
            link(name, "other")
        if not os.path.exists("other"):
            pytest.skip("this system makes no such link")
    status, _, said = run(f"{line} --format text -o", "other" if link else name)
    assert status == 2 and "own input" in said
    assert Path(name).read_text() == FILES[name]


def test_what_an_earlier_command_read_may_be_replaced(run):
    Path("m.txt").write_text(FILES["m.txt"])
    assert run("solve m.txt")[0] == run("gen maze --seed 1 -o m.txt")[0] == 0
    assert Path("m.txt").read_text() != FILES["m.txt"]


@pytest.mark.parametrize("generator", ["mine:make", f"run:{shlex.quote(sys.executable)} mine.py {{seed}}"])
def test_the_source_that_another_process_reads_is_kept(run, generator):
    Path("mine.py").write_text(source := FILES["mine.py"] + "print('S.G')\n")
    status, _, said = run("gen --seed 2 --format text -o mine.py", generator)
    assert status == 2 and "own input" in said
    assert Path("mine.py").read_text() == source
