import json
import random
import shutil
from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import minimize
from toys import SENTENCES, tiny_settings

import ccgformer
from ccgformer.inference import calibration
from ccgformer.training.starters.calibrating import calibrate_folder


def test_scrambling_keeps_the_words_the_capital_and_the_final_marks():
    salad = calibration.scrambled(["The", "otter", "ate", "a", "crab", ".", '"'], random.Random(0))
    assert salad[-2:] == [".", '"'] and [word.istitle() for word in salad[:5]] == [True, False, False, False, False]
    assert sorted(map(str.lower, salad[:5])) == ["a", "ate", "crab", "otter", "the"]
    assert calibration.scrambled(["Yes", "."], random.Random(0)) == ["Yes", "."]


def test_the_regression_finds_the_most_likely_weights():
    generator = np.random.default_rng(0)
    features, trials = generator.normal(3, [1, 5], (200, 2)), generator.integers(1, 20, 200)
    successes = generator.binomial(trials, 1 / (1 + np.exp(2 - features @ [1, -0.2])))

    def loss(weights):
        logits = features @ weights[:2] + weights[2]
        return (trials * np.logaddexp(0, logits) - successes * logits).sum()

    assert calibration._regression(features, successes, trials, 0) == pytest.approx(
        minimize(loss, [0, 0, 0]).x, abs=0.01
    )


@pytest.mark.parametrize("recipe", ["parser-full", "taginsert"])
def test_calibration_adds_confidence_and_changes_no_analysis(recipe, trained, toy_corpus, tmp_path):
    folder = shutil.copytree(trained(recipe), tmp_path / "model")
    calibrate_folder(folder, str(toy_corpus), "train")
    predictor = ccgformer.load(folder)
    options = {"nbest": 2} if predictor.is_parser else {}
    after = list(predictor.many(SENTENCES, **options))
    assert predictor(SENTENCES[0]).confidence == pytest.approx(after[0].confidence, abs=1e-3)
    assert json.loads(after[0].to("jsonl"))["confidence"] == after[0].confidence
    assert all(0 <= analysis.confidence <= 1 for one in after for analysis in one.analyses)
    predictor.model.config.tags = [*predictor.model.config.tags]
    assert predictor.model.config.calibration
    predictor.model.config.calibration = None
    before = [one.analyses for one in predictor.many(SENTENCES, **options)]
    assert before == [[replace(analysis, confidence=None) for analysis in one.analyses] for one in after]


def test_training_calibrates_only_on_enough_validation_sentences(backbones, toy_corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(calibration, "MIN_SENTENCES", 4)
    ccgformer.train("classifier", toy_corpus, tmp_path / "model", **tiny_settings("classifier", backbones), max_steps=2)
    predictor = ccgformer.load(tmp_path / "model")
    assert 0 <= predictor(SENTENCES[0]).confidence <= 1
    calibration.calibrate(predictor.model, predictor.tokenizer, [{"tokens": ["a"], "tags": ["N"]}])
    assert predictor(SENTENCES[0]).confidence is None
