"""What pyproject.toml cannot say: a wheel holds the assets and, given a C compiler, the compiled core."""

import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py


class WithAssets(build_py):
    def run(self) -> None:
        if self.editable_mode:
            return
        package = Path(self.build_lib, "game")
        shutil.rmtree(package, ignore_errors=True)  # Files since deleted would linger from the last build.
        super().run()
        shutil.copytree("assets", package / "assets")


class WithCore(build_ext):
    def run(self) -> None:
        # An editable install runs from the checkout, and so does its core.
        builds = Path(self.build_lib, "game", "_compiled")
        in_wheel = not (self.editable_mode or self.inplace)
        if subprocess.call([sys.executable, "scripts/build_core.py", *([builds] if in_wheel else [])]):
            self.warn("the core was not compiled: it will run interpreted, with the same results")
            shutil.rmtree(builds, ignore_errors=True)
        (builds / "lock").unlink(missing_ok=True)


class PlatformDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


setup(cmdclass={"build_py": WithAssets, "build_ext": WithCore}, distclass=PlatformDistribution)
