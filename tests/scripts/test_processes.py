"""Parsing under `accelerate launch`."""

import json
import os
import socket
import subprocess
import sys

import pytest
from toys import SENTENCES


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
