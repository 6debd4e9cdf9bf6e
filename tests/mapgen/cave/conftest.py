import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

HERE = Path(__file__).parent


@pytest.fixture(scope="session")
def small_kit():
    return HERE / "small_kit.toml"


@pytest.fixture(scope="session")
def plain():
    return SimpleNamespace(**runpy.run_path(str(HERE / "plain.py")))
