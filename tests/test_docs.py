"""The commands and examples that the manual shows are run, and its links are followed."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.pty_driver import ROOT, hollowstep

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FILE_NAME = re.compile(r"# (\w+/[\w/]+\.\w+)\n")
SCREENS = ("play", "puzzle", "watch", "browse")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def pages_with(language):
    return [pytest.param(page, id=page.name) for page in PAGES if blocks(page, language)]


def write_files(page, folder):
    """A block that begins with a comment such as `# wolves/acts.toml` is that file."""
    for block in blocks(page, r"\w+"):
        if named := FILE_NAME.match(block):
            (folder / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (folder / named[1]).write_text(block, encoding="utf-8")


def run(command, folder):
    done = subprocess.run(
        command, cwd=folder, env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True, timeout=120
    )
    assert done.returncode == 0, (command, done.stdout[-2000:], done.stderr.decode())
    return done.stdout.decode(errors="replace")


@pytest.mark.parametrize("page", pages_with("sh"))
def test_commands_work(page, tmp_path):
    write_files(page, tmp_path)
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
        if not FILE_NAME.match(example):
            run([sys.executable, "-W", "error", "-c", example], tmp_path)


def test_the_example_in_puzzles_md_is_won_but_not_by_walking_and_hitting(tmp_path):
    (puzzle,) = blocks(ROOT / "docs" / "puzzles.md", "toml")
    (tmp_path / "gap.toml").write_text(puzzle, encoding="utf-8")
    command = [sys.executable, "-m", "game", "puzzle", "gap.toml", "--solve", "--format", "json"]
    solved = json.loads(run(command, tmp_path))
    assert (solved["result"], solved["walk_and_hit"]) == ("won", "none")


def test_the_worked_example_of_a_mechanic_works_in_a_copy_of_the_project(tmp_path):
    for folder in ("game", "assets"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("pyproject.toml", "docs/modding.md", "scripts/__init__.py", "scripts/reference.py"):
        copy_file(name, tmp_path)
    for name in ("conftest", "engine/samples", "engine/test_combinations", "engine/test_meetings"):
        copy_file(f"tests/{name}.py", tmp_path)
    write_files(ROOT / "docs" / "architecture.md", tmp_path)

    run([sys.executable, "-m", "scripts.reference"], tmp_path)
    assert "| `gust` | `cooldown=5`, `range`, `tiles=2` |" in (tmp_path / "docs/modding.md").read_text(
        "utf-8"
    )
    passed = run(
        [sys.executable, "-m", "pytest", "-v", "-k", "test_wind or gust or scatter or words"], tmp_path
    )
    for test in ("harpy_blows", "bellows_blow", "a_puff_kills", "[abilities-gust]", "[item-scatter]"):
        assert test in passed
    found = run(
        [
            sys.executable,
            "-m",
            "game",
            "gen",
            "floor",
            "--mod",
            "wind",
            "--seeds",
            "1..9",
            "--format",
            "json",
        ],
        tmp_path,
    )
    assert '"harpy"' in found


def copy_file(name, folder):
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / name, folder / name)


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
