import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# A slow or busy machine must not fail a property. The home below is shared by a test's examples.
settings.register_profile(
    "hollowstep",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("hollowstep")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """An empty HOLLOWSTEP_HOME, so that no test sees or spoils a player's saves."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("HOLLOWSTEP_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def reference_data():
    """The folder of other people's data with known answers, which the repository does not hold."""
    folder = os.environ.get("HOLLOWSTEP_REFERENCE_DATA")
    if not folder:
        pytest.skip("needs outside data: set HOLLOWSTEP_REFERENCE_DATA to its folder")
    if not Path(folder).is_dir():
        pytest.fail(f"HOLLOWSTEP_REFERENCE_DATA is {folder}, which is not a folder")
    return Path(folder).resolve()


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Run a command in an empty folder. Return its status, its output and its messages."""
    from game.cli.main import main

    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        monkeypatch.setattr(sys, "argv", ["hollowstep", *line.split(), *map(str, more)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture
def broken_kit(tmp_path):
    """Only one of its two rooms has a place for the exit, so some seeds have none."""
    path = tmp_path / "broken kit.toml"
    path.write_text(
        "version = 1\ntiles_per_cell = 3\nrooms = 1\n[room]\n"
        "good = '''\n#########\n#S.....G#\n#########\n'''\n"
        "bad = '''\n#########\n#S......#\n#########\n'''\n"
    )
    return str(path)
