"""`tag` and `parse` keep what they have finished, and a bad line costs that line alone."""

import json
import random
import shutil

import pytest
from faults import Fault, run
from safetensors.torch import load_file, save_file
from toys import SENTENCES

from ccgformer.inference.predictor import Predictor

LINES = [" ".join(words) for words in SENTENCES]


@pytest.fixture
def text(tmp_path):
    (path := tmp_path / "text.txt").write_text("\n".join(random.Random(0).choices(LINES, k=12)) + "\n")
    return path


@pytest.fixture
def work(monkeypatch):
    """Lists the sentences that are analysed, two a step, and presses Ctrl-C at the step that would pass `limit`."""

    class Work(list):
        limit = float("inf")

    def many(self, sentences, **options):
        if len(done) + len(sentences) > done.limit:
            raise KeyboardInterrupt
        done.extend(sentence.id for sentence in sentences)
        return unwatched(self, sentences, **options)

    done, unwatched = Work(), Predictor.many
    monkeypatch.setattr(Predictor, "many", many)
    monkeypatch.setattr("ccgformer.command_line.analysing._CHUNK", 8)
    return done


@pytest.mark.parametrize(
    "flags",
    [
        "tag --format jsonl --top_k 2",
        "tag --format conllu",
        "parse --format jsonl --nbest 2",
        "parse --format auto --samples 4 --seed 1 --mbr",
        "parse --format html",
        "parse --format lambeq",
    ],
)
def test_a_stopped_job_repeats_no_sentence_and_equals_an_unbroken_one(flags, text, work, trained, cli, tmp_path):
    model = trained("taginsert" if flags.startswith("tag") else "parser-full")
    command = [*flags.split(), "--model", model, "--input", text]
    for work.limit in (4, 10):
        assert cli(*command, "--output", tmp_path / "out")[0] == 130 and not (tmp_path / "out").exists()
    work.limit = 99
    assert cli(*command, "--output", tmp_path / "out")[0] == 0 and sorted(map(int, work)) == [*range(1, 13)]
    assert (tmp_path / "out").read_text() == cli(*command)[1] and len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize("change", ["model", "order", "format", "other input"])
def test_a_changed_job_is_refused_by_name_or_done_afresh(change, text, work, trained, cli, tmp_path):
    model = shutil.copytree(trained("taginsert"), tmp_path / "model")
    command, output = ["tag", "--model", model, "--input", text, "--format", "jsonl"], ["--output", tmp_path / "out"]
    work.limit = 10
    cli(*command, *output)
    if change == "model":
        weights = load_file(model / "model.safetensors")
        save_file({name: value * 1.01 for name, value in weights.items()}, model / "model.safetensors")
    elif change == "other input":
        text.write_text("ducks " + text.read_text())
    else:
        command += {"order": ["--order", "left_to_right"], "format": ["--format", "columns"]}[change]
    work.limit = 99
    status, _, error = cli(*command, *output)
    assert status == 2 and change in error.split(" for ")[1].replace(str(tmp_path), "") and len(work) == 10
    assert cli(*command, *output, "--overwrite")[0] == 0 and (tmp_path / "out").read_text() == cli(*command)[1]


def test_meanings_do_not_go_on_from_the_text_of_a_stopped_parse(text, work, trained, cli, tmp_path):
    flags, output = ["--model", trained("parser-full"), "--input", text], ["--output", tmp_path / "out"]
    work.limit = 4
    assert cli("parse", *flags, "--format", "jsonl", *output)[0] == 130
    work.limit = 99
    status, _, error = cli("meaning", *flags, *output)
    assert status == 2 and "differs in format" in error
    assert cli("meaning", *flags, *output, "--overwrite")[0] == 0
    assert (tmp_path / "out").read_text() == cli("meaning", *flags)[1]


@pytest.mark.slow
def test_a_job_that_is_killed_three_times_equals_an_unbroken_one(trained, cli, tmp_path):
    """It dies while it writes a step to its journal, then while it writes its output, and then at the very end."""
    (text := tmp_path / "text.txt").write_text("otters swim\nducks dive .\n" * 550)
    command = ["tag", "--model", trained("classifier"), "--input", text, "--format", "jsonl", "--output"]
    journal, sizes = tmp_path / ".out.unfinished" / "journal", []
    for fault in (Fault("cut", "open .*journal", 600), Fault("cut", "open .*journal"), Fault("kill", "rename .*part")):
        assert run(*command, tmp_path / "out", fault=fault)[0] < 0
        sizes.append(journal.stat().st_size)
    assert sizes[0] < sizes[1] < sizes[2]
    assert cli(*command, tmp_path / "out")[0] == cli(*command, tmp_path / "whole")[0] == 0
    assert (tmp_path / "out").read_bytes() == (tmp_path / "whole").read_bytes() and not journal.parent.exists()


def test_a_bad_entry_of_a_corpus_costs_itself_alone(trained, cli, tmp_path, caplog):
    good = {"tokens": ["otters", "swim"]}
    entries = [good, "not one", good | {"spans": [[0, 1, "XP"]]}, {"tokens": ["sea otters", "swim"]}, good]
    (path := tmp_path / "in.jsonl").write_text("".join(json.dumps(entry) + "\n" for entry in entries))
    command = ["parse", "--model", trained("parser-full"), "--input", path, "--format"]
    status, out, _ = cli(*command, "jsonl")
    found = {one["id"]: one.get("reason", "") for one in map(json.loads, out.splitlines())}
    assert status == 0 and [*found] == ["1", "3", "4", "5"] and "XP" in found["3"] and "in.jsonl:2" in caplog.text
    status, out, _ = cli(*command, "auto")
    assert status == 0 and [line[3] for line in out.splitlines() if line.startswith("ID=")] == ["1", "3", "5"]
    assert "'sea otters'" in caplog.text
    for entry, cause in zip(entries[1:4], ("in.jsonl:1", "XP", "sea otters"), strict=True):
        path.write_text(json.dumps(entry))
        status, _, error = cli(*command, "auto", "--input_format", "jsonl")
        assert status == 2 and cause in error


@pytest.mark.parametrize("byte", [b"\x81", b"\xff", b"\0"])
def test_a_byte_that_is_no_character_costs_its_line_alone(byte, trained, cli, tmp_path):
    lines = ["Zoë’s otters swim – in São Paulo .".encode()] * 3
    command = ["tag", "--model", trained("taginsert"), "--input", tmp_path / "text", "--format", "jsonl"]
    (tmp_path / "text").write_bytes(b"\n".join([*lines[:2], b"ducks dive ." + byte, lines[2]]))
    status, out, _ = cli(*command)
    found = [json.loads(line) for line in out.splitlines()]
    assert status == 0 and [one["status"] for one in found] == ["ok", "ok", "failed", "ok"]
    assert found[2]["tokens"][-1] == "\ufffd" and found[0]["tokens"][0] == found[3]["tokens"][0] == "Zoë"
