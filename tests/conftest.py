import os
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
