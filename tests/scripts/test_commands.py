import io
import json
import subprocess
import sys

import pytest
from toys import tiny_settings

import ccgformer
from ccgformer.scripts.cli import main


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_train_takes_any_setting_as_a_flag(cli, backbones, toy_corpus, tmp_path):
    flags = [part for name, value in tiny_settings("classifier", backbones).items() for part in (f"--{name}", value)]
    status, out, _ = cli(
        "train", "classifier", "--data", toy_corpus, "--output", tmp_path, "--max-steps=2", "--freeze_backbone", *flags
    )
    assert status == 0 and out.startswith("model") and "accuracy" in out
    assert json.loads((tmp_path / "config.json").read_text())["freeze_backbone"] is True


def test_tag_keeps_line_numbers_and_flags_failures(cli, trained, tmp_path, caplog):
    (tmp_path / "in.txt").write_text("otters swim .\n\n" + "a " * 2001 + "\nducks  dive")
    status, out, _ = cli(
        "tag", "--input", tmp_path / "in.txt", "--model", trained("taginsert"), "--tokenized", "--format", "jsonl"
    )
    assert status == 0
    assert [(r["id"], len(r["tags"]), r["status"]) for r in records(out)] == [
        ("1", 3, "ok"),
        ("3", 2001, "failed"),
        ("4", 2, "ok"),
    ]
    assert "of 3 sentences, 1 failed" in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize("recipe", ["taginsert", "constructive-taginsert"])
def test_tag_with_pins_and_top_k(recipe, cli, trained):
    _, out, _ = cli(
        "tag", "Otters crack shells.", "--model", trained(recipe), "--format", "jsonl", "--pin", "2=N/N", "--top-k", 3
    )
    (record,) = records(out)
    assert record["tokens"] == ["Otters", "crack", "shells", "."] and record["tags"][1] == "N/N"
    assert sorted(record["steps"]) == [0, 1, 2, 3] and len(record["top_k"][0]) == 3


def test_a_partly_tagged_file_is_completed(cli, trained, tmp_path):
    (tmp_path / "in.tsv").write_text("otters\t.\nswim\t_\n")
    _, out, _ = cli(
        "tag",
        "--input",
        tmp_path / "in.tsv",
        "--input_format",
        "columns",
        "--pin_tags",
        "--model",
        trained("taginsert"),
    )
    assert out.startswith("# id = 1\notters\t.\nswim\t") and "\t_" not in out


def test_a_model_its_output_and_its_record_score_alike(cli, trained, toy_corpus, tmp_path):
    model, common = trained("taginsert"), ["score", "--data", toy_corpus, "--json"]
    direct = json.loads(cli(*common, "--model", model, "--record", tmp_path / "record.jsonl")[1])
    assert (direct["split"], direct["sentences"]) == ("test", 15)
    section = toy_corpus / "data" / "AUTO" / "23"
    cli(
        "tag",
        "--input",
        section,
        "--input_format",
        "auto",
        "--model",
        model,
        "--format",
        "jsonl",
        "--output",
        tmp_path / "out.jsonl.gz",
    )
    for name in ("record.jsonl", "out.jsonl.gz"):
        assert json.loads(cli(*common, "--predictions", tmp_path / name)[1]) == direct
    assert "otters" not in (tmp_path / "record.jsonl").read_text()


def test_a_length_cut_off_says_what_it_drops(cli, toy_corpus, caplog):
    _, out, _ = cli(
        "score", "--data", toy_corpus, "--predictions", toy_corpus / "data" / "AUTO" / "23", "--max_words", 5, "--json"
    )
    scores = json.loads(out)
    assert scores["accuracy"] == 100 and f"dropped {15 - scores['sentences']} of 15 sentences" in caplog.text


def test_inspect(cli, toy_corpus):
    counts = json.loads(cli("inspect", toy_corpus, "--json")[1])
    assert (counts["sentences"], counts["splits"]["test"]["sentences"]) == (124, 15)
    assert sum(band["tokens"] for band in counts["by_frequency"].values()) == counts["tokens"]
    assert cli("inspect", toy_corpus, "--split", "dev")[1].split()[:2] == ["sentences", "13"]


