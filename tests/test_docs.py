"""The commands and examples that the manual shows are run, and its links are followed."""

import os
import re
import shlex
import subprocess
import sys

import pytest

from tests.pty_driver import ROOT, hollowstep

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SCREENS = ("play", "puzzle", "watch", "browse")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


def run(command, folder):
    done = subprocess.run(
        command, cwd=folder, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True, timeout=120
    )
    assert done.returncode == 0, (command, done.stderr.decode())


@pytest.mark.parametrize("page", pages_with("sh"))
def test_commands_work(page, tmp_path):
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        line = line.replace("python3 run.py", "hollowstep")
        words = shlex.split(line, comments=True)
        if not words or words[1:] == ["test"]:
            continue
        if (len(words) == 1 or words[1] in SCREENS) and not {
            "--trace",
            "--list",
            "--solve",
            "--help",
            "-o",
        } & set(words):
            with hollowstep(*words[1:], cwd=tmp_path) as program:
                program.expect(" quit" if len(words) == 1 else "? help" if words[1] == "play" else "Esc")
        else:
            shim = f'hollowstep() {{ {shlex.quote(sys.executable)} -m game "$@"; }}'
            run(["bash", "-o", "pipefail", "-c", f"{shim}\n{line}"], tmp_path)


@pytest.mark.parametrize("page", pages_with("python"))
def test_python_examples_work(page, tmp_path):
    for example in blocks(page, "python"):
        run([sys.executable, "-W", "error", "-c", example], tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_files_exist(page):
    text = page.read_text(encoding="utf-8")
    links = [page.parent / link for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", text)]
    files = [
        ROOT / path for path in re.findall(r"`((?:game|assets|tests|benchmarks|scripts)/[\w/]+\.\w+)`", text)
    ]
    assert [path for path in links + files if not path.exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
