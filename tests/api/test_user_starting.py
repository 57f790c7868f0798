"""Loading a saved model, and a command that is given no file."""

import json
import os
import select
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

pytest_plugins = ["user_fixtures"]

on_unix = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix terminals and pipes")


def test_a_moved_model_parses_with_no_backbone_and_no_request(parse, monkeypatch):
    requests = []

    def refuse(*arguments):
        requests.append(arguments)
        raise OSError("the network is off")

    monkeypatch.setattr("socket.getaddrinfo", refuse)
    monkeypatch.setattr("socket.socket.connect", refuse)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)  # It would hide an attempt.
    assert parse("jsonl", "We crack shells")[0]["status"] == "ok" and not requests


def test_a_web_page_in_place_of_the_weights_gives_one_line(cli, otter_folder, tmp_path):
    folder = shutil.copytree(otter_folder, tmp_path / "model")
    (folder / "model.safetensors").write_text("<!DOCTYPE html><html><body>Not found</body></html>")
    status, out, error = cli("parse", "We crack shells", "--model", folder)
    assert (status, out, error.count("\n")) == (2, "", 1) and "model.safetensors is damaged" in error


def test_a_model_needs_only_its_safetensors_and_json(cli, otter_folder, tmp_path):
    # The rest is text: the card, the recipe, and the code for users of `transformers` alone.
    assert {path.suffix for path in otter_folder.iterdir()} == {".safetensors", ".json", ".md", ".yaml", ".py"}
    folder = shutil.copytree(otter_folder, tmp_path / "bare", ignore=shutil.ignore_patterns("*.md", "*.yaml", "*.py"))
    assert json.loads((folder / "config.json").read_text())["format_version"] >= 1
    bare, whole = (cli("parse", "We crack shells", "--model", model)[:2] for model in (folder, otter_folder))
    assert bare == whole and bare[0] == 0


@on_unix
def test_at_a_terminal_a_hint_says_that_standard_input_is_read(parse, monkeypatch, caplog):
    keyboard, terminal = os.openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as typist, os.fdopen(terminal) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        typist.write(b"We swim\n\x04")
        assert [result["tokens"] for result in parse("jsonl")] == [["We", "swim"]]
    assert "reading standard input" in caplog.text


@on_unix
def test_a_line_is_parsed_while_its_pipe_stays_open(parse, monkeypatch, caplog):
    (stdin, to_parser), (from_parser, stdout) = os.pipe(), os.pipe()

    def converse():
        with os.fdopen(to_parser, "wb", buffering=0) as pipe:
            pipe.write(b"We swim\n")
            return os.read(from_parser, 2**16) if select.select([from_parser], [], [], 60)[0] else b"{}"

    with os.fdopen(stdin) as reading, os.fdopen(stdout, "w") as writing, monkeypatch.context() as patch:
        patch.setattr(sys, "stdin", reading)
        patch.setattr(sys, "stdout", writing)
        with ThreadPoolExecutor() as pool:
            answer = pool.submit(converse)
            parse("jsonl")
    os.close(from_parser)
    assert json.loads(answer.result())["tokens"] == ["We", "swim"] and "standard input" not in caplog.text