def test_convert_round_trips_and_refuses_what_it_lacks(cli, toy_corpus, tmp_path):
    cli("convert", toy_corpus, "--split", "test", "--to", "jsonl", "--output", tmp_path / "a.jsonl")
    assert (
        cli("convert", tmp_path / "a.jsonl", "--to", "auto")[1]
        == (toy_corpus / "data/AUTO/23/toy_2301.auto").read_text()
    )
    cli("convert", toy_corpus, "--to", "stagged", "--output", tmp_path / "a.stagged")
    status, out, error = cli("convert", tmp_path / "a.stagged", "--to", "auto", "--output", tmp_path / "a.auto")
    assert (status, out) == (2, "") and "a.stagged:1: sentence 1 has no CCG derivation" in error
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.jsonl", "a.stagged"]
    assert "--overwrite" in cli("convert", toy_corpus, "--to", "columns", "--output", tmp_path / "a.jsonl")[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("inspect absent", "absent: no such file or folder"),
        ("inspect /dev/null", "can be read only once"),
        ("inspect . --tag_column x", "does not apply to auto files"),
        ("tag a --model absent", "absent: no such model"),
        ("tag a --model m --format conll", "did you mean conllu"),
        ("tag a --model m --pin NN", "as in --pin 2=NN"),
        ("score --data .", "either --model or --predictions"),
        ("train taginsrt --data . --output x", "did you mean taginsert"),
    ],
)
def test_bad_input_gives_status_2_and_one_line(arguments, message, cli, toy_corpus, monkeypatch):
    monkeypatch.chdir(toy_corpus)
    status, out, error = cli(*arguments.split())
    assert (status, out, error.count("\n")) == (2, "", 1) and message in error


@pytest.mark.slow
def test_a_line_is_answered_while_the_pipe_stays_open(trained):
    command = [sys.executable, "-m", "ccgformer", "tag", "--model", trained("taginsert"), "--format", "stagged"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as process:
        process.stdin.write("otters swim\n")
        assert process.stdout.readline().startswith("otters|")
    assert process.returncode == 0


def test_standard_output_has_no_carriage_returns_on_windows(toy_corpus, monkeypatch):
    monkeypatch.setattr(sys, "stdout", windows := io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n"))
    monkeypatch.setattr(sys, "argv", ["ccgformer", "convert", str(toy_corpus), "--to", "conllu"])
    with pytest.raises(SystemExit):
        main()
    assert b"\n" in windows.buffer.getvalue() and b"\r" not in windows.buffer.getvalue()


def test_tag_writes_no_formula_unless_asked(trained, cli):
    safe, bare = (
        cli("tag", "=1+1", "--tokenized", "--model", trained("taginsert"), *flag)[1] for flag in ([], ["--bare_cells"])
    )
    assert "\n=1+1" in bare and "\n=1+1" not in safe and "1+1" in safe


def test_light_commands_import_neither_torch_nor_datasets(toy_corpus):
    program = (
        "import sys; from ccgformer.scripts.cli import app\n"
        "for command in (['inspect'], ['convert', '--to', 'conllu']):\n"
        "    app([*command, sys.argv[1]], standalone_mode=False)\n"
        "assert not {'torch', 'datasets', 'transformers'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, toy_corpus], check=True, capture_output=True)


def test_gold_columns_that_pass_through_are_never_scored_as_predictions(cli, backbones, tmp_path):
    gold = tmp_path / "gold.conllu"
    gold.write_text("".join(f"1\tfish\t_\tNOUN\t{tag}\t_\t_\t_\t_\t_\n\n" for tag in ("NN", "NNS")))
    ccgformer.train(
        "classifier", gold, tmp_path / "m", tagset="xpos", max_steps=1, **tiny_settings("classifier", backbones)
    )
    for format in ("jsonl", "conllu"):
        cli(
            "tag",
            "--model",
            tmp_path / "m",
            "--input",
            gold,
            "--input_format",
            "conllu",
            "--format",
            format,
            "--output",
            tmp_path / f"p.{format}",
        )
    score = ["score", "--data", gold, "--json", "--predictions"]
    assert json.loads(cli(*score, tmp_path / "p.jsonl")[1])["accuracy"] == 50
    assert "but the gold ones are upos" in cli(*score, tmp_path / "p.jsonl", "--tagset", "upos")[2]
    assert "--tagset" in cli(*score, tmp_path / "p.conllu")[2]
    assert json.loads(cli(*score, tmp_path / "p.conllu", "--tagset", "xpos")[1])["accuracy"] == 50


def test_score_divides_the_corpus_as_training_did(cli, backbones, toy_corpus, tmp_path):
    ccgformer.train(
        "classifier",
        toy_corpus,
        tmp_path,
        sections="02,23/00/21",
        max_steps=1,
        **tiny_settings("classifier", backbones),
    )
    assert (
        json.loads(cli("score", "--data", toy_corpus, "--model", tmp_path, "--json", "--keep_seen")[1])["sentences"]
        == 46
    )
