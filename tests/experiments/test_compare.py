import json
import shutil
import statistics
from dataclasses import replace

import pytest

from ccgformer import Analysis, Corpus
from ccgformer.evaluation.run_records import Recorder
from ccgformer.evaluation.scoring import score_pairs
from ccgformer.experiments.markdown import table


@pytest.fixture
def record(toy_corpus, tmp_path):
    """Writes the record of a run that gets the first word of some sentences wrong, and gives its accuracy."""

    def write(name, recipe, seed, errors, split="test", **settings):
        gold = list(Corpus(toy_corpus).read(split))
        tags = [["X" if i < errors else one.tags[0], *one.tags[1:]] for i, one in enumerate(gold)]
        guesses = [replace(one, analyses=[Analysis(own, "supertag")]) for one, own in zip(gold, tags, strict=True)]
        recorder, path = Recorder(), tmp_path / f"{name}.jsonl"
        scores = score_pairs(recorder.watch(zip(guesses, gold, strict=True)))
        about = {"settings": settings | {"seed": seed}, "training": {"recipe": recipe, "seed": seed}, "scores": scores}
        path.parent.mkdir(exist_ok=True)
        path.write_text(recorder.text(data="toybank", split=split, **about))
        return scores["accuracy"]

    return write


def test_seeds_are_grouped_and_other_settings_set_apart(cli, record, toy_corpus, tmp_path):
    base = [record(f"a/{seed}", "classifier", seed, errors=seed + 2) for seed in (1, 2, 3)]
    better = record("b/1", "taginsert", 1, errors=0, dropout=0.1)
    record("b/2", "taginsert", 1, errors=1, dropout=0.3)
    command = ["compare", tmp_path / "a", tmp_path / "b", "--data", toy_corpus]
    result = json.loads(cli(*command, "--json", "--test", "all")[1])
    assert list(result["scores"]) == ["classifier", "taginsert, dropout 0.1", "taginsert, dropout 0.3"]
    assert result["scores"]["classifier"]["accuracy"] == pytest.approx(
        {"mean": statistics.mean(base), "deviation": statistics.stdev(base), "runs": pytest.approx(base)}
    )
    lead = result["leads"]["taginsert, dropout 0.1"]["accuracy"]
    assert lead["bootstrap"]["low"] < lead["lead"] == pytest.approx(better - statistics.mean(base))
    assert lead.keys() == {"lead", "bootstrap", "z", "t", "permutation"}
    bands = dict(result["tokens"])
    assert bands.pop("accuracy") == sum(bands.values())
    text = cli(*command)[1]
    assert f"{statistics.mean(base):.2f} ± {statistics.stdev(base):.2f}" in text
    assert "p, bootstrap" in text and "p, z" not in text


def test_stored_scores_give_the_same_z_test_without_the_corpus(cli, record, toy_corpus, tmp_path):
    record("a", "classifier", 1, errors=5), record("b", "taginsert", 1, errors=1)
    command = ["compare", f"old={tmp_path / 'a.jsonl'}", f"new={tmp_path / 'b.jsonl'}", "--json", "--test", "z"]
    stored, measured = (json.loads(cli(*command, *data)[1])["leads"]["new"] for data in ([], ["--data", toy_corpus]))
    assert stored["accuracy"]["z"] == pytest.approx(measured["accuracy"]["z"])


@pytest.mark.slow
def test_a_parser_is_compared_with_another_tools_trees_as_score_counts(cli, trained, toy_corpus, tmp_path):
    model, perfect = trained("parser-disc"), tmp_path / "perfect.auto"
    cli("convert", toy_corpus, "--split", "test", "--to", "auto", "--output", perfect)
    direct = json.loads(cli("score", "--data", toy_corpus, "--model", model, "--json")[1])
    scores = json.loads(cli("compare", perfect, model, "--data", toy_corpus, "--json")[1])["scores"]
    assert scores["perfect.auto"]["labelled_f1"]["mean"] == 100
    for measure in ("labelled_f1", "unlabelled_f1", "accuracy"):
        assert scores["parser-disc"][measure]["mean"] == pytest.approx(direct[measure])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.jsonl", "a.jsonl", "--data"], "same seed"),
        (["a.jsonl", "other.jsonl", "--data"], "differ in their sentences"),
        (["a.jsonl", "other.jsonl"], "differ in their sentences"),
        (["a.jsonl", "missing.jsonl", "--data"], "missing.jsonl"),
        (["a.jsonl", "--test", "bootstrap"], "need the gold sentences"),
        (["a.jsonl", "--test", "permutaton", "--data"], "permutation"),
    ],
)
def test_runs_that_cannot_be_compared_are_refused(arguments, message, cli, record, toy_corpus, tmp_path, monkeypatch):
    record("a", "classifier", 1, errors=1), record("other", "taginsert", 1, errors=1, split="validation")
    monkeypatch.chdir(tmp_path)
    status, _, error = cli("compare", *arguments, *[toy_corpus] * (arguments[-1] == "--data"))
    assert status == 2 and message in error


def test_names_stay_text_in_a_table():
    header, _, row = table(["a|b"], [["<i>*x*</i>\nS\\NP"]]).splitlines()
    assert (header.strip("| "), row.strip("| ")) == (r"a\|b", r"\<i>\*x\*\</i> S\\NP")


def test_a_record_of_a_record_keeps_its_dependencies(cli, toy_corpus, tmp_path):
    parses, first, second = (tmp_path / name for name in ("parses.auto", "first.jsonl", "second.jsonl"))
    cli("convert", toy_corpus, "--split", "test", "--to", "auto", "--output", parses)
    score = ["score", "--data", toy_corpus, "--json", "--predictions"]
    cli(*score, parses, "--record", first)
    cli(*score, first, "--record", second)
    assert json.loads(cli(*score, second)[1])["labelled_f1"] == 100


def test_runs_are_banded_by_the_first_ones_training_counts(cli, trained, toy_corpus, tmp_path):
    other = shutil.copytree(trained("classifier"), tmp_path / "other")
    config = json.loads((other / "config.json").read_bytes())
    (other / "config.json").write_text(json.dumps(config | {"tag_counts": [1] * len(config["tags"])}))
    result = json.loads(cli("compare", f"a={trained('classifier')}", f"b={other}", "--data", toy_corpus, "--json")[1])
    assert result["scores"]["a"] == result["scores"]["b"] and len(result["scores"]["a"]) > 1
