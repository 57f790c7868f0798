"""One correction to setuptools' build. Everything else about the package is in pyproject.toml."""

import shutil
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildAfresh(build_py):
    """setuptools keeps `build/lib` between installs from a clone, and would ship the modules that have since moved."""

    def run(self) -> None:
        shutil.rmtree(Path(self.build_lib, "ccgformer"), ignore_errors=True)
        super().run()


setup(cmdclass={"build_py": BuildAfresh})
