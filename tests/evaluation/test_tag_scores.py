import evaluate
import pytest

from ccgformer import Analysis, InputError, Sentence, TagAccuracy, metric_path
from ccgformer.evaluation.scoring import paired, score_pairs
from ccgformer.evaluation.significance import paired_bootstrap
from ccgformer.evaluation.tallies import tallies

INPUTS = {
    "predictions": [["N", "N/N", "S/N", "N/S"], ["N", "N", "S"]],
    "references": [["N", "N/N", "S/N", "S"], ["PP/N", r"S\N", ""]],
    "training_counts": {"N": 100, "N/N": 99, "S": 9},
    "supertags": True,
}


def test_scores_worked_out_by_hand():
    scores = TagAccuracy().compute(**INPUTS)
    assert (scores["accuracy"], scores["tokens"], scores["sentence_accuracy"]) == (50, 6, 0)
    assert [band["accuracy"] for band in scores["by_frequency"].values()] == pytest.approx([100, 100, 0, 100 / 3])
    assert scores["by_depth"]["1"] == {"accuracy": 50, "tokens": 4, "types": 4}
    assert scores["unseen_with_known_atoms"] == {"accuracy": 50, "tokens": 2, "types": 2}
    assert scores["invented"] == {"precision": 50, "tokens": 2, "types": 2}


def test_the_metric_loads_through_evaluate():
    assert evaluate.load(metric_path("tag_accuracy")).compute(**INPUTS)["accuracy"] == 50


def test_missing_predictions_count_as_wrong_and_stray_ones_are_refused():
    gold = [Sentence(name, [word], [Analysis(["X"])]) for name, word in (("a", "-LRB-"), ("b", "fish"))]
    scores = score_pairs(paired([Sentence("1", ["("], [Analysis(["X"])])], gold))
    assert (scores["accuracy"], scores["failed"]) == (50, 1)
    with pytest.raises(InputError, match="sentence 7 matches no gold sentence"):
        score_pairs(paired([Sentence("7", ["otter"], [Analysis(["X"])])], gold))


def test_the_bootstrap_resamples_sentences_not_words():
    def pairs(wrong_words):
        gold = Sentence("1", ["a"] * 10, [Analysis(["X"] * 10)])
        return [(Sentence("1", gold.tokens, [Analysis(["Y"] * n + ["X"] * (10 - n))]), gold) for n in wrong_words]

    def interval(*runs):
        outcome = paired_bootstrap(*(tallies(pairs(run), None, parses=False)["accuracy"] for run in runs))
        return outcome["low"], outcome["high"]

    assert interval([0] * 10, [1] * 10) == pytest.approx((10, 10))
    assert interval([0] * 10, [10] + [0] * 9) == pytest.approx((0, 30))
