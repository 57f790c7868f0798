"""The root package: its names and its version."""

import ast
import shutil
import tomllib
from importlib import import_module
from pathlib import Path

from conftest import stale_files

import ccgformer

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def test_editors_are_told_of_the_very_names_that_run():
    statements = ast.walk(ast.parse(Path(ccgformer.__file__).read_text("utf-8")))
    imports = [node for node in statements if isinstance(node, ast.ImportFrom)]
    typed = {one.asname: getattr(import_module(n.module), one.name) for n in imports for one in n.names if one.asname}
    assert typed == {name: getattr(ccgformer, name) for name in ccgformer.__all__}


def test_a_checkout_that_is_not_the_installed_one_is_noticed(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    shutil.copytree(ROOT / "evaluation", tmp_path / "evaluation")
    assert stale_files(tmp_path) == []
    for name in ("new.py", "scoring.py"):
        (tmp_path / "evaluation" / name).write_text("edited = True")
    assert stale_files(tmp_path) == ["evaluation/new.py", "evaluation/scoring.py"]


def test_version(cli):
    assert cli("--version")[:2] == (0, f"ccgformer {PROJECT['project']['version']}\n")
