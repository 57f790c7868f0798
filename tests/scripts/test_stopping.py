"""Signals leave no traceback and no unfinished file, and two runs never share a folder."""

import signal
import subprocess
import sys

import pytest
from toys import tiny_settings

import ccgformer
from ccgformer import InputError
from ccgformer.data_loading.files.locks import locked

# Runs the command, and sends itself a signal at the first audit event that holds the given text.
COMMAND = """
import signal, sys
from ccgformer.__main__ import main
number, moment, *sys.argv[1:] = sys.argv[1:]
waiting = [moment]
def watch(event, details):
    if waiting and event in ("import", "os.rename") and moment in str(details[0]):
        waiting.pop()
        try:
            signal.raise_signal(int(number))
        except KeyboardInterrupt:
            raise ImportError("as an extension module may") if event == "import" else KeyboardInterrupt
signal.signal(int(number), signal.SIG_DFL)
sys.addaudithook(watch)
main()
"""
HOLDER = """
import sys
from filelock import FileLock
with FileLock(sys.argv[1]):
    print(flush=True)
    input()
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "moment"), [(signal.SIGINT, "typer"), (signal.SIGTERM, ".part"), (signal.SIGHUP, ".part")]
)
def test_a_signal_leaves_nothing_behind(number, moment, toy_corpus, tmp_path):
    arguments = [str(int(number)), moment, "convert", toy_corpus, "--to", "auto", "--output", tmp_path / "out"]
    run = subprocess.run([sys.executable, "-c", COMMAND, *arguments], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (130 if number == signal.SIGINT else -number, "")
    assert not list(tmp_path.iterdir())


def test_a_second_run_is_refused_until_the_first_is_killed(backbones, toy_corpus, tmp_path):
    def train():
        settings = tiny_settings("classifier", backbones)
        return ccgformer.train("classifier", toy_corpus, tmp_path, overwrite=True, **settings | {"max_steps": 1})

    with locked(tmp_path):
        (lock,) = tmp_path.iterdir()
    with subprocess.Popen([sys.executable, "-c", HOLDER, lock], stdin=-1, stdout=-1) as first:
        first.stdout.readline()
        with pytest.raises(InputError, match="another run is writing to"):
            train()
        first.kill()
    assert train()["steps"] == 1 and not lock.exists()


def test_a_refused_run_leaves_no_folder(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        ccgformer.train("classifier", tmp_path / "absent", tmp_path / "models" / "new")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "command",
    [
        "derive CORPUS --overwrite --output",
        "ordering MODEL --data CORPUS --overwrite --output",
        "study supertag-order --data CORPUS --output",
        "finetune MODEL --data CORPUS --overwrite --output",
        "distill MODEL --text TEXT --overwrite --output",
        "starter pack MODEL",
    ],
)
def test_every_command_that_writes_a_folder_refuses_a_second_run(command, toy_corpus, trained, tmp_path, cli):
    given = {"CORPUS": toy_corpus, "MODEL": trained("taginsert"), "TEXT": __file__}
    with locked(tmp_path):
        before = list(tmp_path.iterdir())
        status, _, error = cli(*(given.get(word, word) for word in command.split()), tmp_path)
        assert (status, list(tmp_path.iterdir())) == (2, before) and "another run is writing to" in error
