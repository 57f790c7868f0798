"""Parsing with `--processes`, and under `accelerate launch`."""

import json
import multiprocessing
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest
from toys import SENTENCES

from ccgformer.command_line import analysing
from ccgformer.data_loading.formats.registry import SEPARABLE, write_text
from ccgformer.inference.predictor import Predictor, load

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only a forked worker inherits a test's changes")


@pytest.fixture
def command(trained, tmp_path, monkeypatch):
    """Parses four chunks, each in steps of two sentences."""
    monkeypatch.setattr(analysing, "_CHUNK", 8)
    lines = [" ".join(SENTENCES[n % len(SENTENCES)]) for n in range(26)]
    (tmp_path / "text").write_text("\n".join([*lines[:9], "fish " * 2001, *lines[9:]]))
    return ["parse", "--model", trained("parser-full"), "--input", tmp_path / "text", "--tokenized", "--device", "cpu"]


def before_each_step(monkeypatch, act):
    def many(self, sentences, **options):
        if multiprocessing.parent_process() is not first:
            act([one.id for one in sentences])
        return unwatched(self, sentences, **options)

    first, unwatched = multiprocessing.parent_process(), Predictor.many
    monkeypatch.setattr(Predictor, "many", many)


@on_linux
@pytest.mark.parametrize("format", ["jsonl", "conllu"])
def test_workers_write_what_one_process_writes(format, command, cli):
    status, alone, _ = cli(*command, "--format", format)
    assert status == 0 and cli(*command, "--format", format, "--processes", 3)[:2] == (0, alone)
    assert not multiprocessing.active_children()


@on_linux
def test_a_killed_worker_stops_the_job_and_any_number_of_processes_finishes_it(command, cli, tmp_path, monkeypatch):
    whole, output = cli(*command)[1], ["--output", tmp_path / "out"]
    with monkeypatch.context() as patch:
        before_each_step(patch, lambda ids: "27" in ids and os.kill(os.getpid(), signal.SIGKILL))
        status, _, error = cli(*command, *output, "--processes", 2)
    assert status == 2 and "worker process was killed" in error and not multiprocessing.active_children()
    before_each_step(monkeypatch, lambda ids: [(tmp_path / f"did-{id}").touch(exist_ok=False) for id in ids])
    assert cli(*command, *output, "--processes", 3)[0] == 0 and (tmp_path / "out").read_text() == whole
    assert (tmp_path / "did-27").exists() and not (tmp_path / "did-1").exists()


@pytest.mark.slow
def test_workers_answer_a_pipe_that_stays_open_and_end_with_the_first_process(trained):
    command = [sys.executable, "-m", "ccgformer", "tag", "--model", trained("classifier"), "--device", "cpu"]
    with psutil.Popen([*command, "--tokenized", "--processes", "2"], stdin=-1, stdout=-1, bufsize=0) as first:
        first.stdin.write(b"otters swim\n")
        assert first.stdout.readline() == b"# id = 1\n" and len(first.children()) >= 2
        first.kill()
        assert b"swim" in first.stdout.read()  # This ends only when no worker holds the pipe.


@pytest.mark.parametrize("format", SEPARABLE)
def test_a_separable_format_writes_each_sentence_as_if_it_were_alone(format, trained):
    parses = list(load(trained("parser-full")).many(SENTENCES))
    assert "".join(write_text(parses, format)) == "".join(one.to(format) for one in parses)


@pytest.mark.slow
def test_two_processes_write_once_what_one_writes(trained, cli, tmp_path):
    lines = [" ".join(words) for words in SENTENCES * 2] + ["fish " * 2001, "", "otters dive ."]
    text = tmp_path / "text"
    text.write_text("\n".join(lines) + "\n")
    arguments = ["parse", "--model", trained("parser-full"), "--tokenized", "--format", "jsonl", "--beam", "2"]
    _, alone, _ = cli(*arguments, "--input", text)

    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        launch = (
            f"--multi_gpu --num_processes 2 --main_process_ip 127.0.0.1 --main_process_port {free.getsockname()[1]}"
        )
    command = [sys.executable, "-m", "accelerate.commands.launch", *launch.split(), "-m", "ccgformer", *arguments]
    environment = {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo", "CUDA_VISIBLE_DEVICES": ""}
    done = subprocess.run(
        command, input=text.read_text(), env=os.environ | environment, capture_output=True, text=True, timeout=400
    )
    assert done.returncode == 0, done.stderr[-3000:]
    ours, theirs = ([json.loads(line) for line in output.splitlines()] for output in (done.stdout, alone))
    for one, other in zip(ours, theirs, strict=True):
        assert one.pop("score", 0) == pytest.approx(other.pop("score", 0), abs=1e-3)
    assert ours == theirs and [one["tokens"] for one in ours] == [line.split() for line in lines if line]
    assert done.stderr.count("2,001 words") == 1
