import json

import pytest
from export_examples import OTTERS

from ccgformer.command_line.mistaken_input import noted_corpus_format, refuse_file_name, watched
from ccgformer.data_loading.formats.registry import write_text

CORPORA = ["auto", "penn", "prolog", "candc", "jigg", "conllu", "jsonl", "stagged", "columns"]
PROSE = ["Chapter One\n\nOtters swim.", "Thank you\nSee you", "either/or and/or", "(Reuters) Otters swim.", "a|b c|d"]


@pytest.mark.parametrize("format", CORPORA)
def test_a_corpus_is_noticed_in_a_file_and_in_a_pipe(format, tmp_path, caplog):
    (path := tmp_path / "input").write_text(text := "".join(write_text([OTTERS], format)).replace("N\n", "N/N\n"))
    assert noted_corpus_format(path) == format
    lines = list(enumerate(text.splitlines(), 1))
    assert list(watched(lines, "the pipe")) == lines and "the pipe looks like" in caplog.text


@pytest.mark.parametrize("text", PROSE)
@pytest.mark.parametrize("name", ["input.txt", "input.tree"])
def test_prose_is_no_corpus(text, name, tmp_path, caplog):
    (path := tmp_path / name).write_text(text)
    assert list(watched([(1, text.partition("\n")[0])], "the pipe"))
    assert noted_corpus_format(path) is None and not caplog.text


def test_a_corpus_gives_its_words_unless_text_is_asked_for(trained, tmp_path, cli):
    (path := tmp_path / "input.txt").write_text("Otters/NNS swim/VBP\n")
    command = ["tag", "--model", trained("taginsert"), "--input", path, "--format", "jsonl", "--tokenized"]
    found = [json.loads(cli(*command, *flags)[1])["tokens"] for flags in ([], ["--input_format", "text"])]
    assert found == [["Otters", "swim"], ["Otters/NNS", "swim/VBP"]]


def test_a_files_name_is_no_sentence(tmp_path, monkeypatch, cli, caplog):
    monkeypatch.chdir(tmp_path)
    for name in ("my notes.txt", "otters"):
        (tmp_path / name).touch()
    for text, remedy in {"my notes.txt": "--input my notes.txt", "./otters": "--input", "typo.auto": "none"}.items():
        status, _, error = cli("parse", text)
        assert status == 2 and remedy in error
    for text in ("Open notes.txt", "example.com", ".", "/", "word " * 999):
        refuse_file_name(text)
    assert not caplog.text
    refuse_file_name("otters")
    assert "use --input otters" in caplog.text
