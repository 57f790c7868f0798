"""The root package: its names, its version, and the module paths of earlier releases."""

import ast
import pickle
import runpy
import shutil
import tomllib
from importlib import import_module
from pathlib import Path

import pytest
from conftest import stale_files

import ccgformer

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))

# The example of release 0.1.0's docs/grammar.md.
RELEASED_EXAMPLE = """
from ccgformer.data_loading import format_auto, format_text
from ccgformer.modeling.ccg_dependencies import dependencies
from ccgformer.modeling.parser_grammar import Grammar
from ccgformer.modeling.parser_oracle import oracle
from ccgformer.modeling.parser_transitions import State

sentences = list(format_auto.read(path))
replays = [oracle(sentence.tree) for sentence in sentences]
grammar = Grammar.learn(replays)

state = State()
for action in grammar.encode(replays[0].actions):
    assert action in grammar.legal(state)
    state = grammar.advance(state, action)
tree, tokens = state.derivation(), sentences[0].tokens
print(format_text.draw(tree, tokens), *dependencies(tree, tokens), sep="\\n")
"""


def test_editors_are_told_of_the_very_names_that_run():
    statements = ast.walk(ast.parse(Path(ccgformer.__file__).read_text("utf-8")))
    imports = [node for node in statements if isinstance(node, ast.ImportFrom)]
    typed = {one.asname: getattr(import_module(n.module), one.name) for n in imports for one in n.names if one.asname}
    assert typed == {name: getattr(ccgformer, name) for name in ccgformer.__all__}


def test_every_folder_of_source_is_installed():
    settings = PROJECT["tool"]["setuptools"]
    found = {
        ".".join([package, *path.parent.relative_to(ROOT / folder).parts])
        for package, folder in settings["package-dir"].items()
        for path in (ROOT / folder).rglob("*.py")
    }
    assert found == set(settings["packages"])


def test_a_checkout_that_is_not_the_installed_one_is_noticed(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    shutil.copytree(ROOT / "evaluation", tmp_path / "evaluation")
    assert stale_files(tmp_path) == []
    for name in ("new.py", "scoring.py"):
        (tmp_path / "evaluation" / name).write_text("edited = True")
    assert stale_files(tmp_path) == ["evaluation/new.py", "evaluation/scoring.py"]


def test_version(cli):
    assert cli("--version")[:2] == (0, f"ccgformer {PROJECT['project']['version']}\n")


def test_the_released_grammar_example_runs(capsys):
    exec(RELEASED_EXAMPLE, {"path": ROOT / "tests/releases/0.1.0/gold.auto"})
    printed = capsys.readouterr().out
    assert "S[dcl]" in printed and "Dependency(" in printed


def test_an_old_path_gives_the_module_itself():
    assert import_module("ccgformer.predictor").load is ccgformer.load
    assert pickle.loads(b"cccgformer.modeling.ccg_category\nCategory\n.") is ccgformer.Category
    with pytest.raises(ModuleNotFoundError, match="format_none"):
        import_module("ccgformer.data_loading.format_none")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*found in sys.modules")
@pytest.mark.parametrize(
    "module, flag",
    [
        ("ccgformer", "measures"),
        ("ccgformer.scripts.check_exports", "--split"),
        ("ccgformer.scripts.garden_paths", "--items"),
        ("ccgformer.scripts.pack_starter", "starter"),
        ("ccgformer.scripts.train", "--data"),
    ],
)
def test_the_released_modules_run_as_commands(module, flag, capsys, monkeypatch):
    if module.endswith("check_exports"):
        pytest.importorskip("lambeq")
    monkeypatch.setattr("sys.argv", [module, "--help"])
    with pytest.raises(SystemExit) as stop:
        runpy.run_module(module, run_name="__main__")
    assert stop.value.code == 0 and flag in capsys.readouterr().out
