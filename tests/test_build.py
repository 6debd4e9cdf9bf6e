"""Which core runs, and what run.py and the wheel do about it, each in a copy of the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import run as run_py
from game.core.compiled import COMPILED, GROUPS, SWITCH, current_build, is_compiled
from scripts.build_core import has_compiler, read_sources

ROOT = Path(__file__).parents[1]
WHICH = f"""
import importlib, multiprocessing
def which():
    return {{importlib.import_module(name).__file__.endswith(".py") for name in {COMPILED[:4]}}}
if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(*{{"source" if found else "compiled" for found in which() | pool.apply(which)}})
"""

needs_build = pytest.mark.skipif(not is_compiled(), reason="needs the compiled core: python3 run.py build")


@pytest.fixture
def checkout(tmp_path):
    for folder in ("game", "assets", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for name in ("run.py", "hollowstep.py", "setup.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


def python(folder, *arguments, **env):
    environ = os.environ | {SWITCH: "", "PYTHONPATH": "", "PYTHONDONTWRITEBYTECODE": ""} | env
    return subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environ, capture_output=True, text=True
    )


@needs_build
def test_a_build_is_used_by_workers_too_and_only_while_it_matches(checkout):
    for build in map(current_build, GROUPS):
        shutil.copytree(build, checkout / "build" / "core" / build.name)
    (checkout / "which.py").write_text(WHICH)
    assert python(checkout, "which.py").stdout == "compiled\n"
    assert "(compiled core)" in python(checkout, "run.py", "--version").stdout
    assert f"(interpreted; unset {SWITCH}" in python(checkout, "run.py", "--version", **{SWITCH: "1"}).stdout

    # This one is not compiled, but its constants are compiled into others.
    geometry = checkout / "game" / "core" / "geometry.py"
    original = geometry.read_bytes()
    geometry.write_bytes(original + b"\n")
    assert python(checkout, "which.py").stdout == "source\n"
    geometry.write_bytes(original)
    assert "(compiled core)" in python(checkout, "-m", "game", "--version").stdout


def test_a_build_depends_on_what_its_modules_import_and_no_more():
    sources = read_sources("core")
    assert {"game/boards/flood.py", "game/core/step.py", "game/core/compiled.py"} <= set(sources)
    assert not [name for name in sources if name.startswith(("game/cli", "game/engine"))]
    borrowed = [name for name in read_sources("engine") if name.startswith(("game/mapgen", "game/mechanics"))]
    assert borrowed == ["game/mapgen/canvas.py"]  # A floor is dressed on a canvas, whoever drew it.


@pytest.mark.skipif(sys.platform == "win32", reason="CC does not choose the compiler there")
def test_with_no_compiler_run_py_goes_straight_in(checkout):
    result = python(checkout, "run.py", "--version", CC="no-such-compiler")
    assert (result.returncode, result.stderr) == (0, "")
    assert "(interpreted; " in result.stdout
    assert not (checkout / ".venv").exists()


@pytest.mark.skipif(not has_compiler(), reason="needs a C compiler")
def test_a_build_that_fails_is_said_once_and_stops_nothing(checkout):
    pytest.importorskip("mypyc")
    pytest.importorskip("setuptools")
    with (checkout / "game" / "core" / "compiled.py").open("a") as listing:
        listing.write('GROUPS = {"core": ("game.wrong",)}\n')
    (checkout / "game" / "wrong.py").write_text("def (\n")
    first, second = (python(checkout, "run.py", "gen", "--help") for _ in range(2))
    assert "That failed" in first.stderr
    assert "game/wrong.py:1" in (checkout / "build" / "core" / "log.txt").read_text()
    assert (second.returncode, second.stderr, second.stdout) == (0, "", first.stdout)


@pytest.mark.skipif(sys.platform == "win32", reason="CC does not choose the compiler there")
def test_a_wheel_made_with_no_compiler_holds_the_assets_and_runs_anywhere(checkout, tmp_path_factory):
    pytest.importorskip("setuptools", minversion="77")
    make = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    result = python(checkout, "-c", make, CC="no-such-compiler")
    assert result.returncode == 0, result.stderr
    site = tmp_path_factory.mktemp("site")
    with zipfile.ZipFile(next((checkout / "dist").glob("*.whl"))) as wheel:
        wheel.extractall(site)
    for source, packed in [("assets", "game/assets"), ("game", "game")]:
        files = [path for path in (checkout / source).rglob("*.*") if path.suffix != ".pyc"]
        assert [
            path for path in files if not (site / packed / path.relative_to(checkout / source)).exists()
        ] == []
    assert python(site, "-m", "game", "gen", "floor", "--seed", "1").returncode == 0


def test_run_py_notices_a_version_that_no_longer_fits(tmp_path, monkeypatch):
    for name in ("numpy-1.26.4", "mypy_extensions-1.1.0", "librt-0.18.0", "Pillow-10.10.0", "tcod-21.2"):
        (tmp_path / f"{name}.dist-info").mkdir()
    monkeypatch.setattr(sys, "path", [str(tmp_path)])
    unmet = ["numpy>=2", "librt>=0.17,<0.18", "click>=8.2", "pyte"]
    assert run_py.unmet_of([*unmet, "mypy-extensions>=1.1", "pillow>=10.3", "tcod>=21.2.0"]) == unmet
