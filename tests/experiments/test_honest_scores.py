"""Sentences that training has too, and run records that get another score than they hold."""

import json

import pytest
from toy_trees import BREAD, FIGS, GOAT, sentence
from toys import tiny_settings

import ccgformer
from ccgformer.data_loading.formats import auto


def tag_file(*sentences):
    return "\n".join("".join(f"{word}\t{tag}\n" for word in words.split()) for words, tag in sentences)


@pytest.fixture
def score(cli):
    def run(data, *flags):
        status, out, error = cli("score", "--data", data, "--json", *flags)
        assert status == 0, error
        return json.loads(out)

    return run


@pytest.fixture
def bank(tmp_path):
    """The predictions are right on the two sentences that training has, and on one of the other two."""
    (bank := tmp_path / "bank").mkdir()
    (bank / "train.tsv").write_text(tag_file(("otters swim", "A"), ("we bake", "B")))
    (bank / "dev.tsv").write_text(tag_file(("we bake", "B"), ("figs sink fast", "A")))
    test = [("otters swim", "A"), ("ducks dive", "A"), ("otters swim", "A")]
    (bank / "test.tsv").write_text(tag_file(*test, ("goats eat", "B")))
    (tmp_path / "guess.tsv").write_text(tag_file(*test, ("goats eat", "A")))
    return bank


def test_sentences_from_training_are_counted_and_left_out(bank, score, cli):
    guess = ["--predictions", bank.parent / "guess.tsv"]
    scores = score(bank, *guess)
    assert (scores["accuracy"], scores["sentences"]) == (50, 2)
    assert scores["also_in_training"] == {"sentences": 2, "left_out": 2}
    kept = score(bank, *guess, "--keep_seen")
    assert (kept["accuracy"], kept["also_in_training"]) == (75, {"sentences": 2, "left_out": 0})
    compared = cli("compare", guess[1], "--data", bank)[1]
    assert "| 50.00" in compared and "2 sentences also occur in training, and 2 are left out" in compared


def test_a_model_knows_the_held_out_sentences_that_it_was_trained_on(bank, backbones, score, tmp_path):
    model = tmp_path / "model"
    results = ccgformer.train("classifier", bank, model, **tiny_settings("classifier", backbones) | {"max_steps": 1})
    assert {split: one["left_out"] for split, one in results["data"]["also_in_training"].items()} == {
        "validation": 1,
        "test": 2,
    }
    assert results["validation"]["tokens"] == 3
    assert "Of the test sentences, 2 also occur in training, so scores leave" in (model / "README.md").read_text()
    for data in (bank, bank / "test.tsv"):
        assert score(data, "--model", model)["sentences"] == 2
    assert score(bank, "--model", model, "--split", "train")["sentences"] == 2


def test_a_record_says_why_its_score_has_moved(bank, score, tmp_path, caplog):
    record = tmp_path / "run.jsonl"
    score(bank, "--predictions", tmp_path / "guess.tsv", "--keep_seen", "--record", record)
    assert "recorded" not in score(bank, "--predictions", record, "--keep_seen")
    scores = score(bank, "--predictions", record)
    assert scores["recorded"] == {"accuracy": 75} and "its accuracy was 75.00, and is 50.00 now" in caplog.text
    assert scores["differs_because"] == "the 2 sentences that also occur in training are now left out"
    (bank / "test.tsv").write_text((tmp_path / "guess.tsv").read_text())
    assert "tags have changed" in score(bank, "--predictions", record, "--keep_seen")["differs_because"]


def test_a_record_has_its_trees_read_by_the_same_rules_as_the_gold_ones(score, tmp_path, monkeypatch):
    (gold := tmp_path / "gold.auto").write_text("".join(auto.write(map(sentence, (BREAD, FIGS, GOAT)))))
    with_trees, with_links = tmp_path / "trees.jsonl", tmp_path / "links.jsonl"
    score(gold, "--predictions", gold, "--record", with_trees)
    with monkeypatch.context() as earlier:  # Where a tree does not give the links, they are kept instead.
        earlier.setattr("ccgformer.evaluation.run_records.dependencies", lambda *_: [])
        score(gold, "--predictions", gold, "--record", with_links)
    assert "bread" not in with_trees.read_text() and '"links"' not in with_trees.read_text()

    def other_rules(tree, words, rules=ccgformer.evaluation.run_records.dependencies):
        return rules(tree, words)[1:]

    for module in ("run_records", "dependency_scores"):
        monkeypatch.setattr(f"ccgformer.evaluation.{module}.dependencies", other_rules)
    assert score(gold, "--predictions", with_trees)["labelled_f1"] == 100
    scores = score(gold, "--predictions", with_links)
    assert scores["labelled_f1"] < scores["recorded"]["labelled_f1"] == 100
    assert "reads other dependencies" in scores["differs_because"] and "no trees" in scores["differs_because"]
