import json
import random
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import minimize
from toys import SENTENCES, tiny_settings

import ccgformer
from ccgformer.data_loading.builders import to_row
from ccgformer.inference import calibration
from ccgformer.modeling.ccg.dependencies import dependencies
from ccgformer.modeling.confidence import add_confidences
from ccgformer.training.starters.calibrating import calibrate_folder


def test_scrambling_keeps_the_words_the_capital_and_the_final_marks():
    salad = calibration.scrambled(["The", "otter", "ate", "a", "crab", ".", '"'], random.Random(0))
    assert salad[-2:] == [".", '"'] and [word.istitle() for word in salad[:5]] == [True, False, False, False, False]
    assert sorted(map(str.lower, salad[:5])) == ["a", "ate", "crab", "otter", "the"]
    assert calibration.scrambled(["Yes", "."], random.Random(0)) == ["Yes", "."]


def test_the_regression_finds_the_most_likely_weights():
    generator = np.random.default_rng(0)
    features = generator.normal(3, [1, 5], (2_000, 2))
    successes = generator.binomial(1, 1 / (1 + np.exp(2 - features @ [1, -0.2])))

    def loss(weights):
        logits = features @ weights[:2] + weights[2]
        return (np.logaddexp(0, logits) - successes * logits).sum()

    assert calibration._regression(features, successes, np.zeros(2)) == pytest.approx(
        minimize(loss, [0, 0, 0]).x, abs=0.01
    )


@pytest.mark.parametrize("own", ["Die Kinder spielen , und ich weiß es nicht", "The children play , and I know it"])
def test_a_models_own_language_is_not_among_the_others(own):
    others = [" ".join(words) for words in calibration.by_language([own.split()])[1]]
    assert not any(line.startswith(own[:10]) for line in others)
    assert sum(line.startswith(("Die Kinder", "The children", "Les enfants")) for line in others) == 2


def test_a_parse_with_the_right_tags_and_a_wrong_dependency_is_not_right():
    sentence = next(iter(ccgformer.Corpus(Path(__file__).parents[2] / "treebanks/sample").read("test")))
    links = [link._asdict() | {"category": link.category.text} for link in dependencies(sentence.tree, sentence.tokens)]
    row, result = to_row(sentence), {"tags": sentence.tags, "dependencies": links}
    assert calibration._is_right(result, row) and calibration._is_right({"tags": sentence.tags}, row)
    assert not calibration._is_right(result | {"dependencies": links[1:]}, row)
    assert not calibration._is_right({"tags": ["conj", *sentence.tags[1:]]}, row)


def test_confidence_is_the_chance_that_the_whole_analysis_is_right():
    generator = np.random.default_rng(0)
    chances = generator.uniform(0.02, 0.98, 3_000)
    results = [{"tags": ["N"] * 10, "status": "ok", "score": np.log(chance)} for chance in chances]
    rows = [
        {"tokens": ["a"] * 10, "tags": ["N"] * 9 + ["N" if generator.random() < chance else "NP"]} for chance in chances
    ]
    vectors = generator.normal(size=(len(rows), 4))
    add_confidences(results, vectors, {"order": [0, 0, 0, 0, 20]} | calibration.fit_right(results, rows, vectors))
    assert np.abs([result["confidence"] for result in results] - chances).mean() < 0.06


def test_a_stored_share_of_right_tags_becomes_the_chance_that_all_are_right():
    results = [{"tags": ["N"] * length, "status": "ok", "score": -1.0} for length in (2, 20)]
    add_confidences(results, np.zeros((2, 1)), {"order": [0, 20], "accuracy": [0, 0, 0, np.log(9)]})
    assert [result["confidence"] for result in results] == pytest.approx([0.9, 0.9**10], abs=1e-3)


def test_only_a_doubtful_parse_is_drawn_as_doubtful():
    sentence = next(iter(ccgformer.Corpus(Path(__file__).parents[2] / "treebanks/sample").read("test")))
    sure, unsure = (
        replace(sentence, analyses=[replace(sentence.analyses[0], confidence=one)]).to("text") for one in (0.9, 0.2)
    )
    assert "doubtful" not in sure and "doubtful: confidence 0.20" in unsure.splitlines()[0]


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
