import json
import os
import tempfile
import tomllib
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

# Parallel workers inherit the changes below, so the first process passes on what it was started with.
USERS_ENVIRONMENT = json.loads(os.environ.get("CCGFORMER_TESTS_STARTED_WITH", "null")) or dict(os.environ)
os.environ["CCGFORMER_TESTS_STARTED_WITH"] = json.dumps(USERS_ENVIRONMENT)

# Tests run offline, on one thread, and leave the user's caches alone.
os.environ.update(HF_HOME=tempfile.mkdtemp(prefix="ccgformer-tests-"), HF_HUB_OFFLINE="1", OMP_NUM_THREADS="1")
os.environ.pop("HF_TOKEN", None)
os.environ.pop("CCGFORMER_CACHE", None)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_sessionstart():
    if stale := stale_files(Path(__file__).parents[1]):
        raise pytest.UsageError(
            f"the installed ccgformer is not this checkout ({stale[0]} differs), so the tests would not test it; "
            'run pip install -e ".[test]"'
        )


def stale_files(checkout):
    """The source files that the installed package lacks, or has in another version."""
    project = tomllib.loads((checkout / "pyproject.toml").read_text("utf-8"))
    stale = []
    for package, folder in project["tool"]["setuptools"]["package-dir"].items():
        spec = find_spec("ccgformer") and find_spec(package)
        for source in sorted((checkout / folder).rglob("*.py")):
            installed = spec and Path(spec.origin).parent / source.relative_to(checkout / folder)
            if not (installed and installed.is_file() and installed.read_bytes() == source.read_bytes()):
                stale.append(source.relative_to(checkout).as_posix())
    return stale


@pytest.fixture(scope="session")
def corpora():
    folder = os.environ.get("CCGFORMER_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("set CCGFORMER_DATA to the folder of open corpora")
    return Path(folder)


@pytest.fixture(scope="session")
def backbones(tmp_path_factory):
    """Folders of tiny random backbones: `bert`, and the causal `gpt2`."""
    from toys import save_backbones

    return save_backbones(tmp_path_factory.mktemp("backbones"))


@pytest.fixture(scope="session")
def toy_corpus(tmp_path_factory):
    """A small treebank in CCGbank's layout."""
    from toys import save_treebank

    return save_treebank(tmp_path_factory.mktemp("corpus") / "toybank")


@pytest.fixture(scope="session")
def trained(backbones, toy_corpus, tmp_path_factory):
    """Gives the folder of a tiny model that a recipe trained on the toy corpus."""
    from toys import tiny_settings

    import ccgformer

    folders = {}

    def train(recipe):
        if recipe not in folders:
            folder = tmp_path_factory.mktemp("models") / recipe
            ccgformer.train(recipe, toy_corpus, folder, **tiny_settings(recipe, backbones), num_train_epochs=8)
            folders[recipe] = folder
        return folders[recipe]

    return train


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command line in this process, and gives its status, output and error text."""
    from ccgformer.scripts.cli import main

    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr("sys.argv", ["ccgformer", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run
